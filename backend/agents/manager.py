"""The Planning Manager: calls the planner, and when there is no plan finds the least that would have to give."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from backend.agents.context import Context
from backend.agents.formalizer import Formal
from backend.agents.goals.conditions import in_state
from backend.agents.shared import Option, Point, SharedMemory
from backend.language.wording import listed, lower
from backend.messages.events import Agent, Note, ToolCall
from backend.messages.goal import Goal, Subgoal
from backend.messages.plan import NoPlan, Outcome, OutOfTime, Plan
from backend.messages.request import Request, State, Statement, Task
from backend.planning.conflict import only
from backend.planning.planner import solve
from backend.planning.relaxation import relaxations
from backend.world.naming import Names
from backend.world.prose import capitalised


class Attempt(NamedTuple):
    """The goal is the formal one after the operator's edits and with the standing rules."""

    outcome: Outcome
    goal: Goal
    subgoal_sources: tuple[Statement, ...]
    constraint_sources: tuple[Statement, ...]


class Manager:
    def __init__(self, memory: SharedMemory, context: Context, names: Names) -> None:
        self._memory, self._context, self._names, self._scene = memory, context, names, context.scene

    def plan(self, formal: Formal) -> Attempt:
        goal, kept = self._edited(formal.goal)
        goal = replace(goal, constraints=(*goal.constraints, *self._context.rules))
        outcome = self._solve(goal)
        if isinstance(outcome, Plan) and (closings := tuple(self._closings(formal, outcome))):
            self._context.emit(
                Note(Agent.MANAGER, f"The route uses {len(closings)} of the doors that are to be closed.")
            )
            goal = replace(goal, subgoals=(*goal.subgoals, *closings))
            outcome = self._solve(goal)
        sources = [formal.subgoal_sources[index] for index in kept]
        sources += [formal.behind[0].task for _ in goal.subgoals[len(sources) :]]
        return Attempt(outcome, goal, tuple(sources), formal.constraint_sources)

    def refusal(self, attempt: Attempt, request: Request) -> Point:
        """The smallest conflict in plain words, with each way out that was checked to have a plan."""
        outcome, goal = attempt.outcome, attempt.goal
        if isinstance(outcome, OutOfTime):
            text = f"I ran out of time after {outcome.seconds:g} s. A plan may still exist: try it in smaller parts."
            return Point(text, objects=True)
        assert isinstance(outcome, NoPlan)
        wanted = listed([lower(goal.subgoals[index].label) for index in outcome.subgoals], most=4) or "do that"
        rules = [goal.constraints[index] for index in outcome.constraints]
        limits = listed([f"“{rule.label}”{' (a standing rule)' * rule.standing}" for rule in rules])
        reason = outcome.reason.rstrip(".")
        text = f"I cannot {wanted}{f' and also keep to {limits}' if limits else ''}. {capitalised(reason)}."
        options = tuple(self._ways_out(attempt, outcome, request))
        if len(options) > 1 and (advisor := self._context.advisor):
            best = options[advisor.best_way_out(text, [option.label for option in options])]
            options = (best, *(option for option in options if option is not best))
        ways = listed([lower(option.label) for option in options], "or")
        offers = f" I do have a plan if I may {ways}." if options else ""
        return Point(text + offers, options=options, objects=True)

    def _ways_out(self, attempt: Attempt, conflict: NoPlan, request: Request) -> Iterator[Option]:
        sources: list[Statement] = []
        for way in relaxations(self._scene, attempt.goal, conflict):
            if way.subgoal is not None:
                sources.append(attempt.subgoal_sources[way.subgoal])
            elif way.constraint is not None and way.constraint < len(attempt.constraint_sources):  # no standing rule
                sources.append(attempt.constraint_sources[way.constraint])
        for kind, words in dict.fromkeys((type(source), source.words) for source in sources):
            rest = request.with_statements(*(s for s in request.statements if (type(s), s.words) != (kind, words)))
            if rest.tasks:
                yield Option(f"{'Leave out' if kind is Task else 'Set aside'} “{words}”", request=rest)

    def _solve(self, goal: Goal) -> Outcome:
        started = time.perf_counter()
        outcome = solve(self._scene, goal, engine=self._context.engine)
        match outcome:
            case Plan():
                result = f"{len(outcome.steps)} steps at cost {outcome.cost}, replayed against the whole scene"
            case NoPlan():
                result = f"No plan: {outcome.reason}"
            case OutOfTime():
                result = "Ran out of time"
        arguments = f"{self._context.engine}, subgoals: {len(goal.subgoals)}, constraints: {len(goal.constraints)}"
        self._context.emit(ToolCall(Agent.MANAGER, "plan", arguments, result, time.perf_counter() - started))
        return outcome

    def _edited(self, goal: Goal) -> tuple[Goal, list[int]]:
        """With the subgoals that the operator struck out or reordered. Also gives the indices that were kept."""
        kept = [index for index, subgoal in enumerate(goal.subgoals) if subgoal.condition not in self._memory.dropped]
        goal = only(goal, kept, range(len(goal.constraints)))
        conditions = [subgoal.condition for subgoal in goal.subgoals]
        order = [conditions.index(condition) for condition in self._memory.order if condition in conditions]
        if len(set(order)) < len(order):  # "open, close, open" cannot be told apart by condition
            return goal, kept
        before = dict(zip(order[1:], order, strict=False))
        subgoals = [
            replace(s, after=(before[i],) if i in before else ()) if i in order else s
            for i, s in enumerate(goal.subgoals)
        ]
        return replace(goal, subgoals=tuple(subgoals)), kept

    def _closings(self, formal: Formal, plan: Plan) -> Iterator[Subgoal]:
        passed = {step.args[-1] for step in plan.steps if step.action == "move"}
        opened = {step.args[-1] for step in plan.steps if step.action == "open-door"}
        for errand in formal.behind:
            is_alone = len(formal.behind) == 1
            if is_alone or errand.subject in (opened if errand.task.verb == "open" else passed):
                closed = in_state(self._scene, errand.subject, State.CLOSED)
                if closed not in self._memory.dropped:
                    yield Subgoal(closed, f"Close {self._names.of(errand.subject)}")
