"""Long work that any server process can watch and cancel, and that outlives the page that began it."""

import threading
import time
from datetime import timedelta
from typing import Any

from msgspec import json
from msgspec.structs import replace

from backend.jobs.interface import Job, JobCancelled, JobFailed, Work
from backend.messages.access import Role
from backend.messages.errors import StorageError
from backend.messages.jobs import JobRecord, JobStatus
from backend.service.core import Service
from backend.storage import jobs as stored
from backend.storage.schema import new_id, now

REPORT_SECONDS = 0.25
LOST_AFTER = timedelta(seconds=20)


def start(service: Service, kind: str, subject: str, work: Work[Any], *arguments: Any, seconds: float) -> JobRecord:
    """Run `work(report, *arguments)` in a worker. What it reports and returns is kept as JSON."""
    service.require(Role.OPERATOR)
    record = JobRecord(new_id(), kind, subject, service.actor.name, now(), now())
    with service.database.write() as connection:
        stored.add(connection, record)
    job = service.executor.submit(work, *arguments, seconds=seconds)
    threading.Thread(target=_watch, args=(service, record.id, job), name=f"watch-{kind}", daemon=True).start()
    return record


def latest(service: Service, kind: str, subject: str) -> JobRecord | None:
    with service.database.read() as connection:
        record = stored.latest(connection, kind, subject)
    return record and _as_known(record)


def cancel(service: Service, job: str) -> None:
    service.require(Role.OPERATOR)
    with service.database.write() as connection:
        stored.request_cancel(connection, stored.get(connection, job).id)


def _as_known(record: JobRecord) -> JobRecord:
    if record.status is JobStatus.RUNNING and now() - record.alive_at > LOST_AFTER:
        return replace(record, status=JobStatus.FAILED, error="The server stopped before the work was done.")
    return record


def _watch(service: Service, job_id: str, job: Job[Any]) -> None:
    """It outlasts a short outage of the database. After a longer one, everyone takes the job for lost."""
    reported, heard = None, now()
    while now() - heard < LOST_AFTER:
        ended, progress = job.wait(REPORT_SECONDS), job.progress
        news = None if progress is reported else json.encode(progress)
        try:
            with service.database.write() as connection:
                unwanted = stored.report(connection, job_id, now(), news)
                if ended:
                    stored.end(connection, job_id, *_outcome(job))
        except StorageError:
            time.sleep(REPORT_SECONDS)
            continue
        if ended:
            return
        reported, heard = progress, now()
        if unwanted:
            job.cancel()
    job.cancel()


def _outcome(job: Job[Any]) -> tuple[JobStatus, bytes | None, str]:
    try:
        return JobStatus.DONE, json.encode(job.result()), ""
    except JobCancelled:
        return JobStatus.CANCELLED, None, ""
    except JobFailed as error:
        return JobStatus.FAILED, None, str(error)
