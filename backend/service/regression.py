"""Annotated failures, replayed with today's memory in the building as it was then. Nothing is stored or counted."""

from collections.abc import Iterator
from functools import partial

from backend.agents import orchestrator
from backend.agents.context import Context
from backend.agents.lessons.learning import homes_in
from backend.agents.lessons.remembering import Remembering
from backend.agents.shared import SharedMemory
from backend.agents.survey import survey
from backend.memory import cues, lessons
from backend.memory.banks import Banks
from backend.memory.calibration import Calibration
from backend.messages.access import Role
from backend.messages.annotation import Annotation, Fault, Occasion, Outcome, Replay
from backend.messages.errors import InputError
from backend.messages.memory import Find, Home, Lesson, Misfit, Name, Obstructs, Phrasing, Precedes, Slips, Sticks, Word
from backend.messages.rehearsal import Verdict
from backend.messages.reply import Kind, Reply
from backend.messages.request import Description
from backend.messages.scene import Scene
from backend.service import annotations, conversations, precautions, recalling, rehearsals, rules, runs, scenes
from backend.service.core import Service
from backend.storage import evidence
from backend.storage import memory as entries
from backend.world.facts import facts_of
from backend.world.model import World

Judged = tuple[Outcome, str]


def replay(service: Service, scene: str) -> Iterator[Replay]:
    """Oldest first. Of several annotations that answer one question about one failure, only the last counts."""
    service.require(Role.OPERATOR)  # it runs rehearsals
    failures = [each for each in annotations.listed(service, scene) if each.fault is not Fault.NONE]
    latest = {(a.source, a.owner, a.lesson and lessons.claim(a.lesson)[0]): a for a in failures}
    replayer = _Replayer(service, scene)
    for annotation in latest.values():
        try:
            yield Replay(annotation, *replayer.judged(annotation))
        except InputError as error:
            yield Replay(annotation, Outcome.UNCHECKED, str(error))


class _Replayer:
    def __init__(self, service: Service, scene: str) -> None:
        self._service, self._opened = service, scenes.open_scene(service, scene)
        self._world = self._opened.revision, self._opened.world

    def judged(self, annotation: Annotation) -> Judged:
        lesson = annotation.lesson
        if isinstance(lesson, Find):
            return self._detection(lesson)
        if annotation.source.occasion is Occasion.REHEARSAL or isinstance(lesson, Obstructs | Precedes):
            return self._rehearsal(annotation)
        if lesson is None and annotation.source.occasion is not Occasion.REPLY:
            return Outcome.UNCHECKED, "The annotation does not say what would have been right."
        reply, memory = self._asked(annotation, annotation.said)
        if lesson is None:
            if reply.text == annotation.happened:
                return Outcome.FAILING, "The reply is the same."
            return Outcome.UNCHECKED, f"The annotation does not say what would have been right. {_gist(reply)}"
        if isinstance(lesson, Phrasing):
            right, _ = self._asked(annotation, annotation.said.replace(lesson.said, lesson.meant))
            is_fixed = _meaning(reply) == _meaning(right) and lesson.said in annotation.said
        else:
            is_fixed = _heeds(lesson, reply, memory, self._world[1].scene)
        return Outcome.FIXED if is_fixed else Outcome.FAILING, _gist(reply)

    def _asked(self, annotation: Annotation, message: str) -> recalling.Turn:
        service, world = self._service, self._world_of(annotation)
        banks = Banks(service.database, self._opened.name, world.scene, annotation.owner or annotation.speaker)
        standing = rules.in_force(service, self._opened)
        context = Context(world, banks.operator, standing, service.settings.engine, recall=Remembering(banks))
        turn = recalling.with_names(partial(orchestrator.respond, message), SharedMemory(), context)
        if turn[0].kind is Kind.QUESTION and isinstance(annotation.lesson, Home | Slips | Sticks | Misfit):
            turn = self._as_answered(annotation, turn, context)
        return recalling.with_precautions(service, banks, turn, context)

    def _as_answered(self, annotation: Annotation, turn: recalling.Turn, context: Context) -> recalling.Turn:
        """Questions about other things get the answers that the annotation's own things give, or else the likeliest."""
        named = set(lessons.entities(annotation.lesson)) if annotation.lesson else set()
        for _ in range(len(turn[1].points)):
            options = [option for point in turn[1].points if point.candidates for option in point.options]
            if options:
                option = next((option for option in options if named.intersection(option.ids)), options[0])
                turn = orchestrator.respond(option.label, turn[1], context)
        return turn

    def _world_of(self, annotation: Annotation) -> World:
        """As it is now, if the building has been imported anew since."""
        opened = self._opened
        revision = annotation.revision if annotation.world == opened.id else opened.revision
        if revision != self._world[0]:
            self._world = revision, World(facts_of(scenes.scene_at(self._service, opened.name, revision)))
        return self._world[1]

    def _rehearsal(self, annotation: Annotation) -> Judged:
        plan = conversations.plan(self._service, self._plan_of(annotation))
        rehearsal = rehearsals.trial(self._service, plan, None, lambda _progress: None)
        if rehearsal.illustrative or rehearsal.verdict is Verdict.NOT_SIMULATED:
            return Outcome.UNCHECKED, "The geometry is not measured, so a rehearsal decides nothing."
        is_fixed = not any(node.failure for node in rehearsal.nodes)
        is_heeded = annotation.source.occasion is Occasion.REHEARSAL or bool(rehearsal.recalled)
        return Outcome.FIXED if is_fixed and is_heeded else Outcome.FAILING, rehearsal.summary

    def _plan_of(self, annotation: Annotation) -> str:
        source = annotation.source
        if source.occasion is Occasion.EXECUTION:
            return runs.get(self._service, source.id).plan_id or ""
        if source.occasion is Occasion.REPLY:
            turns = conversations.turns(self._service, source.id)
            return next((turn.plan_id or "" for turn in turns if turn.number == source.number), "")
        return source.id

    def _detection(self, find: Find) -> Judged:
        with self._service.database.read() as connection:
            kept = entries.with_cue(connection, self._opened.name, lessons.cue(find))
            if not kept:
                return Outcome.UNCHECKED, "Its entry was deleted, and with it what the robot saw."
            seen, _ = evidence.of_entry(connection, kept[0].id)
            memories = evidence.of_category(connection, find.category, simulated=find.simulated)
        effect = sum(recall.effect for recall in Calibration(memories).recalls(seen))
        outcome = Outcome.FIXED if effect < 0 else Outcome.FAILING
        return outcome, f"Memory now moves the score of this find by {effect:+.2f}."


def _heeds(lesson: Lesson, reply: Reply, memory: SharedMemory, scene: Scene) -> bool:
    match lesson:
        case Name(phrase) | Word(phrase):
            slots = (point.slot for point in memory.points if point.slot)
            if any(cues.occurrences(cues.bare(phrase), cues.tokens(slot.words)) for slot in slots):
                return False
            meant = {id for binding in memory.bindings for id in binding.ids} | set(reply.highlight)
            if isinstance(lesson, Name):
                bound = [b.ids for b in memory.bindings if _spelt(b.description.words) == _spelt(phrase)]
                return all(set(ids) == set(lesson.entities) for ids in bound) and meant.issuperset(lesson.entities)
            return not meant.isdisjoint(survey(scene).matcher.find(Description(lesson.category, noun=lesson.category)))
        case Home(thing, holder, _, every) if reply.plan:
            return any(home.holder == holder and (every or home.thing == thing) for home in homes_in(reply.plan))
        case Slips() | Sticks() | Misfit() if reply.plan:
            return not precautions.repeats(reply.plan, lesson)
    return False


def _spelt(phrase: str) -> tuple[str, ...]:
    return cues.spelling(cues.bare(phrase))


def _meaning(reply: Reply) -> object:
    return reply.plan.goal if reply.plan else (reply.kind, reply.text)


def _gist(reply: Reply) -> str:
    return f"Now: {reply.text.splitlines()[0]}"
