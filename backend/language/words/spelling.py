"""Telling a typing slip from a word that merely is not in the scene."""

from collections.abc import Collection, Sequence
from functools import cache

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract
from spellchecker import SpellChecker


@cache
def _english() -> SpellChecker:
    return SpellChecker()


def is_english(word: str) -> bool:
    """The word list is American, so the regular British spellings are tried as well."""
    return any(spelling in _english() for spelling in (word, word.replace("our", "or"), word.replace("is", "iz")))


def corrected(word: str, vocabularies: Sequence[Collection[str]]) -> str | None:
    """The known word that a misspelt one stands for. Among equals, the earlier vocabulary wins, then the commoner word.

    A real word is never corrected: "skateboard" must be reported missing, not read as "keyboard".
    """
    if len(word) < 3 or not word.isalpha():
        return None
    slips = 1 if len(word) < 7 else 2
    near = [
        (distance, rank, known)
        for rank, vocabulary in enumerate(vocabularies)
        for known, distance, _ in extract(word, vocabulary, scorer=OSA.distance, score_cutoff=slips, limit=8)
    ]
    if not near or is_english(word):
        return None
    return min(near, key=lambda it: (it[0], sorted(it[2]) != sorted(word), it[1], -_english()[it[2]]))[2]
