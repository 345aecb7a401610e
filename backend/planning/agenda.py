"""Cuts a goal into errands, in the order that was asked for and in the order that good sense adds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from graphlib import TopologicalSorter
from heapq import heappop, heappush
from itertools import pairwise

from msgspec.structs import replace

from backend.messages.goal import Goal, Wait
from backend.planning.choice import Choice
from backend.planning.errand import (
    FOR_GOOD,
    Errand,
    containers_of,
    is_about_robot,
    is_carrying,
    load_of,
    loads_of,
    spot_of,
    things_of,
)
from backend.planning.formula import Literal, all_of, fact
from backend.planning.grounding import Grounder
from backend.planning.replay import is_lasting
from backend.planning.state import State
from backend.world.processes import runs_a_cycle


class Agenda:
    def __init__(self, start: State, goal: Goal, choice: Choice) -> None:
        self._start = start
        self._goal = goal
        self._choice = choice
        self._errands: list[Errand] = []
        self._next: dict[int, set[int]] = defaultdict(set)
        self.finish: dict[int, frozenset[int]] = {}  # for each subgoal, the errands that complete it
        self._cut()
        self._add_good_sense()
        self.errands = self._in_order()

    def _cut(self) -> None:
        goal = self._goal
        sorter = TopologicalSorter({index: subgoal.after for index, subgoal in enumerate(goal.subgoals)})
        first: dict[int, range] = {}
        for group in self._groups(sorted(sorter.static_order())):
            begin = len(self._errands)
            finish = self._lasting(group[0]) if is_lasting(goal, group[0]) else self._passing(group)
            self.finish |= dict.fromkeys(group, frozenset(finish))
            first |= dict.fromkeys(group, range(begin, len(self._errands)))
        for index, subgoal in enumerate(goal.subgoals):
            for number in first[index]:
                self._require(number, (earlier for i in subgoal.after for earlier in self.finish[i]))

    def _groups(self, subgoals: list[int]) -> Iterable[list[int]]:
        """Things share a run of an appliance if they are to have the same process and neither waits for the other."""
        runs: dict[tuple[Wait | int, frozenset[Literal], int], list[int]] = defaultdict(list)
        for index in subgoals:
            wait = self._goal.subgoals[index].wait
            setting = frozenset(part for part in self._choice[index] if load_of(self._start, part) is None)
            runs[(wait, setting, self._runs_before(index)) if wait and setting else (index, setting, 0)].append(index)
        return runs.values()

    def _runs_before(self, index: int) -> int:
        earlier, frontier = set[int](), [index]
        while frontier:
            new = set(self._goal.subgoals[frontier.pop()].after) - earlier
            earlier |= new
            frontier += new
        return sum(self._goal.subgoals[i].wait is not None for i in earlier)

    def _lasting(self, index: int) -> list[int]:
        parts: list[tuple[Literal, ...]] = [(literal,) for literal in self._choice[index]] or [()]
        return [self._add(literals, index, until=FOR_GOOD) for literals in parts]

    def _passing(self, group: list[int]) -> list[int]:
        """Things are put in place one by one; a last errand then makes everything true at once."""
        start, wait = self._start, self._goal.subgoals[group[0]].wait
        owners = {literal: index for index in reversed(group) for literal in self._choice[index]}
        literals = tuple(dict.fromkeys(literal for index in group for literal in self._choice[index]))
        parts = [part for part in literals if load_of(start, part) and not is_carrying(part) and len(literals) > 1]
        restart = self._restart(literals) if wait else []
        last = len(self._errands) + len(parts) + len(restart)
        why = f"to {wait.process} it" if wait else ""
        earlier = [self._add((part,), owners.get(part, group[0]), until=last, why=why) for part in parts + restart]
        self._require(self._add(literals, group[0], wait=wait), earlier)
        return [last]

    def _restart(self, literals: tuple[Literal, ...]) -> list[Literal]:
        """A process that is already under way still needs a step for its wait to follow."""
        start, now = self._start, Grounder(self._start)
        switches = [part for part in literals if part.predicate == "isSwitchedOn"]
        things = [thing for part in switches or literals for thing in things_of(start, part)]
        if not things or not now.holds(all_of(literals)):
            return []
        near = fact("isNear", start.robot.id, things[0])
        if not now.holds(near):
            return [near]
        doors = [part for part in literals if part.predicate == "isOpen"]
        repeatable = switches if runs_a_cycle(start.thing(things[0]).category) else doors or switches
        return [(*repeatable, near)[0].negated()]

    def _add(
        self,
        literals: tuple[Literal, ...],
        subgoal: int,
        until: int | None = None,
        wait: Wait | None = None,
        why: str = "",
    ) -> int:
        self._errands.append(Errand(len(self._errands), literals, subgoal, until=until, wait=wait, why=why))
        return len(self._errands) - 1

    def _require(self, number: int, earlier: Iterable[int]) -> None:
        for other in earlier:
            self._next[other].add(number)

    def _prefer(self, errand: Errand, earlier: Iterable[Errand]) -> None:
        """Put an errand after others, except those that must follow it."""
        candidates = {other.number for other in earlier}
        later, frontier = {errand.number}, [errand.number] if candidates else []
        while frontier:
            new = self._next[frontier.pop()] - later
            later |= new
            frontier += new
        self._require(errand.number, candidates - later)

    def _add_good_sense(self) -> None:
        start = self._start
        about: dict[str, list[Errand]] = defaultdict(list)
        moving: dict[str, list[Errand]] = defaultdict(list)
        using: dict[str, list[Errand]] = defaultdict(list)
        for errand in self._errands:
            for thing in dict.fromkeys(self._subjects(errand)):
                about[thing].append(errand)
            for load in loads_of(start, [errand]):
                moving[load].append(errand)
            for part in errand.literals if len(errand.literals) == 1 else ():
                for holder in {*containers_of(start, part), *things_of(start, part)[1:]}:
                    using[holder].append(errand)
        for errands in about.values():
            self._lasting_last(errands)
        for load, errands in moving.items():
            self._clear_first(load, errands, moving)
        for errand in self._errands:
            for part in errand.literals:
                self._prefer(errand, self._groundwork(errand, part, moving, using))

    def _subjects(self, errand: Errand) -> Iterator[str]:
        for part in errand.literals:
            yield from (load,) if (load := load_of(self._start, part)) else things_of(self._start, part)[:1]

    def _lasting_last(self, errands: list[Errand]) -> None:
        """What is done to one thing: passing states as they were named, then lasting ones, the most exact first."""
        passing = [errand for errand in errands if errand.until is None]
        for one, other in pairwise(passing):
            for errand in (other, *(part for part in self._errands if part.until == other.number)):
                self._prefer(errand, [one])
        lasting = [errand for errand in errands if errand.until == FOR_GOOD]
        for errand in lasting:
            self._prefer(errand, passing + [other for other in lasting if _vagueness(other) < _vagueness(errand)])

    def _clear_first(self, load: str, errands: list[Errand], moving: dict[str, list[Errand]]) -> None:
        """What is in or on a load and has its own way to go leaves first, unless the load takes it there."""
        start = self._start
        spots = (spot_of(start, part) for errand in errands for part in errand.literals)
        rooms = {start.place_of(spot.args[1]) for spot in spots if spot}
        for thing in start.contents(load):
            for own in moving.get(thing, ()):
                goal = next(part for part in own.literals if load_of(start, part) == thing)
                rides = goal.predicate == "isInSpace" and goal.args[1] in rooms and thing not in start.cover(load)
                if rides or goal.args[1] == load:
                    self._prefer(own, errands)
                else:
                    for errand in errands:
                        self._prefer(errand, [own])

    def _groundwork(
        self, errand: Errand, part: Literal, moving: dict[str, list[Errand]], using: dict[str, list[Errand]]
    ) -> Iterator[Errand]:
        if part.predicate == "isOntopOf" and part.positive:  # nothing can be lifted with something on it
            yield from moving.get(part.args[1], ())
        if (part.predicate, part.positive) in (("isSwitchedOn", True), ("isOpen", False)) and not errand.wait:
            yield from using.get(part.args[0], ())
        if errand.until == FOR_GOOD and part.positive and (is_about_robot(part) or is_carrying(part)):
            yield from (other for other in self._errands if not any(map(is_about_robot, other.literals)))
        if (load := load_of(self._start, part)) and load not in self._start.held():
            yield from (first for held in self._start.held() for first in moving.get(held, ())[:1])

    def _in_order(self) -> list[Errand]:
        after: dict[int, set[int]] = {errand.number: set() for errand in self._errands}
        for number, later in self._next.items():
            for other in later:
                after[other].add(number)
        sorter, ready, ordered = TopologicalSorter(after), list[int](), []
        sorter.prepare()
        while sorter:
            for number in sorter.get_ready():
                heappush(ready, number)
            number = heappop(ready)
            ordered.append(replace(self._errands[number], after=frozenset(after[number])))
            sorter.done(number)
        return ordered


def _vagueness(errand: Errand) -> int:
    (literal,) = errand.literals
    if literal.predicate in ("isOpen", "isSwitchedOn"):
        return 0
    return 2 if not literal.positive else int(literal.predicate == "isInSpace")
