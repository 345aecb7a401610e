"""Whether a plan still fits the building and its rules."""

from collections.abc import Sequence

from backend.messages.goal import Constraint, Goal
from backend.messages.plan import Step
from backend.messages.scene import Scene
from backend.planning.explain import say
from backend.planning.replay import Illegal, apply, holds, is_lasting
from backend.world.naming import Names


def hindrance(
    scene: Scene, steps: Sequence[Step], constraints: Sequence[Constraint], goal: Goal | None = None
) -> str | None:
    """Why `steps` cannot be done in `scene`, or would not leave `goal` met."""
    for step in steps:
        try:
            scene = apply(scene, step)
        except Illegal as error:
            return str(error)
        for constraint in constraints:
            if not holds(scene, constraint.condition):
                return f"“{say(Names(scene), step)}” would break “{constraint.label}”."
    for index, subgoal in enumerate(goal.subgoals if goal else ()):
        if goal and is_lasting(goal, index) and not holds(scene, subgoal.condition):
            return f"The plan no longer achieves “{subgoal.label}”."
    return None
