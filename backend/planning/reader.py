"""Reads PDDL domains: ADL with derived predicates and constant action costs."""

from collections.abc import Iterable, Iterator, Mapping

from backend.planning.formula import (
    ALWAYS,
    Formula,
    Junction,
    Literal,
    Quantified,
    Variable,
    all_of,
    any_of,
    required,
)
from backend.planning.schema import Action, Definition, Domain, Effect, Predicate
from backend.planning.syntax import Node, parse, typed

SECTIONS = (":types", ":constants", ":predicates", ":derived", ":action")
IGNORED = ("domain", ":requirements", ":functions")
FIXED = ("hasHand", "affords", "isDoorOf", "isOpeningOf", "isStairsOf")
EMPTY = Domain({}, {}, {}, {}, {})


def read_domain(text: str, source: str, base: Domain = EMPTY) -> Domain:
    """The base with what the text declares; a declaration replaces one of the same name."""
    sections = [part for node in parse(text, source) for part in (node.rest if node.head == "define" else (node,))]
    for section in sections:
        if section.head not in SECTIONS + IGNORED:
            raise section.error(f"expected one of {', '.join(SECTIONS)}, not “{section.head or section}”")
    return _Reader(base).read(sections)


def _spelling(word: str, known: Iterable[str]) -> str | None:
    return next((name for name in known if name.lower() == word.lower()), None)


class _Reader:
    def __init__(self, base: Domain) -> None:
        self.base = base
        self.supertypes = dict(base.supertypes)
        self.constants = dict(base.constants)
        self.predicates = dict(base.predicates)
        self.derived = dict(base.derived)
        self.derived_names = set(base.derived)

    def read(self, sections: list[Node]) -> Domain:
        found = {head: [section for section in sections if section.head == head] for head in SECTIONS}
        for section in found[":types"]:
            self._types(section)
        for name, kind in (pair for section in found[":constants"] for pair in typed(section.rest)):
            if self._type(kind) != "Affordance" or (self.base.constants and not _spelling(name.word, self.constants)):
                raise name.error(f"“{name}” cannot be a constant; declare a type or a predicate for it instead")
            self.constants.setdefault(_spelling(name.word, self.constants) or name.word, name.wording)
        for node in (node for section in found[":predicates"] for node in section.rest):
            self._declare(node)
        definitions = [section.operands(2) for section in found[":derived"]]
        self.derived_names |= {self._predicate(head).name for head, _ in definitions}
        for head, body in definitions:
            variables = self._variables(head.rest)
            true = self._formula(body, {variable.name for variable in variables})
            self.derived[self._predicate(head).name] = Definition(
                tuple(variable.name for variable in variables), true, true.negated()
            )
        actions = {action.name: action for action in map(self._action, found[":action"])}
        added = tuple(a for a in actions.values() if self.base.actions and a != self.base.actions.get(a.name))
        return Domain(
            self.supertypes, self.constants, self.predicates, self.derived, self.base.actions | actions, added
        )

    def _types(self, section: Node) -> None:
        for name, kind in typed(section.rest):
            parent = self._type(kind)
            if _spelling(name.word, (*self.supertypes, "object")):
                continue
            if self.base.supertypes and parent not in ("Artifact", "Space"):
                raise name.error(f"a new type names a category, so “{name}” must be an Artifact or a Space")
            self.supertypes[name.word] = parent

    def _type(self, node: Node | None) -> str:
        return "object" if node is None else self._known(node, node.word, (*self.supertypes, "object"), "type")

    def _known(self, node: Node, word: str, names: Iterable[str], what: str) -> str:
        if (name := _spelling(word, names)) is None:
            raise node.error(f"there is no {what} “{word}”; there are {', '.join(sorted(names))}")
        return name

    def _variables(self, nodes: tuple[Node, ...]) -> tuple[Variable, ...]:
        pairs = list(typed(nodes))
        for name, _ in pairs:
            if not name.word.startswith("?"):
                raise name.error(f"the variable “{name}” must start with a question mark")
        return tuple(Variable(name.word.lower(), self._type(kind)) for name, kind in pairs)

    def _declare(self, node: Node) -> None:
        if not node.head:
            raise node.error(f"expected a predicate such as (isClean ?x - Artifact), not {node}")
        if not _spelling(node.head, self.predicates):
            name = node.items[0].word
            self.predicates[name] = Predicate(name, self._variables(node.rest), node.wording)

    def _predicate(self, node: Node) -> Predicate:
        word = node.items[0].word if node.items else str(node)
        return self.predicates[self._known(node, word, self.predicates, "predicate")]

    def _literal(self, node: Node, scope: set[str]) -> Literal:
        if node.head == "=":
            return Literal("=", tuple(self._term(term, scope) for term in node.operands(2)))
        predicate = self._predicate(node)
        terms = node.operands(len(predicate.parameters))
        return Literal(predicate.name, tuple(self._term(term, scope) for term in terms))

    def _term(self, node: Node, scope: set[str]) -> str:
        return self._known(node, str(node), (*scope, *self.constants), "variable or constant")

    def _formula(self, node: Node, scope: set[str]) -> Formula:
        match node.head:
            case "and" | "or":
                return (all_of if node.head == "and" else any_of)(self._formula(part, scope) for part in node.rest)
            case "not":
                return self._formula(node.operands(1)[0], scope).negated()
            case "imply":
                premise, conclusion = (self._formula(part, scope) for part in node.operands(2))
                return any_of((premise.negated(), conclusion))
            case "exists" | "forall":
                return self._quantified(node, scope)
        return self._literal(node, scope) if node.word or node.items else ALWAYS

    def _quantified(self, node: Node, scope: set[str]) -> Formula:
        declared, inner = node.operands(2)
        variables = self._variables(declared.items)
        formula = self._formula(inner, scope | {variable.name for variable in variables})
        exists = node.head == "exists"
        for variable in reversed(variables):
            guard = self._guard(variable, formula if exists else formula.negated())
            formula = Quantified(exists, variable, formula, guard)
        return formula

    def _guard(self, variable: Variable, formula: Formula) -> Literal | None:
        for literal in required(formula):
            stated = literal.predicate in self.predicates and literal.predicate not in self.derived_names
            if stated and literal.positive and literal.args.count(variable.name) == 1:
                return literal
        return None

    def _action(self, node: Node) -> Action:
        if len(node.items) % 2 or not node.rest[0].word:
            raise node.error("expected (:action name :parameters (…) :precondition (…) :effect (…))")
        name, *rest = node.rest
        parts = {key.word.lower(): value for key, value in zip(rest[::2], rest[1::2], strict=True)}
        self._check_parts(node, parts)
        parameters = self._variables(parts[":parameters"].items)
        if not parameters or parameters[0].type != "Robot":
            raise parts[":parameters"].error("the first parameter of an action must be the Robot")
        if (old := self.base.actions.get(name.word.lower())) and len(old.parameters) != len(parameters):
            raise name.error(f"“{name}” must keep its {len(old.parameters)} parameters")
        scope = {parameter.name for parameter in parameters}
        precondition = self._formula(parts[":precondition"], scope) if ":precondition" in parts else ALWAYS
        effect = parts[":effect"]
        effects = effect.rest if effect.head == "and" else (effect,)
        costs = [self._cost(part) for part in effects if part.head == "increase"]
        changes = (e for part in effects if part.head != "increase" for e in self._effects(part, scope, (), ALWAYS))
        return Action(name.word.lower(), parameters, precondition, tuple(changes), sum(costs) or 1, name.wording)

    def _check_parts(self, node: Node, parts: Mapping[str, Node]) -> None:
        if not {":parameters", ":effect"} <= parts.keys() <= {":parameters", ":precondition", ":effect"}:
            raise node.error(f"an action has :parameters, :precondition and :effect, not {', '.join(parts) or 'none'}")

    def _cost(self, node: Node) -> int:
        function, amount = node.operands(2)
        if function.head != "total-cost" or not (amount.word.isdecimal() and len(amount.word) < 7):
            raise node.error("expected (increase (total-cost) N), with a whole number N under a million")
        return int(amount.word)

    def _effects(
        self, node: Node, scope: set[str], variables: tuple[Variable, ...], condition: Formula
    ) -> Iterator[Effect]:
        match node.head:
            case "and":
                for part in node.rest:
                    yield from self._effects(part, scope, variables, condition)
            case "forall":
                declared, inner = node.operands(2)
                more = self._variables(declared.items)
                yield from self._effects(inner, scope | {v.name for v in more}, variables + more, condition)
            case "when":
                premise, inner = node.operands(2)
                yield from self._effects(inner, scope, variables, all_of((condition, self._formula(premise, scope))))
            case _:
                yield self._effect(node, scope, variables, condition)

    def _effect(self, node: Node, scope: set[str], variables: tuple[Variable, ...], condition: Formula) -> Effect:
        deletes = node.head == "not"
        atom = self._literal(node.operands(1)[0] if deletes else node, scope)
        if atom.predicate in self.derived_names or atom.predicate in ("=", *FIXED):
            raise node.error(f"no action can change “{atom.predicate}” directly")
        matters = Junction(False, (atom, *required(condition))) if deletes else condition
        guard = self._guard(variables[-1], matters) if variables else None
        return Effect(atom.negated() if deletes else atom, variables, None if condition == ALWAYS else condition, guard)
