"""Where a thing was before the robot last moved it."""

from msgspec import json
from sqlalchemy import Connection, Text, func, select, type_coerce

from backend.messages.change import Fact
from backend.messages.scene import Placement
from backend.storage.runs import runs
from backend.storage.scenes import revisions

_RESTING = (Placement.FLOOR, Placement.INSIDE, Placement.ON_TOP)
_LOOKED_AT = 200  # revisions


def former_place(connection: Connection, scene: str, thing: str) -> Fact | None:
    """Where it rested when the last run that moved it began: the fridge, not the oven that it passed through."""
    about = type_coerce(revisions.c.change, Text).contains(json.encode(thing).decode(), autoescape=True)
    query = select(revisions.c.at, revisions.c.change).filter_by(scene=scene, observed=True).where(about)
    rows = connection.execute(query.order_by(revisions.c.number.desc()).limit(_LOOKED_AT))
    left = [(at, f) for at, change in rows for f in change.remove if f.subject == thing and f.predicate in _RESTING]
    if not left:
        return None
    began = connection.scalar(select(func.max(runs.c.at)).where(runs.c.world == scene, runs.c.at <= left[0][0]))
    fact: Fact = [fact for at, fact in left if at >= (began or left[0][0])][-1]
    return fact
