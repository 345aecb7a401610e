"""The concepts of the taxonomy, read from the Turtle files in `knowledge/`."""

from collections.abc import Iterable
from pathlib import Path

import pyoxigraph
from msgspec import Struct
from msgspec.structs import replace

from backend.messages.geometry import Point3
from backend.messages.scene import Affordance

KNOWLEDGE = Path(__file__).with_name("knowledge")
_NAMESPACE = "urn:forethought:knowledge#"
_INHERITED = ("affords", "cm", "kg", "friction", "shape", "mounted", "rooms", "near", "uses")

Statements = dict[str, list[str]]  # the objects of each predicate, in the order written


class Concept(Struct, frozen=True):
    """A kind of thing or room. What it does not state, it has from the first broader concept that does."""

    name: str
    synonyms: tuple[str, ...]
    broader: tuple[str, ...]
    is_room: bool
    affordances: frozenset[Affordance]
    size: Point3  # width, depth and height in metres
    mass: float  # kg
    friction: float
    shape: str  # block, ball, cylinder, rod, cup, tray, table, shelves, cabinet, drawer, seat or bed
    fixed: bool  # built in, or more than a robot can lift
    rooms: tuple[str, ...]  # where it is usually found, likeliest first
    near: tuple[str, ...]  # what it is usually in, on or beside, likeliest first
    uses: tuple[str, ...]  # verbs
    related: tuple[str, ...] = ()  # what people take it for
    mounted: float = 0.0  # the height of its base, if it hangs on a wall or ceiling


def read_statements(paths: Iterable[Path]) -> dict[str, Statements]:
    """The statements about each subject. `:coffee_table` is read as the name "coffee table"."""
    subjects: dict[str, Statements] = {}
    for path in paths:
        for subject, predicate, value, _ in pyoxigraph.parse(path=path):
            about = subjects.setdefault(_name(subject.value), {})
            about.setdefault(_name(predicate.value), []).append(_name(value.value))
    return subjects


def _name(term: str) -> str:
    return term.removeprefix(_NAMESPACE).replace("_", " ")


def read_concepts(paths: Iterable[Path]) -> dict[str, Concept]:
    stated = read_statements(paths)
    complete: dict[str, Statements] = {}

    def inherit(name: str) -> Statements:
        if name not in complete:
            about = stated[name]
            for broader in map(inherit, about.get("kindOf", ())):
                about = {key: broader[key] for key in _INHERITED if key in broader} | about
            complete[name] = about
        return complete[name]

    def is_room(name: str) -> bool:
        return name == "room" or ("kindOf" in stated[name] and is_room(stated[name]["kindOf"][0]))

    concepts = {name: _concept(name, inherit(name), is_room(name)) for name in stated}
    for name, about in stated.items():
        for kind in about.get("includes", ()):  # narrower concepts that differ in nothing but their names
            concepts[kind] = replace(concepts[name], name=kind, synonyms=(), broader=(name,), related=())
    return concepts


def _concept(name: str, about: Statements, is_room: bool) -> Concept:
    affordances = frozenset(Affordance(each) for each in about["affords"] if each != "Nothing")
    width, depth, height = (float(side) / 100 for side in about["cm"][0].split("x"))
    return Concept(
        name=name,
        synonyms=tuple(about.get("aka", ())),
        broader=tuple(about.get("kindOf", ())),
        is_room=is_room,
        affordances=affordances,
        size=(width, depth, height),
        mass=float(about["kg"][0]),
        friction=float(about["friction"][0]),
        shape=about["shape"][0],
        fixed=affordances.isdisjoint((Affordance.UNIMANUAL, Affordance.BIMANUAL)),
        rooms=tuple(about.get("rooms", ())),
        near=tuple(about.get("near", ())),
        uses=tuple(about.get("uses", ())),
        related=tuple(about.get("related", ())),
        mounted=float(about.get("mounted", ["0"])[0]) / 100,
    )
