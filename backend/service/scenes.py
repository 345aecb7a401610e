"""Listing, opening, storing and changing scenes."""

import hashlib
from contextlib import suppress
from datetime import timedelta
from functools import lru_cache
from pathlib import Path

from msgspec import json
from sqlalchemy.exc import IntegrityError

from backend.messages.access import Role
from backend.messages.change import Change, Fact
from backend.messages.errors import Conflict, Forbidden, InputError, NotFound
from backend.messages.history import Happening
from backend.messages.records import Revision, SceneRecord
from backend.messages.scene import Scene
from backend.service import named_files
from backend.service.core import Service, checked_name
from backend.service.worlds import OpenScene
from backend.settings import ROOT
from backend.storage import file_copies, history, runs
from backend.storage import scenes as stored
from backend.storage.database import Database
from backend.storage.schema import new_id, now
from backend.world.facts import facts_of, scene_of
from backend.world.model import World

COPIES_KEPT = timedelta(days=30)  # after the last use of a scene that was given by file


def bundled() -> dict[str, Path]:
    """The example buildings, then the workcells."""
    folders = (ROOT / "scenes", ROOT / "scenes" / "workcells")
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.yaml"))}


def names(service: Service) -> list[str]:
    """The operator's own scenes, then the bundled ones."""
    examples = bundled()
    with service.database.read() as connection:
        own = [scene.name for scene in stored.with_origin(connection, "") if scene.name not in examples]
    return [*own, *examples]


def open_scene(service: Service, name: str) -> OpenScene:
    """A stored or bundled scene as it is now. A bundled one is stored at its first use, and changes like any other."""
    with suppress(NotFound):
        return service.worlds.open(name)
    if name not in bundled():
        raise NotFound(f"There is no scene named “{name}”. The scenes are: {', '.join(names(service))}.")
    with suppress(Conflict):  # another process was quicker
        _add(service, name, facts_of(_read(bundled()[name])))
    return service.worlds.open(name)


def resolve(service: Service, argument: str) -> OpenScene:
    """The scene that a command names. A scene's name wins over a file's, which `./` then tells apart."""
    if argument in names(service):
        return open_scene(service, argument)
    if not service.actor.reads_files:
        raise Forbidden(f"There is no scene named “{argument}”, and {service.actor.name} may not open files by path.")
    path = Path(argument).expanduser()
    if not argument or not path.exists():
        raise NotFound(f"“{argument}” is no scene, file or folder. The scenes are: {', '.join(names(service))}.")
    return _copy_of(service, path.resolve())


def store(service: Service, name: str, scene: Scene) -> OpenScene:
    service.require(Role.OPERATOR)
    name = checked_name(name, "A scene")
    if name in bundled():
        raise Conflict(f"“{name}” is the name of a bundled scene. Choose another.")
    facts = facts_of(scene)
    named_files.require_none_new(service, facts)
    _add(service, name, facts)
    return service.worlds.open(name)


def delete(service: Service, name: str) -> None:
    """Remove a scene with its conversations, plans and robots; its history stays. A bundled one starts afresh."""
    service.require(Role.ADMIN)
    with service.database.write() as connection:
        stored.lock(connection, name)
        if runs.holding(connection, name):
            raise Conflict(f"A robot is at work in “{name}”. Cancel its run first.")
        stored.delete(connection, name)
        history.append(connection, name, service.actor.name, Happening.EDITED, "Deleted the scene")


def commit(service: Service, base: OpenScene, change: Change, summary: str, *, undoes: int | None = None) -> OpenScene:
    """Make an operator's edit a new revision. Raises Conflict unless the scene is still as in `base`."""
    service.require(Role.OPERATOR)
    if undoes is None:
        named_files.require_none_new(service, change.add, change.remove)
    with service.database.write() as connection:
        stored.lock(connection, base.name)
        current = service.worlds.open(base.name)
        if (current.id, current.revision) != (base.id, base.revision):
            raise Conflict(f"“{base.name}” was changed in the meantime. Look at it again, then repeat the change.")
        if change := current.world.check(change):  # only what makes a difference, so that its inverse undoes it
            author = service.actor.name
            stored.commit(connection, base.name, Revision(base.revision + 1, change, summary, author, now(), undoes))
            history.append(connection, base.name, author, Happening.EDITED, summary)
    return service.worlds.open(base.name)


def revisions(service: Service, name: str, after: int = 0) -> list[Revision]:
    with service.database.read() as connection:
        return stored.revisions_after(connection, name, after)


def undoable(service: Service, name: str) -> Revision | None:
    """The last edit that stands, unless a robot has acted since."""
    undone: set[int] = set()
    for revision in reversed(revisions(service, name)):
        if revision.observed:
            break
        if revision.undoes is not None:
            undone.add(revision.undoes)
        elif revision.number not in undone:
            return revision
    return None


def undo(service: Service, base: OpenScene) -> OpenScene:
    edit = undoable(service, base.name)
    if edit is None:
        raise InputError(f"“{base.name}” has no edit to undo. What a robot did, and edits before that, stay.")
    return commit(service, base, edit.change.inverse(), f"Undid: {edit.summary}", undoes=edit.number)


def scene_at(service: Service, name: str, revision: int) -> Scene:
    """The building as it was, such as when a plan was made."""
    current = open_scene(service, name)
    if not 0 <= revision <= current.revision:
        raise NotFound(f"“{name}” has revisions 0 to {current.revision}, not {revision}.")
    return current.scene if revision == current.revision else _past(service.database, current.id, name, revision)


@lru_cache(maxsize=16)
def _past(database: Database, _scene_id: str, name: str, revision: int) -> Scene:
    with database.read() as connection:
        facts = stored.facts_in(connection, name)
        for later in reversed(stored.revisions_after(connection, name, revision)):
            facts -= later.change.add
            facts |= later.change.remove
    return scene_of(frozenset(facts))


def _copy_of(service: Service, path: Path) -> OpenScene:
    """A stored copy that says what the file says now. Conversations about it outlive the command."""
    facts = facts_of(_read(path))
    origin = hashlib.sha256(bytes(path) + b"".join(sorted(map(json.encode, facts)))).hexdigest()
    with service.database.read() as connection:
        unchanged = [copy for copy in stored.with_origin(connection, origin) if copy.revision == 0]
    if not unchanged:
        return service.worlds.open(_add(service, f"{path.stem} ({new_id()[:8]})", facts, origin).name)
    service.worlds.adopt(unchanged[0], World(facts))
    return service.worlds.open(unchanged[0].name)


def _add(service: Service, name: str, facts: frozenset[Fact], origin: str = "") -> SceneRecord:
    record, world = SceneRecord(new_id(), name, 0, origin), World(facts)
    try:
        with service.database.write() as connection:
            if origin:
                file_copies.forget_unused(connection, since=now() - COPIES_KEPT)
                history.append(connection, name, service.actor.name, Happening.EDITED, "Read the scene from a file")
            stored.add(connection, record, facts)
    except IntegrityError:
        raise Conflict(f"There is already a scene named “{name}”. Choose another name.") from None
    service.worlds.adopt(record, world)
    return record


def _read(path: Path) -> Scene:
    from backend.formats.reading import read_scene  # a stored scene needs no reader

    return read_scene(path).scene
