"""The executor for one machine: worker processes that are kept between jobs, and killed to stop one."""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, Generic

from backend.jobs.interface import Job, JobCancelled, JobFailed, Result, Work

MAX_LASTING = 16


class _Worker:
    def __init__(self) -> None:
        # Not multiprocessing: it would run the parent's main script again, which under Streamlit is a page.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "backend.jobs.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"OMP_NUM_THREADS": "1", **os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            start_new_session=True,  # Ctrl+C is for the parent to handle
        )

    def send(self, order: bytes) -> None:
        assert self.process.stdin
        pickle.dump(order, self.process.stdin)
        self.process.stdin.flush()

    def receive(self) -> tuple[str, Any]:
        assert self.process.stdout
        kind, value = pickle.load(self.process.stdout)
        return kind, value

    def end(self) -> None:
        with contextlib.suppress(BrokenPipeError), self.process:
            self.process.kill()


class _LocalJob(Generic[Result]):
    def __init__(self, order: bytes, seconds: float) -> None:
        self.progress: Any = None
        self.future: Future[Result] = Future()
        self._order, self._seconds = order, seconds
        self._lock = threading.Lock()
        self._worker: _Worker | None = None
        self._stopped: Exception | None = None

    def wait(self, seconds: float | None = None) -> bool:
        return bool(wait([self.future], seconds).done)

    def result(self) -> Result:
        return self.future.result()

    def cancel(self) -> None:
        self._stop(JobCancelled("It was cancelled."))

    def run_on(self, worker: _Worker) -> bool:
        """Do the work, and say whether the worker can take more."""
        with self._lock:
            if self.future.done():
                return True
            self._worker = worker
        late = JobFailed(f"It was stopped at its time limit of {self._seconds:g} s.")
        timer = threading.Timer(self._seconds, self._stop, [late])
        timer.start()
        kind, value = self._exchange(worker)
        timer.cancel()
        with self._lock:
            usable = self._stopped is None and kind != "death"
            if not usable:
                worker.end()
            if self._stopped is None and kind == "result":
                self.future.set_result(value)
            else:
                self.future.set_exception(self._stopped or JobFailed(value))
        return usable

    def _exchange(self, worker: _Worker) -> tuple[str, Any]:
        try:
            worker.send(self._order)
            while (answer := worker.receive())[0] == "progress":
                self.progress = answer[1]
        except (EOFError, OSError, pickle.UnpicklingError):
            worker.end()
            return "death", f"The worker process crashed (exit status {worker.process.returncode})."
        return answer

    def _stop(self, why: Exception) -> None:
        with self._lock:
            if self.future.done():
                return
            if self._worker is None:
                self.future.set_exception(why)
            else:
                self._stopped = why
                self._worker.process.kill()


class LocalExecutor:
    def __init__(self, workers: int | None = None) -> None:
        self._threads = ThreadPoolExecutor(workers or max(2, os.cpu_count() or 0), thread_name_prefix="job")
        self._lasting = ThreadPoolExecutor(MAX_LASTING, thread_name_prefix="lasting-job")
        self._idle: queue.LifoQueue[_Worker] = queue.LifoQueue()
        self._jobs: set[_LocalJob[Any]] = set()

    def submit(self, work: Work[Result], *arguments: Any, seconds: float, lasting: bool = False) -> Job[Result]:
        job: _LocalJob[Result] = _LocalJob(pickle.dumps((work, arguments, seconds)), seconds)
        self._jobs.add(job)
        (self._lasting if lasting else self._threads).submit(self._run, job)
        return job

    def close(self) -> None:
        for job in list(self._jobs):
            job.cancel()
        self._threads.shutdown()
        self._lasting.shutdown()
        while not self._idle.empty():
            self._idle.get().end()

    def _run(self, job: _LocalJob[Any]) -> None:
        try:
            if not job.future.done() and job.run_on(worker := self._worker()):
                self._idle.put(worker)
        except Exception as error:
            job.future.set_exception(JobFailed(f"The work could not be run: {error}"))
        finally:
            self._jobs.discard(job)

    def _worker(self) -> _Worker:
        with contextlib.suppress(queue.Empty):
            while (worker := self._idle.get_nowait()).process.poll() is not None:
                worker.end()
            return worker
        return _Worker()
