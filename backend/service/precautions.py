"""What the Manipulation bank makes of a plan: another route, another holder, another grasp, or a warning."""

from collections.abc import Callable, Iterator
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from backend.memory import lessons
from backend.memory.banks import Banks
from backend.messages.body import Manner
from backend.messages.goal import And, Atom, Constraint, Not
from backend.messages.memory import Entry, Misfit, Slips, Sticks
from backend.messages.plan import Plan
from backend.messages.records import PlanRecord
from backend.messages.scene import Placement, Scene
from backend.physics.moves import Skill, moves_of
from backend.service.core import Service
from backend.world.naming import Names

_ROUNDS = 4
Kept = TypeVar("Kept")
Wishes = tuple[Constraint, ...]  # a plan that cannot meet them is offered as it is


class Attempt(NamedTuple, Generic[Kept]):
    plan: Plan
    kept: Kept  # whatever the caller got with the plan


def taken(banks: Banks, first: Attempt[Kept], again: Callable[[Wishes], Attempt[Kept] | None]) -> Attempt[Kept]:
    """`again` plans the same request under further wishes. Standing rules and the goal stay as they are."""
    best, tried = first, set[int]()
    wishes: Wishes = ()
    for _ in range(_ROUNDS):
        if (entry := next((e for e in troubles(banks, best.plan) if e.id not in tried), None)) is None:
            break
        tried.add(entry.id)
        wider = (*wishes, _avoiding(entry, banks.scene))
        if (other := again(wider)) and entry.id not in {each.id for each in troubles(banks, other.plan)}:
            best, wishes = other, wider
            banks.use(entry, "So I go another way." if isinstance(entry.lesson, Sticks) else "So I chose another.")
    for entry in troubles(banks, best.plan):
        banks.set_aside(entry, "I found no other way to do what you asked, so watch that step.")
    return Attempt(_regrasped(banks, best.plan), best.kept)


def experience(service: Service, plan: PlanRecord, scene: Scene) -> list[Entry]:
    """For a rehearsal: the active entries about anything in the rooms where the plan handles things."""
    banks = Banks(service.database, plan.scene, scene, plan.asked_by)
    rooms = {scene.place_of(thing) for move in moves_of(plan.plan.steps).values() for thing in move.things}
    near = banks.cued({lessons.HANDLING + thing for room in rooms for thing in scene.contents(room)})
    return [entry for entry in near if banks.is_active(entry)]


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


def _avoiding(entry: Entry, scene: Scene) -> Constraint:
    """It counts as standing, since it is not the operator's and is worked out afresh for each plan."""
    names, named = Names(scene), lessons.entities(entry.lesson)
    if isinstance(entry.lesson, Misfit):
        apart = And(tuple(Not(Atom(placement.value, named)) for placement in (Placement.INSIDE, Placement.ON_TOP)))
        return Constraint(apart, f"Keep {names.of(named[0])} from {names.of(named[1])} (memory {entry.id})", True)
    outside = Not(Atom("robotIsInSpace", (scene.robot.id, *named)))
    return Constraint(outside, f"Avoid {names.of(named[0])} (memory {entry.id})", True)


def _regrasped(banks: Banks, plan: Plan) -> Plan:
    steps = list(plan.steps)
    for entry in handling(banks, plan):
        if isinstance(slip := entry.lesson, Slips) and repeats(plan, slip) and banks.applies(entry):
            banks.use(entry, f"So I take it with a {slip.grasp.other} grasp.")
            for index, move in moves_of(plan.steps).items():
                if move.skill is Skill.PICK_UP and move.thing == slip.thing:
                    steps[index] = replace(steps[index], manner=Manner(slip.grasp.other))
    return replace(plan, steps=tuple(steps))
