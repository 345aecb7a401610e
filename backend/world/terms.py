"""How ids, vocabulary and literals are written in RDF. An id is percent-encoded, so any text is safe."""

from urllib.parse import quote, unquote

VOCABULARY = "urn:forethought:ontology#"
IDS = "urn:forethought:id#"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
PREFIXES = {"": VOCABULARY, "id": IDS, "rdf": RDF, "rdfs": RDFS, "owl": OWL, "xsd": XSD}


def entity_iri(id: str) -> str:
    return IDS + quote(id, safe="")


def predicate_iri(predicate: str) -> str:
    return RDF + "type" if predicate == "type" else VOCABULARY + predicate


def local_name(iri: str) -> str:
    """The id or vocabulary name that an IRI stands for, in our namespaces or another's."""
    separator = "#" if "#" in iri else "/" if "/" in iri else ":"
    return unquote(iri.rpartition(separator)[2])
