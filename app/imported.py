"""An import as programs get it, from `--json` and from the HTTP API alike."""

from msgspec.structs import asdict

from backend.formats.problems import Problem, Report
from backend.formats.summary import Counts, counts


class Imported(Counts, frozen=True):
    name: str
    stored: bool
    room_names: dict[str, str]  # by id, for corrections
    warnings: list[Problem]


def imported(name: str, report: Report, *, stored: bool) -> Imported:
    scene = report.usable(name)
    rooms = {id: space.label or space.category for id, space in scene.spaces.items()}
    return Imported(**asdict(counts(scene)), name=name, stored=stored, room_names=rooms, warnings=report.warnings)
