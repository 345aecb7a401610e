import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import psutil
import pytest
from msgspec import json

from backend.jobs.interface import JobCancelled, JobFailed
from backend.jobs.local import LocalExecutor
from backend.messages.jobs import JobRecord, JobStatus
from backend.service import jobs
from backend.service.core import Service
from backend.storage import jobs as stored
from backend.storage.schema import now
from tests.jobs import works
from tests.waiting import until

ORPHANING = """
import os, time
from backend.jobs.local import LocalExecutor
from tests.jobs import works
job = LocalExecutor().submit(works.sleep, seconds=600)
while job.progress is None:
    time.sleep(0.02)
print(job.progress, flush=True)
os.kill(os.getpid(), 9)
"""


@pytest.fixture
def executor():
    executor = LocalExecutor(1)
    yield executor
    executor.close()


def alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_worker_reports_answers_and_is_used_again(executor):
    first, second = (executor.submit(works.add, a, 2, seconds=100) for a in (1, 5))
    assert (first.result()[0], second.result()[0], second.progress) == (3, 7, {"half": 5})
    assert first.result()[1] == second.result()[1]


def test_cancel_ends_a_hung_worker_and_a_job_that_has_not_begun(executor):
    hung, waiting = executor.submit(works.hang, seconds=100), executor.submit(works.hang, seconds=100)
    pid = until(lambda: hung.progress)
    for job in (waiting, hung):
        job.cancel()
        with pytest.raises(JobCancelled):
            job.result()
    assert not alive(pid)
    assert waiting.progress is None


@pytest.mark.parametrize(
    ("work", "seconds", "message"),
    [(works.hang, 0.3, "time limit of 0.3 s"), (works.crash, 100, "crashed"), (works.refuse, 100, "^The arm has no")],
)
def test_a_failure_is_explained_and_the_next_job_runs(executor, work, seconds, message):
    with pytest.raises(JobFailed, match=message):
        executor.submit(work, seconds=seconds).result()
    assert executor.submit(works.add, 1, 1, seconds=100).result()[0] == 2


def test_closing_leaves_no_process(executor):
    job = executor.submit(works.hang, seconds=100)
    pid = until(lambda: job.progress)
    executor.close()
    assert not alive(pid)


def test_a_worker_does_not_outlive_a_killed_parent():
    command = [sys.executable, "-c", f"import sys; sys.path.insert(0, {str(Path(__file__).parents[2])!r}){ORPHANING}"]
    pid = int(subprocess.run(command, stdout=subprocess.PIPE).stdout)
    assert until(lambda: not alive(pid))


def test_another_process_sees_a_stored_job_and_cancels_it(service):
    started = jobs.start(service, "nap", "plan 1", works.sleep, seconds=100)
    with Service.open() as other:
        pid = json.decode(until(lambda: jobs.latest(other, "nap", "plan 1").progress))
        jobs.cancel(other, started.id)
        until(lambda: jobs.latest(other, "nap", "plan 1").status is JobStatus.CANCELLED)
    assert not alive(pid)


def test_a_stored_job_keeps_its_result(service):
    jobs.start(service, "sum", "", works.add, 2, 3, seconds=100)
    assert json.decode(until(lambda: jobs.latest(service, "sum", "").result))[0] == 5


def test_a_job_whose_server_died_is_failed(service):
    long_ago = now() - jobs.LOST_AFTER - timedelta(seconds=1)
    with service.database.write() as connection:
        stored.add(connection, JobRecord("j", "nap", "", "Ann", long_ago, long_ago))
    assert jobs.latest(service, "nap", "").status is JobStatus.FAILED
