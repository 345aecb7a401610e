"""Whether one entity has a feature that the operator named, and how surely.

A result is a looseness: 0 for exactly so, more for a stretch, and None for no.
"""

import re
from functools import cache, lru_cache

from backend.language.words.lexicon import lexicon, read_words
from backend.messages.request import ME, State
from backend.messages.scene import Affordance, Placement, Portal, Scene, Space, Storey, Thing
from backend.world.naming import Names
from backend.world.wordlists import wordlists

NARROWER = 1  # a kind of what was said: a floor lamp for "lamp", light blue for "blue"
STRETCHED = 2  # true only loosely: on a tray on the desk for "on the desk"
UNCHECKED = 4  # the scene does not say either way

Entity = Thing | Space | Portal | Storey


def entity(scene: Scene, id: str) -> Entity | None:
    return scene.things.get(id) or scene.spaces.get(id) or scene.portals.get(id) or scene.storeys.get(id)


def attribute(it: Entity, wanted: str, names: Names) -> int | None:
    if wanted.startswith("#"):
        return 0 if _is_numbered(it, wanted[1:].lstrip("0"), names) else None
    colour, material = getattr(it, "colour", ""), getattr(it, "material", "")
    text = " ".join((it.label, getattr(it, "category", ""), getattr(it, "description", "")))
    looseness = _attribute(wanted, colour, material, text)
    return UNCHECKED if looseness is None and isinstance(it, Space) else looseness  # scenes say little of rooms


def _is_numbered(it: Entity, number: str, names: Names) -> bool:
    has_its_own = not any(map(str.isdigit, it.id)) or bool(it.label)  # a number in its name that is not its id's
    return _last_number(it.id) == number or (has_its_own and _last_number(names.short(it.id).split("(")[0]) == number)


@lru_cache(maxsize=10_000)
def _attribute(wanted: str, colour: str, material: str, text: str) -> int | None:
    said, kinds = _words(wanted), lexicon().categories(wanted)
    if colour and ("COLOUR" in kinds or said <= _words(colour)):
        if said <= _words(colour):
            return 0 if said == _words(colour) else NARROWER
        return STRETCHED if _words(colour) < said or _akin(said) & _words(colour) else None
    if said <= _words(material) or (said <= _words(text) and not ("MATERIAL" in kinds and material)):
        return 0
    if _akin(said) & _words(material if "MATERIAL" in kinds else text):
        return NARROWER
    if "MATERIAL" in kinds and material:
        return STRETCHED if said <= _words(text) else None
    return UNCHECKED if kinds & {"COLOUR", "MATERIAL", "ADJECTIVE"} else None


@lru_cache(maxsize=10_000)
def _last_number(text: str) -> str:
    return "".join(re.findall(r"\d+", text)[-1:]).lstrip("0")


def owner(it: Entity, wanted: str, operator: str, owners: frozenset[str]) -> int | None:
    """`owners` are all the names that the scene knows. A thing without an owner is not taken for one of theirs."""
    if " and " in wanted and wanted.casefold() not in owners:
        each = (owner(it, one, operator, owners) for one in wanted.split(" and "))
        return min((looseness for looseness in each if looseness is not None), default=None)
    actual = getattr(it, "owner", "").casefold()
    name = (operator if wanted == ME else wanted).casefold()
    if wanted == ME and name not in owners:
        return 0
    if actual:
        return 0 if _words(name) <= _words(actual) else None
    if name and _words(name) <= _words(it.label):
        return 0
    return None if isinstance(it, Thing) and name in owners and wanted != ME else UNCHECKED


def is_in_state(scene: Scene, id: str, state: State) -> bool:
    it = entity(scene, id)
    match state:
        case State.OPEN | State.CLOSED if isinstance(it, Thing | Portal):
            if isinstance(it, Portal):
                return it.is_open == (state == State.OPEN)
            return can_open(it) and it.is_shut == (state == State.CLOSED)
        case State.ON | State.OFF if isinstance(it, Thing):
            return it.is_on if state == State.ON else Affordance.SWITCHABLE in it.affordances and not it.is_on
        case State.EMPTY | State.OCCUPIED:
            has_a_lid = isinstance(it, Thing) and can_open(it) and Affordance.CONTAINMENT in it.affordances
            load = (not has_a_lid or scene.things[child].placement == Placement.INSIDE for child in scene.children(id))
            return any(load) == (state == State.OCCUPIED)
    return False


def is_a_colour(word: str) -> bool:
    return "COLOUR" in lexicon().categories(word)


def can_open(thing: Thing) -> bool:
    return Affordance.OPENABLE in thing.affordances


@lru_cache(maxsize=10_000)
def _words(text: str) -> frozenset[str]:
    spellings = wordlists().spellings
    return frozenset(spellings.get(word, word) for word in re.findall(r"[^\W_]+", text.casefold()))


def _akin(said: frozenset[str]) -> frozenset[str]:
    return frozenset[str]().union(*(_kin().get(word, ()) for word in said))


@cache
def _kin() -> dict[str, frozenset[str]]:
    return {next(iter(_words(word))): _words(kin) for word, kin in read_words("kin").items()}
