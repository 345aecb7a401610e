"""Settles each "or" of a goal: the ways of meeting it that nothing rules out, cheapest first."""

from collections.abc import Iterator, Sequence
from functools import cache

from backend.messages.goal import Goal
from backend.planning.assumptions import Assumptions
from backend.planning.deadline import Deadline
from backend.planning.errand import is_carrying
from backend.planning.formula import (
    Formula,
    Junction,
    Literal,
    all_of,
    any_of,
    conjuncts,
    disjuncts,
    formula_of,
    required,
)
from backend.planning.grounding import Grounder
from backend.planning.limits import Limits
from backend.planning.obstacles import RECEIVES, Obstacle, Survey
from backend.planning.replay import is_lasting
from backend.planning.roads import closed_along
from backend.planning.state import PLACEMENTS
from backend.planning.wording import Wording

Choice = tuple[tuple[Literal, ...], ...]  # for each subgoal, literals that together meet it
Part = tuple[int, Formula]
THE_END = -1  # the moment that all lasting subgoals share

# Rough costs, which only rank alternatives.
HANDLING = {1: 7, 2: 11}  # by the number of hands
OPEN_AND_CLOSE = 4


class Chooser:
    def __init__(self, goal: Goal, limits: Limits, words: Wording, deadline: Deadline) -> None:
        self._goal = goal
        self._limits = limits
        self._state = limits.start
        self._words = words
        self._deadline = deadline
        self._now = Grounder(limits.start)
        self._cause = cache(Survey(limits, words).obstacle)
        self._cost = cache(self._estimate)
        self.obstacle: Obstacle | None = None  # why there are no choices, if there are none

    def choices(self) -> Iterator[Choice]:
        fixed = Assumptions(self._state)
        for rule in required(self._limits.always):
            if other := fixed.against(rule):
                self.obstacle = Obstacle(self._contradiction(other, rule, "at all times"))
                return
            fixed.assume(rule)
        parts = []
        for index, subgoal in enumerate(self._goal.subgoals):
            possible = self._possible(formula_of(subgoal.condition))
            if isinstance(possible, str):
                self.obstacle = Obstacle(possible, (index,))
                return
            parts.append((index, possible))
        yield from self._extend(parts, [], {})

    def _possible(self, formula: Formula) -> Formula | str:
        """The formula without its hopeless alternatives, or the cause if nothing is left."""
        self._deadline.left()
        if not isinstance(formula, Junction):
            return (isinstance(formula, Literal) and self._cause(formula)) or formula
        results = [self._possible(part) for part in formula.parts]
        parts = [result for result in results if not isinstance(result, str)]
        causes = list(dict.fromkeys(result for result in results if isinstance(result, str)))
        if not formula.any:
            return causes[0] if causes else all_of(parts)
        if parts:
            return any_of(parts)
        others = "; the other choices are ruled out too" if len(causes) > 1 else ""
        return causes[0] + others if causes else "there is nothing to choose from"

    def _extend(
        self, parts: Sequence[Part], chosen: list[tuple[int, Literal]], moments: dict[int, Assumptions]
    ) -> Iterator[Choice]:
        self._deadline.left()
        flat = [(index, part) for index, formula in parts for part in conjuncts(formula)]
        settled = [(index, part) for index, part in flat if isinstance(part, Literal)]
        chosen, moments = chosen + settled, dict(moments)
        for moment in {self._moment(index) for index, _ in settled}:
            moments[moment] = moments.get(moment, self._limits.fixed).given(())
        for index, literal in settled:
            if self._clashes(index, literal, moments[self._moment(index)], chosen):
                return
            moments[self._moment(index)].assume(literal)
        unsettled = [(index, part) for index, part in flat if not isinstance(part, Literal)]
        if not unsettled:
            yield self._by_subgoal(chosen)
            return
        (index, alternatives), *rest = unsettled
        for option in sorted(disjuncts(alternatives), key=self._cost):
            yield from self._extend([(index, option), *rest], chosen, moments)

    def _by_subgoal(self, chosen: list[tuple[int, Literal]]) -> Choice:
        """A thing that is to be in or on another gets to a room, or out of one, by that other being moved."""
        resting = [(self._moment(i), part) for i, part in chosen if part.positive and part.predicate in RECEIVES]
        holders = {(moment, part.args[0]): part.args[1] for moment, part in resting}
        found: list[dict[Literal, None]] = [{} for _ in self._goal.subgoals]
        for index, literal in chosen:
            while literal.predicate == "isInSpace" and (holder := holders.get((self._moment(index), literal.args[0]))):
                if not self._state.thing(holder).is_movable:
                    break
                literal = Literal(literal.predicate, (holder, literal.args[1]), literal.positive)
            found[index][literal] = None
        return tuple(map(tuple, found))

    def _moment(self, index: int) -> int:
        return THE_END if is_lasting(self._goal, index) else index

    def _clashes(self, index: int, literal: Literal, assumed: Assumptions, chosen: list[tuple[int, Literal]]) -> bool:
        if other := assumed.against(literal):
            cause = self._contradiction(other, literal, "at the end" if self._moment(index) == THE_END else "at once")
        elif literal.positive and literal.predicate in RECEIVES and assumed.is_within(*reversed(literal.args)):
            first, second = map(self._words.names.of, literal.args)
            cause = f"{first} and {second} cannot each be in or on the other"
        elif literal.positive and literal.predicate in ("carries", "holds", "isEmpty"):
            cause = self._overload([part for i, part in chosen if self._moment(i) == self._moment(index)])
        else:
            cause = ""
        if cause and self.obstacle is None:
            self.obstacle = Obstacle(cause, tuple(range(len(self._goal.subgoals))))
        return bool(cause)

    def _contradiction(self, first: Literal, second: Literal, when: str) -> str:
        say = self._words.statement
        return f"these contradict each other: it cannot be {when} both that {say(first)} and that {say(second)}"

    def _overload(self, together: list[Literal]) -> str:
        loads = {part.args[1] for part in together if is_carrying(part)}
        free = {part.args[0] for part in together if part.positive and part.predicate == "isEmpty"}
        needed, hands = sum(map(self._limits.width, loads)), len(set(self._limits.hands) - free)
        if needed <= hands:
            return ""
        return f"that takes {needed} hand{'s' * (needed > 1)} at once, and the robot can use {hands or 'none'}"

    def _estimate(self, formula: Formula) -> int:
        if isinstance(formula, Junction):
            costs = [self._cost(part) for part in formula.parts]
            return min(costs) if formula.any else sum(costs)
        if not isinstance(formula, Literal) or self._now.holds(formula):
            return 0
        state, roads = self._state, self._limits.roads
        entities = [arg for arg in formula.args if state.kind(arg) not in ("Robot", "Hand", "Affordance")]
        places = [state.robot.place, *map(state.place_of, entities)]
        things = [entity for entity in entities if state.is_thing(entity)]
        shut = sum(container.is_shut for thing in things for container in state.enclosures(thing))
        shut += formula.predicate == "isInsideOf" and state.thing(formula.args[1]).is_shut
        cost = 1 + OPEN_AND_CLOSE * shut + (roads.distance(places[0], places[1]) if entities else 0)
        if formula.predicate in (*PLACEMENTS, "isInSpace", "carries", "holds"):
            cost += self._carrying(things[0], places[1], places[-1])
        return cost

    def _carrying(self, load: str, source: str, target: str) -> int:
        limits = self._limits
        width = limits.width(load)
        clearing = sum(HANDLING[limits.width(above)] + 1 for above in self._state.cover(load))
        path = limits.roads.path(target, source) or ()  # from the target, which the alternatives mostly share
        doors = closed_along(self._state, path)
        detour = min(HANDLING[width] + 2, 2 * (len(path) - 1 - path.index(doors[0]))) if doors else 0
        lifting = 0 if load in self._state.held() else HANDLING[width] + clearing
        return lifting + limits.roads.distance(target, source) + (detour if width >= limits.capacity else 0)
