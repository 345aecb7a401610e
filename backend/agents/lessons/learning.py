"""Lessons from what an operator says: the answer to a question, or the correction of a request."""

from collections.abc import Iterator
from difflib import get_close_matches

from backend.agents.lessons.remembering import is_a_category
from backend.agents.rewriting import descriptions
from backend.agents.shared import Point, Role, SharedMemory
from backend.agents.survey import Survey
from backend.language.embedded import interpret
from backend.memory import cues, phrasings
from backend.messages.errors import InputError
from backend.messages.goal import Atom
from backend.messages.memory import Home, Lesson, Name, Phrasing, Word
from backend.messages.plan import Plan
from backend.messages.request import Act, Description, Quantity, Query, Request, Restriction, Sort, Task
from backend.messages.scene import Placement, Scene
from backend.world.nouns import singular
from backend.world.taxonomy import taxonomy

_MOST = 4  # slots of a phrasing, and lessons offered for one answer
_UNNAMED = (Sort.PERSON, Sort.ROBOT, Sort.GROUND, Sort.STOREY, Sort.BUILDING)


def from_answers(before: SharedMemory, after: SharedMemory, scene: Scene) -> tuple[Lesson, ...]:
    """What the points that were open before a message, and are not now, came to."""
    if not continues(before, after):
        return ()
    still_open = {point.slot.at for point in after.points if point.slot}
    if any(at >= before.read for at in still_open):  # the answer is itself in question
        return ()
    settled = [point for point in before.points if point.slot and point.slot.at not in still_open]
    return tuple(dict.fromkeys(lesson for point in settled for lesson in _from_answer(point, before, after, scene)))[
        :_MOST
    ]


def continues(before: SharedMemory, after: SharedMemory) -> bool:
    """Whether a turn went on with the request that was pending. Positions in a conversation are never used again."""
    if before.request is None or after.request is None:
        return False
    earlier = {slot.at for slot in descriptions(before.request.statements) if slot.words}
    return any(slot.at in earlier for slot in descriptions(after.request.statements) if slot.words)


def _from_answer(point: Point, before: SharedMemory, after: SharedMemory, scene: Scene) -> Iterator[Lesson]:
    slot, tasks = point.slot, after.request.tasks if after.request else []
    assert slot
    if slot.pronoun == "usual" or not slot.words:
        if after.plan and all(task.back or task.act == Act.CLEAR or slot.pronoun for task in tasks):
            yield from homes_in(after.plan)
        return
    rephrased = [b for b in after.bindings if b.description.at >= before.read and b.role != Role.ANCHOR]
    same = [binding for binding in after.bindings if binding.description.at == slot.at]
    bound = same[-1:] or (rephrased if len(rephrased) == len(before.points) == 1 else [])
    meant = bound[0].ids if bound else ()
    if not meant or not is_nameable(slot):
        return
    if not point.objects:
        yield from [Name(slot.words, meant)] if slot.quantity in (Quantity.THE, Quantity.BARE) else []
    elif (
        (noun := typed_noun(slot)) and not taxonomy().lookup(noun) and not is_a_category(noun, scene)
    ):  # else a substitute
        it = scene.things.get(meant[0]) or scene.spaces.get(meant[0])
        is_a_kind = it is not None and not (slot.attributes or slot.owner)
        yield Word(singular(noun), it.category) if it and is_a_kind else Name(slot.words, meant)


def homes_in(plan: Plan) -> Iterator[Home]:
    """Where the plan leaves each thing."""
    for subgoal in plan.goal.subgoals:
        match subgoal.condition:
            case Atom("isInSpace", (thing, room)) if subgoal.lasting:
                yield Home(thing, room)
            case Atom(predicate, (thing, holder)) if subgoal.lasting and predicate in tuple(Placement):
                yield Home(thing, holder, Placement(predicate))


def typed_noun(slot: Description) -> str:
    """Before its spelling was corrected: a local word looks like a slip."""
    typed = cues.spelling(cues.tokens(slot.words))
    return " ".join(next(iter(get_close_matches(word, typed, 1)), word) for word in slot.noun.split())


def is_nameable(slot: Description) -> bool:
    """Whether the words would mean the same another day."""
    is_relative = slot.pronoun or slot.other or slot.same or slot.rank or slot.states
    return bool(cues.bare(slot.words)) and not (is_relative or slot.parts or slot.sort in _UNNAMED)


def read(words: str, survey: Survey) -> Request:
    return interpret(words, survey.vocabulary, survey.plausibility)


def phrasing(said: str, meant: str, survey: Survey) -> Phrasing:
    """The objects and places that both name become slots. Raises InputError if it would be no safe correction."""
    said, meant = phrasings.trimmed(said), phrasings.trimmed(meant)
    slots: list[str] = []
    for slot in descriptions(read(meant, survey).statements):
        fixed = [part for part in phrasings.pattern(said, slots) if isinstance(part, cues.Token)]
        noun = cues.tokens(slot.words)
        noun = noun[1:] if noun and noun[0].word in ("the", "a", "an") else noun
        if noun and slot.sort != Sort.PERSON and cues.occurrences(noun, fixed) and len(slots) < _MOST:
            slots.append(slot.words[noun[0].start :])
    lesson = Phrasing(said, meant, tuple(slots))
    check_correction(lesson, survey)
    return lesson


def check_correction(lesson: Phrasing, survey: Survey) -> None:
    said, meant = lesson.said, lesson.meant
    heard, wanted = read(said, survey), read(meant, survey)
    if wanted.unclear or not any(isinstance(each, Task | Query | Restriction) for each in wanted.statements):
        raise InputError(f"I do not understand “{meant}” either. Put it as a plain request, and try it in the chat.")
    if not cues.tokens(said) or cues.spelling(cues.tokens(said)) == cues.spelling(cues.tokens(meant)):
        raise InputError("Give the words that were misunderstood, and other words for what they meant.")
    if why := _overriding(heard, wanted):
        raise InputError(f"Memory never overrides what an instruction says, and “{said}” {why}.")
    if not phrasings.cue_of(lesson):
        raise InputError(f"“{said}” only names things, so there is no wording to learn.")


def _overriding(heard: Request, wanted: Request) -> str:
    if heard.signals and not (heard.statements or heard.unclear):
        return "is a word for answering or stopping"
    if {r.limit for r in heard.all(Restriction) if not r.implied} - {r.limit for r in wanted.all(Restriction)}:
        return "has a restriction that the correction leaves out"
    states = {task.state for task in wanted.tasks if task.act == Act.SET}
    asked = {task.state for task in heard.tasks if task.act == Act.SET and task.state and not task.tentative}
    return "asks for the opposite" if any(state.opposite in states and state not in states for state in asked) else ""
