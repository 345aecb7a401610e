"""The hidden copies of scenes that commands were given by file, and forgetting those that nobody uses."""

from datetime import datetime

from sqlalchemy import Connection, select

from backend.storage import scenes as stored
from backend.storage.annotations import annotations
from backend.storage.conversations import conversations
from backend.storage.history import history
from backend.storage.memory import entries
from backend.storage.robots import robots
from backend.storage.runs import runs
from backend.storage.scenes import COPY_OF, rules, scenes


def forget_unused(connection: Connection, since: datetime) -> None:
    """Delete the copies not used since then, unless they hold something that their file does not."""
    query = select(scenes.c.name).where(scenes.c.origin != "", ~scenes.c.origin.startswith(COPY_OF))
    query = query.where(scenes.c.revision == 0)
    for table in (rules, robots, runs, entries, annotations):
        query = query.where(~select(table).where(table.c.scene == scenes.c.name).exists())
    for table in (conversations, history):
        query = query.where(~select(table).where(table.c.scene == scenes.c.name, table.c.at >= since).exists())
    for name in connection.scalars(query).all():
        stored.delete(connection, name)
