"""After a run stops short: what it left, a plan for the rest, and a plan that makes things safe."""

import logging
from collections.abc import Iterator, Set

from msgspec.structs import replace
from sqlalchemy import Connection

from backend.execution.leftovers import Leftover, leftovers, safe_goals
from backend.messages.errors import Conflict
from backend.messages.goal import Goal
from backend.messages.plan import Plan
from backend.messages.records import PlanRecord, PlanStatus, Turn
from backend.messages.reply import Assumption, Kind, Missing, Reply, UseInstead
from backend.messages.run import Run, RunStatus
from backend.messages.scene import Scene
from backend.planning.conflict import only
from backend.planning.progress import remaining
from backend.planning.replay import holds
from backend.service import conversations, goals, recalling, scenes
from backend.service.core import Service
from backend.service.worlds import OpenScene
from backend.storage import conversations as plans
from backend.storage import runs
from backend.storage.scenes import lock
from backend.world.naming import Names

MAKE_SAFE = "Make safe what the last run left"

log = logging.getLogger(__name__)


def follow_up(service: Service, run: Run) -> None:
    """A failure gets a new plan at once. Other stops need attention only if they left something."""
    try:
        if run.status is RunStatus.FAILED:
            plan_rest(service, run)
        elif run.status is RunStatus.CANCELLED and not left_by(service, run):
            with service.database.write() as connection:
                lock(connection, run.scene)
                runs.save(connection, replace(runs.get(connection, run.id), settled=True))
    except Exception:  # the stop is stored, and whoever reported it is owed a receipt; the console offers this again
        log.exception("Nothing could be planned after run %s", run.id)


def left_by(service: Service, run: Run) -> list[Leftover]:
    """What this run, and those that it carries on from, left on, open or held."""
    if run.plan_id is None or run.on_copy:
        return []
    with service.database.read() as connection:
        plan = plans.get_plan(connection, run.plan_id)
        line = [(plan, run), *_forerunners(connection, plan)]
    steps = [step for plan, run in line for step in plan.plan.steps[: run.done + 1]]
    before = scenes.scene_at(service, run.scene, line[-1][0].revision)
    return leftovers(before, scenes.open_scene(service, run.scene).scene, steps)


def plan_rest(service: Service, run: Run) -> Turn:
    """Offer a plan for the goals that are left. It needs approval like any other."""
    plan, opened = _stopped(service, run)
    start = scenes.scene_at(service, run.scene, plan.revision)
    goal = remaining(start, plan.plan, run.done)
    if 0 < run.waited == run.done:  # what has been cooked is not cooked again because the oven is still on
        left = (i for i, part in enumerate(goal.subgoals) if not (part.wait and holds(opened.scene, part.condition)))
        goal = only(goal, left, range(len(goal.constraints)))
    reply = replanned(service, opened, plan, goal, f"The run stopped. {run.note}")
    return conversations.propose(service, plan, reply, opened.revision)


def replanned(service: Service, opened: OpenScene, old: PlanRecord, goal: Goal, opening: str) -> Reply:
    """A plan for `goal` without the parts about things that have left the map, for which a search is offered."""
    start = scenes.scene_at(service, old.scene, old.revision)
    gone = start.things.keys() - opened.scene.things.keys()
    goal, assumptions, taken = _with_spares(goal, old.assumptions, start, gone)
    opening = " ".join((opening, *taken))
    lost = {index: subgoal for index, subgoal in enumerate(goal.subgoals) if goals.mentioned(subgoal) & gone}
    goal = only(goal, set(range(len(goal.subgoals))) - lost.keys(), range(len(goal.constraints)))
    if not lost:
        return recalling.goal_reply(service, opened, goals.planned(service, opened, goal), opening, assumptions)
    thing = start.things[min(id for subgoal in lost.values() for id in goals.mentioned(subgoal) & gone)]
    name, labels = Names(start).of(thing.id), "; ".join(subgoal.label for subgoal in lost.values())
    left_out, missing = (
        f"Since {name} is no longer on the map, I have to leave out: {labels}.",
        Missing(thing.category, name),
    )
    outcome, opening = goals.planned(service, opened, goal), f"{opening} {left_out}"
    if isinstance(outcome, Plan) and not outcome.steps:
        return Reply(Kind.INFEASIBLE, opening, missing=missing)
    reply = recalling.goal_reply(service, opened, outcome, opening, assumptions)
    plan = reply.plan and replace(reply.plan, warnings=(left_out, *reply.plan.warnings))
    return replace(reply, plan=plan, missing=missing)


def _with_spares(
    goal: Goal, assumptions: tuple[Assumption, ...], start: Scene, gone: Set[str]
) -> tuple[Goal, tuple[Assumption, ...], list[str]]:
    """Where the words left the choice open, another stands in for a thing that is gone. Also says which."""
    names, after, taken = Names(start), [], []
    for each in assumptions:
        named = {id for subgoal in goal.subgoals for id in goals.mentioned(subgoal)}
        spares = [other for other in each.alternatives if other not in gone and other not in named]
        if each.chosen in gone and each.chosen in named and spares and not each.picked:
            goal = goals.amended(goal, UseInstead(each.chosen, spares[0]), start)
            taken.append(f"I took {names.full(spares[0])}, since {names.of(each.chosen)} was not there.")
            each = Assumption(taken[-1], spares[0], tuple(spares[1:]))
        after.append(each)
    return goal, tuple(after), taken


def make_safe(service: Service, run: Run) -> Turn:
    """Offer a plan that switches off, puts back and closes what the run left, keeping out of the same places."""
    plan, opened = _stopped(service, run)
    left = left_by(service, run)
    if not left:
        raise Conflict("This run has left nothing on, open or held.")
    for goal in safe_goals(left, opened.scene):
        outcome = goals.planned(service, opened, replace(goal, constraints=plan.plan.goal.constraints))
        if isinstance(outcome, Plan):
            break
    reply = recalling.goal_reply(service, opened, outcome, " ".join(f"{leftover.text}." for leftover in left))
    return conversations.propose(service, plan, reply, opened.revision, MAKE_SAFE)


def makes_safe(plan: PlanRecord) -> bool:
    return plan.derived and plan.instruction == MAKE_SAFE


def forerunner(service: Service, plan: PlanRecord) -> Run | None:
    """The stopped run that a plan follows on from."""
    with service.database.read() as connection:
        return next((run for _, run in _forerunners(connection, plan)), None)


def offered(service: Service, run: Run) -> PlanRecord | None:
    """The pending plan that follows on from a stopped run."""
    if run.plan_id is None:
        return None
    plan = conversations.latest_plan(service, conversations.plan(service, run.plan_id).conversation)
    followed = forerunner(service, plan) if plan and plan.status is PlanStatus.PENDING else None
    return plan if followed and followed.id == run.id else None


def settle_forerunners(connection: Connection, plan: PlanRecord) -> None:
    """Once a plan is approved, the stopped runs that it follows on from have been seen to."""
    for _, run in _forerunners(connection, plan):
        runs.save(connection, replace(run, settled=True))


def _forerunners(connection: Connection, plan: PlanRecord) -> Iterator[tuple[PlanRecord, Run]]:
    while plan.derived and plan.previous:
        plan = plans.get_plan(connection, plan.previous)
        yield from ((plan, run) for run in runs.of_plan(connection, plan.id) if not run.on_copy)


def _stopped(service: Service, run: Run) -> tuple[PlanRecord, OpenScene]:
    if run.holds_robot:
        raise Conflict("This run still holds the robot: cancel it, or confirm how things stand.")
    if run.plan_id is None or run.on_copy or run.status is RunStatus.FINISHED:
        raise Conflict("This run has left nothing to carry on from.")
    return conversations.plan(service, run.plan_id), scenes.open_scene(service, run.scene)
