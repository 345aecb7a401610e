"""Splitting and joining rooms, to correct those that a map proposed."""

import math
from typing import Any

import shapely
from msgspec.structs import replace
from shapely import ops

from backend.formats import placing
from backend.formats.draft import ids_of
from backend.formats.outlines import outline_of, polygon_of
from backend.messages.errors import InputError
from backend.messages.geometry import Outline, Point2
from backend.messages.scene import Portal, PortalKind, Scene, Space
from backend.world import plane
from backend.world.naming import Names

OVERSHOOT = 0.6  # metres: a cut that stops this short of a wall still reaches it
WALL = 0.1  # metres: rooms this close to a doorway touch there
SLIVER = 0.5  # square metres


def split_room(scene: Scene, start: Point2, end: Point2) -> Scene:
    """Cut the room that the line crosses in two, joined by an opening. The smaller part is the new room."""
    middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
    found = [(s, s.outline) for s in scene.spaces.values() if s.outline and plane.encloses(s.outline, middle)]
    if len(found) != 1 or start == end:
        raise InputError("A cut must run across one room, from wall to wall.")
    ((room, outline),) = found
    stretch = 1 + 2 * OVERSHOOT / math.dist(start, end)
    line = shapely.affinity.scale(shapely.LineString([start, end]), stretch, stretch)
    parts = sorted(ops.split(polygon_of(outline), line).geoms, key=lambda part: -part.area)
    if len(parts) < 2 or parts[1].area < SLIVER:
        raise InputError(f"That line does not cut {Names(scene).of(room.id)} in two. Draw it from wall to wall.")
    cut_off, kept = parts[1], shapely.union_all([parts[0], *parts[2:]])
    name = ids_of(scene).numbered("room")
    new = Space(name, "room", room.storey, name.replace("_", " ").title(), outline=_like(outline, cut_off))
    ends = shapely.get_coordinates(line & cut_off.buffer(1e-6)).tolist()
    frame = placing.doorway(tuple(ends[0]), tuple(ends[-1]), scene.storeys[room.storey].elevation or 0.0)
    opening = Portal(ids_of(scene).numbered("doorway"), PortalKind.OPENING, (room.id, name), box=frame)
    scene = _handed_over(scene, room.id, name, cut_off, kept).updated(portals=[opening])
    return replace(scene, spaces=scene.spaces | {room.id: replace(room, outline=_like(outline, kept)), name: new})


def join_rooms(scene: Scene, kept: str, absorbed: str) -> Scene:
    """Make two neighbouring rooms one, without the doorways between them."""
    first, second = scene.spaces[kept], scene.spaces[absorbed]
    between = {portal.id for portal in scene.portals_of(kept) if set(portal.spaces) == {kept, absorbed}}
    if not between or first.storey != second.storey:
        names = Names(scene)
        raise InputError(f"Only neighbours can be joined, and {names.of(kept)} does not lead to {names.of(absorbed)}.")
    outline = first.outline or second.outline
    if first.outline and second.outline:
        frames = [shapely.Polygon(placing.corners(box)) for id in between if (box := scene.portals[id].box)]
        shapes = [polygon_of(first.outline), polygon_of(second.outline), *frames]
        grown = shapely.union_all([shape.buffer(WALL, join_style="mitre") for shape in shapes])
        outline = _like(first.outline, grown.buffer(-WALL, join_style="mitre"))
    gone = between | {absorbed}
    portals = (_leading(portal, absorbed, kept) for portal in scene.portals.values() if portal.id not in gone)
    return replace(
        scene,
        spaces={
            id: replace(s, outline=outline) if id == kept else s for id, s in scene.spaces.items() if id != absorbed
        },
        portals={portal.id: portal for portal in portals},
        things={id: replace(t, parent=kept) if t.parent in gone else t for id, t in scene.things.items()},
        robot=replace(scene.robot, place=kept) if scene.robot.place in gone else scene.robot,
    )


def _like(outline: Outline, shape: Any) -> Outline | None:
    return outline_of(shape, 0.01, outline.provenance)


def _leading(portal: Portal, old: str, new: str) -> Portal:
    return replace(portal, spaces=tuple(dict.fromkeys(new if space == old else space for space in portal.spaces)))


def _handed_over(scene: Scene, old: str, new: str, cut_off: Any, kept: Any) -> Scene:
    """Whatever is nearer the part that was cut off now belongs to it."""

    def goes(x: float, y: float, *_: float) -> bool:
        return bool(cut_off.distance(shapely.Point(x, y)) < kept.distance(shapely.Point(x, y)))

    standing, robot = (scene.things[id] for id in scene.children(old)), scene.robot
    return scene.updated(
        things=[replace(thing, parent=new) for thing in standing if thing.box and goes(*thing.box.centre)],
        portals=[_leading(p, old, new) for p in scene.portals_of(old) if p.box and goes(*p.box.centre)],
        robot=replace(robot, place=new)
        if robot.place == old and robot.pose and goes(robot.pose.x, robot.pose.y)
        else None,
    )
