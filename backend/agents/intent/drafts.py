"""A request that a fragment may yet change: its slots, and what else in the scene could fill them."""

from collections.abc import Iterator

from msgspec.structs import replace

from backend.agents.describing import is_unresolved, kind_of, members
from backend.agents.lookup import abilities
from backend.agents.lookup.matching import Matcher, tightest
from backend.agents.shared import Referent
from backend.agents.survey import Survey
from backend.messages.request import (
    Act,
    Description,
    Link,
    Relation,
    Request,
    Sort,
    Statement,
    Task,
)
from backend.messages.scene import Thing
from backend.world.taxonomy import taxonomy

PLACES = (Sort.SPACE, Sort.STOREY, Sort.GROUND, Sort.PERSON)
SENDING = (Act.MOVE, Act.PROCESS, Act.CLEAR)


class Draft:
    """`bindings` say what its descriptions meant when it was last planned."""

    def __init__(self, request: Request, survey: Survey, bindings: tuple[Referent, ...]) -> None:
        self.request, self.matcher, self.scene = request, survey.matcher, survey.scene
        self.last = request.tasks[-1]
        self.bound = {binding.description.at: binding.ids for binding in bindings}

    def slots(self) -> Iterator[tuple[Task, Description]]:
        """The descriptions that a fragment may be about, latest task first and theme before target."""
        for task in reversed(self.request.tasks):
            for whole in filter(None, (task.theme, task.target.other if task.target else None)):
                yield from ((task, slot) for slot in members(whole))

    def kind(self, slot: Description) -> list[str]:
        """All that go by the slot's noun."""
        scene, id = self.scene, slot.ids[0] if slot.ids else ""
        if id in scene.things:
            return scene.by_category[scene.things[id].category]
        if id in scene.spaces:
            return scene.spaces_by_category[scene.spaces[id].category]
        return list(self.matcher.find(kind_of(slot))) if slot.noun else []

    def of_its_kind(self, subject: Description, slot: Description) -> list[str]:
        return tightest(self.matcher.within(replace(subject, pronoun=""), self.kind(slot)), plural=True)

    def among(self, subject: Description, slot: Description) -> list[str]:
        return list(self.matcher.within(replace(subject, pronoun=""), self.matcher.find(slot)))

    def sending(self, link: Link | None, place: Description) -> Request:
        """With `place` as the destination of the last task."""
        act = Act.MOVE if self.last.act == Act.HOLD else self.last.act
        target = Relation(link or self._link_to(place), place)
        return self.request.replacing(self.last, replace(self.last, act=act, target=target))

    def adding(self, statement: Statement) -> Request:
        return self.request.with_statements(*self.request.statements, statement)

    def _link_to(self, place: Description) -> Link:
        """The preposition stays as it was, if the new place allows it."""
        old = self.last.target
        things = self.matcher.best(place) if old and place.sort == Sort.THING else []
        if old and any(abilities.spot(self.scene, old.link, id) for id in things):
            return old.link
        return Link.IN if self.last.act == Act.PROCESS else Link.TO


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
