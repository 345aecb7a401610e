"""Reads the YAML format that people write by hand. docs/scene-format.md describes it."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from backend.formats import placing
from backend.formats import yaml_schema as schema
from backend.formats.defaults import (
    FLOOR_NAME,
    STATES,
    UNKNOWN_SIZE,
    category_of,
    loosely,
    typical_size,
    with_affordances,
    with_size,
)
from backend.formats.draft import Draft, Ids
from backend.formats.problems import Unreadable, choose_from, quoted
from backend.formats.yaml_schema import each
from backend.formats.yaml_tree import Fields, Items, Schema, convert, numbered
from backend.messages.body import Body
from backend.messages.geometry import Box, Outline, Point2, Pose
from backend.messages.scene import Affordance, Hand, Placement, Portal, PortalKind, Robot, Space, Storey, Thing
from backend.world import plane
from backend.world.consistency import MAX_NESTING

AFFORDANCES = {affordance.lower(): affordance for affordance in Affordance}
COUNTED = re.compile(r"(\d{1,9}) ?[x×] (.+)")


class Site(NamedTuple):
    """Where a list of things rests."""

    placement: Placement
    parent: str
    level: float | None  # the height that they rest at
    frame: Box | None  # what `offset` is measured from
    depth: int = 0


def read_yaml(tree: Any, name: str, folder: Path | None = None) -> Draft:
    """`name` is the building's, unless the file gives one. Model files are looked for in `folder`."""
    return _Reader(tree, name, folder).draft


def _stated_ids(tree: Any) -> Iterator[str]:
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, Fields):
            if isinstance(node.get("id"), str):
                yield node["id"]
            node = node.values()
        pending += (child for child in node if isinstance(child, Fields | Items))


def _pose(entry: schema.Turned, at: Point2) -> Pose:
    return Pose(*at, entry.angle or 0.0, entry.provenance)


class _Reader:
    def __init__(self, tree: Any, name: str, folder: Path | None) -> None:
        if not isinstance(tree, Fields):
            raise Unreadable("line 1", "This is not a scene.", "A scene has the key “rooms” or “floors”.")
        self.draft = Draft(name, ids=Ids(_stated_ids(tree)))
        self.folder = folder
        self.spaces: dict[str, Space] = {}
        self.called: dict[str, list[Space]] = defaultdict(list)
        self.levels: dict[str, float | None] = {}
        self.portals: set[str] = set()
        if scene := self.entry(tree, schema.SceneEntry, tree.start):
            self.scene(scene, tree.start)

    def entry(self, fields: Any, kind: type[Schema], line: int) -> Schema | None:
        entry, faults = convert(fields, kind, line)
        self.draft.problems += faults
        return entry

    def words(self, given: schema.Words, known: Collection[str], line: int) -> list[str]:
        words = [word.strip().lower() for word in each(given)]
        for word in words:
            if word not in known:
                self.draft.error(f"line {line}", f"{quoted(word)} is not known here.", choose_from(word, known))
        for pair in (("open", "closed"), ("on", "off")):
            if set(pair) <= set(words):
                self.draft.error(f"line {line}", f"It cannot be both {' and '.join(pair)}.", "Keep one.")
        return [word for word in words if word in known]

    def scene(self, scene: schema.SceneEntry, line: int) -> None:
        draft = self.draft
        draft.building = scene.building or draft.building
        draft.description, draft.suggestions = scene.description, each(scene.suggestions)
        draft.extra = frozenset(scene.facts)
        floors = [(self.entry(item, schema.FloorEntry, at), at) for item, at in numbered(scene.floors, line)]
        if scene.rooms and floors:
            draft.error(f"line {line}", "There are both “floors” and “rooms”.", "Move the rooms into a floor.")
        if scene.rooms:
            floors.append((schema.FloorEntry(floor=FLOOR_NAME, rooms=scene.rooms), line))
        storeys = [(floor, self.floor(floor, at), at) for floor, at in floors if floor]
        for level, storey, at in (*storeys, (scene, None, line)):
            lists = (level.doors, level.openings, level.stairs)
            for kind, items in zip(PortalKind, lists, strict=True):
                for item, item_line in numbered(items, at):
                    self.portal(kind, item, storey, item_line)
        if scene.robot is not None:
            self.robot(scene.robot, getattr(scene.robot, "start", line))

    def floor(self, floor: schema.FloorEntry, line: int) -> str:
        storey = Storey(floor.id or self.draft.ids.named(floor.floor or "floor"), floor.floor, floor.elevation)
        self.draft.add(storey, f"line {line}")
        self.levels[storey.id] = 0.0 if floor.elevation is None and not self.levels else floor.elevation
        for item, at in numbered(floor.rooms, line):
            if room := self.entry({"room": item} if isinstance(item, str) else item, schema.RoomEntry, at):
                self.room(room, storey.id, at)
        return storey.id

    def room(self, room: schema.RoomEntry, storey: str, line: int) -> None:
        if room.rect and room.outline:
            self.draft.error(f"line {line}", "The room has both “rect” and “outline”.", "Keep one.")
        points = placing.rectangle(*room.rect) if room.rect else room.outline
        outline = Outline(points, room.provenance) if points else None
        name = room.id or self.draft.ids.named(room.name or room.room)
        space = Space(name, category_of(room.room), storey, room.name, room.description, room.owner, outline)
        self.draft.add(space, f"line {line}")
        self.spaces[name] = space
        for words in {loosely(space.category), loosely(space.label)}:
            self.called[words].append(space)
        frame = Box((*plane.Rect.around(outline.points)[:2], 0.0), UNKNOWN_SIZE) if outline else None
        self.things(room.things, Site(Placement.FLOOR, name, self.levels[storey], frame), line)

    def space_called(self, words: str, storey: str | None, line: int) -> Space | None:
        """By name or category on the floor that lists it, else by id, else by name or category anywhere."""
        found = self.called.get(loosely(words), [])
        here = [space for space in found if space.storey == storey]
        exact = self.spaces.get(words)
        if len(here) == 1:
            return here[0]
        if exact or len(found) == 1:
            return exact or found[0]
        if found:
            fix = f"Give each a name, or use an id: {', '.join(space.id for space in found[:10])}."
            self.draft.error(f"line {line}", f"{len(found)} rooms are called {quoted(words)}.", fix)
        else:
            self.draft.error(f"line {line}", f"There is no room {quoted(words)}.", choose_from(words, self.spaces))
        return None

    def portal(self, kind: PortalKind, item: Any, storey: str | None, line: int) -> None:
        entry = self.entry({"between": item} if isinstance(item, list) else item, schema.PortalEntry, line)
        if entry is None:
            return
        states = self.words(entry.state, ("open", "closed", "locked"), line)
        found = [self.space_called(words, storey, line) for words in entry.between]
        if not (ends := [space for space in found if space]) or len(ends) < len(found):
            return
        name = entry.id or self.draft.ids.numbered(kind)
        is_open = "open" in states or not states
        box = self.portal_box(entry, ends[0], line)
        spaces = tuple(space.id for space in ends)
        portal = Portal(name, kind, spaces, is_open, "locked" in states, entry.name, entry.description, box)
        self.draft.add(portal, f"line {line}")
        self.portals.add(name)
        self.things(entry.things, Site(Placement.FLOOR, name, self.levels[ends[0].storey], box), line)

    def portal_box(self, entry: schema.PortalEntry, first: Space, line: int) -> Box | None:
        if entry.at is None:
            return None
        x, y, *z = entry.at
        size = entry.size or (entry.width, placing.DOOR_DEPTH, placing.DOOR_HEIGHT)
        yaw = entry.angle
        if yaw is None:
            yaw = placing.wall_direction(first.outline, (x, y)) if first.outline else 0.0
        height = z[0] if z else self.resting(self.levels[first.storey], size[2], line)
        return Box((x, y, height), size, yaw, entry.provenance)

    def resting(self, level: float | None, height: float, line: int) -> float:
        if level is None:
            fix = "Give its floor an “elevation” and its holder a position, or write “at: [x, y, z]”."
            self.draft.error(f"line {line}", "The height of this position is not known.", fix)
        return round((level or 0.0) + height / 2, 6)

    def robot(self, item: Any, line: int) -> None:
        entry = self.entry({"in": item} if isinstance(item, str) else item, schema.RobotEntry, line)
        if entry is None:
            return
        space = None if entry.place in self.portals else self.space_called(entry.place, None, line)
        if space is None and entry.place not in self.portals:
            space = next(iter(self.spaces.values()), None)  # reported already; the rest can still be checked
        ids = self.draft.ids
        listed = (ids.named("left hand"), ids.named("right hand")) if entry.hands is None else entry.hands
        hands = tuple(Hand(hand) if isinstance(hand, str) else Hand(hand.id, hand.holds) for hand in listed)
        name, pose = entry.id or ids.named("robot"), _pose(entry, entry.at) if entry.at else None
        near = frozenset(each(entry.near))
        robot = Robot(
            name,
            space.id if space else entry.place,
            hands,
            near,
            entry.description,
            pose,
            _located(entry.arm, self.folder),
        )
        self.draft.add(robot, f"line {line}")
        self.things(entry.carries, Site(Placement.HELD, name, None, None), line)

    def things(self, items: Any, site: Site, line: int) -> None:
        if items and site.depth >= MAX_NESTING:
            raise Unreadable(f"line {line}", f"Objects are nested more than {MAX_NESTING} deep.", "Flatten them.")
        for item, at in numbered(items, line):
            if isinstance(item, str):
                counted = COUNTED.fullmatch(item)
                item = {"thing": counted[2], "count": counted[1]} if counted else {"thing": item}
            if entry := self.entry(item, schema.ThingEntry, at):
                self.copies(entry, site, at)

    def copies(self, entry: schema.ThingEntry, site: Site, line: int) -> None:
        """The first shows how many entities each is, so too many are refused before they are made."""
        before = len(self.draft.entries)
        self.thing(entry, site, 0, line)
        if entry.count > 1:
            self.draft.make_room((entry.count - 1) * (len(self.draft.entries) - before), f"line {line}")
        for copy in range(1, entry.count):
            self.thing(entry, site, copy, line)

    def thing(self, entry: schema.ThingEntry, site: Site, copy: int, line: int) -> None:
        category, ids = category_of(entry.thing), self.draft.ids
        states = self.words(entry.state, STATES, line) if entry.state else []
        box = self.thing_box(entry, category, site, copy, line)
        thing = Thing(
            entry.id if entry.id and entry.count == 1 else ids.numbered(entry.id or category),
            category,
            site.placement,
            site.parent,
            is_open="open" in states,
            is_on="on" in states,
            label=entry.name,
            description=entry.description,
            owner=entry.owner,
            colour=entry.colour,
            material=entry.material,
            size=entry.size if isinstance(entry.size, tuple) and not box else None,
            box=box,
            stand=_stand(entry.stand, box),
            body=entry.body and _with_paths(entry.body, self.folder),
            assumed=frozenset({"size"} if box and not isinstance(entry.size, tuple) else ()),
        )
        self.draft.add(self.completed(thing, entry, states, line), f"line {line}")
        inside, above = (plane.bottom(box), plane.top(box)) if box else (None, None)
        self.things(entry.contains, Site(Placement.INSIDE, thing.id, inside, box, site.depth + 1), line)
        self.things(entry.on_top, Site(Placement.ON_TOP, thing.id, above, box, site.depth + 1), line)

    def completed(self, thing: Thing, entry: schema.ThingEntry, states: list[str], line: int) -> Thing:
        if entry.affords is None:
            thing = with_affordances(thing, schema.evident_from(states, entry.contains, entry.on_top))
        else:
            stated = self.words(entry.affords, AFFORDANCES, line)
            thing = replace(thing, affordances=frozenset(AFFORDANCES[word] for word in stated))
        if entry.size is None:
            thing = with_size(thing)
        return thing if entry.assumed is None else replace(thing, assumed=frozenset(each(entry.assumed)))

    def thing_box(self, entry: schema.ThingEntry, category: str, site: Site, copy: int, line: int) -> Box | None:
        dx, dy = (copy * entry.step[0], copy * entry.step[1]) if entry.step else (0.0, 0.0)
        yaw = entry.angle or 0.0
        if entry.at and entry.offset:
            self.draft.error(f"line {line}", "The object has both “at” and “offset”.", "Keep one.")
        if entry.at:
            x, y, z = entry.at[0] + dx, entry.at[1] + dy, entry.at[2:]
        elif entry.offset and site.frame:
            (x, y), z = plane.beside(site.frame, (entry.offset[0] + dx, entry.offset[1] + dy)), ()
            yaw += site.frame.yaw
        else:
            if entry.offset:
                cause = f"“offset” is measured from {quoted(site.parent)}, which has no position."
                self.draft.error(f"line {line}", cause, "Give it one, or remove the offset.")
            return None
        size = entry.size if isinstance(entry.size, tuple) else typical_size(category) or UNKNOWN_SIZE
        height = z[0] if z else self.resting(site.level, size[2] + 2 * entry.raised, line)
        return Box((x, y, height), size, yaw, entry.provenance)


def _stand(stand: Point2 | schema.PoseEntry | None, box: Box | None) -> Pose | None:
    """A bare point faces the thing."""
    if isinstance(stand, schema.PoseEntry):
        return _pose(stand, stand.at)
    if stand is None:
        return None
    return Pose(*stand, math.atan2(box.centre[1] - stand[1], box.centre[0] - stand[0]) if box else 0.0)


def _with_paths(body: Body, folder: Path | None) -> Body:
    return replace(body, model=body.model and _located(body.model, folder), arm=body.arm and _located(body.arm, folder))


def _located(name: str, folder: Path | None) -> str:
    """A stored scene outlives the working directory, so a file beside the scene gets its absolute path."""
    with suppress(OSError):  # a name too long to be a file's
        if folder and (folder / name).is_file():
            return str(folder / name)
    return name
