"""Writes domains and problems as PDDL. An id that PDDL could misread gets a symbol of its own."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from backend.messages.plan import Step
from backend.planning.formula import Formula, Junction, Key, Literal, Variable, literals
from backend.planning.schema import Action, Domain, Effect
from backend.planning.state import LINKS, State

KEYWORDS = (
    "all always and assign at decrease define domain either end exists forall imply increase maximize minimize not "
    "number object or over preference problem sometime start undefined when within"
)


class Symbols:
    def __init__(self, domain: Domain) -> None:
        self._symbols = {name: name for name in domain.constants}
        declared = (*domain.constants, *domain.predicates, *domain.actions)
        self._taken = {name.lower() for name in declared} | set(KEYWORDS.split())
        self.ids: dict[str, str] = {}

    def of(self, entity: str) -> str:
        if entity not in self._symbols:
            stem = re.sub(r"[^a-z0-9_]+", "_", entity.lower()).strip("_")
            stem = stem if stem[:1].isalpha() else f"x{stem}"
            symbol = next(s for n in count(1) if (s := stem if n == 1 else f"{stem}_{n}") not in self._taken)
            self._taken.add(symbol)
            self._symbols[entity], self.ids[symbol] = symbol, entity
        return self._symbols[entity]

    def atom(self, key: Key) -> str:
        return form(key[0], *map(self.of, key[1:]))

    def formula(self, formula: Formula) -> str:
        if isinstance(formula, Junction):
            return form("or" if formula.any else "and", *map(self.formula, formula.parts))
        assert isinstance(formula, Literal), "goals have no quantifiers"
        return self.atom(formula.key) if formula.positive else form("not", self.atom(formula.key))

    def step(self, step: Step) -> str:
        return self.atom((step.action, *step.args))


def form(*words: str) -> str:
    return f"({' '.join(words)})"


def section(head: str, lines: Iterable[str], indent: str = "  ") -> str:
    return f"{indent}({head}" + "".join(f"\n{indent}  {line}" for line in lines) + ")"


def document(head: str, sections: Iterable[str]) -> str:
    return f"(define {head}\n" + "\n".join(sections) + ")\n"


def declarations(
    domain: Domain, requirements: str = "", constants: Iterable[str] = (), more: Iterable[str] = ()
) -> list[str]:
    """All of a domain but its actions, with any more constants and predicates."""
    predicates = (form(p.name, *map(_variable, p.parameters)) for p in domain.predicates.values())
    derived = (
        section(f":derived {form(name, *_typed(domain, name, rule.names))}", [lifted(rule.true)])
        for name, rule in domain.derived.items()
    )
    return [
        f"  (:requirements :adl :derived-predicates :action-costs{requirements})",
        section(":types", (f"{kind} - {parent}" for kind, parent in domain.supertypes.items())),
        section(":constants", (*(f"{name} - Affordance" for name in domain.constants), *constants)),
        section(":predicates", (*predicates, *more)),
        "  (:functions (total-cost))",
        *derived,
    ]


def action_text(action: Action, preconditions: Sequence[str] = (), effects: Sequence[str] = ()) -> str:
    precondition = (
        form("and", lifted(action.precondition), *preconditions) if preconditions else lifted(action.precondition)
    )
    changes = (*map(_effect, action.effects), *effects, f"(increase (total-cost) {action.cost})")
    return section(
        f":action {action.name}",
        [
            f":parameters {form(*map(_variable, action.parameters))}",
            f":precondition {precondition}",
            f":effect {form('and', *changes)}",
        ],
    )


def lifted(formula: Formula) -> str:
    if isinstance(formula, Literal):
        return form(*formula.key) if formula.positive else form("not", form(*formula.key))
    if isinstance(formula, Junction):
        return form("or" if formula.any else "and", *map(lifted, formula.parts))
    return form("exists" if formula.any else "forall", form(_variable(formula.variable)), lifted(formula.body))


def objects(state: State, entities: Iterable[str], symbols: Symbols) -> list[str]:
    own = [kind for kind, parent in state.domain.supertypes.items() if parent in ("Artifact", "Space")]
    return [
        f"{symbols.of(entity)} - {next((kind for kind in own if state.is_a(entity, kind)), state.kind(entity))}"
        for entity in entities
    ]


def absentees(state: State, formulas: Iterable[Formula], symbols: Symbols) -> list[str]:
    """Objects that a rule still names though the scene has lost them. Nothing is true of them."""
    kinds = {
        arg: parameter.type
        for formula in formulas
        for part in literals(formula)
        for arg, parameter in zip(part.args, state.domain.predicates[part.predicate].parameters, strict=True)
        if not state.kind(arg)
    }
    return [f"{symbols.of(entity)} - {kind}" for entity, kind in kinds.items()]


def closure(state: State, entities: Iterable[str]) -> list[str]:
    """These entities with the robot, its hands and what it holds, and whatever the things rest in or on."""
    robot = state.robot
    found = dict.fromkeys((robot.id, *(hand.id for hand in robot.hands), robot.place, *state.held()))
    for entity in entities:
        if state.kind(entity) not in ("", "Affordance"):
            holders = [outer.id for outer in state.holders(entity)] if state.is_thing(entity) else []
            found.update(dict.fromkeys((entity, *holders, state.place_of(entity))))
    return list(found)


def facts(state: State, entities: Sequence[str]) -> list[Key]:
    """The true atoms among these entities."""
    known = {*entities, *state.domain.constants}
    extra = (key for key in sorted(state.extra) if key[0] in state.domain.predicates)
    return [key for key in (*_stated(state, entities), *extra) if known.issuperset(key[1:])]


def _stated(state: State, entities: Sequence[str]) -> Iterator[Key]:
    robot = state.robot
    yield ("robotIsInSpace", robot.id, robot.place)
    for hand in robot.hands:
        yield ("hasHand", robot.id, hand.id)
        yield ("isEmpty", hand.id) if hand.holds is None else ("holds", hand.id, hand.holds)
    yield from (("isNear", robot.id, thing) for thing in sorted(robot.near))
    for entity in entities:
        possible: list[Key] = []
        if state.is_thing(entity):
            possible += [("affords", entity, affordance) for affordance in state.domain.constants]
            possible += [("isOpen", entity), ("isSwitchedOn", entity)]
            possible += [spot.key] if (spot := state.spot(entity)) else []
        elif entity in state.portals:
            possible += [(link, entity, space) for link in LINKS for space in state.portals[entity].spaces]
            possible += [("doorIsOpen", entity), ("isLocked", entity)] if state.kind(entity) == "Door" else []
        yield from filter(state.holds, possible)


def _typed(domain: Domain, predicate: str, names: Sequence[str]) -> list[str]:
    return [f"{name} - {p.type}" for name, p in zip(names, domain.predicates[predicate].parameters, strict=True)]


def _variable(variable: Variable) -> str:
    return f"{variable.name} - {variable.type}"


def _effect(effect: Effect) -> str:
    text = (
        form("when", lifted(effect.condition), lifted(effect.literal)) if effect.condition else lifted(effect.literal)
    )
    return form("forall", form(*map(_variable, effect.variables)), text) if effect.variables else text
