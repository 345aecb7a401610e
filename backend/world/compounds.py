"""Reading a noun compound, however it was spelt: what it names, and which words only qualify that."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from backend.world.concepts import Concept, Statements
from backend.world.nouns import singular, words

_LONGEST_NAME = 5  # words; it bounds the work on long text
_SHORTEST_PART = 3  # letters in each half of a joined word


class Compound(NamedTuple):
    """What "spare_shampoo_bottles_large" comes to. All words are singular."""

    words: tuple[str, ...]  # spare, shampoo, bottle, large
    core: tuple[str, ...]  # up to the head noun: spare, shampoo, bottle
    senses: tuple[Concept, ...]  # what the head may mean, likeliest first: bottle
    modifiers: frozenset[str]  # the words that the senses do not account for: spare, shampoo, large
    contents: Concept | None = None  # what the head is the package of: shampoo


class Lexicon:
    """The names of the concepts, and the word lists of `knowledge/words.ttl`."""

    def __init__(
        self, concepts: Mapping[str, Concept], ancestors: Mapping[str, frozenset[str]], lists: Mapping[str, Statements]
    ) -> None:
        self._ancestors = ancestors
        self._collectives = frozenset(lists["collectives"]["word"])
        self._qualifiers = frozenset(lists["qualifiers"]["word"]) | self._collectives
        self._packages = frozenset(lists["packages"]["word"])
        self._holders = {
            word: concepts[each["afterAThing"][0]] for word, each in lists.items() if "afterAThing" in each
        }
        self._vocabulary = set(self._qualifiers)
        self._senses: dict[str, list[tuple[Concept, bool]]] = {}
        for concept in concepts.values():
            self._learn(concept.name, concept)
        for concept in concepts.values():
            for synonym in concept.synonyms:
                self._learn(synonym, concept)

    def _learn(self, label: str, concept: Concept) -> None:
        spelt = label.split()
        stems = list(map(singular, spelt))
        self._vocabulary.update(stems)
        self._senses.setdefault("".join(stems), []).append((concept, stems[-1] != spelt[-1]))

    def lookup(self, phrase: str) -> tuple[Concept, ...]:
        spelt = words(phrase)
        return self._named(list(map(singular, spelt)), _is_plural(spelt))

    def _named(self, stems: Sequence[str], is_plural: bool = False) -> tuple[Concept, ...]:
        """ "Glasses" may be spectacles or several of a glass, but "glass" is never spectacles."""
        senses = self._senses.get("".join(stems))
        if not senses:
            return ()
        agreeing = [concept for concept, plural in senses if plural == is_plural]
        others = [concept for concept, plural in senses if plural != is_plural] if is_plural or not agreeing else []
        return tuple({concept.name: concept for concept in agreeing + others}.values())

    def read(self, name: str, room: bool | None = None) -> Compound:
        """`room` says whether the name is that of a room, where that is known."""
        spelt = words(name)
        stems = tuple(map(singular, spelt))
        if senses := _of_sort(self._named(stems, _is_plural(spelt)), room):
            return Compound(stems, stems, senses, frozenset())
        stems = tuple(part for stem in stems for part in self._mended(stem))
        compound = self._parsed(_head_last(stems), room)
        if stems[1:2] == ("of",) and stems[0] in self._collectives:  # a pair of scissors is just scissors
            return compound._replace(modifiers=compound.modifiers - {stems[0]})
        return compound

    def _parsed(self, stems: tuple[str, ...], room: bool | None) -> Compound:
        ends = [len(stems)]
        while ends[-1] > 1 and self._qualifies(stems[ends[-1] - 1]):
            ends.append(ends[-1] - 1)
        heads = [(start, end) for end in ends if (start := self._head_start(stems, end, room)) is not None]
        if not heads:
            return Compound(stems, stems[: ends[-1]], (), frozenset(stems))
        # A qualifier is the head only for want of another: "kitchen" in "guest kitchen", not in "timer kitchen".
        start, end = next((head for head in heads if head[1] - head[0] > 1), heads[-1])
        return self._compound(stems, start, end, room)

    def _compound(self, stems: tuple[str, ...], start: int, end: int, room: bool | None) -> Compound:
        senses = _of_sort(self._named(stems[start:end]), room)
        modifiers = frozenset(stems[:start] + stems[end:])
        before = self._head_start(stems, start, room)
        if before is None:
            return Compound(stems, stems[:end], senses, modifiers)
        inner = _of_sort(self._named(stems[before:start]), room)[0]
        if senses[0].name in self._ancestors[inner.name] - {inner.name}:  # a "biography book" is a biography
            return Compound(stems, stems[:end], (inner,), frozenset(stems[:before] + stems[end:]))
        if senses[0].name in self._holders and not inner.is_room and stems[start - 1] not in self._qualifiers:
            senses = (self._holders[senses[0].name],)
        packaged = end - start == 1 and stems[start] in self._packages and "supplies" in self._ancestors[inner.name]
        return Compound(stems, stems[:end], senses, modifiers, inner if packaged else None)

    def _head_start(self, stems: Sequence[str], end: int, room: bool | None) -> int | None:
        """Where the longest known name that stops at `end` starts."""
        starts = range(max(0, end - _LONGEST_NAME), end)
        return next((start for start in starts if _of_sort(self._named(stems[start:end]), room)), None)

    def _qualifies(self, word: str) -> bool:
        if word in self._qualifiers or word[0].isdigit() or len(word) == 1:
            return True
        return word not in self._senses and word.endswith(("ed", "less", "able", "proof"))

    def _mended(self, word: str) -> tuple[str, ...]:
        """Undo careless singulars ("sho", "shelve", "cooky", "thesauru") and joins ("glassbottle")."""
        if word in self._vocabulary or word in self._senses or len(word) > 30:
            return (word,)
        for mended in (singular(word + "s"), word + "s", word + "e" if word.endswith(("o", "s")) else word):
            if mended in self._vocabulary:
                return (mended,)
        if word.endswith("y") and word[:-1] + "ie" in self._vocabulary:
            return (word[:-1] + "ie",)
        for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
            if singular(word[:cut]) in self._vocabulary and word[cut:] in self._senses:
                return singular(word[:cut]), word[cut:]
        return (word,)


def _is_plural(spelt: Sequence[str]) -> bool:
    return bool(spelt) and singular(spelt[-1]) != spelt[-1]


def _of_sort(senses: tuple[Concept, ...], room: bool | None) -> tuple[Concept, ...]:
    return senses if room is None else tuple(concept for concept in senses if concept.is_room == room)


def _head_last(stems: tuple[str, ...]) -> tuple[str, ...]:
    """A "bottle of wine" is a wine bottle, and a "box for toys" a toy box."""
    for index, word in enumerate(stems[1:-1], start=1):
        if word in ("of", "for", "with"):
            return stems[index + 1 :] + stems[:index]
    return stems
