"""What kind of thing is meant where the noun is left out: "the red one", "another", "the rest"."""

from collections.abc import Iterator

from msgspec.structs import replace

from backend.agents.describing import is_plain, locations
from backend.agents.features import UNCHECKED
from backend.agents.matching import Matcher
from backend.agents.needs import Need
from backend.agents.salience import Salience
from backend.agents.shared import Role
from backend.messages.request import Description, Link, Sort
from backend.world.nouns import singular

_Kind = tuple[Sort, str]


class Kinds:
    """`said` are all the descriptions of the request."""

    def __init__(self, salience: Salience, matcher: Matcher, said: list[Description]) -> None:
        self._salience, self._matcher, self._things, self._said = salience, matcher, matcher.scene.things, said

    def filled(self, one: Description, need: Need | None) -> Description:
        """The last kind spoken of that has such a one: a thing before its holder or a place."""
        kinds = (
            (sort, noun if one.plural or noun == "stairs" else singular(noun)) for sort, noun in self._kinds(one, need)
        )
        options = [replace(one, sort=sort, noun=noun, pronoun="") for sort, noun in dict.fromkeys(kinds)]
        fitting = [option for option in options if any(map(need.able if need else bool, self._matcher.find(option)))]
        fitting.sort(key=lambda option: (self._is_doubtful(option), self._is_far_fetched(option)))
        is_a_theme = need is not None and need.role == Role.THEME
        return next(self._of_a_group(one) if is_a_theme else iter(()), None) or next(iter(fitting or options), one)

    def _of_a_group(self, one: Description) -> Iterator[Description]:
        """More of what was last taken from somewhere, or some of the "things" that were last spoken of."""
        salience = self._salience
        last = next((r for r in reversed(salience.referents) if r.role in (Role.THEME, Role.MENTIONED)), None)
        if last is None or last.ids[0] not in self._things:
            return
        said = last.description
        if (
            said.plural
            and not (said.noun or said.parts)
            and (ids := tuple(self._matcher.within(replace(one, pronoun=""), last.ids)))
        ):
            yield replace(one, pronoun="", ids=ids)
        if one.other and is_plain(replace(one, other=False)) and said.noun and locations(said):
            for attributes in (said.attributes, ()):
                more = replace(
                    one, pronoun="", sort=said.sort, noun=said.noun, relations=said.relations, attributes=attributes
                )
                if self._matcher.find(more).keys() - salience.acted_on:
                    yield more

    def _kinds(self, one: Description, need: Need | None) -> list[_Kind]:
        holders = {relation.other for said in self._said for relation in said.relations}
        if need and need.role == Role.THEME:
            destinations = {r.description.at for r in self._salience.referents if r.role == Role.HOLDER}
            holders |= {said for said in self._said if said.at in destinations}
        before = sorted((d for d in self._said if d.at < one.at), key=lambda d: (d in holders, -d.at))
        earlier, things = self._salience.earlier[::-1], self._things
        named = (replace(d, noun=things[d.ids[0]].category) if d.ids and d.ids[0] in things else d for d in before)
        kinds = [(d.sort, d.noun) for d in (*named, *(r.description for r in earlier)) if d.noun]
        kinds += [(Sort.THING, things[r.ids[0]].category) for r in earlier if r.ids[0] in things]
        kinds.sort(key=lambda kind: kind[0] != Sort.THING)
        if need and need.role == Role.HOLDER and need.origin in things:  # a chair is not put in "the other chair"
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


def _marks(description: Description) -> set[str]:
    """What "the empty one" and "the downstairs one" have in common with the words that they echo."""
    by_storey = any(r.other.sort == Sort.STOREY and r.link == Link.AT for r in description.relations)
    return {*description.states, *description.attributes, *([Sort.STOREY] * by_storey)}
