"""Reading a message as the answer to the open points, and writing it into the pending request."""

import re

from msgspec.structs import replace

from backend.agents.describing import AREAS, is_several, is_unresolved
from backend.agents.dialogue.clues import Clue, fitting, shared_out
from backend.agents.lookup.matching import tightest
from backend.agents.rewriting import descriptions, pinned, substituted
from backend.agents.shared import Option, Point, SharedMemory
from backend.agents.survey import Survey
from backend.language.grammar.unification import located
from backend.messages.request import Act, Description, Link, Mention, Quantity, Request, Restriction, Signal, Sort, Task

_NEGATION = re.compile(r"\b(?:never|avoid|without|do ?n[o'’]?t)\b", re.IGNORECASE)
_CARRYING = {Act.MOVE, Act.HOLD}
_PLACING = (Link.IN, Link.ON, Link.INTO, Link.ONTO, Link.NEAR, Link.UNDER)


def chosen(message: str, memory: SharedMemory) -> Request | None:
    """The pending request, if the message is one option's label or its number: a button was pressed."""
    said = message.strip().rstrip(".").casefold()
    options = [(point, option) for point in memory.points for option in point.options]
    for number, (point, option) in enumerate(options, 1):
        if memory.request and said in (option.label.casefold(), str(number), f"#{number}"):
            return _taking(memory.request, point, option)
    return None


def is_new(reply: Request, memory: SharedMemory, survey: Survey) -> bool:
    """Whether the operator has moved on to something else, rather than answered."""
    if not reply.tasks or memory.request is None:
        return False
    acts = {task.act for task in memory.request.tasks}
    if acts - {Act.SET}:
        acts |= _CARRYING
    wanted = {id for point in memory.points for id in point.candidates} | {id for b in memory.bindings for id in b.ids}

    def is_an_answer(task: Task) -> bool:
        theme = task.theme
        is_about_it = theme is None or is_unresolved(theme) or not wanted.isdisjoint(survey.matcher.find(theme))
        if task.act in _CARRYING and task.target is None:
            return is_about_it or task.tentative or task.verb in ("take", "pick", "")
        return is_about_it and task.act in acts

    return not all(map(is_an_answer, reply.tasks)) or len(reply.tasks) > len(memory.request.tasks) + 1


def answered(reply: Request, memory: SharedMemory, survey: Survey) -> Request | None:
    """The pending request with the answer written in, or nothing if the message settles no point."""
    if (request := memory.request) is None:
        return None
    is_a_clearing = [task.act for task in request.tasks] == [Act.CLEAR]
    if is_a_clearing and len(reply.tasks) > 1 and all(task.target for task in reply.tasks):
        return request.with_statements(*request.statements, *reply.statements)  # each thing has a place of its own
    for point, clues in zip(memory.points, shared_out(reply, memory.points, survey.matcher), strict=True):
        request = _Answering(request, point, survey, reply, is_alone=len(memory.points) == 1).settle(clues) or request
    for task in reply.tasks:
        if not _says_where_it_is(task, memory, survey):
            request = _with_its_destination(request, task, memory)
    people = (mention for mention in reply.all(Mention) if mention.subject.sort == Sort.PERSON)
    request = request.with_statements(*request.statements, *reply.all(Restriction), *people)
    doubts = tuple(words for words in reply.unclear if _NEGATION.search(words))  # it may be a restriction
    return None if request == memory.request else replace(request, unclear=doubts, notes=request.notes + reply.notes)


def _taking(request: Request, point: Point, option: Option) -> Request:
    if option.request or point.slot is None:
        return option.request or request
    is_group = len(option.ids) > 1 and (point.slot.plural or point.objects)
    return substituted(request, point.slot, pinned(point.slot, option.ids, Quantity.ALL if is_group else Quantity.THE))


def _says_where_it_is(said: Task, memory: SharedMemory, survey: Survey) -> bool:
    """As in "the orange one, it should be in the storeroom", where one of the candidates is."""
    if said.target is None or said.target.link not in (Link.IN, Link.ON, Link.AT) or (said.verb and not said.tentative):
        return False
    there = located(Description("one"), Link.AT, said.target.other)
    return any(survey.matcher.within(there, point.candidates) for point in memory.points)


def _with_its_destination(request: Request, said: Task, memory: SharedMemory) -> Request:
    """A destination that nobody asked about: "the white one, and put it on the desk instead"."""
    match request.tasks:
        case [Task(act, target=old)] if old and said.target and act == said.act:
            new, asked = said.target.other, {point.slot.at for point in memory.points if point.slot}
            is_settled = old.other.at in asked or old.other.at == new.at or old.other.noun == new.noun
            if not is_settled and not is_unresolved(new):
                return substituted(request, old.other, new, said.target.link)
    return request


def _position(subject: Description, length: int) -> int:
    """In a list of this length, from 1: "the second", "the last one", "2". It is 0 where none is given."""
    if subject.rank == "last":
        return length
    is_a_numeral = subject.pronoun == "one" and subject.words.isdigit()
    rank = subject.rank or (str(subject.count) if is_a_numeral else "")
    return int(float(rank)) if rank[:1].isdigit() else 0


class _Answering:
    """Each way of answering gives the request with the point settled, or nothing."""

    def __init__(self, request: Request, point: Point, survey: Survey, reply: Request, *, is_alone: bool) -> None:
        self._is_alone = is_alone  # no other point is open
        self._request, self._point, self._signals = request, point, reply.signals
        self._matcher, self._scene = survey.matcher, survey.scene
        self._is_a_target = any(task.target and task.target.other == point.slot for task in request.tasks)

    def settle(self, clues: list[Clue]) -> Request | None:
        slot = self._point.slot
        if slot is None or slot not in descriptions(self._request):
            return self._by_position(clues) or self._by_signal()
        described = self._narrowed(slot, clues) if self._point.candidates else self._filled(slot, clues)
        return described or self._by_position(clues) or self._replaced(slot, clues) or self._by_signal()

    def _by_position(self, clues: list[Clue]) -> Request | None:
        if len(clues) != 1:
            return None
        options, subject = self._point.options, clues[0].subject
        position = _position(subject, len(options))
        if 0 < position <= len(options) and not (clues[0].excludes or subject.relations or subject.attributes):
            return _taking(self._request, self._point, options[position - 1])
        return None

    def _by_signal(self) -> Request | None:
        point, slot, request = self._point, self._point.slot, self._request
        shown = list(dict.fromkeys(id for option in point.options for id in option.ids))
        if Signal.ALL in self._signals and slot and point.candidates and (self._is_alone or not self._is_a_target):
            return substituted(request, slot, replace(pinned(slot, shown, Quantity.ALL), plural=True, count=None))
        agrees = Signal.YES in self._signals and point.options and (point.objects or len(point.options) == 1)
        if not (agrees or (Signal.CHOOSE in self._signals and point.default)):
            return None
        if slot is None or not point.default:
            return _taking(request, point, point.options[0])
        if point.objects or slot.plural or not point.candidates:
            return _taking(request, point, Option("", point.default))
        return substituted(request, slot, pinned(slot, point.default, Quantity.ANY))

    def _narrowed(self, slot: Description, clues: list[Clue]) -> Request | None:
        ids, used = list(self._point.candidates), list[Clue]()
        for clue in clues:
            if narrower := self._after(clue, ids, is_first=not used):
                ids, used = narrower, [*used, clue]
        if not used:
            return None
        subjects = [clue.subject for clue in used if not clue.excludes]
        is_a_list = any(clue.joined for clue in used) and len(ids) <= len(subjects)
        is_a_plural = any(is_several(s) and self._matcher.within(replace(s, pronoun=""), ids) for s in subjects)
        is_counted = any(
            subject.count == len(ids) and subject.relations for subject in subjects
        )  # "the two in the hall"
        is_all = len(ids) > 1 and (slot.plural or is_a_list or is_a_plural or is_counted)
        if not is_all and (fits := self._matcher.find(slot)).keys() >= set(ids):  # a computer sooner than a laptop
            ids = tightest({id: fits[id] for id in ids}, plural=False)
        quantity = Quantity.ALL if is_all and not slot.count else self._any_or_the(subjects)
        settled = replace(pinned(slot, ids, quantity), plural=is_all, noun="" if self._point.objects else slot.noun)
        return substituted(self._request, slot, settled, self._link(used, ids))

    def _any_or_the(self, subjects: list[Description]) -> Quantity:
        is_any = Signal.CHOOSE in self._signals or any(subject.quantity == Quantity.ANY for subject in subjects)
        return Quantity.ANY if is_any else Quantity.THE

    def _after(self, clue: Clue, ids: list[str], *, is_first: bool) -> list[str]:
        """The candidates that are left after the clue, or nothing if it says nothing about them."""
        found = fitting(clue, self._point.candidates, self._matcher)
        if clue.excludes:
            left = [id for id in ids if id not in found]
            return left if len(left) < len(ids) else []
        if is_first:
            return found if len(found) < len(ids) or self._point.objects else []
        if both := [id for id in ids if id in found]:
            return both
        return [*ids, *found] if found and clue.joined else []

    def _link(self, clues: list[Clue], ids: list[str]) -> Link | None:
        """The answer "in the white cabinet" says which way it is to go, too."""
        naming = (clue for clue in clues if clue.subject.noun and self._matcher.within(clue.subject, ids))
        link = next((clue.link for clue in naming if clue.link), None)
        return link if link in (Link.IN, Link.ON) and ids[0] in self._scene.things else None

    def _filled(self, slot: Description, clues: list[Clue]) -> Request | None:
        """Any description will do for what was left unsaid. Of several, the most exact place."""
        if not (usable := [clue for clue in clues if self._can_fill(clue)]):
            return None
        clue = max(reversed(usable), key=self._exactness)
        subject = clue.subject
        for area in (other.subject for other in usable if other is not clue and other.subject.sort in AREAS):
            if self._matcher.find(narrower := located(subject, Link.AT, area)):
                subject = narrower
        link = clue.link if clue.link in _PLACING else Link.TO
        return substituted(self._request, slot, subject, link if self._is_a_target else None)

    def _can_fill(self, clue: Clue) -> bool:
        subject = clue.subject
        if clue.excludes or subject.sort == Sort.PERSON or (is_unresolved(subject) and subject.pronoun != "here"):
            return False
        if not self._is_a_target or clue.link or subject.sort != Sort.THING:
            return True
        themes = (task.theme for task in self._request.tasks if task.theme and not is_unresolved(task.theme))
        return all(self._matcher.find(theme).keys().isdisjoint(self._matcher.find(subject)) for theme in themes)

    def _exactness(self, clue: Clue) -> tuple[bool, ...]:
        subject = clue.subject
        exists = subject.pronoun == "here" or bool(self._matcher.find(subject))
        return exists, subject.sort != Sort.GROUND, clue.link is not None, subject.sort == Sort.THING

    def _replaced(self, slot: Description, clues: list[Clue]) -> Request | None:
        """None of the candidates, but something else: "no, the red cup"."""
        is_of_one_of_them = len(clues) > 1 and clues[0].subject.pronoun == "one"  # "the one | in the glass bottle"
        if is_of_one_of_them:
            clues = clues[:1]
        for clue in clues:
            subject = clue.subject
            if subject.pronoun == "one" and slot.noun and (subject.attributes or subject.owner or subject.relations):
                subject = replace(subject, pronoun="", noun=slot.noun, sort=slot.sort)
            if clue.excludes or is_unresolved(subject) or not (subject.noun or subject.ids):
                continue
            if subject in descriptions(self._request):
                continue  # it has answered another point
            found = self._matcher.find(subject)
            is_alike = self._is_a_target if clue.link else slot.sort in (subject.sort, Sort.ANY)
            if is_alike and (found or subject.noun == slot.noun) and found.keys().isdisjoint(self._point.candidates):
                return substituted(self._request, slot, subject, clue.link)
        return None
