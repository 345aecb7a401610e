"""Long work, as it is kept."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct


class JobStatus(StrEnum):
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


class JobRecord(Struct, frozen=True):
    """`progress` (the latest report) and `result` are JSON: decode them with the types that the job uses."""

    id: str
    kind: str
    subject: str  # what it is about, such as a plan's id
    started_by: str
    at: datetime
    alive_at: datetime
    status: JobStatus = JobStatus.RUNNING
    cancel_requested: bool = False
    progress: bytes | None = None
    result: bytes | None = None
    error: str = ""
