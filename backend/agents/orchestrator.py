"""The Flow Orchestrator: reads each message, and routes it to a plan, an answer, a question or a refusal."""

import time
from collections.abc import Set

from msgspec.structs import replace

from backend.agents.context import Context
from backend.agents.dialogue import amending, answers
from backend.agents.dialogue.conversing import Conversation
from backend.agents.dialogue.following import asked_again
from backend.agents.intent.fragments import revised
from backend.agents.intent.intents import clarified
from backend.agents.proceeding import Turn, asked, proceed
from backend.agents.rereading import Hindsight, disproved
from backend.agents.rewriting import descriptions, shifted, substituted
from backend.agents.shared import Option, Point, SharedMemory
from backend.agents.survey import survey
from backend.language.embedded import interpret
from backend.language.wording import quoted
from backend.messages.errors import InputError
from backend.messages.events import Agent, Note, ToolCall
from backend.messages.reply import Amendment, Kind, Reply
from backend.messages.request import (
    ME,
    Description,
    Fragment,
    Mention,
    Query,
    Request,
    Restriction,
    Signal,
    Sort,
    Statement,
    Task,
)
from backend.models.language_model import ModelError
from backend.world.prose import capitalised

_LONGEST_REREAD = 1000  # characters: to read more twice would keep the operator waiting
_MOST_MISSES = 2  # answers that settle nothing, before the request is given up
_FOREIGN = (
    "I cannot read that: on my own I understand only English. Other languages need a language model, which is set "
    "with FORETHOUGHT_MODEL."
)


def respond(message: str, memory: SharedMemory, context: Context) -> Turn:
    context.emit(Note(Agent.ORCHESTRATOR, "Reading the message."))
    try:
        return _accounted(_with_hindsight(message, memory, context), context)
    except ModelError as error:
        return _accounted((Reply(Kind.ERROR, f"{error} Nothing was planned, and nothing is lost."), memory), context)


def replan(memory: SharedMemory, context: Context) -> Turn:
    """The pending request, in the scene as it is now."""
    return _accounted(_Orchestrator(memory, context).take_up(_pending(memory)), context)


def amend(amendment: Amendment, memory: SharedMemory, context: Context) -> Turn:
    return replan(amending.amended(amendment, _pending(memory), memory, context.scene), context)


def _with_hindsight(message: str, memory: SharedMemory, context: Context) -> Turn:
    """A reading that the conversation disproves gives way to the next best, if that one leads to a plan."""
    turn = _Orchestrator(memory, context).respond(message)
    if memory.points or len(message) > _LONGEST_REREAD or (context.advisor and context.advisor.has_read):
        return turn
    if not (suspects := disproved(turn[1], memory.read)):
        return turn
    context.emit(Note(Agent.ORCHESTRATOR, "That reading does not fit the scene, so I read the message again."))
    second = _Orchestrator(memory, context, suspects).respond(message)
    return second if second[0].kind == Kind.PLAN else turn


def _pending(memory: SharedMemory) -> Request:
    if memory.request is None:
        raise InputError("There is no request to plan again. Say what you would like the robot to do.")
    return memory.request


def _accounted(turn: Turn, context: Context) -> Turn:
    """With who read the message, and what the language model cost."""
    (reply, memory), advisor = turn, context.advisor
    if advisor is None:
        return turn
    text = "\n".join((reply.text, *advisor.failures))
    interpreter = advisor.name if advisor.has_read else reply.interpreter
    return replace(reply, text=text, tokens=advisor.tokens, interpreter=interpreter), memory


class _Orchestrator:
    def __init__(self, memory: SharedMemory, context: Context, disproved: Set[Description] = frozenset()) -> None:
        self._memory, self._context, self._disproved = memory, context, disproved
        self._survey = survey(context.scene, memory.speaker or context.operator)

    def respond(self, message: str) -> Turn:
        if request := answers.chosen(message, self._memory):
            return self.take_up(request)
        said = self._read(self._context.recall.reworded(message, self._survey))
        if said.foreign:
            return Reply(Kind.ERROR, _FOREIGN), self._memory
        said = asked_again(message, self._learn(said), self._memory)
        memory = self._memory = replace(self._memory, asked=None)
        if _is_only_a_no(said):
            return self._withdraw(said)
        is_a_question = said.all(Query) and not said.tasks
        if memory.points and not is_a_question and not answers.is_new(said, memory, self._survey):
            return self._answer(said)
        if joined := amending.joined(said, memory, self._survey.scene):
            self._note("This changes the request that is pending.")
            return self._begin(joined, memory)
        return self._begin(said, memory.afresh() if said.tasks else memory)

    def take_up(self, request: Request) -> Turn:
        """Go on with a request that has been read: plan it, or answer it, or take in its news."""
        self._memory = replace(self._memory, misses=0)
        if request.unclear:
            return self._query_the_words(request)
        conversation = Conversation(request, self._memory, self._survey, self._context)
        if not request.tasks:
            return conversation.reply()
        reply, memory = proceed(request, self._memory, self._survey, self._context)
        rules = conversation.standing_rules() if reply.kind == Kind.PLAN else ()
        told = [answer.text for answer in conversation.answers()]
        return replace(reply, text="\n\n".join([*told, reply.text]), rules=rules), memory

    def _read(self, message: str) -> Request:
        memory, advisor = self._memory, self._context.advisor
        is_answer = any(not point.objects or point.options for point in memory.points)
        said = self._interpret(message, is_answer=is_answer)
        is_only_details = len(said.all(Fragment)) == len(said.statements)
        is_plain = is_only_details and bool(memory.points or not said.statements)  # the grammar's reading is enough
        is_lost = said.unclear or not (said.statements or said.signals or said.speaker)
        if advisor and (is_lost or (advisor.reads_first and not is_plain)):
            examples = self._context.recall.examples(message)
            said = advisor.read(message, examples, self._survey, is_answer=is_answer, is_foreign=said.foreign)
            self._note(f"The model's reading, checked against the words: {_summary(said)}")
        if said.background:
            self._note(f"Taken as background: {quoted(said.background)}")
        self._memory = replace(memory, read=memory.read + max(len(message), said.extent) + 1)
        return self._context.recall.named(shifted(said, memory.read), self._survey)

    def _interpret(self, message: str, *, is_answer: bool) -> Request:
        started = time.perf_counter()
        judge = Hindsight(self._survey.plausibility, self._disproved) if self._disproved else self._survey.plausibility
        said = interpret(message, self._survey.vocabulary, judge, is_answer=is_answer)
        seconds = time.perf_counter() - started
        self._context.emit(ToolCall(Agent.ORCHESTRATOR, "interpret", "embedded", _summary(said), seconds))
        return said

    def _learn(self, said: Request) -> Request:
        """Who is speaking and where they are lasts for the conversation, and says where "the sofa here" is."""
        claims = (m.claim for m in said.all(Mention) if m.subject.sort == Sort.PERSON and m.subject.owner == ME)
        places = [self._memory.whereabouts, *(claim.relation.other for claim in claims if claim and claim.relation)]
        self._memory = replace(self._memory, speaker=said.speaker or self._memory.speaker, whereabouts=places[-1])
        if said.speaker:
            self._survey = survey(self._survey.scene, said.speaker)
        anchors = (relation.other for whole in descriptions(said.statements) for relation in whole.relations)
        for here in [anchor for anchor in anchors if anchor.pronoun == "here" and anchor.words == "here"]:
            said = substituted(said, here, places[-1] or here)
        return said

    def _begin(self, said: Request, memory: SharedMemory) -> Turn:
        request = revised(said, self._survey, memory.bindings)
        if request.tasks:
            request, memory = request.with_statements(*request.statements, *memory.waiting), replace(memory, waiting=())
        self._memory = memory if said.tasks or not request.tasks else memory.afresh()
        return self.take_up(clarified(request, self._survey))

    def _answer(self, said: Request) -> Turn:
        memory = self._memory
        if request := answers.answered(said, memory, self._survey):
            self._note("This answers the open question.")
            return self.take_up(clarified(request, self._survey))
        if memory.request and any(fragment.corrects for fragment in said.all(Fragment)):
            return self._begin(said.with_statements(*memory.request.statements, *said.statements), memory)
        options = [option for point in memory.points for option in point.options]
        if not options:
            return self._begin(said, memory.afresh())
        return self._ask_another_way(said, options)

    def _ask_another_way(self, said: Request, options: list[Option]) -> Turn:
        memory = self._memory
        if memory.misses >= _MOST_MISSES:
            text = "We are not getting there, so I have dropped that request. Please say it afresh."
            return Reply(Kind.QUESTION, text), memory.afresh()
        numbered = "\n".join(f"{number}. {option.label}" for number, option in enumerate(options, 1))
        trouble = "I will not decide that for you." if Signal.CHOOSE in said.signals else "I cannot tell which that is."
        advice = f"{trouble} Give a number, put it another way, or say “cancel”."
        text = "Just the number will do, or “cancel”." if memory.misses else advice
        return replace(asked(memory.points), text=f"{text}\n{numbered}"), replace(memory, misses=memory.misses + 1)

    def _withdraw(self, said: Request) -> Turn:
        memory, cancels = self._memory, Signal.CANCEL in said.signals
        slot = next((point.slot for point in memory.points if point.slot and not point.objects), None)
        if slot and not cancels:
            point = Point(f"Then describe what you mean by “{slot.words}” another way, or say “cancel”.", slot)
            return asked([point]), replace(memory, points=(point,))
        is_pending = memory.request or said.statements
        text = "Cancelled. Nothing will be done about it." if is_pending else "There is nothing waiting to cancel."
        reply = Reply(Kind.ANSWER, text, withdraws=cancels or memory.plan is not None)
        return reply, replace(memory.afresh(), waiting=())

    def _query_the_words(self, request: Request) -> Turn:
        """A clause that may be a step or a restriction is never dropped without asking."""
        puzzle = f"I did not understand {quoted(request.unclear)}."
        if not request.tasks:
            text = f"{puzzle} Could you put it another way? Say “help” to hear what I can do."
            return Reply(Kind.QUESTION, text), self._memory
        without = Option("Go on without it", request=replace(request, unclear=(), stressed=()))
        text = f"{puzzle} Say the whole request another way, or shall I go on without that part?"
        point = Point(text, options=(without,), objects=True)
        return asked([point]), replace(self._memory, request=request, points=(point,), plan=None)

    def _note(self, text: str) -> None:
        self._context.emit(Note(Agent.ORCHESTRATOR, text))


def _is_only_a_no(said: Request) -> bool:
    """As in "no", "neither", or "forget the mug"."""
    if said.speaker:
        return False
    if Signal.CANCEL in said.signals:
        return all(isinstance(statement, Mention) for statement in said.statements)
    return not said.statements and (Signal.NO in said.signals or Signal.NEITHER in said.signals)


def _summary(request: Request) -> str:
    parts = [f"{_kind(s)} “{s.words}”" for s in request.statements if not isinstance(s, Mention)]
    return capitalised("; ".join([*parts, *(f"unclear “{words}”" for words in request.unclear)])) or "No request"


def _kind(statement: Statement) -> str:
    match statement:
        case Task():
            return statement.act
        case Restriction():
            return statement.limit
    return "question" if isinstance(statement, Query) else "detail"
