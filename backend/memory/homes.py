"""Where things belong, and where they were."""

from typing import NamedTuple

from backend.memory.banks import Banks
from backend.memory.lessons import HOMES
from backend.messages.memory import Entry, Home
from backend.messages.scene import Placement
from backend.storage.moves import former_place
from backend.world.naming import Names
from backend.world.taxonomy import taxonomy


class Place(NamedTuple):
    holder: str
    placement: Placement | None


class Homes:
    def __init__(self, banks: Banks) -> None:
        self._banks, self._scene = banks, banks.scene

    def proper(self, thing: str) -> Place | None:
        """Its own home, or else that of its kind."""
        found = self._banks.cued([HOMES + key for key in (thing, *self._kinds(thing))])
        for entry, home in self._candidates(thing, _by_subject(found)):
            if self._banks.applies(entry):
                self._banks.use(entry)
                return Place(home.holder, home.placement)
        return None

    def known(self) -> dict[str, Place]:
        """Of every movable thing that has one."""
        homes = _by_subject([entry for entry in self._banks.homes() if self._banks.is_active(entry)])
        movable = (thing.id for thing in self._scene.things.values() if thing.is_movable) if homes else ()
        found = ((thing, self._candidates(thing, homes)) for thing in movable)
        return {thing: Place(its[0][1].holder, its[0][1].placement) for thing, its in found if its}

    def former(self, thing: str) -> Place | None:
        with self._banks.database.read() as connection:
            fact = former_place(connection, self._banks.name, thing)
        if fact is None or (holder := str(fact.object)) == self._scene.things[thing].parent:
            return None
        if holder not in self._scene.things and holder not in self._scene.spaces:
            return None
        names = Names(self._scene)
        self._banks.tell(f"From the history: the robot took {names.of(thing)} from {names.full(holder)}.")
        return Place(holder, Placement(fact.predicate))

    def _candidates(
        self, thing: str, homes: dict[tuple[str, bool], list[tuple[Entry, Home]]]
    ) -> list[tuple[Entry, Home]]:
        subjects = ((thing, False), *((kind, True) for kind in self._kinds(thing)))
        return [pair for subject in subjects for pair in homes.get(subject, ()) if pair[1].holder != thing]

    def _kinds(self, thing: str) -> list[str]:
        """The narrowest first."""
        category, known = self._scene.things[thing].category, taxonomy()
        concept = known.classify(category, room=False)
        wider = known.ancestors(concept) if concept else frozenset()
        return [category, *sorted(wider, key=lambda name: (-len(known.ancestors(known.concepts[name])), name))]


def _by_subject(entries: list[Entry]) -> dict[tuple[str, bool], list[tuple[Entry, Home]]]:
    homes: dict[tuple[str, bool], list[tuple[Entry, Home]]] = {}
    for entry in entries:
        if isinstance(home := entry.lesson, Home):
            homes.setdefault((home.thing, home.every), []).append((entry, home))
    return homes
