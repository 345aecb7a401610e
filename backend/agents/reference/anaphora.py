"""Putting what was spoken of in place of "it", "there", "the other one" and "the same floor"."""

from msgspec.structs import replace

from backend.agents import describing
from backend.agents.describing import is_definite, is_one, is_plain, is_that_room, is_unresolved, locations
from backend.agents.lookup.matching import Matcher
from backend.agents.reference.antecedents import Antecedents, is_plural, stated_count
from backend.agents.reference.kinds import Kinds
from backend.agents.reference.needs import Need
from backend.agents.reference.ordinals import Ordinals, is_ordinal
from backend.agents.reference.salience import Salience
from backend.agents.reference.whereabouts import REACH, Whereabouts
from backend.agents.rewriting import descriptions, pinned
from backend.agents.shared import Referent, Role
from backend.language.grammar.unification import LOCATING, located
from backend.messages.request import ME, Description, Link, Quantity, Relation, Sort


class Resolver:
    """`said` are all the descriptions of the request."""

    def __init__(self, salience: Salience, matcher: Matcher, said: list[Description]) -> None:
        self._salience, self._matcher, self._scene, self._said = salience, matcher, matcher.scene, said
        self._antecedents, self._whereabouts = Antecedents(salience, matcher), Whereabouts(salience, matcher, said)
        self._kinds, self._ordinals = Kinds(salience, matcher, said), Ordinals(salience, matcher)

    def resolved(self, description: Description, need: Need | None = None) -> Description:
        """The description with whatever leans on the conversation replaced by ids, at every depth."""
        if description.parts:
            each = need._replace(holders_first=False) if need else None
            parts = tuple(self.resolved(part, each) for part in self.together(description).parts)
            return replace(description, parts=parts)
        description = self._whereabouts.placed(description)
        relations = tuple(self._relation(relation, description) for relation in description.relations)
        description = replace(description, relations=relations)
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
            return tuple(_with_another(part, relation, there) for part in whole.parts)

        is_settled = any(d.pronoun or d.other or d.same or d.level == "same" for d in descriptions(relation.other))
        fitting = [] if is_settled else [id for id in places if all(map(self._matcher.find, at([id])))]
        return replace(whole, parts=at(fitting)) if fitting else whole

    def loose_list(self, pronoun: Description, need: Need) -> list[tuple[Description, Description]]:
        """Where a pronoun means a list that was only mentioned: each item as it was said, and what it may mean."""
        is_whole = pronoun.pronoun in ("it", "them") and is_plain(pronoun) and not pronoun.excepting
        referent = self._antecedents.of(pronoun, need) if is_whole and pronoun.quantity != Quantity.ANY else None
        if referent is None or referent.role == Role.THEME or referent.description.either:
            return []
        said = {(d.at, d.words, d.attributes): d for d in self._said if not d.parts}
        items = [(said.get((part.at, part.words, part.attributes)), part) for part in referent.description.parts]
        return [(slot, part) for slot, part in items if slot and not is_unresolved(part)]

    def _bound(self, description: Description, need: Need | None) -> Description:
        pronoun = _pronoun(description)
        if pronoun == "one" and is_plain(description) and is_ordinal(description):
            return self._ordinals.in_the_list(description)
        if pronoun == "one":
            return self._kinds.filled(description, need)
        if description.noun and is_ordinal(description):
            return self._ordinals.in_turn(description)
        if pronoun in ("it", "them"):
            antecedent = self._antecedents.of(replace(description, pronoun=pronoun), need)
            return _standing_for(description, antecedent) if antecedent else description
        return self._whereabouts.bound(description, need)

    def _relation(self, relation: Relation, whole: Description) -> Relation:
        """One relation of the whole, with its other end resolved."""
        other = relation.other
        if relation.link == Link.WITH and other.pronoun == "them" and other.count:  # "the room that has six of them"
            other = replace(other, pronoun="one")
        if relation.link == Link.WITH:  # "the bedroom with its own bathroom"
            other = replace(
                other, relations=tuple(r for r in other.relations if r.other.pronoun not in ("its", "nearby"))
            )
        if describing.is_the_same_storey(other) and not other.ids:
            other = replace(other, ids=self._whereabouts.same_storey(relation, whole))
        other = self.resolved(other, self._need_of(relation, whole))
        if relation.other.pronoun in ("it", "them") and whole.noun and not relation.negated:
            return self._fitting(replace(relation, other=other), whole)
        return replace(relation, other=self._narrowed(other))

    def _narrowed(self, anchor: Description) -> Description:
        """Inside a description, "the kitchen" is the one already spoken of, where there is one."""
        if anchor.sort == Sort.SPACE and is_plain(anchor) and (at_hand := self._rooms_at_hand(anchor)):
            return at_hand
        if not _is_narrowable(anchor) or len(ids := self._matcher.best(anchor)) < 2:
            return anchor
        if len(known := self._salience.recalled(ids)) < len(ids):
            return replace(anchor, ids=tuple(known), same=True)
        if is_that_room(anchor) and anchor.words.lower().startswith(("the ", "this ", "that ")):
            return replace(anchor, ids=(self._scene.robot.place,), same=True)
        return anchor

    def _rooms_at_hand(self, rooms: Description) -> Description | None:
        """As in "(the doors of) both bedrooms", "(the lamp in) that bedroom", "(the bed in) the nearest bedroom"."""
        if rooms.count and rooms.quantity != Quantity.ANY:
            return replace(rooms, ids=self._salience.latest_rooms(rooms.count, self._matcher.find(rooms)))
        handled = [r for r in self._salience.referents if r.role in (Role.THEME, Role.HOLDER)]
        if rooms.rank == "nearest" and handled:
            return located(rooms, Link.NEAREST, Description("it", ids=handled[-1].ids[:1]))
        if rooms.noun and rooms.words.lower().startswith("that ") and not self._salience.rooms and handled:
            there = self._matcher.within(rooms, self._whereabouts.rooms_of(handled[-1]))
            return replace(rooms, ids=tuple(there)) if there else None
        return None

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
        """As in "the other mug" and "the remaining chairs"."""
        fits, referents = self._matcher.find(description), self._salience.referents
        if description.sort == Sort.STOREY:
            here = self._salience.storeys() or [self._scene.storey_of(self._scene.robot.id)]
            return replace(description, ids=tuple(id for id in fits if id not in here))
        fitting = [r for r in referents if fits.keys() >= set(r.ids)]
        if ids := _the_same_other(description, fitting) or self._rest_of_a_group(fitting):
            return replace(description, ids=ids)
        handled = (r for r in referents if r.role in (Role.THEME, Role.HOLDER))
        visited = [replace(r, ids=self._whereabouts.rooms_of(r)) for r in handled]
        for spoken_of in (referents, visited, self._salience.earlier):
            if known := [id for r in spoken_of if not fits.keys() <= set(r.ids) for id in r.ids if id in fits]:
                return replace(description, excepting=(*description.excepting, pinned(description, known)))
        return description

    def _rest_of_a_group(self, referents: list[Referent]) -> tuple[str, ...]:
        """As in "one of the two... the other"."""
        group = next((r.ids for r in referents if r.description.plural or r.description.parts), ())
        taken = self._salience.singled_out()
        rest = tuple(id for id in group if id not in taken)
        return rest if len(rest) < len(group) else ()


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


def _with_another(description: Description, old: Relation, new: Relation) -> Description:
    return replace(description, relations=tuple(new if r == old else r for r in description.relations))


def _is_narrowable(anchor: Description) -> bool:
    if anchor.count or anchor.parts or anchor.other or is_unresolved(anchor):
        return False
    if (anchor.owner == ME and not anchor.noun) or (anchor.plural and anchor.relations):
        return False
    return is_definite(anchor) and anchor.sort in (Sort.SPACE, Sort.THING)


def _the_same_other(description: Description, referents: list[Referent]) -> tuple[str, ...]:
    """As in "that other one", which has been picked out before."""
    others = [referent for referent in referents if referent.description.other]
    is_pointed_at = description.words.lower().startswith("that ")
    return others[-1].ids if others and (is_pointed_at or others[-1].description.at == description.at) else ()


def _standing_for(pronoun: Description, antecedent: Referent) -> Description:
    ids = antecedent.ids
    plural = len(ids) > 1 and (pronoun.plural or is_plural(antecedent) or antecedent.role == Role.THEME)
    quantity, count = _how_many(pronoun, antecedent, plural)
    return replace(pronoun, pronoun="", same=False, ids=ids, plural=plural, quantity=quantity, count=count)


def _how_many(pronoun: Description, antecedent: Referent, plural: bool) -> tuple[Quantity, int | None]:
    """What the pronoun itself says, or else what was said of its antecedent."""
    said, is_mentioned = antecedent.description, antecedent.role == Role.MENTIONED
    is_one_of_several = said.words.lower().startswith(("one of ", "something in ", "something on "))
    if is_mentioned and is_one_of_several and is_definite(pronoun):
        return Quantity.THE, None  # "One of the chairs is wobbly. Take it..." is about a certain one
    is_settled = antecedent.role == Role.THEME or said.quantity == Quantity.ALL or bool(said.parts)
    is_all_of_them = is_mentioned and said.quantity == Quantity.ALL and pronoun.plural  # "all six" must be six
    count = (stated_count(pronoun) if len(antecedent.ids) == 1 else pronoun.count) or None
    if not pronoun.excepting and (is_all_of_them or not is_settled):
        count = count or said.count
    if not is_definite(pronoun):
        return pronoun.quantity, count
    return Quantity.ALL if plural and is_settled else said.quantity, count
