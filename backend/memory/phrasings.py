"""A corrected request as a pattern: from "the mug needs a bath" = "wash the mug" to "… needs a bath" = "wash …"."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice

from backend.memory.cues import Token, bare, cue, occurrences, spliced, tokens, with_article
from backend.messages.memory import Phrasing

Part = Token | int  # a word that must be there, or the index of a slot
_LONGEST_FILL = 16  # words
_MOST_TRIES = 40
_COURTESY = re.compile(r"^\W*(?:(?:please|kindly|now|(?:can|could|would|will) you)\W+)*|(?:\W+please)?[^\w)]*$", re.I)
_JOINT = re.compile(r"[.,;:!?\n]|\b(?:and|then|but|please|kindly|now|also|(?:can|could|would|will) you)\b", re.I)
_STOP = re.compile(r"[.,;:!?\n]|\b(?:and|then|but|please|without|while|before|after|for \d+)\b", re.I)


def trimmed(request: str) -> str:
    """Without the courtesies and punctuation at its ends."""
    return _COURTESY.sub("", request)


def pattern(text: str, slots: Sequence[str]) -> list[Part]:
    """A slot takes in the article before it."""
    words = tokens(text)
    parts: list[Part | None] = list(words)
    for index, slot in enumerate(slots):
        for found in occurrences(bare(slot), words):
            start, end = words.index(with_article(found[0], words)), words.index(found[-1]) + 1
            if all(isinstance(part, Token) for part in parts[start:end]):
                parts[start:end] = [index, *[None] * (end - start - 1)]
    return [part for part in parts if part is not None]


def cue_of(phrasing: Phrasing) -> str:
    """Its longest run of fixed words."""
    runs = groupby(pattern(phrasing.said, phrasing.slots), lambda part: isinstance(part, Token))
    return max((cue([p for p in run if isinstance(p, Token)]) for _, run in runs), key=len, default="")


def shape(text: str, slots: Sequence[str]) -> str:
    """The same for two requests that differ only in their slots."""
    parts = pattern(text, slots)
    return " ".join(part.stem if isinstance(part, Token) else "…" for part in parts)


def filled(text: str, slots: Sequence[str], fills: dict[int, str]) -> str:
    """The text with other words in its slots."""
    words, changes = _words(text), []
    for index, fill in fills.items():
        for found in occurrences(bare(slots[index]), words):
            changes.append((with_article(found[0], words).start, found[-1].end, fill))
    return spliced(text, changes)


def rewordings(phrasing: Phrasing, message: str, describes: Callable[[str], bool]) -> list[tuple[int, int, str]]:
    """Each whole clause that has the phrasing's form, and what it means.

    A slot takes only words that describe something, so a negation or a restriction is never swallowed.
    """
    parts, words = pattern(phrasing.said, phrasing.slots), _words(message)
    starts = _edges(words, [0, *(joint.end() for joint in _JOINT.finditer(message))])
    ends = _edges(words, [*(stop.start() for stop in _STOP.finditer(message)), len(message)])
    found: list[tuple[int, int, str]] = []
    readings = ((start, *fit) for start in sorted(starts) for fit in _fits(parts, words, start, ends))
    for start, end, spans in islice(readings, _MOST_TRIES):
        fills = {slot: message[words[first].start : words[last - 1].end] for slot, (first, last) in spans.items()}
        if (not found or words[start].start >= found[-1][1]) and all(map(describes, fills.values())):
            found.append((words[start].start, words[end - 1].end, filled(phrasing.meant, phrasing.slots, fills)))
    return found


def _words(text: str) -> list[Token]:
    """A closing bracket goes with its word, so that "the kitchen (Floor A)" moves as a whole."""
    return [word._replace(end=word.end + text.startswith(")", word.end)) for word in tokens(text)]


def _edges(words: Sequence[Token], positions: Sequence[int]) -> set[int]:
    """For each position in the text, how many words come before it."""
    return {sum(word.end <= position for word in words) for position in positions}


def _fits(
    parts: Sequence[Part], words: Sequence[Token], at: int, ends: set[int]
) -> Iterator[tuple[int, dict[int, tuple[int, int]]]]:
    """Where the pattern may end, and the words of each slot, the longest first."""
    if not parts:
        yield from [(at, {})] if at in ends else []
    elif isinstance(part := parts[0], Token):
        if at < len(words) and words[at].stem == part.stem:
            yield from _fits(parts[1:], words, at + 1, ends)
    else:
        for last in range(min(len(words), at + _LONGEST_FILL), at, -1):
            yield from ((end, {**spans, part: (at, last)}) for end, spans in _fits(parts[1:], words, last, ends))
