"""The parts of an animation that stand still: floors, walls cut off at hip height, stairs and the route."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from backend.messages.geometry import Box, Point2, Point3
from backend.messages.timeline import ORIGIN, Actor, Cuboid, Key, Marker, Part, Slab
from backend.service.drawing.emphasis import Emphasis
from backend.service.drawing.figurines import rounded, turned
from backend.service.drawing.picture import Picture
from backend.service.drawing.walking import is_flight
from backend.world.plane import Edge, along, direction, projected, walls

WALL_HEIGHT = 0.8
MOST_NO_GO_SIGNS = 40  # every no-go room is coloured, however many there are
_WALL, _FLOOR, _ROUTE = 0.08, 0.08, 0.07  # metres across
_IN_THE_WALL = 0.35
_TREADS = 12


def rooms(picture: Picture, spaces: Iterable[str], emphasis: Emphasis) -> Iterator[Actor]:
    for space in spaces:
        level = picture.level(space)
        colour = "no-go" if space in emphasis.no_go else "visited" if space in emphasis.visited else "floor"
        floor = Part(Slab(picture.outline(space).points, _FLOOR), (0, 0, -_FLOOR), colour=colour)
        standing = (_strip(edge, _WALL, 0, WALL_HEIGHT, "wall") for edge in wall_stretches(picture, space))
        yield Actor(f"room {space}", (floor, *standing), (Key(0, (0, 0, level)),), picture.names.short(space), level)


def wall_stretches(picture: Picture, space: str) -> Iterator[Edge]:
    """A room's walls, less its doorways."""
    ways = [picture.box(portal.id) for portal in picture.scene.portals_of(space) if not is_flight(picture, portal.id)]
    for wall in walls(picture.outline(space)):
        done, length = 0.0, math.dist(*wall)
        for start, end in (*sorted(_gaps(wall, ways)), (length, length)):
            if min(start, length) > done:
                yield along(wall, done), along(wall, min(start, length))
            done = max(done, end)


def flights(picture: Picture, portals: Iterable[str]) -> Iterator[Actor]:
    """Each is seen from both of its floors."""
    for portal in (portal for portal in portals if is_flight(picture, portal)):
        box = picture.box(portal)
        width, run, rise = box.size
        shares = [(n + 0.5) / _TREADS - 0.5 for n in range(_TREADS)]
        tread = Cuboid(rounded(width, 0.8 * run / _TREADS, 0.04))
        for level in {picture.level(space) for space in picture.scene.portals[portal].spaces}:
            above = level - box.centre[2]  # from the upper floor, the flight is a pattern on the ground
            heights = [above if above > 0 else share * rise for share in shares]
            parts = tuple(
                Part(tread, rounded(0, s * run, z), colour="wall") for s, z in zip(shares, heights, strict=True)
            )
            key = Key(0, box.centre, turned(box.yaw))
            yield Actor(f"stairs {portal} {level}", parts, (key,), picture.names.short(portal), level)


def route(way: Sequence[Point3]) -> Iterator[Actor]:
    for level in {point[2] for point in way}:
        edges = dict.fromkeys((a[:2], b[:2]) for a, b in pairwise(way) if a[2] == b[2] == level and a != b)
        parts = tuple(_strip(edge, _ROUTE, level + 0.02, 0.015, "route") for edge in edges)
        yield Actor(f"route {level}", parts, (Key(0, ORIGIN),), level=level)


def signs(picture: Picture, spaces: Iterable[str], emphasis: Emphasis) -> Iterator[Marker]:
    for space in spaces:
        if space not in emphasis.no_go:
            yield Marker(picture.room_tag(space), (*picture.middle(space), picture.level(space)), "muted")
    for place in sorted(emphasis.no_go)[:MOST_NO_GO_SIGNS]:
        spot = picture.middle(place) if place in picture.scene.spaces else picture.box(place).centre[:2]
        yield Marker(f"No-go: {picture.names.short(place)}", (*spot, picture.level(place)), radius=0.15)


def _gaps(wall: Edge, ways: Iterable[Box]) -> Iterator[Point2]:
    for box in ways:
        distance, off = projected(wall, box.centre[:2])
        if abs(off) <= _IN_THE_WALL and abs(math.sin(box.yaw - direction(wall))) < 0.5:
            yield distance - box.size[0] / 2, distance + box.size[0] / 2


def _strip(edge: Edge, width: float, base: float, height: float, colour: str) -> Part:
    length = math.dist(*edge)
    centre = rounded(*along(edge, length / 2), base + height / 2)
    return Part(Cuboid(rounded(length + width, width, height)), centre, turned(direction(edge)), colour)
