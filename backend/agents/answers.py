"""Reading a message as the answer to the open points, and writing it into the pending request."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from backend.agents.explorer import with_claim
from backend.agents.features import UNCHECKED
from backend.agents.matching import is_unresolved, tightest
from backend.agents.rewriting import descriptions, pinned, substituted
from backend.agents.shared import Option, Point, SharedMemory
from backend.agents.survey import Survey
from backend.language.phrases import located
from backend.messages.request import (
    Act,
    Description,
    Fragment,
    Link,
    Mention,
    Quantity,
    Request,
    Restriction,
    Signal,
    Sort,
    Task,
)

_NEGATION = re.compile(r"\b(?:never|avoid|without|do ?n[o'’]?t)\b", re.IGNORECASE)


class _Clue(NamedTuple):
    """A description in the answer."""

    subject: Description
    link: Link | None = None
    excludes: bool = False
    joined: bool = False  # one of a list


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
    tasks = [statement for statement in reply.statements if isinstance(statement, Task)]
    if not tasks or memory.request is None:
        return False
    pending = [statement for statement in memory.request.statements if isinstance(statement, Task)]
    acts = {task.act for task in pending} | ({Act.MOVE, Act.HOLD} if any(t.act != Act.SET for t in pending) else set())
    wanted = {id for point in memory.points for id in point.candidates} | {id for b in memory.bindings for id in b.ids}
    for task in tasks:
        is_bare_wish = task.act in (Act.MOVE, Act.HOLD) and task.target is None
        theme = task.theme
        is_about_it = theme is None or is_unresolved(theme) or not wanted.isdisjoint(survey.matcher.find(theme))
        if not (is_bare_wish and (is_about_it or task.tentative or task.verb in ("take", "pick", ""))) and not (
            task.act in acts and is_about_it
        ):
            return True
    return len(tasks) > len(pending) + 1


def answered(reply: Request, memory: SharedMemory, survey: Survey) -> Request | None:
    """The pending request with the answer written in, or nothing if the message settles no point."""
    if memory.request is None:
        return None
    request, clues = memory.request, list(_clues(reply))
    shares = _shared_out(clues, memory, survey)
    for point, share in zip(memory.points, shares, strict=True):
        request = _Answering(request, point, survey, reply).settle(share) or request
    for task in (statement for statement in reply.statements if isinstance(statement, Task)):
        request = _with_its_destination(request, task, memory)
    extra = tuple(
        s
        for s in reply.statements
        if isinstance(s, Restriction) or (isinstance(s, Mention) and s.subject.sort == Sort.PERSON)
    )
    request = replace(request, statements=(*request.statements, *extra))
    doubts = tuple(words for words in reply.unclear if _NEGATION.search(words))  # it may be a restriction
    return None if request == memory.request else replace(request, unclear=doubts, notes=request.notes + reply.notes)


def _shared_out(clues: list[_Clue], memory: SharedMemory, survey: Survey) -> list[list[_Clue]]:
    """Each clue goes to the point whose candidates it names, or else to an open destination, or else to all."""
    points = memory.points
    shares: list[list[_Clue]] = [[] for _ in points]
    latest: list[int] = []
    for clue in clues:
        subject = replace(clue.subject, pronoun="")
        named = [i for i, point in enumerate(points) if survey.matcher.within(subject, point.candidates)]
        if clue.subject.pronoun == "one":  # it goes on from the clue before, or else answers the points in turn
            named = (
                [i for i in latest if i in named or subject.count or subject.rank][:1]
                if len(points) > 1 and clues[0].subject.noun
                else []
            )
            named = (
                named
                or [
                    i
                    for i, point in enumerate(points)
                    if not shares[i] and survey.matcher.within(subject, point.candidates)
                ][:1]
            )
        unsaid = [i for i, point in enumerate(points) if not point.candidates and subject.sort != Sort.ANY]
        latest = ([i for i in named if not shares[i]] or named)[:1] if subject.ids or clue.subject.pronoun else named
        for index in latest or unsaid or range(len(points)):
            shares[index].append(clue)
    return shares


def _clues(reply: Request) -> Iterator[_Clue]:
    for statement in reply.statements:
        match statement:
            case Fragment(subject, link):
                yield from (
                    _Clue(part, link, statement.excludes, part is not subject or statement.adds)
                    for part in ((subject,) if subject.either else subject.parts or (subject,))
                )
                yield from ([_Clue(statement.replaces, excludes=True)] if statement.replaces else [])
            case Mention(subject, claim) if (
                claim and claim.relation and (subject.pronoun or subject.sort == Sort.PERSON)
            ):
                yield _Clue(claim.relation.other, claim.relation.link, claim.negated)
            case Mention(subject, claim):
                yield _Clue(with_claim(claim) if claim else subject)
                yield from ([_Clue(claim.relation.other, claim.relation.link)] if claim and claim.relation else [])
            case Task(_, theme, target):
                yield from (
                    _Clue(part, joined=part is not theme)
                    for part in (theme.parts or (theme,) if theme else ())
                    if part.pronoun in ("", "one")
                )
                yield from ([_Clue(target.other, target.link)] if target else [])
    if reply.speaker:
        yield _Clue(Description(reply.speaker, pronoun="one", owner=reply.speaker))


def _taking(request: Request, point: Point, option: Option) -> Request:
    if option.request or point.slot is None:
        return option.request or request
    is_group = len(option.ids) > 1 and (point.slot.plural or point.objects)
    return substituted(request, point.slot, pinned(point.slot, option.ids, Quantity.ALL if is_group else Quantity.THE))


def _with_its_destination(request: Request, said: Task, memory: SharedMemory) -> Request:
    """ "The white one, and put it on the desk instead": a destination that nobody asked about."""
    pending = [statement for statement in request.statements if isinstance(statement, Task)]
    asked = {point.slot.at for point in memory.points if point.slot}
    if len(pending) != 1 or not said.target or not (old := pending[0].target) or said.act != pending[0].act:
        return request
    if (
        old.other.at in asked
        or old.other.at == said.target.other.at
        or is_unresolved(said.target.other)
        or old.other.noun == said.target.other.noun
    ):
        return request
    return substituted(request, old.other, said.target.other, said.target.link)


class _Answering:
    def __init__(self, request: Request, point: Point, survey: Survey, reply: Request) -> None:
        self._request, self._point, self._reply = request, point, reply
        self._matcher, self._scene = survey.matcher, survey.scene

    def settle(self, clues: list[_Clue]) -> Request | None:
        """Clues that are used are taken from the list."""
        slot = self._point.slot
        if slot is None or slot not in descriptions(self._request):
            return self._by_position(clues) or self._by_signal()
        described = self._narrowed(slot, clues) if self._point.candidates else self._filled(slot, clues)
        return self._by_position(clues) or described or self._replaced(slot, clues) or self._by_signal()

    def _by_position(self, clues: list[_Clue]) -> Request | None:
        options = self._point.options
        for clue in clues if len(clues) == 1 else ():
            subject = clue.subject
            rank = subject.rank or (str(subject.count) if subject.pronoun == "one" and subject.words.isdigit() else "")
            position = len(options) if rank == "last" else int(float(rank)) if rank[:1].isdigit() else 0
            if 0 < position <= len(options) and not clue.excludes and not (subject.relations or subject.attributes):
                clues.remove(clue)
                return _taking(self._request, self._point, options[position - 1])
        return None

    def _by_signal(self) -> Request | None:
        point, slot, signals = self._point, self._point.slot, self._reply.signals
        if Signal.ALL in signals and slot and point.candidates:
            everything = (
                [id for option in point.options for id in option.ids]
                if len(point.candidates) > 12 or point.objects
                else point.candidates
            )
            shown = {id for option in point.options for id in option.ids}
            return substituted(
                self._request,
                slot,
                replace(
                    pinned(slot, [id for id in dict.fromkeys(everything) if id in shown], Quantity.ALL),
                    plural=True,
                    count=None,
                ),
            )
        agrees = Signal.YES in signals and (point.objects or len(point.options) == 1) and point.options
        if agrees and not point.default:
            return _taking(self._request, point, point.options[0])
        if not (agrees or Signal.CHOOSE in signals) or not point.default:
            return None
        if slot is None:
            return _taking(self._request, point, point.options[0])
        shown = [id for option in point.options for id in option.ids]
        if point.objects or slot.plural or not point.candidates:
            return _taking(self._request, point, Option("", point.default))
        return substituted(
            self._request, slot, pinned(slot, [id for id in point.candidates if id in shown], Quantity.ANY)
        )

    def _narrowed(self, slot: Description, clues: list[_Clue]) -> Request | None:
        ids, link, named = list(self._point.candidates), None, []
        for clue in list(clues):
            found = self._fitting(clue, ids if not named else list(self._point.candidates))
            if clue.excludes:
                found = [id for id in ids if id not in found]
            if found and (len(found) < len(ids) or named or (self._point.objects and not clue.excludes)):
                is_another = named and not clue.excludes and not set(found) & set(ids) and clue.joined
                narrower = [*ids, *found] if is_another else [id for id in ids if id in found]
                if narrower:
                    ids, named = narrower, [*named, clue]
                    link = link or (
                        clue.link if self._matcher.within(clue.subject, found) and clue.subject.noun else None
                    )
                    clues.remove(clue)
        if not named:
            return None
        subjects = [clue.subject for clue in named if not clue.excludes]
        is_all = len(ids) > 1 and (
            slot.plural
            or (any(clue.joined for clue in named) and len(ids) <= len(subjects))
            or any(
                (s.plural or s.quantity == Quantity.ALL) and self._matcher.within(replace(s, pronoun=""), ids)
                for s in subjects
            )
        )
        is_any = Signal.CHOOSE in self._reply.signals or any(s.quantity == Quantity.ANY for s in subjects)
        quantity = Quantity.ALL if is_all and not slot.count else Quantity.ANY if is_any else Quantity.THE
        return substituted(
            self._request,
            slot,
            replace(pinned(slot, ids, quantity), plural=is_all),
            link if link in (Link.IN, Link.ON) and ids[0] in self._scene.things else None,
        )

    def _fitting(self, clue: _Clue, ids: list[str]) -> list[str]:
        """Those that the clue describes; failing that, those that are at it, or have it."""
        subject = clue.subject
        if subject.pronoun not in ("", "one") or (subject.sort == Sort.PERSON and not subject.owner):
            return []
        plain = Description(subject.words)
        attempts = [replace(subject, pronoun="", rank="" if subject.rank[:1].isdigit() else subject.rank)]
        if subject.sort == Sort.PERSON:
            attempts = [replace(plain, owner=subject.owner)]
        elif subject.noun or subject.ids or subject.level or (subject.relations and subject.sort != Sort.ANY):
            link = clue.link if clue.link in (Link.NEAR, Link.WITH, Link.UNDER) else Link.AT
            attempts += [located(plain, link, subject), located(plain, Link.WITH, subject)]
            attempts += [located(plain, Link.IN, located(Description("room", sort=Sort.SPACE), Link.WITH, subject))] * (
                clue.link == Link.WITH
            )
        if subject.pronoun == "one" and (subject.count or subject.rank[:1].isdigit()):
            attempts = [replace(plain, attributes=(f"#{subject.count or subject.rank}",))] * (
                subject.words[-1:].isdigit()
            ) or attempts
        for attempt in attempts:
            fits = {id: fit for id, fit in self._matcher.within(attempt, ids).items() if fit < UNCHECKED}
            if fits:
                return tightest(fits, subject.plural)
        return []

    def _filled(self, slot: Description, clues: list[_Clue]) -> Request | None:
        """Any description will do for what was left unsaid. Of several, the most exact place."""
        usable = [
            c
            for c in clues
            if not c.excludes
            and (c.subject.pronoun == "here" or not is_unresolved(c.subject))
            and c.subject.sort != Sort.PERSON
        ]
        moved = {
            id
            for task in self._request.statements
            if isinstance(task, Task) and task.theme and not is_unresolved(task.theme)
            for id in self._matcher.find(task.theme)
        }
        is_a_target = any(isinstance(t, Task) and t.target and t.target.other == slot for t in self._request.statements)
        if is_a_target:
            usable = [
                c
                for c in usable
                if c.link or c.subject.sort != Sort.THING or moved.isdisjoint(self._matcher.find(c.subject))
            ]
        if not usable:
            return None
        clue = max(
            reversed(usable),
            key=lambda c: (
                c.subject.pronoun == "here" or bool(self._matcher.find(c.subject)),
                c.subject.sort != Sort.GROUND,
                c.link is not None,
                c.subject.sort == Sort.THING,
            ),
        )
        clues.remove(clue)
        subject = clue.subject
        for other in (c.subject for c in usable if c is not clue and c.subject.sort in (Sort.SPACE, Sort.STOREY)):
            subject = narrower if self._matcher.find(narrower := located(subject, Link.AT, other)) else subject
        link = clue.link if clue.link in (Link.IN, Link.ON, Link.INTO, Link.ONTO, Link.NEAR, Link.UNDER) else Link.TO
        return substituted(self._request, slot, subject, link if is_a_target else None)

    def _replaced(self, slot: Description, clues: list[_Clue]) -> Request | None:
        """None of the candidates, but something else: "no, the red cup"."""
        for clue in clues:
            subject = clue.subject
            if subject.pronoun == "one" and slot.noun and (subject.attributes or subject.owner or subject.relations):
                subject = replace(subject, pronoun="", noun=slot.noun, sort=slot.sort)
            found = {} if is_unresolved(subject) or clue.excludes else self._matcher.find(subject)
            is_a_target = any(
                isinstance(t, Task) and t.target and t.target.other == slot for t in self._request.statements
            )
            is_alike = (subject.sort == slot.sort or slot.sort == Sort.ANY) if clue.link is None else is_a_target
            if (
                is_alike
                and (found or subject.noun == slot.noun)
                and found.keys().isdisjoint(self._point.candidates)
                and (subject.noun or subject.ids)
                and not is_unresolved(subject)
            ):
                clues.remove(clue)
                return substituted(self._request, slot, subject, clue.link)
        return None
