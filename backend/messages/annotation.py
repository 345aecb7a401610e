"""Failures, and what operators have said about them."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from backend.messages.memory import Lesson


class Occasion(StrEnum):
    REPLY = "reply"
    PLAN = "plan"
    REHEARSAL = "rehearsal"
    EXECUTION = "execution"
    DETECTION = "detection"


class Source(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A conversation and its turn; a plan and perhaps its step, from 0; a rehearsed plan; a run; or a search.

    In a search, the number is that of a sighting, or minus that of the object which the robot asked about.
    """

    occasion: Occasion
    id: str
    number: int | None = None


class Fault(StrEnum):
    WRONG_THING = "wrong thing or place"
    UNKNOWN_WORD = "unknown word"
    WRONG_HOME = "it belongs elsewhere"
    MISREAD = "misunderstood request"
    SLIPPED = "grasp slips"
    STUCK = "door sticks"
    MISFIT = "does not fit"
    OBSTRUCTED = "something in the way"
    WRONG_ORDER = "wrong order"
    DETECTION = "detection"
    OTHER = "something else"
    NONE = "no failure"


class Failure(Struct, frozen=True):
    source: Source
    at: datetime
    said: str  # the request
    happened: str


class Annotation(Struct, frozen=True, kw_only=True):
    """It is never changed or deleted, whatever becomes of the entry that it gave."""

    id: int
    scene: str
    source: Source
    fault: Fault
    lesson: Lesson | None = None  # what would have been right
    note: str = ""
    said: str = ""
    happened: str = ""
    speaker: str = ""  # who made the request
    world: str = ""  # the id of the scene, and
    revision: int = 0  # its revision then
    owner: str = ""  # of its entry, if that is personal
    author: str
    at: datetime


class Outcome(StrEnum):
    FIXED = "fixed"
    FAILING = "still failing"
    UNCHECKED = "cannot be checked"


class Replay(Struct, frozen=True):
    annotation: Annotation
    outcome: Outcome
    why: str
