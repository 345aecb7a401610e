"""Checks a draft, reporting every problem at once, and makes a scene of it if it can be used."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from msgspec.structs import replace

from backend.formats.defaults import concept_of
from backend.formats.draft import Draft, Entity, origin
from backend.formats.problems import (
    MAX_METRES,
    MAX_TEXT,
    SHOWN,
    Report,
    Severity,
    Topic,
    choose_from,
    quoted,
)
from backend.messages.geometry import Box, Outline, Pose
from backend.messages.scene import Placement, Portal, Robot, Scene, Space, Storey, Thing
from backend.world.consistency import MAX_NESTING

Kind = TypeVar("Kind", bound=Entity)
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
NOUNS = {Storey: "floor", Space: "room", Portal: "door", Thing: "object", Robot: "robot"}


def check(draft: Draft) -> Report:
    return replace(_Check(draft).report(), backdrop=draft.backdrop)


def check_scene(scene: Scene) -> Report:
    return check(Draft.of(scene))


def fault_in(entity: Entity) -> str:
    """What is wrong with an entity's own values, if anything."""
    for name in entity.__struct_fields__:
        if (value := getattr(entity, name)) and (fault := _fault(name, value)):
            return f"The {name} of {quoted(entity.id)} {fault}."
    return ""


def cut_off_rooms(scene: Scene) -> list[str]:
    """The rooms that no way leads to from the robot's, even with every door open."""
    groups = _apart_from(scene.robot, scene.spaces, scene.portals)
    return [room for group in groups for room in group]


def _apart_from(robot: Robot, spaces: Iterable[str], portals: Mapping[str, Portal]) -> list[list[str]]:
    starts = portals[robot.place].spaces if robot.place in portals else (robot.place,)
    groups = islands(spaces, portals.values())
    cut_off = [group for group in groups if not any(start in group for start in starts)]
    return cut_off if len(cut_off) < len(groups) else []


def islands(spaces: Iterable[str], portals: Iterable[Portal]) -> list[list[str]]:
    """The groups of rooms that are connected with each other, in the order of `spaces`."""
    neighbours: dict[str, set[str]] = {space: set() for space in spaces}
    for portal in portals:
        ends = [space for space in portal.spaces if space in neighbours]
        for end in ends[1:]:
            neighbours[ends[0]].add(end)
            neighbours[end].add(ends[0])
    first: dict[str, str] = {}
    groups = defaultdict(list)
    for space in neighbours:
        frontier = [space]
        while frontier:
            if (reached := frontier.pop()) not in first:
                first[reached] = space
                frontier += neighbours[reached]
        groups[first[space]].append(space)
    return list(groups.values())


class _Check:
    def __init__(self, draft: Draft) -> None:
        self.draft = Draft(draft.building, draft.description, draft.suggestions, draft.extra, ids=draft.ids)
        self.draft.problems += draft.problems
        self.entities: dict[str, Entity] = {}
        self.origins: dict[str, str] = {}
        for entity, where in draft.entries:
            self._register(entity, where)
        self.storeys, self.spaces = self._all(Storey), self._all(Space)
        self.portals, self.things = self._all(Portal), self._all(Thing)
        self.places: dict[str, Entity] = {**self.spaces, **self.portals}

    def report(self) -> Report:
        for entity in self.entities.values():
            self._values(entity)
        self._references()
        self._nesting()
        if robot := self._robot():
            self._hands(robot)
            self._reach(robot)
        self._categories()
        draft = self.draft
        problems = tuple(sorted(dict.fromkeys(draft.problems), key=lambda problem: problem.severity))
        if robot is None or any(problem.severity is Severity.ERROR for problem in problems):
            return Report(None, problems)
        parts = (self.storeys, self.spaces, self.portals, self.things, robot)
        building = draft.building
        while building in self.entities or building in (hand.id for hand in robot.hands):  # its name is an id too
            building += " building"
        return Report(Scene(building, *parts, draft.description, draft.suggestions, draft.extra), problems)

    def _all(self, kind: type[Kind]) -> dict[str, Kind]:
        return {name: entity for name, entity in self.entities.items() if isinstance(entity, kind)}

    def _where(self, name: str) -> str:
        return origin(self.entities[name], self.origins[name])

    def _error(self, entity: Entity, cause: str, fix: str) -> None:
        self.draft.error(self._where(entity.id), cause, fix)

    def _register(self, entity: Entity, where: str) -> None:
        first = self.entities.get(entity.id)
        if first is None:
            self.entities[entity.id], self.origins[entity.id] = entity, where
            return
        name, earlier = quoted(entity.id), f" ({self.origins[entity.id]})" if self.origins[entity.id] else ""
        if isinstance(first, Thing) and isinstance(entity, Thing) and _elsewhere(first, entity):
            cause = f"{name} is in two places: at {quoted(entity.parent)} and at {quoted(first.parent)}{earlier}."
            fix = "Keep one place, or give each object its own id."
        else:
            cause, fix = f"The id {name} is already that of another {NOUNS[type(first)]}{earlier}.", "Change one."
        self.draft.error(origin(entity, where), cause, fix)

    def _values(self, entity: Entity) -> None:
        if isinstance(entity, Space | Thing) and not entity.category:
            self._error(entity, f"The {NOUNS[type(entity)]} has no category.", "Say what kind it is.")
        if fault := fault_in(entity):
            self._error(entity, fault, "Correct it.")

    def _references(self) -> None:
        for space in self.spaces.values():
            self._refers(space, "is on the floor", space.storey, self.storeys)
        for portal in self.portals.values():
            for end in portal.spaces:
                self._refers(portal, "leads to the room", end, self.spaces)
            if not portal.spaces or len(set(portal.spaces)) < len(portal.spaces):
                self._error(portal, f"{quoted(portal.id)} does not join different rooms.", "Name the two rooms.")
        for thing in self.things.values():
            if thing.placement is Placement.FLOOR:
                self._refers(thing, "is in the room", thing.parent, self.places)
            elif thing.placement is not Placement.HELD:
                self._refers(thing, "is in or on the object", thing.parent, self.things)

    def _refers(self, entity: Entity, relation: str, target: str, known: Mapping[str, Entity]) -> None:
        if target not in known:
            cause = f"{quoted(entity.id)} {relation} {quoted(target)}, which the scene does not have."
            worth_a_hint = known and len(self.draft.problems) < SHOWN
            self._error(entity, cause, choose_from(target, known) if worth_a_hint else "Add it, or correct the id.")

    def _nesting(self) -> None:
        depths: dict[str, int] = {}
        for start in self.things:
            chain: dict[str, None] = {}
            name = start
            while name in self.things and name not in depths and name not in chain:
                chain[name] = None
                name = self.things[name].parent
            if name in chain:
                ring = " → ".join(map(quoted, [*list(chain)[list(chain).index(name) :][:10], name]))
                self._error(self.things[name], f"Objects hold each other: {ring}.", "Put one of them in a room.")
            for depth, inner in enumerate(reversed(chain), depths.get(name, 0) + 1):
                depths[inner] = depth
                if depth == MAX_NESTING + 1:
                    cause = f"{quoted(inner)} is nested more than {MAX_NESTING} objects deep."
                    self._error(self.things[inner], cause, "Put it in or on something nearer the floor.")

    def _robot(self) -> Robot | None:
        robots = list(self._all(Robot).values())
        for spare in robots[1:]:
            self._error(spare, "A scene has one robot, and this is another.", "Remove it.")
        if robots:
            self._refers(robots[0], "is in", robots[0].place, self.places)
            return robots[0]
        if not self.spaces:
            self.draft.error("the scene", "There are no rooms.", "Add at least one.")
            return None
        start = self.spaces[max(islands(self.spaces, self.portals.values()), key=len)[0]]
        cause = "There is no robot, so one with two hands was added."
        self.draft.warn("the scene", cause, "Say which room it is in.", Topic.ROBOT)
        robot = self.draft.ids.robot(start.id)
        self._register(robot, "")
        return robot

    def _hands(self, robot: Robot) -> None:
        hands = [hand.id for hand in robot.hands]
        if not hands or len(set(hands)) < len(hands) or any(hand in self.entities for hand in hands):
            self._error(robot, "The robot needs at least one hand, each with an id of its own.", "List its hands.")
        gripped = {hand.holds for hand in robot.hands if hand.holds}
        for name in sorted(gripped | robot.near):
            self._refers(robot, "holds or is near", name, self.things)
        for thing in self.things.values():
            if thing.id in gripped and thing.placement is not Placement.HELD:
                cause = f"{quoted(thing.id)} is in two places: in a hand and at {quoted(thing.parent)}."
                self._error(thing, cause, "Keep one place.")
            elif thing.placement is Placement.HELD and (thing.id not in gripped or thing.parent != robot.id):
                self._error(thing, f"{quoted(thing.id)} is carried, but no hand holds it.", "Name the hand.")

    def _reach(self, robot: Robot) -> None:
        for group in _apart_from(robot, self.spaces, self.portals):
            rooms = ", ".join(quoted(self.spaces[name].label or self.spaces[name].category) for name in group[:8])
            cause = f"The robot cannot reach {rooms}{f' and {len(group) - 8} more' if len(group) > 8 else ''}."
            self.draft.warn(
                self._where(group[0]), cause, "Add the door, opening or stairs that leads there.", Topic.REACH
            )

    def _categories(self) -> None:
        guessed = defaultdict(list)
        for thing in self.things.values():
            if "affordances" in thing.assumed and thing.category and not concept_of(thing.category):
                guessed[thing.category].append(thing)
        for category, things in guessed.items():
            many = f" ({len(things)} objects)" if len(things) > 1 else ""
            guesses = {"portable" if thing.is_movable else "fixed in place" for thing in things}
            guess = guesses.pop() if len(guesses) == 1 else "portable if small"
            cause = f"The category {quoted(category)}{many} is unknown. It is kept, and taken to be {guess}."
            self.draft.warn(
                self._where(things[0].id), cause, "Use a commoner word, or state its affordances.", Topic.CATEGORY
            )


def _elsewhere(first: Thing, second: Thing) -> bool:
    return first.category == second.category and (first.parent, first.placement) != (second.parent, second.placement)


def _fault(name: str, value: object) -> str:
    """What is wrong with one field of an entity, if anything."""
    if isinstance(value, str):
        if not value.isascii() and _HALF_A_CHARACTER.search(value):
            return "is not valid Unicode"
        return f"is longer than {MAX_TEXT:,} characters" if len(value) > MAX_TEXT else ""
    if isinstance(value, Outline) and len(set(value.points)) < 3:
        return "has fewer than three corners"
    size = value.size if isinstance(value, Box) else value if name == "size" else ()
    if isinstance(size, tuple) and not all(0 < side <= MAX_METRES for side in size):
        return "has a side that is not a positive number of metres"
    if not all(abs(number) <= MAX_METRES for number in _coordinates(value)):
        return f"has a coordinate that is not a number within {MAX_METRES:,.0f} m of the origin"
    return ""


def _coordinates(value: object) -> Iterator[float]:
    match value:
        case Box():
            yield from (*value.centre, value.yaw)
        case Pose():
            yield from (value.x, value.y, value.yaw)
        case Outline():
            yield from (number for point in value.points for number in point)
        case float():
            yield value
