"""Cutting a sentence into clauses: the cheapest path through every reading of every stretch."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from backend.language import commands, fragments, hands, prerequisites, questions, remarks, restrictions
from backend.language.chart import add_phrases
from backend.language.frames import ROLE_WEIGHT, Bags, Construction, Frame, Judge, Reading
from backend.language.guesses import add_guesses
from backend.language.lattice import Edge, Lattice
from backend.language.loose import add_loose_phrases
from backend.language.opinion import KINDS, Opinion, Role
from backend.language.semblance import LEAST_COST
from backend.language.stretch import Stretch
from backend.messages.request import Link

_CONSTRUCTIONS = (
    commands.COMMAND,
    commands.BELONGING,
    commands.ROUTE,
    commands.EXIT,
    hands.HANDLING,
    restrictions.PROHIBITION,
    prerequisites.PREREQUISITE,
    questions.CONDITION,
    questions.CLAIM,
    questions.QUESTION,
    fragments.FRAGMENT,
    fragments.PRECEDENCE,
    fragments.SIGNAL,
)
_CLAUSE_COST = 0.8
_LEAST_CLAUSE = 0.5  # that the rest of a sentence can cost
_KIND_WEIGHT = 0.42  # of the tagger's surprise at each word
_MOST_DOUBT = 7.0  # so that a reading which the grammar and the scene agree on can outweigh the tagger
_MOST_DOUBT_OF_A_REMARK = 15.0  # whereas anything at all can be read as a remark
_CUT_WEIGHT = 0.5
_MOST_DOUBT_OF_A_ROLE = 3.5
_LEAST_CUT = 0.04  # the tagger's belief in a cut that no word suggests
_LONGEST_CLAUSE = 60  # words
_LONG_SENTENCE = 70  # words; beyond it fewer readings are kept alive, so that the cost stays in proportion
_OPENERS = {
    0.0: ("LINK", "REASON", "NEVER", "AVOID", '"("'),
    0.4: ("PLEASE", "WANT", "VERB", "SUBJECT", "ASK", "handling", "FILLER", '"for"', "THERE", "EXCEPT", "SIGNAL"),
}
_ANYTHING = "*"  # after the kinds of a reading that any words could have
_UNMARKED_CUT = 0.8


class _Path(NamedTuple):
    cost: float
    readings: tuple[Reading, ...]


def clauses(lattice: Lattice, opinion: Opinion, judge: Judge, is_answer: bool) -> tuple[Reading, ...]:
    add_phrases(lattice, judge.of_description, beam=1 if len(lattice) > _LONG_SENTENCE else 3)
    add_loose_phrases(lattice, opinion, judge)
    hands.add_handling(lattice, opinion)
    restrictions.add_rejections(lattice)
    add_guesses(lattice, opinion)
    return _Search(lattice, opinion, judge, is_answer).run()


class _Search:
    def __init__(self, lattice: Lattice, opinion: Opinion, judge: Judge, is_answer: bool) -> None:
        self._lattice, self._opinion, self._judge, self._is_answer = lattice, opinion, judge, is_answer
        self._is_long = len(lattice) > _LONG_SENTENCE
        self._cuts = self._find_cuts()
        self._bags = [
            Bags(lattice, opinion, construction, 6 if self._is_long else 16) for construction in _CONSTRUCTIONS
        ]
        self._best = {0: _Path(0.0, ())}

    def run(self) -> tuple[Reading, ...]:
        """The tagger's own cuts are read first: what they cost bounds the rest of the search."""
        believed = [cut for cut in list(self._cuts)[1:-1] if self._opinion.begins[cut] > 0.5]
        for start, end in pairwise((0, *believed, len(self._lattice))):
            if start in self._best and end - start <= _LONGEST_CLAUSE:
                self._read_from(start, [end])
        for start in list(self._cuts)[:-1]:
            ends = [end for end in self._cuts if start < end][: 8 if self._is_long else None]
            ends = [end for end in ends if end - start <= _LONGEST_CLAUSE] or ends[:1]
            if start in self._best and any(self._slack(start, end, KINDS) > 0 for end in ends):
                self._read_from(start, ends)
        return self._best[len(self._lattice)].readings

    def _read_from(self, start: int, ends: list[int]) -> None:
        for end in ends:
            if self._slack(start, end, KINDS) > LEAST_COST:
                stretch = Stretch(self._lattice, self._opinion, start, end)
                for kinds, reading in remarks.readings(stretch, self._judge, self._is_answer):
                    self._offer(start, end, kinds + "F" * self._is_answer + _ANYTHING, reading)
        for bags in self._bags:
            construction = bags.construction
            hopeful = [end for end in ends if self._slack(start, end, construction.kinds) > 0]
            for end, found in bags.covering(start, hopeful):
                for cost, parts in found:
                    if cost > self._slack(start, end, construction.kinds) + construction.leeway:
                        break
                    for reading in self._readings(Frame(self._lattice, self._opinion, start, end, parts), construction):
                        self._offer(
                            start, end, reading.kinds or construction.kinds, reading._replace(cost=reading.cost + cost)
                        )

    def _readings(self, frame: Frame, construction: Construction) -> Iterator[Reading]:
        skipped = frame.all("skip", "idle")
        minor = [part for part in skipped if frame.may_pass_over(part)]
        is_lost = len(minor) < len(skipped) or len(minor) > 3 or (frame.hides_a_change and not self._is_answer)
        unclear = (frame.words,) if is_lost else ()
        notes = tuple(f"I passed over “{frame.lattice.text(part.start, part.end)}”." for part in minor)
        links = frame.links | ({"standing"} if frame.is_standing else set())
        for reading in construction.read(frame, self._judge):
            cost = reading.cost + (
                self._misplacing(frame, reading.goal) if construction.read is commands.COMMAND.read else 0.0
            )
            if self._is_answer and construction is fragments.FRAGMENT:
                cost = max(cost - 1.0, 0.0)
            elif self._is_answer and construction is questions.QUESTION and not frame.lattice.asks:
                cost += 2.0
            yield reading._replace(cost=cost, links=reading.links | links, unclear=unclear, notes=reading.notes + notes)

    def _misplacing(self, frame: Frame, goal: Edge | None) -> float:
        """How far the tagger disagrees about which phrase is the destination, beyond what the phrases have paid."""
        total, surprise = 0.0, self._opinion.surprise_at_a_role
        for part in frame.all("np", "modifier"):
            if part.symbol == "modifier" and part.value.relations[0].link == Link.WITH:
                continue  # only the scene can tell "the table with the vase" from "(put it on) the table with the vase"
            costs = {role: surprise(role, part.start, part.end) for role in Role}
            paid = min(costs.values())
            total += costs[Role.DESTINATION] - paid if part is goal else min(costs[Role.TOPIC], costs[Role.NONE]) - paid
        return min(ROLE_WEIGHT * total, _MOST_DOUBT_OF_A_ROLE)

    def _offer(self, start: int, end: int, kinds: str, reading: Reading) -> None:
        if reading.cost < self._slack(start, end, kinds):
            before = self._best[start]
            self._best[end] = _Path(
                before.cost + self._overhead(start, end, kinds) + reading.cost, (*before.readings, reading)
            )

    def _slack(self, start: int, end: int, kinds: str) -> float:
        """What a reading of this stretch may cost and still be the best way to reach its end."""
        rival = self._best.get(end)
        whole = self._best.get(len(self._lattice))
        bound = rival.cost if rival else whole.cost - _LEAST_CLAUSE if whole else math.inf
        return bound - self._best[start].cost - self._overhead(start, end, kinds)

    def _overhead(self, start: int, end: int, kinds: str) -> float:
        unbroken = self._opinion.surprise_at_no_cut(start, end)
        doubt = _KIND_WEIGHT * self._opinion.surprise(kinds, start, end) / (1 + self._is_answer)
        most = _MOST_DOUBT_OF_A_REMARK if kinds.endswith(_ANYTHING) else _MOST_DOUBT
        return _CLAUSE_COST + self._cuts[end] + most * math.tanh(doubt / most) + _CUT_WEIGHT * unbroken

    def _find_cuts(self) -> dict[int, float]:
        """Where a clause may begin, and at what cost. The ends of the sentence are among them."""
        lattice, cuts = self._lattice, {0: 0.0}
        for position in range(1, len(lattice)):
            marked = [cost for cost, kinds in _OPENERS.items() if lattice.at(position, *kinds)]
            if lattice.words[position - 1] in (",", ")"):
                marked = [-0.7]  # the clause before pays as much to step over the comma
            elif self._is_mid_phrase(position):
                marked = []
            is_believed = self._opinion.begins[position] > _LEAST_CUT or (
                self._is_long and position % _LONGEST_CLAUSE == 0
            )
            if lattice.words[position] != "," and (marked or is_believed):
                # The tagger was not taught to set a filler or a trailing link apart: its doubt counts for less there.
                doubt = min(
                    _CUT_WEIGHT * self._opinion.surprise_at_a_cut(position), 1.0 if marked and marked[0] <= 0 else 9.0
                )
                cuts[position] = (marked[0] if marked else _UNMARKED_CUT) + doubt
        return cuts | {len(lattice): 0.0}

    def _is_mid_phrase(self, position: int) -> bool:
        """After "the" or "I", or inside "could you"."""
        at = self._lattice.at
        set_phrases = (at(start, "PLEASE", "NEVER", "AVOID", "WANT") for start in range(max(position - 3, 0), position))
        dangles = at(position - 1, "DETERMINER", "POSSESSIVE") and not at(position - 1, "PRONOUN")
        dangles = dangles or (at(position, '"("') and at(position + 1, "storey"))
        dangles = dangles or self._lattice.words[position - 1] in ("i", "we", "he", "she", "they")
        return bool(dangles) or any(edge.end > position and edge.cost < 1 for edges in set_phrases for edge in edges)
