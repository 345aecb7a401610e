"""Conversations and their turns, as they are kept. Each has at most one pending plan."""

import time

from msgspec.structs import replace
from sqlalchemy import Connection

from backend.messages.access import Role
from backend.messages.errors import Conflict
from backend.messages.history import FORETHOUGHT, Happening
from backend.messages.plan import Plan
from backend.messages.records import Conversation, PlanRecord, PlanStatus, Turn
from backend.messages.reply import Kind, Reply
from backend.service import rules
from backend.service.core import Service
from backend.service.scenes import open_scene
from backend.storage import conversations as stored
from backend.storage import history, scenes
from backend.storage.schema import new_id, now

TITLE_LENGTH = 120
PATIENCE_SECONDS = 20  # with an unanswered message, whose server may have died; a language model's time is added
POLL_SECONDS = 0.05
GIVEN_UP = "This message was not answered in time, so I went on to the next. Say it again if you still want it."
OVERTAKEN = "A stop came before this message was answered, so I dropped it. Say it again if you still want it."


def start(service: Service, scene: str, session: str | None = None) -> Conversation:
    """A new conversation, or the one that this operator began under the name `session`."""
    service.require(Role.OPERATOR)
    open_scene(service, scene)
    with service.database.write() as connection:
        scenes.lock(connection, scene)
        if session is not None and (begun := stored.named(connection, scene, service.actor.name, session)):
            return begun
        conversation = Conversation(new_id(), scene, service.actor.name, "", 0, now())
        stored.add(connection, conversation, session)
    return conversation


def get(service: Service, conversation: str) -> Conversation:
    with service.database.read() as connection:
        return stored.get(connection, conversation)


def recent(service: Service, scene: str, operator: str | None = None, limit: int = 30) -> list[Conversation]:
    with service.database.read() as connection:
        return stored.recent(connection, scene, operator, limit)


def turns(service: Service, conversation: str, last: int | None = None) -> list[Turn]:
    with service.database.read() as connection:
        stored.get(connection, conversation)
        return stored.turns_of(connection, conversation, last)


def plan(service: Service, plan_id: str) -> PlanRecord:
    with service.database.read() as connection:
        return stored.get_plan(connection, plan_id)


def latest_plan(service: Service, conversation: str) -> PlanRecord | None:
    """The last plan offered, whatever became of it: see its `status`."""
    with service.database.read() as connection:
        return stored.latest_plan(connection, conversation)


def still_pending(offered: PlanRecord) -> PlanRecord:
    if offered.status is not PlanStatus.PENDING:
        raise Conflict(f"This plan was {offered.status} already.")
    return offered


def propose(
    service: Service, instead_of: PlanRecord, reply: Reply, revision: int, instruction: str = "", said: str = ""
) -> Turn:
    """Offer what was planned from a goal, such as a repair, in the conversation of the plan that it follows."""
    service.require(Role.OPERATOR)
    with service.database.write() as connection:
        turn = begin_turn(connection, instead_of.conversation, service.actor.name if said else FORETHOUGHT, said)
        turn = replace(turn, reply=reply, revision=revision)
        return complete_turn(connection, turn, instruction or instead_of.instruction, instead_of, derived=True)


def begin_turn(connection: Connection, conversation: str, operator: str, said: str) -> Turn:
    """Keep a message before any work is done on it."""
    scenes.lock(connection, stored.get(connection, conversation).scene)
    heading = stored.get(connection, conversation)
    turn = Turn(conversation, heading.turns + 1, operator, said, now())
    stored.add_turn(connection, turn, heading.title or said[:TITLE_LENGTH])
    if said:
        history.append(connection, heading.scene, operator, Happening.ASKED, said)
    return turn


def line_up(service: Service, conversation: str, said: str) -> Turn:
    """Keep a message, and return once those before it are answered or given up, on whichever server."""
    service.require(Role.OPERATOR)
    patience = PATIENCE_SECONDS + (service.settings.model_seconds if service.settings.model else 0)
    with service.database.write() as connection:
        turn = begin_turn(connection, conversation, service.actor.name, said)
        ahead = stored.unanswered(connection, turn.conversation, turn.number)
    while any((now() - each.at).total_seconds() < patience for each in ahead):
        time.sleep(POLL_SECONDS)
        with service.database.read() as connection:
            ahead = stored.unanswered(connection, turn.conversation, turn.number)
    if ahead:
        with service.database.write() as connection:
            _give_up_before(connection, turn, GIVEN_UP)
    return turn


def push_in(service: Service, conversation: str, said: str) -> Turn:
    """Keep a stop, and give up the unanswered messages before it."""
    service.require(Role.OPERATOR)
    with service.database.write() as connection:
        turn = begin_turn(connection, conversation, service.actor.name, said)
        _give_up_before(connection, turn, OVERTAKEN)
    return turn


def is_busy(service: Service, conversation: str) -> bool:
    """Whether a new message would have to wait."""
    with service.database.read() as connection:
        return bool(stored.unanswered(connection, conversation, stored.get(connection, conversation).turns + 1))


def _give_up_before(connection: Connection, turn: Turn, why: str) -> None:
    scenes.lock(connection, stored.get(connection, turn.conversation).scene)
    for late in stored.unanswered(connection, turn.conversation, turn.number):
        complete_turn(connection, replace(late, reply=Reply(Kind.ERROR, why)), late.said, None)


def given_up(connection: Connection, turn: Turn) -> Turn | None:
    """The turn as it was closed, if a later one stopped waiting for it. If not, none can until the transaction ends."""
    scenes.lock(connection, stored.get(connection, turn.conversation).scene)
    (kept,) = stored.turns_of(connection, turn.conversation, last=1, upto=turn.number)
    return kept if kept.reply else None


def complete_turn(
    connection: Connection, turn: Turn, instruction: str, previous: PlanRecord | None, *, derived: bool = False
) -> Turn:
    """Keep a turn's reply, and the plan and rules that it brings."""
    assert turn.reply
    reply, heading = turn.reply, stored.get(connection, turn.conversation)
    scenes.lock(connection, heading.scene)
    for rule in reply.rules:
        rules.keep(connection, heading.scene, rule, turn.operator)
    if (reply.plan or reply.withdraws) and (last := stored.latest_plan(connection, turn.conversation)):
        stored.settle_plan(connection, last.id, PlanStatus.SUPERSEDED if reply.plan else PlanStatus.WITHDRAWN)
    if reply.plan:
        offered = PlanRecord(
            id=new_id(),
            scene=heading.scene,
            revision=turn.revision,
            conversation=turn.conversation,
            instruction=instruction,
            plan=reply.plan,
            assumptions=reply.assumptions,
            asked_by=previous.asked_by if previous and derived else turn.operator,
            at=now(),
            previous=previous.id if previous else None,
            derived=derived,
        )
        stored.add_plan(connection, offered)
        turn = replace(turn, plan_id=offered.id)
        text = f"For “{instruction}”: {_understood(reply.plan)}"
        history.append(connection, heading.scene, FORETHOUGHT, Happening.PLANNED, text, offered.id)
    else:
        history.append(connection, heading.scene, FORETHOUGHT, Happening.REPLIED, reply.text)
    stored.complete_turn(connection, turn)
    return turn


def _understood(offered: Plan) -> str:
    labels = [part.label for part in offered.goal.subgoals] + [part.label for part in offered.goal.constraints]
    return "; ".join(filter(None, labels))
