"""What a run of words names and how it opens, as far as can be told without reading it as a clause."""

from collections.abc import Iterator

from backend.language.lattice import Edge, Lattice
from backend.language.lexicon import Form, lexicon
from backend.messages.request import Quantity

JOINTS = {",", "and", "so", "but", "then", "please", "just", "now"}
_SKILLS = {"put", "bring", "get", "hold", "open", "close", "switch", "on", "off", "process", "swap", "go", "avoid"}
_DETERMINING = ("DETERMINER", "POSSESSIVE", "NUMBER")


class Stretch:
    def __init__(self, lattice: Lattice, start: int, end: int) -> None:
        self.lattice, self.start, self.end = lattice, start, end
        self.words = lattice.text(start, end)
        self.spoken_of = list(self._descriptions())
        self.named = [edge for edge in self.spoken_of if _is_named(edge)]
        self.present = [edge for edge in self.named if not edge.misfit]
        self.opening = self._after_the_joints()

    def within(self, *symbols: str) -> list[Edge]:
        edges = (edge for position in range(self.start, self.end) for edge in self.lattice.at(position, *symbols))
        return [edge for edge in edges if edge.end <= self.end]

    def opens_with(self, *symbols: str) -> list[Edge]:
        return list(self.lattice.at(self.opening, *symbols))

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
        lattice = self.lattice
        begins = (
            self.orders_at(position) or self.forbids_at(position) or bool(lattice.at(position, "AVOID"))
            for position in range(self.opening + 1, self.end)
            if lattice.words[position - 1] in JOINTS
        )
        return 3.0 * sum(begins) + 1.0 * lattice.words[self.opening : self.end - 1].count(",")

    def _after_the_joints(self) -> int:
        """The first word after any "and", "well" or comma."""
        at, position = self.lattice.at, self.start
        while position < self.end - 1 and not at(position, "REASON"):
            skipped = [edge.end for edge in at(position, "LINK", "FILLER", '","', '"("') if edge.end < self.end]
            if not skipped or any(edge.value in ("if", "unless", "purpose") for edge in at(position, "LINK")):
                break
            position = max(skipped)
        return position

    def _descriptions(self) -> Iterator[Edge]:
        """The longest that the scene agrees with, from left to right."""
        position = self.start
        while position < self.end:
            fitting = [edge for edge in self.lattice.at(position, "np") if edge.end <= self.end and edge.cost < 2.6]
            best = max(fitting, key=lambda edge: (not edge.misfit, edge.end - 2 * edge.cost), default=None)
            if best:
                yield best
            if best and best.misfit and best.cost < 0.9:  # the place that it is said to be in may still be there
                inner = (at for at in range(position + 1, best.end) if self.lattice.at(at, *_DETERMINING))
                position = next(inner, best.end)
            else:
                position = best.end if best and not best.misfit else position + 1


def _is_named(edge: Edge) -> bool:
    described = edge.value
    is_picked_out = described.pronoun == "one" and edge.cost < 1 and (described.attributes or described.owner)
    return bool(described.noun or described.ids or described.parts or described.level or is_picked_out)
