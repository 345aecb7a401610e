"""The three shapes of rule that OWL 2 RL axioms compile to, over binary relations.

A class is the relation that pairs each of its members with itself, so one rule serves subclasses and subproperties.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

Term = str | bool
Pair = tuple[Term, Term]


class Relation:
    """A set of pairs. Each index is built when a rule first needs it, and kept up from then on."""

    def __init__(self) -> None:
        self.pairs: set[Pair] = set()

    @cached_property
    def objects(self) -> dict[Term, set[Term]]:
        return _link({}, self.pairs)

    @cached_property
    def subjects(self) -> dict[Term, set[Term]]:
        return _link({}, _swapped(self.pairs))

    def add(self, pairs: Collection[Pair]) -> None:
        self.pairs.update(pairs)
        if "objects" in vars(self):
            _link(self.objects, pairs)
        if "subjects" in vars(self):
            _link(self.subjects, _swapped(pairs))

    def remove(self, pairs: Collection[Pair]) -> None:
        self.pairs.difference_update(pairs)
        if "objects" in vars(self):
            _unlink(self.objects, pairs)
        if "subjects" in vars(self):
            _unlink(self.subjects, _swapped(pairs))


Relations = Mapping[str, Relation]


@dataclass(frozen=True)
class Inclusion:
    """body(x, y) gives head(x, y), or head(y, x) if `inverse`. OWL 2 RL: cax-sco, prp-spo1, prp-inv, prp-symp."""

    body: str
    head: str
    inverse: bool = False

    @property
    def premises(self) -> tuple[str, ...]:
        return (self.body,)

    def consequences(self, premise: str, pairs: set[Pair], known: Relations) -> Iterable[Pair]:
        return _swapped(pairs) if self.inverse else pairs

    def derives(self, pair: Pair, known: Relations) -> bool:
        return ((pair[1], pair[0]) if self.inverse else pair) in known[self.body].pairs


@dataclass(frozen=True)
class Membership:
    """body(x, y) puts x in the class `head`, or y if `of_object`; with `value`, only where y is that.

    OWL 2 RL: prp-dom, prp-rng, cls-hv2.
    """

    body: str
    head: str
    of_object: bool = False
    value: Term | None = None

    @property
    def premises(self) -> tuple[str, ...]:
        return (self.body,)

    def consequences(self, premise: str, pairs: set[Pair], known: Relations) -> Iterable[Pair]:
        if self.of_object:
            return [(y, y) for _, y in pairs]
        return [(x, x) for x, y in pairs if self.value is None or y == self.value]

    def derives(self, pair: Pair, known: Relations) -> bool:
        if self.value is not None:
            return (pair[0], self.value) in known[self.body].pairs
        return pair[0] in (known[self.body].subjects if self.of_object else known[self.body].objects)


@dataclass(frozen=True)
class Composition:
    """first(x, y) and second(y, z) give head(x, z). OWL 2 RL: prp-spo2, prp-trp."""

    first: str
    second: str
    head: str

    @property
    def premises(self) -> tuple[str, ...]:
        return (self.first, self.second)

    def consequences(self, premise: str, pairs: set[Pair], known: Relations) -> Iterable[Pair]:
        found: list[Pair] = []
        if premise == self.first:
            onwards = known[self.second].objects
            found += [(x, z) for x, y in pairs for z in onwards.get(y, ())]
        if premise == self.second:
            back = known[self.first].subjects
            found += [(x, z) for y, z in pairs for x in back.get(y, ())]
        return found

    def derives(self, pair: Pair, known: Relations) -> bool:
        second = known[self.second].pairs
        return any((y, pair[1]) in second for y in known[self.first].objects.get(pair[0], ()))


Rule = Inclusion | Membership | Composition


def _swapped(pairs: Iterable[Pair]) -> list[Pair]:
    return [(y, x) for x, y in pairs]


def _link(index: dict[Term, set[Term]], pairs: Iterable[Pair]) -> dict[Term, set[Term]]:
    for key, value in pairs:
        index.setdefault(key, set()).add(value)
    return index


def _unlink(index: dict[Term, set[Term]], pairs: Iterable[Pair]) -> None:
    for key, value in pairs:
        index[key].discard(value)
        if not index[key]:
            del index[key]
