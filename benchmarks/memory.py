"""What annotations change, always on other cases than the annotated ones."""

import argparse
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import platformdirs
from plotly.graph_objects import Figure, Scatter

from backend.messages.errors import InputError
from backend.service.core import Service
from backend.settings import Settings
from benchmarks.learning import detections, load, searching, traps, week
from benchmarks.report import figures, parser, table

Figures = dict[str, object]
CACHE = platformdirs.user_cache_path("forethought")


def main() -> None:
    command = parser(__doc__)
    command.add_argument("--detections", type=Path, help="a folder of images, detection-results and ground-truth")
    command.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="(default: all parts)")
    command.add_argument("--splits", type=int, default=20, help="of the photos (default: %(default)s)")
    command.add_argument("--buildings", type=int, default=16, help="for repeated searches (default: %(default)s)")
    command.add_argument("--weeks", type=int, default=3, help="each in another building (default: %(default)s)")
    command.add_argument("--layouts", type=int, default=2, help="of each trap (default: %(default)s)")
    command.add_argument("--plot", type=Path, default=CACHE / "false-accepts.html", help="(default: %(default)s)")
    arguments, results = command.parse_args(), Figures()
    with tempfile.TemporaryDirectory() as home, Service.open(Settings.at(Path(home))) as service:
        try:
            for part in arguments.only:
                results |= PARTS[part](service, arguments)
        except InputError as error:
            command.error(str(error))
    figures(results)


def _detections(_service: Service, arguments: argparse.Namespace) -> Figures:
    if arguments.detections is None:
        print("Real detector errors are left out: they need --detections.\n")
        return {}
    found, groups = detections.load(arguments.detections, CACHE)
    points = detections.curve(found, groups, arguments.seed, arguments.splits)
    (tight,) = detections.curve(detections.without_loose_boxes(found), groups, arguments.seed, arguments.splits, [None])
    header = ("Annotations", "False accepts at 90% recall", "Plain threshold", "Ratio", "Best split", "Worst split")
    rows = [(f"{point.annotations:.0f}", *point[1:]) for point in points]
    table(header, [*rows, (f"{tight.annotations:.0f}, without loose boxes", *tight[1:])])
    _plot(points, arguments.plot)
    return {
        "false_accept_ratio": points[-1].ratio,
        "false_accept_ratio_without_loose_boxes": tight.ratio,
        "false_accept_curve": [(point.annotations, point.ratio) for point in points],
    }


def _plot(points: Sequence[detections.Point], file: Path) -> None:
    spread = {"array": [p.highest - p.ratio for p in points], "arrayminus": [p.ratio - p.lowest for p in points]}
    figure = Figure(Scatter(x=[p.annotations for p in points], y=[p.ratio for p in points], error_y=spread))
    titles = {"xaxis_title": "Annotations", "yaxis_title": "False accepts at 90% recall, against a plain threshold"}
    file.parent.mkdir(parents=True, exist_ok=True)
    figure.update_layout(template="simple_white", yaxis_rangemode="tozero", **titles).write_html(file)
    print(f"The curve, with the best and the worst split: {file}\n")


def _searches(_service: Service, arguments: argparse.Namespace) -> Figures:
    stops = searching.repeated(arguments.seed, arguments.buildings, searches=8)
    table(("Building, and annotations", "Searches", "False stops", "Found"), [(k, *v) for k, v in stops.items()])
    return {
        "false_stop_ratio": _ratio(stops["same_after"].false_stops, stops["same_before"].false_stops),
        "searches": {name: each._asdict() for name, each in stops.items()},
    }


def _weeks(service: Service, arguments: argparse.Namespace) -> Figures:
    weeks = [week.week(service, arguments.seed * 1000 + number) for number in range(arguments.weeks)]
    total = {k: week.Tally(*map(sum, zip(*(each[0][k] for each in weeks), strict=True))) for k in week.Keeps}
    without, taught, everything = total.values()
    changed, probes = sum(each[1] for each in weeks), sum(each[2] for each in weeks)
    header = (f"{len(weeks)} weeks", "Requests", "Questions and refusals", "Wrong plans", "No plan", "Entries")
    table(header, [(keeps.capitalize(), *tally) for keeps, tally in total.items()])
    print(f"Another operator's replies that personal names changed: {changed} of {probes}\n")
    return {
        "question_ratio": _ratio(taught.questions, without.questions),
        "wrong_plans": {
            "without": without.wrong_plans,
            "with": taught.wrong_plans,
            "keeping_everything": everything.wrong_plans,
        },
        "other_operator_changed": changed,
    }


def _traps(service: Service, arguments: argparse.Namespace) -> Figures:
    costs = list(traps.traps(service, arguments.seed, arguments.layouts))
    unknown, known = sum((a for _, a, _ in costs), traps.NOTHING), sum((b for _, _, b in costs), traps.NOTHING)
    rows = [(name, a.nodes, b.nodes, b.needed, a.held, b.held) for name, a, b in (*costs, ("All", unknown, known))]
    header = ("Nodes, unknown", "Nodes, known", "Steps of the plan", "Held, unknown", "Held, known")
    table((f"{arguments.layouts} layouts of each trap", *header), rows)
    return {
        "node_ratio": _ratio(known.nodes, unknown.nodes),
        "wasted_node_ratio": _ratio(known.nodes - known.needed, unknown.nodes - unknown.needed),
    }


def _load(service: Service, arguments: argparse.Namespace) -> Figures:
    added = load.added(service, arguments.seed)
    header = ("CPU time, ms", "A request", "Added, median", "Added, p95", f"Used memory, of {load.REQUESTS}")
    table(header, [(f"{load.ENTRIES:,} entries", *added)])
    return {"added_ms_median": round(added.median, 2), "added_ms_p95": round(added.p95, 2)}


def _ratio(after: int, before: int) -> float | None:
    return round(after / before, 3) if before else None


PARTS: dict[str, Callable[[Service, argparse.Namespace], Figures]] = {
    "detections": _detections,
    "searches": _searches,
    "week": _weeks,
    "traps": _traps,
    "load": _load,
}

if __name__ == "__main__":
    main()
