"""The record behind a failure, as the form of an annotation is filled in from it."""

from msgspec import Struct
from msgspec.structs import replace

from backend.agents.lessons import learning
from backend.agents.rewriting import descriptions
from backend.agents.survey import Survey, survey
from backend.memory.lessons import fault_of
from backend.messages.annotation import Fault, Occasion, Source
from backend.messages.body import Grasp
from backend.messages.errors import InputError, NotFound
from backend.messages.memory import Lesson, Misfit, Recalled, Slips, Sticks
from backend.messages.plan import Plan, Step
from backend.messages.records import PlanRecord, Turn
from backend.messages.rehearsal import Verdict
from backend.messages.reply import Kind
from backend.messages.request import Description, Quantity
from backend.messages.run import RunStatus
from backend.messages.scene import Scene
from backend.physics.moves import Skill, move_of
from backend.planning.explain import say
from backend.service import conversations, rehearsals, runs, scenes
from backend.service.core import Service
from backend.world.naming import Names

_CANDIDATES = 12


class Phrase(Struct, frozen=True):
    words: str
    noun: str
    candidates: tuple[str, ...]  # what the words fit at face value


class Incident(Struct, frozen=True, kw_only=True):
    source: Source
    scene: str
    revision: int
    speaker: str
    said: str
    happened: str
    fault: Fault  # the likeliest
    plan: Plan | None = None
    step: int | None = None
    phrases: tuple[Phrase, ...] = ()
    suggested: tuple[Lesson, ...] = ()
    recalled: tuple[Recalled, ...] = ()  # what memory had to do with it


def of(service: Service, source: Source) -> Incident:
    match source.occasion:
        case Occasion.REPLY:
            return _of_reply(service, source)
        case Occasion.PLAN:
            return _of_plan(service, source, conversations.plan(service, source.id), source.number, "")
        case Occasion.REHEARSAL:
            return _of_rehearsal(service, source, conversations.plan(service, source.id))
        case Occasion.EXECUTION if (run := runs.get(service, source.id)).plan_id:
            step = run.done if run.status is not RunStatus.FINISHED and run.done < run.steps else None
            step = step if source.number is None else source.number
            return _of_plan(service, source, conversations.plan(service, run.plan_id), step, run.note)
    raise InputError("What a search saw is annotated by marking its detections true or false.")


def request_before(turns: list[Turn]) -> str:
    """The message that began the last turn's request, before any answers to questions."""
    spoken = [turn for turn in turns if turn.said]
    while len(spoken) > 1 and _answers(spoken[-1], spoken[-2]):
        spoken.pop()
    return spoken[-1].said if spoken else ""


def _answers(turn: Turn, earlier: Turn) -> bool:
    if earlier.reply is None or turn.reply is None:
        return False
    return turn.reply.continues and earlier.reply.kind is not Kind.ANSWER


def _of_reply(service: Service, source: Source) -> Incident:
    turns = [turn for turn in conversations.turns(service, source.id) if turn.number <= (source.number or 0)]
    if not turns or turns[-1].number != source.number or (reply := turns[-1].reply) is None:
        raise NotFound(f"That conversation has no reply numbered {source.number}.")
    heading, said = conversations.get(service, source.id), request_before(turns)
    speaker = turns[-1].operator if turns[-1].said else heading.operator
    phrases = _phrases(said, survey(scenes.open_scene(service, heading.scene).scene, speaker))
    is_unknown = reply.kind is Kind.INFEASIBLE and any(not phrase.candidates for phrase in phrases)
    is_lost = not phrases or (reply.kind is not Kind.PLAN and not reply.choices)
    return Incident(
        source=source,
        scene=heading.scene,
        revision=turns[-1].revision,
        speaker=speaker,
        said=said,
        happened=reply.text,
        fault=Fault.UNKNOWN_WORD if is_unknown else Fault.MISREAD if is_lost else Fault.WRONG_THING,
        plan=reply.plan,
        phrases=phrases,
        suggested=reply.lessons,
        recalled=reply.recalled,
    )


def _of_plan(service: Service, source: Source, plan: PlanRecord, number: int | None, note: str) -> Incident:
    steps, scene = plan.plan.steps, scenes.scene_at(service, plan.scene, plan.revision)
    if number is not None and not 0 <= number < len(steps):
        raise NotFound(f"The plan has steps 0 to {len(steps) - 1}, not {number}.")
    turns = conversations.turns(service, plan.conversation)
    turns = turns[: next((n + 1 for n, turn in enumerate(turns) if turn.plan_id == plan.id), None)]
    said, labels = request_before(turns), "; ".join(subgoal.label for subgoal in plan.plan.goal.subgoals)
    now = scenes.open_scene(service, plan.scene).scene
    is_gone = number is not None and any(id in scene.things and id not in now.things for id in steps[number].args)
    suggested = _from_step(steps[number], scene) if number is not None and not is_gone else ()
    return Incident(
        source=source,
        scene=plan.scene,
        revision=plan.revision,
        speaker=plan.asked_by,
        said=said,
        happened=note
        or (f"The plan: {labels}." if number is None else f"The step: {say(Names(scene), steps[number])}"),
        fault=fault_of(suggested[0]) if suggested else Fault.OTHER if is_gone else Fault.WRONG_THING,
        plan=plan.plan,
        step=number,
        phrases=_phrases(said, survey(now, plan.asked_by)),
        suggested=suggested,
        recalled=turns[-1].reply.recalled if turns[-1].reply else (),
    )


def _of_rehearsal(service: Service, source: Source, plan: PlanRecord) -> Incident:
    if (rehearsed := rehearsals.status(service, plan).rehearsed) != plan.id:
        raise NotFound("That plan has no finished rehearsal of its own.")
    rehearsal = rehearsals.result(service, rehearsed)
    failed = next((step.step for step in rehearsal.given or rehearsal.steps if step.verdict is Verdict.FAILED), None)
    incident = _of_plan(service, source, plan, failed, rehearsal.summary)
    suggested = rehearsal.lessons or incident.suggested
    fault = fault_of(suggested[0]) if suggested else Fault.SLIPPED
    return replace(incident, suggested=suggested, fault=fault, recalled=rehearsal.recalled)


def _from_step(step: Step, scene: Scene) -> tuple[Lesson, ...]:
    if portals := [id for id in step.args if id in scene.portals]:
        return (Sticks(portals[-1]),)
    if (move := move_of(step)) and move.skill is Skill.PICK_UP:
        return (Slips(move.thing, move.grasp or Grasp.TOP),)
    return (Misfit(move.thing, move.target),) if move and move.target and move.target in scene.things else ()


def _phrases(said: str, seen: Survey) -> tuple[Phrase, ...]:
    """Those that are least certain come first."""

    def phrase(slot: Description) -> Phrase:
        return Phrase(slot.words, learning.typed_noun(slot), tuple(seen.lenient.find(slot))[:_CANDIDATES])

    def certainty(slot: Description) -> tuple[bool, bool]:
        fits = seen.matcher.find(slot)
        return bool(fits), list(fits.values()) == [0]

    slots = descriptions(learning.read(said, seen).statements)
    found = {s.words: s for s in slots if learning.is_nameable(s) and s.quantity != Quantity.ALL}
    return tuple(map(phrase, sorted(found.values(), key=certainty)))
