"""Looking into a scene: finding things, what is known about one, and an operator's own queries."""

from collections.abc import Iterator

from msgspec import Struct

from backend.messages.change import Fact
from backend.messages.geometry import Provenance
from backend.messages.scene import Affordance, Portal, PortalKind, Scene, Space, Thing
from backend.service.core import Service
from backend.service.worlds import OpenScene
from backend.world.naming import Names
from backend.world.ontology import ontology
from backend.world.search import SearchResult, semantic_search
from backend.world.sparql import Answer

LONGEST_PHRASE = 200
MOST_NEIGHBOURS = 12
_ABILITIES = {
    Affordance.UNIMANUAL: "lift it with one hand",
    Affordance.BIMANUAL: "lift it with two hands",
    Affordance.CONTAINMENT: "put things in it",
    Affordance.SUPPORT: "put things on it",
    Affordance.OPENABLE: "open and close it",
    Affordance.SWITCHABLE: "switch it on and off",
}


class Link(Struct, frozen=True):
    """All that is stated, or all that is inferred, from one entity to another."""

    subject: str
    object: str
    predicates: tuple[str, ...]
    inferred: bool


class Inspection(Struct, frozen=True):
    name: str
    details: tuple[tuple[str, str], ...]
    links: tuple[Link, ...]
    left_out: int  # neighbours beyond those in `links`
    stated: tuple[Fact, ...]
    inferred: tuple[Fact, ...]


def find(opened: OpenScene, phrase: str, storey: str | None) -> SearchResult:
    """By id, by meaning, or else by part of a name."""
    phrase = phrase[:LONGEST_PHRASE]
    scene, part = opened.scene, phrase.strip().lower()
    if exists(scene, phrase.strip()) and part not in scene.by_category and part not in scene.spaces_by_category:
        return SearchResult((phrase.strip(),))
    found = semantic_search(opened.world, phrase, storey=storey)
    if found.matches or found.widened:
        return found
    entities: list[Space | Thing] = [*scene.spaces.values(), *scene.things.values()]
    named = (each for each in entities if part in each.label.lower() or part in each.category)
    matches = tuple(each.id for each in named if storey in (None, scene.storey_of(each.id)))
    return SearchResult(matches) if matches else found


def exists(scene: Scene, entity: str) -> bool:
    kinds = (scene.things, scene.spaces, scene.portals, scene.storeys, (scene.robot.id, scene.building))
    return any(entity in kind for kind in kinds) or any(hand.id == entity for hand in scene.robot.hands)


def inspect(opened: OpenScene, entity: str) -> Inspection:
    names, about = Names(opened.scene), opened.world.about(entity)
    links = [*_links(about.stated, opened.scene, inferred=False), *_links(about.inferred, opened.scene, inferred=True)]
    neighbours = list(dict.fromkeys(link.object if link.subject == entity else link.subject for link in links))
    shown = {entity, *neighbours[:MOST_NEIGHBOURS]}
    return Inspection(
        name=names.short(entity),
        details=tuple((title, text) for title, text in _details(opened.scene, names, entity) if text),
        links=tuple(link for link in links if {link.subject, link.object} <= shown),
        left_out=max(0, len(neighbours) - MOST_NEIGHBOURS),
        stated=about.stated,
        inferred=about.inferred,
    )


def query(service: Service, opened: OpenScene, sparql: str) -> Answer:
    return opened.world.query(sparql, service.executor)


def _links(facts: tuple[Fact, ...], scene: Scene, *, inferred: bool) -> Iterator[Link]:
    joined: dict[tuple[str, str], list[str]] = {}
    for subject, predicate, other in facts:
        if predicate in ontology().links and isinstance(other, str) and other != subject and exists(scene, other):
            joined.setdefault((subject, other), []).append(predicate)
    return (Link(*ends, tuple(predicates), inferred) for ends, predicates in joined.items())


def _details(scene: Scene, names: Names, entity: str) -> Iterator[tuple[str, str]]:
    if thing := scene.things.get(entity):
        yield "Where", names.where(entity)
        yield from _of_thing(thing)
        yield "Holds", _some(names, scene.children(entity))
    elif space := scene.spaces.get(entity):
        yield from (("Storey", names.short(space.storey)), ("Owner", space.owner), ("Description", space.description))
        beyond = (other for portal in scene.portals_of(entity) for other in portal.spaces if other != entity)
        yield "Leads to", _some(names, list(dict.fromkeys(beyond)))
        yield "Objects", f"{sum(1 for _ in scene.contents(entity)):,}"
    elif portal := scene.portals.get(entity):
        yield from (("Joins", _some(names, list(portal.spaces))), ("State", door_state(portal)))
        yield "Description", portal.description
    elif entity == scene.robot.id:
        yield from (("Where", names.where(entity)), ("Holds", _some(names, scene.children(entity)) or "nothing"))
    elif entity in scene.storeys:
        yield "Rooms", _some(names, [space.id for space in scene.spaces.values() if space.storey == entity])
    elif entity == scene.building:
        yield "Description", scene.description
    yield "Id", entity


def _of_thing(thing: Thing) -> Iterator[tuple[str, str]]:
    states = [
        *(["open" if thing.is_open else "closed"] if Affordance.OPENABLE in thing.affordances else []),
        *(["on" if thing.is_on else "off"] if Affordance.SWITCHABLE in thing.affordances else []),
    ]
    yield from (("State", ", ".join(states)), ("Owner", thing.owner), ("Description", thing.description))
    yield "Looks", ", ".join(filter(None, (thing.colour, thing.material)))
    abilities = ", ".join(words for affordance, words in _ABILITIES.items() if affordance in thing.affordances)
    yield "A robot can", (abilities or "only go to it") + " (assumed)" * ("affordances" in thing.assumed)
    if size := thing.box.size if thing.box else thing.size:
        guessed = "size" in thing.assumed or (thing.box is not None and thing.box.provenance is not Provenance.MEASURED)
        yield "Size", " × ".join(f"{side * 100:.0f}" for side in size) + " cm" + " (assumed)" * guessed


def door_state(portal: Portal) -> str:
    if portal.kind is not PortalKind.DOOR:
        return ""
    return "open" if portal.is_open else "locked" if portal.is_locked else "closed"


def _some(names: Names, entities: list[str], most: int = 8) -> str:
    more = f" and {len(entities) - most:,} more" if len(entities) > most else ""
    return ", ".join(map(names.short, entities[:most])) + more
