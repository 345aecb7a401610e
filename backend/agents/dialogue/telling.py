"""What the scene holds, in the words of an answer."""

from collections import Counter
from collections.abc import Sequence

from backend.agents.lookup import features
from backend.language.wording import STATES, agreeing, counted, listed, number
from backend.messages.request import Description, Sort, State, Topic
from backend.messages.scene import Affordance, PortalKind, Scene
from backend.world.naming import Names
from backend.world.nouns import singular
from backend.world.prose import capitalised
from backend.world.routes import find_path

_LISTED = 25
_PASSAGES = {PortalKind.STAIRS: "by the stairs", PortalKind.OPENING: "straight through"}


class Teller:
    def __init__(self, scene: Scene, names: Names) -> None:
        self._scene, self._names = scene, names

    def told(self, topic: Topic, subject: Description, ids: list[str]) -> str:
        if topic == Topic.COUNT:
            return self._count(subject, ids)
        if topic == Topic.LIST:
            return f"{capitalised(self.enumerated(ids, subject))}."
        names = self._names
        say = {Topic.WHERE: self.where, Topic.STATE: self._states, Topic.OWNER: self._owner}.get(topic, self._looks)
        name = names.of if len(ids) == 1 or topic == Topic.WHERE else names.full
        lines = [f"{capitalised(name(id))} {agreeing(names.of(id), say(id))}." for id in ids[:_LISTED]]
        more = [f"There are {len(ids) - _LISTED:,} more."] if len(ids) > _LISTED else []
        return "\n".join([*lines, *more])

    def enumerated(self, ids: Sequence[str], subject: Description) -> str:
        """By kind where there are many, and with their place said once where they share it."""
        names, things = self._names, [self._scene.things[id] for id in ids if id in self._scene.things]
        are_things, kinds = len(things) == len(ids), Counter(thing.category for thing in things)
        if are_things and len(ids) > _LISTED and len(kinds) > 1:
            return listed([counted(count, kind) for kind, count in kinds.most_common()], most=3 * _LISTED)
        if are_things and len(ids) > 1 and len({(thing.parent, thing.placement) for thing in things}) == 1:
            return f"{listed([*map(names.of, ids)], most=_LISTED)}, all {names.where(ids[0])}"
        named = [f"{names.full(id)}, {self._how_far(id)}" if subject.rank else names.full(id) for id in ids]
        return listed(named, most=_LISTED)

    def where(self, id: str) -> str:
        scene, names = self._scene, self._names
        if id in scene.storeys:
            return f"is floor {list(scene.storeys).index(id) + 1} of {len(scene.storeys)}, counting from the bottom"
        storey = scene.storey_of(id)
        if id in scene.things:
            is_plain = len(scene.storeys) == 1 or names.short(storey) in names.where(id)
            return f"is {names.where(id)}{'' if is_plain else f', on {names.of(storey)}'}"
        near = [names.of(space) for portal in scene.portals_of(id) for space in portal.spaces if space != id]
        return f"is on {names.of(storey)}{f', next to {listed(near)}' if near else ''}"

    def state(self, id: str, asked: State) -> str:
        """The state asked about or its opposite, whichever is so."""
        actual = asked if features.is_in_state(self._scene, id, asked) else asked.opposite
        return STATES.get(actual, actual)

    def route(self, path: Sequence[str]) -> str:
        start = self._names.of(path[0])
        legs = ", ".join(map(self._leg, path[1:]))
        return f"From {start}: {legs}." if legs else f"No distance at all: that is in {start}."

    def _leg(self, place: str) -> str:
        if (portal := self._scene.portals.get(place)) is None:
            return f"to {self._names.of(place)}"
        return _PASSAGES.get(portal.kind, f"through the {'' if portal.is_open else 'closed '}door")

    def _count(self, subject: Description, ids: list[str]) -> str:
        noun = singular(subject.noun) or {Sort.STOREY: "floor", Sort.SPACE: "room"}.get(subject.sort, "thing")
        figure = f" ({len(ids)})" if number(len(ids)).isalpha() else ""
        return f"There {'are' if ids[1:] else 'is'} {counted(len(ids), noun)}{figure}: {self.enumerated(ids, subject)}."

    def _how_far(self, id: str) -> str:
        path = find_path(self._scene, self._scene.robot.id, id) or ()
        if not (rooms := [place for place in path if place in self._scene.spaces]):
            return "which I cannot reach"
        return f"{counted(len(rooms) - 1, 'room')} away" if rooms[1:] else "in this room"

    def _states(self, id: str) -> str:
        thing, states = self._scene.things.get(id), []
        if id in self._scene.portals or (thing and features.can_open(thing)):
            states.append(self.state(id, State.OPEN))
        if thing and Affordance.SWITCHABLE in thing.affordances:
            states.append(self.state(id, State.ON))
        return f"is {listed(states)}" if states else "has no switch and does not open"

    def _owner(self, id: str) -> str:
        owner = getattr(features.entity(self._scene, id), "owner", "")
        return f"belongs to {owner}" if owner else "has no owner that I know of"

    def _looks(self, id: str) -> str:
        it = self._scene.things.get(id)
        traits = (it.colour, it.material and f"made of {it.material}", it.owner and f"{it.owner}'s") if it else ()
        return f"is {listed([*filter(None, traits)])}; it {self.where(id)}" if any(traits) else self.where(id)
