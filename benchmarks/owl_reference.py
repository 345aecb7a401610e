"""The closure of a scene according to owlrl: the baseline for speed, and the tests' oracle."""

import owlrl
import rdflib

from backend.formats.rdf_writer import write_turtle
from backend.messages.change import Fact
from backend.messages.scene import Scene
from backend.world.ontology import ontology
from backend.world.terms import IDS, VOCABULARY, local_name


def graph_of(scene: Scene) -> rdflib.Graph:
    return (
        rdflib.Graph().parse(data=ontology().turtle, format="turtle").parse(data=write_turtle(scene), format="turtle")
    )


def expand(graph: rdflib.Graph) -> None:
    """Without the axiomatic triples, which is owlrl's quickest setting."""
    owlrl.DeductiveClosure(owlrl.OWLRL_Semantics, axiomatic_triples=False, datatype_axioms=False).expand(graph)


def facts_in(graph: rdflib.Graph) -> frozenset[Fact]:
    """What the graph says of entities in our vocabulary: not that each is itself, or an owl:Thing."""
    return frozenset(
        Fact(
            local_name(str(s)),
            local_name(str(p)),
            o.toPython() if isinstance(o, rdflib.Literal) else local_name(str(o)),
        )
        for s, p, o in graph
        if str(s).startswith(IDS)
        and str(o if p == rdflib.RDF.type else p).startswith(VOCABULARY)
        and local_name(str(p)) != "isVerbatim"
    )
