"""Which place is "there", "that room", "the same floor" or "between them", and whose is "its"."""

from collections.abc import Iterator
from itertools import combinations, compress

from msgspec.structs import replace

from backend.agents import describing
from backend.agents.describing import LOCATING, is_plain, is_that_room, is_unresolved
from backend.agents.features import UNCHECKED
from backend.agents.matching import Matcher
from backend.agents.needs import Need
from backend.agents.rewriting import pinned
from backend.agents.salience import Salience
from backend.agents.shared import Referent, Role
from backend.language.unification import located
from backend.messages.request import Description, Link, Relation, Sort, State
from backend.messages.scene import Affordance
from backend.world.taxonomy import taxonomy

_PROMINENT = (Role.MENTIONED, Role.THEME)
REACH = 8  # how many referents back such words may look


class Whereabouts:
    """`said` are all the descriptions of the request."""

    def __init__(self, salience: Salience, matcher: Matcher, said: list[Description]) -> None:
        self._salience, self._matcher, self._scene, self._said = salience, matcher, matcher.scene, said

    def same_rooms(self, description: Description, need: Need | None) -> tuple[str, ...]:
        """The latest rooms of the kind named that the words have pointed to, or that held something spoken of."""
        scene, salience = self._scene, self._salience
        kind = self._matcher.find(describing.kind_of(description)) if description.noun else scene.spaces
        themes = (r for r in reversed(salience.referents) if r.role == Role.THEME)
        around = (self.rooms_of(r) for r in (*themes, *salience.latest_first))
        spoken_of = (*reversed(salience.rooms), *around, salience.restricted)
        fitting = [found for rooms in spoken_of if (found := tuple(room for room in rooms if room in kind))]
        if need and need.origin:  # not where the thing to be taken there is already
            fitting.sort(key=lambda rooms: not all(map(need.useful, rooms)))
        return next(iter(fitting), (scene.robot.place,) if scene.robot.place in kind else ())

    def pair(self) -> tuple[str, ...]:
        """The latest two rooms spoken of that a portal joins."""
        rooms = [*dict.fromkeys(room for rooms in reversed(self._salience.rooms) for room in rooms)][:REACH]
        pairs = sorted(combinations(rooms, 2), key=lambda pair: rooms.index(pair[1]))
        joined = (pair for pair in pairs if any(pair[1] in portal.spaces for portal in self._scene.portals_of(pair[0])))
        return next(joined, tuple(rooms[:2]))

    def last_place(self, there: Description, need: Need | None) -> tuple[str, ...]:
        scene, salience = self._scene, self._salience
        holders = (Role.HOLDER, Role.ANCHOR, *([Role.MENTIONED] if "inside" in there.words.lower() else []))
        places = [
            referent.ids
            for referent in reversed([*salience.earlier, *salience.referents[salience.horizon :], *salience.before])
            if (referent.role in holders and referent.ids[0] in scene.things)
            or referent.ids[0] in scene.spaces
            or State.EMPTY in referent.description.states
        ]
        if need is None:
            return next(iter(places), ())
        places += [
            r.ids
            for r in reversed([*salience.earlier, *salience.before])
            if r.role in _PROMINENT and r.ids[0] in scene.things
        ]
        able = [ids for ids in places if any(map(need.able, ids))]
        if "inside" in there.words.lower():
            able.sort(
                key=lambda ids: (
                    ids[0] not in scene.things or Affordance.CONTAINMENT not in scene.things[ids[0]].affordances
                )
            )
        elif need.origin in scene.things and taxonomy().is_a(scene.things[need.origin].category, "furniture"):
            able.sort(key=lambda ids: ids[0] not in scene.spaces)
        return min(able, key=lambda ids: bool(need.origin) and not all(map(need.useful, ids)), default=())

    def same_storey(self, relation: Relation, whole: Description) -> tuple[str, ...]:
        """The first with such a thing, of the storey at hand and those named. "That floor" was named."""
        named = [d for d in self._said if d.sort == Sort.STOREY and d.at < relation.other.at and not is_unresolved(d)]
        storeys = [tuple(self._matcher.find(d)) for d in sorted(named, key=lambda d: -d.at)]
        storeys.insert(0 if relation.other.same else 1, tuple(self._salience.storeys()))
        kind = describing.kind_of(whole)
        is_fitting = (
            ids and self._matcher.find(located(kind, Link.ON, pinned(relation.other, ids))) for ids in storeys
        )
        return next(compress(storeys, is_fitting), ())

    def placed(self, description: Description) -> Description:
        """For "the table there" or "the lamp in that room": the latest place spoken of that has one."""
        description = self._by_its_owner(self._possessed(description))
        if description.sort == Sort.PORTAL and self._salience.restricted:
            relations = (replace(r, other=self._as_restricted(r.other)) for r in description.relations)
            return replace(description, relations=tuple(relations))
        for relation in description.relations:
            other = relation.other
            is_a_room = is_that_room(other) and not other.noun and is_plain(other)
            if relation.link in LOCATING and (is_a_room or (other.pronoun == "there" and not other.ids)):
                for ids in self._places_spoken_of(
                    rooms_only=is_a_room, storeys_too=relation.link == Link.AT and not is_a_room
                ):
                    if description.sort == Sort.SPACE and ids[0] not in self._scene.storeys:
                        continue  # "the dining room down there"
                    there = replace(relation, other=replace(other, pronoun="", same=False, ids=ids))
                    relations = (there if r is relation else r for r in description.relations)
                    if self._matcher.find(placed := replace(description, relations=tuple(relations))):
                        return placed
                if other.same and not self._salience.rooms:  # "the TV and the lamp in the same room"
                    return replace(description, relations=tuple(r for r in description.relations if r is not relation))
        return description

    def _by_its_owner(self, description: Description) -> Description:
        """Where the scene does not say whose it is, "the guest's bed" is the one where the guest was said to be."""
        haunt = self._salience.haunts.get(describing.short_name(description.owner)) if description.owner else None
        if not haunt or description.relations or min(self._matcher.find(description).values(), default=0) < UNCHECKED:
            return description
        there = (
            replace(description, ids=haunt)
            if description.sort == Sort.SPACE
            else located(description, Link.AT, Description("there", ids=haunt))
        )
        return there if self._matcher.find(there) else description

    def _possessed(self, description: Description) -> Description:
        """For "its door" or "its shelf": the latest room or thing that has one or is on one, if any is."""
        its = next((r for r in description.relations if r.other.pronoun == "its"), None)
        if its is None:
            return description
        plain = replace(description, relations=tuple(r for r in description.relations if r is not its))
        referents, before = self._salience.latest_first[:REACH], self._salience.before
        referents = [referent for referent in referents if referent.ids[0] not in self._scene.storeys]
        is_a_persons = its.other.words == "him"
        haunts = list(self._salience.haunts.values()) if is_a_persons else []
        for referent in sorted(referents, key=lambda r: (r.ids not in haunts, r not in before, r.role == Role.ANCHOR)):
            if plain.sort == Sort.SPACE and referent.ids in haunts and self._matcher.within(plain, referent.ids):
                return replace(plain, ids=referent.ids)
            owner = Description("it", sort=referent.description.sort, ids=referent.ids)
            is_a_thing = referent.ids[0] in self._scene.things
            holds_it = plain.sort == Sort.STOREY or (plain.sort == Sort.SPACE and is_a_thing)
            for link in (Link.WITH,) if holds_it else (Link.AT, Link.WITH)[: 1 + is_a_thing]:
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
        yield from (self.rooms_of(referent) or referent.ids for referent in recent)
        yield from ((scene.storey_of(r.ids[0]),) for r in recent if storeys_too and r.ids[0] not in scene.storeys)

    def rooms_of(self, referent: Referent) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._scene.place_of(id) for id in referent.ids if id not in self._scene.storeys))
