"""Every wait in the console, on the command line and over the HTTP API, in small, large and well-used buildings."""

import statistics
import sys
import tempfile
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import psutil

from benchmarks import report
from benchmarks.browser import Server, chromium
from benchmarks.waits import api, commands, console
from benchmarks.waits.workload import Wait, Workload, prepare

DOORS = ("console", "commands", "api")


class Case(NamedTuple):
    objects: int
    well_used: bool = False


CASES = {"80": Case(80), "1200": Case(1_200), "12000": Case(12_000), "used": Case(1_200, well_used=True)}


def main() -> None:
    command = report.parser(__doc__)
    command.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES), help="(default: all)")
    command.add_argument("--doors", nargs="+", choices=DOORS, default=DOORS, help="(default: all)")
    command.add_argument("--repeats", type=int, default=3, help="each with another instruction (default: 3)")
    options = command.parse_args()
    taken: dict[str, dict[str, dict[str, list[float]]]] = {door: defaultdict(dict) for door in options.doors}
    for case in options.cases:
        with tempfile.TemporaryDirectory() as folder, patch.dict("os.environ", FORETHOUGHT_HOME=folder):
            objects, well_used = CASES[case]
            workload = prepare(Path(folder), options.seed, objects, options.repeats, well_used=well_used)
            for door, (name, seconds) in _measure(workload, options.doors):
                print(f"{case}, {door}: {name} {seconds:.2f}", file=sys.stderr)
                taken[door][name].setdefault(case, []).append(seconds)
    for door, waits in taken.items():
        rows = ((name, *map(_median_and_worst, cases.values())) for name, cases in waits.items())
        report.table((f"{door}: seconds, median (worst)", *options.cases), rows)
    medians = {
        door: {name: {case: statistics.median(each) for case, each in cases.items()} for name, cases in waits.items()}
        for door, waits in taken.items()
    }
    report.figures({**medians, "machine_load": psutil.getloadavg()[1]})


def _measure(workload: Workload, doors: Collection[str]) -> Iterator[tuple[str, Wait]]:
    if "commands" in doors:
        for instruction in workload.instructions:
            yield from (("commands", wait) for wait in commands.waits(workload, instruction))
    if "console" not in doors and "api" not in doors:
        return
    with chromium() as browser, Server(workload.home) as server:
        if "console" in doors:
            yield from (("console", wait) for wait in console.start_up(browser, server, workload.instructions[0]))
        slowest = api.while_warming(server, workload)
        if "api" in doors:
            yield "api", slowest
        for instruction in workload.instructions if "console" in doors else ():
            yield from (("console", wait) for wait in console.waits(browser, server, workload, instruction))
        if "api" in doors:
            yield from (("api", wait) for wait in api.waits(server, workload))


def _median_and_worst(seconds: list[float]) -> str:
    median, worst = (
        f"{each:.0f}" if each >= 10 else f"{each:#.2g}" for each in (statistics.median(seconds), max(seconds))
    )
    return f"{median} ({worst})" if len(seconds) > 1 else median


if __name__ == "__main__":
    main()
