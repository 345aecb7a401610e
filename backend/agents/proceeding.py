"""Taking a request through the explorer, the formalizer and the manager, to a plan, a question or a refusal."""

from collections.abc import Sequence

from msgspec.structs import replace

from backend.agents.context import Context
from backend.agents.explorer import Explorer, Grounding
from backend.agents.formalizer import formalize
from backend.agents.manager import Attempt, Manager
from backend.agents.objections import Objection
from backend.agents.shared import Point, SharedMemory
from backend.agents.survey import Survey
from backend.language.lexicon import lexicon
from backend.messages.events import Agent, Note
from backend.messages.goal import Goal, atoms
from backend.messages.plan import NoPlan, Plan
from backend.messages.reply import Choice, Kind, Reply
from backend.messages.request import Act, Limit, Request, Restriction
from backend.planning.explain import outline_text

Turn = tuple[Reply, SharedMemory]
_REGROUNDINGS = 3
_HIGHLIGHTED = 60


def proceed(request: Request, memory: SharedMemory, survey: Survey, context: Context) -> Turn:
    request = _with_known_processes(request, context)
    memory = replace(memory, request=request, points=(), plan=None)
    try:
        return _Proceeding(request, memory, survey, context).run()
    except Objection as objection:
        context.emit(Note(Agent.ORCHESTRATOR, "This cannot be done as it stands."))
        reply = asked([objection.point], Kind.QUESTION if objection.doubtful else Kind.INFEASIBLE)
        return replace(reply, missing=objection.missing), replace(memory, points=(objection.point,))


def _with_known_processes(request: Request, context: Context) -> Request:
    """A language model may know that to sterilise a bottle is to boil it."""
    for task in request.tasks if context.advisor else ():
        is_strange = task.act in (Act.UNKNOWN, Act.PROCESS) and not lexicon().meanings(task.verb)
        if (
            is_strange
            and task.theme
            and context.advisor
            and (process := context.advisor.process_for(task.verb, task.words))
        ):
            known = request.replacing(task, replace(task, act=Act.PROCESS, verb=process))
            request = replace(known, notes=(*request.notes, f"I took “{task.verb}” to mean “{process}”."))
    return request


def asked(points: Sequence[Point], kind: Kind = Kind.QUESTION, opening: str = "") -> Reply:
    options = [option for point in points for option in point.options]
    choices = tuple(Choice(option.label, option.label, option.ids[:_HIGHLIGHTED]) for option in options)
    highlight = tuple(dict.fromkeys(id for choice in choices for id in choice.entities))[:_HIGHLIGHTED]
    text = "\n".join(filter(None, (opening, *dict.fromkeys(point.text for point in points))))
    return Reply(kind, text, choices=choices, highlight=highlight)


class _Proceeding:
    def __init__(self, request: Request, memory: SharedMemory, survey: Survey, context: Context) -> None:
        self._request, self._memory, self._survey, self._context = request, memory, survey, context
        self._manager = Manager(memory, context, survey.names)

    def run(self) -> Turn:
        grounding = self._ground(self._memory)
        is_restricted = any(isinstance(s, Restriction) for s in self._request.statements) or self._context.rules
        if grounding.points and not is_restricted:
            return self._ask(grounding)
        first = attempt = self._attempt(grounding)
        if isinstance(attempt.outcome, NoPlan):
            grounding, attempt = self._try_otherwise(grounding, attempt)
        if not isinstance(attempt.outcome, Plan):
            raise Objection(self._manager.refusal(first, self._request))
        return self._ask(grounding) if grounding.points else self._offer(attempt.outcome, grounding)

    def _ground(self, memory: SharedMemory, narrowly: bool = False) -> Grounding:
        self._context.emit(Note(Agent.EXPLORER, "Looking up what each description means."))
        return Explorer(self._request, memory, self._survey, self._context).ground(narrowly=narrowly)

    def _attempt(self, grounding: Grounding) -> Attempt:
        formal = formalize(grounding, self._survey.scene, self._survey.names)
        for subgoal in formal.goal.subgoals:
            self._context.emit(
                Note(Agent.FORMALIZER, f"{'At the end' if subgoal.lasting else 'At some time'}: {subgoal.label}")
            )
        for constraint in formal.goal.constraints:
            self._context.emit(Note(Agent.FORMALIZER, f"Always: {constraint.label}"))
        return self._manager.plan(formal)

    def _try_otherwise(self, grounding: Grounding, attempt: Attempt) -> tuple[Grounding, Attempt]:
        """Have the explorer choose again where it had a choice, and read a vague no-go place more narrowly."""
        memory = self._memory
        for _ in range(_REGROUNDINGS):
            assert isinstance(attempt.outcome, NoPlan)
            blamed = {
                id
                for i in attempt.outcome.subgoals
                for atom in atoms(attempt.goal.subgoals[i].condition)
                for id in atom.args
            }
            chosen = [
                a.chosen
                for a in grounding.assumptions
                if a.chosen in blamed and a.chosen not in (*memory.shunned, *memory.preferred)
            ]
            if not chosen:
                break
            self._context.emit(Note(Agent.MANAGER, "No plan with that choice. Asking the explorer for another."))
            memory = replace(memory, shunned=(*memory.shunned, *chosen))
            attempt = self._attempt(grounding := self._ground(memory))
            if not isinstance(attempt.outcome, NoPlan):
                return grounding, attempt
        firm = [
            bound
            for bound in grounding.bounds
            if not (bound.restriction.implied and bound.restriction.limit == Limit.AVOID)
        ]
        if len(firm) < len(grounding.bounds):
            caveats = [
                f"No route keeps clear of this: “{b.restriction.words}”." for b in grounding.bounds if b not in firm
            ]
            without = grounding._replace(bounds=firm, notes=[*grounding.notes, *caveats])
            if any(bound.restriction.limit == Limit.PASS for bound in firm) and isinstance(
                (other := self._attempt(without)).outcome, Plan
            ):
                return without, other  # "by the kitchen rather than the hall" asks only for the kitchen
        if any(bound.restriction.limit == Limit.AVOID and len(bound.ids) > 1 for bound in grounding.bounds):
            narrower = self._ground(self._memory, narrowly=True)
            if narrower.bounds != grounding.bounds:
                return self._narrowly(narrower, grounding)
        return grounding, attempt

    def _narrowly(self, narrower: Grounding, wider: Grounding) -> tuple[Grounding, Attempt]:
        attempt = self._attempt(narrower)
        new = [
            replace(point, text=f"I cannot avoid them all. {point.text}", default=())
            for point in narrower.points
            if point not in wider.points
        ]
        if new:
            return narrower._replace(points=[*wider.points, *new]), attempt._replace(outcome=Plan(Goal(()), ()))
        return narrower, attempt

    def _ask(self, grounding: Grounding) -> Turn:
        self._context.emit(Note(Agent.ORCHESTRATOR, "Only the operator can settle this, so I ask."))
        points = tuple({point.slot: point for point in grounding.points}.values())
        return asked(points), replace(self._memory, points=points, bindings=grounding.bindings)

    def _offer(self, plan: Plan, grounding: Grounding) -> Turn:
        self._context.emit(Note(Agent.ORCHESTRATOR, "The plan is checked, and waits for approval."))
        goal, scene, request = plan.goal, self._survey.scene, self._request
        understood = [f"{part.label}." for part in (*goal.subgoals, *(c for c in goal.constraints if not c.standing))]
        remarks = [
            *(assumption.text for assumption in grounding.assumptions),
            *grounding.notes,
            *request.notes,
            *plan.warnings,
        ]
        steps = (
            outline_text(scene, plan)
            if plan.steps
            else "That is already so: there is nothing to do."
            if goal.subgoals
            else "So there is nothing to do."
        )
        blocks = (understood, [steps], remarks) if goal.subgoals else (remarks, [steps])
        text = "\n\n".join("\n".join(dict.fromkeys(block)) for block in blocks if block)
        involved = dict.fromkeys(
            id for subgoal in goal.subgoals for atom in atoms(subgoal.condition) for id in atom.args
        )
        highlight = tuple(id for id in involved if id != scene.robot.id)[:_HIGHLIGHTED]
        reply = Reply(Kind.PLAN, text, plan, tuple(grounding.assumptions), highlight=highlight)
        return reply, replace(self._memory, plan=plan, bindings=grounding.bindings)
