"""The memory that the four agents share, from one turn of a conversation to the next."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from backend.messages.goal import Condition
from backend.messages.plan import Plan
from backend.messages.request import Description, Query, Request, Restriction

_REMEMBERED = 12  # referents kept from earlier requests


class Role(StrEnum):
    THEME = "theme"  # acted on
    HOLDER = "holder"  # a destination
    ANCHOR = "anchor"  # what another description is located by
    MENTIONED = "mentioned"  # the subject of a remark
    EXCEPTED = "excepted"  # left out of a theme
    ASIDE = "aside"  # named in passing


class Referent(Struct, frozen=True):
    """Something spoken of, which "it" or "the mug" may later mean."""

    description: Description
    ids: tuple[str, ...]
    role: Role
    alternatives: tuple[str, ...] = ()  # what else the description would have allowed


class Option(Struct, frozen=True, omit_defaults=True):
    """One answer to a point: these things, or this other request."""

    label: str
    ids: tuple[str, ...] = ()
    request: Request | None = None


class Point(Struct, frozen=True, omit_defaults=True):
    """Something that only the operator can settle: what `slot` means, or which way to go on."""

    text: str
    slot: Description | None = None
    options: tuple[Option, ...] = ()
    candidates: tuple[str, ...] = ()  # all that the slot may mean, likeliest first; none if it may be any place
    default: tuple[str, ...] = ()  # what "you choose" takes
    objects: bool = False  # the request cannot be met as it stands, and the options are substitutes


class SharedMemory(Struct, frozen=True, omit_defaults=True):
    request: Request | None = None  # the one being worked on, with the answers so far written into it
    points: tuple[Point, ...] = ()
    plan: Plan | None = None
    bindings: tuple[Referent, ...] = ()  # what the request's descriptions were taken to mean
    earlier: tuple[Referent, ...] = ()  # from before the request, oldest first
    preferred: tuple[str, ...] = ()  # where the request leaves a choice
    shunned: tuple[str, ...] = ()
    dropped: tuple[Condition, ...] = ()  # subgoals that the operator struck out
    order: tuple[Condition, ...] = ()  # the order that the operator gave the subgoals
    waiting: tuple[Restriction, ...] = ()  # said before there was a request to apply them to
    asked: Query | None = None  # in the last message, for "and the hall?" to ask again
    speaker: str = ""
    whereabouts: Description | None = None  # of the operator
    read: int = 0  # characters so far, so that each description's position is its own
    misses: int = 0  # answers in a row that settled nothing

    def afresh(self) -> "SharedMemory":
        """For a new request: what was spoken of stays within reach of "it", and so do the facts about the operator."""
        return SharedMemory(
            earlier=(*self.earlier, *self.bindings)[-_REMEMBERED:],
            waiting=self.waiting,
            speaker=self.speaker,
            whereabouts=self.whereabouts,
            read=self.read,
        )

    def having_heard(self, referents: Iterable[Referent]) -> "SharedMemory":
        return replace(self, bindings=(*self.bindings, *referents)[-4 * _REMEMBERED :])
