"""Everything in a scene that fits a description: exactly, exhaustively, and without regard to the conversation."""

from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache

from backend.agents.describing import AREAS, is_several, is_unresolved, locations
from backend.agents.lookup import abilities, features
from backend.agents.lookup.features import NARROWER, STRETCHED, UNCHECKED
from backend.agents.lookup.relating import EXTREMES, Fits, Relater
from backend.agents.lookup.storeys import storeys_at
from backend.messages.request import Description, Link, Relation, Sort, State
from backend.messages.scene import PortalKind, Scene, Space, Thing
from backend.world.naming import Names
from backend.world.nouns import singular
from backend.world.routes import Router
from backend.world.taxonomy import Match, taxonomy

_LOOSENESS = {Match.SAME: 0, Match.SYNONYM: 0, Match.NARROWER: NARROWER}
_PORTALS = {
    "door": {PortalKind.DOOR: 0, PortalKind.OPENING: STRETCHED},
    "opening": {PortalKind.OPENING: 0, PortalKind.DOOR: NARROWER},
    "stairs": {PortalKind.STAIRS: 0},
}
_RANKS = {Link.NEAREST: "nearest", Link.FARTHEST: "farthest"}
_LEVELS = {"top": "top", "upper": "up", "bottom": "bottom", "lower": "down"}
_CACHED = 4096
_ORIGINS = 8  # that "nearest to the sofa" is measured from


class Catalogue:
    """What each noun may mean in one scene. It is shared between turns, and its results are never changed."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.named = lru_cache(maxsize=_CACHED)(self._named)

    @cached_property
    def owners(self) -> frozenset[str]:
        owners = {thing.owner for thing in self.scene.things.values()} | {s.owner for s in self.scene.spaces.values()}
        return frozenset(owner.casefold() for owner in owners if owner)

    def _named(self, sort: Sort, noun: str, use: str, lenient: bool) -> Fits:
        scene = self.scene
        if use:
            return _union(self._named(sort, concept.name, "", lenient) for concept in taxonomy().used_for(use))
        if sort == Sort.PORTAL:
            kinds = _PORTALS.get(noun) or dict.fromkeys(PortalKind, 0)
            return {id: kinds[portal.kind] for id, portal in scene.portals.items() if portal.kind in kinds}
        if sort in (Sort.ROBOT, Sort.PERSON):
            return {scene.robot.id: 0}
        if not noun:
            return dict.fromkeys(scene.storeys if sort == Sort.BUILDING else scene.spaces, 0)
        if sort == Sort.ANY:
            return self._named(Sort.THING, noun, "", lenient) | self._named(Sort.SPACE, noun, "", lenient)
        index = scene.spaces_by_category if sort == Sort.SPACE else scene.by_category
        looseness = _LOOSENESS | ({Match.RELATED: STRETCHED} if lenient else {})
        matches = taxonomy().match(noun, index, sort == Sort.SPACE)
        fits = {id: looseness[fit] for category, fit in matches.items() if fit in looseness for id in index[category]}
        return self._by_its_room(noun, fits) if sort == Sort.THING and " " in noun else fits

    def _by_its_room(self, noun: str, fits: Fits) -> Fits:
        """Any desk may be called an office desk, but the one in the office is more so."""
        scene, index = self.scene, self.scene.spaces_by_category
        kinds = taxonomy().match(noun.rpartition(" ")[0], index, room=True)
        rooms = {id for kind, fit in kinds.items() if fit in _LOOSENESS for id in index[kind]}
        there = {id for id in fits if scene.place_of(id) in rooms}
        apt = there.union(scene.by_category.get(singular(noun), ()))
        return {id: looseness + STRETCHED * (id not in apt) for id, looseness in fits.items()} if there else fits


class Matcher:
    """A lenient matcher also takes what people often call by that noun, to be offered and never assumed."""

    def __init__(self, catalogue: Catalogue, operator: str = "", *, lenient: bool = False) -> None:
        scene, self._catalogue = catalogue.scene, catalogue
        self.scene, self.names, self.router = scene, Names(scene), Router(scene)
        self.operator, self._lenient = operator, lenient
        self._relater = Relater(scene, self.router)
        self._found: dict[Description, Fits] = {}
        self._narrowed: dict[tuple[object, ...], Fits] = {}

    @property
    def knows_the_operator(self) -> bool:
        """Whether "my" can be looked up, because the scene lists the operator as an owner."""
        return self.operator.casefold() in self._catalogue.owners

    def find(self, description: Description) -> Fits:
        """The looseness of each match. An unresolved pronoun inside the description narrows nothing."""
        if description not in self._found:
            parts = description.parts
            found = _union(map(self.find, parts)) if parts else self.among(description, self._kind(description))
            self._found[description] = found
        return self._found[description]

    def best(self, description: Description) -> list[str]:
        if description.parts:
            return list(dict.fromkeys(id for part in description.parts for id in self.best(part)))
        return tightest(self.find(description), is_several(description))

    def among(self, description: Description, fits: Fits) -> Fits:
        """Those of `fits` that have the description's features. Its noun is not looked at."""
        scene = self.scene
        for wanted in description.attributes:
            fits = self._having(wanted, fits)
        if description.owner and description.sort != Sort.PERSON:
            fits = self._keep(fits, ((id, self._owner(id, description.owner)) for id in fits))
        if description.sort in (Sort.GROUND, Sort.SPACE) and set(description.states) - {State.EMPTY, State.OCCUPIED}:
            return {}
        for state in description.states:
            fits = {id: looseness for id, looseness in fits.items() if features.is_in_state(scene, id, state)}
        for relation in sorted(description.relations, key=lambda relation: relation.other.rank in EXTREMES):
            if fits and _narrows(relation):
                fits = self._related(fits, _underfoot(relation) if description.sort == Sort.GROUND else relation)
        for excepted in description.excepting:
            barred = set(self.excepted(excepted, fits))
            fits = {id: looseness for id, looseness in fits.items() if id not in barred}
        return self._ranked(description, fits)

    def excepted(self, exception: Description, ids: Collection[str]) -> list[str]:
        """None of them, where the scene cannot tell which it is: "all the dressers but Mei's"."""
        are_places = any(id in self.scene.spaces or id in self.scene.storeys for id in ids)
        if exception.sort in AREAS and not are_places:
            exception = Description(relations=(Relation(Link.AT, exception),))  # "all the lights but the kitchen"
        fits = self.within(exception, ids)
        is_unknown = len(fits) == len(ids) > 1 and min(fits.values()) >= UNCHECKED
        return [] if is_unknown else tightest(fits, plural=True)

    def within(self, description: Description, fits: Iterable[str]) -> Fits:
        """Those of these ids that the description fits, "the white one" included."""
        if description.parts:
            return _union(self.within(part, fits) for part in description.parts)
        is_of_any_kind = not (description.noun or description.ids or description.level)
        if is_of_any_kind and description.sort in (Sort.ANY, Sort.THING):
            return self.among(description, dict.fromkeys(fits, 0))
        kind = self._kind(description)
        return self.among(description, {id: kind[id] for id in fits if id in kind})

    def _kind(self, description: Description) -> Fits:
        """What the noun alone may mean."""
        scene, sort = self.scene, description.sort
        if description.ids:
            return {id: 0 for id in description.ids if id == scene.robot.id or features.entity(scene, id)}
        if sort == Sort.STOREY:
            return storeys_at(scene, description.level)
        if sort in (Sort.THING, Sort.ANY) and not description.noun and not description.use:
            return self._anything(description)
        return self._catalogue.named(sort, description.noun, description.use, self._lenient)

    def _anything(self, description: Description) -> Fits:
        """Where the description says where to look, only there."""
        for relation in locations(description):
            if not is_unresolved(relation.other):
                holders = self.find(relation.other)
                if not holders.keys() & self.scene.storeys and relation.other.sort != Sort.BUILDING:
                    return {id: 0 for holder in holders for id in self.scene.contents(holder)}
        return dict.fromkeys(self.scene.things, 0)

    def _related(self, fits: Fits, relation: Relation) -> Fits:
        other = relation.other
        if other.parts and relation.link in (Link.WITH, Link.NEAR) and not other.either and not relation.negated:
            for part in other.parts:
                fits = self._related(fits, Relation(relation.link, part))
            return fits
        if relation.link == Link.BETWEEN:
            found = self._relater.between(fits, *(self.find(part) for part in other.parts[:2]))
        else:
            found = self._relater.relate(fits, relation.link, other, self.find(other))
        if relation.negated:
            return {id: looseness for id, looseness in fits.items() if found.get(id, UNCHECKED) >= UNCHECKED}
        return self._keep(fits, found.items())

    def _ranked(self, description: Description, fits: Fits) -> Fits:
        anchors = [relation for relation in description.relations if relation.link in _RANKS]
        rank = _RANKS[anchors[0].link] if anchors else description.rank
        if rank not in _RANKS.values() or not fits:
            return fits
        named = anchors and not is_unresolved(anchors[0].other)
        origins = tightest(self.find(anchors[0].other), plural=False) if named else [self.scene.robot.id]
        pool = [id for id in tightest(fits, plural=True) if id not in origins and id not in self.scene.storeys]
        sign = 1 if rank == "nearest" else -1
        kept: Fits = {}
        for origin in origins[:_ORIGINS]:
            away = {id: sign * self._relater.distance(origin, id) for id in pool}
            limit = sorted(away.values())[: description.count or 1][-1:]
            kept |= {id: fits[id] for id in pool if away[id] <= limit[0]}
        return kept

    def _having(self, wanted: str, fits: Fits) -> Fits:
        """Remembered, because the readings of a sentence ask about "the grey chair" in many different places."""
        if (key := (wanted, *fits.items())) not in self._narrowed:
            self._narrowed[key] = self._keep(fits, ((id, self._attribute(id, wanted)) for id in fits))
        return self._narrowed[key]

    def _attribute(self, id: str, wanted: str) -> int | None:
        it = features.entity(self.scene, id)
        if isinstance(it, Space) and wanted in _LEVELS:  # "the lower kitchen"
            return 0 if it.storey in storeys_at(self.scene, _LEVELS[wanted]) else UNCHECKED
        return features.attribute(it, wanted, self.names) if it else None

    def _owner(self, id: str, wanted: str) -> int | None:
        it, owners = features.entity(self.scene, id), self._catalogue.owners
        looseness = features.owner(it, wanted, self.operator, owners) if it else None
        if looseness is not None or not isinstance(it, Thing) or it.owner:
            return looseness
        room = self.scene.spaces.get(self.scene.place_of(id))  # "Sam's wardrobe" is the one in Sam's room
        of_the_room = features.owner(room, wanted, self.operator, owners) if room else None
        if of_the_room is None or (of_the_room > 0 and abilities.is_loose(it)):
            return None
        return of_the_room + STRETCHED

    @staticmethod
    def _keep(fits: Fits, verdicts: Iterable[tuple[str, int | None]]) -> Fits:
        """Stretches add up; being narrower counts once."""
        return {id: (fits[id] + (more & ~NARROWER)) | (more & NARROWER) for id, more in verdicts if more is not None}


def tightest(fits: Fits, plural: bool) -> list[str]:
    """The closest matches. "The lamps" takes in the floor lamps, where "the lamp" prefers a plain one."""
    limit = min(fits.values(), default=0) | (NARROWER if plural else 0)
    return [id for id, looseness in fits.items() if looseness <= limit]


def _narrows(relation: Relation) -> bool:
    """Not "nearest the sofa", which ranks; nor "next to Sam", who is not on the map."""
    is_by_someone = relation.link in (Link.NEAR, Link.WITH) and relation.other.sort == Sort.PERSON
    return relation.link not in _RANKS and not (is_unresolved(relation.other) or is_by_someone)


def _underfoot(relation: Relation) -> Relation:
    """The floor of the kitchen is that room's own, where the bathroom of a bedroom is the room next to it."""
    return Relation(Link.UNDER, relation.other, relation.negated)


def _union(all_fits: Iterable[Fits]) -> Fits:
    merged: Fits = {}
    for fits in all_fits:
        merged |= {id: min(looseness, merged.get(id, looseness)) for id, looseness in fits.items()}
    return merged
