"""The nearest goals that do have a plan."""

from msgspec import Struct

from backend.messages.goal import Goal
from backend.messages.plan import NoPlan, Plan
from backend.messages.scene import Scene
from backend.planning.conflict import only
from backend.planning.planner import solve

MOST_TRIED = 6


class Relaxation(Struct, frozen=True):
    """The goal without one of its parts, named by its index there. The plan's own goal is what is left."""

    plan: Plan
    subgoal: int | None = None
    constraint: int | None = None


def relaxations(scene: Scene, goal: Goal, refusal: NoPlan, *, seconds: float = 0.5) -> tuple[Relaxation, ...]:
    """Each part of the conflict whose removal leaves a plan: constraints first, and never a standing rule."""
    liftable = [(None, index) for index in refusal.constraints if not goal.constraints[index].standing]
    droppable = [(index, None) for index in refusal.subgoals if len(goal.subgoals) > 1]
    found = []
    for subgoal, constraint in [*liftable, *droppable][:MOST_TRIED]:
        rest = only(goal, set(range(len(goal.subgoals))) - {subgoal}, set(range(len(goal.constraints))) - {constraint})
        if isinstance(plan := solve(scene, rest, seconds=seconds), Plan):
            found.append(Relaxation(plan, subgoal, constraint))
    return tuple(found)
