"""Runs under way: what operators and robots do to them. Each call is one transaction, from any process."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import Connection

from backend.execution.runner import Runner
from backend.execution.steps import StepRunner
from backend.messages.access import Role
from backend.messages.errors import Conflict, InputError
from backend.messages.plan import Step
from backend.messages.robot import Report, Result, RobotRecord, RobotSeen
from backend.messages.run import Dispatch, Run, RunStatus, Wish
from backend.messages.scene import Scene
from backend.planning.explain import say
from backend.planning.replay import Illegal, apply
from backend.service import recovery, robots, rules
from backend.service.core import Service
from backend.storage import conversations, scenes
from backend.storage import runs as stored
from backend.storage.schema import new_id, now
from backend.world.naming import Names


def get(service: Service, run_id: str) -> Run:
    with service.database.read() as connection:
        return stored.get(connection, run_id)


def of_plan(service: Service, plan_id: str) -> list[Run]:
    """Newest first. A plan runs once in its building, but may be tried on a copy many times."""
    with service.database.read() as connection:
        return stored.of_plan(connection, plan_id)


def recent(service: Service, scene: str, limit: int = 20) -> list[Run]:
    with service.database.read() as connection:
        return stored.recent(connection, scene, limit)


def unsettled(service: Service, scene: str | None = None) -> list[Run]:
    """Those under way, and those that stopped and still need a person."""
    with service.database.read() as connection:
        return stored.unsettled(connection, scene)


def dispatches(service: Service, run_id: str) -> list[Dispatch]:
    with service.database.read() as connection:
        return stored.dispatches_of(connection, run_id)


def next_step(service: Service, run: Run) -> str:
    """The first step that is not confirmed, in words."""
    return say(Names(service.worlds.open(run.world).scene), _unconfirmed(service, run))


def expected(service: Service, run: Run, *, happened: bool) -> Scene:
    """The building after an unknown step, if that was done or was not: what a person is asked to check."""
    scene = service.worlds.open(run.world).scene
    with suppress(Illegal):
        return apply(scene, _unconfirmed(service, run)) if happened else scene
    return scene


def pause(service: Service, run_id: str) -> Run:
    """The step under way is finished first."""
    return _want(service, run_id, Wish.PAUSE)


def resume(service: Service, run_id: str) -> Run:
    return _want(service, run_id, Wish.GO)


def cancel(service: Service, run_id: str) -> Run:
    """With a step under way, this is only a request until the robot confirms it."""
    return _want(service, run_id, Wish.CANCEL)


def give_up(service: Service, run_id: str) -> Run:
    """Stop waiting for a robot that does not answer. Its step becomes unknown."""
    with changing(service, run_id) as runner:
        if runner.run.status is not RunStatus.SENT:
            raise Conflict("The robot has no step under way.")
        runner.lose(f"{service.actor.name} stopped waiting for the robot.", service.actor.name)
    return runner.run


def person_did(service: Service, run_id: str, number: int, *, done: bool = True, detail: str = "") -> Run:
    """Answer a step that was put to a person."""
    with changing(service, run_id) as runner:
        report = Report(Result.DONE if done else Result.FAILED, detail)
        with_steps(runner).report(number, report, service.actor.name, by_person=True)
    return runner.run


def process_done(service: Service, run_id: str, number: int) -> Run:
    """End the wait that follows step `number`."""
    with changing(service, run_id) as runner:
        with_steps(runner).process_done(number, service.actor.name)
    return runner.run


def confirm_state(
    service: Service, run_id: str, place: str, holding: tuple[str, ...], *, happened: bool = False
) -> Run:
    """After an unknown step: say whether it was done, where the robot is and what it holds."""
    with changing(service, run_id) as runner:
        runner.confirm_state(RobotSeen(place, holding), service.actor.name, happened=happened)
    return runner.run


def dismiss(service: Service, run_id: str) -> Run:
    """Say that a stopped run needs no more attention."""
    with changing(service, run_id) as runner:
        runner.dismiss(service.actor.name)
    return runner.run


def begin(service: Service, connection: Connection, robot: RobotRecord, **work: object) -> Run:
    """Give the building's robot to new work, in the caller's transaction."""
    scene = scenes.lock(connection, robot.scene)
    on_copy = not robot.is_real and robots.robots_of(service, robot.scene)[0].is_real
    if busy := blocking(stored.holding(connection, robot.scene), on_copy=on_copy):
        raise Conflict(busy)
    world = scenes.copy(connection, robot.scene) if on_copy else scene
    run = Run(
        id=new_id(),
        scene=robot.scene,
        world=world.name,
        robot=robot.name,
        robot_kind=robot.kind,
        profile=robot.profile,
        approved_by=service.actor.name,
        at=now(),
        heard_at=now(),
        revision=world.revision,
        **work,  # type: ignore[arg-type]
    )
    stored.add(connection, run)
    return run


def blocking(runs: list[Run], *, on_copy: bool) -> str | None:
    """Why no new work can begin in the building, or on its copy."""
    for run in runs:
        if run.holds_robot and run.on_copy == on_copy:
            if run.status is RunStatus.UNKNOWN:
                return f"Nothing runs until someone confirms where {run.robot} is and what it holds."
            return f"{run.robot} is busy with “{run.title}”, and does one thing at a time."
    return None


@contextmanager
def changing(service: Service, run_id: str) -> Iterator[Runner]:
    """A run and its world, with the building locked. If it stops, what follows from that is done afterwards."""
    service.require(Role.OPERATOR)
    with service.database.write() as connection:
        scenes.lock(connection, stored.get(connection, run_id).scene)
        before = stored.get(connection, run_id)
        runner = _runner(service, connection, before)
        yield runner
    if runner.run.status.has_ended and before.holds_robot and not (runner.run.holds_robot or runner.run.settled):
        recovery.follow_up(service, runner.run)


def with_steps(runner: Runner) -> StepRunner:
    if not isinstance(runner, StepRunner):
        raise InputError(f"This run is a {runner.run.kind}, which has no steps.")
    return runner


def _runner(service: Service, connection: Connection, run: Run) -> Runner:
    opened = service.worlds.open(run.world)
    state = (connection, run, opened.world, opened.scene, opened.revision)
    if run.plan_id is None:
        return Runner(*state)
    plan = conversations.get_plan(connection, run.plan_id).plan
    return StepRunner(*state, plan, rules.in_force(service, service.worlds.open(run.scene)))


def _unconfirmed(service: Service, run: Run) -> Step:
    with service.database.read() as connection:
        return conversations.get_plan(connection, run.plan_id or "").plan.steps[run.done]


def _want(service: Service, run_id: str, wish: Wish) -> Run:
    with changing(service, run_id) as runner:
        runner.want(wish, service.actor.name)
    return runner.run
