"""What things and rooms are called, what kind each is, and what is typical of it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from enum import IntEnum
from functools import cache, lru_cache

from backend.world.compounds import Compound, Lexicon
from backend.world.concepts import KNOWLEDGE, Concept, Statements, read_concepts, read_statements

__all__ = ["Concept", "Match", "Taxonomy", "taxonomy"]


class Match(IntEnum):
    """How well a category fits a phrase, best first."""

    SAME = 0  # but for number, spacing, case and word order
    SYNONYM = 1
    NARROWER = 2  # a kind of it: a dining table for "table"
    RELATED = 3  # not one, though people often call it that: a mug for "cup"


class Taxonomy:
    """Where a method takes `room`, it says whether the categories are of rooms or of things, if that is known.

    It matters only for the few names that are both, such as "toilet".
    """

    def __init__(self, concepts: Mapping[str, Concept], word_lists: Mapping[str, Statements]) -> None:
        self.concepts = concepts
        self._ancestors: dict[str, frozenset[str]] = {}
        self._related: dict[str, set[str]] = defaultdict(set)
        for concept in concepts.values():
            self.ancestors(concept)
            for other in concept.related:
                self._related[concept.name].add(other)
                self._related[other].add(concept.name)
        self._lexicon = Lexicon(concepts, self._ancestors, word_lists)
        self._read = lru_cache(maxsize=20_000)(self._lexicon.read)
        self._index = lru_cache(maxsize=32)(self._build_index)

    def lookup(self, phrase: str) -> tuple[Concept, ...]:
        """The concepts with this name or synonym, in any number, spacing or case; the likeliest first."""
        return self._lexicon.lookup(phrase)

    def classify(self, category: str, room: bool | None = None) -> Concept | None:
        """The concept that a category names, else that of its head noun, or of what it is a package of."""
        return next(_kinds(self._read(category, room)), None)

    def ancestors(self, concept: Concept | str) -> frozenset[str]:
        """The names of a concept and of all that are broader."""
        name = concept if isinstance(concept, str) else concept.name
        if name not in self._ancestors:
            self._ancestors[name] = frozenset({name}).union(*map(self.ancestors, self.concepts[name].broader))
        return self._ancestors[name]

    def is_a(self, category: str, concept: str) -> bool:
        """Whether things of this category are of the concept with this name."""
        return concept in self._lineage(self._read(category, None))

    def used_for(self, verb: str) -> tuple[Concept, ...]:
        """What one writes with, drinks or sits on."""
        return tuple(concept for concept in self.concepts.values() if verb in concept.uses)

    def match(self, phrase: str, categories: Iterable[str], room: bool | None = None) -> dict[str, Match]:
        """The categories that a person may mean by the phrase, best first. Each of its words must be accounted for."""
        wanted = self._read(phrase, room)
        if not wanted.words:
            return {}
        index = self._index(frozenset(categories), room)
        names = {concept.name for concept in _kinds(wanted)} | {concept.name for concept in wanted.senses}
        broader = {name for concept in wanted.senses for name in concept.broader}
        keys = {"".join(wanted.words), wanted.core[-1], *names, *broader, *self._related_to(names)}
        candidates = {category for key in keys for category in index.get(key, ())}
        fits = ((self._fit(wanted, self._read(category, room)), category) for category in candidates)
        return {category: fit for fit, category in sorted(pair for pair in fits if pair[0] is not None)}  # type: ignore[misc]

    def _build_index(self, categories: frozenset[str], room: bool | None) -> dict[str, list[str]]:
        """The categories by everything that a phrase can have in common with them."""
        index = defaultdict(list)
        for category in categories:
            found = self._read(category, room)
            for key in {"".join(found.words), *found.words, *self._lineage(found)}:
                index[key].append(category)
        return index

    def _fit(self, wanted: Compound, found: Compound) -> Match | None:
        same_head = wanted.core[-1:] == found.core[-1:]
        if "".join(wanted.words) == "".join(found.words) or (same_head and set(wanted.words) == set(found.words)):
            return Match.SAME
        names, lineage = {concept.name for concept in wanted.senses}, self._lineage(found)
        qualified = wanted.modifiers <= set(found.words)
        if qualified and not names.isdisjoint(lineage):
            exact = found.senses[0].name in names and found.modifiers == wanted.modifiers
            return Match.SYNONYM if exact else Match.NARROWER
        if same_head and set(wanted.words) < set(found.words):
            # A paper towel is known to be no towel. Of a "guest towel" we know only its head.
            return Match.RELATED if self._known_apart(wanted, found) else Match.NARROWER
        if self._is_packaged(wanted, found, lineage):
            return Match.SYNONYM if found.senses[0] is wanted.contents and not found.modifiers else Match.RELATED
        confused = qualified and not lineage.isdisjoint(self._related_to(names))
        return Match.RELATED if confused or _is_vaguer(wanted, found) else None

    def _known_apart(self, wanted: Compound, found: Compound) -> bool:
        head = set(found.words) - found.modifiers
        return bool(wanted.senses) and not head <= set(wanted.words)

    def _is_packaged(self, wanted: Compound, found: Compound, lineage: frozenset[str]) -> bool:
        """Whether the phrase is such as "bottle of milk", and the category is the milk."""
        if wanted.contents is None or wanted.contents.name not in lineage:
            return False
        rest = self._read(" ".join(wanted.core[:-1] + wanted.words[len(wanted.core) :]), False)
        return rest.modifiers <= set(found.words)

    def _lineage(self, compound: Compound) -> frozenset[str]:
        return frozenset[str]().union(*(self._ancestors[concept.name] for concept in _kinds(compound)))

    def _related_to(self, names: set[str]) -> set[str]:
        return {other for name in names for other in self._related.get(name, ())}


def _is_vaguer(wanted: Compound, found: Compound) -> bool:
    """Whether the category says less than the phrase, so that "cheese" may well be the cheddar."""
    if wanted.modifiers or found.modifiers or not found.senses:
        return False
    shorter = wanted.core[-1:] == found.core[-1:] and set(found.words) < set(wanted.words)
    return shorter or any(found.senses[0].name in concept.broader for concept in wanted.senses)


def _kinds(compound: Compound) -> Iterator[Concept]:
    """A bag of flour is flour, and a bag."""
    if compound.contents:
        yield compound.contents
    yield from compound.senses[:1]


@cache
def taxonomy() -> Taxonomy:
    concepts = read_concepts(sorted((KNOWLEDGE / "concepts").glob("*.ttl")))
    return Taxonomy(concepts, read_statements([KNOWLEDGE / "words.ttl"]))
