"""Which is "the first", "the latter" or "the second bedroom", of those that were spoken of."""

from msgspec.structs import replace

from backend.agents.describing import kind_of
from backend.agents.lookup.matching import Matcher
from backend.agents.reference.salience import PROMINENT, Salience
from backend.agents.rewriting import pinned
from backend.agents.shared import Referent, Role
from backend.messages.request import Description


class Ordinals:
    def __init__(self, salience: Salience, matcher: Matcher) -> None:
        self._salience, self._matcher = salience, matcher

    def in_turn(self, description: Description) -> Description:
        """Of two bedrooms spoken of, "the first bedroom"."""
        kind = self._matcher.find(kind_of(description))
        ids = [*dict.fromkeys(id for id in self._salience.singled_out() if id in kind)]
        index = _index(description, len(ids))
        if index is None or len(ids) < 2:
            return description
        return replace(description, ids=(ids[index],), rank="")

    def in_the_list(self, description: Description) -> Description:
        """What "the first" or "the latter" is. With no list before it, it stays unresolved."""
        items = self._last_list()
        if (index := _index(description, len(items))) is None:
            return description
        item = items[index]
        return replace(pinned(item.description, item.ids), words=description.words, at=description.at)

    def _last_list(self) -> list[Referent]:
        for referents in (self._salience.before, self._salience.earlier):
            for whole in reversed(referents):
                if parts := whole.description.parts:
                    return [Referent(part, tuple(self._matcher.within(part, whole.ids)), whole.role) for part in parts]
            prominent = [r for r in referents if r.role in PROMINENT]
            things = [*{r.ids: r for r in prominent if r.ids[0] in self._matcher.scene.things}.values()]
            if len(things) > 1:
                return things
            if things and referents is self._salience.earlier:  # as an answer listed them
                return [Referent(Description(), (id,), Role.MENTIONED) for id in things[0].ids]
        return []


def is_ordinal(description: Description) -> bool:
    return description.rank.isdigit() or description.rank == "last"


def _index(ordinal: Description, length: int) -> int | None:
    position = length if ordinal.rank == "last" else int(ordinal.rank)
    return position - 1 if 0 < position <= length else None
