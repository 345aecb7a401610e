"""What follows from a few literals, given that a thing is in one place and a hand holds one thing."""

from __future__ import annotations

from collections.abc import Iterable

from backend.planning.formula import Formula, Junction, Key, Literal
from backend.planning.state import PLACEMENTS, State

Setting = tuple[Key, Key]  # a variable and its value


class Assumptions:
    def __init__(self, state: State) -> None:
        self._state = state
        self._values: dict[Key, tuple[Key, Literal]] = {}
        self._excluded: dict[Setting, Literal] = {}

    def given(self, literals: Iterable[Literal]) -> Assumptions:
        more = Assumptions(self._state)
        more._values, more._excluded = dict(self._values), dict(self._excluded)
        for literal in literals:
            more.assume(literal)
        return more

    def assume(self, literal: Literal) -> None:
        settings = self._settings(literal)
        if literal.positive:
            self._values.update({variable: (value, literal) for variable, value in settings})
        else:
            self._excluded[settings[0]] = literal

    def against(self, literal: Literal) -> Literal | None:
        """An assumption that rules the literal out."""
        settings = self._settings(literal)
        for variable, value in settings if literal.positive else settings[:1]:
            known = self._values.get(variable)
            if known and (known[0] == value) != literal.positive:
                return known[1]
            if literal.positive and (variable, value) in self._excluded:
                return self._excluded[variable, value]
        return None

    def is_within(self, thing: str, holder: str) -> bool:
        """Whether the thing is assumed to be in or on the holder, at any depth."""
        while (known := self._values.get(("spot", thing))) and known[0] and thing != holder:
            thing = known[0][1]
        return thing == holder

    def rule_out(self, formula: Formula) -> bool:
        if isinstance(formula, Junction):
            return (all if formula.any else any)(map(self.rule_out, formula.parts))
        return isinstance(formula, Literal) and self.against(formula) is not None

    def _settings(self, literal: Literal) -> list[Setting]:
        """The atom's own setting, then those that it implies."""
        match literal.key:
            case ("robotIsInSpace", robot, place):
                return [(("place", robot), (place,))]
            case ("isInSpace", thing, place):
                return [(("place", thing), (place,))]
            case ("carries", _, thing):
                return [(("spot", thing), ())]
            case ("holds", hand, thing):
                return [(("load", hand), (thing,)), (("spot", thing), ())]
            case ("isEmpty", hand):
                return [(("load", hand), ())]
            case (predicate, thing, parent) if predicate in PLACEMENTS:
                room: list[Setting] = [(("place", thing), (self._state.place_of(parent),))]
                return [(("spot", thing), (predicate, parent)), *(room if self._stays(parent) else ())]
        return [(literal.key, ())]

    def _stays(self, entity: str) -> bool:
        state = self._state
        return not state.is_thing(entity) or not any(
            t.is_movable for t in (state.thing(entity), *state.holders(entity))
        )
