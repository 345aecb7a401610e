"""Operators and a robot on two servers with PostgreSQL. Halfway through, one server is killed."""

import math
import random
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Sized
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from pathlib import Path

import psutil

from backend.execution.robot import ABLE
from backend.messages.run import StepStatus
from backend.service import annotations, conversations, robots, runs, scenes, tokens
from backend.service.core import Service
from backend.settings import Settings
from backend.world.generator import generate
from benchmarks import postgresql, report
from benchmarks.browser import Server
from benchmarks.load_clients import EVERY_SECONDS, Caller, Ledger, drive, instructions, operate

SCENE, ROBOT = "generated", "Tiago"


def warm(service: Service, servers: list[Server], ledger: Ledger) -> None:
    """Start-up is not what is measured: each server answers once, and finishes loading its models."""
    for number in range(len(servers)):
        caller = Caller(Ledger(ledger.urls, errors=ledger.errors), tokens.for_operator(service, "Warm-up"), number)
        operate(caller, SCENE, ROBOT, ["Where is the robot?"], time.monotonic(), random.Random(0))
    for server in servers:
        server.wait_until_warm()


def work(service: Service, servers: list[Server], ledger: Ledger, scripts: list[list[str]], seed: int) -> list[float]:
    """Returns the surviving server's memory in MB, second by second."""
    callers = [Caller(ledger, tokens.for_operator(service, f"Operator {n}"), n % 2) for n in range(len(scripts))]
    robot, over = Caller(ledger, tokens.for_robot(service, SCENE, ROBOT), 0), threading.Event()
    chance, survivor, megabytes = random.Random(seed), psutil.Process(servers[1].process.pid), []
    with ThreadPoolExecutor(len(callers) + 1) as threads:
        start = time.monotonic()
        halfway = start + len(scripts[0]) * EVERY_SECONDS / 2
        driving = threads.submit(drive, robot, over)
        operating = [
            threads.submit(
                operate,
                caller,
                SCENE,
                ROBOT,
                script,
                start + chance.uniform(0, EVERY_SECONDS),
                random.Random(chance.random()),
            )
            for caller, script in zip(callers, scripts, strict=True)
        ]
        try:
            while wait(operating, 1).not_done:
                megabytes.append(survivor.memory_info().rss / 2**20)
                if time.monotonic() >= halfway and not ledger.killed.is_set():
                    ledger.killed.set()
                    servers[0].process.kill()
        finally:
            over.set()
    for each in (driving, *operating):
        each.result()
    return megabytes


def lost(service: Service, ledger: Ledger) -> int:
    """What a server acknowledged and the database does not hold."""
    turns = Counter(
        (conversation, turn.said, turn.reply.text)
        for conversation in {message[0] for message in ledger.messages}
        for turn in conversations.turns(service, conversation)
        if turn.reply
    )
    approvals = {(plan, run.id) for plan, _ in ledger.approvals for run in runs.of_plan(service, plan)}
    notes = {annotation.note for annotation in annotations.listed(service, SCENE)}
    done = {
        (run, dispatch.number)
        for run in {run for run, _ in ledger.reports}
        for dispatch in runs.dispatches(service, run)
        if dispatch.status is StepStatus.DONE
    }
    missing: tuple[Sized, ...] = (
        set(ledger.approvals) - approvals,
        set(ledger.notes) - notes,
        set(ledger.reports) - done,
    )
    return (Counter(ledger.messages) - turns).total() + sum(len(each) for each in missing)


def measure(seed: int, seconds: float, operators: int, objects: int) -> dict[str, float]:
    scene, chance = generate(seed, objects=objects), random.Random(seed)
    scripts = [instructions(scene, chance, math.ceil(seconds / EVERY_SECONDS)) for _ in range(operators)]
    with ExitStack() as stack:
        url = stack.enter_context(stack.enter_context(postgresql.running()).database())
        homes = [Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in range(3)]  # they share no file
        service = stack.enter_context(Service.open(Settings(homes[2], url)))
        scenes.store(service, SCENE, scene)
        robots.add(service, SCENE, ROBOT, ABLE)
        servers = [stack.enter_context(Server(home, FORETHOUGHT_DATABASE_URL=url)) for home in homes[:2]]
        ledger = Ledger([server.url() for server in servers])
        warm(service, servers, ledger)
        used = servers[1].cpu_seconds()
        megabytes = work(service, servers, ledger, scripts, seed)
        used = servers[1].cpu_seconds() - used
        if ledger.errors:
            print(
                *ledger.errors[:10], *(server.log.read_text()[-4000:] for server in servers), sep="\n", file=sys.stderr
            )
        busy = {"survivor_cpu_s": round(used, 1), "machine_load": round(psutil.getloadavg()[0], 1)}
        return _figures(ledger, lost(service, ledger), megabytes) | busy


def _figures(ledger: Ledger, missing: int, megabytes: list[float]) -> dict[str, float]:
    twice = len(ledger.steps) - len(set(ledger.steps))
    return {
        "errors": len(ledger.errors),
        "lost": missing + twice,
        "steps_sent_twice": twice,
        "p50_s": round(statistics.median(ledger.seconds), 3),
        "p95_s": round(statistics.quantiles(ledger.seconds, n=20, method="inclusive")[-1], 3),
        "messages": len(ledger.messages),
        "plans": ledger.kinds.count("plan"),
        "approvals": len(ledger.approvals),
        "annotations": len(ledger.notes),
        "steps": len(ledger.steps),
        "failed_over": len(ledger.repeated),
        **{
            f"mb_at_{percent}%": round(megabytes[(len(megabytes) - 1) * percent // 100])
            for percent in (0, 25, 50, 75, 100)
        },
    }


def main() -> None:
    parser = report.parser(__doc__)
    parser.add_argument("--seconds", type=float, default=300, help="how long the operators work (default: 300)")
    parser.add_argument("--operators", type=int, default=20, help="default: 20")
    parser.add_argument("--objects", type=int, default=1200, help="in the generated building (default: 1200)")
    arguments = parser.parse_args()
    if arguments.seconds < 2 * EVERY_SECONDS or arguments.operators < 1:
        parser.error(f"It takes at least {2 * EVERY_SECONDS:g} seconds and one operator.")
    figures = measure(arguments.seed, arguments.seconds, arguments.operators, arguments.objects)
    report.table(("Figure", "Value"), figures.items())
    report.figures(figures)


if __name__ == "__main__":
    main()
