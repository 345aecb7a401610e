"""A coarse reading of the map for one decision: where the robot can go, how far it is, and where rooms part."""

from functools import cached_property

import numpy as np
from scipy import ndimage
from skimage.graph import MCP_Geometric

from backend.messages.geometry import Point2, Pose
from backend.navigation.grid import FLOOR, LOW, UNKNOWN, WALL, Cells, Floats, Frame, Ints, Mask, grown, pooled, sample
from backend.navigation.occupancy import OccupancyMap
from backend.navigation.parameters import Parameters

_DOORWAY = 0.6  # metres: floor nearer than this to a wall does not hold a room together
_SQUEEZE = 4.0  # the cost of a cell without clearance, which is allowed only to get out of one


class Terrain:
    def __init__(self, chart: OccupancyMap, pose: Pose, parameters: Parameters) -> None:
        self.chart, self.pose, self._parameters = chart, pose, parameters
        self.frame = Frame(chart.frame.x, chart.frame.y, chart.frame.step * chart.factor)
        self.cells: Cells = pooled(chart.cells, chart.factor, np.maximum)
        self.seen: Mask = pooled(chart.seen, chart.factor, np.logical_or)
        self.start = self.frame.cell(pose.x, pose.y)
        self._search = MCP_Geometric(self._costs())
        self.distances: Floats = self._search.find_costs([self.start])[0] * self.frame.step
        self.reachable: Mask = np.isfinite(self.distances)

    def path_to(self, row: int, column: int) -> tuple[Point2, ...]:
        """Without the cell that the robot is in."""
        return tuple(self.frame.centre(*cell) for cell in self._search.traceback((row, column))[1:])

    def around(self, point: Point2, radius: float) -> tuple[Ints, Ints]:
        """The reachable cells within a square around a point."""
        (row, column), reach = self.frame.cell(*point), round(radius / self.frame.step)
        low, left = max(0, row - reach), max(0, column - reach)
        rows, columns = np.nonzero(self.reachable[low : max(0, row + reach + 1), left : max(0, column + reach + 1)])
        return rows + low, columns + left

    @cached_property
    def worth(self) -> Floats:
        """How likely each cell is to hold a target: bare floor less than furniture, and walls not at all."""
        return pooled(self._fine_worth, self.chart.factor, np.add)

    @cached_property
    def unseen(self) -> Floats:
        """`worth`, times the chance that a target there was missed."""
        return pooled(self.chart.unseen * self._fine_worth, self.chart.factor, np.add)

    @cached_property
    def _fine_worth(self) -> Floats:
        by_kind = np.array([1.0, self._parameters.bare_floor, 1.0, 0.0], np.float32) / self.chart.factor**2
        cells = self.chart.cells
        behind_a_wall = (cells == UNKNOWN) & grown(cells == WALL, self.chart.factor)
        worth: Floats = by_kind.take(cells) * ~(self.chart.barred | behind_a_wall)
        return worth

    @cached_property
    def frontier(self) -> Mask:
        """Reachable floor that has been seen, next to space that has not."""
        return self.reachable & self.seen & grown(~self.seen & (self.cells != WALL))

    @cached_property
    def rooms(self) -> Ints:
        """A number from 1 for each room: the floorplan's, or else of each wide space between narrow ways."""
        if self.chart.rooms.any():
            return pooled(self.chart.rooms, self.chart.factor, np.maximum)
        indoors = (self.cells != UNKNOWN) & (self.cells != WALL)
        wide = indoors & ~grown(self.cells == WALL, round(_DOORWAY / self.frame.step))
        cores, count = ndimage.label(wide)
        if not count:
            return np.ones(self.cells.shape, int)
        nearest = ndimage.distance_transform_edt(~wide, return_distances=False, return_indices=True)
        rooms: Ints = cores[nearest[0], nearest[1]]
        return rooms

    def rooms_at(self, points: Floats) -> Ints:
        return sample(self.rooms, *self.frame.cells(points[:, 0], points[:, 1]))

    def _costs(self) -> Floats:
        chart = self.chart
        margin = round((self._parameters.radius - self.frame.step / 2) / chart.frame.step)
        tight = pooled(grown((chart.cells >= LOW) | chart.barred, margin), chart.factor, np.logical_or)
        floor = (self.cells == FLOOR) & ~pooled(chart.barred, chart.factor, np.logical_or)
        costs = np.where(floor & ~tight, 1.0, -1.0)
        (row, column), out = self.start, 1 + round(self._parameters.radius / self.frame.step)
        near = np.s_[max(0, row - out) : row + out + 1, max(0, column - out) : column + out + 1]
        costs[near][(floor & tight)[near]] = _SQUEEZE
        costs[self.start] = 1.0
        return costs
