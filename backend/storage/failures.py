"""What went wrong in a building, as the records of turns, plans, rehearsals and runs show it."""

from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import Connection, Text, or_, select, type_coerce

from backend.messages.annotation import Failure, Occasion, Source
from backend.messages.records import PlanStatus
from backend.messages.reply import Kind
from backend.messages.run import PLAN, RunStatus
from backend.storage.conversations import conversations, plans, turns
from backend.storage.rehearsals import rehearsals
from backend.storage.runs import runs


def since(connection: Connection, scene: str, start: datetime) -> list[Failure]:
    """Newest first."""
    found = [failure for kind in (_replies, _plans, _rehearsals, _runs) for failure in kind(connection, scene, start)]
    return sorted(found, key=lambda failure: failure.at, reverse=True)


def _replies(connection: Connection, scene: str, start: datetime) -> Iterator[Failure]:
    """Refusals, errors, and questions that have nothing to offer. The JSON is sifted so that no plan is decoded."""
    text = type_coerce(turns.c.reply, Text)
    refused, broken, asked = (text.startswith(f'{{"kind":"{k}"') for k in (Kind.INFEASIBLE, Kind.ERROR, Kind.QUESTION))
    failed = or_(refused, broken, asked & ~text.contains('"choices":'))
    query = select(turns.c.conversation, turns.c.number, turns.c.at, turns.c.said, turns.c.reply).join(conversations)
    rows = connection.execute(query.where(conversations.c.scene == scene, turns.c.at >= start, failed))
    return (Failure(Source(Occasion.REPLY, id, n), at, said, reply.text) for id, n, at, said, reply in rows if said)


def _plans(connection: Connection, scene: str, start: datetime) -> Iterator[Failure]:
    query = select(plans.c.id, plans.c.at, plans.c.instruction).filter_by(scene=scene, status=PlanStatus.REJECTED)
    rows = connection.execute(query.where(plans.c.at >= start))
    return (Failure(Source(Occasion.PLAN, id), at, said, "The plan was rejected.") for id, at, said in rows)


def _rehearsals(connection: Connection, scene: str, start: datetime) -> Iterator[Failure]:
    """One that memory repaired before anything failed does not count."""
    failed = or_(rehearsals.c.blocks, rehearsals.c.successor.is_not(None))
    met = type_coerce(rehearsals.c.rehearsal, Text).contains('"first_failure":')
    query = select(plans.c.id, plans.c.at, plans.c.instruction, rehearsals.c.summary).select_from(plans)
    query = query.join(rehearsals, rehearsals.c.plan_id == plans.c.id)
    rows = connection.execute(query.where(plans.c.scene == scene, plans.c.at >= start, failed, met))
    return (Failure(Source(Occasion.REHEARSAL, id), at, said, summary) for id, at, said, summary in rows)


def _runs(connection: Connection, scene: str, start: datetime) -> Iterator[Failure]:
    query = select(runs.c.id, runs.c.at, runs.c.title, runs.c.note)
    query = query.filter_by(scene=scene, world=scene, kind=PLAN, status=RunStatus.FAILED)
    rows = connection.execute(query.where(runs.c.at >= start))
    return (Failure(Source(Occasion.EXECUTION, id), at, said, note) for id, at, said, note in rows)
