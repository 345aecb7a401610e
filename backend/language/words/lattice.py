"""Every way to read each run of words in a sentence, before any grammar is applied."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from backend.language.words.lexicon import lexicon
from backend.language.words.meanings import DESCRIBING
from backend.language.words.reluctance import Setting, reluctance
from backend.language.words.spelling import is_english
from backend.language.words.tokens import Sentence, sentences
from backend.language.words.vocabulary import LONGEST_NAME, Vocabulary, uses
from backend.messages.request import AS_SAID, Description, Link, Quantity, Relation, Sort


class Edge(NamedTuple):
    """A reading of the words from `start` up to `end`. Lower costs are likelier."""

    symbol: str
    start: int
    end: int
    value: Any
    cost: float = 0.0
    misfit: float = 0.0  # how badly the scene agrees with it

    @property
    def is_absent(self) -> bool:
        """Whether the scene has nothing like it, rather than only a loose match."""
        return self.misfit > 1


_SPLINTERS = {"VERB", "PREPOSITION", "PARTICLE", "HEDGE", "LINK", "TRAILER", "NEARBY"}
_IDIOMS = {  # and the readings of their words that they outrank
    **dict.fromkeys(("BEHIND", "AVOID", "SINGLY", "DOUBLY", "HANDS_OFF", "PREPOSITION"), _SPLINTERS),
    **dict.fromkeys(("CONJUNCTION", "LINK"), frozenset({"REASON"})),
    "EXCEPT": frozenset({"PREPOSITION"}),
    **dict.fromkeys(("REASON", "NEVER", "WANT"), frozenset({"NOUN"})),
    "PLEASE": frozenset({"NOUN", "LINK"}),
}
_AUXILIARIES = ("is", "are", "does", "do", "has", "have")
_TWO_WORDS = ("from", "near", "nearest", "farthest")
_ORDINAL = re.compile(r"(\d{1,6})(?:st|nd|rd|th)")
_NUMBER = re.compile(r"\d{1,9}(?:\.\d+)?", re.ASCII)
_STOPS_A_RELATIVE = {",", "(", ")", "and", "but", "then", "to", "into", "onto", "from", "so", "because", "please"}
_LONGEST_RELATIVE = 8  # words
# Closed-class words are never guessed to be nouns or adjectives.
_CLOSED = {
    *("DETERMINER", "PREPOSITION", "PRONOUN", "BE", "DO", "THAT", "CONJUNCTION", "LINK", "NEVER", "PERSON"),
    *("POSSESSIVE", "PARTICLE", "NUMBER", "PLEASE", "MUST", "ROBOT", "ONE", "STATE", "PLACE", "REASON", "SUBJECT"),
    *("ASK", "FILLER", "FLOOR", "STOREY", "COLOUR", "ROOM", "PORTAL", "GENERIC", "OTHER", "RANK", "ORDINAL"),
    *("EXCEPT", "BETWEEN", "WANT", "HEDGE", "BARRED", "ALONE", "BUILDING", "GROUND", "UNIT", "SIGNAL", "SINGLY"),
    "SAME",
}


class Lattice:
    def __init__(self, message: str, sentence: Sentence, vocabulary: Vocabulary, named: str = "") -> None:
        """`named` is the last of the scene's owners to be named in the sentences before."""
        self.message, self.tokens, self.asks = message, sentence.tokens, sentence.asks
        self.words = [vocabulary.correct(token.word) for token in self.tokens]
        self._vocabulary, self.named = vocabulary, named
        self.edges: list[dict[str, list[Edge]]] = [{} for _ in range(len(self.words) + 1)]
        known = (self._lexical, self._nouns, self._usual, self._third_person, self._contrast, self._figures)
        for find in (*known, self._unknown, self._private):  # each may build on those before it
            for start in range(len(self.words)):
                for edge in find(start):
                    self.add(edge)
        self._favour_idioms()

    def __len__(self) -> int:
        return len(self.words)

    def add(self, edge: Edge) -> None:
        self.edges[edge.start].setdefault(edge.symbol, []).append(edge)

    def at(self, start: int, *symbols: str) -> list[Edge]:
        return [edge for symbol in symbols for edge in self.edges[start].get(symbol, ())]

    def text(self, start: int, end: int) -> str:
        """As it was typed."""
        return self.message[self.tokens[start].start : self.tokens[end - 1].end].strip(" ,:-–—")

    @cached_property
    def mid_noun(self) -> set[int]:
        """The gaps within "dining room", "Sam's mug" or "fifth floor", where no phrase is likely to begin or end."""
        nouns = (edge for edges in self.edges for edge in edges.get("NOUN", ()) if edge.cost < 0.3)
        gaps = {gap for e in nouns for gap in range(e.start + 1, e.end) if "of" not in self.words[e.start : e.end]}
        for gap in range(1, len(self)):
            if self.words[gap] == "'s" and self.at(gap - 1, "NAME"):
                if self.at(gap + 1, "NOUN", "COLOUR"):
                    gaps |= {gap, gap + 1}
                elif not self.at(gap + 1, "UNKNOWN", "PREPOSITION", "VERB"):
                    gaps.add(gap)
            elif self.at(gap, "FLOOR") and self._is_a_level(gap - 1):
                gaps.add(gap)
        return gaps

    def _is_a_level(self, start: int) -> bool:
        return bool(self.at(start, "ORDINAL", "LEVEL")) and self.words[start] not in ("this", "that")

    def corrections(self) -> Iterator[tuple[str, str]]:
        return ((token.word, word) for token, word in zip(self.tokens, self.words, strict=True) if token.word != word)

    def _lexical(self, start: int) -> Iterator[Edge]:
        if self.words[start] != "," or self.message[self.tokens[start].start] == ",":  # no list runs across a colon
            yield Edge(f'"{self.words[start]}"', start, start + 1, None)
        for end, (category, meaning) in lexicon().entries(self.words, start):
            describe = DESCRIBING.get(category)
            value = describe(meaning, " ".join(self.words[start:end])) if describe else meaning
            yield Edge(category, start, end, value, reluctance(category, self._setting(start, end)))
        for verb in lexicon().verbs.get(self.words[start], ()):
            yield Edge("VERB", start, start + 1, verb)
        if use := uses().get(self.words[start]):
            yield Edge("USE", start, start + 1, Description(use=use))

    def _setting(self, start: int, end: int) -> Setting:
        said, before = " ".join(self.words[start:end]), "".join(self.words[max(start - 1, 0) : start])
        typed_after = self.text(end, end + 1) if end < len(self) else ""
        follows_a_verb = start > 0 and bool(self.at(start - 1, "VERB"))
        return Setting(said, self.text(start, end), before, self.words[end : end + 2], typed_after, follows_a_verb)

    def _favour_idioms(self) -> None:
        """The "to" of "next to", the "stay" of "stay out of" and the "can" of "can you" are seldom meant alone."""
        for idiom in [edge for kinds in self.edges for kind in _IDIOMS for edge in kinds.get(kind, ())]:
            if idiom.end - idiom.start == 1 or (idiom.symbol == "PREPOSITION" and idiom.value not in _TWO_WORDS):
                continue
            for kinds in self.edges[idiom.start : idiom.end]:
                for kind in kinds.keys() & _IDIOMS[idiom.symbol]:
                    kinds[kind] = [_splintered(edge, idiom) for edge in kinds[kind]]

    def _usual(self, start: int) -> Iterator[Edge]:
        """As in "where they normally live"."""
        if self.words[start] != "where":
            return
        has_a_habit, usual = False, DESCRIBING["PLACE"]("usual", "")
        for end in range(start + 2, len(self) + 1):
            if not (words := self.at(end - 1, "USUAL", "SOMEONE", "NAME")):
                return
            has_a_habit |= words[0].value == "habit"
            if has_a_habit and not {"it", "they", "them"}.isdisjoint(self.words[start:end]):
                yield Edge("PLACE", start, end, usual)
                if self.words[end - 1 : end + 1] == ["before", "the"] and len(self) - end <= 3:  # "...before the move"
                    yield Edge("PLACE", start, len(self), usual, 0.5)

    def _third_person(self, start: int) -> Iterator[Edge]:
        """To say "her backpack" is first of all to mean that of the person last named."""
        word = self.words[start]
        if names := [edge.value.owner for edge in self.at(start, "NAME", "OWNERS")]:
            is_the_second = start > 1 and self.words[start - 1] == "and" and self.at(start - 2, "NAME")
            self.named = f"{self.named} and {names[0]}" if is_the_second else names[0]
        elif self.named and word == "hers":
            yield Edge("OWNERS", start, start + 1, Description(owner=self.named))
        elif self.named and word in ("his", "her", "their"):
            owner = self.named if word == "their" else self.named.rpartition(" and ")[2]
            yield Edge("POSSESSIVE", start, start + 1, Description(quantity=Quantity.THE, owner=owner), -0.6)

    def _contrast(self, start: int) -> Iterator[Edge]:
        """As in "(the room next to the hall... the one) that is not"."""
        if self.words[start] not in ("that", "which") or "".join(self.words[start + 1 : start + 2]) not in _AUXILIARIES:
            return
        negated = self.words[start + 2 : start + 3] == ["not"]
        end = start + 2 + negated
        if end == len(self) or self.words[end] in (",", "and", "then"):
            relation = Relation(Link.WITH, Description("so", pronoun=AS_SAID), negated)
            yield Edge("CONTRAST", start, end, Description(relations=(relation,)), 0.0 if negated else 0.5)

    def _nouns(self, start: int) -> Iterator[Edge]:
        vocabulary = self._vocabulary
        for end in range(start + 1, min(start + LONGEST_NAME, len(self)) + 1):
            phrase = tuple(self.words[start:end])
            if not phrase[-1][-1].isalnum():
                break
            yield from (Edge("ID", start, end, named) for named in vocabulary.named(phrase))
            if phrase in vocabulary.owners:
                yield Edge("NAME", start, end, _person(vocabulary.owners[phrase]))
            if phrase in vocabulary.colours and "COLOUR" not in self.edges[start]:
                yield Edge("COLOUR", start, end, Description(attributes=(" ".join(phrase),)))
            if len(phrase) <= 5 and "'s" not in (phrase[0], phrase[-1]):
                yield from (Edge("NOUN", start, end, *noun) for noun in vocabulary.nouns(phrase))
            if 2 < len(phrase) <= 4 and phrase[1] == "of":  # "bottles of spray" are spray bottles
                yield from (Edge("NOUN", start, end, *noun) for noun in vocabulary.nouns((*phrase[2:], phrase[0])))
        word = self.words[start]
        if word.endswith("s") and (owner := vocabulary.owners.get((word[:-1],))):
            yield Edge("OWNERS", start, start + 1, Description(owner=owner), -0.3)

    def _figures(self, start: int) -> Iterator[Edge]:
        word = self.words[start]
        if _NUMBER.fullmatch(word):
            yield Edge("NUMBER", start, start + 1, word)
        elif ordinal := _ORDINAL.fullmatch(word):
            yield Edge("ORDINAL", start, start + 1, Description(rank=ordinal[1]))
        elif len(word) == 1 and word.isalpha() and (word not in "ai" or self._is_letter(start)):
            yield Edge("LETTER", start, start + 1, word)

    def _is_letter(self, start: int) -> bool:
        beside = {"floor", "level", "storey", "story"} & set(self.words[max(start - 1, 0) : start + 2])
        return bool(beside) or start == len(self) - 1 or (start > 0 and self.text(start, start + 1) == "A")

    def _unknown(self, start: int) -> Iterator[Edge]:
        word, here = self.words[start], self.edges[start]
        known = {edge.symbol for edges in here.values() for edge in edges if edge.end == start + 1}
        if self.at(start + 1, '"\'s"') and "NOUN" in known and self.text(start, start + 1).istitle():
            yield Edge("NAME", start, start + 1, _person(word.title()), 0.2)
        if word[0].isalnum() and not known & {*_CLOSED, "NOUN", "ID", "NAME", "OWNERS", "LETTER"}:
            yield Edge("UNKNOWN", start, start + 1, word, 0.8 if word in lexicon().words else 0.0)
            if word.endswith("s") and self.at(start + 1, "NOUN", "COLOUR"):
                owner = Description(owner=word[:-1].title())
                yield Edge("OWNERS", start, start + 1, owner, 0.6 + 1.4 * is_english(word))
            if start and self.text(start, start + 1).istitle():
                yield Edge("NAME", start, start + 1, _person(word.title()), 1.0)

    def _private(self, start: int) -> Iterator[Edge]:
        """A relative clause about what the scene does not record: "(that) I was reading", "that broke"."""
        opening = start + 1 if self.at(start, "THAT") else start
        if opening >= len(self) or start == 0:
            return
        word = self.words[opening]
        has_subject = word in ("i", "we", "he", "she", "they", "you", "my", "our") or bool(self.at(opening, "NAME"))
        has_verb = bool(self.at(opening, "UNKNOWN")) and (opening > start or word.endswith("ed"))
        if has_subject and (self.at(opening, "PLEASE", "WANT", "INTEND") or self.at(opening + 1, '"\'s"')):
            return
        if not (has_subject or has_verb):
            return
        for end in range(opening + 1, min(opening + _LONGEST_RELATIVE, len(self)) + 1):
            if self._stops_a_relative(end - 1):
                return
            dangles = self.at(end - 1, "DETERMINER", "PREPOSITION", "BE", "POSSESSIVE")
            is_stranded = end == len(self) and self.words[end - 1] == "in" and self.words[end - 2].endswith("ing")
            if end > opening + has_subject and (is_stranded or not dangles):
                private = Description(private=self.text(start, end))
                yield Edge("PRIVATE", start, end, private, 1.6 + 0.15 * (end - start))

    def _stops_a_relative(self, position: int) -> bool:
        is_named = self.at(position, "NOUN", "ID") and self.words[position - 1] in ("the", "my")
        return bool(is_named) or self.words[position] in _STOPS_A_RELATIVE


def _person(name: str) -> Description:
    return Description(sort=Sort.PERSON, owner=name)


def _splintered(edge: Edge, idiom: Edge) -> Edge:
    is_within = edge.end <= idiom.end and (edge.start, edge.end) != (idiom.start, idiom.end)
    return edge._replace(cost=max(edge.cost, 3.0 if edge.symbol == "NOUN" else 1.8)) if is_within else edge


def lattices_of(message: str, vocabulary: Vocabulary) -> list[Lattice]:
    """One for each sentence."""
    lattices: list[Lattice] = []
    for sentence in sentences(message):
        lattices.append(Lattice(message, sentence, vocabulary, lattices[-1].named if lattices else ""))
    return lattices
