"""The executor for many machines: a Dask cluster.

Dask cannot stop a task that has begun, so each task hands its work to a process of its own, which can be killed.
"""

import pickle
import secrets
import threading
from concurrent.futures import Future, InvalidStateError, wait
from contextlib import suppress
from functools import cache
from typing import Any, Generic

import distributed

from backend.jobs.interface import Job, JobCancelled, JobFailed, Result, Work
from backend.jobs.local import LocalExecutor

CONNECT_SECONDS = 5
POLL_SECONDS = 0.1
MAX_PROCESSES = 256  # of one Dask worker; its number of threads is the real limit


class _ClusterJob(Generic[Result]):
    def __init__(self) -> None:
        self.progress: Any = None
        self.task: Any = None  # Dask's future
        self.future: Future[Result] = Future()

    def wait(self, seconds: float | None = None) -> bool:
        return bool(wait([self.future], seconds).done)

    def result(self) -> Result:
        return self.future.result()

    def cancel(self) -> None:
        if self.fail(JobCancelled("It was cancelled.")) and self.task is not None:
            self.task.release()

    def fail(self, why: Exception) -> bool:
        with suppress(InvalidStateError):
            self.future.set_exception(why)
            return True
        return False

    def settle(self, task: Any) -> None:
        try:
            result, self.progress = task.result()
            self.future.set_result(result)
        except JobFailed as error:
            self.fail(error)
        except Exception as error:
            self.fail(JobFailed(f"The Dask cluster could not finish the work: {error!r}."))
        task.release()


class ClusterExecutor:
    """It connects at the first job, and again after the scheduler was lost."""

    def __init__(self, scheduler: str) -> None:
        self._scheduler, self._topic = scheduler, f"forethought-{secrets.token_hex(8)}"
        self._client: Any = None
        self._lock = threading.Lock()
        self._jobs: dict[str, _ClusterJob[Any]] = {}

    def submit(self, work: Work[Result], *arguments: Any, seconds: float, lasting: bool = False) -> Job[Result]:
        job: _ClusterJob[Result] = _ClusterJob()
        key, order = f"forethought-{secrets.token_hex(8)}", pickle.dumps((work, arguments))
        self._jobs[key] = job
        job.future.add_done_callback(lambda _: self._jobs.pop(key))
        try:
            job.task = self._connected().submit(_run, order, seconds, lasting, self._topic, key=key)
            job.task.add_done_callback(job.settle)
        except Exception as error:
            job.fail(JobFailed(f"The Dask scheduler at {self._scheduler} cannot be reached: {error}"))
        return job

    def close(self) -> None:
        for job in list(self._jobs.values()):
            job.cancel()
        if self._client is not None:
            self._client.close()

    def _connected(self) -> Any:
        with self._lock:
            if self._client is None or self._client.status == "closed":
                self._client = distributed.Client(  # type: ignore[no-untyped-call]
                    self._scheduler, timeout=CONNECT_SECONDS, set_as_default=False
                )
                self._client.subscribe_topic(self._topic, self._hear)
            return self._client

    def _hear(self, event: tuple[float, tuple[str, bytes]]) -> None:
        _, (key, progress) = event
        if job := self._jobs.get(key):
            job.progress = pickle.loads(progress)


@cache
def _processes() -> LocalExecutor:
    return LocalExecutor(MAX_PROCESSES)


def _run(order: bytes, seconds: float, lasting: bool, topic: str) -> tuple[Any, Any]:
    """On a Dask worker. A task that nobody wants any more, because of a cancel or a dead server, is stopped."""
    worker: Any = distributed.get_worker()
    key, (work, arguments) = worker.get_current_task(), pickle.loads(order)
    if lasting:
        distributed.secede()  # type: ignore[no-untyped-call]
    job, told = _processes().submit(work, *arguments, seconds=seconds), None
    while not job.wait(POLL_SECONDS):
        if (task := worker.state.tasks.get(key)) is None or task.state == "cancelled":
            job.cancel()
        elif (progress := job.progress) is not told:
            worker.log_event(topic, (key, pickle.dumps(progress)))
            told = progress
    with suppress(JobCancelled):
        return job.result(), job.progress
    return None, None
