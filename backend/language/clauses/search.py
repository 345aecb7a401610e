"""Cutting a sentence into clauses: the cheapest path through every reading of every stretch."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from backend.language.background import remarks
from backend.language.background.semblance import LEAST_COST
from backend.language.background.stretch import Stretch
from backend.language.clauses import claims, commands, fragments, hands, prerequisites, questions, restrictions
from backend.language.clauses.bags import ROLE_WEIGHT, Bags
from backend.language.clauses.cuts import CUT_WEIGHT, LONGEST_CLAUSE, cuts
from backend.language.clauses.frames import Construction, Frame, Judge, Reading
from backend.language.clauses.guesses import add_guesses
from backend.language.clauses.loose import add_loose_phrases
from backend.language.grammar.chart import add_phrases
from backend.language.tagging.opinion import KINDS, Opinion, Role
from backend.language.words.lattice import Edge, Lattice
from backend.messages.request import Link

_CONSTRUCTIONS = (
    commands.COMMAND,
    commands.BELONGING,
    commands.ROUTE,
    commands.EXIT,
    hands.HANDLING,
    restrictions.PROHIBITION,
    prerequisites.PREREQUISITE,
    claims.CONDITION,
    claims.FURTHER_CONDITION,
    claims.CLAIM,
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
_MOST_DOUBT_OF_A_ROLE = 3.5
_LONG_SENTENCE = 70  # words; beyond it fewer readings are kept alive, so that the cost stays in proportion
_ANYTHING = "*"  # after the kinds of a reading that any words could have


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
        self._cuts = cuts(lattice, opinion, self._is_long)
        beam = 6 if self._is_long else 16
        self._bags = [Bags(lattice, opinion, construction, beam) for construction in _CONSTRUCTIONS]
        self._best = {0: _Path(0.0, ())}

    def run(self) -> tuple[Reading, ...]:
        """The tagger's own cuts are read first: what they cost bounds the rest of the search."""
        believed = [cut for cut in list(self._cuts)[1:-1] if self._opinion.begins[cut] > 0.5]
        for start, end in pairwise((0, *believed, len(self._lattice))):
            if start in self._best and end - start <= LONGEST_CLAUSE:
                self._read_from(start, [end])
        for start in list(self._cuts)[:-1]:
            ends = [end for end in self._cuts if start < end][: 8 if self._is_long else None]
            ends = [end for end in ends if end - start <= LONGEST_CLAUSE] or ends[:1]
            if start in self._best and any(self._slack(start, end, KINDS) > 0 for end in ends):
                self._read_from(start, ends)
        return self._best[len(self._lattice)].readings

    def _read_from(self, start: int, ends: list[int]) -> None:
        for end in ends:
            if self._slack(start, end, KINDS) > LEAST_COST:
                self._read_as_a_remark(start, end)
        for bags in self._bags:
            self._read_as_a_construction(bags, start, ends)

    def _read_as_a_remark(self, start: int, end: int) -> None:
        stretch = Stretch(self._lattice, self._opinion, start, end)
        also = "F" if self._is_answer else ""
        for kinds, reading in remarks.readings(stretch, self._judge, self._is_answer):
            self._offer(start, end, kinds + also + _ANYTHING, reading)

    def _read_as_a_construction(self, bags: Bags, start: int, ends: list[int]) -> None:
        construction, kinds = bags.construction, bags.construction.kinds
        hopeful = [end for end in ends if self._slack(start, end, kinds) > 0]
        for end, found in bags.covering(start, hopeful):
            for cost, parts in found:
                if cost > self._slack(start, end, kinds) + construction.leeway:
                    break
                for reading in self._readings(Frame(self._lattice, self._opinion, start, end, parts), construction):
                    self._offer(start, end, reading.kinds or kinds, reading._replace(cost=reading.cost + cost))

    def _readings(self, frame: Frame, construction: Construction) -> Iterator[Reading]:
        skipped = frame.all("skip", "idle")
        minor = [part for part in skipped if frame.may_pass_over(part)]
        is_lost = len(minor) < len(skipped) or len(minor) > 3 or (frame.hides_a_change and not self._is_answer)
        unclear = (frame.words,) if is_lost else ()
        notes = tuple(f"I passed over “{frame.lattice.text(part.start, part.end)}”." for part in minor)
        links = frame.links | frame.undertones
        for reading in construction.read(frame, self._judge):
            cost = self._cost(reading, frame, construction)
            yield reading._replace(cost=cost, links=reading.links | links, unclear=unclear, notes=reading.notes + notes)

    def _cost(self, reading: Reading, frame: Frame, construction: Construction) -> float:
        """Its own, with what the construction cannot know: the tagger's roles, and whether an answer is awaited."""
        if construction.read is commands.COMMAND.read:
            return reading.cost + self._misplacing(frame, reading.goal)
        if self._is_answer and construction is fragments.FRAGMENT:
            return max(reading.cost - 1.0, 0.0)
        if self._is_answer and construction is questions.QUESTION and not frame.lattice.asks:
            return reading.cost + 2.0
        return reading.cost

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
            cost = before.cost + self._overhead(start, end, kinds) + reading.cost
            self._best[end] = _Path(cost, (*before.readings, reading))

    def _slack(self, start: int, end: int, kinds: str) -> float:
        """What a reading of this stretch may cost and still be the best way to reach its end."""
        if rival := self._best.get(end):
            bound = rival.cost
        elif whole := self._best.get(len(self._lattice)):
            bound = whole.cost - _LEAST_CLAUSE
        else:
            return math.inf
        return bound - self._best[start].cost - self._overhead(start, end, kinds)

    def _overhead(self, start: int, end: int, kinds: str) -> float:
        unbroken = self._opinion.surprise_at_no_cut(start, end)
        doubt = _KIND_WEIGHT * self._opinion.surprise(kinds, start, end) / (1 + self._is_answer)
        most = _MOST_DOUBT_OF_A_REMARK if kinds.endswith(_ANYTHING) else _MOST_DOUBT
        return _CLAUSE_COST + self._cuts[end] + most * math.tanh(doubt / most) + CUT_WEIGHT * unbroken
