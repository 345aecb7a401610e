"""Taking a request through the explorer, the formalizer and the manager, to a plan, a question or a refusal."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from backend.agents.accounting import unaccounted
from backend.agents.context import Context
from backend.agents.dialogue.objections import Objection
from backend.agents.explorer import Explorer, Grounding
from backend.agents.formalizer import formalize
from backend.agents.manager import Attempt, Manager
from backend.agents.shared import Option, Point, SharedMemory
from backend.agents.survey import Survey
from backend.language.wording import quoted
from backend.language.words.lexicon import lexicon
from backend.messages.events import Agent, Note
from backend.messages.goal import Goal, Subgoal, atoms
from backend.messages.plan import NoPlan, Plan
from backend.messages.reply import Choice, Kind, Reply
from backend.messages.request import Act, Description, Limit, Request, Restriction
from backend.planning.explain import outline_text

Turn = tuple[Reply, SharedMemory]
_REGROUNDINGS = 3
_ALREADY_SO = "That is already so: there is nothing to do."
HIGHLIGHTED = 60


def proceed(request: Request, memory: SharedMemory, survey: Survey, context: Context) -> Turn:
    stressed, request = request.stressed, replace(_with_known_processes(request, context), stressed=())
    memory = replace(memory, request=request, points=(), plan=None)
    try:
        return _Proceeding(request, memory, survey, context).run(stressed)
    except Objection as objection:
        context.emit(Note(Agent.ORCHESTRATOR, "This cannot be done as it stands."))
        reply = asked([objection.point], Kind.QUESTION if objection.doubtful else Kind.INFEASIBLE)
        return replace(reply, missing=objection.missing), replace(memory, points=(objection.point,))


def _with_known_processes(request: Request, context: Context) -> Request:
    """A language model may know that to sterilise a bottle is to boil it."""
    if (advisor := context.advisor) is None:
        return request
    for task in request.tasks:
        is_strange = task.act in (Act.UNKNOWN, Act.PROCESS) and not lexicon().meanings(task.verb)
        if is_strange and task.theme and (process := advisor.process_for(task.verb, task.words)):
            known = request.replacing(task, replace(task, act=Act.PROCESS, verb=process))
            request = replace(known, notes=(*request.notes, f"I took “{task.verb}” to mean “{process}”."))
    return request


def asked(points: Sequence[Point], kind: Kind = Kind.QUESTION, opening: str = "") -> Reply:
    options = [option for point in points for option in point.options]
    choices = tuple(Choice(option.label, option.label, option.ids[:HIGHLIGHTED]) for option in options)
    highlight = tuple(dict.fromkeys(id for choice in choices for id in choice.entities))[:HIGHLIGHTED]
    text = "\n".join(filter(None, (opening, *dict.fromkeys(point.text for point in points))))
    return Reply(kind, text, choices=choices, highlight=highlight)


class _Try(NamedTuple):
    grounding: Grounding
    attempt: Attempt


class _Proceeding:
    def __init__(self, request: Request, memory: SharedMemory, survey: Survey, context: Context) -> None:
        self._request, self._memory, self._survey, self._context = request, memory, survey, context
        self._manager = Manager(memory, context, survey.names)

    def run(self, stressed: Sequence[Description]) -> Turn:
        """Under restrictions it plans before it asks, so that no question is put about what cannot be done anyway."""
        grounding = self._ground(self._memory)
        self._require_an_account(stressed, grounding)
        if grounding.points and not (self._request.all(Restriction) or self._context.rules):
            return self._ask(grounding)
        first = last = self._try(grounding)
        for otherwise in (self._with_other_choices, self._without_remarks, self._narrowly):
            if isinstance(last.attempt.outcome, NoPlan):
                last = otherwise(last)
        grounding, outcome = last.grounding, last.attempt.outcome
        if not isinstance(outcome, Plan):
            raise Objection(self._manager.refusal(first.attempt, self._request))
        return self._ask(grounding) if grounding.points else self._offer(outcome, grounding)

    def _ground(self, memory: SharedMemory, narrowly: bool = False) -> Grounding:
        self._context.emit(Note(Agent.EXPLORER, "Looking up what each description means."))
        return Explorer(self._request, memory, self._survey, self._context).ground(narrowly=narrowly)

    def _require_an_account(self, stressed: Sequence[Description], grounding: Grounding) -> None:
        if lost := unaccounted(stressed, self._request, grounding, self._survey):
            what = quoted([*dict.fromkeys(said.words for said in lost)])
            text = f"I cannot tell what you want done about {what}. Say it all another way, or shall I go on without?"
            without = Option("Go on without it", request=self._request)
            raise Objection(Point(text, options=(without,)), doubtful=True)

    def _try(self, grounding: Grounding) -> _Try:
        formal = formalize(grounding, self._survey.scene, self._survey.names)
        for subgoal in formal.goal.subgoals:
            when = "At the end" if subgoal.lasting else "At some time"
            self._context.emit(Note(Agent.FORMALIZER, f"{when}: {subgoal.label}"))
        for constraint in formal.goal.constraints:
            self._context.emit(Note(Agent.FORMALIZER, f"Always: {constraint.label}"))
        return _Try(grounding, self._manager.plan(formal))

    def _with_other_choices(self, failed: _Try) -> _Try:
        """Have the explorer choose again where it had a choice."""
        memory = self._memory
        for _ in range(_REGROUNDINGS):
            blamed = _blamed(failed.attempt) - {*memory.shunned, *memory.preferred}
            if not (chosen := [a.chosen for a in failed.grounding.assumptions if a.chosen in blamed]):
                break
            self._context.emit(Note(Agent.MANAGER, "No plan with that choice. Asking the explorer for another."))
            memory = replace(memory, shunned=(*memory.shunned, *chosen))
            failed = self._try(self._ground(memory))
        return failed

    def _without_remarks(self, failed: _Try) -> _Try:
        """To say "by the kitchen rather than the hall" is to ask only for the kitchen."""
        bounds = failed.grounding.bounds
        remarks = [bound for bound in bounds if bound.restriction.implied and bound.restriction.limit == Limit.AVOID]
        if not remarks or all(bound.restriction.limit != Limit.PASS for bound in bounds):
            return failed
        caveats = [f"No route keeps clear of this: “{bound.restriction.words}”." for bound in remarks]
        firm = [bound for bound in bounds if bound not in remarks]
        other = self._try(failed.grounding._replace(bounds=firm, notes=[*failed.grounding.notes, *caveats]))
        return other if isinstance(other.attempt.outcome, Plan) else failed

    def _narrowly(self, failed: _Try) -> _Try:
        """Take a no-go place that could be several to be one of them, asking which if need be."""
        wider = failed.grounding
        if not any(bound.restriction.limit == Limit.AVOID and len(bound.ids) > 1 for bound in wider.bounds):
            return failed
        narrower = self._ground(self._memory, narrowly=True)
        if narrower.bounds == wider.bounds:
            return failed
        new = (point for point in narrower.points if point not in wider.points)
        if points := [replace(point, text=f"I cannot avoid them all. {point.text}", default=()) for point in new]:
            undecided = failed.attempt._replace(outcome=Plan(Goal(()), ()))
            return _Try(narrower._replace(points=[*wider.points, *points]), undecided)
        return self._try(narrower)

    def _ask(self, grounding: Grounding) -> Turn:
        self._context.emit(Note(Agent.ORCHESTRATOR, "Only the operator can settle this, so I ask."))
        points = tuple({point.slot: point for point in grounding.points}.values())
        return asked(points), replace(self._memory, points=points, bindings=grounding.bindings)

    def _offer(self, plan: Plan, grounding: Grounding) -> Turn:
        self._context.emit(Note(Agent.ORCHESTRATOR, "The plan is checked, and waits for approval."))
        involved = dict.fromkeys(_involved(plan.goal.subgoals))
        highlight = tuple(id for id in involved if id != self._survey.scene.robot.id)[:HIGHLIGHTED]
        reply = Reply(Kind.PLAN, self._text(plan, grounding), plan, tuple(grounding.assumptions), highlight=highlight)
        return reply, replace(self._memory, plan=plan, bindings=grounding.bindings)

    def _text(self, plan: Plan, grounding: Grounding) -> str:
        goal, assumed = plan.goal, [assumption.text for assumption in grounding.assumptions]
        remarks = [*assumed, *grounding.notes, *self._request.notes, *plan.warnings]
        if goal.subgoals:
            alike = Counter(subgoal.label for subgoal in goal.subgoals if subgoal.lasting)  # they have one name
            labels = (subgoal.label for subgoal in goal.subgoals)
            understood = [f"{label} ({alike[label]} of them)" if alike[label] > 1 else label for label in labels]
            understood += [constraint.label for constraint in goal.constraints if not constraint.standing]
            steps = outline_text(self._survey.scene, plan) if plan.steps else _ALREADY_SO
            blocks = [[f"{label}." for label in understood], [steps], remarks]
        else:
            blocks = [remarks, ["So there is nothing to do."]]
        return "\n\n".join("\n".join(dict.fromkeys(block)) for block in blocks if block)


def _blamed(attempt: Attempt) -> set[str]:
    conflict = attempt.outcome.subgoals if isinstance(attempt.outcome, NoPlan) else ()
    return set(_involved(attempt.goal.subgoals[index] for index in conflict))


def _involved(subgoals: Iterable[Subgoal]) -> Iterator[str]:
    return (id for subgoal in subgoals for atom in atoms(subgoal.condition) for id in atom.args)
