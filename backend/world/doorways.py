"""Boxes for doors, openings and stairs, from the outlines of the rooms that they join."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from backend.messages.geometry import Box, Outline, Point2, Provenance
from backend.messages.scene import PortalKind
from backend.world.plane import Edge, Rect, along, direction, nearest_on, projected, walls

_WIDTHS = {PortalKind.DOOR: 0.9, PortalKind.OPENING: 1.8, PortalKind.STAIRS: 1.2}
_DEPTH, _HEIGHT = 0.1, 2.0
_THICKEST_WALL = 0.45
_FLIGHT_WIDTH, _FLIGHT_RUN = 0.9, 2.6
_STEPS_RUN, _STEPS_RISE = 0.6, 0.15  # of stairs between rooms of one storey


class Ground(NamedTuple):
    outline: Outline
    elevation: float


def portal_box(kind: PortalKind, floors: list[Ground], others: list[Box]) -> Box:
    """`others` are the other portals of these rooms. A flight rises from the front of its box to the back."""
    low, high = min(floors, key=lambda floor: floor.elevation), max(floors, key=lambda floor: floor.elevation)
    if kind is PortalKind.STAIRS and high.elevation > low.elevation:
        boxes = list(_flights(low, high))
    else:
        boxes = list(_doorways(kind, floors[0], floors[-1]))
    taken = [approach(other) for other in others if not _stacked(other, boxes[0])]
    return next((box for box in boxes if not Rect.under(box).grown(0.1).hits(taken)), boxes[0])


def approach(box: Box) -> Rect:
    """The floor that must stay clear to pass through."""
    return Rect.at(box.centre[0], box.centre[1], box.size[0] + 0.1, box.size[1] + 1.7, box.yaw)


def _stacked(one: Box, other: Box) -> bool:
    """Whether both are flights, and one ends where the other starts: they can share a stairwell."""
    flights = min(one.size[2], other.size[2]) > _HEIGHT
    return flights and abs(one.centre[2] - other.centre[2]) > _HEIGHT


def _doorways(kind: PortalKind, first: Ground, second: Ground) -> Iterator[Box]:
    shared = [] if first is second else list(_shared_walls(first.outline, second.outline))
    if shared:
        stretches = sorted(shared, key=lambda edge: -math.dist(*edge))
        spots = [(edge, along(edge, share * math.dist(*edge))) for edge in stretches for share in (0.5, 0.25, 0.75)]
    else:
        target = Rect.around(second.outline.points).centre
        spots = [(edge, nearest_on(edge, target, 0.7)) for edge in walls(first.outline)]
        spots.sort(key=lambda spot: math.dist(spot[1], target))
    for edge, (x, y) in spots or [(((0.0, 0.0), (1.0, 0.0)), first.outline.points[0])]:
        width = min(_WIDTHS[kind], max(0.7, math.dist(*edge) - 0.4))
        depth, height = (_STEPS_RUN, _STEPS_RISE) if kind is PortalKind.STAIRS else (_DEPTH, _HEIGHT)
        centre = round(x, 3), round(y, 3), first.elevation + height / 2
        yield Box(centre, (width, depth, height), direction(edge) % math.pi, Provenance.SCHEMATIC)


def _shared_walls(first: Outline, second: Outline) -> Iterator[Edge]:
    """The stretches where two outlines run side by side, on the centre line of the wall between them."""
    others = walls(second)
    for wall in walls(first):
        for other in others:
            (a, off_a), (b, off_b) = projected(wall, other[0]), projected(wall, other[1])
            start, end = max(0.0, min(a, b)), min(math.dist(*wall), max(a, b))
            if max(abs(off_a), abs(off_b)) <= _THICKEST_WALL and end - start >= 0.6:
                yield along(wall, start, (off_a + off_b) / 4), along(wall, end, (off_a + off_b) / 4)


def _flights(low: Ground, high: Ground) -> Iterator[Box]:
    """Along a side of the floor that both rooms cover, or else of the lower room."""
    room = Rect.around(low.outline.points)
    common = room.common(Rect.around(high.outline.points))
    rise = high.elevation - low.elevation
    for area in (common, room) if min(common.width, common.depth) >= 1.4 else (room,):
        for wall in sorted(walls(Outline(area.corners)), key=lambda edge: -math.dist(*edge)):
            length = math.dist(*wall)
            run = min(_FLIGHT_RUN, max(0.8, length - 0.9))
            x, y = _rounded(along(wall, length / 2, _FLIGHT_WIDTH / 2))
            centre = x, y, low.elevation + rise / 2
            yield Box(centre, (_FLIGHT_WIDTH, run, rise), direction(wall) - math.pi / 2, Provenance.SCHEMATIC)


def _rounded(point: Point2) -> Point2:
    return round(point[0], 3), round(point[1], 3)
