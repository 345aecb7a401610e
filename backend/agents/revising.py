"""Working a loose description into the tasks that it completes or corrects: "no, the grey one", "toaster first"."""

from collections.abc import Iterator

from msgspec.structs import replace

from backend.agents import abilities
from backend.agents.describing import is_a_number, is_plain, is_several, is_unresolved, kind_of, members
from backend.agents.matching import Matcher, tightest
from backend.agents.rewriting import pinned, substituted
from backend.agents.shared import Referent
from backend.agents.survey import Survey
from backend.language.roles import DIRECTED
from backend.language.unification import located, unify
from backend.messages.request import (
    Act,
    Description,
    Fragment,
    Limit,
    Link,
    Quantity,
    Relation,
    Request,
    Restriction,
    Sort,
    Statement,
    Task,
)
from backend.messages.scene import Thing
from backend.world.nouns import singular
from backend.world.taxonomy import taxonomy

PLACES = (Sort.SPACE, Sort.STOREY, Sort.GROUND, Sort.PERSON)
_SENDING = (Act.MOVE, Act.PROCESS, Act.CLEAR)


def is_a_place(subject: Description, matcher: Matcher) -> bool:
    """A room, or furniture that takes things: more likely where a thing goes than what goes."""
    if subject.sort in PLACES or subject.pronoun in ("here", "there", "usual"):
        return True
    if is_unresolved(subject) or subject.plural:
        return False
    scene = matcher.scene
    things = [scene.things[id] for id in matcher.best(subject) if id in scene.things]
    return any(map(_stays_put, things)) and any(abilities.spot(scene, Link.IN, thing.id) for thing in things)


def _stays_put(thing: Thing) -> bool:
    return not abilities.is_loose(thing) or any(taxonomy().is_a(thing.category, kind) for kind in ("appliance", "bin"))


class Reviser:
    """Each way of revising gives the changed request, or nothing if the fragment cannot be read so."""

    def __init__(self, request: Request, survey: Survey, bindings: tuple[Referent, ...]) -> None:
        self._request, self._matcher, self._scene = request, survey.matcher, survey.scene
        self._last = request.tasks[-1]
        self._bound = {binding.description.at: binding.ids for binding in bindings}

    def apply(self, fragment: Fragment) -> Request | None:
        if fragment.subject.quantity == Quantity.ANY and fragment.subject.pronoun and is_plain(fragment.subject):
            return self._request  # "any two"
        if fragment.order:
            return self._reordered(fragment)
        if fragment.excludes:
            return self._excluding(fragment)
        if fragment.corrects:
            return self._corrected(fragment)
        return self._completed(fragment) or self._aimed(fragment) or self._refined(fragment) or self._added(fragment)

    def _slots(self) -> Iterator[tuple[Task, Description]]:
        """The descriptions that a fragment may be about, latest task first and theme before target."""
        for task in reversed(self._request.tasks):
            for whole in filter(None, (task.theme, task.target.other if task.target else None)):
                yield from ((task, slot) for slot in members(whole))

    def _kind(self, slot: Description) -> list[str]:
        """All that go by the slot's noun."""
        scene, id = self._scene, next(iter(slot.ids), "")
        if id in scene.things:
            return scene.by_category[scene.things[id].category]
        if id in scene.spaces:
            return scene.spaces_by_category[scene.spaces[id].category]
        return list(self._matcher.find(kind_of(slot))) if slot.noun else []

    def _of_its_kind(self, subject: Description, slot: Description) -> list[str]:
        return tightest(self._matcher.within(replace(subject, pronoun=""), self._kind(slot)), plural=True)

    def _among(self, subject: Description, slot: Description) -> list[str]:
        return list(self._matcher.within(replace(subject, pronoun=""), self._matcher.find(slot)))

    def _is_all_of(self, subject: Description, slot: Description) -> bool:
        """Whether to leave it out is to withdraw the slot: "the kettle and the toaster. Scrap the toaster"."""
        return is_plain(replace(subject, ids=())) and (singular(subject.noun), subject.ids) == (
            singular(slot.noun),
            slot.ids,
        )

    def _reordered(self, fragment: Fragment) -> Request | None:
        subject, stages = fragment.subject, [task.stage for task in self._request.tasks]
        stage = min(stages) - 1 if fragment.order == "first" else max(stages) + 1
        task, slot = next((pair for pair in self._slots() if self._of_its_kind(subject, pair[1])), (None, None))
        if subject.pronoun == "one" and subject.rank and (parts := self._last.theme.parts if self._last.theme else ()):
            task, slot = self._last, parts[-1 if subject.rank == "last" else 0]  # "the latter first"
        them = next((t for t in reversed(self._request.tasks) if t.theme and t.theme.pronoun == "them"), None)
        if them and them.theme and (task is None or task.target is None):
            return self._split(them, subject, _but(them.theme, subject), stage)
        if task is None or slot is None or task.theme is None:
            return None
        if slot in task.theme.parts and (others := tuple(part for part in task.theme.parts if part != slot)):
            return self._split(task, slot, replace(task.theme, parts=others), stage)
        if slot is task.theme and is_several(slot) and not subject.plural:
            picked = pinned(subject, self._among(subject, slot))
            return self._split(task, picked, _but(slot, picked), stage)
        return self._request.replacing(task, replace(task, stage=stage))

    def _split(self, task: Task, one: Description, rest: Description, stage: int) -> Request:
        halves = [replace(task, theme=one, stage=stage), replace(task, theme=rest)]
        return self._request.replacing(task, *(reversed(halves) if rest.pronoun else halves))  # "them" looks back

    def _excluding(self, fragment: Fragment) -> Request | None:
        subject = replace(fragment.subject, pronoun="")
        if subject.other and not subject.noun and is_plain(replace(subject, other=False)):
            return self._request  # "not the others"
        for task, slot in self._slots():
            if (
                task.theme
                and slot in members(task.theme)
                and (subject.noun or subject.ids)
                and self._is_all_of(subject, slot)
            ):
                rest = tuple(part for part in task.theme.parts if part != slot)
                theme = replace(task.theme, parts=rest) if rest[1:] else next(iter(rest), None)
                return self._request.replacing(task, *([replace(task, theme=theme)] if theme else []))
            if slot.pronoun == fragment.subject.pronoun == "one":
                return self._request
            is_them = slot is task.theme and slot.pronoun and (is_several(slot) or slot.same) and not fragment.link
            fetched = (other.theme for other in self._request.tasks if other.act == Act.HOLD and other.theme)
            if is_them and (whole := next((it for it in fetched if self._among(subject, it)), None)):
                slot = whole  # it is not to be picked up either
            if is_them or (not is_unresolved(slot) and (task.act == Act.CLEAR or self._among(subject, slot))):
                return substituted(self._request, slot, replace(slot, excepting=(*slot.excepting, *members(subject))))
        if not subject.noun and any(self._of_its_kind(subject, slot) for _, slot in self._slots()):
            return self._request  # "from the cabinet, not the one on the bed" only stresses what was said
        if fragment.link == Link.VIA or (fragment.link == Link.NEAR and subject.sort == Sort.PORTAL):
            return self._with(Restriction(Limit.AVOID, subject, implied=True, words=fragment.words))
        limit = {Sort.PORTAL: Limit.AVOID, Sort.THING: Limit.SPARE}.get(subject.sort)
        return self._with(Restriction(limit, subject, words=fragment.words)) if limit and not fragment.link else None

    def _corrected(self, fragment: Fragment) -> Request | None:
        subject, theme = fragment.subject, self._last.theme
        before = self._request.statements[-1]
        if isinstance(before, Restriction) and before.limit == Limit.AVOID and subject.pronoun == "one":
            return self._request  # "those stairs are wet, so use the other ones"
        if theme and theme.count and subject.count and is_a_number(subject):  # "no, two"
            return substituted(self._request, theme, replace(theme, count=subject.count))
        if theme and theme.parts and subject.parts and not (fragment.link or fragment.replaces):  # a list for a list
            return substituted(self._request, theme, subject)
        if fragment.link == Link.FROM and theme:
            return substituted(self._request, theme, located(replace(theme, relations=()), Link.FROM, subject))
        for task, slot in sorted(self._slots(), key=lambda pair: bool(subject.relations) != bool(pair[1].relations)):
            is_a_goal = task.act == Act.GO or (task.target is not None and slot == task.target.other)
            ids = self._of_its_kind(fragment.replaces or subject, slot) if is_a_goal or not fragment.link else []
            is_another = fragment.replaces and slot.ids and set(ids).isdisjoint(slot.ids)
            if ids and not is_another:
                return substituted(self._request, slot, self._instead_of(slot, subject), fragment.link)
        return self._of_another_kind(fragment)

    def _instead_of(self, slot: Description, subject: Description) -> Description:
        """As a correction, "the grey one" keeps the noun, and the place too if there is a grey one there."""
        both = replace(slot, relations=slot.relations + subject.relations)
        if (
            subject.relations
            and not subject.attributes
            and 0 < len(self._matcher.find(both)) < len(self._matcher.find(slot))
            and subject.sort == Sort.PORTAL
        ):
            return both  # it only says which of them
        if subject.pronoun == "one":
            ids = () if slot.noun else tuple(self._kind(slot))
            subject = replace(subject, pronoun="", sort=slot.sort, noun=slot.noun, ids=ids)
            in_place = replace(subject, relations=slot.relations)
            if not subject.relations and len(self._matcher.find(in_place)) > subject.other:
                subject = in_place
        if subject.other and (used := self._bound.get(slot.at) or self._matcher.best(slot)):
            subject = replace(subject, other=False, excepting=(*subject.excepting, pinned(slot, used)))
        return subject

    def _of_another_kind(self, fragment: Fragment) -> Request | None:
        subject, task, theme = fragment.subject, self._last, self._last.theme
        if subject.pronoun == "one" and theme:
            return substituted(self._request, theme, self._instead_of(theme, subject))
        is_furniture_too = theme and subject.sort == Sort.THING and is_a_place(theme, self._matcher)
        if task.act in _SENDING and (fragment.link or (is_a_place(subject, self._matcher) and not is_furniture_too)):
            return self._sending(fragment.link, subject)
        if theme and subject.sort in PLACES and task.act != Act.GO:
            return substituted(self._request, theme, located(replace(theme, relations=()), Link.AT, subject))
        return self._request.replacing(task, replace(task, theme=subject))

    def _completed(self, fragment: Fragment) -> Request | None:
        """The destination that a task lacks: "I'd like the soda. Office desk, thanks."."""
        task, target = self._last, self._last.target
        lacks_one = target is None or not target.other.words or target.other.sort == Sort.PERSON
        if task.act not in (*_SENDING, Act.HOLD) or not lacks_one or not self._may_be_a_goal(fragment):
            return None
        is_where_it_is = target is None and self._places_the_theme(fragment)
        return None if is_where_it_is else self._sending(fragment.link, fragment.subject)

    def _aimed(self, fragment: Fragment) -> Request | None:
        """Where in the room a thing is to go: "Take it to the kitchen. Straight in the fridge."."""
        room = self._last.target.other if self._last.target and self._last.act == Act.MOVE else None
        if room and room.noun and room.noun == fragment.subject.noun and not room.relations:  # "bin it. kitchen bin"
            return substituted(self._request, room, fragment.subject)
        if room and room.pronoun in ("here", "there") and fragment.link == Link.NEAR:  # "here, next to the tablet"
            return self._sending(fragment.link, fragment.subject)
        if room is None or room.sort != Sort.SPACE or fragment.subject.sort != Sort.THING or fragment.adds:
            return None
        if fragment.link not in (None, Link.IN, Link.ON, *DIRECTED) or self._places_the_theme(fragment):
            return None
        there = located(fragment.subject, Link.AT, room)
        return (
            self._sending(fragment.link, there) if self._may_be_a_goal(fragment) and self._matcher.find(there) else None
        )

    def _may_be_a_goal(self, fragment: Fragment) -> bool:
        if fragment.link == Link.FROM or fragment.subject.pronoun == "one":
            return False
        return bool(fragment.link) or is_a_place(fragment.subject, self._matcher)

    def _places_the_theme(self, fragment: Fragment) -> bool:
        theme, link = self._last.theme, fragment.link
        if link not in (Link.IN, Link.ON, Link.AT) or theme is None or theme.relations or is_unresolved(theme):
            return False
        return bool(self._matcher.find(located(theme, link, fragment.subject)))

    def _sending(self, link: Link | None, place: Description) -> Request:
        task = self._last
        as_before = task.target.link if task.target and place.sort == Sort.THING else None
        is_able = as_before and any(abilities.spot(self._scene, as_before, id) for id in self._matcher.best(place))
        target = Relation(
            link or (as_before if is_able and as_before else Link.IN if task.act == Act.PROCESS else Link.TO), place
        )
        return self._request.replacing(
            task, replace(task, act=Act.MOVE if task.act == Act.HOLD else task.act, target=target)
        )

    def _refined(self, fragment: Fragment) -> Request | None:
        """More about something already named: "the white one", "on Floor B"."""
        subject, link = fragment.subject, fragment.link
        slots = [slot for _, slot in self._slots() if not is_unresolved(slot) and slot.sort != Sort.PERSON]
        for slot in sorted(slots[:2], key=lambda slot: slot.at, reverse=link != Link.FROM) + slots[2:]:
            is_an_example = slot.quantity == Quantity.ALL and not subject.plural  # "including the one on the tray"
            ids = [] if link or fragment.adds else self._among(subject, slot)
            if ids and is_an_example:
                is_all_there_is = not {"just", "only"}.isdisjoint(fragment.words.lower().split())
                return substituted(self._request, slot, pinned(subject, ids)) if is_all_there_is else None
            is_telling = len(ids) < len(self._matcher.find(slot)) or subject.noun
            is_the_only_choice = all(len(self._matcher.find(other)) == 1 for other in slots if other is not slot)
            if ids and (
                is_telling
                or is_the_only_choice
                or (slot is slots[-1] and ids[1:])
                or (subject.private and slot.quantity == Quantity.ANY)
            ):
                features = replace(subject, pronoun="", noun="", sort=Sort.ANY)
                merged = unify(replace(slot, quantity=Quantity.BARE), features)
                return substituted(self._request, slot, merged or pinned(slot, ids))
            narrower = located(slot, Link.AT if link is None or link == Link.TO else link, subject)
            is_a_location = (link or subject.sort in PLACES) and subject.pronoun != "it"
            if is_a_location and not (fragment.adds and link == Link.TO) and self._matcher.find(narrower):
                return substituted(self._request, slot, narrower)
        return None

    def _added(self, fragment: Fragment) -> Request | None:
        """One more of the same: "and the book too", or of the doors to the kitchen, "and to the bathroom"."""
        theme, link = self._last.theme, fragment.link
        comes_along = link == Link.WITH and self._last.act == Act.MOVE and not is_unresolved(fragment.subject)
        comes_along &= any(abilities.can_lift(self._scene, id) for id in self._matcher.best(fragment.subject))
        if not (fragment.adds or comes_along):
            return None
        if link is None or comes_along:
            return self._with(replace(self._last, theme=fragment.subject, words=fragment.words))
        if theme is None or all(relation.link != link for relation in theme.relations):
            return None
        relations = tuple(replace(r, other=fragment.subject) if r.link == link else r for r in theme.relations)
        another = replace(theme, at=fragment.subject.at - 1, relations=relations)
        return self._with(replace(self._last, theme=another, words=fragment.words))

    def _with(self, statement: Statement) -> Request:
        return self._request.with_statements(*self._request.statements, statement)


def _but(whole: Description, part: Description) -> Description:
    return replace(whole, count=None, excepting=(*whole.excepting, part))
