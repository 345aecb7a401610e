"""The world as an Oxigraph store: a named graph for each layer, and one for what is inferred."""

from collections.abc import Iterable
from enum import StrEnum

from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, Store

from backend.messages.change import Fact
from backend.world.ontology import ontology
from backend.world.schema import AFFORDS, TYPE
from backend.world.terms import VOCABULARY, entity_iri, predicate_iri


class Layer(StrEnum):
    ONTOLOGY = "Ontology"
    STATIC = "Static"
    DYNAMIC = "Dynamic"
    INFERRED = "Inferred"


_GRAPHS = {layer: NamedNode(VOCABULARY + layer) for layer in Layer}


def store_of(facts: Iterable[tuple[Fact, Layer]]) -> Store:
    store = Store()
    store.load(ontology().turtle, RdfFormat.TURTLE, to_graph=_GRAPHS[Layer.ONTOLOGY])
    store.extend(Quad(*_triple(fact), _GRAPHS[layer]) for fact, layer in facts)
    return store


def refile(store: Store, fact: Fact, layer: Layer | None) -> None:
    """Keep `fact` in that layer alone, or in none."""
    triple = _triple(fact)
    for quad in list(store.quads_for_pattern(*triple)):
        store.remove(quad)
    if layer:
        store.add(Quad(*triple, _GRAPHS[layer]))


def _triple(fact: Fact) -> tuple[NamedNode, NamedNode, NamedNode | Literal]:
    subject, predicate = NamedNode(entity_iri(fact.subject)), NamedNode(predicate_iri(fact.predicate))
    if fact.predicate in (TYPE, AFFORDS):
        return subject, predicate, NamedNode(f"{VOCABULARY}{fact.object}")
    if fact.predicate in ontology().links:
        return subject, predicate, NamedNode(entity_iri(str(fact.object)))
    return subject, predicate, Literal(fact.object)
