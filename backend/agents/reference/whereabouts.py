"""Which place is "there", "that room", "the same floor" or "between them", and whose is "its"."""

from collections.abc import Iterator
from itertools import combinations

from msgspec.structs import replace

from backend.agents import describing
from backend.agents.describing import is_plain, is_that_room, is_unresolved
from backend.agents.lookup.features import UNCHECKED
from backend.agents.lookup.matching import Matcher
from backend.agents.reference.antecedents import is_plural
from backend.agents.reference.needs import Need
from backend.agents.reference.salience import PROMINENT, Salience
from backend.agents.rewriting import pinned
from backend.agents.shared import Referent, Role
from backend.language.grammar.unification import LOCATING, located
from backend.messages.request import Description, Link, Relation, Sort, State
from backend.messages.scene import Affordance
from backend.world.taxonomy import taxonomy

REACH = 8  # how many referents back such words may look
_STEPS = {"above 1": 1, "below 1": -1}


class Whereabouts:
    """`said` are all the descriptions of the request."""

    def __init__(self, salience: Salience, matcher: Matcher, said: list[Description]) -> None:
        self._salience, self._matcher, self._scene, self._said = salience, matcher, matcher.scene, said

    def bound(self, place: Description, need: Need | None) -> Description:
        """With its ids, if it is "there", "here", "that room" or the like."""
        pronoun, robot = place.pronoun, self._scene.robot
        if pronoun == "there":
            is_an_anchor = need is not None and need.role == Role.ANCHOR  # "the sofa in there" must be reported missing
            return _at(place, self._last_place(place, need) or (self._last_place(place, None) if is_an_anchor else ()))
        if place.same and place.sort == Sort.SPACE and any(r.link == Link.WITH for r in place.relations):
            return replace(place, same=False)  # "the same room with the TV"
        if pronoun == "nearby" or (place.same and place.sort == Sort.SPACE):
            return replace(_at(place, self._same_rooms(place, need)), same=False)
        if need and need.origin and is_that_room(place) and not self._salience.restricted:
            return _at(place, self._same_rooms(place, need))
        if pronoun == "pair":  # "the door between them"
            return _at(place, self._pair())
        if pronoun in ("here", "start"):
            return _at(place, (robot.place,))
        if place.level in _STEPS and len(storeys := self._salience.storeys()) == 1:  # "the floor above"
            ids = list(self._scene.storeys)
            position = ids.index(storeys[0]) + _STEPS[place.level]
            return replace(place, ids=(ids[position],)) if 0 <= position < len(ids) else place
        if describing.is_the_same_storey(place):
            return replace(place, ids=tuple(self._salience.storeys() or [self._scene.storey_of(robot.id)]))
        return place

    def _same_rooms(self, description: Description, need: Need | None) -> tuple[str, ...]:
        """The latest rooms of the kind named that the words have pointed to, or that held something spoken of."""
        scene, salience = self._scene, self._salience
        kind = self._matcher.find(describing.kind_of(description)) if description.noun else scene.spaces
        themes = (r for r in reversed(salience.referents) if r.role == Role.THEME)
        around = (self.rooms_of(r) for r in (*themes, *salience.latest_first))
        spoken_of = (*reversed(salience.rooms), *around, salience.restricted)
        fitting = [found for rooms in spoken_of if (found := tuple(room for room in rooms if room in kind))]
        if need and need.origin:  # not where the thing to be taken there is already
            fitting.sort(key=lambda rooms: not all(map(need.useful, rooms)))
        if fitting:
            return fitting[0]
        return (scene.robot.place,) if scene.robot.place in kind else ()

    def _pair(self) -> tuple[str, ...]:
        """The latest two rooms spoken of that a portal joins."""
        rooms = [*dict.fromkeys(room for rooms in reversed(self._salience.rooms) for room in rooms)][:REACH]
        pairs = sorted(combinations(rooms, 2), key=lambda pair: rooms.index(pair[1]))
        joined = (pair for pair in pairs if any(pair[1] in portal.spaces for portal in self._scene.portals_of(pair[0])))
        return next(joined, tuple(rooms[:2]))

    def _last_place(self, there: Description, need: Need | None) -> tuple[str, ...]:
        """The latest place that can play the part, or else the latest thing that can."""
        scene, salience, is_inside = self._scene, self._salience, "inside" in there.words.lower()
        recent = reversed([*salience.earlier, *salience.referents[salience.horizon :], *salience.before])
        places = [referent.ids for referent in recent if self._is_a_place(referent, is_inside)]
        if need is None:
            return places[0] if places else ()
        before = reversed([*salience.earlier, *salience.before])
        places += [r.ids for r in before if r.role in PROMINENT and r.ids[0] in scene.things]
        able = [ids for ids in places if any(map(need.able, ids))]
        if is_inside:  # what is added goes where the last thing went, container or not
            last = [r.ids for r in salience.before if r.role == Role.HOLDER and there.same][-1:]
            able.sort(key=lambda ids: (ids not in last, not self._is_a_container(ids[0])))
        elif need.origin in scene.things and taxonomy().is_a(scene.things[need.origin].category, "furniture"):
            able.sort(key=lambda ids: ids[0] not in scene.spaces)
        return min(able, key=lambda ids: bool(need.origin) and not all(map(need.useful, ids)), default=())

    def _is_a_place(self, referent: Referent, is_inside: bool) -> bool:
        """Whether it is a room, or was spoken of as somewhere for things to be."""
        id, role = referent.ids[0], referent.role
        holds = role in (Role.HOLDER, Role.ANCHOR) or (is_inside and role == Role.MENTIONED)
        is_empty = State.EMPTY in referent.description.states
        return (holds and id in self._scene.things) or id in self._scene.spaces or is_empty

    def _is_a_container(self, id: str) -> bool:
        return id in self._scene.things and Affordance.CONTAINMENT in self._scene.things[id].affordances

    def same_storey(self, relation: Relation, whole: Description) -> tuple[str, ...]:
        """The first with such a thing, of the storey at hand and those named. "That floor" was named."""
        named = [d for d in self._said if d.sort == Sort.STOREY and d.at < relation.other.at and not is_unresolved(d)]
        storeys = [tuple(self._matcher.find(d)) for d in sorted(named, key=lambda d: -d.at)]
        storeys.insert(0 if relation.other.same else 1, tuple(self._salience.storeys()))
        kind = describing.kind_of(whole)
        for ids in storeys:
            if ids and self._matcher.find(located(kind, Link.ON, pinned(relation.other, ids))):
                return ids
        return ()

    def placed(self, description: Description) -> Description:
        """For "the table there" or "the lamp in that room": the latest place spoken of that has one."""
        description = self._by_its_owner(self._possessed(description))
        if description.sort == Sort.PORTAL and self._salience.restricted:
            relations = (replace(r, other=self._as_restricted(r.other)) for r in description.relations)
            return replace(description, relations=tuple(relations))
        for relation in filter(_points_to_a_place, description.relations):
            if placed := self._where_there_is_one(description, relation):
                return placed
            if relation.other.same and not self._salience.rooms:  # "the TV and the lamp in the same room"
                return _without(description, relation)
        return description

    def _where_there_is_one(self, description: Description, relation: Relation) -> Description | None:
        is_a_room = _is_just_that_room(relation.other)
        storeys_too = relation.link == Link.AT and not is_a_room
        for ids in self._places_spoken_of(rooms_only=is_a_room, storeys_too=storeys_too):
            if description.sort == Sort.SPACE and ids[0] not in self._scene.storeys:
                continue  # "the dining room down there"
            there = replace(relation, other=replace(relation.other, pronoun="", same=False, ids=ids))
            relations = (there if r is relation else r for r in description.relations)
            if self._matcher.find(placed := replace(description, relations=tuple(relations))):
                return placed
        return None

    def _by_its_owner(self, description: Description) -> Description:
        """Where the scene does not say whose it is, "the guest's bed" is the one where the guest was said to be."""
        haunt = self._salience.haunts.get(describing.short_name(description.owner)) if description.owner else None
        if not haunt or description.relations or min(self._matcher.find(description).values(), default=0) < UNCHECKED:
            return description
        if description.sort == Sort.SPACE:
            there = replace(description, ids=haunt)
        else:
            there = located(description, Link.AT, Description("there", ids=haunt))
        return there if self._matcher.find(there) else description

    def _possessed(self, description: Description) -> Description:
        """For "its door" or "its shelf": the latest room or thing that has one or is on one, if any is."""
        its = next((r for r in description.relations if r.other.pronoun == "its"), None)
        if its is None:
            return description
        plain = _without(description, its)
        referents, before = self._salience.latest_first[:REACH], self._salience.before
        referents = [referent for referent in referents if referent.ids[0] not in self._scene.storeys]
        is_a_persons = its.other.words == "him"
        haunts = list(self._salience.haunts.values()) if is_a_persons else []
        for referent in sorted(referents, key=lambda r: (r.ids not in haunts, r not in before, r.role == Role.ANCHOR)):
            if plain.sort == Sort.SPACE and referent.ids in haunts and self._matcher.within(plain, referent.ids):
                return replace(plain, ids=referent.ids)
            owner = Description("it", sort=referent.description.sort, ids=referent.ids, plural=is_plural(referent))
            for link in _links_to_its_owner(plain.sort, referent.ids[0] in self._scene.things):
                if self._matcher.find(owned := located(plain, link, owner)):
                    return owned
        return replace(plain, private=description.words) if is_a_persons and plain.sort == Sort.SPACE else plain

    def _as_restricted(self, room: Description) -> Description:
        """In "stay out of the study and close the door to that room", the study."""
        if room.parts:
            return replace(room, parts=tuple(map(self._as_restricted, room.parts)))
        is_pointed_at = is_that_room(room) or (room.sort == Sort.SPACE and room.words.lower().startswith("that "))
        ids = tuple(self._matcher.within(room, self._salience.restricted)) if is_pointed_at else ()
        return replace(room, same=False, ids=ids) if ids else room

    def _places_spoken_of(self, *, rooms_only: bool, storeys_too: bool) -> Iterator[tuple[str, ...]]:
        scene, recent = self._scene, self._salience.latest_first
        last = next(reversed(self._salience.before), None)
        if last and last.role == Role.HOLDER and rooms_only:  # "put it on the desk, and light the lamp in that room"
            yield self.rooms_of(last)
        for referent in recent:
            if referent.ids[0] in scene.spaces and describing.is_any_room(referent.description) and not rooms_only:
                yield (scene.storey_of(referent.ids[0]),)
            is_a_holder = referent.role == Role.HOLDER and referent.ids[0] in scene.things
            is_a_storey = referent.ids[0] in scene.storeys and referent.role != Role.ANCHOR
            if referent.ids[0] in scene.spaces or ((is_a_holder or is_a_storey) and not rooms_only):
                yield referent.ids
        its_own = self._salience.referents[len(self._salience.before) :]  # the task's own theme is the last resort
        yield from (self.rooms_of(r) or r.ids for r in sorted(recent, key=lambda referent: referent in its_own))
        yield from ((scene.storey_of(r.ids[0]),) for r in recent if storeys_too and r.ids[0] not in scene.storeys)

    def rooms_of(self, referent: Referent) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._scene.place_of(id) for id in referent.ids if id not in self._scene.storeys))


def _at(place: Description, ids: tuple[str, ...]) -> Description:
    return replace(place, pronoun="", ids=ids) if ids else place


def _without(description: Description, relation: Relation) -> Description:
    return replace(description, relations=tuple(r for r in description.relations if r is not relation))


def _is_just_that_room(place: Description) -> bool:
    return is_that_room(place) and not place.noun and is_plain(place)


def _points_to_a_place(relation: Relation) -> bool:
    place = relation.other
    return relation.link in LOCATING and (_is_just_that_room(place) or (place.pronoun == "there" and not place.ids))


def _links_to_its_owner(sort: Sort, of_a_thing: bool) -> tuple[Link, ...]:
    """A lamp's room has the lamp, and a room's door is at the room. A thing's shelf may be either way round."""
    if sort == Sort.STOREY or (sort == Sort.SPACE and of_a_thing):
        return (Link.WITH,)
    return (Link.AT, Link.WITH) if of_a_thing else (Link.AT,)
