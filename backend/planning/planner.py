"""From a goal to a plan that has been replayed on the whole scene, or to the reason why there is none."""

from __future__ import annotations

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import chain, islice

from backend.messages.errors import InputError
from backend.messages.goal import Goal, atoms
from backend.messages.plan import NoPlan, Outcome, OutOfTime, Plan
from backend.messages.scene import Scene
from backend.planning.cautions import cautions
from backend.planning.choice import Choice, Chooser
from backend.planning.conflict import only, smallest_conflict
from backend.planning.deadline import Deadline
from backend.planning.domain import domain
from backend.planning.downward import fast_downward
from backend.planning.formula import conjuncts, formula_of, required
from backend.planning.grounding import Grounder
from backend.planning.limits import Limits
from backend.planning.obstacles import Obstacle
from backend.planning.replay import Illegal, check_goal
from backend.planning.search import search
from backend.planning.staging import Attempt, Engine, Stuck
from backend.planning.state import State
from backend.planning.wording import Wording, listed
from backend.world.naming import Names

ENGINES: dict[str, Engine] = {"pyperplan": search, "fast-downward": fast_downward}
MOST_PARTS = 400
FIRST_CHOICES = 4  # of a goal's alternatives: these are tried in stages before any is searched whole


def solve(scene: Scene, goal: Goal, *, engine: str = "pyperplan", seconds: float = 10.0) -> Outcome:
    if engine not in ENGINES:
        raise InputError(f"There is no planning engine “{engine}”; there are {listed(list(ENGINES))}.")
    planner = _Planner(State(scene, domain()), ENGINES[engine], Deadline(seconds))
    planner.validate(goal)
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

    def validate(self, goal: Goal) -> None:
        start, predicates = self._start, self._start.domain.predicates
        parts = sum(len(conjuncts(formula_of(subgoal.condition))) for subgoal in goal.subgoals)
        if parts > MOST_PARTS:
            raise InputError(f"That asks for {parts} things at once, and one plan does at most {MOST_PARTS}.")
        for index, subgoal in enumerate(goal.subgoals):
            if not all(0 <= earlier < len(goal.subgoals) for earlier in subgoal.after):
                raise InputError(f"Subgoal {index} comes after {subgoal.after}, of {len(goal.subgoals)} subgoals.")
        conditions = [subgoal.condition for subgoal in goal.subgoals] + [rule.condition for rule in goal.constraints]
        for atom in (atom for condition in conditions for atom in atoms(condition)):
            if atom.predicate not in predicates:
                raise InputError(f"There is no predicate “{atom.predicate}”; there are {', '.join(predicates)}.")
            types = [parameter.type for parameter in predicates[atom.predicate].parameters]
            if len(types) != len(atom.args) or any(
                start.kind(arg) and not start.is_a(arg, kind) for arg, kind in zip(atom.args, types, strict=True)
            ):
                raise InputError(f"“{atom.predicate}” is about ({', '.join(types)}), not ({', '.join(atom.args)}).")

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
