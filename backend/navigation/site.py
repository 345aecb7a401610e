"""A building as it really is, for the simulator. The navigator never sees this."""

import heapq
import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import ndimage
from skimage.graph import MCP_Geometric

from backend.messages.errors import InputError
from backend.messages.geometry import Point2, Point3
from backend.messages.scene import Scene, Thing
from backend.navigation.briefing import in_plain_view
from backend.navigation.floorplan import clear_floor, floorplan
from backend.navigation.grid import FLOOR, WALL, Floats, Ints, Mask

STEP = 0.1  # metres
STAIRS = 5.0  # metres of travel for a flight


class Spot(NamedTuple):
    storey: str
    x: float
    y: float


class Level:
    """One storey."""

    def __init__(self, scene: Scene, storey: str, no_go: frozenset[str], radius: float) -> None:
        self.plan = floorplan(scene, storey, STEP, no_go)
        self.ground = scene.storeys[storey].elevation or 0.0
        self.clear = clear_floor(self.plan, radius)
        self._windows = ndimage.find_objects(self.plan.rooms, len(self.plan.spaces))
        self.things = [(thing, self.surface(scene, thing)) for thing in in_plain_view(scene, storey) if thing.box]

    def surface(self, scene: Scene, thing: Thing) -> Point3:
        """Where a camera sees a thing: at its centre, or on the room's side of the wall or tall furniture there."""
        assert thing.box
        x, y, z = thing.box.centre
        room, (row, column) = scene.place_of(thing.id), self.plan.frame.cell(x, y)
        if self.plan.room_at(x, y) == room and self.plan.cells[row, column] != WALL:
            return x, y, z
        rows, columns = self._cells_of(room)
        free = self.plan.cells[rows, columns] != WALL
        return *(self._nearest(rows[free], columns[free], x, y) or (x, y)), z

    def standing(self, space: str, x: float, y: float) -> Point2 | None:
        """The nearest spot in a room's largest stretch of clear floor."""
        rows, columns = self._cells_of(space)
        stretches = self._stretches[rows, columns]
        if not stretches.any():
            return None
        largest = stretches == np.bincount(stretches[stretches > 0]).argmax()
        return self._nearest(rows[largest], columns[largest], x, y)

    def _cells_of(self, space: str) -> tuple[Ints, Ints]:
        index = self.plan.spaces.index(space)
        window = self._windows[index] or np.s_[0:0, 0:0]  # a room may be smaller than a cell
        rows, columns = np.nonzero(self.plan.rooms[window] == index + 1)
        return rows + window[0].start, columns + window[1].start

    def _nearest(self, rows: Ints, columns: Ints, x: float, y: float) -> Point2 | None:
        xs, ys = self.plan.frame.centres(rows, columns)
        if not len(xs):
            return None
        best = int(((xs - x) ** 2 + (ys - y) ** 2).argmin())
        return float(xs[best]), float(ys[best])

    def walk(self, start: Point2) -> Floats:
        """The distance to every cell."""
        costs = np.where(self.clear, 1.0, -1.0)
        row, column = self.plan.frame.cell(*start)
        near = np.s_[max(0, row - 3) : row + 4, max(0, column - 3) : column + 4]
        costs[near][self.plan.cells[near] == FLOOR] = 1.0
        search = MCP_Geometric(costs)
        distances: Floats = search.find_costs([(row, column)])[0] * STEP
        return distances

    def in_room(self, space: str) -> Mask:
        inside: Mask = self.plan.rooms == self.plan.spaces.index(space) + 1
        return inside

    @cached_property
    def _stretches(self) -> np.ndarray:
        stretches: np.ndarray = ndimage.label(self.clear, np.ones((3, 3)))[0]
        return stretches


class Site:
    """The scene must be laid out. Storeys are rasterised when the robot first needs them."""

    def __init__(self, scene: Scene, no_go: frozenset[str] = frozenset(), radius: float = 0.2) -> None:
        self.scene, self._no_go, self._radius = scene, no_go, radius
        self._levels: dict[str, Level] = {}

    def level(self, storey: str) -> Level:
        if storey not in self._levels:
            self._levels[storey] = Level(self.scene, storey, self._no_go, self._radius)
        return self._levels[storey]

    def stand(self, space: str, near: Point2 | None = None) -> Spot:
        """Clear floor in a room, near a point or else its middle."""
        room = self.scene.spaces[space]
        assert room.outline
        spot = self.level(room.storey).standing(space, *(near or np.mean(room.outline.points, axis=0)))
        if not spot:
            raise InputError(f"The robot has no clear floor to stand on in “{space}”.")
        return Spot(room.storey, *spot)

    def arrivals(self, start: Spot) -> Iterator[tuple[Spot, Floats]]:
        """Each stretch of floor within reach, nearest first: where the robot enters it, and how far each cell is."""
        reached: list[tuple[str, Floats]] = []
        queue = [(0.0, start)]
        while queue:
            so_far, spot = heapq.heappop(queue)
            level = self.level(spot.storey)
            cell = level.plan.frame.cell(spot.x, spot.y)
            if not any(storey == spot.storey and math.isfinite(earlier[cell]) for storey, earlier in reached):
                distances = level.walk(spot[1:]) + so_far
                reached.append((spot.storey, distances))
                yield spot, distances
                for foot, head in self._flights(spot.storey):
                    if math.isfinite(distance := float(distances[level.plan.frame.cell(foot.x, foot.y)])):
                        heapq.heappush(queue, (distance + STAIRS, head))

    def reach(self, start: Spot) -> dict[str, Floats]:
        """The distance to every cell of each storey that can be reached."""
        reached: dict[str, Floats] = {}
        for spot, distances in self.arrivals(start):
            reached[spot.storey] = np.minimum(distances, reached.get(spot.storey, distances))
        return reached

    def _flights(self, storey: str) -> Iterator[tuple[Spot, Spot]]:
        for portal in self.scene.portals.values():
            here = [space for space in portal.spaces if self.scene.spaces[space].storey == storey]
            if here and portal.box and portal.is_open and portal.id not in self._no_go:
                for there in portal.spaces:
                    if there not in here and there not in self._no_go:
                        foot, head = (self._landing(space, portal.box.centre) for space in (here[0], there))
                        if foot and head:
                            yield foot, head

    def _landing(self, space: str, near: Point3) -> Spot | None:
        storey = self.scene.spaces[space].storey
        spot = self.level(storey).standing(space, *near[:2])
        return spot and Spot(storey, *spot)
