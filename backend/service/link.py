"""A robot's side of a run: take the next step, send heartbeats, report. Each call can be repeated safely."""

from datetime import timedelta

from backend.execution.sightings import seen
from backend.execution.steps import StepRunner
from backend.messages.access import Role
from backend.messages.errors import NotFound
from backend.messages.records import Revision
from backend.messages.robot import Idle, Report, RobotRecord, Sightings, StepOrder, TaskOrder
from backend.messages.run import Run, RunStatus, Wish
from backend.service import runs
from backend.service.core import Service
from backend.storage import robots, scenes
from backend.storage.schema import now
from backend.world.facts import difference

_NOTED_EVERY = timedelta(seconds=5)  # an idle robot asks far more often than is worth writing down


def current(service: Service, robot: RobotRecord) -> Run | None:
    """The run that holds this robot."""
    return next((r for r in runs.unsettled(service, robot.scene) if r.holds_robot and r.robot == robot.name), None)


def take(service: Service, robot: RobotRecord, request: str) -> StepOrder | TaskOrder | Idle:
    """`request` is the robot's own id for this asking: new for each step, and the same on a retry."""
    if robot.is_real and (robot.heard_at is None or now() - robot.heard_at > _NOTED_EVERY):
        with service.database.write() as connection:
            robots.heard(connection, robot, now())
    run = current(service, robot)
    return Idle("Nothing is approved.") if run is None else take_from(service, run.id, request)


def take_from(service: Service, run_id: str, request: str, worker: str | None = None) -> StepOrder | TaskOrder | Idle:
    silence = service.settings.heartbeat_seconds
    with runs.changing(service, run_id) as runner:
        if worker and runner.run.worker != worker:
            return Idle("Another server has taken the run over.")
        if isinstance(runner, StepRunner):
            return runner.take(request, silence)
        run = runner.run
        if run.status.has_ended or runner.hear() is Wish.CANCEL:
            return Idle(f"The {run.kind} is over.")
        runner.update(status=RunStatus.SENT)
        return TaskOrder(run.id, run.kind, run.title, silence)


def heartbeat(service: Service, robot: RobotRecord, run_id: str) -> Wish:
    with runs.changing(service, _own(service, robot, run_id)) as runner:
        robots.heard(runner.connection, robot, now())
        return runner.hear()


def report(service: Service, robot: RobotRecord, run_id: str, number: int, outcome: Report) -> Run:
    with runs.changing(service, _own(service, robot, run_id)) as runner:
        runs.with_steps(runner).report(number, outcome, robot.name)
    return runner.run


def observe(service: Service, robot: RobotRecord, observed: Sightings) -> int:
    """Tell the world model what was seen outside any report. Returns the scene's revision."""
    service.require(Role.OPERATOR)
    with service.database.write() as connection:
        scenes.lock(connection, robot.scene)
        opened = service.worlds.open(robot.scene)
        change = opened.world.check(difference(opened.scene, seen(opened.scene, observed)))
        if not change:
            return opened.revision
        revision = Revision(opened.revision + 1, change, f"Seen by {robot.name}", robot.name, now(), observed=True)
        scenes.commit(connection, robot.scene, revision)
    return revision.number


def _own(service: Service, robot: RobotRecord, run_id: str) -> str:
    run = runs.get(service, run_id)
    if (run.scene, run.robot) != (robot.scene, robot.name):
        raise NotFound(f"{robot.name} has no run “{run_id}”.")
    return run.id
