"""Whether a lesson makes sense in a building."""

from collections.abc import Iterator

from backend.memory import cues, lessons
from backend.messages.errors import InputError
from backend.messages.memory import Home, Lesson, Misfit, Name, Obstructs, Precedes, Slips, Sticks, Word
from backend.messages.scene import Affordance, Placement, Scene
from backend.world.naming import Names
from backend.world.prose import sentence
from backend.world.taxonomy import taxonomy

_NO_NAMES = {"it", "them", "this", "that", "one", "me", "you", "here", "there", "yes", "no", "not", "stop", "cancel"}
_NEEDED = {Placement.INSIDE: Affordance.CONTAINMENT, Placement.ON_TOP: Affordance.SUPPORT}


def check(lesson: Lesson, scene: Scene) -> None:
    named = lessons.entities(lesson)
    for id, kind in zip(named, lessons.kinds(lesson, scene), strict=True):
        if not kind:
            raise InputError(f"“{id}” is no object, room or door of this building.")
    if len(set(named)) < len(named):
        raise InputError("That names the same thing twice.")
    if fault := next(_faults(lesson, scene, Names(scene)), None):
        raise InputError(sentence(fault))


def _faults(lesson: Lesson, scene: Scene, names: Names) -> Iterator[str]:
    match lesson:
        case Name(phrase) | Word(phrase) if not set(cues.spelling(cues.bare(phrase))) - _NO_NAMES:
            yield f"“{phrase}” cannot be a name"
        case Name(phrase) if _is_taken(" ".join(cues.spelling(cues.bare(phrase))), lesson, scene):
            yield f"“{phrase}” is what the building calls another thing or room, and memory never overrides that"
        case Word(word, category):
            if word.casefold() in (*scene.by_category, *scene.spaces_by_category):
                yield f"the building has things that are called “{word}”, and memory never overrides that"
            yield from _unknown(category, scene)
        case Home(thing, holder, placement, every):
            yield from _unknown(thing, scene) if every else _fixed(thing, scene, names)
            needed = _NEEDED.get(placement) if placement else None
            is_a_room = holder in scene.spaces and placement in (None, Placement.FLOOR)
            if not is_a_room and (holder not in scene.things or needed not in scene.things[holder].affordances):
                yield f"{names.of(holder)} cannot hold things that way"
        case Sticks(portal) if portal not in scene.portals:
            yield f"{names.of(portal)} is no door, opening or staircase"
        case Slips(thing):
            yield from _fixed(thing, scene, names)
        case Misfit(thing, other) | Obstructs(thing, other) | Precedes(thing, other):
            yield from _fixed(thing, scene, names)
            if other not in scene.things:
                yield f"{names.of(other)} is no object"


def _is_taken(noun: str, name: Name, scene: Scene) -> bool:
    """Whether it is the very category of other things, and nobody would call these so."""
    is_a_category = noun in scene.by_category or noun in scene.spaces_by_category
    return is_a_category and not taxonomy().match(noun, set(lessons.kinds(name, scene)))


def _unknown(category: str, scene: Scene) -> Iterator[str]:
    if category not in (*scene.by_category, *scene.spaces_by_category) and not taxonomy().lookup(category):
        yield f"I know no kind of thing or room called “{category}”"


def _fixed(thing: str, scene: Scene, names: Names) -> Iterator[str]:
    if thing not in scene.things or not scene.things[thing].is_movable:
        yield f"{names.of(thing)} cannot be moved"
