"""The operator's own words, against which a language model's reading of them is checked."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from backend.language.words.lexicon import lexicon
from backend.language.words.spelling import is_english
from backend.language.words.tokens import words
from backend.language.words.vocabulary import Vocabulary
from backend.world.nouns import singular

_ENGLISH_SHARE = 0.85  # of the words, past which a model is not believed that they are in another language
_FRAMING = {"the", "'s", "of", "and", "it", "them", "that", "which", "is", "are", "in", "on", "at", "from", "to"}
_TELLING = {"COLOUR", "MATERIAL", "STOREY", "RANK", "EXCEPT", "OTHER"}
_IDIOMS = {"PLEASE", "FILLER", "HAND", "DURATION", "LINK", "TRAILER", "AVOID", "BARRED", "SET_FOOT", "ASK", "TELL"}


class Span(NamedTuple):
    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


def cited(message: str, quote: str, after: int = 0) -> Span | None:
    """Where the message has these whole words, in any case and punctuation. Of two such places, the one `after`."""
    if not (parts := re.findall(r"\w+", quote)):
        return None
    pattern = re.compile(r"(?<![a-z])" + r"\W*".join(map(re.escape, parts)) + r"(?![a-z])", re.IGNORECASE)
    found = pattern.search(message, after) or pattern.search(message)
    return Span(*found.span()) if found else None


def uncited(message: str, spans: Iterable[Span]) -> Iterator[Span]:
    """The runs of words that lie in none of the spans."""
    reached = 0
    for start, end in sorted([*spans, Span(len(message), len(message))]):
        if gap := re.search(r"\w(?:.*\w)?", message[reached:start], re.DOTALL):
            yield Span(reached + gap.start(), reached + gap.end())
        reached = max(reached, end)


class Wording:
    """Some text as words that can be compared: spelling corrected, nouns singular and numbers in figures."""

    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self.text, self._vocabulary = text, vocabulary
        self._words = [vocabulary.correct(word) for word in words(text)]
        self._phrases = [
            (Span(start, end), entry)
            for start in range(len(self._words))
            for end, entry in lexicon().entries(self._words, start)
        ]
        figures = {span: entry.meaning for span, entry in self._phrases if entry.category == "NUMBER"}
        self.stems = [figures.get(Span(at, at + 1), singular(word)) for at, word in enumerate(self._words)]

    @property
    def looks_english(self) -> bool:
        typed = [word for word in words(self.text) if word.isalpha()]
        return sum(self._vocabulary.knows(word) or is_english(word) for word in typed) >= _ENGLISH_SHARE * len(typed)

    def meanings(self, *categories: str) -> set[str]:
        """Of its phrases in these categories, but for those within a courtesy: the "not" of "why not"."""
        courtesies = [span for span, entry in self._phrases if entry.category in ("PLEASE", "FILLER")]
        return {
            entry.meaning
            for span, entry in self._phrases
            if entry.category in categories
            and not any(span != whole and whole.start <= span.start and span.end <= whole.end for whole in courtesies)
        }

    def verb_meanings(self) -> set[str]:
        verbs = (verb for word in self._words for verb in lexicon().verbs.get(word, ()))
        return {meaning for verb in verbs for meaning in lexicon().meanings(verb.lemma)}

    def is_only(self, *categories: str) -> bool:
        """Whether every word lies in a phrase of these categories."""
        return len(self._within(set(categories))) == len(self._words)

    def telling(self) -> set[str]:
        """The words that tell one thing or place from another."""
        idioms = self._within(_IDIOMS, shortest=2)
        return {stem for at, stem in enumerate(self.stems) if at not in idioms and self._tells(at)}

    def adds_to(self, original: "Wording") -> bool:
        """Whether it says more than the original. "A mug" for "the mug" would leave the choice to the robot."""
        typed = {*original.stems, *map(singular, words(original.text))}
        articles = set() if "the" in typed else {"a", "an"}
        return bool(set(self.stems) - typed - articles - set(map(singular, _FRAMING)))

    def picks_beyond(self, original: "Wording", *, is_translated: bool) -> bool:
        """Whether it names an instance, as "fork_2" and "fork number two" do, that the original does not."""
        if any(id.casefold() not in original.text.casefold() for id in re.findall(r"\b\w*_\w*", self.text)):
            return True
        if is_translated:
            return any(number not in re.findall(r"\d+", original.text) for _, number in self._numbered())
        return not self._numbered() <= original._numbered()

    def _numbered(self) -> set[tuple[str, str]]:
        """Each noun that a number follows, with the number."""
        stems = [stem for stem in self.stems if not lexicon().categories(stem) & {"NUMBERED"}]
        return {(noun, number) for noun, number in pairwise(stems) if number.isdigit() and self._is_noun(noun)}

    def _tells(self, at: int) -> bool:
        word, before = self._words[at], self._words[at - 1] if at else ""
        if self.stems[at].isdigit():
            return word != "one"
        if word in lexicon().verbs and not lexicon().categories(before) & {"DETERMINER", "POSSESSIVE", "COLOUR"}:
            return False  # "microwave the soup"
        is_a_feature = bool(lexicon().categories(word) & _TELLING) and "LINK" not in lexicon().categories(word)
        return is_a_feature or word in ("all", "both") or (word,) in self._vocabulary.owners or self._is_noun(word)

    def _is_noun(self, word: str) -> bool:
        return any(self._vocabulary.nouns((word,))) or bool(lexicon().categories(word) & {"ROOM", "PORTAL"})

    def _within(self, categories: set[str], shortest: int = 1) -> set[int]:
        spans = (span for span, entry in self._phrases if entry.category in categories)
        return {at for start, end in spans if end - start >= shortest for at in range(start, end)}
