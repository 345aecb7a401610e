"""Backing up and restoring all stored data, while servers run."""

import tempfile
from pathlib import Path

from msgspec import Struct

from backend.messages.access import Role
from backend.messages.errors import Conflict, Forbidden, InputError
from backend.messages.run import RunStatus
from backend.service import runs
from backend.service.core import Service
from backend.settings import Settings
from backend.storage import backups
from backend.storage.schema import now

INTERRUPTED = "The data was restored from a backup made during this run."


class Restored(Struct, frozen=True):
    rows: int
    interrupted: int  # runs that were under way when the backup was made
    before: str | None  # the backup of what was replaced


def back_up(service: Service, path: Path) -> int:
    """The database at one moment. Returns the number of rows."""
    _require_owner(service)
    if path.exists():
        raise Conflict(f"{path} exists already, and a backup overwrites nothing. Choose another name.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}.")
    with service.database.read() as connection:
        return backups.write(connection, path)


def restore(service: Service, path: Path, *, replace: bool = False) -> Restored:
    _require_owner(service)
    aside = service.settings.home / name_for("before-restore") if replace else None
    with tempfile.TemporaryDirectory(prefix=".restore-", dir=service.settings.home) as folder:
        copy = Path(folder, "backup.db")
        backups.stage(path, copy)
        with Service.open(Settings(copy.parent, backups.url_of(copy))) as staged:
            interrupted = _interrupt_runs(staged)
            rows, aside = backups.restore(staged.database, service.database, aside=aside)
    return Restored(rows, interrupted, str(aside) if aside else None)


def name_for(what: str) -> str:
    return f"{what}-{now():%Y%m%d-%H%M%S-%f}.db"


def _interrupt_runs(staged: Service) -> int:
    """The robot has moved on since. Carrying a run on from where the backup left it would send steps twice."""
    under_way = [run for run in runs.unsettled(staged) if not run.status.has_ended]
    for run in under_way:
        with runs.changing(staged, run.id) as runner:
            runner.lose(INTERRUPTED)
            if not runner.run.status.has_ended:
                runner.end(RunStatus.UNKNOWN, INTERRUPTED)
    return len(under_way)


def _require_owner(service: Service) -> None:
    service.require(Role.ADMIN)
    if not service.actor.reads_files:
        raise Forbidden("Backups are made and restored on the server's command line.")
