"""What a lesson is about, how it is found, and how it reads."""

import math
from collections.abc import Hashable
from functools import lru_cache

from backend.memory import cues, phrasings
from backend.messages.annotation import Fault
from backend.messages.geometry import Point3
from backend.messages.memory import (
    Find,
    Home,
    Lesson,
    Misfit,
    Name,
    Obstructs,
    Phrasing,
    Precedes,
    Slips,
    Sticks,
    Word,
)
from backend.messages.scene import Placement, Scene
from backend.world.naming import Names
from backend.world.prose import sentence

HOMES, PORTALS, HANDLING = "#home ", "#portal", "#handling "  # no message has these cues
FAULTS: dict[type[Lesson], Fault] = {
    Name: Fault.WRONG_THING,
    Word: Fault.UNKNOWN_WORD,
    Home: Fault.WRONG_HOME,
    Phrasing: Fault.MISREAD,
    Slips: Fault.SLIPPED,
    Sticks: Fault.STUCK,
    Misfit: Fault.MISFIT,
    Obstructs: Fault.OBSTRUCTED,
    Precedes: Fault.WRONG_ORDER,
    Find: Fault.DETECTION,
}


def fault_of(lesson: Lesson) -> Fault:
    """The kind of failure that it cures."""
    return FAULTS[type(lesson)]


def entities(lesson: Lesson) -> tuple[str, ...]:
    match lesson:
        case Name(_, meant):
            return meant
        case Home(thing, holder, _, every):
            return (holder,) if every else (thing, holder)
        case Slips(one) | Sticks(one):
            return (one,)
        case Misfit(one, other) | Obstructs(one, other) | Precedes(one, other):
            return one, other
    return ()


def kinds(lesson: Lesson, scene: Scene) -> tuple[str, ...]:
    """What each entity is; empty for one that the scene lacks."""

    def kind(id: str) -> str:
        it = scene.things.get(id) or scene.spaces.get(id)
        return it.category if it else str(scene.portals[id].kind) if id in scene.portals else ""

    return tuple(map(kind, entities(lesson)))


def cue(lesson: Lesson) -> str:
    match lesson:
        case Name(phrase) | Word(phrase):
            return cues.cue(cues.bare(phrase))
        case Phrasing():
            return phrasings.cue_of(lesson)
        case Home(thing):
            return HOMES + thing
        case Sticks():
            return PORTALS
        case Slips(thing) | Misfit(thing) | Obstructs(_, thing):
            return HANDLING + thing
        case Precedes(first, second):
            return HANDLING + min(first, second)
        case Find():
            return f"#find {lesson.category} {lesson.digest}"


@lru_cache(maxsize=1 << 15)
def claim(lesson: Lesson) -> tuple[Hashable, Hashable]:
    """The question that it answers, and its answer. Lessons that answer one question have the same cue."""
    match lesson:
        case Name(phrase, meant):
            return cues.spelling(cues.bare(phrase)), frozenset(meant)
        case Word(word, category):
            return cues.spelling(cues.bare(word)), category
        case Phrasing(said, meant, slots):
            numbered = {index: f"slot{index}" for index in range(len(slots))}
            return phrasings.shape(said, slots), cues.spelling(cues.tokens(phrasings.filled(meant, slots, numbered)))
        case Home(thing, holder, placement, every):
            return (Home, thing, every), (holder, placement)
        case Slips(thing, grasp):
            return (Slips, thing), grasp
        case Precedes(first, second):
            return (Precedes, frozenset((first, second))), first
        case Find(category, is_true, _, digest):
            return (Find, category, digest), is_true
        case Obstructs(obstacle, thing):
            return (Obstructs, obstacle, thing, lesson.skill), True
    return lesson, True


def described(lesson: Lesson, scene: Scene) -> str:
    """One sentence."""
    return sentence(_clause(lesson, scene, Names(scene)))


def _clause(lesson: Lesson, scene: Scene, names: Names) -> str:
    match lesson:
        case Name(phrase, meant):
            return f"“{phrase}” means {' and '.join(_told_apart(id, scene, names) for id in meant)}"
        case Word(word, category):
            return f"“{word}” is a word for “{category}”"
        case Phrasing(said, meant, slots):
            marks = {index: "…" if len(slots) == 1 else f"({index + 1})" for index in range(len(slots))}
            return f"“{phrasings.filled(said, slots, marks)}” means “{phrasings.filled(meant, slots, marks)}”"
        case Home(thing, holder, placement, every):
            link = {Placement.ON_TOP: "on", Placement.FLOOR: "on the floor of"}.get(placement or Placement.INSIDE, "in")
            return f"{f'every {thing}' if every else names.of(thing)} belongs {link} {names.full(holder)}"
        case Slips(thing, grasp):
            return f"a {grasp} grasp fails on {names.of(thing)}"
        case Sticks(portal):
            return f"the robot gets stuck at {names.of(portal)}"
        case Misfit(thing, holder):
            return f"{names.of(holder)} cannot take {names.of(thing)}"
        case Obstructs(obstacle, thing):
            return f"{names.of(obstacle)} is in the way of {names.of(thing)}"
        case Precedes(first, second):
            return f"{names.of(first)} has to be moved before {names.of(second)}"
        case Find():
            return verdict(lesson).removesuffix(".")


def _told_apart(id: str, scene: Scene, names: Names) -> str:
    """With where it is, if its name alone would fit another."""
    alike = scene.by_category[scene.things[id].category] if id in scene.things else ()
    return names.full(id) if sum(names.of(other) == names.of(id) for other in alike) > 1 else names.of(id)


def verdict(find: Find) -> str:
    seen = " ".join(filter(None, ("What the", "simulated" * find.simulated, "robot saw", find.place)))
    return f"{seen} was {'a true' if find.is_true else 'a false'} find of “{find.category}”."


def offset(lesson: Obstructs, scene: Scene) -> Point3 | None:
    """Where the obstacle is now, as seen from the thing; None unless both have a position."""
    obstacle, thing = scene.things[lesson.obstacle].box, scene.things[lesson.thing].box
    if obstacle is None or thing is None:
        return None
    x, y, z = (there - here for there, here in zip(obstacle.centre, thing.centre, strict=True))
    cos, sin = math.cos(thing.yaw), math.sin(thing.yaw)
    return round(x * cos + y * sin, 3), round(y * cos - x * sin, 3), round(z, 3)
