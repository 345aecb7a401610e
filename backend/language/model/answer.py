"""The form of a language model's answer, and what its kinds of clause stand for."""

from typing import Literal, NamedTuple

from msgspec import Struct

from backend.language.model.citations import Span
from backend.messages.request import Act, Limit, State

Kind = Literal[
    "move", "hold", "open", "close", "on", "off", "process", "go", "swap", "other_action",
    "avoid", "pass_through", "leave_alone", "free_left_hand", "free_right_hand", "free_one_hand",
    "where", "count", "contents", "state", "route", "answer", "yes", "no", "cancel", "remark",
]  # fmt: skip

STATES = {"open": State.OPEN, "close": State.CLOSED, "on": State.ON, "off": State.OFF}
ACTS = {
    "move": Act.MOVE,
    "hold": Act.HOLD,
    "process": Act.PROCESS,
    "go": Act.GO,
    "swap": Act.SWAP,
    "other_action": Act.UNKNOWN,
}
LIMITS = {"avoid": Limit.AVOID, "pass_through": Limit.PASS, "leave_alone": Limit.SPARE}
HANDS = {"free_left_hand": "left", "free_right_hand": "right", "free_one_hand": ""}
SIGNALS = ("yes", "no", "cancel")


class Clause(Struct, frozen=True, omit_defaults=True):
    quote: str
    kind: Kind
    thing: str = ""
    preposition: Literal["", "to", "in", "on", "near"] = ""
    place: str = ""
    verb: str = ""
    minutes: float = 0
    stage: int = 0
    if_thing: str = ""
    if_state: Literal["", "open", "closed", "on", "off", "present", "absent"] = ""

    @property
    def is_a_task(self) -> bool:
        return self.kind in ACTS or self.kind in STATES

    @property
    def is_a_restriction(self) -> bool:
        return self.kind in LIMITS or self.kind in HANDS


class Clauses(Struct, frozen=True):
    english: bool
    clauses: list[Clause]


class Cited(NamedTuple):
    clause: Clause
    span: Span
