"""How the simulated building differs from the world model: what is gone, and what lies where nobody knows."""

import math
import random
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from backend.messages.geometry import Box, Point3
from backend.messages.scene import Affordance, Placement, Thing
from backend.navigation.floorplan import CAMERA_HEIGHT
from backend.navigation.grid import WALL, Floats
from backend.navigation.site import Level, Site, Spot

_ARM = 0.7  # metres: a hiding place is this near to floor that the robot can reach
_TRIES = 12


class Hidden(NamedTuple):
    category: str
    storey: str
    position: Point3
    parent: str  # the support, or the room if it lies on the floor


class Staging(NamedTuple):
    gone: frozenset[str] = frozenset()
    hidden: Hidden | None = None


def hide(category: str, site: Site, start: Spot, places: Collection[str], dice: random.Random) -> Hidden | None:
    """A spot in plain view on a support among `places`, or in a room among them, that the robot can get to.

    Every support is as likely as any other: no prior is consulted. The floor is the last resort.
    """
    scene, reached = site.scene, site.reach(start)
    supports = [
        (storey, thing)
        for storey in reached
        for thing, _ in site.level(storey).things
        if (thing.id in places or thing.parent in places) and _is_surface(thing, site.level(storey))
    ]
    dice.shuffle(supports)
    for storey, support in supports:
        level, room = site.level(storey), scene.place_of(support.id)
        for _ in range(_TRIES):
            assert support.box
            x, y, z = _point_on(support.box, dice)
            visible = level.plan.room_at(x, y) == room and level.plan.cells[level.plan.frame.cell(x, y)] != WALL
            if visible and math.isfinite(way_to(level, reached[storey], (x, y, z), _ARM)):
                return Hidden(category, storey, (x, y, z), support.id)
    for storey, distances in reached.items():
        level = site.level(storey)
        numbers = [number for number, space in enumerate(level.plan.spaces, 1) if space in places]
        if cells := np.argwhere(np.isin(level.plan.rooms, numbers) & np.isfinite(distances)).tolist():
            x, y = level.plan.frame.centre(*dice.choice(cells))
            return Hidden(category, storey, (x, y, level.ground + 0.02), level.plan.room_at(x, y) or "")
    return None


def way_to(level: Level, distances: Floats, position: Point3, within: float) -> float:
    """The least of `distances` over the cells of the position's own room that lie within so many metres of it."""
    frame, rooms = level.plan.frame, level.plan.rooms
    (row, column), reach = frame.cell(*position[:2]), math.ceil(within / frame.step)
    top, left = max(0, row - reach), max(0, column - reach)
    rows, columns = np.nonzero(rooms[top : row + reach + 1, left : column + reach + 1] == rooms[row, column])
    x, y = frame.centres(rows + top, columns + left)
    near = np.hypot(x - position[0], y - position[1]) <= within
    return float(distances[rows[near] + top, columns[near] + left].min(initial=math.inf))


def _is_surface(thing: Thing, level: Level) -> bool:
    if not thing.box or thing.placement is not Placement.FLOOR or Affordance.SUPPORT not in thing.affordances:
        return False
    return thing.box.centre[2] + thing.box.size[2] / 2 - level.ground < CAMERA_HEIGHT


def _point_on(box: Box, dice: random.Random) -> Point3:
    along, back = (dice.uniform(-0.4, 0.4) * side for side in box.size[:2])
    cos, sin, (x, y, z) = math.cos(box.yaw), math.sin(box.yaw), box.centre
    return x + along * cos - back * sin, y + along * sin + back * cos, z + box.size[2] / 2 + 0.02
