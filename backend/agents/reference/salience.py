"""What has been spoken of so far, and which of several matches that makes the likeliest."""

from collections.abc import Container, Iterable, Iterator

from msgspec.structs import replace

from backend.agents.describing import anchors, is_definite, is_unresolved
from backend.agents.lookup.matching import Matcher
from backend.agents.rewriting import descriptions, pinned
from backend.agents.shared import Referent, Role
from backend.messages.request import Description, Link, Relation, Sort
from backend.messages.scene import Space
from backend.world.taxonomy import taxonomy

PROMINENT = (Role.THEME, Role.MENTIONED)
_PASSAGES = ("hallway", "staircase")
_ANNEXES = ("bathroom", "closet")


class Salience:
    """`earlier` referents serve pronouns alone. Those of this request also narrow definite descriptions."""

    def __init__(self, matcher: Matcher, earlier: Iterable[Referent]) -> None:
        self._matcher, self._scene = matcher, matcher.scene
        still_there = ((r, tuple(matcher.find(pinned(r.description, r.ids)))) for r in earlier)
        self.earlier = [replace(referent, ids=ids) for referent, ids in still_there if ids]
        self.referents: list[Referent] = []
        self.company: list[Referent] = []  # what other things were told by: the last resort
        self.horizon: int | None = None  # the first referent of the task at hand
        self.in_hand: set[str] = set()  # fetched, and not yet sent anywhere
        self.rooms: list[tuple[str, ...]] = []  # that the words have pointed to, oldest first
        self.haunts: dict[str, tuple[str, ...]] = {}  # where other people were said to be
        self.restricted: tuple[str, ...] = ()  # rooms named by a restriction, if none has been pointed to since

    @property
    def before(self) -> list[Referent]:
        """Those that a pronoun may mean, which its own task's theme is not."""
        return self.referents[: self.horizon]

    @property
    def latest_first(self) -> list[Referent]:
        return [*self.earlier, *self.referents][::-1]

    @property
    def acted_on(self) -> set[str]:
        return {id for referent in self.referents if referent.role == Role.THEME for id in referent.ids}

    @property
    def last_rooms(self) -> tuple[str, ...]:
        return self.rooms[-1] if self.rooms else ()

    def latest_rooms(self, count: int, among: Container[str]) -> tuple[str, ...]:
        """Nothing, if fewer have been pointed to."""
        rooms = tuple(dict.fromkeys(room for rooms in reversed(self.rooms) for room in rooms if room in among))
        return rooms[:count] if len(rooms) >= count else ()

    def note(self, description: Description, ids: Iterable[str], role: Role) -> None:
        """Remember a description's meaning, and that of the places and holders named within it."""
        scene, ids = self._scene, tuple(ids)
        is_old_news = not description.relations and self.acted_on.issuperset(ids)  # and it may have moved since
        around = {place for id in ids if id not in scene.storeys for place in self._surroundings(id)}
        self.company += self._company(description)
        for inner in anchors(description):
            if not is_unresolved(inner) and (met := [id for id in self._matcher.find(inner) if id in around]):
                self.referents.append(Referent(inner, tuple(met), Role.ANCHOR))
        if not ids:
            return
        self.referents.append(Referent(description, ids, role))
        points_to_a_room = description.relations or description.ids or ids[0] in scene.spaces
        if points_to_a_room and ids[0] not in scene.storeys and not is_old_news:
            self.rooms.append(tuple(dict.fromkeys(room for id in ids for room in self._rooms_shown_by(id))))
            self.restricted = ()

    def join(self, description: Description, ids: Iterable[str], role: Role) -> None:
        """After "the mug and the book", neither alone is "it"."""
        parts = {part.at for part in description.parts}
        self.referents = [
            replace(r, role=Role.ASIDE) if r.description.at in parts and r.role == role else r for r in self.referents
        ]
        self.referents.append(Referent(description, tuple(ids), role))

    def recalled(self, ids: list[str], noun: str = "") -> list[str]:
        """Those of the ids that were spoken of last, by this noun if any was; or else those in the latest rooms."""
        latest = [*self.company, *self.referents][::-1]
        for referent in sorted(latest, key=lambda referent: not referent.description.noun.endswith(noun)):
            if known := [id for id in ids if id in referent.ids]:
                if len(known) == 1 or referent.role == Role.THEME:
                    return known
                ids = known
        things, remarked = self._scene.things, [r.ids for r in self.referents if r.role == Role.MENTIONED]
        if held := [
            id for id in ids if id in things and (things[id].parent,) in remarked and things[id].parent in things
        ]:
            return held  # "The desk is a mess. Put the mug in the sink"
        placed = [id for id in ids if id not in self._scene.storeys]
        for rooms in reversed(self.rooms):
            if there := [id for id in placed if not set(rooms).isdisjoint(self._places(id))]:
                return there
        return self._adjoining(placed) or ids

    def _adjoining(self, ids: list[str]) -> list[str]:
        """From a room, "the corridor" is the one outside it, and from a bedroom "the bathroom" is its own."""
        scene, is_a, rooms = self._scene, taxonomy().is_a, self.last_rooms
        if len(rooms) != 1 or not scene.spaces.keys() >= {*rooms, *ids}:
            return []
        kinds = (*_PASSAGES, *(_ANNEXES if is_a(scene.spaces[rooms[0]].category, "bedroom") else ()))
        around = {space for portal in scene.portals_of(rooms[0]) for space in portal.spaces}
        categories = {scene.spaces[id].category for id in ids}
        is_one_kind = len(categories) == 1 and any(is_a(category, kind) for category in categories for kind in kinds)
        return [id for id in ids if id in around and is_one_kind]

    def named(self, ids: list[str]) -> list[str]:
        """Those of the ids that the request has already singled out."""
        known = self.acted_on | set(self.singled_out())
        return [id for id in ids if id in known]

    def singled_out(self) -> list[str]:
        return [referent.ids[0] for referent in self.referents if len(referent.ids) == 1]

    def storeys(self) -> list[str]:
        if self.referents and self.referents[-1].ids[0] in self._scene.storeys:
            return list(self.referents[-1].ids)
        return list(dict.fromkeys(self._scene.storey_of(room) for room in self.last_rooms))

    def _company(self, description: Description) -> Iterator[Referent]:
        """The things that it is told by: the piano of "the room with the piano"."""
        for whole in descriptions(description):
            for relation in whole.relations:
                if ids := self._companions(whole, relation):
                    yield Referent(relation.other, tuple(ids), Role.ASIDE)

    def _companions(self, whole: Description, relation: Relation) -> list[str]:
        """Nothing, unless it is clear which are meant."""
        thing, best = relation.other, self._matcher.best
        if relation.link == Link.NEAR and thing.sort == Sort.PORTAL:
            doors = best(thing)
            return doors if len(doors) == 1 else []
        if relation.link == Link.WITH and thing.noun and thing.sort == Sort.THING and is_definite(thing):
            wholes = set(best(whole))
            ids = [id for id in best(thing) if relation.negated or not wholes.isdisjoint(self._surroundings(id))]
            return ids if thing.plural or len(ids) == 1 else []
        return []

    def _rooms_shown_by(self, id: str) -> list[str]:
        """A door between a room and a corridor is that room's."""
        spaces = self._scene.spaces
        rooms = [room for room in self._places(id) if id not in self._scene.portals or not _is_a_passage(spaces[room])]
        return rooms if len(rooms) == 1 else []

    def _places(self, id: str) -> tuple[str, ...]:
        portal = self._scene.portals.get(id)
        return portal.spaces if portal else (self._scene.place_of(id),)

    def _surroundings(self, id: str) -> Iterator[str]:
        yield from self._places(id)
        yield self._scene.storey_of(id)
        if id in self._scene.things:
            yield from (holder.id for holder in self._scene.holders(id))


def _is_a_passage(space: Space) -> bool:
    return any(taxonomy().is_a(space.category, kind) for kind in _PASSAGES)
