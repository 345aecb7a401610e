"""Finds how a user's own actions can make a literal true, and with which things."""

from collections.abc import Iterator
from heapq import nsmallest
from itertools import islice

from backend.planning.formula import Formula, Junction, Literal, Variable, literals, required
from backend.planning.grounding import Binding, Grounder, ground
from backend.planning.roads import FAR, Roads
from backend.planning.schema import Action
from backend.planning.state import State

MOST_BINDINGS = 200


def achievers(state: State, roads: Roads, literal: Literal, choices: int) -> Iterator[tuple[Action, Binding]]:
    """Bindings of added actions with the literal as an effect. A free parameter takes its nearest `choices` values."""
    for action in state.domain.added:
        for effect in action.effects:
            if (effect.literal.predicate, effect.literal.positive) != (literal.predicate, literal.positive):
                continue
            pairs = dict(zip(effect.literal.args, literal.args, strict=True))
            anchors = [state.place_of(arg) for arg in literal.args if state.kind(arg) not in ("Hand", "Affordance")]
            binder = _Binder(state, roads, action, (*anchors, state.robot.place)[0], choices)
            bound = {name: value for name, value in pairs.items() if name in action.names}
            quantified = {name: value for name, value in pairs.items() if name not in bound}
            condition = _substituted(effect.condition, quantified)
            if all(state.is_a(bound[p.name], p.type) for p in action.parameters if p.name in bound):
                yield from ((action, found) for found in islice(binder.complete(bound, condition), MOST_BINDINGS))


def prerequisites(state: State, formula: Formula, binding: Binding) -> Iterator[Literal]:
    """The ground literals that a formula speaks of. Being held in some hand or other counts as being carried."""
    for literal in literals(formula):
        _, *args = ground(literal, binding)
        if literal.predicate == "holds" and args[0].startswith("?"):
            literal, args = Literal("carries", (), literal.positive), [state.robot.id, args[1]]
        if literal.predicate != "=" and all(map(state.kind, args)):
            yield Literal(literal.predicate, tuple(args), literal.positive)


def _substituted(condition: Formula | None, binding: Binding) -> list[Literal]:
    parts = required(condition or Junction(False, ()))
    return [Literal(part.predicate, ground(part, binding)[1:], part.positive) for part in parts]


class _Binder:
    def __init__(self, state: State, roads: Roads, action: Action, anchor: str, choices: int) -> None:
        self._state = state
        self._action = action
        self._distances = roads.distances(anchor)
        self._choices = choices
        self._now = Grounder(state)

    def complete(self, binding: Binding, also: list[Literal]) -> Iterator[Binding]:
        free = [parameter for parameter in self._action.parameters if parameter.name not in binding]
        if not free:
            yield binding
            return
        parameter = min(free, key=lambda p: self._state.domain.is_a(p.type, "Location"))  # places follow from things
        for value in self._values(parameter, binding, [*required(self._action.precondition), *also]):
            yield from self.complete({**binding, parameter.name: value}, also)

    def _values(self, parameter: Variable, binding: Binding, conditions: list[Literal]) -> list[str]:
        state, domain, name = self._state, self._state.domain, parameter.name
        unbound = set(self._action.names) - binding.keys() - {name}
        decidable = [part for part in conditions if name in part.args and unbound.isdisjoint(part.args)]
        static = [part for part in decidable if part.predicate not in (*domain.fluents, *domain.derived)]

        def fails(parts: list[Literal], value: str) -> int:
            return sum(not self._now.holds(part, {**binding, name: value}) for part in parts)

        possible = [value for value in state.entities(parameter.type) if not fails(static, value)]
        if parameter.type in ("Robot", "Hand", "Affordance"):
            return possible
        telling = [part for part in decidable if part.predicate not in ("robotIsInSpace", "isNear")]
        reachable = [value for value in possible if self._distances.get(state.place_of(value), FAR) < FAR]
        return nsmallest(
            self._choices, reachable, key=lambda v: (fails(telling, v), self._distances[state.place_of(v)])
        )
