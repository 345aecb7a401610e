"""Drives a simulated robot through a run, in a worker process, by the same calls that a real robot makes."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import closing
from typing import ParamSpec, TypeVar

from backend.execution.robot import SIMULATIONS, Robot
from backend.jobs.interface import Report as Progress
from backend.messages.errors import StorageError
from backend.messages.robot import RobotRecord, StepOrder
from backend.messages.run import Wish
from backend.service import link, robots, runs
from backend.service.core import Service, service_of_worker
from backend.settings import Settings
from backend.storage.schema import new_id, now

IDLE_SECONDS = 0.2
BEATS = 5  # in the time after which a robot is lost
OUTAGE_SECONDS = 60  # how long the database may be away before the robot gives up

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger(__name__)


def work(_progress: Progress, settings: Settings, run_id: str, worker: str) -> None:
    drive(_patiently(service_of_worker, settings), run_id, worker)


def drive(service: Service, run_id: str, worker: str | None = None) -> None:
    """Return when the run has ended, the robot has fallen silent, or the run is no longer that `worker`'s."""
    run = _patiently(runs.get, service, run_id)
    record = _patiently(robots.get, service, run.scene, run.robot)
    with closing(_Pulse(service, record, run_id)) as pulse:
        scene = _patiently(service.worlds.open, run.world).scene
        with closing(SIMULATIONS[record.kind].build(record, scene, service.settings)) as robot:
            _follow(service, robot, record, run_id, worker, pulse.cancelled.is_set)


def _follow(
    service: Service, robot: Robot, record: RobotRecord, run_id: str, worker: str | None, cancelled: Callable[[], bool]
) -> None:
    while not (run := _patiently(runs.get, service, run_id)).status.has_ended and worker in (None, run.worker):
        is_wanted = run.awaits_robot or run.is_due(now())
        order = _patiently(link.take_from, service, run_id, new_id(), worker) if is_wanted else None
        if not isinstance(order, StepOrder):
            time.sleep(IDLE_SECONDS)
        elif report := robot.perform(order, _patiently(service.worlds.open, run.world).scene, cancelled):
            _patiently(link.report, service, record, run_id, order.number, report)
        else:
            return


def _patiently(call: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Repeat a call through an outage. Its arguments stay the same, so one that did take effect has no second one."""
    deadline = time.monotonic() + OUTAGE_SECONDS
    while True:
        try:
            return call(*args, **kwargs)
        except StorageError:
            if time.monotonic() >= deadline:
                raise
            time.sleep(IDLE_SECONDS)


class _Pulse:
    """Sends heartbeats and looks out for a cancel, for as long as the robot is driven."""

    def __init__(self, service: Service, robot: RobotRecord, run_id: str) -> None:
        self.cancelled, self._stopped = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._beat, args=(service, robot, run_id), daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stopped.set()
        self._thread.join()

    def _beat(self, service: Service, robot: RobotRecord, run_id: str) -> None:
        is_cut_off = False
        while not self._stopped.wait(IDLE_SECONDS):
            try:
                run = runs.get(service, run_id)
                if run.wish is Wish.CANCEL or run.status.has_ended:
                    self.cancelled.set()
                if (now() - run.heard_at).total_seconds() > service.settings.heartbeat_seconds / BEATS:
                    link.heartbeat(service, robot, run_id)
                is_cut_off = False
            except StorageError as error:
                if not is_cut_off:
                    log.warning("Run %s has no heartbeat until the database is back. %s", run_id, error)
                is_cut_off = True
