"""Plans made from a goal and not from words: for a robot's limits, after a failure, and edits of those."""

from itertools import chain

from msgspec.structs import replace

from backend.execution.abilities import limits, obstacle
from backend.messages.goal import Atom, Constraint, Goal, Not, Subgoal, atoms, swapped
from backend.messages.plan import NoPlan, Outcome, OutOfTime, Plan
from backend.messages.reply import Amendment, Assumption, Avoid, Drop, Kind, Reorder, Reply, UseInstead
from backend.messages.robot import Profile
from backend.messages.scene import Scene
from backend.planning.conflict import only
from backend.planning.explain import outline_text
from backend.planning.planner import solve
from backend.planning.replay import states
from backend.service import robots, rules
from backend.service.core import Service
from backend.service.worlds import OpenScene
from backend.world.naming import Names

DETOUR_SECONDS = 2.0


def obstacles(profile: Profile, start: Scene, plan: Plan) -> dict[int, str]:
    """The steps, by index, that a person must do, and why."""
    before = chain([start], states(start, plan.steps))
    reasons = (obstacle(profile, scene, step) for step, scene in zip(plan.steps, before, strict=False))
    return {index: why for index, why in enumerate(reasons) if why}


def fitted(service: Service, opened: OpenScene, plan: Plan) -> Plan:
    """The plan, or one with further constraints under which the building's robot needs less help."""
    robot = robots.robots_of(service, opened.name)[0]
    for reason, constraint in limits(robot.profile, opened.scene, robot.name):
        if reason in (needed := obstacles(robot.profile, opened.scene, plan)).values():
            goal = replace(plan.goal, constraints=(*plan.goal.constraints, constraint))
            other = solve(opened.scene, goal, engine=service.settings.engine, seconds=DETOUR_SECONDS)
            if isinstance(other, Plan) and len(obstacles(robot.profile, opened.scene, other)) < len(needed):
                plan = other
    return plan


def planned(service: Service, opened: OpenScene, goal: Goal) -> Outcome:
    """Under today's standing rules, whatever those were when the goal was set."""
    own = tuple(constraint for constraint in goal.constraints if not constraint.standing)
    goal = replace(goal, constraints=(*own, *rules.in_force(service, opened)))
    outcome = solve(opened.scene, goal, engine=service.settings.engine)
    return fitted(service, opened, outcome) if isinstance(outcome, Plan) else outcome


def reply_of(scene: Scene, outcome: Outcome, opening: str, assumptions: tuple[Assumption, ...] = ()) -> Reply:
    match outcome:
        case NoPlan(reason):
            return Reply(Kind.INFEASIBLE, f"{opening} There is no plan for that now. {reason}".strip())
        case OutOfTime(seconds):
            return Reply(Kind.ERROR, f"{opening} I found no plan in {seconds:g} s, though one may exist.".strip())
        case Plan():
            named = {id for subgoal in outcome.goal.subgoals for id in mentioned(subgoal)}
            steps = f"This plan needs your approval:\n{outline_text(scene, outcome)}"
            text = f"{opening} {steps if outcome.steps else 'Nothing is left to do.'}".strip()
            return Reply(Kind.PLAN, text, outcome, tuple(each for each in assumptions if each.chosen in named))


def mentioned(part: Subgoal | Constraint) -> set[str]:
    return {entity for atom in atoms(part.condition) for entity in atom.args}


def amended(goal: Goal, amendment: Amendment, scene: Scene) -> Goal:
    """`scene` is the one that the goal was set in."""
    indices, names = range(len(goal.subgoals)), Names(scene)
    match amendment:
        case Avoid(place):
            outside = Constraint(Not(Atom("robotIsInSpace", (scene.robot.id, place))), f"Stay out of {names.of(place)}")
            return replace(goal, constraints=(*goal.constraints, outside))
        case Drop(dropped):
            return only(goal, (index for index in indices if index != dropped), range(len(goal.constraints)))
        case Reorder(order):
            after = {index: order[position - 1 : position] for position, index in enumerate(order)}
            return replace(goal, subgoals=tuple(replace(goal.subgoals[i], after=after[i]) for i in indices))
        case UseInstead(old, new):
            subgoals = (
                replace(
                    s, condition=swapped(s.condition, old, new), label=s.label.replace(names.of(old), names.of(new))
                )
                for s in goal.subgoals
            )
            return replace(goal, subgoals=tuple(subgoals))
