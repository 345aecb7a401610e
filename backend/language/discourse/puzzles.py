"""Clauses that were not understood, and need not be: the rest of the message shows that they are background."""

import re
from collections.abc import Sequence
from itertools import pairwise

from backend.language.clauses.frames import Reading
from backend.messages.request import Act, Fragment, Restriction, Task

Sentence = Sequence[Reading]
_MUTUAL = re.compile(r"\beach\b.*\bother\b", re.IGNORECASE)


def explained(sentences: Sequence[Sentence]) -> list[Sentence]:
    statements = (statement for sentence in sentences for reading in sentence for statement in reading.statements)
    swaps = any(isinstance(statement, Task) and statement.act == Act.SWAP for statement in statements)
    return [_explained(sentence, following, swaps) for sentence, following in pairwise((*sentences, ()))]


def _explained(sentence: Sentence, following: Sentence, swaps: bool) -> Sentence:
    def is_background(puzzle: Reading) -> bool:
        says_what_a_swap_is = swaps and _MUTUAL.search(puzzle.unclear[0])
        rest = sentence[sentence.index(puzzle) + 1 :]
        return bool(says_what_a_swap_is) or ("statement" in puzzle.links and _spells_out(rest or following))

    return [_as_background(reading) if reading.unclear and is_background(reading) else reading for reading in sentence]


def _spells_out(sentence: Sentence) -> bool:
    """Whether it says what to do with the subject of the one before: "Take it there.", "Dining table, please."."""
    match next((statement for reading in sentence for statement in reading.statements), None):
        case Task(theme=subject) | Restriction(subject=subject) if subject:
            return subject.pronoun in ("it", "them")
        case Fragment(link=link, urges=True):
            return link is not None
    return False


def _as_background(puzzle: Reading) -> Reading:
    return puzzle._replace(unclear=(), background=puzzle.unclear[0])
