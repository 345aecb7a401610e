"""This process's one world model for each scene, kept up with the database."""

import threading
from dataclasses import dataclass
from weakref import WeakValueDictionary

from backend.messages.errors import NotFound
from backend.messages.records import SceneRecord
from backend.messages.scene import Scene
from backend.storage import scenes as stored
from backend.storage.database import Database
from backend.world.model import World

KEPT = 16  # scenes, the least recently used going first


@dataclass(frozen=True)
class OpenScene:
    """`scene` is the building at `revision`. `world` is shared, moves on, and is told only through the service."""

    id: str
    name: str
    revision: int
    scene: Scene
    world: World


class Worlds:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._open: dict[str, OpenScene] = {}
        self._locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._locking = threading.Lock()

    def open(self, name: str) -> OpenScene:
        """Catch up and answer. It reads through a connection of its own, so it never learns what is not committed."""
        with self._lock(name), self._database.read() as connection:
            record, known = stored.find(connection, name), self._open.pop(name, None)
            if record is None:
                raise NotFound(f"There is no scene named “{name}”.")
            if known is None or known.id != record.id or known.revision > record.revision:
                known = _opened(record, World(frozenset(stored.facts_in(connection, name))))
            elif known.revision < record.revision:
                for revision in stored.revisions_after(connection, name, known.revision):
                    known.world.tell(revision.change)
                known = _opened(record, known.world)
            return self._keep(known)

    def adopt(self, record: SceneRecord, world: World) -> None:
        """Spare a scene that was just stored from being read back."""
        with self._lock(record.name):
            self._keep(_opened(record, world))

    def _lock(self, name: str) -> threading.Lock:
        """It lasts only while someone holds it or waits for it, since callers may ask for any name."""
        with self._locking:
            return self._locks.setdefault(name, threading.Lock())

    def _keep(self, opened: OpenScene) -> OpenScene:
        self._open[opened.name] = opened
        for unused in list(self._open)[:-KEPT]:
            self._open.pop(unused, None)
        return opened


def _opened(record: SceneRecord, world: World) -> OpenScene:
    return OpenScene(record.id, record.name, record.revision, world.scene, world)
