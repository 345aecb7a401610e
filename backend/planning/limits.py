"""What a goal's constraints leave the robot: where it may go, and which hands it may use."""

from collections.abc import Iterable
from itertools import combinations

from backend.messages.goal import Constraint
from backend.messages.scene import Affordance
from backend.planning.assumptions import Assumptions
from backend.planning.formula import Literal, all_of, conjuncts, fact, formula_of, literals, required
from backend.planning.roads import Roads
from backend.planning.state import State

Grip = tuple[str, ...]  # the hand or hands that lift a thing


class Limits:
    def __init__(self, start: State, constraints: Iterable[Constraint]) -> None:
        self.start = start
        self.always = all_of(formula_of(constraint.condition) for constraint in constraints)
        self.conditional = all_of(part for part in conjuncts(self.always) if not isinstance(part, Literal))
        self.fixed = Assumptions(start).given(required(self.always))
        self.roads = Roads(start, self._no_go())
        hands = [hand.id for hand in start.robot.hands]
        self.hands = [hand for hand in hands if self.allow(fact("isEmpty", hand).negated())]
        self._pairs = [
            pair for pair in combinations(self.hands, 2) if self.allow(*(fact("isEmpty", h).negated() for h in pair))
        ]
        self.capacity = 2 if self._pairs else 1
        self.names_hands = any(part.predicate in ("holds", "isEmpty") for part in literals(self.always))

    def allow(self, *together: Literal) -> bool:
        """False only if the constraints cannot hold in any state in which these literals do."""
        if any(map(self.fixed.against, together)):
            return False
        return not conjuncts(self.conditional) or not self.fixed.given(together).rule_out(self.conditional)

    def grips(self, thing: str) -> list[Grip]:
        """The ways in which a thing may be lifted, one-handed first."""
        affordances = self.start.thing(thing).affordances
        found: list[Grip] = [(hand,) for hand in self.hands if Affordance.UNIMANUAL in affordances]
        found += self._pairs if Affordance.BIMANUAL in affordances else ()
        return [grip for grip in found if self.allow(*(fact("holds", hand, thing) for hand in grip))]

    def width(self, thing: str) -> int:
        """How many hands a thing takes."""
        return 1 if Affordance.UNIMANUAL in self.start.thing(thing).affordances else 2

    def no_go_with(self, load: str) -> frozenset[str]:
        """The places that are barred only while a thing is carried."""
        robot = self.start.robot.id
        named = {part.args[1] for part in literals(self.always) if part.predicate in ("robotIsInSpace", "isInSpace")}
        return frozenset(
            place
            for place in named - self.roads.no_go
            if not self.allow(
                fact("carries", robot, load), fact("robotIsInSpace", robot, place), fact("isInSpace", load, place)
            )
        )

    def _no_go(self) -> frozenset[str]:
        start, robot = self.start, self.start.robot.id
        named = [part for part in literals(self.always) if part.predicate in ("robotIsInSpace", "doorIsOpen")]
        confined = any(part.predicate == "robotIsInSpace" and part.positive for part in named)
        places = (*start.origin.spaces, *start.portals) if confined else (part.args[-1] for part in named)
        return frozenset(
            place
            for place in places
            if not self.allow(fact("robotIsInSpace", robot, place))
            or (
                place in start.portals
                and not start.portals[place].is_open
                and not self.allow(fact("doorIsOpen", place))
            )
        )
