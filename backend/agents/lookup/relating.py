"""What each preposition means between things, rooms, portals and storeys."""

import math
from collections import Counter
from collections.abc import Iterator

from backend.agents.lookup.features import NARROWER, STRETCHED, UNCHECKED
from backend.language.grammar.unification import LOCATING
from backend.messages.request import UNDER, Description, Link, Sort
from backend.messages.scene import Placement, Portal, PortalKind, Scene, Thing
from backend.world.routes import Router
from backend.world.taxonomy import taxonomy

Fits = dict[str, int]  # the looseness of each id
EXTREMES = {"most": max, "fewest": min}  # ranks of what a thing or a room has

_PLACEMENTS = {Link.IN: Placement.INSIDE, Link.ON: Placement.ON_TOP}
_FEW = 12  # with this many candidates for each holder, it is quicker to look through the holders
_BESIDE = 1.5  # metres between the centres of things that are next to each other
_METRES_TO_A_MOVE = 1000  # more than any room is long
_UNREACHABLE = 1e6
_LOOSEST = 99


class Relater:
    def __init__(self, scene: Scene, router: Router) -> None:
        self._scene, self._router = scene, router

    def relate(self, fits: Fits, link: Link, other: Description, others: Fits) -> Fits:
        """The looseness with which each of `fits` stands in this relation to any of `others`."""
        scene = self._scene
        if link == Link.WITH:
            return self._having(fits, other, others)
        if link in LOCATING and len(others) * _FEW < len(fits):
            fits = self._shortlist(fits, others)
        is_beside = link in (Link.NEAR, Link.UNDER)
        rooms = self._rooms(others) if is_beside or not fits.keys() <= scene.things.keys() else {}
        found: Fits = {}
        ways: Iterator[int]
        for id in fits:
            if id == scene.robot.id:
                ways = (others[place] for place in (scene.robot.place, scene.storey_of(id)) if place in others)
            elif id in scene.things and is_beside:
                ways = self._beside(scene.things[id], other, others, rooms)
            elif id in scene.things:
                ways = self._at(scene.things[id], link, other, others)
            elif id in scene.portals:
                ways = self._portal(scene.portals[id], link, others, rooms)
            else:
                ways = self._space(id, link, others, rooms)
            if (best := min(ways, default=None)) is not None:
                found[id] = best
        return found

    def between(self, fits: Fits, one: Fits, other: Fits) -> Fits:
        found: Fits = {}
        for id in fits:
            if id in self._scene.things:
                found[id] = UNCHECKED
            for reach, extra in ((self._sides(id), 0), (self._flight_ends(id), STRETCHED)):
                for a, b in ((a, b) for a in reach for b in reach if a != b):
                    first, second = self._covers(one, a), self._covers(other, b)
                    if first is not None and second is not None:
                        found[id] = min(found.get(id, _LOOSEST), max(first, second) + extra)
        return found

    def distance(self, origin: str, id: str) -> float:
        """Moves between their places; within a room, metres where both were measured, scaled to break ties only."""
        scene = self._scene
        if origin in scene.storeys:
            return abs(list(scene.storeys).index(origin) - list(scene.storeys).index(scene.storey_of(id)))
        path = self._router.path(scene.place_of(origin), scene.place_of(id))
        if not path:
            return _UNREACHABLE
        metres = self._metres(origin, id) if len(path) == 1 else None
        return len(path) + (metres or 0.0) / _METRES_TO_A_MOVE

    def _shortlist(self, fits: Fits, holders: Fits) -> Fits:
        """Of many things, those that are somewhere within the holders."""
        scene = self._scene
        are_things = next(iter(fits)) in scene.things and next(reversed(fits)) in scene.things
        if not are_things or any(id in scene.storeys or id in scene.portals for id in holders):
            return fits
        return {id: fits[id] for holder in holders for id in scene.contents(holder) if id in fits}

    def _at(self, thing: Thing, link: Link, other: Description, others: Fits) -> Iterator[int]:
        scene = self._scene
        if other.sort == Sort.GROUND:
            if thing.placement == Placement.FLOOR and thing.parent in others:
                yield others[thing.parent]
            return
        if thing.parent in others and thing.parent in scene.things:
            yield others[thing.parent] + STRETCHED * (_PLACEMENTS.get(link, thing.placement) != thing.placement)
        for holder in scene.holders(thing.id):
            if holder.id in others:
                yield others[holder.id] + STRETCHED
        for place in (scene.place_of(thing.id), scene.storey_of(thing.id)):
            if place in others:
                yield others[place]
        if other.sort == Sort.PORTAL and self._is_a_stairwell(room := scene.place_of(thing.id)):  # "on the stairs"
            yield from (others[portal.id] for portal in scene.portals_of(room) if portal.id in others)

    def _is_a_stairwell(self, place: str) -> bool:
        return place in self._scene.spaces and "stair" in self._scene.spaces[place].category

    def _beside(self, thing: Thing, other: Description, others: Fits, rooms: Fits) -> Iterator[int]:
        """A landmark that the scene lacks, such as a window, rules nothing out."""
        scene, room = self._scene, self._scene.place_of(thing.id)
        if not others and other.sort == Sort.THING:
            yield UNCHECKED
        if room in rooms:
            yield rooms[room] + STRETCHED * (room not in others and scene.robot.id not in others)
            is_held = thing.placement != Placement.FLOOR
            landmarks = scene.children(thing.parent) if is_held else others
            for landmark in landmarks:
                metres = self._metres(thing.id, landmark)
                is_close = is_held if metres is None else metres < _BESIDE
                if landmark in others and landmark != thing.id and is_close:
                    yield others[landmark]
        yield from (others[holder.id] + NARROWER for holder in scene.holders(thing.id) if holder.id in others)
        yield from (others[load] + NARROWER for load in scene.children(thing.id) if load in others)
        for near in self._sides(room):
            if near in others or (scene.robot.id in others and near in rooms):
                yield rooms.get(near, 0) + STRETCHED

    def _space(self, id: str, link: Link, others: Fits, rooms: Fits) -> Iterator[int]:
        scene = self._scene
        if id in scene.storeys:
            if id in others:
                yield others[id]
            return
        if (storey := scene.spaces[id].storey) in others:
            yield others[storey]
        if link == Link.UNDER:
            if id in rooms:
                yield rooms[id]
            return
        yield from (others[portal.id] for portal in scene.portals_of(id) if portal.id in others)
        yield from (rooms[near] for near in self._sides(id) if near in rooms)
        if link == Link.NEAR and id in rooms and id not in others and scene.robot.id not in others:
            yield rooms[id]
        if link == Link.NEAR and any(scene.spaces[near].storey in others for near in self._sides(id)):
            yield NARROWER

    def _portal(self, portal: Portal, link: Link, others: Fits, rooms: Fits) -> Iterator[int]:
        scene = self._scene
        storeys = {scene.spaces[space].storey for space in portal.spaces}
        if link != Link.NEAR and not others.keys().isdisjoint(scene.things):
            return  # "the door of the oven" is no portal
        yield from (rooms[space] for space in portal.spaces if space in rooms)
        for storey in storeys & others.keys():
            leads = link in (Link.TO, Link.INTO, Link.NEAR, Link.FROM)
            yield others[storey] + STRETCHED * (leads and len(storeys) == 1)
        yield from (rooms[space] + STRETCHED for space in self._flight_ends(portal.id) if space in rooms)

    def _having(self, fits: Fits, other: Description, others: Fits) -> Fits:
        """A room has its things, its doors and the rooms next to it. A thing has what is in or on it."""
        found: Fits = {}
        counts: Counter[str] = Counter()
        for part, looseness in others.items():
            for whole, stretch in self._wholes(part):
                if whole in fits:
                    found[whole] = min(found.get(whole, _LOOSEST), looseness + stretch)
                    counts[whole] += 1
        if found and (extreme := EXTREMES.get(other.rank)):
            count = extreme(counts[id] for id in fits)
            return {id: 0 for id in fits if counts[id] == count}
        if other.rank == UNDER:
            return {id: 0 for id in fits if counts[id] < (other.count or 1)}
        if other.count:
            enough = (id for id in found if counts[id] >= other.count)
            return {id: found[id] + STRETCHED * (counts[id] != other.count) for id in enough}
        return {id: looseness + STRETCHED * (other.plural and counts[id] < 2) for id, looseness in found.items()}

    def _wholes(self, part: str) -> Iterator[tuple[str, int]]:
        """Whatever has this part, and how loosely."""
        scene = self._scene
        if part in scene.things:
            yield from ((holder.id, STRETCHED * bool(depth)) for depth, holder in enumerate(scene.holders(part)))
        if part in scene.things and taxonomy().is_a(scene.things[part].category, "chair"):  # a table has its chairs
            beside = (scene.things[id] for id in scene.children(scene.things[part].parent))
            yield from ((it.id, STRETCHED) for it in beside if taxonomy().is_a(it.category, "table"))
        if part in scene.things or part == scene.robot.id:
            yield scene.place_of(part), 0
        else:
            yield from ((room, 0) for room in self._sides(part))
        if part not in scene.storeys:
            yield scene.storey_of(part), 0

    def _rooms(self, others: Fits) -> Fits:
        """The places of things, the sides of portals, and rooms themselves."""
        rooms: Fits = {}
        for id, looseness in others.items():
            if id not in self._scene.storeys:
                places = self._sides(id) if id in self._scene.portals else [self._scene.place_of(id)]
                for room in places:
                    rooms[room] = min(rooms.get(room, looseness), looseness)
        return rooms

    def _sides(self, place: str) -> list[str]:
        """The rooms that a portal joins, or that adjoin a room."""
        if portal := self._scene.portals.get(place):
            return list(portal.spaces)
        return [space for portal in self._scene.portals_of(place) for space in portal.spaces if space != place]

    def _flight_ends(self, id: str) -> list[str]:
        """For stairs that lead to a stairwell, the rooms at either end of the whole climb."""
        portal = self._scene.portals.get(id)
        if portal is None or portal.kind != PortalKind.STAIRS:
            return []
        wells = filter(self._is_a_stairwell, portal.spaces)
        return [*portal.spaces, *(room for well in wells for room in self._sides(well))]

    def _covers(self, places: Fits, room: str) -> int | None:
        return places.get(room, places.get(self._scene.storey_of(room)))

    def _metres(self, one: str, other: str) -> float | None:
        boxes = [thing.box for id in (one, other) if (thing := self._scene.things.get(id)) and thing.box]
        return math.dist(boxes[0].centre[:2], boxes[1].centre[:2]) if len(boxes) == 2 else None
