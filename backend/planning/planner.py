"""From a goal to a plan that has been replayed on the whole scene, or to the reason why there is none."""

from __future__ import annotations

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import chain, islice

from backend.messages.errors import InputError
from backend.messages.goal import Goal
from backend.messages.plan import NoPlan, Outcome, OutOfTime, Plan
from backend.messages.scene import Scene
from backend.planning.cautions import cautions
from backend.planning.choice import Choice, Chooser
from backend.planning.conflict import only, smallest_conflict
from backend.planning.deadline import Deadline
from backend.planning.domain import domain
from backend.planning.downward import fast_downward
from backend.planning.formula import conjuncts, required
from backend.planning.grounding import Grounder
from backend.planning.limits import Limits
from backend.planning.obstacles import Obstacle
from backend.planning.replay import Illegal, check_goal
from backend.planning.search import search
from backend.planning.staging import Attempt, Engine, Stuck
from backend.planning.state import State
from backend.planning.validation import validate
from backend.planning.wording import Wording
from backend.world.naming import Names
from backend.world.prose import listed

ENGINES: dict[str, Engine] = {"pyperplan": search, "fast-downward": fast_downward}
FIRST_CHOICES = 4  # of a goal's alternatives: these are tried in stages before any is searched whole


def solve(scene: Scene, goal: Goal, *, engine: str = "pyperplan", seconds: float = 10.0) -> Outcome:
    if engine not in ENGINES:
        raise InputError(f"There is no planning engine “{engine}”; there are {listed(list(ENGINES))}.")
    start = State(scene, domain())
    validate(start, goal)
    planner = _Planner(start, ENGINES[engine], Deadline(seconds))
    try:
        found = planner.attempt(goal)
    except TimeoutError:
        return OutOfTime(seconds, planner.deadline.subgoal)
    if isinstance(found, Obstacle):
        return planner.refuse(goal, found)
    return Plan(goal, tuple(found.steps), engine, cautions(goal, found.history, planner.words))


class _Planner:
    def __init__(self, start: State, engine: Engine, deadline: Deadline) -> None:
        self._start = start
        self._engine = engine
        self.deadline = deadline
        self.words = Wording(start.domain, Names(start.origin))

    def refuse(self, goal: Goal, obstacle: Obstacle) -> NoPlan:
        def hindrance(part: Goal) -> Obstacle | None:
            try:
                found = self.attempt(part)
            except TimeoutError:
                return None
            return found if isinstance(found, Obstacle) else None

        return smallest_conflict(goal, obstacle, hindrance)

    def attempt(self, goal: Goal) -> Attempt | Obstacle:
        """In stages if that works. If not, one subgoal may be hopeless alone; else all are searched together."""
        if circle := _circle(goal):
            return Obstacle("each of these is to come before the other", circle)
        limits = Limits(self._start, goal.constraints)
        chooser = Chooser(goal, limits, self.words, self.deadline)
        choices, tried, suspects = chooser.choices(), list[Choice](), set[int]()
        for choice in islice(choices, FIRST_CHOICES):
            try:
                return self._carried_out(goal, choice, limits, whole=False)
            except Stuck as stuck:
                tried.append(choice)
                suspects.update(stuck.subgoals)
        if not tried and chooser.obstacle:
            return chooser.obstacle
        for index in sorted(suspects) if len(goal.subgoals) > 1 else ():
            alone = self.attempt(only(goal, [index], range(len(goal.constraints))))
            if isinstance(alone, Obstacle):
                return Obstacle(alone.cause, (index,))
        for choice, whole in chain(((choice, True) for choice in tried), _both_ways(choices)):
            try:
                return self._carried_out(goal, choice, limits, whole=whole)
            except Stuck:
                continue
        return Obstacle(self._last_cause(limits), tuple(range(len(goal.subgoals))))

    def _last_cause(self, limits: Limits) -> str:
        rules, now = conjuncts(limits.always), Grounder(self._start)
        leavable = [rule for rule in required(limits.always) if rule.predicate == "robotIsInSpace"]
        for rule in rules:
            if not now.holds(rule) and rule not in leavable:
                return f"{self.words.statement(rule.negated())} now, which already goes against a constraint"
        if (start := self._start.robot.place) in limits.roads.no_go:
            return f"no route serves it all, since the robot may not come back through {self.words.names.of(start)}"
        return f"no sequence of the robot's actions does that{' within the constraints' if rules else ''}"

    def _carried_out(self, goal: Goal, choice: Choice, limits: Limits, *, whole: bool) -> Attempt:
        attempt = Attempt(goal, choice, limits, self.words, self._engine, self.deadline)
        attempt.all_at_once() if whole else attempt.in_stages()
        try:
            check_goal(goal, attempt.history)
        except Illegal:
            raise Stuck(()) from None
        return attempt


def _both_ways(choices: Iterator[Choice]) -> Iterator[tuple[Choice, bool]]:
    return ((choice, whole) for choice in choices for whole in (False, True))


def _circle(goal: Goal) -> tuple[int, ...]:
    try:
        TopologicalSorter({index: subgoal.after for index, subgoal in enumerate(goal.subgoals)}).prepare()
    except CycleError as error:
        return tuple(sorted(set(error.args[1])))
    return ()
