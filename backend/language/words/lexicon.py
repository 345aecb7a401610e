"""The closed vocabulary of English, read from `words/`: everything but the nouns."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from backend.messages.request import State
from backend.world.processes import processes

WORDS = Path(__file__).parent

STATE_VERBS = {"open": State.OPEN, "close": State.CLOSED, "on": State.ON, "off": State.OFF}  # by meaning


class Entry(NamedTuple):
    category: str
    meaning: str


class Form(Enum):
    BASE = auto()
    THIRD_PERSON = auto()
    GERUND = auto()
    PAST = auto()


class Verb(NamedTuple):
    lemma: str
    form: Form


class Lexicon:
    def __init__(self) -> None:
        self.spellings: dict[str, str] = read_words("spellings")
        self.verbs: dict[str, list[Verb]] = defaultdict(list)
        self._entries: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
        self._meanings: dict[str, set[str]] = defaultdict(set)
        tables = read_words("descriptions") | read_words("clauses") | read_words("verbs")
        irregular = tables.pop("IRREGULAR")
        for meaning, verbs in tables.pop("VERB").items():
            self._add_verbs(meaning, _phrases(verbs), irregular)
        self._add_verbs("process", [verb for process in processes() for verb in process.verbs], irregular)
        for category, meanings in tables.items():
            for meaning, phrases in meanings.items():
                for phrase in _phrases(phrases):
                    self._entries[tuple(phrase.replace("'s", " 's").split())].append(Entry(category, meaning))
        self._beginnings = {phrase[:length] for phrase in self._entries for length in range(1, len(phrase) + 1)}
        self.words = frozenset(word for phrase in self._entries for word in phrase).union(self.verbs)

    def entries(self, words: Sequence[str], start: int) -> Iterator[tuple[int, Entry]]:
        """Every phrase that begins at `start`, with where it ends."""
        for end in range(start + 1, len(words) + 1):
            if (phrase := tuple(words[start:end])) not in self._beginnings:
                return
            for entry in self._entries.get(phrase, ()):
                yield end, entry

    def categories(self, phrase: str) -> set[str]:
        return {entry.category for entry in self._entries.get(tuple(phrase.split()), ())}

    def meanings(self, verb: str) -> set[str]:
        """Of a lemma, or of a lemma and its particle: "throw away"."""
        return self._meanings.get(verb, set())

    def _add_verbs(self, meaning: str, verbs: list[str], irregular: dict[str, str]) -> None:
        for verb in verbs:
            self._meanings[verb].add(meaning)
            lemma = verb.split()[0]
            if Verb(lemma, Form.BASE) not in self.verbs[lemma]:
                for word, form in inflected(lemma, _phrases(irregular.get(lemma, ""))):
                    self.verbs[word].append(Verb(lemma, form))


def inflected(lemma: str, irregular: list[str]) -> Iterator[tuple[str, Form]]:
    """Generously: a form that nobody types costs nothing."""
    yield lemma, Form.BASE
    yield lemma + ("es" if lemma.endswith(("s", "h", "x", "o")) else "s"), Form.THIRD_PERSON
    stems = {lemma.removesuffix("e"), lemma + lemma[-1]}
    yield from ((stem + "ing", Form.GERUND) for stem in stems)
    regular = [lemma[:-1] + "ied", lemma + "ed"] if lemma.endswith("y") else [stem + "ed" for stem in stems]
    yield from ((past, Form.PAST) for past in irregular or regular)


def _phrases(listed: str) -> list[str]:
    return [phrase.strip() for phrase in listed.split(",") if phrase.strip()]


def read_words(name: str) -> dict[str, Any]:
    table: dict[str, Any] = yaml.load((WORDS / f"{name}.yaml").read_bytes(), yaml.CBaseLoader)
    return table


@cache
def lexicon() -> Lexicon:
    return Lexicon()
