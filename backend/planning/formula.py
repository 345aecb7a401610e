"""First-order formulas in negation normal form: what domain.pddl and goals are both read into."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from msgspec import Struct

from backend.messages.goal import And, Atom, Condition, Not, Or

Key = tuple[str, ...]  # a ground atom: (predicate, *arguments)


class Variable(Struct, frozen=True):
    name: str  # with its question mark
    type: str


class Literal(Struct, frozen=True):
    predicate: str
    args: tuple[str, ...]
    positive: bool = True

    @property
    def key(self) -> Key:
        return (self.predicate, *self.args)

    def negated(self) -> Literal:
        return Literal(self.predicate, self.args, not self.positive)


class Junction(Struct, frozen=True):
    """Any of the parts, or all of them."""

    any: bool
    parts: tuple[Formula, ...]

    def negated(self) -> Junction:
        return Junction(not self.any, tuple(part.negated() for part in self.parts))


class Quantified(Struct, frozen=True):
    """`exists` or `forall`. Only values that make the guard's atom true can matter, so they come from an index."""

    any: bool
    variable: Variable
    body: Formula
    guard: Literal | None

    def negated(self) -> Quantified:
        return Quantified(not self.any, self.variable, self.body.negated(), self.guard)


Formula = Literal | Junction | Quantified

ALWAYS = Junction(False, ())


def fact(predicate: str, *args: str) -> Literal:
    return Literal(predicate, args)


def all_of(parts: Iterable[Formula]) -> Formula:
    flat = tuple(part for formula in parts for part in conjuncts(formula))
    return flat[0] if len(flat) == 1 else Junction(False, flat)


def any_of(parts: Iterable[Formula]) -> Formula:
    flat = tuple(part for formula in parts for part in disjuncts(formula))
    return flat[0] if len(flat) == 1 else Junction(True, flat)


def conjuncts(formula: Formula) -> tuple[Formula, ...]:
    return formula.parts if isinstance(formula, Junction) and not formula.any else (formula,)


def disjuncts(formula: Formula) -> tuple[Formula, ...]:
    return formula.parts if isinstance(formula, Junction) and formula.any else (formula,)


def required(formula: Formula) -> list[Literal]:
    """The literals that stand in a formula with no alternative."""
    return [part for part in conjuncts(formula) if isinstance(part, Literal)]


def literals(formula: Formula) -> Iterator[Literal]:
    if isinstance(formula, Literal):
        yield formula
    elif isinstance(formula, Quantified):
        yield from literals(formula.body)
    else:
        for part in formula.parts:
            yield from literals(part)


def formula_of(condition: Condition) -> Formula:
    match condition:
        case Atom(predicate, args):
            return Literal(predicate, args)
        case Not(part):
            return formula_of(part).negated()
        case And(parts):
            return all_of(map(formula_of, parts))
        case Or(parts):
            return any_of(map(formula_of, parts))


def condition_of(literal: Literal) -> Condition:
    atom = Atom(literal.predicate, literal.args)
    return atom if literal.positive else Not(atom)
