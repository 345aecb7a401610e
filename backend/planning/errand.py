"""The pieces that a goal is cut into, and the stages in which an engine is given them."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from backend.messages.goal import Wait
from backend.messages.scene import Affordance
from backend.planning.formula import Formula, Literal, fact
from backend.planning.state import PLACEMENTS, State

FOR_GOOD = -1


class Errand(Struct, frozen=True):
    """Make some literals true at one moment."""

    number: int
    literals: tuple[Literal, ...]
    subgoal: int | None
    after: frozenset[int] = frozenset()  # errands, by number
    until: int | None = None  # they stay true until this errand is done, or FOR_GOOD
    wait: Wait | None = None
    why: str = ""  # if the subgoal does not say


class Guard(Struct, frozen=True):
    """A later subgoal, which is not to come true before these errands are done."""

    condition: Formula
    after: frozenset[int]


class Stage(Struct, frozen=True):
    """One search: do the errands, each in its turn, and end with everything in `keep` true."""

    errands: tuple[Errand, ...]  # no errand stands before one that it comes after
    keep: tuple[Literal, ...]
    guards: tuple[Guard, ...]
    spots: dict[Literal, Literal]  # where to put a thing, for a literal that only says where not to, or in which room
    wide: bool = False  # with every detour and put-down that might help

    def spot(self, state: State, literal: Literal) -> Literal | None:
        return self.spots.get(literal) or spot_of(state, literal)


def load_of(state: State, literal: Literal) -> str | None:
    """The thing that is picked up or put down to make a literal true."""
    if literal.predicate in PLACEMENTS:
        return literal.args[0]
    if literal.predicate == "isInSpace":
        return state.load_of(literal.args[0])
    return literal.args[1] if literal.predicate in ("carries", "holds") else None


def loads_of(state: State, errands: Iterable[Errand]) -> list[str]:
    loads = (load_of(state, literal) for errand in errands for literal in errand.literals)
    return list(dict.fromkeys(load for load in loads if load is not None))


def is_carrying(literal: Literal) -> bool:
    return literal.positive and literal.predicate in ("carries", "holds")


def is_about_robot(literal: Literal) -> bool:
    """Almost any further work undoes such a literal."""
    return literal.predicate in ("robotIsInSpace", "isNear")


def spot_of(state: State, literal: Literal) -> Literal | None:
    if literal.positive and literal.predicate == "isInSpace":
        return fact("isOnFloorOf", state.load_of(literal.args[0]), literal.args[1])
    return literal if literal.positive and literal.predicate in PLACEMENTS else None


def conditions_of(state: State, literals: Sequence[Literal], beside: Sequence[Literal]) -> list[Literal]:
    """A thing has been brought somewhere, or taken away, only once it is put down: unless it is to be carried."""
    carried = {part.args[1] for part in (*literals, *beside) if is_carrying(part)}
    vague = (part for part in literals if part.predicate == "isInSpace" or _leaves(part))
    loads = dict.fromkeys(load for part in vague if (load := load_of(state, part)) and load not in carried)
    return list(dict.fromkeys((*(fact("carries", state.robot.id, load).negated() for load in loads), *literals)))


def things_of(state: State, literal: Literal) -> list[str]:
    """What must be reached to make a literal true."""
    return [arg for arg in (literal.args[:1] if _leaves(literal) else literal.args) if state.is_thing(arg)]


def containers_of(state: State, literal: Literal) -> Iterator[str]:
    """What must be open to make a literal true, outermost first."""
    for thing in things_of(state, literal):
        around = reversed(state.enclosures(thing))
        yield from (outer.id for outer in around if Affordance.OPENABLE in outer.affordances)
    target = literal.args[-1] if literal.positive and literal.predicate == "isInsideOf" else None
    if target is not None and Affordance.OPENABLE in state.thing(target).affordances:
        yield target


def _leaves(literal: Literal) -> bool:
    return not literal.positive and literal.predicate in PLACEMENTS
