"""What kind of thing is meant where the noun is left out: "the red one", "another", "the rest"."""

from msgspec.structs import replace

from backend.agents.describing import is_plain, is_the_rest, locations
from backend.agents.lookup.features import UNCHECKED
from backend.agents.lookup.matching import Matcher
from backend.agents.reference.needs import Need
from backend.agents.reference.salience import PROMINENT, Salience
from backend.agents.shared import Role
from backend.messages.request import Description, Link, Quantity, Sort
from backend.world.nouns import singular

_Kind = tuple[Sort, str]


class Kinds:
    """`said` are all the descriptions of the request."""

    def __init__(self, salience: Salience, matcher: Matcher, said: list[Description]) -> None:
        self._salience, self._matcher, self._things, self._said = salience, matcher, matcher.scene.things, said

    def filled(self, one: Description, need: Need | None) -> Description:
        """The last kind spoken of that has such a one: a thing before its holder or a place."""
        if (
            one.quantity == Quantity.BARE and one.words.lower().split()[:1] == ["one"] and "each" not in one.words
        ):  # "get one from the hall"
            one = replace(one, quantity=Quantity.ANY)
        if need and need.role == Role.THEME and (member := self._of_a_group(one)):
            return member
        kinds = dict.fromkeys((sort, _agreeing(noun, one)) for sort, noun in self._kinds(one, need))
        options = [replace(one, sort=sort, noun=noun, pronoun="") for sort, noun in kinds]
        fitting = [option for option in options if any(map(need.able if need else bool, self._matcher.find(option)))]
        if fitting:
            return min(fitting, key=lambda option: (self._is_doubtful(option), self._is_far_fetched(option)))
        return options[0] if options else one

    def _of_a_group(self, one: Description) -> Description | None:
        """Some of the "things" that were last spoken of, or more of what was last taken from somewhere."""
        last = next((r for r in reversed(self._salience.referents) if r.role in PROMINENT), None)
        if last is None or last.ids[0] not in self._things:
            return None
        said, one = last.description, replace(one, pronoun="")
        is_of_no_kind = said.plural and not (said.noun or said.parts or is_the_rest(one))
        is_one_of_them = len(last.ids) > 1 and one.words.lower() == "one"
        if (is_of_no_kind or is_one_of_them) and (ids := tuple(self._matcher.within(one, last.ids))):
            return replace(one, ids=ids)
        groups = (r.ids for r in reversed(self._salience.referents) if r.role == Role.THEME and len(r.ids) > 1)
        group = next((ids for ids in groups if set(last.ids) < set(ids)), ())
        if group and one.other and one.quantity == Quantity.THE and is_plain(replace(one, other=False)):
            return replace(one, ids=tuple(id for id in group if id not in last.ids))
        if one.other and is_plain(replace(one, other=False)) and said.noun and locations(said):
            for attributes in (said.attributes, ()):
                more = replace(one, sort=said.sort, noun=said.noun, relations=said.relations, attributes=attributes)
                if self._matcher.find(more).keys() - self._salience.acted_on:
                    return more
        return None

    def _kinds(self, one: Description, need: Need | None) -> list[_Kind]:
        holders = {relation.other for said in self._said for relation in said.relations}
        if need and need.role in PROMINENT:
            destinations = {r.description.at for r in self._salience.referents if r.role == Role.HOLDER}
            holders |= {said for said in self._said if said.at in destinations}
        before = sorted((d for d in self._said if d.at < one.at), key=lambda d: (d in holders, -d.at))
        earlier, things = self._salience.earlier[::-1], self._things
        named = (
            replace(d, noun=things[d.ids[0]].category) if d.ids and d.ids[0] in things and not d.noun else d
            for d in before
        )
        kinds = [(d.sort, d.noun) for d in (*named, *(r.description for r in earlier)) if d.noun]
        kinds += [(Sort.THING, things[r.ids[0]].category) for r in earlier if r.ids[0] in things]
        kinds.sort(key=lambda kind: kind[0] != Sort.THING)
        if (
            need and need.role == Role.HOLDER and need.origin in things and not need.beside
        ):  # a chair is not put in "the other chair"
            kinds.sort(key=lambda kind: need.origin in self._matcher.find(Description(sort=kind[0], noun=kind[1])))
        alike = (d for d in sorted(before, key=lambda d: -d.at) if d.noun and _marks(d) & _marks(one))
        return [(d.sort, d.noun) for d in alike] + kinds

    def _is_doubtful(self, option: Description) -> bool:
        return min(self._matcher.find(option).values()) >= UNCHECKED

    def _is_far_fetched(self, option: Description) -> bool:
        """After "there is a box with two cards in it", "the green one" is a card, though some other box is green."""
        boxes = [id for r in self._salience.referents if r.role == Role.MENTIONED for id in r.ids if id in self._things]
        near = {id for box in boxes for id in (box, *self._matcher.scene.children(box))}
        return bool(option.attributes) and near.isdisjoint(self._matcher.find(option))


def _agreeing(noun: str, one: Description) -> str:
    return noun if one.plural or noun == "stairs" else singular(noun)


def _marks(description: Description) -> set[str]:
    """What "the empty one" and "the downstairs one" have in common with the words that they echo."""
    by_storey = any(r.other.sort == Sort.STOREY and r.link == Link.AT for r in description.relations)
    marks = {*description.states, *description.attributes}
    return marks | {Sort.STOREY} if by_storey else marks
