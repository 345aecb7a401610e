"""The gate. An approval is of one plan, in one state of the building, for one robot, and is used once."""

from msgspec import Struct

from backend.execution.checks import hindrance
from backend.messages.access import Role
from backend.messages.errors import Conflict, InputError
from backend.messages.history import Happening
from backend.messages.records import PlanRecord, PlanStatus
from backend.messages.robot import RobotRecord
from backend.messages.run import Run
from backend.service import conversations, goals, recovery, rehearsals, robots, rules, runs, scenes
from backend.service.core import Service
from backend.storage import conversations as plans
from backend.storage import history
from backend.storage.scenes import lock

MAX_REASON = 1000
_CHANGES_SHOWN = 8


class Review(Struct, frozen=True):
    """What stands between a pending plan and a robot."""

    stale: tuple[str, ...]  # what changed since it was made
    objection: str | None  # this takes an override
    busy: str | None
    on_copy: bool


def review(service: Service, plan: PlanRecord, robot: RobotRecord) -> Review:
    on_copy = not robot.is_real and robots.robots_of(service, plan.scene)[0].is_real
    objection = None if on_copy else rehearsals.objection(service, plan)
    busy = runs.blocking(runs.unsettled(service, plan.scene), on_copy=on_copy)
    return Review(changes_since(service, plan), objection, busy, on_copy)


def changes_since(service: Service, plan: PlanRecord) -> tuple[str, ...]:
    """Why a plan is stale; nothing if it is not."""
    opened = scenes.open_scene(service, plan.scene)
    if opened.revision != plan.revision:
        earlier = max(0, opened.revision - plan.revision - _CHANGES_SHOWN)
        latest = scenes.revisions(service, plan.scene, after=plan.revision + earlier)
        return (*([f"{earlier} earlier changes"] if earlier else []), *(f"{r.summary} ({r.author})" for r in latest))
    newer = [rule for rule in rules.in_force(service, opened) if rule not in plan.plan.goal.constraints]
    broken = hindrance(opened.scene, plan.plan.steps, newer) if newer else None
    return (f"There is a new standing rule. {broken}",) if broken else ()


def for_people(service: Service, plan: PlanRecord, robot: RobotRecord) -> dict[int, str]:
    """The steps, by index, that this robot would ask a person to do, and why."""
    start = scenes.scene_at(service, plan.scene, plan.revision)
    return {index: f"{robot.name} {why}" for index, why in goals.obstacles(robot.profile, start, plan.plan).items()}


def approve(service: Service, plan_id: str, digest: str, robot: str, override: str = "") -> Run:
    """Start a run. `digest` is that of the plan that the operator saw. A trial on a copy leaves the plan pending."""
    service.require(Role.OPERATOR)
    with service.database.write() as connection:
        lock(connection, plans.get_plan(connection, plan_id).scene)
        plan = plans.get_plan(connection, plan_id)
        chosen = robots.get(service, plan.scene, robot)
        overridden = _admit(service, plan, digest, chosen, override)
        steps = len(plan.plan.steps)
        title = "; ".join(subgoal.label for subgoal in plan.plan.goal.subgoals if subgoal.label) or plan.instruction
        run = runs.begin(service, connection, chosen, title=title, plan_id=plan.id, digest=digest, steps=steps)
        if overridden:
            text = f"{overridden} Approved all the same, because: {override.strip()}"
            history.append(connection, plan.scene, service.actor.name, Happening.OVERRODE, text, plan.id)
        text = f"For {robot}{', on a copy' if run.on_copy else ''}, at revision {plan.revision}: {title}"
        history.append(connection, plan.scene, service.actor.name, Happening.APPROVED, text, plan.id)
        if not run.on_copy:
            plans.settle_plan(connection, plan.id, PlanStatus.APPROVED)
            recovery.settle_forerunners(connection, plan)
    with runs.changing(service, run.id) as runner:
        runner.advance()
    return runner.run


def reject(service: Service, plan_id: str, reason: str) -> PlanRecord:
    service.require(Role.OPERATOR)
    reason = _reason(reason, "A rejection needs a reason, so that others know what was wrong.")
    with service.database.write() as connection:
        lock(connection, plans.get_plan(connection, plan_id).scene)
        plan = conversations.still_pending(plans.get_plan(connection, plan_id))
        plans.settle_plan(connection, plan_id, PlanStatus.REJECTED)
        history.append(connection, plan.scene, service.actor.name, Happening.REJECTED, reason, plan_id)
        return plans.get_plan(connection, plan_id)


def _admit(service: Service, plan: PlanRecord, digest: str, robot: RobotRecord, override: str) -> str | None:
    """Raise unless the plan may run. Returns any objection that was overridden."""
    conversations.still_pending(plan)
    if digest != plan.plan.digest:
        raise Conflict("That digest is not this plan's. Read the plan again before you approve it.")
    if not plan.plan.steps:
        raise InputError("This plan has no steps, so there is nothing to approve.")
    found = review(service, plan, robot)
    if found.busy:
        raise Conflict(found.busy)
    if found.stale:
        raise Conflict(f"The building has changed since this plan was made: {'; '.join(found.stale)}. Plan it again.")
    if found.objection:
        _reason(override, f"{found.objection} To approve it all the same, give a reason.")
    return found.objection


def _reason(text: str, if_empty: str) -> str:
    if not text.strip():
        raise InputError(if_empty)
    if len(text) > MAX_REASON:
        raise InputError(f"The reason has {len(text):,} characters and the limit is {MAX_REASON:,}.")
    return text.strip()
