"""The object that every front door holds. Each feature is a module of functions beside it that take it first."""

import getpass
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

from msgspec import structs

from backend.jobs.interface import Executor
from backend.jobs.local import LocalExecutor
from backend.messages.access import Actor, Role
from backend.messages.errors import Forbidden, InputError, StorageError
from backend.service.worlds import Worlds
from backend.settings import Settings
from backend.storage.database import Database

MAX_NAME = 100


@dataclass(frozen=True)
class Service:
    """Safe to share between threads. All that lasts is in the database, so any number of processes may serve it."""

    settings: Settings
    database: Database
    worlds: Worlds
    executor: Executor
    actor: Actor

    @classmethod
    def open(cls, settings: Settings | None = None) -> Self:
        """The service for whoever started the process, who may do everything."""
        settings = settings or Settings.from_environment()
        try:
            settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StorageError(f"The data folder {settings.home} cannot be made: {error.strerror}.") from error
        database = Database(settings.database_url)
        owner = Actor(_login_name(), Role.ADMIN, reads_files=True)
        return cls(settings, database, Worlds(database), _executor(settings), owner)

    def acting_as(self, name: str, role: Role | None = None, *, reads_files: bool = False) -> Self:
        """The same service for someone else, who has at most this actor's rights."""
        role = self.actor.role if role is None else min(role, self.actor.role)
        actor = Actor(checked_name(name, "An operator"), role, reads_files and self.actor.reads_files)
        return replace(self, actor=actor)

    def require(self, role: Role) -> None:
        """Every function that changes something begins with this."""
        if self.actor.role < role:
            raise Forbidden(f"That takes the role of {role}, and {self.actor.name} has that of {self.actor.role}.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.executor.close()
        self.database.close()


@cache
def service_of_worker(settings: Settings) -> Service:
    """A worker keeps its world models from job to job. It starts no jobs, so it needs no cluster."""
    return Service.open(structs.replace(settings, dask_scheduler=""))


def _executor(settings: Settings) -> Executor:
    if not settings.dask_scheduler:
        return LocalExecutor()
    try:
        from backend.jobs.cluster import ClusterExecutor
    except ImportError as error:
        raise InputError(f"FORETHOUGHT_DASK_SCHEDULER needs Dask ({error}). Install the extra `dask`.") from None
    return ClusterExecutor(settings.dask_scheduler)


def checked_name(name: str, whose: str) -> str:
    """A name that can stand in a list and in a URL."""
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME or not name.isprintable() or "/" in name or not name.strip("."):
        raise InputError(f"{whose} needs a name of 1 to {MAX_NAME} printable characters, without “/”.")
    return name


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "operator"
