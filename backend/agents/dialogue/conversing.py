"""The parts of a message that need no plan: questions, rules, news and small talk."""

from msgspec.structs import replace

from backend.agents.context import Context
from backend.agents.dialogue.news import News
from backend.agents.dialogue.objections import Objection
from backend.agents.dialogue.queries import Answerer, capabilities
from backend.agents.explorer import Explorer
from backend.agents.formalizer import formalize
from backend.agents.proceeding import HIGHLIGHTED, Turn, asked
from backend.agents.shared import Point, Role, SharedMemory
from backend.agents.survey import Survey
from backend.language.wording import listed, lower, quoted
from backend.messages.events import Agent, Note
from backend.messages.goal import Constraint
from backend.messages.reply import Kind, Reply
from backend.messages.request import Mention, Query, Request, Restriction, Signal


class Conversation:
    def __init__(self, request: Request, memory: SharedMemory, survey: Survey, context: Context) -> None:
        self._request, self._memory, self._survey, self._context = request, memory, survey, context
        self._explorer = Explorer(request, memory.afresh(), survey, context)

    def reply(self) -> Turn:
        """To a request with no task in it. A plan that is pending stays so."""
        try:
            if self._request.all(Query):
                return self._tell()
            return self._restrict() if self._request.all(Restriction) else self._hear()
        except Objection as objection:
            return self._ask([objection.point])

    def answers(self) -> list[Reply]:
        if queries := self._request.all(Query):
            self._note_the_mentions()
        answerer = Answerer(self._explorer.settler, self._memory, self._survey, self._context)
        return [answerer.answer(query) for query in queries]

    def standing_rules(self) -> tuple[Constraint, ...]:
        """Those said to hold "from now on"; or "never ...", where that is all that was said."""
        restrictions = self._request.all(Restriction)
        is_alone = len(restrictions) == len(self._request.statements)
        standing = [r for r in restrictions if r.standing or (is_alone and "never" in r.words.lower())]
        return tuple(replace(constraint, standing=True) for constraint in self._constraints(standing))

    def _tell(self) -> Turn:
        self._context.emit(Note(Agent.ORCHESTRATOR, "This is a question, so nothing is planned."))
        told = self.answers()
        text = "\n".join(dict.fromkeys(reply.text for reply in told))
        reply = replace(told[-1], text=text, highlight=tuple(id for reply in told for id in reply.highlight))
        memory = replace(self._remembering(), asked=self._request.all(Query)[-1])
        return reply, replace(memory, request=self._request, points=(), plan=None) if reply.missing else memory

    def _restrict(self) -> Turn:
        restrictions, memory = self._request.all(Restriction), replace(self._memory, points=())
        if rules := self.standing_rules():
            what = listed([lower(rule.label) for rule in rules])
            text = f"Understood. From now on, in every plan for this building: {what}."
            return Reply(Kind.ANSWER, text, rules=rules), memory
        labels = [lower(constraint.label) for constraint in self._constraints(restrictions)]
        memory = replace(memory, waiting=(*memory.waiting, *restrictions))
        mentioned = [mention.subject for mention in self._request.all(Mention)]
        if lost := [said.words for said in self._request.stressed if said in mentioned]:
            return Reply(Kind.QUESTION, f"What would you like me to do with {listed(lost)}?"), memory
        what = listed(labels) or quoted([restriction.words for restriction in restrictions])
        text = f"Understood, for your next request: {what}. To make it a standing rule, say it with “from now on”."
        return Reply(Kind.ANSWER, text), memory

    def _hear(self) -> Turn:
        news = News(self._explorer.settler, self._survey)
        edit = news.edit(self._request.all(Mention))
        if points := self._explorer.settler.chooser.points:
            return self._ask(points)
        self._note_the_mentions()
        memory = self._remembering()
        if edit:
            text = f"Shall I record that {edit.summary}? Nothing changes until you confirm."
            return Reply(Kind.ANSWER, text, edit=edit), replace(memory, points=())
        if news.confirmed:
            return Reply(Kind.ANSWER, f"Yes, I have that {listed(news.confirmed)}."), replace(memory, points=())
        return self._small_talk(), memory

    def _small_talk(self) -> Reply:
        signals, speaker = self._request.signals, self._request.speaker
        named = (r for r in self._explorer.salience.referents if r.role != Role.ANCHOR)
        if things := [referent for referent in named if referent.ids[0] in self._survey.scene.things]:
            said = things[-1].description
            text = f"What would you like me to do with {said.words if said.owner else lower(said.words)}?"
            return Reply(Kind.QUESTION, text, highlight=things[-1].ids[:HIGHLIGHTED])
        if Signal.YES in signals:
            waiting = "Saying so here moves nothing: approve the plan in the console to run it."
            return Reply(Kind.ANSWER, waiting if self._memory.plan else "What would you like me to do?", agrees=True)
        if Signal.THANKS in signals:
            return Reply(Kind.ANSWER, "You are welcome.")
        if Signal.GREETING in signals or speaker:
            return Reply(Kind.ANSWER, f"Hello{f', {speaker}' if speaker else ''}. {capabilities()}")
        text = "I did not hear a request in that. What would you like me to do? Say “help” to hear what I can."
        return Reply(Kind.QUESTION, text)

    def _ask(self, points: list[Point]) -> Turn:
        return asked(points), replace(self._memory.afresh(), request=self._request, points=tuple(points))

    def _constraints(self, restrictions: list[Restriction]) -> tuple[Constraint, ...]:
        if not restrictions:
            return ()
        said = Request((*self._request.all(Mention), *restrictions))
        grounding = Explorer(said, self._memory.afresh(), self._survey, self._context).ground()
        return formalize(grounding, self._survey.scene, self._survey.names).goal.constraints

    def _note_the_mentions(self) -> None:
        for mention in self._request.all(Mention):
            self._explorer.mention(mention)

    def _remembering(self) -> SharedMemory:
        """What a question or a remark spoke of is now the latest "it", even while a plan is pending."""
        return self._memory.having_heard(self._explorer.salience.referents)
