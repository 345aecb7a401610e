"""What can be wrong with a scene file, and the limits on its size."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from enum import StrEnum

from msgspec import Struct

from backend.messages.errors import InputError
from backend.messages.scene import Scene
from backend.world.plane import Rect

MAX_BYTES = 64 * 2**20
MAX_ENTITIES = 100_000
MAX_TEXT = 10_000  # characters in one name or description
MAX_METRES = 100_000.0
SHOWN = 100  # problems in one message


class Severity(StrEnum):
    ERROR = "error"  # the scene cannot be used
    WARNING = "warning"


class Topic(StrEnum):
    """The warnings that a later step of an import may settle."""

    ROBOT = "robot"
    REACH = "reach"
    CATEGORY = "category"


class Problem(Struct, frozen=True, omit_defaults=True):
    severity: Severity
    where: str  # a line, a row or an id
    cause: str
    fix: str
    topic: Topic | None = None

    def __str__(self) -> str:
        return f"{self.where}{': ' if self.where else ''}{self.cause} {self.fix}".strip()


class Backdrop(Struct, frozen=True):
    """A picture of the map that rooms were proposed from, to check them against."""

    png: bytes
    bounds: Rect


class Report(Struct, frozen=True):
    """The outcome of reading a file. There is a scene unless a problem is an error."""

    scene: Scene | None
    problems: tuple[Problem, ...] = ()
    houses: int = 1  # more, if the file has several and none was chosen
    backdrop: Backdrop | None = None

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity is Severity.ERROR]

    @property
    def warnings(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity is Severity.WARNING]

    def usable(self, source: str) -> Scene:
        """The scene, or an `InputError` that lists what is wrong with `source`."""
        if self.scene is None:
            raise InputError(f"{source} cannot be used:\n{listed(self.errors)}")
        return self.scene


class Unreadable(InputError):
    """A problem after which reading cannot go on."""

    def __init__(self, where: str, cause: str, fix: str) -> None:
        self.problems: tuple[Problem, ...] = (Problem(Severity.ERROR, where, cause, fix),)

    @classmethod
    def of(cls, problems: Iterable[Problem]) -> "Unreadable":
        error = cls("", "", "")
        error.problems = tuple(problems)
        return error

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems[:SHOWN]))


class Several(Unreadable):
    """The file has several houses, and none of them was chosen."""

    def __init__(self, where: str, count: int) -> None:
        cause = f"The file has {count:,} house{'s' * (count > 1)}."
        super().__init__(where, cause, f"Choose one with --index, from 0 to {count - 1}.")
        self.count = count


def too_many(where: str) -> Unreadable:
    cause = f"There are more than {MAX_ENTITIES:,} rooms, doors and objects."
    return Unreadable(where or "the file", cause, "Split it into several scenes.")


def listed(problems: Sequence[Problem]) -> str:
    lines = [f"  {problem.severity}: {problem}" for problem in problems[:SHOWN]]
    if len(problems) > SHOWN:
        lines.append(f"  and {len(problems) - SHOWN:,} more")
    return "\n".join(lines)


def quoted(text: str) -> str:
    """Text from a file, made fit for one line of a message."""
    shown = "".join(character if character.isprintable() else " " for character in text[:60])
    return f"“{shown}{'…' if len(text) > 60 else ''}”"


def choose_from(word: str, known: Iterable[str]) -> str:
    """The fix for a word that is not one of `known`."""
    options = [option for option, _ in zip(known, range(200), strict=False)]
    if close := get_close_matches(word[:60], options, n=1, cutoff=0.7):
        return f"Did you mean {quoted(close[0])}?"
    return f"Use one of: {', '.join(options[:20])}{', …' if len(options) > 20 else '.'}"
