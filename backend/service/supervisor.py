"""What must happen with nobody watching. Every server process runs one; the database decides which of them acts."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Self

from backend.jobs.interface import Job, JobCancelled, JobFailed
from backend.jobs.local import LocalExecutor
from backend.messages.errors import NotFound, StorageError
from backend.messages.history import FORETHOUGHT
from backend.messages.robot import REAL
from backend.messages.run import PLAN, Run, RunStatus
from backend.messages.search import SEARCH
from backend.service import driver, queue, runs
from backend.service.core import Service
from backend.storage.schema import new_id, now

ROUND_SECONDS = 0.2
MAX_DRIVERS = 16
LONGEST_RUN = timedelta(days=7)

log = logging.getLogger(__name__)


class Supervisor:
    def __init__(self, service: Service) -> None:
        self._service = service.acting_as(FORETHOUGHT)
        self._id = new_id()
        self._listening_since: datetime | None = None
        self._executor = LocalExecutor(MAX_DRIVERS)  # its own, so that a long run never holds up a rehearsal
        self._drivers: dict[str, Job[None]] = {}
        self._stopped = threading.Event()
        # Planning a queued request may take seconds, which must not delay the watch on heartbeats.
        duties = (self.watch_runs, lambda: queue.call_up(self._service))
        self._threads = [threading.Thread(target=self._repeat, args=(duty,), daemon=True) for duty in duties]

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self._stopped.set()
        for thread in self._threads:
            thread.join()
        self._executor.close()
        for run_id in self._drivers:
            with suppress(NotFound), runs.changing(self._service, run_id) as runner:
                if runner.run.worker == self._id:
                    runner.lose("The server was stopped.")
                    runner.update(worker=None)

    def watch_runs(self) -> None:
        try:
            under_way = {run.id: run for run in runs.unsettled(self._service) if not run.status.has_ended}
        except StorageError:
            self._listening_since = None
            raise
        self._listening_since = self._listening_since or now()
        for run_id, job in list(self._drivers.items()):
            if job.wait(0):
                self._bury(run_id, job)
                del self._drivers[run_id]
            elif run_id not in under_way and runs.get(self._service, run_id).status is RunStatus.UNKNOWN:
                job.cancel()
        for run in under_way.values():
            if self._needs_attention(run):
                try:
                    self._attend(run.id)
                except Exception:  # one building's trouble must not end the watch on the others
                    log.exception("Run %s could not be attended to", run.id)

    def _needs_attention(self, run: Run) -> bool:
        return run.is_due(now()) or self._is_lost(run) or self._lacks_driver(run) or self._is_stranded(run)

    def _attend(self, run_id: str) -> None:
        with runs.changing(self._service, run_id) as runner:
            if self._is_lost(runner.run):
                silence = self._service.settings.heartbeat_seconds
                runner.lose(f"Nothing was heard from {runner.run.robot} for {silence:g} s.")
            runner.advance()
            if claimed := self._lacks_driver(runner.run):
                runner.update(worker=self._id, heard_at=now())
            if stranded := self._is_stranded(runner.run):
                runner.hear()
        if stranded:
            from backend.service import searching  # a server should not wait for SciPy to start

            searching.launch(self._service, run_id)
        if claimed:
            seconds = LONGEST_RUN.total_seconds()
            self._drivers[run_id] = self._executor.submit(
                driver.work, self._service.settings, run_id, self._id, seconds=seconds
            )

    def _bury(self, run_id: str, job: Job[None]) -> None:
        """A worker has ended. If its run has not, the robot is gone."""
        try:
            job.result()
            why = "The robot fell silent."
        except (JobFailed, JobCancelled) as error:
            why = str(error)
        with suppress(NotFound), runs.changing(self._service, run_id) as runner:
            if runner.run.worker == self._id:
                runner.lose(why)
                if not runner.run.status.has_ended:
                    runner.end(RunStatus.FAILED, why)

    def _is_lost(self, run: Run) -> bool:
        """A robot cannot be heard without a server and its database, so silence counts from when this had both."""
        if run.id in self._drivers:
            return False  # this process would know if its own worker died
        silence = timedelta(seconds=self._service.settings.heartbeat_seconds)
        return run.status is RunStatus.SENT and now() - max(run.heard_at, self._listening_since or now()) > silence

    def _lacks_driver(self, run: Run) -> bool:
        if run.kind != PLAN or run.robot_kind == REAL or run.id in self._drivers or run.status is not RunStatus.READY:
            return False
        return run.worker is None or now() - run.heard_at > timedelta(seconds=self._service.settings.heartbeat_seconds)

    def _is_stranded(self, run: Run) -> bool:
        """A simulated search that no worker has taken up, as when the server that approved it stopped just then."""
        is_waiting = run.kind == SEARCH and run.robot_kind != REAL and run.status is RunStatus.READY
        return is_waiting and now() - run.heard_at > timedelta(seconds=self._service.settings.heartbeat_seconds)

    def _repeat(self, duty: Callable[[], None]) -> None:
        delay = ROUND_SECONDS
        while not self._stopped.wait(delay):
            try:
                duty()
                delay = ROUND_SECONDS
            except Exception:
                log.exception("Supervision failed, and is tried again shortly")
                delay = 10 * ROUND_SECONDS
