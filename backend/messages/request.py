"""What an operator said, as both interpreters write it: statements over descriptions, never over instances."""

from __future__ import annotations

from enum import StrEnum
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

ME = "me"  # the owner in "my mug", and the person in "bring it to me"
UNDER = "under"  # the rank of "fewer than four chairs"
AS_SAID = "so"  # the pronoun in a relation that is to be taken from an earlier one: "the room that is not"


class Sort(StrEnum):
    ANY = "any"  # "it", "the white one", or a place that was never said
    THING = "thing"
    SPACE = "space"
    PORTAL = "portal"
    STOREY = "storey"
    GROUND = "ground"  # the floor of a room
    BUILDING = "building"
    PERSON = "person"  # named by `owner`
    ROBOT = "robot"


class Quantity(StrEnum):
    THE = "the"
    BARE = "bare"  # no determiner
    ANY = "any"  # "a chair", "two chairs": the operator does not mind which
    ALL = "all"


class Link(StrEnum):
    """A preposition."""

    IN = "in"
    ON = "on"
    AT = "at"  # in or on, as in "the kitchen table" and "the drawer of the desk"
    FROM = "from"
    TO = "to"
    INTO = "into"
    ONTO = "onto"
    NEAR = "near"  # of rooms: connected
    UNDER = "under"
    WITH = "with"
    BETWEEN = "between"  # the other description has two parts
    NEAREST = "nearest"
    FARTHEST = "farthest"
    VIA = "via"
    FOR = "for"


class State(StrEnum):
    OPEN = "open"
    CLOSED = "closed"
    ON = "on"
    OFF = "off"
    EMPTY = "empty"
    OCCUPIED = "occupied"

    @property
    def opposite(self) -> State:
        members = list(State)
        return members[members.index(self) ^ 1]


class Relation(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    link: Link
    other: Description
    negated: bool = False


class Description(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """Words that pick out things or places. Every field that is set narrows the matches."""

    words: str = ""  # as typed; empty where the operator left it unsaid
    at: int = 0  # where the words start in the message, which tells one "it" from another
    sort: Sort = Sort.ANY
    noun: str = ""  # empty for any at all
    ids: tuple[str, ...] = ()  # named outright, or settled by an answer
    level: str = ""  # of a storey: "b", "2", "2nd", "top", "bottom", "ground", "up", "down", "this", "above 2"
    plural: bool = False
    quantity: Quantity = Quantity.BARE
    count: int | None = None
    attributes: tuple[str, ...] = ()  # colours, materials and other describing words
    states: tuple[State, ...] = ()
    owner: str = ""
    use: str = ""  # "write", in "something to write with"
    relations: tuple[Relation, ...] = ()
    excepting: tuple[Description, ...] = ()
    rank: str = ""  # "nearest", "farthest", "last", or a position in a list that was shown: "2"
    other: bool = False  # not the one spoken of before
    same: bool = False  # the one spoken of before
    pronoun: str = ""  # "it", "them", "its", "there", "one" (of the kind spoken of before)
    private: str = ""  # what only the operator can know: "I was reading yesterday"
    parts: tuple[Description, ...] = ()  # "the mug and the book"
    either: bool = False  # the parts are joined by "or"


class Check(Struct, frozen=True, omit_defaults=True):
    """A test of the scene as it is now. With no state and no relation: whether there is such a thing."""

    subject: Description
    state: State | None = None
    relation: Relation | None = None
    negated: bool = False
    parts: tuple[Check, ...] = ()  # if set, these decide it: all of them, or with `either` any
    either: bool = False

    @property
    def opposite(self) -> Check:
        return replace(self, negated=not self.negated)


class Act(StrEnum):
    MOVE = "move"
    HOLD = "hold"
    SET = "set"  # to `state`
    PROCESS = "process"  # named by `verb`; the target is the appliance
    GO = "go"  # the theme is the place
    LEAVE = "leave"  # the theme is the room
    SWAP = "swap"  # the theme with the target
    CLEAR = "clear"  # move what is in or on the theme
    WAIT = "wait"
    UNKNOWN = "unknown"  # `verb` is no skill of the robot's


class Task(Struct, frozen=True, omit_defaults=True, tag=True):
    act: Act
    theme: Description | None = None
    target: Relation | None = None
    state: State | None = None
    verb: str = ""
    seconds: float | None = None
    stage: int = 0  # a lower stage is done first; tasks of one stage in any order
    when: tuple[Check, ...] = ()  # all must be true
    back: bool = False  # to where it was, or belongs
    stays: bool = False  # "leave it open": meant to last even where it also serves a later step
    forbids: bool = False  # "that door must stay shut": put as a restriction, so it holds throughout if it holds now
    behind: bool = False  # "close the door behind you": of the doors that fit, those passed
    too: bool = False  # "bring the ruler as well": to the same place, if no other is given
    hither: bool = False  # "bring it in": to the room at hand, if no other is given
    purpose: str = ""  # the process that a move is for: "put it in the oven to warm up"
    tentative: bool = False  # a wish that may be mere background: "I need a chair"
    words: str = ""


class Limit(StrEnum):
    AVOID = "avoid"  # a place
    PASS = "pass"  # through a place
    SPARE = "spare"  # do not touch a thing
    LEAVE = "leave"  # do not lift it
    KEEP = "keep"  # a thing in `state`
    FREE_HAND = "free hand"  # `hand`, or at least one
    BOTH_HANDS = "both hands"
    ONE_AT_A_TIME = "one at a time"


class Restriction(Struct, frozen=True, omit_defaults=True, tag=True):
    limit: Limit
    subject: Description | None = None
    state: State | None = None
    hand: str = ""  # "left" or "right"
    implied: bool = False  # read from a remark: "the hall is being painted"
    standing: bool = False  # "never", "from now on"
    when: tuple[Check, ...] = ()
    words: str = ""


class Topic(StrEnum):
    WHERE = "where"
    COUNT = "count"
    LIST = "list"  # which things fit the subject
    WHETHER = "whether"  # `check`
    STATE = "state"
    OWNER = "owner"
    DESCRIBE = "describe"
    ROUTE = "route"  # to the subject, from `origin` or the robot
    LOAD = "load"  # what the robot holds
    WHY = "why"  # a step of the plan: by `step`, or the one about the subject
    PLAN = "plan"
    ABILITIES = "abilities"


class Query(Struct, frozen=True, omit_defaults=True, tag=True):
    topic: Topic
    subject: Description | None = None
    check: Check | None = None
    origin: Description | None = None
    step: int | None = None
    words: str = ""


class Mention(Struct, frozen=True, omit_defaults=True, tag=True):
    """Something spoken of in passing, which later words may refer to. `claim` is what was said of it."""

    subject: Description
    claim: Check | None = None
    words: str = ""  # of the remark, if this is what the remark is about
    is_a_place: bool = False  # named only as where something else is


class Fragment(Struct, frozen=True, omit_defaults=True, tag=True):
    """A description on its own: it answers a question, or completes or corrects an earlier statement."""

    subject: Description
    link: Link | None = None
    corrects: bool = False
    adds: bool = False  # "and the book too"
    excludes: bool = False  # "not the beige one"
    replaces: Description | None = None  # "instead of the mug"
    urges: bool = False  # it sounds like an order, so it must not be passed over
    order: str = ""  # "first" or "last": "toaster first"
    words: str = ""


class Signal(StrEnum):
    YES = "yes"
    NO = "no"
    CANCEL = "cancel"
    CHOOSE = "choose"  # "you choose"
    ALL = "all"
    NEITHER = "neither"
    GREETING = "greeting"
    THANKS = "thanks"


Statement = Task | Restriction | Query | Mention | Fragment
S = TypeVar("S", bound=Statement)


class Request(Struct, frozen=True, omit_defaults=True):
    """Every word of the message is in a statement, in `background`, or in `unclear`."""

    statements: tuple[Statement, ...] = ()
    signals: tuple[Signal, ...] = ()
    speaker: str = ""  # "This is Casey"
    amends: bool = False  # "actually", "also": it changes the request before it
    corrects: bool = False  # "actually": it replaces the last task of that request
    background: tuple[str, ...] = ()
    unclear: tuple[str, ...] = ()  # might be a step or a restriction
    stressed: tuple[Description, ...] = ()  # what it seems to be about, so that a plan without one is suspect
    notes: tuple[str, ...] = ()  # liberties taken with the words: corrected spellings, skipped words
    foreign: bool = False  # not English
    extent: int = 0  # the furthest position given to a description, where that is past the end of the message

    @property
    def tasks(self) -> list[Task]:
        return self.all(Task)

    def all(self, kind: type[S]) -> list[S]:
        return [statement for statement in self.statements if isinstance(statement, kind)]

    def with_statements(self, *statements: Statement) -> Request:
        return replace(self, statements=statements)

    def replacing(self, old: Statement, *new: Statement) -> Request:
        return self.with_statements(*(s for kept in self.statements for s in (new if kept is old else (kept,))))
