"""The one grounder. Atoms that a slice cannot change are constants; with no slice, a formula is just true or false."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from itertools import product
from operator import or_
from typing import NamedTuple

from backend.planning.formula import Formula, Junction, Key, Literal, Variable
from backend.planning.schema import Action, Effect
from backend.planning.state import State

Binding = Mapping[str, str]
UNBOUND: Binding = {}


class Test(NamedTuple):
    """A ground formula over a bit set: these bits set, those clear, and one test of each choice."""

    on: int = 0
    off: int = 0
    choices: tuple[tuple[Test, ...], ...] = ()


TRUE, FALSE = Test(), Test(choices=((),))


def passes(test: Test, bits: int) -> bool:
    on, off, choices = test
    if bits & on != on or bits & off:
        return False
    for choice in choices:
        for option in choice:
            if passes(option, bits):
                break
        else:
            return False
    return True


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def mentioned(test: Test) -> int:
    """The bits that a test depends on."""
    return test.on | test.off | union(mentioned(option) for choice in test.choices for option in choice)


class Grounder:
    """Grounds formulas against a whole state, in which the `fluents` are left open as bits."""

    def __init__(self, state: State, fluents: Iterable[Key] = ()) -> None:
        self.state = state
        self.bits = {key: 1 << index for index, key in enumerate(dict.fromkeys(fluents))}
        self._derived = state.domain.derived
        self._known: dict[tuple[Key, bool], Test] = {}
        self._unfolding: set[Key] = set()
        self._cycles = 0
        self._fillers: dict[tuple[Key, int], list[str]] = {}
        self._open: dict[tuple[Key, int], list[str]] = defaultdict(list)
        for key in self.bits:
            for hole in range(1, len(key)):
                self._open[key[:hole] + key[hole + 1 :], hole].append(key[hole])

    def holds(self, formula: Formula, binding: Binding = UNBOUND) -> bool:
        """Whether it is true whatever the fluents are."""
        return self.test(formula, binding) is TRUE

    def test(self, formula: Formula, binding: Binding = UNBOUND) -> Test:
        if isinstance(formula, Literal):
            key = (formula.predicate, *[binding.get(term, term) for term in formula.args])
            return self._known.get((key, formula.positive)) or self._atom(key, formula.positive)
        if isinstance(formula, Junction):
            tests = (self.test(part, binding) for part in formula.parts)
        else:
            name = formula.variable.name
            values = self._values(formula.variable, formula.guard, binding)
            tests = (self.test(formula.body, {**binding, name: value}) for value in values)
        return _either(tests) if formula.any else both(tests)

    def effects(self, action: Action, binding: Binding) -> Iterator[tuple[Test, Key, bool]]:
        """Each atom that the action may set or clear, with the condition on which it does."""
        for effect in action.effects:
            literal = effect.literal
            for inner in self._bindings(effect, binding) if effect.variables else (binding,):
                condition = self.test(effect.condition, inner) if effect.condition else TRUE
                if condition is not FALSE:
                    yield condition, ground(literal, inner), literal.positive

    def _bindings(self, effect: Effect, binding: Binding) -> Iterator[Binding]:
        *outer, last = effect.variables
        for values in product(*(self.state.entities(variable.type) for variable in outer)):
            inner = {**binding, **{variable.name: value for variable, value in zip(outer, values, strict=True)}}
            for value in self._values(last, effect.guard, inner):
                yield {**inner, last.name: value}

    def _values(self, variable: Variable, guard: Literal | None, binding: Binding) -> Iterable[str]:
        if guard is None:
            return self.state.entities(variable.type)
        key, hole = ground(guard, binding), guard.args.index(variable.name) + 1
        pattern = (key[:hole] + key[hole + 1 :], hole)
        if (found := self._fillers.get(pattern)) is None:
            found = list(dict.fromkeys((*self.state.fillers(key, hole), *self._open.get(pattern, ()))))
            self._fillers[pattern] = found
        if self.state.domain.predicates[key[0]].parameters[hole - 1].type == variable.type:
            return found
        return [entity for entity in found if self.state.is_a(entity, variable.type)]

    def _atom(self, key: Key, positive: bool) -> Test:
        if bit := self.bits.get(key):
            test = Test(bit, 0) if positive else Test(0, bit)
        elif (definition := self._derived.get(key[0])) is None:
            test = TRUE if self.state.holds(key) == positive else FALSE
        elif key in self._unfolding:  # a derived atom is never its own ground
            self._cycles += 1
            return FALSE if positive else TRUE
        else:
            cycles = self._cycles
            self._unfolding.add(key)
            binding = dict(zip(definition.names, key[1:], strict=True))
            test = self.test(definition.true if positive else definition.false, binding)
            self._unfolding.remove(key)
            if cycles != self._cycles:
                return test
        self._known[key, positive] = test
        return test


def ground(literal: Literal, binding: Binding) -> Key:
    return (literal.predicate, *[binding.get(term, term) for term in literal.args])


def both(tests: Iterable[Test]) -> Test:
    on = off = 0
    choices: tuple[tuple[Test, ...], ...] = ()
    for test in tests:
        if test is FALSE:
            return FALSE
        if test is not TRUE:
            on, off, choices = on | test.on, off | test.off, choices + test.choices
    if on & off:
        return FALSE
    return Test(on, off, choices) if on or off or choices else TRUE


def _either(tests: Iterable[Test]) -> Test:
    options = []
    for test in tests:
        if test is TRUE:
            return TRUE
        if test is not FALSE:
            options.append(test)
    if len(options) > 1:
        return Test(0, 0, (tuple(options),))
    return options[0] if options else FALSE
