"""Connections and transactions, alike on SQLite and PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, create_engine, event, exc, inspect, make_url, text

from backend.messages.errors import InputError, StorageError
from backend.settings import ROOT

MIGRATIONS = ROOT / "migrations"
BUSY_SECONDS = 30
CONNECT_SECONDS = 5
_NOT_OURS = ("42P01", "42501")  # PostgreSQL's codes for a table that is gone, and for a missing right
_MIGRATION_LOCK = 0x466F7265


class Database:
    """Opening one brings its schema up to date, or up to `revision`."""

    def __init__(self, url: str, revision: str | None = None) -> None:
        self.engine = _engine(url)
        self._sqlite = self.engine.dialect.name == "sqlite"
        self.address = str(self.engine.url.set(query={}))  # without the password, which a query may hold too
        self._name = f"The database {self.address}"
        self._file: int | None = None
        try:
            self._migrate(revision or revisions()[-1])
        except BaseException:
            self.close()
            raise
        self._file = self._inode()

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
            self._check_file()
            connection.commit()

    def check(self) -> None:
        """Raise StorageError unless it answers and still has this version's schema."""
        with self.read() as connection:
            if (version := _version(connection)) != revisions()[-1]:
                raise self._unusable(f"its schema is now {version or 'gone'}.")

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        self._check_file()
        try:
            with self.engine.connect() as connection:
                yield connection
        except exc.IntegrityError:
            raise
        except exc.ProgrammingError as error:
            if getattr(error.orig, "sqlstate", None) not in _NOT_OURS:
                raise
            raise self._unusable(error.orig) from error
        except exc.DataError as error:
            raise InputError(f"The database cannot hold that value: {error.orig}") from error
        except exc.DBAPIError as error:
            raise self._unusable(error.orig) from error

    def _unusable(self, cause: object) -> StorageError:
        why = str(cause).partition("\n")[0]  # further lines quote the statement
        return StorageError(f"{self._name} cannot be used: {why}")

    def _inode(self) -> int | None:
        try:
            return Path(self.engine.url.database or "").stat().st_ino if self._sqlite else None
        except OSError:
            return None

    def _check_file(self) -> None:
        """SQLite would go on writing to a deleted file, and all of that would be lost."""
        if self._file is not None and self._inode() != self._file:
            raise self._unusable("its file was removed or replaced. Stop Forethought, restore a backup and start it.")

    def _migrate(self, wanted: str) -> None:
        with self.read() as connection:
            version = _version(connection)
        if version == wanted:
            return
        if version is not None:
            check_known(version, self._name)
        from alembic import command, config

        with self.write() as connection:
            if not self._sqlite:
                connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
            alembic = config.Config(attributes={"connection": connection})
            alembic.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(alembic, wanted)


def revisions() -> list[str]:
    """They are numbered like their files, so the usual start needs no import of Alembic."""
    return sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def check_known(version: str, what: str) -> None:
    if version not in (known := revisions()):
        raise StorageError(
            f"{what} has schema {version}, written by a newer Forethought; "
            f"this one knows up to {known[-1]}. Upgrade Forethought."
        )


def _version(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    version: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return version


def _engine(url: str) -> Engine:
    try:
        address = make_url(url)
        if remote := address.get_backend_name() == "postgresql":
            address = address.set(query={"connect_timeout": str(CONNECT_SECONDS), **address.query})
        engine = create_engine(address, max_overflow=-1, pool_pre_ping=remote)
    except ImportError as error:
        raise InputError(
            f"FORETHOUGHT_DATABASE_URL needs a driver ({error}). Install the extra `postgresql`."
        ) from None
    except (exc.ArgumentError, TypeError, ValueError) as error:
        raise InputError(f"FORETHOUGHT_DATABASE_URL cannot be used: {error}") from error
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _prepare_sqlite)
    return engine


def _prepare_sqlite(connection: Any, _record: Any) -> None:
    connection.isolation_level = None  # `read` and `write` begin transactions themselves
    for pragma in (f"busy_timeout={BUSY_SECONDS * 1000}", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
