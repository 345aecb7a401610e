"""The parts of a goal that cannot be met together, with none to spare."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from backend.messages.goal import Goal
from backend.messages.plan import NoPlan
from backend.planning.obstacles import Obstacle
from backend.world.prose import sentence


def only(goal: Goal, subgoals: Iterable[int], constraints: Iterable[int]) -> Goal:
    """The goal with just these parts, by index. An order that ran through a dropped subgoal is kept."""
    kept = {old: new for new, old in enumerate(sorted(subgoals))}

    def earlier(index: int) -> tuple[int, ...]:
        seen, frontier = set[int](), list(goal.subgoals[index].after)
        while frontier:
            if (other := frontier.pop()) not in seen:
                seen.add(other)
                frontier += () if other in kept else goal.subgoals[other].after
        return tuple(
            sorted(kept[other] for other in seen if other in kept and (other != index or _is_own(goal, index)))
        )

    return Goal(
        tuple(replace(goal.subgoals[index], after=earlier(index)) for index in kept),
        tuple(goal.constraints[index] for index in sorted(constraints)),
    )


def _is_own(goal: Goal, index: int) -> bool:
    return index in goal.subgoals[index].after


def smallest_conflict(goal: Goal, obstacle: Obstacle, hindrance: Callable[[Goal], Obstacle | None]) -> NoPlan:
    """Drop each part in turn, and leave it out if there is still no plan.

    Standing rules are blamed where they suffice, since lifting anything else would not help.
    """
    subgoals = list(obstacle.subgoals)
    constraints = sorted(range(len(goal.constraints)), key=lambda index: goal.constraints[index].standing)

    def narrow(fewer_subgoals: list[int], fewer_constraints: list[int]) -> bool:
        nonlocal obstacle, subgoals, constraints
        if found := hindrance(only(goal, fewer_subgoals, fewer_constraints)):
            obstacle, subgoals, constraints = found, fewer_subgoals, fewer_constraints
        return found is not None

    standing = [index for index in constraints if goal.constraints[index].standing]
    if constraints and not narrow(subgoals, []):
        if 0 < len(standing) < len(constraints):
            narrow(subgoals, standing)
        if len(constraints) > 1 and not any(narrow(subgoals, [index]) for index in list(constraints)):
            for index in list(constraints):
                narrow(subgoals, [other for other in constraints if other != index])
    for index in list(subgoals) if len(subgoals) > 1 else ():
        narrow([other for other in subgoals if other != index], constraints)
    return NoPlan(sentence(obstacle.cause), tuple(sorted(subgoals)), tuple(sorted(constraints)))
