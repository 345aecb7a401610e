"""Geometry for whatever a scene does not measure, so that any scene can be drawn, searched and rehearsed."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from msgspec.structs import replace

from backend.messages.geometry import Box, Outline, Point2, Pose, Provenance
from backend.messages.scene import Placement, Portal, PortalKind, Scene, Space, Storey, Thing
from backend.world.doorways import Ground, approach, portal_box
from backend.world.floorplan import Room, floor_plan, snapped
from backend.world.furnishing import Floor, priority
from backend.world.plane import Rect, beside, bottom, encloses, top
from backend.world.stowing import Shelves, scatter, size_of
from backend.world.taxonomy import taxonomy

STOREY_HEIGHT = 3.0
_FLOOR_PER_FURNITURE = 3.6  # square metres of room for each one that furniture covers
_WALL_PER_DOOR = 1.8
_ROBOT_RADIUS = 0.25
_CARRYING_HEIGHT = 0.9

Loads = Mapping[str, list[Thing]]  # what rests directly in or on each holder


def laid_out(scene: Scene) -> Scene:
    """The scene with an elevation for every storey, an outline for every space and a box for every portal and thing.

    What it adds is marked schematic, and what was there stays. The one exception is the load of a movable holder
    that has no box: it goes with the holder. Rooms and fixed furniture do not depend on where movable things are.
    """
    scene = replace(scene, storeys=_with_elevations(scene.storeys))
    scene = replace(scene, spaces=scene.spaces | _outlined(scene))
    scene = replace(scene, portals=_with_boxes(scene))
    places = (place for place in (*scene.spaces, *scene.portals) if scene.children(place))
    boxed = {
        thing.id: thing for place in places for thing in _furnished(*_floor(scene, place), _contents(scene, place))
    }
    scene = replace(scene, things=scene.things | boxed)
    return scene.updated(things=_carried(scene)) if scene.children(scene.robot.id) else scene


def standing_point(scene: Scene, entity: str) -> Pose:
    """Where the robot stands in a laid-out scene: in a space or portal, facing a thing, or (for its own id) now."""
    if entity == scene.robot.id:
        return scene.robot.pose or standing_point(scene, scene.robot.place)
    if entity in scene.portals:
        box = _known(scene.portals[entity].box)
        return Pose(box.centre[0], box.centre[1], box.yaw + math.pi / 2, box.provenance)
    if entity in scene.spaces:
        return Pose(*_first_clear(scene, entity, _from_the_middle(scene.spaces[entity])), 0.0, Provenance.SCHEMATIC)
    nest = [scene.things[entity], *scene.holders(entity)]
    if stand := next((thing.stand for thing in nest if thing.stand), None):
        return stand
    if nest[-1].parent not in scene.spaces:
        return standing_point(scene, nest[-1].parent)
    target = _known(nest[0].box).centre[:2]
    around = _around(
        _known(nest[-1].box), target, front_first=nest[0] is nest[-1] or nest[-2].placement is Placement.INSIDE
    )
    x, y = _first_clear(scene, nest[-1].parent, around + _from_the_middle(scene.spaces[nest[-1].parent], target))
    return Pose(x, y, math.atan2(target[1] - y, target[0] - x), Provenance.SCHEMATIC)


def _known(box: Box | None) -> Box:
    if box is None:
        raise ValueError("the scene is not laid out")
    return box


def _ground(scene: Scene, space: str) -> Ground:
    outline, elevation = scene.spaces[space].outline, scene.storeys[scene.spaces[space].storey].elevation
    if outline is None or elevation is None:
        raise ValueError("the scene is not laid out")
    return Ground(outline, elevation)


def _with_elevations(storeys: dict[str, Storey]) -> dict[str, Storey]:
    """Those that are missing are evenly spaced between the known ones, or a storey's height apart beyond them."""
    known = [(n, storey.elevation) for n, storey in enumerate(storeys.values()) if storey.elevation is not None]

    def elevation(n: int) -> float:
        below, above = [pair for pair in known if pair[0] <= n][-1:], [pair for pair in known if pair[0] > n][:1]
        level, height = (below or above or [(0, 0.0)])[0]
        rise = (above[0][1] - height) / (above[0][0] - level) if below and above else STOREY_HEIGHT
        return height + (n - level) * rise

    return {key: replace(storey, elevation=elevation(n)) for n, (key, storey) in enumerate(storeys.items())}


def _outlined(scene: Scene) -> dict[str, Space]:
    """Storey by storey from the lowest, so that stairs can arrive above where they start."""
    by_storey = defaultdict(list)
    for key in sorted(scene.spaces):
        by_storey[scene.spaces[key].storey].append(scene.spaces[key])
    bounds = {space.id: Rect.around(space.outline.points) for space in scene.spaces.values() if space.outline}
    for spaces in (by_storey[storey] for storey in scene.storeys):
        if any(space.outline is None for space in spaces):
            bounds |= floor_plan(
                tuple(_room(scene, space, bounds) for space in spaces), len(scene.spaces) + len(scene.portals)
            )
    missing = (space for space in scene.spaces.values() if space.outline is None)
    return {each.id: replace(each, outline=Outline(bounds[each.id].corners, Provenance.SCHEMATIC)) for each in missing}


def _room(scene: Scene, space: Space, bounds: dict[str, Rect]) -> Room:
    joined = sorted({other for portal in scene.portals_of(space.id) for other in portal.spaces} - {space.id})
    neighbours = tuple(other for other in joined if scene.spaces[other].storey == space.storey)
    over = tuple(bounds[other] for other in joined if other not in neighbours and other in bounds)
    known = bounds.get(space.id) or _around_contents(scene, space)
    return Room(space.id, *_room_size(scene, space, len(joined)), neighbours, over, known)


def _around_contents(scene: Scene, space: Space) -> Rect | None:
    boxes = [box for thing in scene.contents(space.id) if (box := scene.things[thing].box)]
    return Rect.around(corner for box in boxes for corner in Rect.under(box).corners).grown(0.8) if boxes else None


def _room_size(scene: Scene, space: Space, doors: int) -> Point2:
    """Typical of its category, but with floor for its fixed furniture and wall for its doors."""
    width, depth, _ = (taxonomy().classify(space.category, room=True) or taxonomy().concepts["room"]).size
    fixed = [size_of(thing) for key in scene.children(space.id) if not (thing := scene.things[key]).is_movable]
    needed = _FLOOR_PER_FURNITURE * math.fsum(size[0] * size[1] for size in fixed) + 1.5 * doors + 2
    scale = math.sqrt(max(1.0, needed / (width * depth)))
    return snapped(max(width * scale, _WALL_PER_DOOR * (doors - 1), 2.0)), snapped(max(depth * scale, 2.0))


def _with_boxes(scene: Scene) -> dict[str, Portal]:
    """Doors go first, and stairs keep out of their way."""
    portals = dict(scene.portals)
    missing = [portal for portal in portals.values() if portal.box is None]
    for portal in sorted(missing, key=lambda portal: (portal.kind, portal.id)):
        others = (portals[other.id].box for space in portal.spaces for other in scene.portals_of(space))
        grounds = [_ground(scene, space) for space in portal.spaces]
        box = portal_box(portal.kind, grounds, [other for other in others if other])
        portals[portal.id] = replace(portal, box=box)
    return portals


def _contents(scene: Scene, place: str) -> tuple[Thing, ...]:
    return tuple(map(scene.things.__getitem__, scene.contents(place)))


def _loads(contents: Iterable[Thing]) -> Loads:
    loads = defaultdict(list)
    for thing in contents:
        loads[thing.parent].append(thing)
    return loads


@lru_cache(maxsize=2048)
def _furnished(ground: Ground, portals: tuple[Box, ...], contents: tuple[Thing, ...]) -> tuple[Thing, ...]:
    """The things in a place that were given a box. A change to a scene leaves most of its places as they were."""
    loads = _loads(contents)
    things = loads[contents[0].parent]
    pinned = {thing.id: box for thing in things if (box := thing.box or _beneath_load(thing, loads, ground.elevation))}
    if len(pinned) < len(things):
        floor = Floor(*ground, portals)
        for thing in sorted(things, key=lambda thing: (thing.id not in pinned, priority(thing))):
            if thing.id in pinned:
                floor.occupy(thing, pinned[thing.id])
            else:
                pinned[thing.id] = floor.place(thing)
    return tuple(boxed for thing in things for boxed in _loaded(loads, thing, pinned[thing.id], afresh=False))


def _floor(scene: Scene, place: str) -> tuple[Ground, tuple[Box, ...]]:
    """With the portals that furniture must keep clear of."""
    if place in scene.spaces:
        return _ground(scene, place), tuple(_known(portal.box) for portal in scene.portals_of(place))
    box = _known(scene.portals[place].box)
    return Ground(Outline(approach(box).corners), bottom(box)), ()


def _beneath_load(thing: Thing, loads: Loads, level: float) -> Box | None:
    """A table that was not measured is under the mug that was."""
    load = [] if thing.is_movable else [child for child in loads[thing.id] if child.box]
    if not load:
        return None
    bounds = Rect.around(corner for child in load for corner in Rect.under(_known(child.box)).corners)
    width, depth, height = size_of(thing)
    on_top = [bottom(_known(child.box)) - level for child in load if child.placement is Placement.ON_TOP]
    height = max(0.02, min(on_top, default=height))
    size = max(width, bounds.width), max(depth, bounds.depth), height
    return Box((*bounds.centre, level + height / 2), size, 0.0, Provenance.SCHEMATIC)


def _loaded(loads: Loads, holder: Thing, box: Box, afresh: bool) -> Iterator[Thing]:
    """The holder at `box` and all that is in and on it, where they had no box or must be placed `afresh`."""
    if holder.box is not box:
        yield replace(holder, box=box)
    afresh = afresh or (holder.box is None and holder.is_movable)
    load = loads[holder.id]
    for inside in (True, False) if load else ():
        things = [thing for thing in load if (thing.placement is Placement.INSIDE) == inside]
        boxes = {} if afresh else {thing.id: thing.box for thing in things if thing.box}
        if len(boxes) < len(things):
            shelves = Shelves(holder, box, inside)
            for known in boxes.values():
                shelves.occupy(known)
            unplaced = (
                replace(each, size=each.box.size) if each.box else each for each in things if each.id not in boxes
            )
            boxes |= {thing.id: shelves.place(thing) for thing in sorted(unplaced, key=priority)}
        for thing in things:
            yield from _loaded(loads, thing, boxes[thing.id], afresh)


def _carried(scene: Scene) -> Iterator[Thing]:
    pose = standing_point(scene, scene.robot.id)
    level = (scene.storeys[scene.storey_of(scene.robot.id)].elevation or 0.0) + _CARRYING_HEIGHT
    robot = Box((pose.x, pose.y, level), (0.0, 0.0, 0.0), pose.yaw)
    loads = _loads(_contents(scene, scene.robot.id))
    held = loads[scene.robot.id]
    for n, thing in enumerate(held):
        size = size_of(thing)
        x, y = beside(robot, (_ROBOT_RADIUS + size[0] / 2, 0.4 * (n - (len(held) - 1) / 2)))
        box = thing.box or Box((x, y, level + size[2] / 2), size, pose.yaw, Provenance.SCHEMATIC)
        yield from _loaded(loads, thing, box, afresh=False)


def _around(box: Box, target: Point2, front_first: bool) -> list[Point2]:
    """Points an arm's length from the sides of a box, nearest to the target first."""
    x, y = (side / 2 + _ROBOT_RADIUS + 0.2 for side in box.size[:2])
    shares = (0.0, -0.3, 0.3, -0.6, 0.6, -1.0, 1.0)
    front = [(share * x, -y) for share in shares]
    others = [offset for share in shares for offset in ((share * x, y), (x, share * y), (-x, share * y))]
    groups = (front, others) if front_first else (front + others,)
    placed = ([beside(box, offset) for offset in group] for group in groups)
    return [point for group in placed for point in sorted(group, key=lambda point: math.dist(point, target))]


def _from_the_middle(space: Space, middle: Point2 | None = None) -> list[Point2]:
    bounds = Rect.around(space.outline.points if space.outline else [(0.0, 0.0)])
    spread = (point for _, point in zip(range(150), scatter(""), strict=False))
    points = [bounds.centre, *((bounds.left + u * bounds.width, bounds.front + v * bounds.depth) for u, v in spread)]
    return sorted(points, key=lambda point: math.dist(point, middle or bounds.centre))


def _first_clear(scene: Scene, space: str, points: list[Point2]) -> Point2:
    """The first point with room for the robot; failing that, the first that is in the room at all."""
    outline, level = _ground(scene, space)
    boxes = [_known(scene.things[key].box) for key in scene.children(space)]
    boxes += [box for portal in scene.portals_of(space) if portal.kind is PortalKind.STAIRS and (box := portal.box)]
    solids = [Rect.under(box) for box in boxes if top(box) > level + 0.2 and bottom(box) < level + 1.3]
    for point in points:
        body = Rect(*point, *point).grown(_ROBOT_RADIUS)
        if not body.hits(solids) and all(encloses(outline, corner) for corner in body.corners):
            return point
    return next((point for point in points if encloses(outline, point)), points[0])
