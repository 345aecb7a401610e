"""Each restriction of a request, bound to the things or places that it is about."""

import re
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from backend.agents.describing import is_one, is_that_room, kind_of
from backend.agents.dialogue.objections import Objection
from backend.agents.lookup import abilities, features
from backend.agents.lookup.storeys import rooms_for_storeys
from backend.agents.reference.needs import Need
from backend.agents.reference.settling import Settler
from backend.agents.rewriting import descriptions
from backend.agents.shared import Option, Point, Role
from backend.agents.survey import Survey
from backend.language.wording import STATES
from backend.messages.goal import Atom, Constraint, Not
from backend.messages.request import Act, Description, Limit, Quantity, Request, Restriction, Sort, Task
from backend.world.routes import Router

_ABOUT_THINGS = (Limit.SPARE, Limit.LEAVE, Limit.KEEP)
_USING = re.compile(r"\b(?:use|using|through)\b", re.IGNORECASE)
_OUTWARD = re.compile(r"\b(?:way there|to (?:get|fetch|collect|pick|reach))\b", re.IGNORECASE)


class Bound(NamedTuple):
    restriction: Restriction
    ids: tuple[str, ...] = ()
    outward: bool = False  # a way to take before anything is picked up


def leans_on_what_precedes(restriction: Restriction) -> bool:
    subject = restriction.subject
    is_between_them = any(description.pronoun == "pair" for description in descriptions(subject))
    return subject is not None and bool(subject.pronoun or is_that_room(subject) or is_between_them)


def _is_pointed_at(subject: Description, restriction: Restriction) -> bool:
    return bool(re.search(rf"\b(?:that|this) {re.escape(subject.words.split()[-1])}", restriction.words, re.IGNORECASE))


class Binder:
    """A place to avoid that could be several is all of them, unless that has been tried: then it binds `narrowly`."""

    def __init__(self, request: Request, survey: Survey, settler: Settler, *, narrowly: bool) -> None:
        self._request, self._matcher, self._scene = request, survey.matcher, survey.scene
        self._settler, self._salience, self._narrowly = settler, settler.salience, narrowly

    def foresee(self, restrictions: list[Restriction], rules: tuple[Constraint, ...]) -> None:
        """Let the restrictions steer the choices that are left open."""
        chooser, avoided = self._settler.chooser, set[str]()
        for restriction in restrictions:
            subject = restriction.subject
            is_known = subject and not (subject.other or restriction.when or leans_on_what_precedes(restriction))
            ids = self._matcher.best(subject) if subject and is_known else []
            if restriction.limit == Limit.AVOID and not restriction.implied:
                avoided.update(rooms_for_storeys(self._scene, ids))
            elif restriction.limit in _ABOUT_THINGS:
                chooser.spared.update(ids)
            chooser.effort.one_handed |= restriction.limit == Limit.FREE_HAND
        for rule in rules:
            match rule.condition:
                case Not(Atom("robotIsInSpace", (_, place))):
                    avoided.add(place)
        chooser.effort.router = Router(self._scene, frozenset(avoided))

    def bind(self, restriction: Restriction) -> list[Bound]:
        subject = restriction.subject
        if subject is None:
            return [Bound(restriction)]
        if subject.parts and not (subject.either and restriction.limit == Limit.PASS):
            return [bound for part in subject.parts for bound in self.bind(replace(restriction, subject=part))]
        is_left_be = restriction.limit == Limit.LEAVE and restriction.implied and subject.other  # "leave the others"
        if not restriction.state and not is_left_be and (place := self._place_meant(subject, restriction.words)):
            limit = Limit.PASS if restriction.limit == Limit.PASS else Limit.AVOID
            subject, restriction = place, replace(restriction, limit=limit, subject=place)
        ids = self._ids(restriction, subject)
        ids = ids if restriction.limit in _ABOUT_THINGS else rooms_for_storeys(self._scene, ids)
        return [Bound(restriction, tuple(ids), self._is_outward(restriction))] if ids else []

    def _ids(self, restriction: Restriction, subject: Description) -> list[str]:
        need = self._need(restriction)
        if restriction.limit == Limit.LEAVE and subject.noun and subject.words.lower().endswith(" there"):
            subject = replace(subject, relations=subject.relations[:-1])  # it only means "where it is"
        meant, _ = self._settler.lookup(subject, need)
        ids = [id for id in self._settler.matches(subject, need) if need.able(id)]
        if not ids and (restriction.implied or restriction.limit in _ABOUT_THINGS):
            self._let_go(restriction, meant)
            return []
        is_any_stairs = meant.noun == "stairs" and not meant.relations
        is_private = subject.private or (subject.owner and not subject.noun)  # "Sam's room"
        if is_private and is_one(subject) and len(ids) > 1 and restriction.limit == Limit.AVOID:
            return self._asked_first(subject, need)
        if not ids or (self._narrowly and is_one(subject) and len(ids) > 1 and not is_any_stairs):
            return self._narrowed(subject, need, ids)
        if is_one(subject) and subject.words and (restriction.state or _is_pointed_at(subject, restriction)):
            ids = self._salience.recalled(ids)
        elif is_one(subject) and restriction.limit == Limit.LEAVE and restriction.implied:
            ids = [id for id in self._salience.named(ids) if id not in self._salience.acted_on] or ids
        if restriction.limit == Limit.PASS and meant.sort == Sort.SPACE:
            ids = self._on_the_storey_at_hand(ids) or ids
        self._salience.note(meant, ids, Role.MENTIONED)
        return ids

    def _let_go(self, restriction: Restriction, meant: Description) -> None:
        """No cat in the scene can be disturbed. But "the green mug" may be the operator's word for one that is."""
        text = f"Nothing in the scene fits “{meant.words}”"
        is_misdescribed = bool(meant.noun and self._matcher.find(kind_of(meant))) and not self._matcher.find(meant)
        is_a_guess = restriction.state and restriction.subject and restriction.subject.pronoun == "one"
        is_firm = not restriction.implied and not is_a_guess
        is_dangling = is_firm and meant.pronoun in ("it", "them", "there")
        if is_dangling or (is_misdescribed and (is_firm or meant.sort != Sort.THING)):
            rest = (s for s in self._request.statements if (type(s), s.words) != (Restriction, restriction.words))
            without = Option("Go on without that", request=self._request.with_statements(*rest))
            question = f"{text}. Which do you mean, or shall I go on without that?"
            raise Objection(Point(question, restriction.subject, (without,)), doubtful=True)
        self._settler.notes.append(f"{text}, so I cannot be in its way.")

    def _place_meant(self, subject: Description, words: str) -> Description | None:
        """In "the door is wet, so don't use it", the door; and in "use these stairs, not the other ones", the rest."""
        if is_that_room(subject) and not subject.noun:
            rooms = self._salience.restricted or self._room_remarked_on() or self._salience.last_rooms
            return replace(subject, same=False, ids=rooms) if rooms else None
        is_bare = subject.pronoun in ("it", "them", "there", "one") and not (subject.attributes or subject.relations)
        if is_bare and subject.pronoun == "there" and (rooms := self._salience.restricted or self._room_remarked_on()):
            return replace(subject, pronoun="", sort=Sort.SPACE, ids=rooms)  # "without going in there"
        place = self._place_before(subject, words) if is_bare else None
        if place and subject.other:
            return replace(kind_of(place), words=subject.words, at=subject.at, excepting=(place,))
        return place

    def _room_remarked_on(self) -> tuple[str, ...]:
        """The latest that no task needs. "Don't go in that room" is not said of the destination."""
        handled = (r for r in self._salience.referents if r.role in (Role.THEME, Role.HOLDER))
        needed = {self._scene.place_of(id) for r in handled for id in r.ids if id not in self._scene.storeys}
        anchors = [r.ids for r in self._salience.referents if r.role == Role.ANCHOR and r.ids[0] in self._scene.spaces]
        return next(
            (rooms for rooms in reversed(anchors + self._salience.rooms) if rooms and needed.isdisjoint(rooms)), ()
        )

    def _place_before(self, subject: Description, words: str) -> Description | None:
        """What the statements before it were last about, if that is a room or a portal."""
        about = (s.theme if isinstance(s, Task) else s.subject for s in self._request.statements)
        before = [d for d in about if d and d.at < subject.at and (d.noun or d.ids or d.sort == Sort.GROUND)]
        before = [d for d in before if d.sort != Sort.THING or d.quantity != Quantity.ANY]
        is_a_way = _USING.search(words) and any(d.sort == Sort.PORTAL for d in before)  # "without using it"
        if subject.pronoun == "there" or is_a_way:
            before = [d for d in before if d.sort != Sort.THING]
        return before[-1] if before and before[-1].sort in (Sort.SPACE, Sort.PORTAL, Sort.GROUND) else None

    def _narrowed(self, subject: Description, need: Need, ids: list[str]) -> list[str]:
        if 0 < len(here := self._on_the_storey_at_hand(ids)) < len(ids):
            return here
        return self._asked(subject, need)

    def _asked_first(self, subject: Description, need: Need) -> list[str]:
        """A room that only the operator knows bars nothing until they have said which it is."""
        points = self._settler.chooser.points
        before = len(points)
        ids = self._asked(subject, need, replace(subject, private=subject.private or subject.words))
        return [] if len(points) > before else ids

    def _asked(self, subject: Description, need: Need, meant: Description | None = None) -> list[str]:
        try:
            return self._settler.settle(subject, need, meant)
        except Objection as objection:
            unguessed = replace(objection.point, default=())  # a guess may leave the real place unguarded
            raise Objection(unguessed, doubtful=True) from None

    def _on_the_storey_at_hand(self, ids: list[str]) -> list[str]:
        scene, storeys = self._scene, self._salience.storeys()
        return [id for id in ids if id not in scene.storeys and scene.storey_of(id) in storeys]

    def _is_outward(self, restriction: Restriction) -> bool:
        is_of_a_walk = any(task.act == Act.GO and task.words == restriction.words for task in self._request.tasks)
        return restriction.limit == Limit.PASS and (is_of_a_walk or bool(_OUTWARD.search(restriction.words)))

    def _need(self, restriction: Restriction) -> Need:
        scene, state = self._scene, restriction.state
        if state:
            why_not = f"cannot be {STATES.get(state, state)}"
            is_of_a_start = "start" in restriction.words.lower().split()  # "put it in the dryer, but don't start it"
            able = partial(abilities.can_be, scene, state=state)
            return Need(Role.MENTIONED, able, why_not, holders_first=is_of_a_start)
        if restriction.limit in (Limit.SPARE, Limit.LEAVE):
            return Need(Role.MENTIONED, scene.things.__contains__)
        return Need(Role.MENTIONED, self._is_a_place, "is not a place")

    def _is_a_place(self, id: str) -> bool:
        return id not in self._scene.things and features.entity(self._scene, id) is not None
