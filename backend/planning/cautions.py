"""What an operator should know about a plan before approving it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from backend.messages.goal import Goal, atoms
from backend.messages.scene import Affordance, Thing
from backend.planning.state import State
from backend.planning.wording import Wording
from backend.world.processes import heats, runs_a_cycle
from backend.world.prose import sentence


def cautions(goal: Goal, history: Sequence[State], words: Wording) -> tuple[str, ...]:
    start, end = history[0], history[-1]
    asked = {(atom.predicate, *atom.args) for subgoal in goal.subgoals for atom in atoms(subgoal.condition)}
    found: list[str] = []
    named = {entity for key in asked for entity in key[1:]}
    turns = [start, *(state for before, state in pairwise(history) if state.changed is not before.changed)]
    for thing in end.changed.values():
        if not thing.affordances.isdisjoint((Affordance.OPENABLE, Affordance.SWITCHABLE)):
            found += _about([state.thing(thing.id) for state in turns], words, asked)
        if thing.id not in named and (spot := end.spot(thing.id)) and spot != start.spot(thing.id):
            found.append(f"{words.names.of(thing.id)} is put aside: at the end {words.statement(spot)}")
    return tuple(map(sentence, found))


def _about(course: list[Thing], words: Wording, asked: set[tuple[str, ...]]) -> Iterator[str]:
    before, after = course[0], course[-1]
    name, cycle = words.names.of(after.id), runs_a_cycle(after.category)
    if cycle and any(thing.is_on and thing.is_open for thing in course) and not (before.is_on and before.is_open):
        yield f"{name} will run while it is open, as you asked"
    if after.is_on and not all(thing.is_on for thing in course):
        if ("isSwitchedOn", after.id) not in asked:
            yield f"{name} will be left on, because of a constraint"
        elif cycle or heats(after.category):
            yield f"{name} will be left on, as you asked{'; it gets hot' if heats(after.category) else ''}"
    if after.is_open and not all(thing.is_open for thing in course):
        cause = "as you asked" if ("isOpen", after.id) in asked else "because of a constraint"
        yield f"{name} will be left open, {cause}"
    if before.is_on and not after.is_on and ("isSwitchedOn", after.id) not in asked:
        yield f"{name} is running now. It will be stopped, so that it can be opened, and not started again"
