"""Long work as every server process sees it."""

from datetime import datetime

from msgspec.structs import asdict
from sqlalchemy import Boolean, Column, Connection, Enum, Index, LargeBinary, Table, Text

from backend.messages.errors import NotFound
from backend.messages.jobs import JobRecord, JobStatus
from backend.storage.schema import Moment, first, metadata, record

jobs = Table(
    "jobs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("started_by", Text, nullable=False),
    Column("at", Moment, nullable=False),
    Column("alive_at", Moment, nullable=False),
    Column("status", Enum(JobStatus, native_enum=False, length=16), nullable=False),
    Column("cancel_requested", Boolean, nullable=False),
    Column("progress", LargeBinary),
    Column("result", LargeBinary),
    Column("error", Text, nullable=False),
    Index("jobs_by_subject", "kind", "subject", "at"),
)


def add(connection: Connection, job: JobRecord) -> None:
    connection.execute(jobs.insert(), asdict(job))


def get(connection: Connection, job: str) -> JobRecord:
    row = connection.execute(jobs.select().where(jobs.c.id == job)).first()
    if row is None:
        raise NotFound(f"There is no job “{job}”.")
    return record(JobRecord, row)


def latest(connection: Connection, kind: str, subject: str) -> JobRecord | None:
    query = jobs.select().filter_by(kind=kind, subject=subject).order_by(jobs.c.at.desc()).limit(1)
    return first(JobRecord, connection.execute(query))


def report(connection: Connection, job: str, at: datetime, progress: bytes | None) -> bool:
    """Say that the job lives, and learn whether someone wants it cancelled."""
    news = {"alive_at": at} if progress is None else {"alive_at": at, "progress": progress}
    return bool(connection.scalar(jobs.update().filter_by(id=job).values(news).returning(jobs.c.cancel_requested)))


def request_cancel(connection: Connection, job: str) -> None:
    connection.execute(jobs.update().filter_by(id=job).values(cancel_requested=True))


def end(connection: Connection, job: str, status: JobStatus, result: bytes | None, error: str) -> None:
    connection.execute(jobs.update().filter_by(id=job).values(status=status, result=result, error=error))
