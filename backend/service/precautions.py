"""What the Manipulation bank makes of a plan: another route, another holder, another grasp, or a warning."""

from collections.abc import Callable, Iterator
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from backend.memory import lessons
from backend.memory.banks import Banks
from backend.messages.body import Manner
from backend.messages.goal import Atom, Constraint, Not
from backend.messages.memory import Entry, Misfit, Slips, Sticks
from backend.messages.plan import Plan
from backend.physics.moves import Skill, moves_of
from backend.world.naming import Names

_ROUNDS = 4
Kept = TypeVar("Kept")


class Avoiding(NamedTuple):
    """Only wishes: a plan that cannot meet them is offered as it is."""

    constraints: tuple[Constraint, ...] = ()
    holders: tuple[str, ...] = ()


class Attempt(NamedTuple, Generic[Kept]):
    plan: Plan
    kept: Kept  # whatever the caller got with the plan


def taken(banks: Banks, first: Attempt[Kept], again: Callable[[Avoiding], Attempt[Kept] | None]) -> Attempt[Kept]:
    """`again` plans the same request under further wishes. Standing rules and the goal stay as they are."""
    best, wishes, tried = first, Avoiding(), set[int]()
    for _ in range(_ROUNDS):
        if (entry := next((e for e in troubles(banks, best.plan) if e.id not in tried), None)) is None:
            break
        tried.add(entry.id)
        wider = _also_avoiding(wishes, entry, banks)
        if (other := again(wider)) and entry.id not in {each.id for each in troubles(banks, other.plan)}:
            best, wishes = other, wider
            banks.use(entry, "So I go another way." if isinstance(entry.lesson, Sticks) else "So I chose another.")
    for entry in troubles(banks, best.plan):
        banks.set_aside(entry, "I found no other way to do what you asked, so watch that step.")
    return Attempt(_regrasped(banks, best.plan), best.kept)


def handling(banks: Banks, plan: Plan) -> list[Entry]:
    """The entries about the things that a plan handles."""
    things = {thing for move in moves_of(plan.steps).values() for thing in move.things}
    return banks.cued({lessons.HANDLING + thing for thing in things}) if things else []


def troubles(banks: Banks, plan: Plan) -> Iterator[Entry]:
    for entry in (*banks.cued([lessons.PORTALS]), *handling(banks, plan)):
        if isinstance(entry.lesson, Sticks | Misfit) and repeats(plan, entry.lesson) and banks.applies(entry):
            yield entry


def repeats(plan: Plan, lesson: Sticks | Misfit | Slips) -> bool:
    """Whether the plan does, or leaves the robot free to do, what the lesson says fails."""
    if isinstance(lesson, Sticks):
        return any(step.action == "move" and step.args[-1] == lesson.portal for step in plan.steps)
    moves = [move for move in moves_of(plan.steps).values() if move.thing == lesson.thing]
    if isinstance(lesson, Misfit):
        return any(move.puts and move.target == lesson.holder for move in moves)
    return any(move.skill is Skill.PICK_UP and move.grasp is not lesson.grasp.other for move in moves)


def _also_avoiding(wishes: Avoiding, entry: Entry, banks: Banks) -> Avoiding:
    if isinstance(entry.lesson, Misfit):
        return wishes._replace(holders=(*wishes.holders, entry.lesson.holder))
    (portal,) = lessons.entities(entry.lesson)
    outside = Not(Atom("robotIsInSpace", (banks.scene.robot.id, portal)))
    label = f"Avoid {Names(banks.scene).of(portal)} (memory {entry.id})"
    return wishes._replace(constraints=(*wishes.constraints, Constraint(outside, label, standing=True)))


def _regrasped(banks: Banks, plan: Plan) -> Plan:
    steps = list(plan.steps)
    for entry in handling(banks, plan):
        if isinstance(slip := entry.lesson, Slips) and repeats(plan, slip) and banks.applies(entry):
            banks.use(entry, f"So I take it with a {slip.grasp.other} grasp.")
            for index, move in moves_of(plan.steps).items():
                if move.skill is Skill.PICK_UP and move.thing == slip.thing:
                    steps[index] = replace(steps[index], manner=Manner(slip.grasp.other))
    return replace(plan, steps=tuple(steps))
