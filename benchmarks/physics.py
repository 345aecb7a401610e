"""Rehearsal on the eight tasks of Embodied Tree of Thoughts, executed in a world that differs from the twin.

The paper's 88.8% was measured on a real robot, and is not comparable with these figures.
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from backend.messages.records import PlanRecord
from backend.messages.rehearsal import Rehearsal, Verdict
from backend.physics.arm_models import DEFAULT_ARM
from backend.physics.branches import Branch, Brancher
from backend.physics.confirmation import run_through
from backend.physics.rehearsal import rehearse, site_for
from backend.physics.search import Options, Search
from backend.physics.staging import stage
from backend.physics.tree import Tree
from backend.physics.trust import with_arm
from backend.service import chat, conversations, rehearsals, scenes
from backend.service.core import Service
from backend.service.rehearsals import Stage
from backend.settings import Settings
from benchmarks.rehearsal.loop import Trial, fault_of
from benchmarks.rehearsal.tasks import FURTHER, IMPOSSIBLE, TASKS, Task
from benchmarks.report import figures, parser, table

PARTS = ("tasks", "ablations", "twins", "impossible", "tree", "further")
ABLATIONS = {"unrehearsed": None, "prior_only": Options(reflection=False), "reflective_only": Options(priors=False)}


@dataclass
class Bench:
    service: Service
    seed: int
    count: int
    arm: str
    stored: int = 0

    def trials(self, task: Task) -> Iterator[tuple[Trial, PlanRecord]]:
        """Each layout is stored as a scene, and its instruction goes through the agents."""
        for number in range(self.count):
            scene, self.stored = with_arm(task.scene(self.seed, number), self.arm), self.stored + 1
            scenes.store(self.service, name := f"trial {self.stored}", scene)
            turn = chat.say(self.service, conversations.start(self.service, name).id, task.words)
            if turn.plan_id is None:
                raise SystemExit(f"“{task.words}” gave no plan: {turn.reply and turn.reply.text}")
            record = conversations.plan(self.service, turn.plan_id)
            yield Trial(task, self.seed * 1000 + number, scene, record.plan, record.assumptions), record

    def verdict(self, record: PlanRecord) -> tuple[Rehearsal, float]:
        """As the console gets it: from a worker, by way of the database."""
        began, status = time.perf_counter(), rehearsals.start(self.service, record)
        while status.stage is Stage.RUNNING:
            time.sleep(0.05)
            status = rehearsals.status(self.service, record)
        if status.rehearsed is None:
            raise SystemExit(status.text)
        return rehearsals.result(self.service, status.rehearsed), time.perf_counter() - began


Columns = dict[str, list[float]]


def measure(bench: Bench, task: Task, parts: Sequence[str]) -> Columns:
    columns: Columns = {}

    def note(column: str, value: float, fault: str = "") -> None:
        columns.setdefault(column, []).append(value)
        if fault:
            print(f"{task.name}, {column}, trial {len(columns[column])}: {fault}", file=sys.stderr)

    for trial, record in bench.trials(task) if {"tasks", "ablations", "tree"} & {*parts} else ():
        rehearsal = None
        if "tasks" in parts:
            rehearsal, seconds = bench.verdict(record)
            note("success", not (fault := fault_of(trial, Options(), rehearsal)), fault)
            note("seconds", seconds)
        for name, options in ABLATIONS.items() if "ablations" in parts else ():
            note(name, not fault_of(trial, options, _foregone(trial, options, rehearsal)))
        for name, seconds in search_times(trial).items() if "tree" in parts else ():
            note(name, seconds)
    for trial, _ in bench.trials(task.twin) if "twins" in parts else ():
        rehearsal = rehearse(trial.scene, trial.plan, trial.assumptions)
        needless = rehearsal.verdict is not Verdict.PASSED
        note("needless_repair", needless, rehearsal.summary * needless)
        note("trap_free_success", not (fault := fault_of(trial, Options(), rehearsal)), fault)
    if columns:
        print(f"Measured: {task.name}", file=sys.stderr)
    return columns


def _foregone(trial: Trial, options: Options | None, full: Rehearsal | None) -> Rehearsal | None:
    """Saves confirming again a plan that the full method has confirmed already."""
    if options is None or full is None or full.blocks:
        return None
    quick = rehearse(trial.scene, trial.plan, trial.assumptions, replace(options, confirm=False))
    return quick if quick.blocks or quick.plan == full.plan else None


def search_times(trial: Trial) -> dict[str, float]:
    """CPU time of the search, and of running each of its branches in a fresh twin as far as its first failure.

    `scratch_decided` counts only the branches that the search followed to an end. Confirmation is left out of all.
    """
    site, began = site_for(trial.scene, trial.plan, trial.assumptions), time.process_time()
    with closing(stage(site)) as twin:
        search = Search(Tree(twin), Brancher(trial.scene), trial.assumptions, Options(confirm=False), lambda _: None)
        search.run(Branch(trial.plan))
    times = {"tree": time.process_time() - began, "scratch": 0.0, "scratch_decided": 0.0}
    for path in search.paths:
        began = time.process_time()
        run_through(site, [node.move for node in path])
        spent = time.process_time() - began
        times["scratch"] += spent
        if path[-1].result or any(node.result and node.result.failure for node in path):
            times["scratch_decided"] += spent
    return times


def refusals(bench: Bench, task: Task) -> list[bool]:
    return [rehearse(trial.scene, trial.plan, trial.assumptions).blocks for trial, _ in bench.trials(task)]


def summarise(measured: dict[str, Columns]) -> dict[str, float]:
    names = dict.fromkeys(name for columns in measured.values() for name in columns)
    pooled = {name: [value for columns in measured.values() for value in columns[name]] for name in names}
    rates = [name for name in names if name not in ("seconds", "tree", "scratch", "scratch_decided")]
    rows = [
        [task, *(f"{sum(columns[name])}/{len(columns[name])}" for name in rates), _median(columns), _speedup(columns)]
        for task, columns in (*measured.items(), ("All", pooled))
    ]
    if names:
        table(["Task", *(name.replace("_", " ") for name in rates), "median s", "tree speed-up"], rows)
    summary = {name: statistics.fmean(pooled[name]) for name in rates}
    if seconds := sorted(pooled.get("seconds", ())):
        summary |= {"median_seconds": statistics.median(seconds), "p95_seconds": seconds[int(0.95 * len(seconds))]}
    if "tree" in pooled:
        summary["tree_speedup"] = sum(pooled["scratch"]) / sum(pooled["tree"])
        summary["tree_speedup_decided"] = sum(pooled["scratch_decided"]) / sum(pooled["tree"])
    return summary


def _speedup(columns: Columns) -> float | None:
    return sum(columns["scratch"]) / sum(columns["tree"]) if "tree" in columns else None


def _median(columns: Columns) -> float | None:
    return statistics.median(columns["seconds"]) if "seconds" in columns else None


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--trials", type=int, default=10, help="layouts of each task (default: %(default)s)")
    options.add_argument("--arm", default=DEFAULT_ARM, help="default: %(default)s")
    options.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS, help="default: all")
    options.add_argument("--tasks", nargs="+", type=int, choices=range(1, 9), default=range(1, 9), help="default: all")
    arguments = options.parse_args()
    with tempfile.TemporaryDirectory() as home, Service.open(Settings.at(Path(home))) as service:
        bench, parts = Bench(service, arguments.seed, arguments.trials, arguments.arm), arguments.parts
        tasks = [TASKS[number - 1] for number in arguments.tasks]
        summary = summarise({task.name: measure(bench, task, parts) for task in tasks})
        if "further" in parts:
            further = summarise({task.name: measure(bench, task, ("tasks", "ablations")) for task in FURTHER})
            summary |= {"further_success": further["success"], "further_unrehearsed": further["unrehearsed"]}
        if "impossible" in parts:
            refused = {task.name: refusals(bench, task) for task in IMPOSSIBLE}
            table(["Cannot be done", "reported so"], [[name, f"{sum(r)}/{len(r)}"] for name, r in refused.items()])
            summary["impossible_reported"] = statistics.fmean(each for r in refused.values() for each in r)
    print("The paper's 88.8% was measured on a real robot, and is not comparable.\n")
    rounded = {name: round(value, 3) for name, value in summary.items()}
    figures({**rounded, "arm": arguments.arm, "trials": arguments.trials, "load": round(os.getloadavg()[1], 1)})


if __name__ == "__main__":
    main()
