"""Errands that open, close, switch on or switch off."""

from msgspec.structs import replace

from backend.agents.describing import is_definite, is_one, is_several, kind_of
from backend.agents.dialogue.objections import Objection
from backend.agents.grounding.agenda import Agenda, Errand
from backend.agents.lookup import abilities, features
from backend.agents.reference.needs import Need
from backend.agents.shared import Option, Role
from backend.language.grammar.unification import located
from backend.language.wording import ORDERS, STATES
from backend.messages.request import Act, Description, Link, Quantity, Relation, Sort, State, Task
from backend.messages.scene import Affordance
from backend.world.processes import runs_a_cycle

_INSTEAD = {State.ON: State.OPEN, State.OFF: State.CLOSED, State.OPEN: State.ON, State.CLOSED: State.OFF}
_RECENT = 6  # referents among which "the door" may be an appliance's


class Switching:
    def __init__(self, agenda: Agenda) -> None:
        self._agenda, self._settler, self._scene = agenda, agenda.settler, agenda.survey.scene

    def switch(self, task: Task, theme: Description) -> list[Errand]:
        state, theme = task.state or State.ON, _owner_of_the_door(theme)
        theme = _with_doors_for_rooms(theme) if state in (State.OPEN, State.CLOSED) else theme
        need = self._need(task, state)
        if container := self._container_in_use(task, theme):
            return [Errand(task, container)]
        if state == State.CLOSED and (doors := self._doors_on_the_way(task, theme, need)) is not None:
            return doors
        try:
            errands = [Errand(replace(task, behind=False), id) for id in self._agenda.themes(theme, need)]
        except Objection as objection:
            raise self._with_the_other_state(objection, task, theme) from None
        if state == State.CLOSED and theme.sort == Sort.PORTAL and is_several(theme) and theme.states == (State.OPEN,):
            shut = self._settler.matches(replace(theme, states=(State.CLOSED,)))  # the route may open these
            errands += [Errand(replace(task, behind=True, verb="open"), id) for id in shut]
        return errands

    def _need(self, task: Task, state: State) -> Need:
        scene, done = self._scene, self._agenda.errands
        changed = {errand.subject for errand in done if errand.task.act in (Act.SET, Act.PROCESS)}
        changed |= {spot.holder for errand in done for spot in errand.spots}
        is_loaded = any(runs_a_cycle(scene.things[id].category) for id in changed if id in scene.things)
        is_undone = any(errand.task.state == state.opposite and errand.subject in scene.portals for errand in done)
        return Need(
            able=lambda id: abilities.can_be(scene, id, state),
            why_not=f"cannot be {'opened or closed' if state in (State.OPEN, State.CLOSED) else 'switched on or off'}",
            useful=lambda id: id in changed or task.stays or not features.is_in_state(scene, id, state),
            holders_first=(state == State.CLOSED and not is_undone) or is_loaded,
            everywhere=True,
        )

    def _container_in_use(self, task: Task, theme: Description) -> str | None:
        """Just after the oven was loaded, "the door" is the oven's."""
        has_just_walked = any(errand.task.act in (Act.LEAVE, Act.GO) for errand in self._agenda.errands[-1:])
        is_a_lid, is_a_door = theme.noun == "lid", theme.sort == Sort.PORTAL and not (task.behind or has_just_walked)
        is_placed = any(relation.other.pronoun != "its" for relation in theme.relations)
        if not (is_a_lid or is_a_door) or is_placed or theme.ids or theme.plural:
            return None
        if is_a_door and theme.relations and self._has_filled_the_room_spoken_of():
            return None
        things, wanted = self._scene.things, {Affordance.OPENABLE, Affordance.CONTAINMENT}
        recent = [things[r.ids[0]] for r in self._settler.salience.referents[-_RECENT:] if r.ids[0] in things]
        has_one = (t for t in reversed(recent) if is_a_lid or not abilities.is_loose(t) or runs_a_cycle(t.category))
        return next((thing.id for thing in has_one if wanted <= thing.affordances), None)

    def _has_filled_the_room_spoken_of(self) -> bool:
        """As in "The study needs the lamp from the cupboard. Then close its door"."""
        topics = [referent.ids for referent in self._settler.salience.referents if referent.role == Role.MENTIONED]
        goals = [spot.holder for errand in self._agenda.errands[-1:] for spot in errand.spots]
        return any(goal in self._scene.spaces and (goal,) in topics for goal in goals)

    def _doors_on_the_way(self, task: Task, theme: Description, need: Need) -> list[Errand] | None:
        """Doors that only the route can single out: "every door you open", "the bedroom door" of a room with two."""
        behind, is_by_route = replace(task, behind=True), task.behind or bool(theme.private)
        is_whatever = theme.sort == Sort.THING and not (theme.noun or theme.ids or theme.relations)
        if is_whatever and is_by_route:  # the house rules close the containers
            return [Errand(replace(behind, verb="open"), id) for id in self._scene.portals if need.able(id)]
        if theme.sort != Sort.PORTAL:
            return None
        doors = [id for id in self._settler.matches(theme, need) if need.able(id)]
        if any(errand.subject in doors and errand.task.state == State.OPEN for errand in self._agenda.errands):
            return None  # it is the one that was opened
        if task.verb == "keep" and not theme.relations:
            return None  # "the dog is in the study, so keep that door shut"
        if is_definite(theme) and not theme.plural:
            return self._doors_of_the_room_left(task, theme, doors)
        verb = "open" if "open" in task.words.lower() or task.verb == "restore" else ""
        return [Errand(replace(behind, verb=verb), id) for id in doors] if is_by_route else None

    def _doors_of_the_room_left(self, task: Task, theme: Description, doors: list[str]) -> list[Errand] | None:
        """Where it is not said which room is being left, closing the doors of each does no harm."""
        scene = self._scene
        ids = (id for errand in self._agenda.errands for id in errand.involves)
        visited = [scene.place_of(id) for id in ids if id not in scene.portals]
        named = {room for rooms in self._settler.salience.rooms for room in rooms} | set(visited[-1:])
        named = {e.subject for e in self._agenda.errands[-1:] if e.task.act == Act.LEAVE} or named
        sides = {room for id in doors for room in scene.portals[id].spaces}
        rooms = [room for room in visited if room in sides and (theme.relations or room in named)]
        if not rooms or (len(doors) == 1 and not task.behind):
            return None
        if not (theme.relations or task.behind):
            rooms = rooms[-1:]
        doors = [id for id in doors if not set(rooms).isdisjoint(scene.portals[id].spaces)]
        closings = [Errand(replace(task, behind=len(doors) > 1), id) for id in doors]
        leaving = Errand(replace(task, act=Act.LEAVE, behind=False, state=None), rooms[-1])
        has_come_in = any(errand.task.act == Act.GO for errand in self._agenda.errands[-1:])
        return [*closings, leaving] if task.behind and not has_come_in else closings

    def _with_the_other_state(self, objection: Objection, task: Task, theme: Description) -> Objection:
        """A book cannot be switched on, but it can be opened."""
        other, point = _INSTEAD[task.state or State.ON], objection.point
        ids = self._settler.matches(theme, plural=False)
        if objection.doubtful or not ids or not all(abilities.can_be(self._scene, id, other) for id in ids):
            return objection
        changed = self._agenda.request.replacing(task, replace(task, state=other))
        offer = Option(f"{ORDERS[other]} it instead", request=changed)
        can_be = "opened" if other == State.OPEN else STATES.get(other, other)
        return Objection(replace(point, text=f"{point.text} It can be {can_be}.", options=(*point.options, offer)))


def _with_doors_for_rooms(theme: Description) -> Description:
    """In "close the doors of the office and the library", the library stands for its door."""
    lists = [r for r in theme.relations if r.other.parts and not r.other.either and r.link != Link.BETWEEN]
    if theme.sort == Sort.PORTAL and theme.plural and len(lists) == 1:
        return _doors_of_each(theme, lists[0])
    if theme.sort == Sort.SPACE and theme.noun and is_one(theme):  # "open the workshop"
        return located(
            Description(theme.words, theme.at - 1, Sort.PORTAL, "door", quantity=Quantity.THE), Link.AT, theme
        )
    if not any(part.sort == Sort.PORTAL for part in theme.parts):
        return theme
    door = replace(kind_of(theme.parts[0]), plural=theme.parts[0].plural, quantity=Quantity.THE)
    parts = (located(replace(door, at=p.at), Link.AT, p) if p.sort == Sort.SPACE else p for p in theme.parts)
    return replace(theme, parts=tuple(parts))


def _doors_of_each(doors: Description, rooms: Relation) -> Description:
    others = tuple(relation for relation in doors.relations if relation is not rooms)
    parts = (replace(doors, at=p.at - 1, relations=(replace(rooms, other=p), *others)) for p in rooms.other.parts)
    return Description(doors.words, doors.at, parts=tuple(parts))


def _owner_of_the_door(theme: Description) -> Description:
    """To close "the door on the dishwasher" is to close the dishwasher."""
    relation = theme.relations[0] if theme.sort == Sort.PORTAL and theme.relations else None
    return relation.other if relation and relation.other.sort == Sort.THING and relation.link != Link.NEAR else theme
