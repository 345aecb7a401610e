"""The Flow Orchestrator: reads each message, and routes it to a plan, an answer, a question or a refusal."""

import time

from msgspec.structs import replace

from backend.agents import answers
from backend.agents.context import Context
from backend.agents.explorer import Explorer
from backend.agents.formalizer import formalize
from backend.agents.intents import clarified
from backend.agents.news import News
from backend.agents.objections import Objection
from backend.agents.proceeding import Turn, asked, proceed
from backend.agents.queries import Answerer, abilities
from backend.agents.revising import revised
from backend.agents.rewriting import descriptions, pinned, shifted, substituted
from backend.agents.shared import Option, Point, Referent, Role, SharedMemory
from backend.agents.survey import Survey, survey
from backend.language.embedded import interpret
from backend.language.wording import capital, listed, lower
from backend.messages.errors import InputError
from backend.messages.events import Agent, Note, ToolCall
from backend.messages.goal import Constraint
from backend.messages.reply import Amendment, Avoid, Drop, Kind, Reorder, Reply, UseInstead
from backend.messages.request import (
    Description,
    Fragment,
    Limit,
    Mention,
    Query,
    Request,
    Restriction,
    Signal,
    Sort,
    Statement,
    Task,
)
from backend.planning.replay import holds

_REMEMBERED = 12  # referents kept from earlier requests
_FOREIGN = (
    "I cannot read that: on my own I understand only English. Other languages need a language model, which is set "
    "with FORETHOUGHT_MODEL."
)


def respond(message: str, memory: SharedMemory, context: Context) -> Turn:
    context.emit(Note(Agent.ORCHESTRATOR, "Reading the message."))
    return _Orchestrator(memory, context).respond(message)


def replan(memory: SharedMemory, context: Context) -> Turn:
    """The pending request, in the scene as it is now."""
    return _Orchestrator(memory, context).take_up(_pending(memory))


def amend(amendment: Amendment, memory: SharedMemory, context: Context) -> Turn:
    request = _pending(memory)
    conditions = [subgoal.condition for subgoal in memory.plan.goal.subgoals] if memory.plan else []
    match amendment:
        case UseInstead(old, new):
            request = _using(request, old, new, memory)
            preferred = (*(id for id in memory.preferred if id != old), new)
            memory = replace(memory, preferred=preferred, shunned=(*(id for id in memory.shunned if id != new), old))
        case Avoid(place):
            name = survey(context.world.scene).names.of(place)
            restriction = Restriction(Limit.AVOID, Description(name, ids=(place,)), words=f"stay out of {name}")
            request = replace(request, statements=(*request.statements, restriction))
        case Drop(subgoal):
            memory = replace(memory, dropped=(*memory.dropped, conditions[subgoal]))
        case Reorder(order):
            memory = replace(memory, order=tuple(conditions[index] for index in order))
    return _Orchestrator(memory, context).take_up(request)


def _pending(memory: SharedMemory) -> Request:
    if memory.request is None:
        raise InputError("There is no request to plan again. Say what you would like the robot to do.")
    return memory.request


def _using(request: Request, old: str, new: str, memory: SharedMemory) -> Request:
    """Pin the descriptions that meant `old`, unless they leave a choice that the preference settles."""
    slots = {slot.at: slot for slot in descriptions(request.statements) if not slot.parts}
    for binding in memory.bindings:
        slot = slots.get(binding.description.at)
        if (
            slot
            and old in binding.ids
            and binding.role not in (Role.MENTIONED, Role.ANCHOR)
            and new not in binding.alternatives
        ):
            request = substituted(request, slot, pinned(slot, [new if id == old else id for id in binding.ids]))
    return request


class _Orchestrator:
    def __init__(self, memory: SharedMemory, context: Context) -> None:
        self._memory, self._context = memory, context
        self._survey: Survey = survey(context.world.scene, memory.speaker or context.operator)

    def respond(self, message: str) -> Turn:
        if request := answers.chosen(message, self._memory):
            return self.take_up(request)
        said = self._read(message)
        if said.foreign:
            return Reply(Kind.ERROR, _FOREIGN), self._memory
        self._learn(said)
        memory, is_question = self._memory, _only(said, Query)
        if not said.statements and not said.speaker and {Signal.CANCEL, Signal.NEITHER, Signal.NO} & set(said.signals):
            return self._withdraw(said)
        if memory.points and memory.request and not is_question and not answers.is_new(said, memory, self._survey):
            return self._answer(said)
        if self._amends(said) and memory.request:
            self._note("This changes the request that is pending.")
            joined = replace(said, statements=(*_kept(memory.request, said), *_staged_after(said, memory.request)))
            return self._begin(joined, self._memory)
        return self._begin(said, self._afresh() if any(isinstance(s, Task) for s in said.statements) else memory)

    def take_up(self, request: Request) -> Turn:
        """Go on with a request that has been read: plan it, or answer it, or take in its news."""
        if request.unclear:
            return self._query_the_words(request)
        if any(isinstance(statement, Task) for statement in request.statements):
            reply, memory = proceed(request, self._memory, self._survey, self._context)
            queries = [statement for statement in request.statements if isinstance(statement, Query)]
            told = [self._answerer(request).answer(query).text for query in queries]
            rules = self._rules(request) if reply.kind == Kind.PLAN else ()
            return replace(reply, text="\n\n".join([*told, reply.text]), rules=rules), memory
        try:
            return self._without_a_task(request)
        except Objection as objection:
            return asked([objection.point]), replace(
                self._memory, request=request, points=(objection.point,), plan=None
            )

    def _read(self, message: str) -> Request:
        started, memory = time.perf_counter(), self._memory
        is_answer = any(not point.objects or point.options for point in memory.points)
        said = interpret(message, self._survey.vocabulary, self._survey.plausibility, is_answer=is_answer)
        self._memory = replace(memory, read=memory.read + len(message) + 1)
        summary = listed([_summary(statement) for statement in said.statements if not isinstance(statement, Mention)])
        self._context.emit(
            ToolCall(
                Agent.ORCHESTRATOR, "interpret", "embedded", summary or "No request", time.perf_counter() - started
            )
        )
        if said.background:
            self._note(f"Taken as background: {listed([f'“{words}”' for words in said.background])}")
        return shifted(said, memory.read)

    def _learn(self, said: Request) -> None:
        """Who is speaking and where they are lasts for the conversation."""
        claims = [
            s.claim
            for s in said.statements
            if isinstance(s, Mention) and s.subject.sort == Sort.PERSON and s.subject.owner == "me"
        ]
        places = [claim.relation.other for claim in claims if claim and claim.relation]
        self._memory = replace(
            self._memory,
            speaker=said.speaker or self._memory.speaker,
            whereabouts=places[-1] if places else self._memory.whereabouts,
        )
        if said.speaker:
            self._survey = survey(self._survey.scene, said.speaker)

    def _begin(self, said: Request, memory: SharedMemory) -> Turn:
        has_a_task = any(isinstance(statement, Task) for statement in said.statements)
        if has_a_task:
            said, memory = replace(said, statements=(*said.statements, *memory.waiting)), replace(memory, waiting=())
        self._memory = memory
        return self.take_up(clarified(revised(said, self._survey, memory.bindings), self._survey))

    def _answer(self, said: Request) -> Turn:
        memory = self._memory
        if request := answers.answered(said, memory, self._survey):
            self._note("This answers the open question.")
            return self.take_up(clarified(replace(request, unclear=()), self._survey))
        if (
            any(isinstance(statement, Fragment) and statement.corrects for statement in said.statements)
            and memory.request
        ):
            return self._begin(replace(said, statements=(*memory.request.statements, *said.statements)), memory)
        options = [option for point in memory.points for option in point.options]
        if not options:
            return self._begin(said, self._afresh())
        numbered = "\n".join(f"{number}. {option.label}" for number, option in enumerate(options, 1))
        reply = asked(memory.points)
        opening = (
            "I will not decide that for you."
            if Signal.CHOOSE in said.signals
            else "I cannot tell from that which you mean."
        )
        return replace(reply, text=f"{opening} Give a number, put it another way, or say “cancel”.\n{numbered}"), memory

    def _amends(self, said: Request) -> bool:
        """Whether the message changes a plan that is still to be carried out."""
        memory, scene = self._memory, self._survey.scene
        if memory.request is None or not any(isinstance(s, Task) for s in memory.request.statements):
            return False
        plan = memory.plan
        is_done = (
            plan
            and plan.steps
            and all(holds(scene, s.condition) for s in plan.goal.subgoals if s.lasting)
            and any(s.lasting for s in plan.goal.subgoals)
        )
        has_a_task = any(isinstance(statement, Task) for statement in said.statements)
        is_a_change = any(
            isinstance(s, Fragment) or (isinstance(s, Restriction) and not s.standing) for s in said.statements
        )
        return not is_done and ((said.amends and has_a_task) or (is_a_change and not has_a_task))

    def _afresh(self) -> SharedMemory:
        memory = self._memory
        earlier = (*memory.earlier, *memory.bindings)[-_REMEMBERED:]
        return SharedMemory(
            earlier=earlier,
            waiting=memory.waiting,
            speaker=memory.speaker,
            whereabouts=memory.whereabouts,
            read=memory.read,
        )

    def _withdraw(self, said: Request) -> Turn:
        memory = self._memory
        slot = next((point.slot for point in memory.points if point.slot and not point.objects), None)
        if slot and Signal.CANCEL not in said.signals:
            point = Point(
                f"Then I know of nothing else that fits “{slot.words}”. Describe what you mean, or say “cancel”.", slot
            )
            return asked([point]), replace(memory, points=(point,))
        text = "Cancelled. Nothing will be done about it." if memory.request else "There is nothing waiting to cancel."
        return Reply(Kind.ANSWER, text, withdraws=memory.plan is not None), replace(self._afresh(), waiting=())

    def _query_the_words(self, request: Request) -> Turn:
        """A clause that may be a step or a restriction is never dropped without asking."""
        quoted = listed([f"“{words}”" for words in request.unclear])
        rest = replace(request, unclear=())
        if any(isinstance(statement, Task) for statement in request.statements):
            text = (
                f"I did not understand {quoted}. Say the whole request another way, or shall I go on without that part?"
            )
            point = Point(text, options=(Option("Go on without it", request=rest),), objects=True)
            return asked([point]), replace(self._memory, request=request, points=(point,), plan=None)
        text = f"I did not understand {quoted}. Could you put it another way? Say “help” to hear what I can do."
        return Reply(Kind.QUESTION, text), self._memory

    def _without_a_task(self, request: Request) -> Turn:
        memory = self._memory
        if queries := [statement for statement in request.statements if isinstance(statement, Query)]:
            return self._tell(request, queries)
        if restrictions := tuple(s for s in request.statements if isinstance(s, Restriction)):
            return self._restrict(request, restrictions)
        mentions = [statement for statement in request.statements if isinstance(statement, Mention)]
        explorer = Explorer(request, self._afresh(), self._survey, self._context)
        news = News(explorer, self._survey)
        edit = news.edit(mentions)
        if explorer.settler.points:
            return asked(explorer.settler.points), replace(
                self._afresh(), request=request, points=tuple(explorer.settler.points)
            )
        for mention in mentions:
            explorer.mention(mention)
        memory = replace(
            self._remembering(explorer.salience.referents),
            points=() if memory.request == request or edit else memory.points,
        )
        if edit:
            return Reply(
                Kind.ANSWER, f"Shall I record that {edit.summary}? Nothing changes until you confirm.", edit=edit
            ), memory
        return self._small_talk(request, news.confirmed, explorer.salience.referents), memory

    def _small_talk(self, request: Request, confirmed: list[str], referents: list[Referent]) -> Reply:
        things = [r for r in referents if r.role != Role.ANCHOR and r.ids[0] in self._survey.scene.things]
        if confirmed:
            return Reply(Kind.ANSWER, f"Yes, I have that {listed(confirmed)}.")
        if things:
            return Reply(
                Kind.QUESTION,
                f"What would you like me to do with {things[-1].description.words}?",
                highlight=things[-1].ids[:60],
            )
        if Signal.YES in request.signals and self._memory.plan:
            return Reply(Kind.ANSWER, "Saying so here moves nothing: approve the plan in the console to run it.")
        if Signal.THANKS in request.signals:
            return Reply(Kind.ANSWER, "You are welcome.")
        if Signal.GREETING in request.signals or request.speaker:
            return Reply(Kind.ANSWER, f"Hello{f', {request.speaker}' if request.speaker else ''}. {abilities()}")
        return Reply(
            Kind.QUESTION, "I did not hear a request in that. What would you like me to do? Say “help” for what I can."
        )

    def _tell(self, request: Request, queries: list[Query]) -> Turn:
        self._note("This is a question, so nothing is planned.")
        explorer = self._explorer(request)
        told = [Answerer(explorer, self._memory, self._survey, self._context).answer(query) for query in queries]
        highlight = tuple(id for reply in told for id in reply.highlight)
        reply = replace(told[-1], text="\n".join(dict.fromkeys(reply.text for reply in told)), highlight=highlight)
        memory = self._remembering(explorer.salience.referents)
        return reply, replace(memory, request=request, points=(), plan=None) if reply.missing else memory

    def _restrict(self, request: Request, restrictions: tuple[Restriction, ...]) -> Turn:
        grounding = Explorer(request, self._afresh(), self._survey, self._context).ground()
        constraints = formalize(grounding, self._survey.scene, self._survey.names).goal.constraints
        what = listed([lower(constraint.label) for constraint in constraints] or [f"“{r.words}”" for r in restrictions])
        if rules := self._rules(request):
            return Reply(
                Kind.ANSWER, f"Understood. From now on, in every plan for this building: {what}.", rules=rules
            ), replace(self._memory, points=())
        text = f"Understood, for your next request: {what}. To make it a standing rule, say it with “from now on”."
        return Reply(Kind.ANSWER, text), replace(
            self._memory, points=(), waiting=(*self._memory.waiting, *restrictions)
        )

    def _rules(self, request: Request) -> tuple[Constraint, ...]:
        """The standing rules that a request states. "Never ...", said with nothing to apply it to, is one."""
        is_alone = not any(isinstance(statement, Task) for statement in request.statements)
        standing = tuple(
            s
            for s in request.statements
            if isinstance(s, Restriction) and (s.standing or (is_alone and "never" in s.words.lower()))
        )
        if not standing:
            return ()
        grounding = Explorer(Request(standing), self._afresh(), self._survey, self._context).ground()
        return tuple(
            replace(c, standing=True)
            for c in formalize(grounding, self._survey.scene, self._survey.names).goal.constraints
        )

    def _explorer(self, request: Request) -> Explorer:
        explorer = Explorer(request, self._afresh(), self._survey, self._context)
        for mention in (statement for statement in request.statements if isinstance(statement, Mention)):
            explorer.mention(mention)
        return explorer

    def _answerer(self, request: Request) -> Answerer:
        return Answerer(self._explorer(request), self._memory, self._survey, self._context)

    def _remembering(self, referents: list[Referent]) -> SharedMemory:
        """What a question or a remark spoke of is now the latest "it", even while a plan is pending."""
        return replace(self._memory, bindings=(*self._memory.bindings, *referents)[-4 * _REMEMBERED :])

    def _note(self, text: str) -> None:
        self._context.emit(Note(Agent.ORCHESTRATOR, text))


def _only(request: Request, kind: type) -> bool:
    return any(isinstance(s, kind) for s in request.statements) and not any(
        isinstance(s, Task) for s in request.statements
    )


def _kept(pending: Request, said: Request) -> tuple[Statement, ...]:
    """ "Actually, put it on the bed" replaces the last task, whose theme is still there to be "it"."""
    last = next((s for s in reversed(pending.statements) if isinstance(s, Task)), None)
    if not said.corrects or not any(isinstance(s, Task) for s in said.statements) or last is None:
        return tuple(s for s in pending.statements if not isinstance(s, Query))
    return tuple(Mention(last.theme or Description()) if s is last else s for s in pending.statements)


def _staged_after(said: Request, pending: Request) -> tuple[Statement, ...]:
    latest = max((s.stage for s in pending.statements if isinstance(s, Task)), default=0)
    return tuple(replace(s, stage=s.stage + latest) if isinstance(s, Task) else s for s in said.statements)


def _summary(statement: Statement) -> str:
    match statement:
        case Task():
            return f"{capital(statement.act)}: “{statement.words}”"
        case Restriction():
            return f"{capital(statement.limit)}: “{statement.words}”"
    return f"{type(statement).__name__}: “{statement.words}”"
