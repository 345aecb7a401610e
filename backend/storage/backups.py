"""A backup is one SQLite file with our schema, whichever database it came from."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL, Connection

from backend.messages.errors import Conflict, InputError, StorageError
from backend.storage import copying, runs
from backend.storage.annotations import annotations
from backend.storage.database import Database, check_known
from backend.storage.robots import tokens
from backend.storage.scenes import scenes
from backend.storage.schema import new_id

_ACCESS = ("accounts", "sign_ins", "sign_in_attempts")


def write(source: Connection, path: Path) -> int:
    """All that the transaction sees, as a file that appears whole or not at all. Returns the number of rows."""
    try:
        with tempfile.TemporaryDirectory(prefix=".forethought-", dir=path.parent) as folder:
            draft = Path(folder, "backup.db")
            draft.touch(mode=0o600)
            count = _fill(draft, source)
            draft.replace(path)
        directory = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(directory)
        finally:
            os.close(directory)
    except (OSError, sqlite3.Error, StorageError) as error:
        cause = getattr(error.__cause__, "orig", None) or getattr(error, "strerror", None) or error
        raise StorageError(f"The backup {path} cannot be written: {cause}.") from error
    return count


def _fill(draft: Path, source: Connection) -> int:
    with closing(Database(url_of(draft))) as database, database.write() as target:
        count = copying.copy(source, target, copying.tables_in(target))
    with closing(sqlite3.connect(draft)) as connection:
        connection.execute("PRAGMA journal_mode=DELETE")  # unlike closing, this says so if the log cannot be folded in
    return count


def url_of(path: Path) -> str:
    return URL.create("sqlite", database=str(path)).render_as_string()


def stage(path: Path, copy: Path) -> None:
    """Check a backup and copy it, so that bringing it up to date leaves the file itself as it is."""
    if not path.is_file():
        raise InputError(f"There is no backup file {path}.")
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as backup:
            versions = backup.execute("SELECT version_num FROM alembic_version").fetchall()
            backup.execute("SELECT origin FROM scenes LIMIT 1")  # other programs use Alembic too
            if len(versions) != 1 or backup.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it fails SQLite's integrity check")
            check_known(versions[0][0], f"The backup {path}")
            _duplicate(backup, copy)
    except sqlite3.Error as error:
        raise InputError(f"{path} is no Forethought backup, or is damaged: {error}. Nothing was changed.") from None


def _duplicate(backup: sqlite3.Connection, copy: Path) -> None:
    try:
        with closing(sqlite3.connect(copy)) as staged:
            backup.backup(staged)
    except sqlite3.Error as error:
        raise StorageError(f"The backup cannot be unpacked in {copy.parent.parent}: {error}.") from error


def restore(backup: Database, database: Database, *, aside: Path | None) -> tuple[int, Path | None]:
    """Replace everything in one transaction. What was there is first written to `aside`; without that, refuse.

    Returns the number of rows, and `aside` if it was needed.
    """
    with backup.read() as source, database.write() as target:
        tables = copying.tables_in(target)
        copying.lock(target, tables)
        if copying.is_empty(target, tables):
            aside = None
        else:
            _put_aside(target, aside)
        # Going back in time must not let anyone back in: present accounts and revocations stand.
        if not copying.is_empty(target, [table for table in tables if table.name == "accounts"]):
            tables = [table for table in tables if table.name not in _ACCESS]
        revoked = target.execute(tokens.select().where(tokens.c.revoked_at.is_not(None))).all()
        count = copying.copy(source, target, tables)
        for token in revoked:
            target.execute(tokens.update().filter_by(id=token.id).values(revoked_at=token.revoked_at))
        _renew_scene_ids(target)
    return count, aside


def _put_aside(present: Connection, aside: Path | None) -> None:
    if aside is None:
        raise Conflict("The database is not empty. With --replace, what it holds is backed up and then replaced.")
    if busy := [run for run in runs.unsettled(present) if not run.status.has_ended]:
        raise Conflict(f"{busy[0].robot} is at work in “{busy[0].scene}”. Let it finish, or cancel its run.")
    write(present, aside)


def _renew_scene_ids(connection: Connection) -> None:
    """Running servers cache a scene by id and revision, and revision numbers will now be used again."""
    for scene in connection.execute(scenes.select()).all():
        renewed = new_id()
        connection.execute(scenes.update().filter_by(id=scene.id).values(id=renewed))
        connection.execute(annotations.update().filter_by(world=scene.id).values(world=renewed))
