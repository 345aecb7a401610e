"""What a run of words names and how it opens, as far as can be told without reading it as a clause."""

from operator import itemgetter

from backend.language.tagging.opinion import Opinion
from backend.language.words.lattice import Edge, Lattice
from backend.language.words.lexicon import Form, lexicon
from backend.messages.request import Quantity, Sort

JOINTS = {",", "and", "so", "but", "then", "please", "just", "now"}
_SKILLS = {"put", "bring", "get", "hold", "open", "close", "switch", "on", "off", "process", "swap", "go", "avoid"}
_DEAREST = 3.2
_DETERMINING = ("DETERMINER", "POSSESSIVE", "NUMBER")


class Stretch:
    def __init__(self, lattice: Lattice, opinion: Opinion, start: int, end: int) -> None:
        self.lattice, self.opinion, self.start, self.end = lattice, opinion, start, end
        self.words = lattice.text(start, end)
        self.spoken_of = list(self._descriptions())
        self.named = [edge for edge in self.spoken_of if _is_named(edge)]
        self.present = [edge for edge in self.named if not edge.is_absent]
        self.topics = [edge for edge in self.spoken_of if opinion.topicality(edge.start, edge.end) > 0.5]
        self.opening = self._after_the_joints()

    def within(self, *symbols: str) -> list[Edge]:
        positions, end = self.lattice.edges[self.start : self.end], self.end
        return [
            e for kinds in positions for symbol in symbols if symbol in kinds for e in kinds[symbol] if e.end <= end
        ]

    def opens_with(self, *symbols: str) -> list[Edge]:
        return list(self.lattice.at(self.opening, *symbols))

    def subjects(self) -> list[Edge]:
        """What it opens with that is in the scene."""
        return [edge for edge in self.present if edge.start == self.opening]

    def joints(self) -> list[Edge]:
        """The links before its opening."""
        return [edge for edge in self.within("LINK") if edge.end <= self.opening]

    def from_the_opening(self) -> list[str]:
        return self.lattice.words[self.opening : self.end]

    def word_before(self, edge: Edge) -> str:
        return self.lattice.words[edge.start - 1] if edge.start else ""

    def opens_an_order(self) -> bool:
        courtesies = (edge.end for edge in self.opens_with("PLEASE") if edge.cost < 1)
        return any(map(self.orders_at, (self.opening, *courtesies)))

    def orders_at(self, position: int) -> bool:
        verbs = (edge.value for edge in self.lattice.at(position, "VERB"))
        is_a_skill = any(verb.form == Form.BASE and lexicon().meanings(verb.lemma) & _SKILLS for verb in verbs)
        return is_a_skill and position + 1 < self.end and not self.lattice.at(position + 1, "BE")

    def forbids_at(self, position: int) -> bool:
        return any(self.orders_at(edge.end) for edge in self.lattice.at(position, "NEVER"))

    def absence(self) -> float:
        """A reading with a grammar pays for naming what the scene lacks. Without the same here, it would never win."""
        return 0.75 * max((edge.misfit for edge in self.named if edge.value.quantity == Quantity.THE), default=0.0)

    def swallowing(self) -> float:
        """The cost of running on over words where an order may begin."""
        orders = sum(self._may_begin_an_order(position) for position in range(self.opening + 1, self.end))
        return 3.0 * orders + 1.0 * self.lattice.words[self.opening : self.end - 1].count(",")

    def _may_begin_an_order(self, position: int) -> bool:
        words = self.lattice.words
        if words[position - 1] not in JOINTS and words[position - 2 : position] != ["before", "you"]:
            return False
        if self.orders_at(position) or self.forbids_at(position) or self.lattice.at(position, "AVOID"):
            return True
        return words[position - 1 : position + 1] == ["then", "off"] or self._is_switched_at(position)

    def _is_switched_at(self, position: int) -> bool:
        """As in "... so telly on"."""
        last = self.lattice.words[self.end - 1]
        return last in ("on", "off") and any((e.start, e.end) == (position, self.end - 1) for e in self.present)

    def _after_the_joints(self) -> int:
        """The first word after any "and", "well" or comma."""
        at, position = self.lattice.at, self.start
        while position < self.end - 1 and not at(position, "REASON"):
            skipped = [edge.end for edge in at(position, "LINK", "FILLER", '","', '"("') if edge.end < self.end]
            is_meant = any(it.value in ("if", "unless", "purpose") or it.cost > 2 for it in at(position, "LINK"))
            if is_meant or not skipped:
                break
            position = max(skipped)
        return position

    def _descriptions(self) -> tuple[Edge, ...]:
        """The phrases that together account best for its words."""
        best: dict[int, tuple[float, tuple[Edge, ...]]] = {self.end: (0.0, ())}
        for position in reversed(range(self.start, self.end)):
            options = [best[position + 1]]
            for edge in self.lattice.at(position, "np"):
                if edge.end <= self.end and edge.cost < _DEAREST:
                    worth, rest = best[edge.end]
                    runs_into_another = bool(rest) and rest[0].start == edge.end and not rest[0].is_absent
                    is_cut_short = runs_into_another and not self._opens_a_phrase(edge.end)
                    options.append((worth + self._worth(edge) - 2.0 * is_cut_short, (edge, *rest)))
            best[position] = max(options, key=itemgetter(0))
        return best[self.start][1]

    def _worth(self, edge: Edge) -> float:
        """What the scene lacks counts for little, since the place that it is said to be in may still be there."""
        length = edge.end - edge.start
        if edge.is_absent:
            per_word = 0.02 if edge.value.relations or edge.value.parts else 0.7  # "the green mug" is not just a mug
            return 0.3 - 0.1 * edge.cost + per_word * (length - 1) if edge.cost < 0.9 else 0.01
        crossing = max(self.opinion.begins[edge.start + 1 : edge.end], default=0.0) if edge.value.parts else 0.0
        follows_a_topic = edge.start > 0 and self.opinion.topic[edge.start - 1] > 0.5
        is_headless = follows_a_topic and not self._opens_a_phrase(edge.start)
        is_uncounted = edge.start > 0 and bool(self.lattice.at(edge.start - 1, "NUMBER"))
        worth = length - 1.3 * (edge.cost + edge.misfit) - 0.4 - 0.2 * is_headless - 0.6 * is_uncounted
        return max(worth, 0.35) - 4.0 * crossing

    def _opens_a_phrase(self, position: int) -> bool:
        return bool(self.lattice.at(position, *_DETERMINING, "PRONOUN", "PERSON", "PLACE", "STOREY", "NAME", "VERB"))


def _is_named(edge: Edge) -> bool:
    described = edge.value
    is_picked_out = described.pronoun == "one" and edge.cost < 1 and (described.attributes or described.owner)
    is_placed = described.sort in (Sort.SPACE, Sort.GROUND, Sort.THING, Sort.PERSON) and described.relations
    return bool(described.noun or described.ids or described.parts or described.level or is_picked_out or is_placed)
