"""Reads scenes in Turtle and JSON-LD, in our vocabulary or OntoPlan's. Parsing fetches nothing."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from pyoxigraph import BlankNode, Literal, NamedNode, Quad, RdfFormat, parse

from backend.formats.files import load_json
from backend.formats.problems import MAX_BYTES
from backend.messages.change import Fact
from backend.messages.errors import InputError
from backend.messages.scene import Scene, Thing
from backend.world.appearance import appearance
from backend.world.facts import scene_of
from backend.world.schema import AFFORDS, KINDS, STATED, TYPE
from backend.world.terms import IDS, OWL, RDF, RDFS, local_name

SUFFIXES = (".ttl", ".jsonld")
VERBATIM = "isVerbatim"  # marks an export, in which what is left out is meant to be
_MAX_TRIPLE_TERMS = 500
_NO_TRIPLE_TERMS = "a scene cannot hold statements about statements"
_REMOTE_CONTEXT = "Its @context is remote, and nothing is fetched. Write the context in the file."
_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}
_STATES = {"isEmpty"} | {a.predicate for kind in KINDS.values() for a in kind.attributes.values() if a.type is bool}
_vocabulary = lru_cache(maxsize=1024)(local_name)


class Document(NamedTuple):
    facts: frozenset[Fact]
    ignored: Counter[str]  # the properties that a scene cannot state, and how often each was used
    verbatim: bool


class Reading(NamedTuple):
    scene: Scene
    warnings: tuple[str, ...]
    states_affordances: bool  # if so, a thing without any is meant to have none


def read_rdf(path: Path) -> Reading:
    """Raises `InconsistentError`, with every fault, if the statements make no scene."""
    document = _document(path)
    scene = scene_of(document.facts)
    warnings = tuple(
        f"{count:,} {'statement' if count == 1 else 'statements'} with the property {name} left out: "
        "a scene does not state it."
        for name, count in sorted(document.ignored.items())
    )
    if document.verbatim:
        return Reading(scene, warnings, states_affordances=True)
    return Reading(_interpreted(scene), warnings, any(fact.predicate == AFFORDS for fact in document.facts))


def _document(path: Path) -> Document:
    names = _LocalNames()
    facts, ignored = set[Fact](), Counter[str]()
    for file in _files(path):
        try:
            for quad in _quads(file):
                name = _vocabulary(quad.predicate.value)
                if name in STATED or name == VERBATIM:
                    facts.add(Fact(names.of(quad.subject), name, _object(name, quad.object, names)))
                elif not quad.predicate.value.startswith((OWL, RDFS, RDF)):
                    ignored[name] += 1
        except SyntaxError as error:
            cause = _REMOTE_CONTEXT if "remote context" in error.msg else error.msg
            raise InputError(f"{file.name} cannot be read as RDF. {cause}") from error
        except (OSError, ValueError) as error:
            raise InputError(f"{file.name} cannot be read: {error}.") from error
    return Document(_about_the_scene(facts), ignored, any(fact.predicate == VERBATIM for fact in facts))


def _quads(file: Path) -> Iterator[Quad]:
    """Oxigraph recurses on nested JSON and on nested triple terms, and would crash the process on deep ones."""
    text = file.read_text("utf-8-sig")
    if file.suffix.lower() in (".json", ".jsonld"):
        load_json(file)  # refuses deep nesting
        return parse(text, RdfFormat.JSON_LD, base_iri=IDS)
    if text.count("<<(") > _MAX_TRIPLE_TERMS:
        raise ValueError(_NO_TRIPLE_TERMS)
    return parse(text, RdfFormat.TURTLE, base_iri=IDS)


def _files(path: Path) -> list[Path]:
    if not path.exists():
        raise InputError(f"{path} does not exist.")
    inside = sorted(path.iterdir()) if path.is_dir() else None
    files = [path] if inside is None else [f for f in inside if f.suffix.lower() in SUFFIXES and f.name[0] != "."]
    if not files:
        raise InputError(f"{path} has no Turtle (.ttl) or JSON-LD (.jsonld) file.")
    if sum(file.stat().st_size for file in files if file.exists()) > MAX_BYTES:
        raise InputError(f"{path} is larger than {MAX_BYTES // 2**20} MB, the limit for a scene in RDF.")
    return files


class _LocalNames:
    """An entity's id is the last part of its IRI, so two IRIs that end alike cannot both be kept."""

    def __init__(self) -> None:
        self._ids: dict[str, str] = {}
        self._iris: dict[str, str] = {}

    def of(self, term: object) -> str:
        if not isinstance(term, NamedNode | BlankNode):
            raise ValueError(_NO_TRIPLE_TERMS)
        iri = term.value
        if iri not in self._ids:
            id = self._ids[iri] = local_name(iri)
            if self._iris.setdefault(id, iri) != iri:
                raise ValueError(f"<{iri}> and <{self._iris[id]}> would both have the id {id}. Rename one")
        return self._ids[iri]


def _object(predicate: str, term: object, names: _LocalNames) -> str | bool:
    if isinstance(term, Literal):
        return _BOOLEANS.get(term.value.lower(), term.value) if predicate in _STATES else term.value
    return _vocabulary(term.value) if predicate in (TYPE, AFFORDS) and isinstance(term, NamedNode) else names.of(term)


def _about_the_scene(facts: set[Fact]) -> frozenset[Fact]:
    """Without other classes, and without the labels of what is no entity: a folder may hold its ontology too."""
    entities = {fact.subject for fact in facts if fact.predicate == TYPE and fact.object in KINDS}
    return frozenset(
        fact
        for fact in facts
        if fact.predicate != VERBATIM
        and (fact.predicate != TYPE or fact.object in KINDS)
        and (fact.subject in entities or fact.predicate not in ("label", "description"))
    )


def _interpreted(scene: Scene) -> Scene:
    """Categories in our spelling, and what descriptions say of owners, colours and materials."""
    return replace(
        scene,
        spaces={id: replace(space, category=_spelt(space.category)) for id, space in scene.spaces.items()},
        things={id: _described(thing) for id, thing in scene.things.items()},
    )


def _described(thing: Thing) -> Thing:
    category = _spelt(thing.category)
    owner, colour, material = appearance(thing.description, category)
    return replace(
        thing,
        category=category,
        owner=thing.owner or owner,
        colour=thing.colour or colour,
        material=thing.material or material,
    )


def _spelt(category: str) -> str:
    return " ".join(category.replace("_", " ").lower().split())
