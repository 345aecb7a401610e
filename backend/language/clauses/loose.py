"""A description that the tagger marks out and the grammar can read only the beginning of.

The rest is kept as something that the scene cannot check: with one match the reply says so, and with several the
operator is asked. What the rest names may still narrow the matches, as in "the lamp somebody left on in the hall".
"""

from collections.abc import Iterator

from msgspec.structs import replace

from backend.language.background.stretch import Stretch
from backend.language.clauses.frames import Judge
from backend.language.grammar.unification import located, related
from backend.language.tagging.opinion import Opinion
from backend.language.words.lattice import Edge, Lattice
from backend.messages.request import Description, Link, Sort

_COST = 3.0
_COST_IF_ABSENT = 4.6  # more than a description that the scene disagrees with, which must come to light
_OPENERS = ("THAT", "SOMEONE", '"where"', "SUBJECT", "UNKNOWN", "VERB", "HEDGE")
_AGREED = 0.9


def add_loose_phrases(lattice: Lattice, opinion: Opinion, judge: Judge) -> None:
    for edge in [edge for words in opinion.phrases() for edge in _loose(lattice, opinion, words, judge)]:
        lattice.add(edge)


def _loose(lattice: Lattice, opinion: Opinion, words: range, judge: Judge) -> Iterator[Edge]:
    end = words.stop - (lattice.words[words.stop - 1] == ",")
    edges = [edge for edge in lattice.at(words.start, "np", "modifier") if edge.end <= end]
    heads = [edge for edge in edges if edge.end < end - 1 and not edge.is_absent and _subject(edge)]
    wholes = [edge for edge in edges if edge.end == end and edge.cost < _COST]
    if not heads or any(not edge.is_absent for edge in wholes):
        return
    head = max(heads, key=lambda edge: edge.end - 2 * (edge.cost + edge.misfit))
    rest = Stretch(lattice, opinion, head.end, end)
    if not _is_a_relative_clause(rest):
        return
    subject = _narrowed(_subject(head) or Description(), rest, judge)
    value = related(head.value.relations[0].link, subject) if head.symbol == "modifier" else subject
    cost = head.cost + (_COST_IF_ABSENT if wholes else _COST) + 0.1 * (end - head.end)
    yield Edge(head.symbol, head.start, end, value, cost, head.misfit)


def _is_a_relative_clause(rest: Stretch) -> bool:
    goes_on_otherwise = rest.opens_with("NOUN", "PREPOSITION", "BETWEEN", "CONJUNCTION", "REASON", "STATE")
    return bool(rest.opens_with(*_OPENERS)) and not goes_on_otherwise and not rest.within("EXCEPT", "NEVER")


def _narrowed(subject: Description, rest: Stretch, judge: Judge) -> Description:
    """By whatever the rest names that the scene agrees with. Its words are kept as private."""
    for hint in rest.present:
        narrower = (located(subject, link, hint.value) for link in (Link.AT, Link.WITH))
        subject = next((it for it in narrower if judge.of_description(it) < _AGREED), subject)
    return replace(subject, private=rest.words, words=f"{subject.words} {rest.words}")


def _subject(edge: Edge) -> Description | None:
    subject: Description = edge.value.relations[0].other if edge.symbol == "modifier" else edge.value
    return subject if subject.sort in (Sort.THING, Sort.SPACE, Sort.PORTAL) or subject.pronoun == "one" else None
