"""A message as sentences of words, each of which remembers where it was typed."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from backend.language.words.lexicon import lexicon

_TOKEN = re.compile(
    r"""(?P<item>(?:^|(?<=[\s:,;]))(?:\d[.)]|\(\d\)|step\ \d[:.)]|(?:^|(?<=[,;.]\ ))step\ \d)(?=\s+[^\W\d]))
      | (?P<end>[!?;\n]+|\.+(?!\d)(?!\w\.))
      | (?P<pause>[,:–—]|(?<!\S)-+(?![\w>])|--+(?!>))
      | (?P<word>i\.e\.|e\.g\.|no\.(?=\s*(?:of\b|\d))|w/o?(?!\w)
          |[-=]*>|[→&+@\#()/]|\d+\.\d+|[^\W_]+(?:['’`][^\W_]+)*['’]?)""",
    re.VERBOSE | re.IGNORECASE,
)
_CLITICS = {"n't": "not", "'re": "are", "'m": "am", "'ve": "have", "'ll": "will", "'d": "would", "'s": "'s"}
_IN_CONTEXT = (  # words that stand for another, given their neighbours
    (re.compile(r"too (?:the|my)\b", re.I), "to"),
    (re.compile(r"(?<=floor )inside(?=\s*(?:[.,;!]|$|and\b|then\b))", re.I), "there"),
    (re.compile(r"w (?:the|an?|my)\b"), "with"),
    (re.compile(r"til\b", re.I), "until"),
    (re.compile(r"who['’]s \w+ (?:is|are)\b", re.I), "whose"),
    (
        re.compile(
            r"its\s+(?:on|off|in|at|not|still|already|open|closed|shut|been|an?|the|too|so)\b(?! (?:state|position))",
            re.I,
        ),
        "it's",
    ),
    (re.compile(r"(?<=, )which\s+(?:should|must|needs?|belongs?|goes|can\sgo|(?:is|has|ought) to)\b", re.I), "it"),
    (re.compile(r"(?<=, )which\s+(?:i|we)(?:['’]d| would)? (?:like|want|need) (?:on|in|at)\b", re.I), "it"),
)
_NUMBER_AND_UNIT = re.compile(r"(\d+)(?:x|(mins?|minutes?|secs?|seconds?|hrs?|hours?|[sh]))|x(\d+)")


class Token(NamedTuple):
    word: str
    start: int
    end: int


class Sentence(NamedTuple):
    tokens: list[Token]
    asks: bool  # it ends in a question mark


def sentences(message: str) -> Iterator[Sentence]:
    found = list(_TOKEN.finditer(message))
    is_list = _is_a_list([match for match in found if match.lastgroup == "item"])
    tokens: list[Token] = []
    for match in found:
        if match.lastgroup == "end" or (match.lastgroup == "item" and is_list):
            if tokens:
                yield Sentence(tokens, "?" in match[0])
            tokens = [Token("then", *match.span())] if match.lastgroup == "item" else []
        elif match.lastgroup == "item":
            tokens += [Token(word.strip("(.):").lower(), *match.span()) for word in match[0].split()]
            yield Sentence(tokens, False)
            tokens = []
        elif match.lastgroup == "pause":
            tokens += [Token(",", *match.span())] if tokens and tokens[-1].word != "," else []
        else:
            meant = (word for pattern, word in _IN_CONTEXT if pattern.match(message, match.start()))
            word = next(meant, None) or _folded(match[0])
            tokens += [Token(part, *match.span()) for part in _spelt_out(word)]
    if tokens:
        yield Sentence(tokens, False)


def _is_a_list(items: list[re.Match[str]]) -> bool:
    """Unlike "Go to bathroom 1. Then go to bathroom 2. Wait there"."""
    if len(items) < 2:
        return False
    before = items[0].string[: items[0].start()].rstrip(" ")
    return "1" in items[0][0] and (not before[-1:].isalnum() or not items[0][0].endswith("."))


def words(text: str) -> tuple[str, ...]:
    """A name from the scene, cut as a message would be."""
    return tuple(token.word for sentence in sentences(text) for token in sentence.tokens if token.word not in "(),")


def _folded(word: str) -> str:
    """Without case or accents, which people leave out when they type."""
    word = re.sub(r"([^\W\d])\1{2,}$", r"\1", word)  # "onnn"
    letters = unicodedata.normalize("NFKD", word.casefold().replace("’", "'").replace("`", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _spelt_out(word: str) -> list[str]:
    if word in lexicon().spellings:
        return lexicon().spellings[word].split()
    if word.endswith("'"):
        return [word[:-1], "'s"] if word.endswith("s'") else [word[:-1]]
    for clitic, full in _CLITICS.items():
        if word.endswith(clitic):
            return [word.removesuffix(clitic), full]
    if glued := _NUMBER_AND_UNIT.fullmatch(word):
        return [part for part in glued.groups() if part]
    return [word]
