"""Writes a scene as Turtle or JSON-LD."""

from backend.formats.turtle import VERBATIM
from backend.messages.change import Fact
from backend.messages.scene import Scene
from backend.world.facts import facts_of
from backend.world.schema import AFFORDS, LINKS, TYPE
from backend.world.terms import IDS, PREFIXES, VOCABULARY, entity_iri, predicate_iri


def write_turtle(scene: Scene) -> str:
    return _serialised(scene, "turtle")


def write_json_ld(scene: Scene) -> str:
    return _serialised(scene, "json-ld")


def _serialised(scene: Scene, syntax: str) -> str:
    import rdflib  # slow to import, and planning never writes RDF

    graph = rdflib.Graph(store="SimpleMemory", bind_namespaces="none")
    for prefix, namespace in PREFIXES.items():
        graph.bind(prefix, namespace)
    for subject, predicate, value in sorted([*facts_of(scene), Fact(scene.building, VERBATIM, True)], key=str):
        target: rdflib.term.Identifier
        if predicate in LINKS:
            target = rdflib.URIRef(entity_iri(str(value)))
        else:
            target = rdflib.URIRef(f"{VOCABULARY}{value}") if predicate in (TYPE, AFFORDS) else rdflib.Literal(value)
        graph.add((rdflib.URIRef(entity_iri(subject)), rdflib.URIRef(predicate_iri(predicate)), target))
    return graph.serialize(format=syntax, context={"@vocab": VOCABULARY, "id": IDS})
