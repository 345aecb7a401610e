"""Chores: the errands that nobody asked for, but that must be done before those that were."""

from collections.abc import Collection, Iterator, Sequence

from backend.planning.errand import Errand, load_of, loads_of, spot_of
from backend.planning.formula import fact
from backend.planning.grounding import Grounder
from backend.planning.state import State
from backend.world.naming import Names


class Chores:
    def __init__(self, numbers: Iterator[int], names: Names) -> None:
        self._numbers = numbers
        self._names = names

    def unloading(self, state: State, needed: Collection[str]) -> Iterator[Errand]:
        """Put down whatever is in hand and has no further use."""
        for load in state.held():
            if load not in needed:
                literal = fact("carries", state.robot.id, load).negated()
                yield Errand(next(self._numbers), (literal,), None, why="it is not needed any more")

    def clearing(self, state: State, errands: Sequence[Errand], beside: Sequence[Errand]) -> Iterator[Errand]:
        """Take away what is in the way of these errands, unless one of those `beside` moves it anyway."""
        busy = set(loads_of(state, beside))
        for errand in errands:
            for load, thing in _blockers(state, errand):
                if thing not in busy and (resting := state.spot(thing)):
                    busy.add(thing)
                    why = f"it is in the way of moving {self._names.of(load)}"
                    yield Errand(next(self._numbers), (resting.negated(),), errand.subgoal, why=why)


def _blockers(state: State, errand: Errand) -> Iterator[tuple[str, str]]:
    """Each load, with what lies on it, and with its own target if that is somewhere in it."""
    now = Grounder(state)
    for literal in errand.literals:
        load, spot = load_of(state, literal), spot_of(state, literal)
        if load is None or not state.children(load) or (now.holds(literal) and (errand.wait or not errand.after)):
            continue
        if load not in state.held():
            yield from ((load, thing) for thing in state.cover(load))
        if spot and spot.args[1] in state.contents(load):
            yield load, spot.args[1]
