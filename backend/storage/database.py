"""Connections and transactions, alike on SQLite and PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, Engine, create_engine, event, exc, inspect, text

from backend.messages.errors import InputError, StorageError
from backend.settings import ROOT

MIGRATIONS = ROOT / "migrations"
BUSY_SECONDS = 30
_MIGRATION_LOCK = 0x466F7265


class Database:
    """Opening one brings its schema up to date."""

    def __init__(self, url: str) -> None:
        self.engine = _engine(url)
        self._sqlite = self.engine.dialect.name == "sqlite"
        self._migrate()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A transaction that sees one moment."""
        with self._connect() as connection:
            if self._sqlite:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction that is committed unless it raises. Never open one inside another.

        SQLite has one writer at a time and PostgreSQL many, so lock the row that a decision rests on.
        """
        with self._connect() as connection:
            if self._sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except (exc.IntegrityError, exc.ProgrammingError):
            raise
        except exc.DataError as error:
            raise InputError(f"The database cannot hold that value: {error.orig}") from error
        except exc.DBAPIError as error:
            raise StorageError(f"The database {self.engine.url} cannot be used: {error.orig}") from error

    def _migrate(self) -> None:
        # Revisions are numbered like their files, so the usual start needs no import of Alembic.
        known = sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))
        with self.read() as connection:
            version = _version(connection)
        if version == known[-1]:
            return
        if version is not None and version not in known:
            raise StorageError(
                f"The database {self.engine.url} has schema {version}, written by a newer Forethought; "
                f"this one knows up to {known[-1]}. Upgrade Forethought."
            )
        from alembic import command, config

        with self.write() as connection:
            if not self._sqlite:
                connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
            alembic = config.Config(attributes={"connection": connection})
            alembic.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(alembic, "head")


def _version(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    version: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return version


def _engine(url: str) -> Engine:
    try:
        engine = create_engine(url, max_overflow=-1, pool_pre_ping=not url.startswith("sqlite"))
    except (exc.ArgumentError, ImportError, TypeError, ValueError) as error:
        raise InputError(f"FORETHOUGHT_DATABASE_URL cannot be used: {error}") from error
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _prepare_sqlite)
    return engine


def _prepare_sqlite(connection: Any, _record: Any) -> None:
    connection.isolation_level = None  # `read` and `write` begin transactions themselves
    for pragma in (f"busy_timeout={BUSY_SECONDS * 1000}", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
