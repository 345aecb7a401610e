"""What the memory banks hold. Things and places are given by id."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from backend.messages.body import Grasp
from backend.messages.scene import Placement

Words = Annotated[str, Meta(min_length=1, max_length=500)]


class Bank(StrEnum):
    NAMES = "names"
    PHRASINGS = "phrasings"
    MANIPULATION = "manipulation"
    PERCEPTION = "perception"


class _Lesson(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="lesson", tag=str.lower):
    bank: ClassVar[Bank] = Bank.MANIPULATION


class Name(_Lesson, frozen=True):
    """These words mean these things, or this place."""

    bank = Bank.NAMES
    phrase: Words
    entities: Annotated[tuple[str, ...], Meta(min_length=1, max_length=100)]


class Word(_Lesson, frozen=True):
    """A local word for a kind of thing or room."""

    bank = Bank.NAMES
    word: Words
    category: Words


class Home(_Lesson, frozen=True):
    """Where a thing belongs. With no placement, anywhere in the room."""

    bank = Bank.NAMES
    thing: Words  # a category, if `every`
    holder: str
    placement: Placement | None = None
    every: bool = False


class Phrasing(_Lesson, frozen=True):
    """A request and its correction. `slots` are the words in both that stand for any object or place."""

    bank = Bank.PHRASINGS
    said: Words
    meant: Words
    slots: Annotated[tuple[str, ...], Meta(max_length=4)] = ()


class Slips(_Lesson, frozen=True):
    thing: str
    grasp: Grasp


class Sticks(_Lesson, frozen=True):
    """A door, opening or staircase where the robot gets stuck."""

    portal: str


class Misfit(_Lesson, frozen=True):
    """The thing does not fit in the holder, or does not stay on it."""

    thing: str
    holder: str


class Obstructs(_Lesson, frozen=True):
    """The obstacle has to go before `thing` is handled, as long as they stand as they did."""

    obstacle: str
    thing: str
    offset: tuple[float, float, float] | None = None  # of the obstacle in the thing's frame, in metres
    skill: str = ""  # the one that it hinders, such as "open"; empty for all


class Precedes(_Lesson, frozen=True):
    """Where a plan moves both, `first` has to be moved first."""

    first: str
    second: str


class Find(_Lesson, frozen=True):
    """A detection that proved true or false. Its evidence and crop are kept beside the entry."""

    bank = Bank.PERCEPTION
    category: Words
    is_true: bool
    place: str
    digest: str  # of the evidence
    simulated: bool = False


Lesson = Name | Word | Home | Phrasing | Slips | Sticks | Misfit | Obstructs | Precedes | Find


class Entry(Struct, frozen=True, kw_only=True):
    id: int
    scene: str
    lesson: Lesson
    text: str  # the lesson in plain words, as things were called when it was kept
    kinds: tuple[str, ...] = ()  # the category of each entity that it names, since an id may be used again
    owner: str = ""  # the one operator that it is for; empty if it is the building's
    author: str
    at: datetime
    annotation: int | None = None
    enabled: bool = True
    helped: int = 0  # decisions that used it
    misled: int = 0  # those of them that were then called wrong


class Standing(StrEnum):
    """Only an active entry is applied."""

    ACTIVE = "active"
    DISABLED = "disabled"
    GONE = "its object is gone"
    CONTRADICTED = "contradicted"
    PRUNED = "pruned"


class Recalled(Struct, frozen=True, omit_defaults=True):
    """What memory had to say about a decision."""

    text: str
    entry: int | None = None  # None for what comes from the building's history
    applied: bool = True
    settled: tuple[str, ...] | None = None  # what it wrote into the request, where it stays for later turns

    def __str__(self) -> str:
        if self.entry is None:
            return self.text
        return f"From memory {self.entry}: {self.text}" if self.applied else f"Memory {self.entry}: {self.text}"
