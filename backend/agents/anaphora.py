"""Putting what was spoken of in place of "it", "there", "the other one" and "the same floor"."""

from msgspec.structs import replace

from backend.agents import describing
from backend.agents.antecedents import Antecedents, is_plural, stated_count
from backend.agents.describing import LOCATING, is_definite, is_one, is_plain, is_that_room, is_unresolved, locations
from backend.agents.kinds import Kinds
from backend.agents.matching import Matcher
from backend.agents.needs import Need
from backend.agents.rewriting import descriptions, pinned
from backend.agents.salience import Salience
from backend.agents.shared import Referent, Role
from backend.agents.whereabouts import REACH, Whereabouts
from backend.messages.request import ME, Description, Link, Quantity, Relation, Sort


class Resolver:
    """`said` are all the descriptions of the request."""

    def __init__(self, salience: Salience, matcher: Matcher, said: list[Description]) -> None:
        self._salience, self._matcher, self._scene, self._said = salience, matcher, matcher.scene, said
        self._antecedents, self._whereabouts = Antecedents(salience, matcher), Whereabouts(salience, matcher, said)
        self._kinds = Kinds(salience, matcher, said)

    def resolved(self, description: Description, need: Need | None = None) -> Description:
        """The description with whatever leans on the conversation replaced by ids, at every depth."""
        if description.parts:
            each = need and need._replace(holders_first=False)
            return replace(
                description, parts=tuple(self.resolved(part, each) for part in self.together(description).parts)
            )
        description = self._whereabouts.placed(description)
        description = replace(
            description, relations=tuple(self._relation(r, description) for r in description.relations)
        )
        if description.ids:
            return description
        description = self._bound(description, need)
        is_open = not description.ids and describing.is_the_rest(description)
        return self._without_the_known(description) if is_open else description

    def together(self, whole: Description) -> Description:
        """In "the comb and the soap on the sink", it is one sink that has both."""
        shared = (r for r in locations(whole.parts[0]) if is_one(r.other) and not is_unresolved(r.other))
        relation = next((r for r in shared if all(r in part.relations for part in whole.parts)), None)
        if relation is None or whole.either or len(places := self._matcher.best(relation.other)) < 2:
            return whole

        def at(ids: list[str]) -> tuple[Description, ...]:
            there = replace(relation, other=replace(relation.other, ids=tuple(ids)))
            return tuple(
                replace(p, relations=tuple(there if r == relation else r for r in p.relations)) for p in whole.parts
            )

        is_settled = any(d.pronoun or d.other or d.same or d.level == "same" for d in descriptions(relation.other))
        fitting = [] if is_settled else [id for id in places if all(map(self._matcher.find, at([id])))]
        return replace(whole, parts=at(fitting)) if fitting else whole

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
            return self._in_the_list(description) if is_a_position else self._kinds.filled(description, need)
        if description.noun and (description.rank.isdigit() or description.rank == "last"):
            return self._in_turn(description)
        if pronoun in ("it", "them"):
            antecedent = self._antecedents.of(replace(description, pronoun=pronoun), need)
            return _standing_for(description, antecedent) if antecedent else description
        if pronoun == "there":
            is_an_anchor = need is not None and need.role == Role.ANCHOR  # "the sofa in there" must be reported missing
            places = self._whereabouts.last_place(description, need)
            return _at(description, places or (self._whereabouts.last_place(description, None) if is_an_anchor else ()))
        if pronoun == "nearby" or (description.same and description.sort == Sort.SPACE):
            return replace(_at(description, self._whereabouts.same_rooms(description, need)), same=False)
        if need and need.origin and is_that_room(description) and not self._salience.restricted:
            return _at(description, self._whereabouts.same_rooms(description, need))
        if pronoun == "pair":  # "the door between them"
            return _at(description, self._whereabouts.pair())
        if pronoun in ("here", "start"):
            return _at(description, (robot.place,))
        if describing.is_the_same_storey(description):
            return replace(description, ids=tuple(self._salience.storeys() or [self._scene.storey_of(robot.id)]))
        return description

    def _in_turn(self, description: Description) -> Description:
        """Of two bedrooms spoken of, "the first bedroom"."""
        kind = self._matcher.find(describing.kind_of(description))
        ids = [*dict.fromkeys(r.ids[0] for r in self._salience.referents if len(r.ids) == 1 and r.ids[0] in kind)]
        position = len(ids) if description.rank == "last" else int(description.rank)
        return replace(description, ids=(ids[position - 1],), rank="") if 0 < position <= len(ids) > 1 else description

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

    def _relation(self, relation: Relation, whole: Description) -> Relation:
        """Inside a description, "the kitchen" is the one already spoken of, where there is one."""
        other = relation.other
        if relation.link == Link.WITH and other.pronoun == "them" and other.count:  # "the room that has six of them"
            other = replace(other, pronoun="one")
        if relation.link == Link.WITH:  # "the bedroom with its own bathroom"
            other = replace(other, relations=tuple(r for r in other.relations if r.other.pronoun != "its"))
        if describing.is_the_same_storey(other) and not other.ids:
            other = replace(other, ids=self._whereabouts.same_storey(relation, whole))
        other = self.resolved(other, self._need_of(relation, whole))
        if relation.other.pronoun in ("it", "them") and whole.noun and not relation.negated:
            return self._fitting(replace(relation, other=other), whole)
        is_narrowable = is_definite(other) and not (other.count or other.parts or other.other or is_unresolved(other))
        is_narrowable &= (other.owner != ME or bool(other.noun)) and not (other.plural and other.relations)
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
        others = [said, *(pinned(said, referent.ids) for referent in self._salience.latest_first[:REACH])]
        relations = (Relation(link, other) for other in others if other.ids for link in links)
        is_bound = likeliest.link in LOCATING and said.ids  # "the pen in it" must be reported missing
        fitting = (relation for relation in relations if self._matcher.find(replace(kind, relations=(relation,))))
        return likeliest if is_bound else next(fitting, likeliest)

    def _need_of(self, relation: Relation, whole: Description) -> Need | None:
        """What "it" must be in "the pen on it", "the pen from it" and "the room next to it"."""
        scene, link = self._scene, relation.link
        if link in LOCATING and relation.other.pronoun == "one" and whole.sort == Sort.THING and whole.noun:
            things = self._matcher.find(describing.kind_of(whole))  # "the book out of one, the candle out of the other"
            return Need(Role.ANCHOR, lambda id: not things.keys().isdisjoint(scene.contents(id)))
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

    def _without_the_known(self, description: Description) -> Description:
        fits = self._matcher.find(description)
        others = [r for r in self._salience.referents if r.description.other and fits.keys() >= set(r.ids)]
        is_pointed_at = description.words.lower().startswith("that ")
        if others and (is_pointed_at or others[-1].description.at == description.at):  # it is the same other one
            return replace(description, ids=others[-1].ids)
        referents = self._salience.referents
        visited = [
            replace(r, ids=self._whereabouts.rooms_of(r)) for r in referents if r.role in (Role.THEME, Role.HOLDER)
        ]
        group = next(
            (r.ids for r in referents if (r.description.plural or r.description.parts) and fits.keys() >= set(r.ids)),
            (),
        )
        taken = {id for r in referents if len(r.ids) == 1 for id in r.ids}
        if 0 < len(rest := [id for id in group if id not in taken]) < len(group):  # "one of the two... the other"
            return replace(description, ids=tuple(rest))
        for spoken_of in (referents, visited, self._salience.earlier):
            if known := [id for r in spoken_of if not fits.keys() <= set(r.ids) for id in r.ids if id in fits]:
                return replace(description, excepting=(*description.excepting, pinned(description, known)))
        return description


def loosened(description: Description) -> Description:
    """Without the narrowing that `Resolver.resolved` guessed at."""
    relations = tuple(
        replace(r, other=loosened(replace(r.other, ids=(), same=False) if r.other.same and r.other.noun else r.other))
        for r in description.relations
        if not (description.noun and r.link == Link.NEAR and r.other.words in ("next door", "it"))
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
    if (
        antecedent.role == Role.MENTIONED
        and is_definite(pronoun)
        and said.words.lower().startswith(("one of ", "something in ", "something on "))
    ):
        quantity, count = Quantity.THE, None  # "One of the chairs is wobbly. Take it..." is about a certain one
    elif (
        antecedent.role == Role.MENTIONED and said.quantity == Quantity.ALL and pronoun.plural and not pronoun.excepting
    ):
        count = count or said.count  # "all six" must be six
    return replace(pronoun, pronoun="", same=False, ids=ids, plural=plural, quantity=quantity, count=count)
