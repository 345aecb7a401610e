"""The fields that say what would have been right, for each kind of failure."""

from collections.abc import Callable, Iterable, Sequence

import streamlit as st

from app.console.text import plain
from backend.messages.annotation import Fault
from backend.messages.body import Grasp
from backend.messages.goal import atoms
from backend.messages.memory import (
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
from backend.messages.scene import Affordance, Placement, Scene
from backend.service import memory
from backend.service.incidents import Incident, Phrase
from backend.world.naming import Names
from backend.world.prose import capitalised

KINDS = {
    Fault.WRONG_THING: "I meant a particular thing or place",
    Fault.UNKNOWN_WORD: "That is our word for a kind of thing",
    Fault.WRONG_HOME: "It belongs somewhere else",
    Fault.MISREAD: "The request was misunderstood",
    Fault.SLIPPED: "A grasp slips",
    Fault.STUCK: "A door sticks",
    Fault.MISFIT: "It does not fit there",
    Fault.OBSTRUCTED: "Something is in the way",
    Fault.WRONG_ORDER: "Things were moved in the wrong order",
}
_WAYS = {Placement.INSIDE: (Affordance.CONTAINMENT, "Inside"), Placement.ON_TOP: (Affordance.SUPPORT, "On top")}


class Fields:
    """They start from `given` if it is of the kind, and otherwise from the incident. None until they are filled in."""

    def __init__(self, scene: Scene, key: str, incident: Incident | None = None, given: Lesson | None = None) -> None:
        self._scene, self._names, self._key, self._given = scene, Names(scene), key, given
        self._said, self._phrases = (incident.said, incident.phrases) if incident else ("", ())
        plan = incident.plan if incident else None
        wanted = (
            id for part in (plan.goal.subgoals if plan else ()) for atom in atoms(part.condition) for id in atom.args
        )
        passed = (id for step in (plan.steps if plan else ()) for id in step.args)
        self._involved = [*wanted, *passed, *(id for phrase in self._phrases for id in phrase.candidates)]
        self._movable = [thing.id for thing in scene.things.values() if thing.is_movable]

    def lesson(self, fault: Fault) -> Lesson | None:
        draw: dict[Fault, Callable[[], Lesson | None]] = {
            Fault.WRONG_THING: self._name,
            Fault.UNKNOWN_WORD: self._word,
            Fault.WRONG_HOME: self._home,
            Fault.MISREAD: self._phrasing,
            Fault.SLIPPED: self._slips,
            Fault.STUCK: self._sticks,
            Fault.MISFIT: self._misfit,
            Fault.OBSTRUCTED: self._obstructs,
            Fault.WRONG_ORDER: self._precedes,
        }
        return draw[fault]() if fault in draw else None

    def personal(self, lesson: Lesson | None, fault: Fault, *, given: bool = False) -> bool:
        if fault not in (Fault.WRONG_THING, Fault.UNKNOWN_WORD, Fault.WRONG_HOME, Fault.MISREAD):
            return False
        forced = lesson is not None and memory.is_personal(lesson)
        return st.checkbox("Only for me", forced or given, key=f"{self._key}-personal-{forced}", disabled=forced)

    def _name(self) -> Name | None:
        given, scene = self._given if isinstance(self._given, Name) else None, self._scene
        words = self._words("The words", [given.phrase] if given else [p.words for p in self._phrases], "my room")
        fitting = next((p for p in self._phrases if p.words == words), Phrase("", "", ())).candidates
        options = _first(fitting, [*scene.spaces, *scene.things, *scene.portals])
        if given and len(given.entities) > 1:
            there = [id for id in given.entities if id in options]
            meant = st.multiselect("What they mean", options, there, self._label, key=f"{self._key}-meant")
            return Name(words, tuple(meant)) if words and meant else None
        one = self._choose("What they mean", options, given.entities[0] if given else None)
        return Name(words, (one,)) if words and one else None

    def _word(self) -> Word | None:
        given = self._given if isinstance(self._given, Word) else None
        word = self._words("The word", [given.word] if given else [p.noun for p in self._phrases if p.noun], "zapper")
        kinds = sorted(
            {*self._scene.by_category, *self._scene.spaces_by_category, *([given.category] if given else [])}
        )
        index = kinds.index(given.category) if given else None
        category = st.selectbox("Is our word for", kinds, index, key=f"{self._key}-category", accept_new_options=True)
        return Word(word, category) if word and category else None

    def _home(self) -> Home | None:
        given, things = self._given if isinstance(self._given, Home) else None, self._scene.things
        example = given.thing if given else None
        example = next(iter(self._scene.by_category.get(example or "", ())), None) if given and given.every else example
        thing = self._guess("The thing", self._movable, example)
        label = plain(f"And every other {things[thing].category}") if thing else "And every other of its kind"
        every = st.checkbox(label, bool(given and given.every), key=f"{self._key}-every")
        holders = [id for id, it in things.items() if any(needed in it.affordances for needed, _ in _WAYS.values())]
        holder = self._choose("Where it belongs", [*self._scene.spaces, *holders], given.holder if given else None)
        ways = [way for way, (needed, _) in _WAYS.items() if holder in things and needed in things[holder].affordances]
        placement = next(iter(ways), None)
        if len(ways) > 1:
            index, key = int(bool(given and given.placement is Placement.ON_TOP)), f"{self._key}-way"
            placement = st.radio("How", ways, index, lambda way: _WAYS[way][1], key, horizontal=True)
        return Home(things[thing].category if every else thing, holder, placement, every) if thing and holder else None

    def _phrasing(self) -> Phrasing | None:
        given = self._given if isinstance(self._given, Phrasing) else None
        said = st.text_input("What was said", given.said if given else self._said, key=f"{self._key}-said")
        meant = st.text_input(
            "What it means, in plain words",
            given.meant if given else "",
            key=f"{self._key}-means",
            help="Name objects and places with the same words in both. The wording is then learnt for any others.",
        )
        return Phrasing(said, meant) if said and meant else None

    def _slips(self) -> Slips | None:
        given = self._given if isinstance(self._given, Slips) else None
        thing, grasps = self._guess("The thing", self._movable, given.thing if given else None), list(Grasp)
        index, key = grasps.index(given.grasp) if given else 0, f"{self._key}-grasp"
        grasp = st.radio("The grasp that fails", grasps, index, lambda it: f"From the {it}", key, horizontal=True)
        return Slips(thing, grasp) if thing else None

    def _sticks(self) -> Sticks | None:
        given = self._given.portal if isinstance(self._given, Sticks) else None
        portal = self._guess("Where the robot gets stuck", list(self._scene.portals), given)
        return Sticks(portal) if portal else None

    def _misfit(self) -> Misfit | None:
        given = self._given if isinstance(self._given, Misfit) else None
        thing = self._guess("The thing", self._movable, given.thing if given else None)
        holder = self._guess("Does not fit in or on", self._others(thing), given.holder if given else None)
        return Misfit(thing, holder) if thing and holder else None

    def _obstructs(self) -> Obstructs | None:
        given = self._given if isinstance(self._given, Obstructs) else None
        obstacle = self._choose("The obstacle", self._movable, given.obstacle if given else None)
        thing = self._guess("Is in the way of", self._others(obstacle), given.thing if given else None)
        if given and (obstacle, thing) == (given.obstacle, given.thing):
            return given
        return Obstructs(obstacle, thing) if obstacle and thing else None

    def _precedes(self) -> Precedes | None:
        given = self._given if isinstance(self._given, Precedes) else None
        second = self._guess("This was moved too soon", self._movable, given.second if given else None)
        first = self._guess(
            "This has to go first", [id for id in self._movable if id != second], given.first if given else None
        )
        return Precedes(first, second) if first and second else None

    def _words(self, label: str, heard: Sequence[str], example: str) -> str:
        if len(heard) > 1:
            return st.selectbox(label, heard, key=f"{self._key}-{label}", accept_new_options=True) or ""
        return st.text_input(label, "".join(heard), key=f"{self._key}-{label}-typed", placeholder=example).strip()

    def _guess(self, label: str, options: Sequence[str], given: str | None) -> str | None:
        """With what the record involves first, and the first of those chosen."""
        ordered = _first(self._involved, options)
        return self._choose(label, ordered, given or next((id for id in ordered[:1] if id in self._involved), None))

    def _choose(self, label: str, options: Sequence[str], chosen: str | None) -> str | None:
        index = options.index(chosen) if chosen in options else None
        return st.selectbox(label, options, index, self._label, f"{self._key}-{label}", placeholder="Choose or type")

    def _others(self, thing: str | None) -> list[str]:
        return [id for id in self._scene.things if id != thing]

    def _label(self, id: str) -> str:
        return capitalised(self._names.full(id))


def _first(some: Iterable[str], options: Sequence[str]) -> list[str]:
    known = set(options)
    return list(dict.fromkeys((*(id for id in some if id in known), *options)))
