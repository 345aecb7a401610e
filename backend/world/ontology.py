"""The ontology's names, and the rules compiled from its axioms."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from pyoxigraph import NamedNode, RdfFormat, parse

from backend.world.rules import Composition, Inclusion, Membership, Rule
from backend.world.terms import local_name

_DECLARATIONS = {"Ontology", "Class", "Restriction", "ObjectProperty", "DatatypeProperty"}
_NO_AXIOM = {"comment", "label", "first", "rest", "onProperty", "hasValue"}  # annotations, and parts of other axioms


class Ontology(NamedTuple):
    turtle: str
    classes: frozenset[str]
    properties: frozenset[str]
    links: frozenset[str]  # the properties whose object is not a literal
    individuals: frozenset[str]
    rules: tuple[Rule, ...]


@cache
def ontology() -> Ontology:
    return compiled(files("backend.world").joinpath("ontology.ttl").read_text("utf-8"))


def compiled(turtle: str) -> Ontology:
    """Raises ValueError for an axiom that the rules cannot express, so that none is ignored in silence."""
    axioms = _Axioms(turtle)
    classes = axioms.declared("Class")
    return Ontology(
        turtle,
        classes,
        axioms.declared("ObjectProperty", "DatatypeProperty"),
        axioms.declared("ObjectProperty"),
        axioms.declared(*classes),
        tuple(rule for triple in axioms.triples for rule in axioms.rules(*triple)),
    )


class _Axioms:
    def __init__(self, turtle: str) -> None:
        quads = list(parse(turtle, RdfFormat.TURTLE))
        self.triples = [(_name(quad.subject), _name(quad.predicate), _name(quad.object)) for quad in quads]
        self._said = defaultdict[str, dict[str, str]](dict)
        for subject, predicate, value in self.triples:
            self._said[subject][predicate] = value

    def declared(self, *kinds: str) -> frozenset[str]:
        return frozenset(subject for subject, predicate, kind in self.triples if predicate == "type" and kind in kinds)

    def rules(self, subject: str, predicate: str, value: str) -> Iterator[Rule]:
        restriction = self._said[subject]
        match predicate, value:
            case _ if predicate in _NO_AXIOM or (predicate == "type" and self._only_declares(value)):
                pass
            case _ if "onProperty" in self._said[value]:
                raise ValueError(f"The reasoner has no rule for a restriction as the {predicate} of {subject}.")
            case "subClassOf", _ if "hasValue" in restriction:
                yield Membership(restriction["onProperty"], value, value=restriction["hasValue"])
            case "subClassOf" | "subPropertyOf", _:
                yield Inclusion(subject, value)
            case "equivalentClass" | "equivalentProperty" | "inverseOf", _ if "onProperty" not in restriction:
                yield Inclusion(subject, value, inverse=predicate == "inverseOf")
                yield Inclusion(value, subject, inverse=predicate == "inverseOf")
            case "type", "SymmetricProperty":
                yield Inclusion(subject, subject, inverse=True)
            case "type", "TransitiveProperty":
                yield Composition(subject, subject, subject)
            case "domain" | "range", _:
                yield Membership(subject, value, of_object=predicate == "range")
            case "propertyChainAxiom", _ if len(chain := self._list(value)) == 2:
                yield Composition(chain[0], chain[1], subject)
            case _:
                raise ValueError(f"The reasoner has no rule for the axiom: {subject} {predicate} {value}.")

    def _only_declares(self, kind: str) -> bool:
        return kind in _DECLARATIONS or self._said[kind].get("type") == "Class"

    def _list(self, node: str) -> list[str]:
        return [] if node == "nil" else [self._said[node]["first"], *self._list(self._said[node]["rest"])]


def _name(term: object) -> str:
    return local_name(term.value) if isinstance(term, NamedNode) else str(term)
