"""Cutting a sentence into clauses: the cheapest path through every reading of every stretch."""

from collections.abc import Iterator

from backend.language import commands, fragments, questions, restrictions
from backend.language.chart import add_phrases
from backend.language.frames import MINOR_SKIP, Construction, Frame, Judge, Reading, bags
from backend.language.lattice import Edge, Lattice
from backend.language.remarks import remark

_CONSTRUCTIONS = (
    commands.COMMAND,
    commands.ROUTE,
    commands.EXIT,
    restrictions.HANDLING,
    restrictions.PROHIBITION,
    questions.CONDITION,
    questions.CLAIM,
    questions.QUESTION,
    fragments.FRAGMENT,
    fragments.SIGNAL,
)
_CLAUSE_COST = 0.8
_LONGEST_CLAUSE = 60  # words
_LONG_SENTENCE = 70  # words; beyond it fewer readings are kept alive, so that the cost stays in proportion
_OPENERS = {
    0.0: ("LINK", "REASON", "NEVER", "AVOID", '"("'),
    0.5: ("PLEASE", "WANT", "VERB", "SUBJECT", "ASK", "handling", "FILLER", '"for"', "THERE", "EXCEPT", "SIGNAL"),
    1.8: ("DETERMINER", "NOUN", "COLOUR", "POSSESSIVE", "NAME"),
}


def clauses(lattice: Lattice, judge: Judge, is_answer: bool) -> list[Reading]:
    is_long = len(lattice) > _LONG_SENTENCE
    add_phrases(lattice, judge.of_description, beam=1 if is_long else 3)
    restrictions.add_handling(lattice)
    restrictions.add_rejections(lattice)
    _add_guessed_verbs(lattice)
    cuts = _cuts(lattice)
    best: dict[int, tuple[float, list[Reading]]] = {0: (0.0, [])}

    def offer(end: int, before: tuple[float, list[Reading]], reading: Reading) -> None:
        total = before[0] + reading.cost + _CLAUSE_COST + cuts[end]
        if end not in best or total < best[end][0]:
            best[end] = total, [*before[1], reading]

    for start in sorted(cuts)[:-1]:
        before = best[start]
        ends = [end for end in cuts if start < end][: 8 if is_long else None]
        if any(best[end][0] + 4.0 < before[0] for end in ends if end in best):
            continue  # a clause already runs past this cut far more cheaply
        for end in ends:
            offer(end, before, remark(lattice, start, end, is_answer))
        kinds = {kind for edges in lattice.edges[start : start + _LONGEST_CLAUSE] for kind in edges}
        for construction in _CONSTRUCTIONS:
            if kinds.isdisjoint(construction.triggers):
                continue
            for end, found in bags(lattice, start, construction, beam=6 if is_long else 20):
                for bag in found if end in cuts and end > start else ():
                    if end in best and before[0] + bag.cost + _CLAUSE_COST + cuts[end] - 0.5 >= best[end][0]:
                        break
                    for reading in _readings(Frame(lattice, start, end, bag.parts), construction, judge):
                        bonus = 1.0 if is_answer and construction is fragments.FRAGMENT else 0.0
                        bonus -= 2.0 * (is_answer and construction is questions.QUESTION and not lattice.asks)
                        offer(end, before, reading._replace(cost=reading.cost + bag.cost - min(bonus, reading.cost)))
    return best[len(lattice)][1]


def _readings(frame: Frame, construction: Construction, judge: Judge) -> Iterator[Reading]:
    skipped = frame.all("skip")
    minor = [part for part in skipped if part.cost <= MINOR_SKIP]
    unclear = (frame.words,) if len(minor) < len(skipped) or len(minor) > 2 else ()
    notes = tuple(f"I passed over “{frame.lattice.text(part.start, part.end)}”." for part in minor)
    standing = {"standing"} if frame.is_standing else set()
    for reading in construction.read(frame, judge):
        yield reading._replace(
            links=reading.links | frame.links | standing, unclear=unclear, notes=reading.notes + notes
        )


def _cuts(lattice: Lattice) -> dict[int, float]:
    """Where a clause may begin, and at what cost. The ends of the sentence are among them."""
    cuts = {0: 0.0}
    for position in range(1, len(lattice)):
        if lattice.words[position] == ",":
            continue
        if lattice.words[position - 1] in (",", ")"):
            cuts[position] = -0.7  # the clause before pays as much to step over the comma
        elif costs := [cost for cost, kinds in _OPENERS.items() if lattice.at(position, *kinds)]:
            cuts[position] = costs[0] + 3.0 * _is_mid_phrase(lattice, position)
    return cuts | {len(lattice): 0.0}


def _is_mid_phrase(lattice: Lattice, position: int) -> bool:
    """After "the", or inside "could you"."""
    set_phrases = (
        lattice.at(start, "PLEASE", "NEVER", "AVOID", "WANT") for start in range(max(position - 3, 0), position)
    )
    dangles = lattice.at(position - 1, "DETERMINER", "POSSESSIVE") and not lattice.at(position - 1, "PRONOUN")
    return bool(dangles) or any(edge.end > position for edges in set_phrases for edge in edges)


def _add_guessed_verbs(lattice: Lattice) -> None:
    """An unknown word before a determiner may be a verb: "schlep the chair to the hall"."""
    for position in range(len(lattice) - 1):
        word = lattice.words[position]
        is_unknown = lattice.at(position, "UNKNOWN") and not lattice.at(position, "VERB", "ADJECTIVE", "AUXILIARY")
        if is_unknown and not word.endswith(("ing", "ed", "ly", "s")):
            lattice.add(Edge("GUESS", position, position + 1, word))
