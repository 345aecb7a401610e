"""A planning domain as values."""

from functools import cached_property

from msgspec import Struct

from backend.planning.formula import Formula, Literal, Variable, literals


class Predicate(Struct, frozen=True):
    name: str
    parameters: tuple[Variable, ...]
    wording: str


class Definition(Struct, frozen=True):
    """When a derived predicate is true, and when false."""

    names: tuple[str, ...]
    true: Formula
    false: Formula


class Effect(Struct, frozen=True, dict=True):
    """For all values of the variables that meet the condition, make the literal so."""

    literal: Literal
    variables: tuple[Variable, ...] = ()
    condition: Formula | None = None
    guard: Literal | None = None  # as in Quantified, for the last variable

    @cached_property
    def terms(self) -> tuple[str, ...]:
        parts = (self.literal, *(literals(self.condition) if self.condition else ()))
        return tuple(dict.fromkeys(term for part in parts for term in part.args))


class Action(Struct, frozen=True, dict=True):
    name: str
    parameters: tuple[Variable, ...]
    precondition: Formula
    effects: tuple[Effect, ...]
    cost: int
    wording: str

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(parameter.name for parameter in self.parameters)

    def bind(self, args: tuple[str, ...]) -> dict[str, str]:
        return dict(zip(self.names, args, strict=True))


class Domain(Struct, frozen=True, dict=True):
    supertypes: dict[str, str]
    constants: dict[str, str]  # name: wording
    predicates: dict[str, Predicate]
    derived: dict[str, Definition]
    actions: dict[str, Action]
    added: tuple[Action, ...] = ()  # those that a user's file adds or changes

    def is_a(self, kind: str, wanted: str) -> bool:
        while kind != wanted and kind in self.supertypes:
            kind = self.supertypes[kind]
        return kind == wanted

    @cached_property
    def fluents(self) -> frozenset[str]:
        """The predicates that some action changes."""
        return frozenset(effect.literal.predicate for action in self.actions.values() for effect in action.effects)

    @cached_property
    def unchanging(self) -> frozenset[str]:
        """The derived predicates that rest only on stated ones which no action changes."""
        changing = self.fluents | self.derived.keys()
        return frozenset(
            name for name, rule in self.derived.items() if all(p.predicate not in changing for p in literals(rule.true))
        )
