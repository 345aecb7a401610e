"""What went wrong in a building, as the records of turns, plans, rehearsals and runs show it."""

from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import Connection, Text, or_, select, type_coerce

from backend.messages.annotation import Failure, Occasion, Source
from backend.messages.records import PlanStatus
from backend.messages.reply import Kind, Missing
from backend.messages.run import PLAN, RunStatus
from backend.messages.search import SearchStatus
from backend.storage.conversations import conversations, plans, turns
from backend.storage.rehearsals import rehearsals
from backend.storage.runs import runs
from backend.storage.searches import searches
from backend.world.taxonomy import Match, taxonomy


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
    found = _last_found(connection, scene, start)
    for id, number, at, said, reply in connection.execute(
        query.where(conversations.c.scene == scene, turns.c.at >= start, failed)
    ):
        if said and not (reply.missing and _is_found(reply.missing, at, found)):
            yield Failure(Source(Occasion.REPLY, id, number), at, said, reply.text)


def _last_found(connection: Connection, scene: str, start: datetime) -> dict[str, datetime]:
    """For each kind of thing, when the last search that found one began. A trial on a copy does not count."""
    query = select(searches.c.request, searches.c.at).filter_by(scene=scene, world=scene, status=SearchStatus.FOUND)
    rows = connection.execute(query.where(searches.c.at >= start).order_by(searches.c.at))
    return {request.target: at for request, at in rows}


def _is_found(missing: Missing, since: datetime, found: dict[str, datetime]) -> bool:
    """Then the refusal was right, and nothing is left to learn from it."""
    kinds = taxonomy().match(missing.category, found, room=False) if found else {}
    return any(match < Match.RELATED and found[kind] >= since for kind, match in kinds.items())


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
