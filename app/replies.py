"""A reply as programs get it, from `--json` and from the HTTP API alike."""

from msgspec import Struct

from backend.messages.memory import Lesson, Recalled
from backend.messages.records import Turn
from backend.messages.reply import Assumption, Choice, Kind, Missing


class Answer(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    text: str
    tokens: int
    plan: tuple[str, ...] | None = None
    cost: int | None = None
    plan_id: str | None = None
    digest: str | None = None  # what an approval must quote
    choices: tuple[Choice, ...] = ()
    assumptions: tuple[Assumption, ...] = ()
    missing: Missing | None = None  # a thing that is worth a search
    recalled: tuple[Recalled, ...] = ()  # what memory had to do with it
    lessons: tuple[Lesson, ...] = ()  # what memory could keep of the operator's answer
    interpreter: str | None = None


def answer_of(turn: Turn) -> Answer:
    assert turn.reply
    reply, plan = turn.reply, turn.reply.plan
    return Answer(
        kind=reply.kind,
        text=reply.text,
        tokens=reply.tokens,
        plan=tuple(map(str, plan.steps)) if plan else None,
        cost=plan.cost if plan else None,
        plan_id=turn.plan_id,
        digest=plan.digest if plan else None,
        choices=reply.choices,
        assumptions=reply.assumptions,
        missing=reply.missing,
        recalled=reply.recalled,
        lessons=reply.lessons,
        interpreter=reply.interpreter,
    )
