"""A storey of a laid-out scene, as cells."""

import math
from dataclasses import dataclass

import numpy as np
import shapely

from backend.messages.errors import InputError
from backend.messages.geometry import Box
from backend.messages.scene import Placement, Portal, PortalKind, Scene
from backend.navigation.grid import FLOOR, LOW, WALL, Cells, Frame, Ints, Mask, grown

MAX_SIDE = 150.0  # metres
CAMERA_HEIGHT = 1.4  # what is taller hides what is behind it
_STEP_OVER, _PASS_UNDER = 0.04, 1.2  # metres above the floor
_THROUGH = 0.25  # how far a doorway is cut beyond its box, to be sure of both faces of the wall


@dataclass(frozen=True, eq=False)
class Floorplan:
    frame: Frame
    cells: Cells  # a closed door is a wall, and so is all outside
    rooms: Ints  # 1 + the index in `spaces`; 0 outside
    barred: Mask  # no-go places and closed doors
    spaces: tuple[str, ...]

    def room_at(self, x: float, y: float) -> str | None:
        row, column = self.frame.cell(x, y)
        inside = 0 <= row < self.rooms.shape[0] and 0 <= column < self.rooms.shape[1]
        return self.spaces[self.rooms[row, column] - 1] if inside and self.rooms[row, column] else None


def floorplan(scene: Scene, storey: str, step: float, no_go: frozenset[str] = frozenset()) -> Floorplan:
    outlines = {s.id: np.array(s.outline.points) for s in scene.spaces.values() if s.storey == storey and s.outline}
    frame, rooms = _rooms(list(outlines.values()), step)
    numbers = {space: number for number, space in enumerate(outlines, 1)}
    cells = np.where(_edges(rooms) | (rooms == 0), WALL, FLOOR).astype(np.uint8)
    barred = np.isin(rooms, [numbers[space] for space in no_go if space in numbers])
    for portal in scene.portals.values():
        if portal.box and len(portal.spaces) > 1 and numbers.keys() >= set(portal.spaces):
            rows, columns = _doorway(frame, rooms, portal.box)
            ours = np.isin(rooms[rows, columns], [0, *(numbers[space] for space in portal.spaces)])
            doorway = rows[ours], columns[ours]
            if _is_passable(portal):
                cells[doorway] = FLOOR
                barred[doorway] |= portal.id in no_go
            else:  # a range finder may see through glass
                barred[doorway] |= cells[doorway] == WALL
    ground = scene.storeys[storey].elevation or 0.0
    for space in outlines:
        for thing in (scene.things[child] for child in scene.children(space)):
            if thing.box and thing.placement is Placement.FLOOR:
                _furnish(cells, frame, thing.box, ground)
    return Floorplan(frame, cells, rooms, barred, tuple(outlines))


def footprint(frame: Frame, shape: tuple[int, ...], box: Box, width: float, depth: float) -> tuple[Ints, Ints]:
    """The cells, not on the edge of the grid, whose centres lie in a rectangle placed and turned as the box is."""
    (x, y, _), reach = box.centre, math.hypot(width, depth) / 2
    low, high = frame.cell(x - reach, y - reach), frame.cell(x + reach, y + reach)
    down, across = (np.arange(max(1, low[axis]), min(shape[axis] - 1, high[axis] + 1)) for axis in (0, 1))
    cx, cy = frame.centres(down[:, None], across)
    cos, sin = math.cos(box.yaw), math.sin(box.yaw)
    along, back = (cx - x) * cos + (cy - y) * sin, (cy - y) * cos - (cx - x) * sin
    rows, columns = np.nonzero((np.abs(along) <= width / 2 + 1e-6) & (np.abs(back) <= depth / 2 + 1e-6))
    return down[rows], across[columns]


def _rooms(outlines: list[np.ndarray], step: float) -> tuple[Frame, Ints]:
    corners = np.concatenate(outlines)
    low, high = np.floor(corners.min(axis=0) / step - 2) * step, corners.max(axis=0) + 2 * step
    if (high - low).max() > MAX_SIDE:
        raise InputError(f"A storey is {(high - low).max():.0f} m across; a search covers at most {MAX_SIDE:g} m.")
    frame = Frame(float(low[0]), float(low[1]), step)
    rooms = np.zeros(np.ceil((high - low) / step).astype(int)[::-1], np.int16)
    for number, points in enumerate(outlines, 1):
        (top, left), (bottom, right) = frame.cell(*points.min(axis=0)), frame.cell(*points.max(axis=0))
        x, y = frame.centres(np.arange(top, bottom + 1)[:, None], np.arange(left, right + 1))
        rooms[top : bottom + 1, left : right + 1][shapely.intersects_xy(shapely.Polygon(points), x, y)] = number
    return frame, rooms


def _edges(rooms: Ints) -> Mask:
    """Cells beside another room, on both sides, so that no ray slips through a slanting wall."""
    edges = np.zeros(rooms.shape, bool)
    down, across = rooms[1:] != rooms[:-1], rooms[:, 1:] != rooms[:, :-1]
    edges[1:] |= down
    edges[:-1] |= down
    edges[:, 1:] |= across
    edges[:, :-1] |= across
    return edges


def _is_passable(portal: Portal) -> bool:
    return portal.kind is not PortalKind.DOOR or portal.is_open


def _doorway(frame: Frame, rooms: Ints, box: Box) -> tuple[Ints, Ints]:
    width, depth, _ = box.size
    if width >= depth:
        return footprint(frame, rooms.shape, box, width, depth + 2 * _THROUGH)
    return footprint(frame, rooms.shape, box, width + 2 * _THROUGH, depth)


def _furnish(cells: Cells, frame: Frame, box: Box, ground: float) -> None:
    (width, depth, height), middle = box.size, box.centre[2] - ground
    if middle + height / 2 > _STEP_OVER and middle - height / 2 < _PASS_UNDER:
        covered = footprint(frame, cells.shape, box, max(width, frame.step), max(depth, frame.step))
        cells[covered] = np.maximum(cells[covered], WALL if middle + height / 2 > CAMERA_HEIGHT else LOW)


def clear_floor(plan: Floorplan, radius: float) -> Mask:
    """Where the centre of a robot of this radius may be."""
    return ~grown((plan.cells != FLOOR) | plan.barred, round(radius / plan.frame.step))
