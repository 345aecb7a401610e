"""What has been spoken of so far, and so what "it", "the other one" and "the same floor" mean."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from backend.agents.abilities import is_loose
from backend.agents.matching import Matcher, is_unresolved
from backend.agents.rewriting import pinned
from backend.agents.shared import Referent, Role
from backend.messages.request import Description, Link, Quantity, Relation, Sort
from backend.world.taxonomy import singular, taxonomy

Suits = Callable[[str], bool]
_REACH = 16  # how many referents back a pronoun may look
_DEFINITE = (Quantity.THE, Quantity.BARE)


class Salience:
    """`earlier` referents serve pronouns alone. Those of this request also narrow definite descriptions."""

    def __init__(self, matcher: Matcher, earlier: Iterable[Referent], said: list[Description]) -> None:
        self._matcher, self._scene = matcher, matcher.scene
        self._earlier = [
            replace(r, ids=ids) for r in earlier if (ids := tuple(matcher.find(pinned(r.description, r.ids))))
        ]
        self._said = said
        self.referents: list[Referent] = []
        self.horizon: int | None = None  # a pronoun looks only at referents before this: not at its own task's theme
        self.in_hand: set[str] = set()  # fetched, and not yet sent anywhere
        self.rooms: list[tuple[str, ...]] = []  # that the words have pointed to, oldest first

    def note(self, description: Description, ids: Iterable[str], role: Role) -> None:
        """Remember a description's meaning, and that of the places and holders named within it."""
        scene, ids = self._scene, tuple(ids)
        around = {place for id in ids if id not in scene.storeys for place in self._surroundings(id)}
        for inner in _anchors(description):
            if not is_unresolved(inner) and (met := [id for id in self._matcher.find(inner) if id in around]):
                self.referents.append(Referent(inner, tuple(met), Role.ANCHOR))
        if ids:
            self.referents.append(Referent(description, ids, role))
        if ids and ids[0] not in scene.storeys and (description.relations or ids[0] in scene.spaces or description.ids):
            self.rooms.append(tuple(dict.fromkeys(scene.place_of(id) for id in ids if id not in scene.portals)))

    def join(self, description: Description, ids: Iterable[str], role: Role) -> None:
        """After "the mug and the book", neither alone is "it"."""
        parts = {part.at for part in description.parts}
        self.referents = [
            replace(r, role=Role.ASIDE) if r.description.at in parts and r.role == role else r for r in self.referents
        ]
        self.referents.append(Referent(description, tuple(ids), role))

    def resolved(
        self, description: Description, suits: Suits | None = None, holders_first: bool = False
    ) -> Description:
        """The description with whatever leans on the conversation replaced by ids, at every depth."""
        if description.parts:
            return replace(description, parts=tuple(self.resolved(part, suits) for part in description.parts))
        description = self._placed(description)
        description = replace(description, relations=tuple(map(self._relation, description.relations)))
        if description.ids:
            return description
        unfeatured = replace(description, words="", at=0, plural=False, count=None, quantity=Quantity.BARE)
        if unfeatured == Description(pronoun="one") and description.quantity in (Quantity.THE, Quantity.ALL):
            description = replace(
                description, pronoun="them" if description.plural else "it"
            )  # "that one", "both pairs"
        if description.pronoun == "one":
            description = self._with_a_noun(description, suits)
        elif description.pronoun in ("it", "them") and (ids := self._antecedent(description, suits, holders_first)):
            plural = len(ids.ids) > 1 and (description.plural or _is_plural(ids))
            settled = ids.role == Role.THEME or ids.description.quantity == Quantity.ALL or bool(ids.description.parts)
            inherited = Quantity.ALL if plural and settled else ids.description.quantity
            quantity = description.quantity if description.quantity != Quantity.THE else inherited
            count = description.count or (None if settled else ids.description.count)
            return replace(
                description, pronoun="", same=False, ids=ids.ids, plural=plural, quantity=quantity, count=count
            )
        elif description.pronoun == "there" and (place := self._last_place(suits)):
            return replace(description, pronoun="", ids=place)
        elif description.pronoun == "nearby" or (description.same and description.sort == Sort.SPACE):
            themes = [self._scene.place_of(r.ids[0]) for r in self.referents if r.role == Role.THEME][-1:]
            rooms = self.rooms[-1] if self.rooms else tuple(themes) or (self._scene.robot.place,)
            return replace(description, pronoun="", same=False, ids=rooms)
        elif description.pronoun in ("here", "start"):
            return replace(description, pronoun="", ids=(self._scene.robot.place,))
        elif description.sort == Sort.STOREY and (description.same or description.level == "same"):
            return replace(description, ids=tuple(self.storeys() or [self._scene.storey_of(self._scene.robot.id)]))
        if description.other:
            description = self._without_the_known(description)
        return description

    def recalled(self, ids: list[str]) -> list[str]:
        """Those of the ids that were spoken of last, or else that are in the rooms spoken of last."""
        scene = self._scene
        for referent in reversed(self.referents):
            if known := [id for id in ids if id in referent.ids]:
                if len(known) == 1 or referent.role == Role.THEME:
                    return known
                ids = known
        for rooms in reversed(self.rooms):
            if there := [id for id in ids if id not in scene.storeys and not set(rooms).isdisjoint(self._places(id))]:
                return there
        return ids

    def named(self, ids: list[str]) -> list[str]:
        """Those of the ids that the request has already singled out."""
        known = {
            id
            for referent in self.referents
            if len(referent.ids) == 1 or referent.role == Role.THEME
            for id in referent.ids
        }
        return [id for id in ids if id in known]

    def storeys(self) -> list[str]:
        return list(dict.fromkeys(self._scene.storey_of(room) for rooms in self.rooms[-1:] for room in rooms))

    def _placed(self, description: Description) -> Description:
        """ "The table there", "the lamp in that room": the latest place spoken of that has one."""
        for index, relation in enumerate(description.relations):
            other = relation.other
            is_that_room = (
                other.sort == Sort.SPACE
                and other.quantity == Quantity.THE
                and not (
                    other.noun or other.relations or other.owner or other.attributes or other.states or other.other
                )
            )
            if (
                (other.pronoun == "there" or is_that_room)
                and not other.ids
                and relation.link in (Link.IN, Link.AT, Link.ON, Link.FROM)
            ):
                for ids in self._places_spoken_of(rooms_only=is_that_room):
                    there = replace(relation, other=replace(other, pronoun="", same=False, ids=ids))
                    placed = replace(
                        description,
                        relations=(*description.relations[:index], there, *description.relations[index + 1 :]),
                    )
                    if self._matcher.find(placed):
                        return placed
        return description

    def _places_spoken_of(self, rooms_only: bool) -> Iterator[tuple[str, ...]]:
        scene, recent = self._scene, [*self._earlier, *self.referents][::-1]
        for referent in recent:
            is_a_holder = referent.role == Role.HOLDER and referent.ids[0] in scene.things
            if referent.ids[0] in scene.spaces or (is_a_holder and not rooms_only):
                yield referent.ids
        for referent in recent:
            yield (
                tuple(dict.fromkeys(scene.place_of(id) for id in referent.ids if id not in scene.storeys))
                or referent.ids
            )

    def _relation(self, relation: Relation) -> Relation:
        """ "The kitchen" inside a description is the one already spoken of, where there is one."""
        holds = None if relation.link not in (Link.IN, Link.FROM, Link.ON) else self._holds_something
        other = self.resolved(relation.other, holds, holders_first=holds is not None)
        is_definite = other.quantity in _DEFINITE and not (other.parts or other.other or is_unresolved(other))
        if is_definite and other.sort in (Sort.SPACE, Sort.THING) and len(ids := self._matcher.best(other)) > 1:
            is_generic = other.sort == Sort.SPACE and not other.noun and not other.relations
            known = self.recalled(ids)
            if len(known) < len(ids) or (is_generic and (known := [self._scene.robot.place])):
                other = replace(other, ids=tuple(known), same=True)
        return replace(relation, other=other)

    def _holds_something(self, id: str) -> bool:
        return bool(self._scene.children(id)) or any(r.role == Role.HOLDER and id in r.ids for r in self.referents)

    def _antecedent(self, pronoun: Description, suits: Suits | None, as_holder: bool) -> Referent | None:
        """The latest thing that agrees in number and can play the part. What was acted on comes before what was not."""
        scene = self._scene
        own = self.referents[: self.horizon]
        if pronoun.plural and (together := self._together(pronoun, own)):
            return together
        appliances = {r.ids for r in own if r.role == Role.HOLDER and not self._is_luggage(r.ids[0])}

        any_thing = [
            r.ids[0]
            for r in own or self._earlier
            if r.ids[0] not in scene.spaces and r.role not in (Role.ASIDE, Role.ANCHOR)
        ]

        def order(referent: Referent) -> tuple[bool, ...]:
            is_place = referent.ids[0] not in scene.things and referent.ids[0] not in scene.portals
            is_prominent = (
                referent.role in ((Role.HOLDER,) if as_holder else (Role.THEME,)) or referent.role == Role.MENTIONED
            )
            return (
                is_place and (suits is None or not suits(referent.ids[0]) or any(map(suits, any_thing))),
                suits is not None
                and not any(map(suits, referent.ids))
                and referent.role not in (Role.THEME, Role.MENTIONED),
                _is_plural(referent) != pronoun.plural
                and not pronoun.same
                and not (pronoun.count and pronoun.count < len(referent.ids)),
                suits is not None and not any(map(suits, referent.ids)),
                referent not in own,
                referent.role == Role.ANCHOR and not as_holder,
                referent.role == Role.ASIDE,
                not is_prominent and not (as_holder and self._holds_the_last_theme(referent)),
                not as_holder and referent.ids in appliances,
            )

        recent = [r for r in reversed([*self._earlier, *own]) if r.ids[0] not in scene.storeys]
        best = min(recent[:_REACH], key=order, default=None)
        is_a_room = best is not None and best.ids[0] in scene.spaces and suits is not None and not suits(best.ids[0])
        return None if is_a_room else best

    def _is_luggage(self, id: str) -> bool:
        thing = self._scene.things.get(id)
        return thing is not None and is_loose(thing) and not taxonomy().is_a(thing.category, "appliance")

    def _holds_the_last_theme(self, referent: Referent) -> bool:
        """In "take the milk from the fridge and close it", the fridge."""
        themes = [r for r in self.referents[: self.horizon] if r.role == Role.THEME][-1:]
        held = (
            holder.id
            for theme in themes
            for id in theme.ids
            if id in self._scene.things
            for holder in self._scene.holders(id)
        )
        return (referent.role == Role.THEME and not self._is_luggage(referent.ids[0])) or not set(held).isdisjoint(
            referent.ids
        )

    def _together(self, pronoun: Description, own: list[Referent]) -> Referent | None:
        """ "Pick up the mug. Pick up the book. Put them away": several things spoken of one by one make one "them"."""
        things = [r for r in own if r.ids[0] in self._scene.things]
        said = [r for r in things if r.role == Role.THEME] or [r for r in things if r.role == Role.MENTIONED]
        is_in_hand = [r for r in said if r.ids[0] in self.in_hand]
        said = is_in_hand if len(is_in_hand) > 1 else said
        is_a_group = said and _is_plural(said[-1]) and len(said[-1].ids) >= (pronoun.count or 1)
        if not said or (is_a_group and len(is_in_hand) < 2 and "both" not in pronoun.words.lower()):
            return None
        ids = tuple(dict.fromkeys(id for referent in said for id in referent.ids))
        if len(ids) == 1 and "both" in pronoun.words.lower():
            ids += tuple(r.ids[0] for r in things[-1:] if r.role == Role.HOLDER)
        is_settled = all(len(r.ids) == 1 or r.role == Role.THEME or _is_plural(r) for r in said)
        return Referent(replace(pronoun, plural=True), ids, Role.THEME) if len(ids) > 1 and is_settled else None

    def _last_place(self, suits: Suits | None) -> tuple[str, ...]:
        scene = self._scene
        for referent in reversed([*self._earlier, *self.referents[self.horizon :], *self.referents[: self.horizon]]):
            is_a_place = referent.ids[0] in scene.spaces or (
                referent.role in (Role.HOLDER, Role.ANCHOR) and referent.ids[0] in scene.things
            )
            if is_a_place and (suits is None or any(map(suits, referent.ids))):
                return referent.ids
        return ()

    def _with_a_noun(self, description: Description, suits: Suits | None) -> Description:
        """ "The red one" is of the last kind spoken of that has a red one: a thing before a place, and before its holder."""
        holders = {anchor for said in self._said for anchor in _anchors(said)}
        before = sorted(
            (d for d in self._said if d.noun and d.at < description.at), key=lambda d: (d in holders, -d.at)
        )
        kinds = [(d.sort, d.noun) for d in (*before, *(r.description for r in reversed(self._earlier))) if d.noun]
        things = self._scene.things
        kinds += [(Sort.THING, things[r.ids[0]].category) for r in reversed(self._earlier) if r.ids[0] in things]
        kinds.sort(key=lambda kind: kind[0] != Sort.THING)
        options = [replace(description, sort=sort, noun=noun, pronoun="") for sort, noun in dict.fromkeys(kinds)]
        fitting = (option for option in options if any(map(suits or bool, self._matcher.find(option))))
        return next(fitting, options[0] if options else description)

    def _without_the_known(self, description: Description) -> Description:
        fits = self._matcher.find(description)
        known = {id for r in self.referents if len(r.ids) < len(fits) for id in r.ids}
        if known.isdisjoint(fits):
            known = {id for r in self._earlier if len(r.ids) < len(fits) for id in r.ids}
        return (
            replace(description, excepting=(*description.excepting, pinned(description, known & fits.keys())))
            if known & fits.keys()
            else description
        )

    def _places(self, id: str) -> tuple[str, ...]:
        portal = self._scene.portals.get(id)
        return portal.spaces if portal else (self._scene.place_of(id),)

    def _surroundings(self, id: str) -> Iterator[str]:
        yield from self._places(id)
        yield self._scene.storey_of(id)
        if id in self._scene.things:
            yield from (holder.id for holder in self._scene.holders(id))


def _is_plural(referent: Referent) -> bool:
    """Jeans are "them", though there is one pair."""
    said = referent.description
    if said.count == 1 or said.either:
        return False
    return (
        bool(said.parts or said.plural or (said.count or 0) > 1 or said.pronoun == "them")
        or singular(said.noun) != said.noun
    )


def _anchors(description: Description) -> Iterator[Description]:
    """The places and holders that a description is located by, outermost first."""
    for part in description.parts or (description,):
        for relation in part.relations:
            if relation.link in (Link.IN, Link.ON, Link.AT, Link.FROM) and not relation.negated:
                yield from _anchors(relation.other)
                yield relation.other


def loosened(description: Description) -> Description:
    """Without the narrowing that `Salience.resolved` guessed at."""
    relations = tuple(
        replace(r, other=loosened(replace(r.other, ids=(), same=False) if r.other.same and r.other.noun else r.other))
        for r in description.relations
    )
    return replace(description, relations=relations)
