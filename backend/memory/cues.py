"""The words by which an entry is found, so that a request reads only the entries that may concern it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

LONGEST = 8  # words
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")


class Token(NamedTuple):
    word: str
    start: int
    end: int

    @property
    def stem(self) -> str:
        """The same for "need" and "needs", "box" and "boxes", "telly" and "tellies"."""
        return re.sub(r"(?<=\w\w)(?:ies|ie|y|e?s|e)$", "", self.word)


def tokens(text: str) -> list[Token]:
    return [Token(match[0].casefold().replace("’", "'"), *match.span()) for match in _WORD.finditer(text)]


def bare(phrase: str) -> list[Token]:
    """Without a leading "the"."""
    found = tokens(phrase)
    return found[1:] if found and found[0].word == "the" else found


def with_article(first: Token, words: Sequence[Token]) -> Token:
    """The article before a word, or else the word."""
    before = words[max(words.index(first) - 1, 0)]
    return before if before.word in ("the", "a", "an") else first


def spelling(found: Sequence[Token]) -> tuple[str, ...]:
    return tuple(token.word for token in found)


def cue(found: Sequence[Token]) -> str:
    return " ".join(token.stem for token in found[:LONGEST])


def cues_in(text: str) -> set[str]:
    stems = [token.stem for token in tokens(text)]
    return {" ".join(stems[start : start + size]) for start in range(len(stems)) for size in range(1, LONGEST + 1)}


def occurrences(phrase: Sequence[Token], within: Sequence[Token]) -> list[Sequence[Token]]:
    """Where the phrase stands, in any number."""
    wanted, stems = [token.stem for token in phrase], [token.stem for token in within]
    starts = (start for start in range(len(stems)) if wanted and stems[start : start + len(wanted)] == wanted)
    return [within[start : start + len(wanted)] for start in starts]


def spliced(text: str, changes: Sequence[tuple[int, int, str]]) -> str:
    """The text with each span replaced. Of spans that overlap, the earlier and then the longer counts."""
    pieces, done = [], 0
    for start, end, words in sorted(changes, key=lambda change: (change[0], -change[1])):
        if start >= done:
            pieces += [text[done:start], words]
            done = end
    return "".join([*pieces, text[done:]])
