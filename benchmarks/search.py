"""Searches with an erring detector, every policy on the same episodes; and the time that one decision takes."""

import multiprocessing
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from backend.formats.files import Options
from backend.formats.reading import examine, read_scene
from backend.messages.errors import InputError
from backend.messages.evidence import Memory
from backend.messages.scene import Scene
from backend.navigation.detector import Noise
from benchmarks.report import figures, parser, table
from benchmarks.search_decision import decision_times
from benchmarks.search_episodes import Episode, Result, building, episodes, opened, practise, run
from benchmarks.search_policies import ADDITIONS, MAIN, POLICIES

HEADLINE = ("hard_labels", "majority", "full")
PERSISTENCES = (0.0, 0.3, 0.6, 0.9)
MEASURES = ("success", "spl", "false_stops")
_FIRST_BUILDING = 100_000  # parameters were chosen on generated buildings with lower seeds
_PRACTICE_BUILDINGS, _PRACTICE_EPISODES = 12, 100
_EPISODES_A_BUILDING = 6
_RESAMPLES = 2000

Column = NDArray[np.float64]  # one figure for each episode; NaN where it does not apply


class Trials(NamedTuple):
    episodes: Sequence[Episode]
    noise: Noise
    banks: Mapping[str, Sequence[Memory]]


_trials: list[Trials] = []  # workers inherit it when they are forked


def main() -> None:
    command = parser(__doc__)
    command.add_argument("--houses", type=Path, help="a ProcTHOR file, or its folder; half of the episodes are there")
    command.add_argument("--episodes", type=int, default=300, help="(default: %(default)s)")
    command.add_argument("--workers", type=int, default=os.cpu_count(), help="processes (default: one a core)")
    command.add_argument("--quick", action="store_true", help="only the baselines and the whole method, and no sweep")
    arguments = command.parse_args()
    try:
        houses = _houses(arguments.houses) if arguments.houses else []
    except InputError as error:
        command.error(str(error))
    tested, practice = _episodes(houses, arguments.episodes, arguments.seed)
    names = HEADLINE if arguments.quick else tuple(POLICIES)
    results = _run_all(tested, practice, Noise(), names, arguments.workers)
    columns = {name: _columns(tested, each) for name, each in results.items()}
    _print_policies(columns, len(tested))
    _print_parts(tested, columns)
    sweep = {} if arguments.quick else _sweep(tested, practice, columns, arguments.workers)
    seconds, decisions = [result.seconds for result in results["full"]], decision_times(arguments.seed)
    speed = {
        "decision_ms_median": 1000 * float(np.median(decisions)),
        "episode_s_median": float(np.median(seconds)),
        "episode_s_max": max(seconds),
    }
    table(("CPU time", ""), speed.items())
    means = {measure: {name: _mean(columns[name][measure]) for name in names} for measure in MEASURES}
    intervals = {measure: {name: _interval(columns[name][measure]) for name in names} for measure in MEASURES}
    figures({"episodes": len(tested), **means, "intervals": intervals, "persistence": sweep, **speed})


def _houses(path: Path) -> list[Scene]:
    files = [file for file in sorted(path.glob("*.json")) if "asset" not in file.name] if path.is_dir() else [path]
    if not files:
        raise InputError(f"{path} has no ProcTHOR houses.")
    return [opened(read_scene(f, Options(index)).scene) for f in files for index in range(examine(f).houses)]


def _episodes(houses: Sequence[Scene], count: int, seed: int) -> tuple[list[Episode], list[Episode]]:
    """Those that are scored, and those in other buildings that fill the banks."""
    in_houses = episodes("ProcTHOR", houses, count // 2, seed) if houses else []
    count -= len(in_houses)
    seeds = iter(range(_FIRST_BUILDING * (1 + abs(seed)), sys.maxsize))
    others = [building(next(seeds)) for _ in range(_PRACTICE_BUILDINGS)]
    buildings = [building(next(seeds)) for _ in range(1 + count // _EPISODES_A_BUILDING)]
    return episodes("generated", buildings, count, seed) + in_houses, episodes(
        "practice", others, _PRACTICE_EPISODES, seed
    )


def _run_all(
    tested: Sequence[Episode], practice: Sequence[Episode], noise: Noise, names: Iterable[str], workers: int
) -> dict[str, list[Result]]:
    _trials[:] = [Trials(tested, noise, practise(practice, noise))]
    results = {}
    with multiprocessing.get_context("fork").Pool(workers) as pool:
        for name in names:
            print(f"{POLICIES[name].title}, persistence {noise.persistence:g}", file=sys.stderr, flush=True)
            results[name] = pool.starmap(_run_one, [(name, index) for index in range(len(tested))], chunksize=10)
    return results


def _run_one(name: str, index: int) -> Result:
    tested, noise, banks = _trials[0]
    return run(tested[index], POLICIES[name], noise, banks.get(tested[index].target, ()))


def _columns(tested: Sequence[Episode], results: Sequence[Result]) -> dict[str, Column]:
    """Success and SPL are over the episodes that have a target, and false stops over all."""
    present = np.array([np.nan if episode.kind == "absent" else 1.0 for episode in tested])
    success, spl, false_stops, _ = np.array(results, float).T
    return dict(zip(MEASURES, (success * present, spl * present, false_stops), strict=True))


def _sweep(
    tested: Sequence[Episode], practice: Sequence[Episode], main: Mapping[str, dict[str, Column]], workers: int
) -> dict[str, dict[str, dict[str, float | None]]]:
    """On every third episode."""
    sweep = {}
    for persistence in PERSISTENCES:
        if persistence == Noise().persistence:
            columns = {name: {measure: main[name][measure][::3] for measure in MEASURES} for name in HEADLINE}
        else:
            results = _run_all(tested[::3], practice, Noise(persistence), HEADLINE, workers)
            columns = {name: _columns(tested[::3], each) for name, each in results.items()}
        sweep[f"{persistence:g}"] = {m: {name: _mean(columns[name][m]) for name in HEADLINE} for m in MEASURES}
    rows = [(f"{p}, {name}", *(by[m][name] for m in MEASURES)) for p, by in sweep.items() for name in HEADLINE]
    table((f"Persistence ({len(tested[::3])} episodes)", "Success", "SPL", "False stops"), rows)
    return sweep


def _print_policies(columns: Mapping[str, dict[str, Column]], count: int) -> None:
    def shown(column: Column, sign: str = "") -> str:
        return "{:{s}.3f} [{:{s}.3f}, {:{s}.3f}]".format(np.nanmean(column), *_interval(column), s=sign)

    header = ("Success", "SPL", "False stops")
    rows = [(POLICIES[name].title, *map(shown, each.values())) for name, each in columns.items()]
    table((f"{count} episodes, 95% intervals", *header), rows)
    others = [name for name in (*MAIN, *ADDITIONS) if name in columns and name != "full"]
    rows = [(POLICIES[n].title, *(shown(columns[n][m] - columns["full"][m], "+") for m in MEASURES)) for n in others]
    table(("Paired difference from the whole", *header), rows)


def _print_parts(tested: Sequence[Episode], columns: Mapping[str, dict[str, Column]]) -> None:
    rows = []
    for part in dict.fromkeys([episode.source for episode in tested] + [episode.kind for episode in tested]):
        chosen = np.array([part in (episode.source, episode.kind) for episode in tested])
        for name in HEADLINE:
            rows.append((f"{part} ({chosen.sum()}), {name}", *(_mean(columns[name][m][chosen]) for m in MEASURES)))
    table(("Episodes", "Success", "SPL", "False stops"), rows)


def _mean(column: Column) -> float | None:
    return None if np.isnan(column).all() else round(float(np.nanmean(column)), 4)


def _interval(column: Column) -> list[float]:
    """By the bootstrap over episodes."""
    values = column[~np.isnan(column)]
    means = np.random.default_rng(0).choice(values, (_RESAMPLES, len(values))).mean(axis=1)
    bounds: list[float] = np.percentile(means, (2.5, 97.5)).round(4).tolist()
    return bounds


if __name__ == "__main__":
    main()
