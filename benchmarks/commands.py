"""What commands cost as whole processes, and what the runner adds to a robot's step."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from msgspec import json

from backend.formats.turtle import write_turtle
from backend.messages.robot import Report, Result, StepOrder
from backend.messages.scene import Scene
from backend.service import approval, chat, conversations, link, robots, scenes
from backend.service.core import Service
from backend.settings import Settings
from backend.storage.schema import new_id
from backend.world.generator import generate
from backend.world.naming import Names
from benchmarks import report

SIZES = (80, 1_200, 12_000)
REPEATS = 3
# A child's peak memory starts at its parent's, so a small process in between does the measuring.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print([time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024])
"""


def instruction(scene: Scene) -> str:
    thing = next(thing for thing in scene.things.values() if thing.is_movable)
    room = next(space for space in scene.spaces if space != scene.place_of(thing.id))
    return f"Take any {thing.category} to {Names(scene).full(room)}"


def plan_process(scene: Scene, folder: Path) -> list[float]:
    """Seconds, CPU seconds and MB, for a Turtle file and an empty data folder: the dearest case."""
    file = folder / "scene.ttl"
    file.write_text(write_turtle(scene), encoding="utf-8")
    command = [sys.executable, "-P", "-m", "app.cli", "plan", instruction(scene), "--scene", str(file)]
    environments = ({**os.environ, "FORETHOUGHT_HOME": str(folder / new_id())} for _ in range(REPEATS))
    runs = [
        json.decode(subprocess.check_output([sys.executable, "-c", MEASURE, *command], env=e)) for e in environments
    ]
    return [statistics.median(column) for column in zip(*runs, strict=True)]


def step_milliseconds(scene: Scene, folder: Path) -> float:
    """The median CPU time to give out a step and take its report."""
    with Service.open(Settings.at(folder)) as service:
        name = scenes.store(service, "generated", scene).name
        turn = chat.say(service, conversations.start(service, name).id, instruction(scene))
        plan, robot = conversations.plan(service, turn.plan_id or ""), robots.robots_of(service, name)[0]
        approval.approve(service, plan.id, plan.plan.digest, robot.name)
        moments = [time.process_time()]
        while isinstance(order := link.take(service, robot, new_id()), StepOrder):
            link.report(service, robot, order.run, order.number, Report(Result.DONE))
            moments.append(time.process_time())
    return 1000 * statistics.median(later - earlier for earlier, later in pairwise(moments))


def main() -> None:
    seed = report.parser(__doc__).parse_args().seed
    rows = {}
    for size in SIZES:
        scene = generate(seed, objects=size)
        with tempfile.TemporaryDirectory() as folder:
            rows[size] = [*plan_process(scene, Path(folder)), step_milliseconds(scene, Path(folder))]
    report.table(("Objects", "plan: s", "CPU s", "MB", "step: CPU ms"), [(f"{n:,}", *row) for n, row in rows.items()])
    report.figures(dict(zip(("plan_s", "plan_cpu_s", "plan_mb", "step_ms"), rows[1_200], strict=True)))


if __name__ == "__main__":
    main()
