"""Approved work that has no plan, such as a search. It holds the robot, and is paused and cancelled, as a plan is."""

from backend.execution.sightings import seen
from backend.messages.access import Role
from backend.messages.history import Happening
from backend.messages.robot import Report, Result
from backend.messages.run import Run, RunStatus, Wish
from backend.service import robots, runs
from backend.service.core import Service
from backend.storage import history

_STATUSES = {Result.DONE: RunStatus.FINISHED, Result.FAILED: RunStatus.FAILED, Result.STOPPED: RunStatus.CANCELLED}


def begin(service: Service, scene: str, robot: str, kind: str, title: str) -> Run:
    """Raises Conflict if the robot is busy. The task reads and changes `run.world`."""
    service.require(Role.OPERATOR)
    chosen = robots.get(service, scene, robot)
    with service.database.write() as connection:
        run = runs.begin(service, connection, chosen, kind=kind, title=title)
        history.append(connection, scene, service.actor.name, Happening.APPROVED, f"For {robot}: {title}")
    return run


def beat(service: Service, run_id: str) -> Wish:
    """Say that the task is under way, and learn what the operator wants. After silence it is unknown."""
    with runs.changing(service, run_id) as runner:
        if runner.run.status is RunStatus.READY:
            runner.update(status=RunStatus.SENT)
        return runner.hear()


def end(service: Service, run_id: str, report: Report) -> Run:
    """Tell what was observed and free the robot. A task that has ended stays as it is."""
    with runs.changing(service, run_id) as runner:
        run = runner.run
        if not run.status.has_ended:
            runner.tell(seen(runner.scene, report.observed), run.title, run.robot)
            runner.end(_STATUSES[report.result], report.detail or run.title, run.robot)
    return runner.run
