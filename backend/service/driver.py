"""Drives a simulated robot through a run, in a worker process, by the same calls that a real robot makes."""

import threading
from contextlib import closing

from backend.execution.robot import SIMULATIONS, Robot
from backend.jobs.interface import Report as Progress
from backend.messages.robot import RobotRecord, StepOrder
from backend.messages.run import Wish
from backend.service import link, robots, runs
from backend.service.core import Service
from backend.settings import Settings
from backend.storage.schema import new_id

BEAT_SECONDS = 0.25
_services: dict[Settings, Service] = {}  # a worker keeps its world models from run to run


def work(_progress: Progress, settings: Settings, run_id: str) -> None:
    if settings not in _services:
        _services[settings] = Service.open(settings)
    drive(_services[settings], run_id)


def drive(service: Service, run_id: str) -> None:
    """Return when the run has ended, or the robot has fallen silent."""
    run = runs.get(service, run_id)
    record = robots.get(service, run.scene, run.robot)
    with closing(_Pulse(service, record, run_id)) as pulse:
        scene = service.worlds.open(run.world).scene
        with closing(SIMULATIONS[record.kind].build(record, scene, service.settings)) as robot:
            while not runs.get(service, run_id).status.has_ended:
                order = link.take_from(service, run_id, new_id())
                if not isinstance(order, StepOrder):
                    pulse.stopped.wait(BEAT_SECONDS)
                elif not _perform(service, robot, record, order, run.world, pulse):
                    return


def _perform(
    service: Service, robot: Robot, record: RobotRecord, order: StepOrder, world: str, pulse: "_Pulse"
) -> bool:
    report = robot.perform(order, service.worlds.open(world).scene, pulse.cancelled.is_set)
    if report is not None:
        link.report(service, record, order.run, order.number, report)
    return report is not None


class _Pulse:
    """Heartbeats, for as long as the robot is driven."""

    def __init__(self, service: Service, robot: RobotRecord, run_id: str) -> None:
        self.cancelled, self.stopped = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._beat, args=(service, robot, run_id), daemon=True)
        self._thread.start()

    def close(self) -> None:
        self.stopped.set()
        self._thread.join()

    def _beat(self, service: Service, robot: RobotRecord, run_id: str) -> None:
        while not self.stopped.wait(BEAT_SECONDS):
            if link.heartbeat(service, robot, run_id) is Wish.CANCEL:
                self.cancelled.set()
