"""Working a loose description into the request that it completes or corrects: "no, the grey one", "toaster first"."""

from collections.abc import Iterator

from msgspec.structs import replace

from backend.agents import abilities
from backend.agents.matching import Matcher, is_unresolved
from backend.agents.rewriting import pinned, substituted
from backend.agents.shared import Referent
from backend.agents.survey import Survey
from backend.language.phrases import located, unify
from backend.messages.request import (
    Act,
    Description,
    Fragment,
    Limit,
    Link,
    Mention,
    Quantity,
    Query,
    Relation,
    Request,
    Restriction,
    Sort,
    Statement,
    Task,
)
from backend.world.taxonomy import taxonomy

_PLACES = (Sort.SPACE, Sort.STOREY, Sort.GROUND, Sort.PERSON)


def revised(request: Request, survey: Survey, bindings: tuple[Referent, ...] = ()) -> Request:
    """The request without fragments. `bindings` say what its descriptions meant when it was last planned."""
    done = replace(request, statements=())
    for index, statement in enumerate(request.statements):
        if not isinstance(statement, Fragment):
            done = replace(done, statements=(*done.statements, statement))
        elif not any(isinstance(earlier, Task) for earlier in done.statements):
            is_last = not any(isinstance(later, Task) for later in request.statements[index:])
            done = replace(done, statements=(*done.statements, _ahead_of_the_tasks(statement, done, is_last, survey)))
        elif changed := _Reviser(done, survey, bindings).apply(statement):
            done = changed
        else:
            is_context = statement.subject.sort in _PLACES or any(
                isinstance(s, Task) for s in request.statements[index:]
            )
            is_present = not is_unresolved(statement.subject) and survey.matcher.find(statement.subject)
            is_lax = statement.subject.quantity == Quantity.ANY or (statement.excludes and statement.subject.noun)
            is_binding = statement.corrects or (statement.excludes and not statement.subject.noun)
            unclear = (statement.words,) * (is_binding or bool(is_present and not is_context and not is_lax))
            done = replace(
                done, statements=(*done.statements, Mention(statement.subject)), unclear=done.unclear + unclear
            )
    return done


def _ahead_of_the_tasks(fragment: Fragment, before: Request, is_last: bool, survey: Survey) -> Statement:
    """With no task yet, it sets the scene, or it sends the thing just spoken of somewhere: "That razor. In the bin!"."""
    subjects = (
        statement.subject
        for statement in before.statements
        if isinstance(statement, Mention | Query) and statement.subject
    )
    things = [subject for subject in subjects if (subject.parts[0] if subject.parts else subject).sort == Sort.THING]
    is_a_goal = fragment.link in (Link.IN, Link.ON) or (
        fragment.link is None and _is_a_place(fragment.subject, survey.matcher)
    )
    if (
        things
        and not fragment.excludes
        and (fragment.link in (Link.TO, Link.INTO, Link.ONTO) or (is_last and is_a_goal))
    ):
        if not survey.matcher.find(located(things[-1], Link.AT, fragment.subject)):
            it = Description("it", fragment.subject.at - 1, pronoun="it", same=True)
            return Task(Act.MOVE, it, Relation(fragment.link or Link.TO, fragment.subject), words=fragment.words)
    if fragment.excludes and fragment.subject.sort == Sort.THING:
        return Restriction(Limit.SPARE, fragment.subject, words=fragment.words)
    return Mention(fragment.subject, words=fragment.words)


def _is_a_place(subject: Description, matcher: Matcher) -> bool:
    """A room, or furniture that takes things: more likely where a thing goes than what goes."""
    if subject.sort in _PLACES or subject.pronoun in ("here", "there", "usual"):
        return True
    if is_unresolved(subject) or subject.plural:
        return False
    things = [matcher.scene.things[id] for id in matcher.best(subject) if id in matcher.scene.things]
    is_large = any(
        not abilities.is_loose(t) or any(taxonomy().is_a(t.category, kind) for kind in ("appliance", "bin"))
        for t in things
    )
    return is_large and any(abilities.spot(matcher.scene, Link.IN, thing.id) for thing in things)


class _Reviser:
    def __init__(self, request: Request, survey: Survey, bindings: tuple[Referent, ...]) -> None:
        self._request, self._matcher, self._scene = request, survey.matcher, survey.scene
        self._tasks = [statement for statement in request.statements if isinstance(statement, Task)]
        self._bound = {binding.description.at: binding.ids for binding in bindings}

    def apply(self, fragment: Fragment) -> Request | None:
        if fragment.order:
            return self._reordered(fragment)
        if fragment.excludes:
            return self._excluding(fragment)
        if fragment.corrects:
            return self._corrected(fragment)
        return (
            self._completed(fragment) or self._refined(fragment) or (self._added(fragment) if fragment.adds else None)
        )

    def _slots(self) -> Iterator[tuple[Task, Description]]:
        """The descriptions that a fragment may be about, latest task first and theme before target."""
        for task in reversed(self._tasks):
            for whole in (task.theme, task.target and task.target.other):
                yield from ((task, slot) for slot in (whole.parts or (whole,) if whole else ()))

    def _kind(self, slot: Description) -> list[str]:
        """All that go by the slot's noun."""
        if slot.ids and slot.ids[0] in self._scene.things:
            return self._scene.by_category[self._scene.things[slot.ids[0]].category]
        if slot.ids and slot.ids[0] in self._scene.spaces:
            return self._scene.spaces_by_category[self._scene.spaces[slot.ids[0]].category]
        return list(self._matcher.find(Description(slot.words, sort=slot.sort, noun=slot.noun))) if slot.noun else []

    def _of_its_kind(self, subject: Description, slot: Description) -> list[str]:
        fits = self._matcher.within(replace(subject, pronoun=""), self._kind(slot))
        return [id for id, looseness in fits.items() if looseness <= min(fits.values()) | 1]

    def _reordered(self, fragment: Fragment) -> Request | None:
        task, slot = next(
            ((t, slot) for t, slot in self._slots() if self._of_its_kind(fragment.subject, slot)), (None, None)
        )
        stages = [other.stage for other in self._tasks]
        stage = min(stages) - 1 if fragment.order == "first" else max(stages) + 1
        if (last := self._tasks[-1]).theme and last.theme.pronoun == "them" and (task is None or task.target is None):
            rest = replace(last.theme, count=None, excepting=(*last.theme.excepting, fragment.subject))
            return self._replacing(last, replace(last, theme=rest), replace(last, theme=fragment.subject, stage=stage))
        if task is None or slot is None or task.theme is None:
            return None
        moved = replace(task, stage=stage)
        others = tuple(part for part in task.theme.parts if part != slot)
        if others and slot in task.theme.parts:
            return self._replacing(
                task, replace(moved, theme=slot), replace(task, theme=replace(task.theme, parts=others))
            )
        if slot is task.theme and (slot.plural or slot.quantity == Quantity.ALL) and not fragment.subject.plural:
            picked = pinned(
                fragment.subject, self._matcher.within(replace(fragment.subject, pronoun=""), self._matcher.find(slot))
            )
            return self._replacing(
                task,
                replace(moved, theme=picked),
                replace(task, theme=replace(slot, count=None, excepting=(*slot.excepting, picked))),
            )
        return self._replacing(task, moved)

    def _excluding(self, fragment: Fragment) -> Request | None:
        subject = replace(fragment.subject, pronoun="")
        for task, slot in self._slots():
            is_them = slot is task.theme and slot.pronoun and (slot.plural or slot.same) and not fragment.link
            if is_them or (
                not is_unresolved(slot)
                and (task.act == Act.CLEAR or self._matcher.within(subject, self._matcher.find(slot)))
            ):
                return substituted(
                    self._request, slot, replace(slot, excepting=(*slot.excepting, *(subject.parts or (subject,))))
                )
        if fragment.link is None and subject.sort == Sort.PORTAL:
            return self._with(Restriction(Limit.AVOID, subject, words=fragment.words))
        return (
            self._with(Restriction(Limit.SPARE, subject, words=fragment.words))
            if subject.sort == Sort.THING and not fragment.link
            else None
        )

    def _corrected(self, fragment: Fragment) -> Request | None:
        subject, task = fragment.subject, self._tasks[-1]
        if fragment.link == Link.FROM and task.theme:
            return substituted(
                self._request, task.theme, located(replace(task.theme, relations=()), Link.FROM, subject)
            )
        about = fragment.replaces or subject
        for other, slot in self._slots():
            is_target = other.target is not None and slot == other.target.other
            is_free = fragment.link is None or is_target or other.act == Act.GO
            if (
                is_free
                and (ids := self._of_its_kind(about, slot))
                and not (fragment.replaces and slot.ids and not set(ids) & set(slot.ids))
            ):
                return substituted(self._request, slot, self._instead_of(slot, subject), fragment.link)
        return self._of_another_kind(fragment, task)

    def _instead_of(self, slot: Description, subject: Description) -> Description:
        """ "The grey one" keeps the noun, and the place too if there is a grey one there."""
        if subject.pronoun == "one":
            ids = self._kind(slot)
            kind = {"noun": slot.noun} if slot.noun else {"ids": tuple(ids)}
            subject = replace(subject, pronoun="", sort=slot.sort, **kind)
            in_place = replace(subject, relations=slot.relations)
            subject = (
                in_place if not subject.relations and len(self._matcher.find(in_place)) > subject.other else subject
            )
        if subject.other and (used := self._bound.get(slot.at) or self._matcher.best(slot)):
            subject = replace(subject, other=False, excepting=(*subject.excepting, pinned(slot, used)))
        return subject

    def _of_another_kind(self, fragment: Fragment, task: Task) -> Request | None:
        subject = fragment.subject
        if subject.pronoun == "one" and task.theme:
            return substituted(self._request, task.theme, self._instead_of(task.theme, subject))
        is_a_place = fragment.link is not None or _is_a_place(subject, self._matcher)
        if (
            task.act in (Act.MOVE, Act.PROCESS, Act.CLEAR)
            and is_a_place
            and not (
                fragment.link is None
                and task.theme
                and _is_a_place(task.theme, self._matcher)
                and subject.sort == Sort.THING
            )
        ):
            return self._replacing(
                task, replace(task, target=Relation(fragment.link or self._link_to(subject, task), subject))
            )
        if task.theme and subject.sort in _PLACES and task.act != Act.GO:
            return substituted(self._request, task.theme, located(replace(task.theme, relations=()), Link.AT, subject))
        return self._replacing(task, replace(task, theme=subject))

    def _link_to(self, subject: Description, task: Task) -> Link:
        return Link.IN if task.act == Act.PROCESS else Link.TO

    def _completed(self, fragment: Fragment) -> Request | None:
        """The destination that a task lacks: "I'd like the soda. Office desk, thanks."."""
        task, subject = self._tasks[-1], fragment.subject
        lacks_one = task.act in (Act.MOVE, Act.HOLD, Act.CLEAR, Act.PROCESS) and (
            task.target is None or not task.target.other.words or task.target.other.sort == Sort.PERSON
        )
        if (
            not lacks_one
            or fragment.link == Link.FROM
            or subject.pronoun == "one"
            or not (fragment.link or _is_a_place(subject, self._matcher))
        ):
            return None
        if (
            fragment.link in (Link.IN, Link.ON, Link.AT)
            and task.theme
            and not task.theme.relations
            and task.target is None
        ):
            if self._matcher.find(located(task.theme, fragment.link, subject)) and not is_unresolved(task.theme):
                return None  # that is where it is now
        act = Act.MOVE if task.act == Act.HOLD else task.act
        return self._replacing(
            task, replace(task, act=act, target=Relation(fragment.link or self._link_to(subject, task), subject))
        )

    def _refined(self, fragment: Fragment) -> Request | None:
        """More about something already named: "the white one", "on Floor B"."""
        subject = fragment.subject
        slots = [slot for _, slot in self._slots() if not is_unresolved(slot) and slot.sort != Sort.PERSON]
        is_a_place = fragment.link is not None or subject.sort in _PLACES
        for slot in sorted(slots[:2], key=lambda slot: -slot.at if fragment.link != Link.FROM else slot.at) + slots[2:]:
            if (
                fragment.link is None
                and not fragment.adds
                and (ids := self._matcher.within(replace(subject, pronoun=""), self._matcher.find(slot)))
            ):
                if len(ids) < len(self._matcher.find(slot)) or slot is slots[-1] or subject.noun:
                    merged = unify(
                        replace(slot, quantity=Quantity.BARE), replace(subject, pronoun="", noun="", sort=Sort.ANY)
                    )
                    return substituted(self._request, slot, merged or pinned(slot, ids))
            if is_a_place and self._matcher.find(
                narrower := located(slot, Link.AT if fragment.link in (None, Link.TO) else fragment.link, subject)
            ):
                return substituted(self._request, slot, narrower)
        return None

    def _added(self, fragment: Fragment) -> Request | None:
        return (
            self._with(replace(self._tasks[-1], theme=fragment.subject, words=fragment.words))
            if fragment.link is None
            else None
        )

    def _replacing(self, task: Task, *new: Task) -> Request:
        return replace(
            self._request,
            statements=tuple(s for old in self._request.statements for s in (new if old is task else (old,))),
        )

    def _with(self, statement: Statement) -> Request:
        return replace(self._request, statements=(*self._request.statements, statement))
