"""Putting what was spoken of in place of "it", "there", "the other one" and "the same floor"."""

from collections.abc import Iterator
from itertools import compress

from msgspec.structs import replace

from backend.agents import describing
from backend.agents.antecedents import Antecedents, is_plural, stated_count
from backend.agents.describing import LOCATING, is_definite, is_plain, is_that_room, is_unresolved
from backend.agents.matching import Matcher
from backend.agents.needs import Need
from backend.agents.rewriting import pinned
from backend.agents.salience import Salience
from backend.agents.shared import Referent, Role
from backend.language.unification import located
from backend.messages.request import Description, Link, Quantity, Relation, Sort

_POSSESSORS = 8  # how many referents back "its" may look


class Resolver:
    """`said` are all the descriptions of the request."""

    def __init__(self, salience: Salience, matcher: Matcher, said: list[Description]) -> None:
        self._salience, self._matcher, self._scene, self._said = salience, matcher, matcher.scene, said
        self._antecedents = Antecedents(salience, matcher)

    def resolved(self, description: Description, need: Need | None = None) -> Description:
        """The description with whatever leans on the conversation replaced by ids, at every depth."""
        if description.parts:
            each = need and need._replace(holders_first=False)
            return replace(description, parts=tuple(self.resolved(part, each) for part in description.parts))
        description = self._placed(description)
        description = replace(
            description, relations=tuple(self._relation(r, description) for r in description.relations)
        )
        if description.ids:
            return description
        description = self._bound(description, need)
        is_open = not description.ids and describing.is_the_rest(description)
        return self._without_the_known(description) if is_open else description

    def loose_list(self, pronoun: Description, need: Need) -> list[tuple[Description, Description]]:
        """Where a pronoun means a list that was only mentioned: each item as it was said, and what it may mean."""
        is_whole = pronoun.pronoun in ("it", "them") and is_plain(pronoun) and not pronoun.excepting
        referent = self._antecedents.of(pronoun, need) if is_whole and pronoun.quantity != Quantity.ANY else None
        if referent is None or referent.role == Role.THEME or referent.description.either:
            return []
        said = {(d.at, d.words): d for d in self._said if not d.parts}
        items = [(said.get((part.at, part.words)), part) for part in referent.description.parts]
        return [(slot, part) for slot, part in items if slot and not is_unresolved(part)]

    def _bound(self, description: Description, need: Need | None) -> Description:
        pronoun, robot = _pronoun(description), self._scene.robot
        if pronoun == "one":
            is_a_position = is_plain(description) and (description.rank.isdigit() or description.rank == "last")
            return self._in_the_list(description) if is_a_position else self._with_a_noun(description, need)
        if pronoun in ("it", "them"):
            antecedent = self._antecedents.of(replace(description, pronoun=pronoun), need)
            return _standing_for(description, antecedent) if antecedent else description
        if pronoun == "there":
            return _at(description, self._last_place(description, need))
        if pronoun == "nearby" or (description.same and description.sort == Sort.SPACE):
            return replace(_at(description, self._same_rooms(description)), same=False)
        if pronoun == "pair":  # "the door between them"
            rooms = [*dict.fromkeys(room for rooms in reversed(self._salience.rooms) for room in rooms)]
            return _at(description, tuple(rooms[:2]))
        if pronoun in ("here", "start"):
            return _at(description, (robot.place,))
        if describing.is_the_same_storey(description):
            return replace(description, ids=tuple(self._salience.storeys() or [self._scene.storey_of(robot.id)]))
        return description

    def _in_the_list(self, description: Description) -> Description:
        """What "the first" or "the latter" is. With no list before it, it stays unresolved."""
        items = self._last_list()
        position = len(items) if description.rank == "last" else int(description.rank)
        if not 0 < position <= len(items):
            return description
        item = items[position - 1]
        return replace(pinned(item.description, item.ids), words=description.words, at=description.at)

    def _last_list(self) -> list[Referent]:
        for referents in (self._salience.before, self._salience.earlier):
            for whole in reversed(referents):
                if parts := whole.description.parts:
                    found = ((part, tuple(self._matcher.within(part, whole.ids))) for part in parts)
                    return [Referent(part, ids, whole.role) for part, ids in found]
            prominent = [r for r in referents if r.role in (Role.THEME, Role.MENTIONED)]
            things = [*{r.ids: r for r in prominent if r.ids[0] in self._scene.things}.values()]
            if len(things) > 1:
                return things
            if things and referents is self._salience.earlier:  # as an answer listed them
                return [Referent(Description(), (id,), Role.MENTIONED) for id in things[0].ids]
        return []

    def _same_rooms(self, description: Description) -> tuple[str, ...]:
        """The latest rooms of the kind named that the words have pointed to, or that held something spoken of."""
        scene, salience = self._scene, self._salience
        kind = self._matcher.find(describing.kind_of(description)) if description.noun else scene.spaces
        themes = (r for r in reversed(salience.referents) if r.role == Role.THEME)
        around = (self._rooms_of(r) for r in (*themes, *(salience.latest_first if description.noun else ())))
        for rooms in (*reversed(salience.rooms), *around, salience.restricted, (scene.robot.place,)):
            if fitting := tuple(room for room in rooms if room in kind):
                return fitting
        return ()

    def _placed(self, description: Description) -> Description:
        """For "the table there" or "the lamp in that room": the latest place spoken of that has one."""
        description = self._possessed(description)
        if description.sort == Sort.PORTAL and self._salience.restricted:
            relations = (replace(r, other=self._as_restricted(r.other)) for r in description.relations)
            return replace(description, relations=tuple(relations))
        for relation in description.relations:
            other = relation.other
            is_a_room = is_that_room(other) and not other.noun and is_plain(other)
            if relation.link in LOCATING and (is_a_room or (other.pronoun == "there" and not other.ids)):
                for ids in self._places_spoken_of(rooms_only=is_a_room):
                    there = replace(relation, other=replace(other, pronoun="", same=False, ids=ids))
                    relations = (there if r is relation else r for r in description.relations)
                    if self._matcher.find(placed := replace(description, relations=tuple(relations))):
                        return placed
                if other.same and not self._salience.rooms:  # "the TV and the lamp in the same room"
                    return replace(description, relations=tuple(r for r in description.relations if r is not relation))
        return description

    def _possessed(self, description: Description) -> Description:
        """For "its door" or "its shelf": the latest room or thing that has one or is on one, if any is."""
        its = next((r for r in description.relations if r.other.pronoun == "its"), None)
        if its is None:
            return description
        plain = replace(description, relations=tuple(r for r in description.relations if r is not its))
        referents, before = self._salience.latest_first[:_POSSESSORS], self._salience.before
        referents = [referent for referent in referents if referent.ids[0] not in self._scene.storeys]
        for referent in sorted(referents, key=lambda referent: (referent not in before, referent.role == Role.ANCHOR)):
            owner = Description("it", sort=referent.description.sort, ids=referent.ids)
            for link in (Link.AT, Link.WITH) if referent.ids[0] in self._scene.things else (Link.AT,):
                if self._matcher.find(owned := located(plain, link, owner)):
                    return owned
        return plain

    def _as_restricted(self, room: Description) -> Description:
        """In "stay out of the study and close the door to that room", the study."""
        if room.parts:
            return replace(room, parts=tuple(map(self._as_restricted, room.parts)))
        is_pointed_at = is_that_room(room) or (room.sort == Sort.SPACE and room.words.lower().startswith("that "))
        ids = tuple(self._matcher.within(room, self._salience.restricted)) if is_pointed_at else ()
        return replace(room, same=False, ids=ids) if ids else room

    def _places_spoken_of(self, rooms_only: bool) -> Iterator[tuple[str, ...]]:
        scene, recent = self._scene, self._salience.latest_first
        for referent in recent:
            is_a_holder = referent.role == Role.HOLDER and referent.ids[0] in scene.things
            if referent.ids[0] in scene.spaces or (is_a_holder and not rooms_only):
                yield referent.ids
        yield from (self._rooms_of(referent) or referent.ids for referent in recent)

    def _rooms_of(self, referent: Referent) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._scene.place_of(id) for id in referent.ids if id not in self._scene.storeys))

    def _relation(self, relation: Relation, whole: Description) -> Relation:
        """Inside a description, "the kitchen" is the one already spoken of, where there is one."""
        other = relation.other
        if relation.link == Link.WITH and other.pronoun == "them" and other.count:  # "the room that has six of them"
            other = replace(other, pronoun="one")
        if describing.is_the_same_storey(other) and not other.ids:
            other = replace(other, ids=self._same_storey(relation, whole))
        other = self.resolved(other, self._need_of(relation, whole))
        if relation.other.pronoun in ("it", "them") and whole.noun and not relation.negated:
            return self._fitting(replace(relation, other=other), whole)
        is_narrowable = is_definite(other) and not (other.parts or other.other or is_unresolved(other))
        if is_narrowable and other.sort in (Sort.SPACE, Sort.THING) and len(ids := self._matcher.best(other)) > 1:
            if len(known := self._salience.recalled(ids)) < len(ids):
                other = replace(other, ids=tuple(known), same=True)
            elif is_that_room(other) and other.words.lower().startswith(("the ", "this ", "that ")):
                other = replace(other, ids=(self._scene.robot.place,), same=True)
        return replace(relation, other=other)

    def _fitting(self, likeliest: Relation, whole: Description) -> Relation:
        """For "the glass beside them": the latest thing spoken of that has one there, if the likeliest has none."""
        kind, said = replace(whole, relations=()), likeliest.other
        links = (likeliest.link, Link.NEAR) if likeliest.link == Link.WITH else (likeliest.link,)
        others = [said, *(pinned(said, referent.ids) for referent in self._salience.latest_first[:_POSSESSORS])]
        relations = (Relation(link, other) for other in others if other.ids for link in links)
        is_bound = likeliest.link in LOCATING and said.ids  # "the pen in it" must be reported missing
        fitting = (relation for relation in relations if self._matcher.find(replace(kind, relations=(relation,))))
        return likeliest if is_bound else next(fitting, likeliest)

    def _same_storey(self, relation: Relation, whole: Description) -> tuple[str, ...]:
        """The first with such a thing, of the storey at hand and those named. "That floor" was named."""
        named = [d for d in self._said if d.sort == Sort.STOREY and d.at < relation.other.at and not is_unresolved(d)]
        storeys = [tuple(self._matcher.find(d)) for d in sorted(named, key=lambda d: -d.at)]
        storeys.insert(0 if relation.other.same else 1, tuple(self._salience.storeys()))
        kind = describing.kind_of(whole)
        is_fitting = (
            ids and self._matcher.find(located(kind, Link.ON, pinned(relation.other, ids))) for ids in storeys
        )
        return next(compress(storeys, is_fitting), ())

    def _need_of(self, relation: Relation, whole: Description) -> Need | None:
        """What "it" must be in "the pen on it", "the pen from it" and "the room next to it"."""
        scene, link = self._scene, relation.link
        if link == Link.ON:
            return Need(Role.ANCHOR, lambda id: id in scene.things and self._holds_something(id), holders_first=True)
        if link in (Link.IN, Link.FROM):
            return Need(Role.ANCHOR, self._holds_something, holders_first=True)
        if whole.sort == Sort.PORTAL and relation.other.pronoun == "one":
            return Need(Role.ANCHOR, scene.spaces.__contains__)
        is_a_room = link == Link.NEAR and whole.sort == Sort.SPACE and relation.other.pronoun == "it"
        return Need(Role.ANCHOR, scene.spaces.__contains__) if is_a_room else None

    def _holds_something(self, id: str) -> bool:
        is_a_destination = any(r.role == Role.HOLDER and id in r.ids for r in self._salience.referents)
        return is_a_destination or bool(self._scene.children(id))

    def _last_place(self, there: Description, need: Need | None) -> tuple[str, ...]:
        scene, salience = self._scene, self._salience
        holders = (Role.HOLDER, Role.ANCHOR, *([Role.MENTIONED] if "inside" in there.words.lower() else []))
        places = [
            referent.ids
            for referent in reversed([*salience.earlier, *salience.referents[salience.horizon :], *salience.before])
            if (referent.role in holders and referent.ids[0] in scene.things) or referent.ids[0] in scene.spaces
        ]
        if need is None:
            return next(iter(places), ())
        places += [r.ids for r in salience.latest_first if r.role == Role.MENTIONED and r.ids[0] in scene.things]
        able = [ids for ids in places if any(map(need.able, ids))]
        return min(able, key=lambda ids: bool(need.origin) and not all(map(need.useful, ids)), default=())

    def _with_a_noun(self, description: Description, need: Need | None) -> Description:
        """The last kind spoken of that has a red one, for "the red one": a thing before its holder or a place."""
        holders = {anchor for said in self._said for anchor in describing.anchors(said)}
        if need and need.role == Role.THEME:
            destinations = {r.description.at for r in self._salience.referents if r.role == Role.HOLDER}
            holders |= {said for said in self._said if said.at in destinations}
        before = sorted((d for d in self._said if d.at < description.at), key=lambda d: (d in holders, -d.at))
        earlier, things = self._salience.earlier[::-1], self._scene.things
        kinds = [(d.sort, d.noun) for d in (*before, *(r.description for r in earlier)) if d.noun]
        kinds += [(Sort.THING, things[r.ids[0]].category) for r in earlier if r.ids[0] in things]
        kinds.sort(key=lambda kind: kind[0] != Sort.THING)
        marks = {*description.states, *description.attributes}
        kinds = [(d.sort, d.noun) for d in before if d.noun and marks & {*d.states, *d.attributes}] + kinds
        options = [replace(description, sort=sort, noun=noun, pronoun="") for sort, noun in dict.fromkeys(kinds)]
        fitting = (option for option in options if any(map(need.able if need else bool, self._matcher.find(option))))
        return next(fitting, options[0] if options else description)

    def _without_the_known(self, description: Description) -> Description:
        fits = self._matcher.find(description)
        others = [r for r in self._salience.referents if r.description.other and fits.keys() >= set(r.ids)]
        is_pointed_at = description.words.lower().startswith("that ")
        if others and (is_pointed_at or others[-1].description.at == description.at):  # it is the same other one
            return replace(description, ids=others[-1].ids)
        referents = self._salience.referents
        visited = [replace(r, ids=self._rooms_of(r)) for r in referents if r.role in (Role.THEME, Role.HOLDER)]
        for spoken_of in (referents, visited, self._salience.earlier):
            if known := [id for r in spoken_of if not fits.keys() <= set(r.ids) for id in r.ids if id in fits]:
                return replace(description, excepting=(*description.excepting, pinned(description, known)))
        return description


def loosened(description: Description) -> Description:
    """Without the narrowing that `Resolver.resolved` guessed at."""
    relations = tuple(
        replace(r, other=loosened(replace(r.other, ids=(), same=False) if r.other.same and r.other.noun else r.other))
        for r in description.relations
    )
    return replace(description, relations=relations)


def _pronoun(description: Description) -> str:
    """With nothing to narrow it, "that one" is "it" and "both pairs" is "them"."""
    unfeatured = replace(description, words="", at=0, plural=False, count=None, quantity=Quantity.BARE)
    if unfeatured == Description(pronoun="one") and description.quantity in (Quantity.THE, Quantity.ALL):
        return "them" if description.plural else "it"
    return description.pronoun


def _at(description: Description, ids: tuple[str, ...]) -> Description:
    return replace(description, pronoun="", ids=ids) if ids else description


def _standing_for(pronoun: Description, antecedent: Referent) -> Description:
    said, ids = antecedent.description, antecedent.ids
    plural = len(ids) > 1 and (pronoun.plural or is_plural(antecedent) or antecedent.role == Role.THEME)
    is_settled = antecedent.role == Role.THEME or said.quantity == Quantity.ALL or bool(said.parts)
    inherited = Quantity.ALL if plural and is_settled else said.quantity
    quantity = inherited if is_definite(pronoun) else pronoun.quantity
    count = (stated_count(pronoun) if len(ids) == 1 else pronoun.count) or (
        None if is_settled or pronoun.excepting else said.count
    )
    return replace(pronoun, pronoun="", same=False, ids=ids, plural=plural, quantity=quantity, count=count)
