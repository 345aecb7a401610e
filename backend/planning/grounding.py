"""The one grounder. Atoms that a slice cannot change are constants; with no slice, a formula is just true or false."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from operator import or_
from typing import NamedTuple

from backend.planning.formula import Formula, Junction, Key, Literal, Variable
from backend.planning.schema import Effect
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
        self._derived, self._unchanging = state.domain.derived, state.domain.unchanging
        self._known: tuple[dict[Key, Test], dict[Key, Test]] = ({}, {})  # for an atom false, and true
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
            key = (formula.predicate, *map(binding.get, formula.args, formula.args))
            return self._known[formula.positive].get(key) or self._atom(key, formula.positive)
        decisive, neutral = (TRUE, FALSE) if formula.any else (FALSE, TRUE)
        open_tests = []
        if isinstance(formula, Junction):
            for part in formula.parts:
                if (test := self.test(part, binding)) is decisive:
                    return decisive
                if test is not neutral:
                    open_tests.append(test)
        else:
            for value in self._values(formula.variable, formula.guard, binding):
                if (test := self.test(formula.body, {**binding, formula.variable.name: value})) is decisive:
                    return decisive
                if test is not neutral:
                    open_tests.append(test)
        if len(open_tests) < 2:
            return open_tests[0] if open_tests else neutral
        return Test(0, 0, (tuple(open_tests),)) if formula.any else both(open_tests)

    def changes(self, effect: Effect, binding: Binding) -> list[tuple[Test, Key]]:
        """Each atom that an effect may set or clear, with the condition on which it does."""
        found = []
        for inner in self._bindings(effect, binding) if effect.variables else (binding,):
            condition = self.test(effect.condition, inner) if effect.condition else TRUE
            if condition is not FALSE:
                found.append((condition, ground(effect.literal, inner)))
        return found

    def _bindings(self, effect: Effect, binding: Binding) -> Iterator[Binding]:
        *outer, last = effect.variables
        bindings = [binding]
        for variable in outer:
            bindings = [{**b, variable.name: value} for b in bindings for value in self.state.entities(variable.type)]
        for inner in bindings:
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
        elif key[0] in self._unchanging and key in self.state.settled:
            test = TRUE if self.state.settled[key] == positive else FALSE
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
            if key[0] in self._unchanging:
                self.state.settled[key] = (test is TRUE) == positive
        self._known[positive][key] = test
        return test


def ground(literal: Literal, binding: Binding) -> Key:
    return (literal.predicate, *map(binding.get, literal.args, literal.args))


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
