"""The map of one storey: what is where, and how well each spot has been looked at."""

import math

import numpy as np

from backend.messages.errors import InputError
from backend.messages.geometry import Point2, Pose
from backend.messages.observation import Observation, Patch, Scan
from backend.navigation.floorplan import MAX_SIDE, Floorplan
from backend.navigation.grid import FLOOR, LOW, SYMBOLS, WALL, Cells, Floats, Frame, Ints, Mask, sample
from backend.navigation.parameters import Parameters

PLANNING_STEP = 0.2  # metres
_MARGIN = 1.6  # of unknown space kept around what was seen, for frontiers to look into
_CODES = bytes.maketrans(SYMBOLS, bytes(range(len(SYMBOLS))))

Readings = tuple[Floats, Floats, Cells]  # x, y and what is there


def clarity(distance: Floats, sight: float) -> Floats:
    """How good a look is: 1 up to half the detector's range, fading to nothing just beyond the whole."""
    return np.minimum(1.0, 1.7 - 1.4 * distance / sight) * (distance <= sight)


class OccupancyMap:
    """It grows as the robot goes. With a floorplan, it starts from what the world model expects."""

    def __init__(self, parameters: Parameters, start: Pose, plan: Floorplan | None = None) -> None:
        self._parameters = parameters
        step = parameters.resolution
        self.factor = max(1, round(PLANNING_STEP / step))
        self.frame = plan.frame if plan else Frame(start.x // step * step, start.y // step * step, step)
        self.cells: Cells = plan.cells.copy() if plan else np.zeros((0, 0), np.uint8)
        self.barred: Mask = plan.barred.copy() if plan else np.zeros((0, 0), bool)
        self.rooms: Ints = plan.rooms if plan else np.zeros((0, 0), np.int16)  # 0: none, or not known
        self.seen: Mask = np.zeros(self.cells.shape, bool)
        self.unseen: Floats = np.ones(self.cells.shape, np.float32)  # the chance that a target there was missed
        self._view: Floats = np.zeros(self.cells.shape, np.float32)  # the clarity of the latest look
        self._viewed: tuple[Ints, Ints] = np.zeros(0, int), np.zeros(0, int)
        self._cover(start.x, start.y, start.x, start.y)

    def integrate(self, observation: Observation, novelty: float = 1.0) -> None:
        """`novelty` is what this look counts for, after earlier ones from the same pose."""
        pose = observation.pose
        x, y, kinds = self._readings(observation)
        self._view[self._viewed] = 0
        self._cover(x.min(), y.min(), x.max(), y.max())
        rows, columns = self.frame.cells(x, y)
        for kind in (FLOOR, LOW, WALL):
            chosen = kinds == kind
            self.cells[rows[chosen], columns[chosen]] = kind
        self.seen[rows, columns] = True
        dx, dy = x - pose.x, y - pose.y
        distance = np.sqrt(dx * dx + dy * dy)
        edge = math.cos(math.radians(self._parameters.field_of_view) / 2)
        ahead = dx * math.cos(pose.yaw) + dy * math.sin(pose.yaw) >= edge * distance - 1e-9
        self._viewed = rows[ahead], columns[ahead]
        view = clarity(distance[ahead], self._parameters.sight)
        self._view[self._viewed] = view
        self.unseen[self._viewed] *= 1 - self._parameters.recall * novelty * view

    def view_of(self, x: float, y: float) -> float:
        """The clarity with which the latest look covered this spot."""
        (row, column), (height, width) = self.frame.cell(x, y), self._view.shape
        return float(self._view[row, column]) if 0 <= row < height and 0 <= column < width else 0.0

    def obstructs(self, path: tuple[Point2, ...]) -> bool:
        if not path:
            return False
        return bool((sample(self.cells, *self.frame.cells(*np.array(path).T)) >= LOW).any())

    def bar(self, point: Point2) -> None:
        """The robot cannot pass here, though nothing shows why."""
        self.barred[self.frame.cell(*point)] = True

    def in_sight(self, x: Floats, y: Floats, target: Point2) -> Mask:
        """From which of these points no wall hides the target. The last bit does not count: it may hang on one."""
        distance = np.maximum(np.hypot(target[0] - x, target[1] - y), 1e-6)
        along = np.linspace(0, 1, 32)[:, None] * np.maximum(0, 1 - 0.15 / distance)
        line = self.frame.cells(x + along * (target[0] - x), y + along * (target[1] - y))
        clear: Mask = ~(sample(self.cells, *line) == WALL).any(axis=0)
        return clear

    def _readings(self, observation: Observation) -> Readings:
        pose, step = observation.pose, self.frame.step
        parts: list[Readings] = [(np.array([pose.x]), np.array([pose.y]), np.array([FLOOR], np.uint8))]
        if observation.scan:
            parts.append(_swept(observation.scan, pose, step))
        if observation.patch:
            parts.append(_unpacked(observation.patch, step))
        x, y, kinds = (np.concatenate(part) for part in zip(*parts, strict=True))
        return x, y, kinds

    def _cover(self, left: float, bottom: float, right: float, top: float) -> None:
        """Grow until this rectangle and a margin fit, keeping the shape a multiple of the planning cell."""
        low, high = self.frame.cell(left - _MARGIN, bottom - _MARGIN), self.frame.cell(right + _MARGIN, top + _MARGIN)
        padding = []
        for first, last, size in zip(low, high, self.cells.shape, strict=True):
            before, after = max(0, -first), max(0, last + 1 - size)
            before += -before % self.factor
            padding.append((before, after + -(before + size + after) % self.factor))
            if (size + sum(padding[-1])) * self.frame.step > MAX_SIDE + 4 * _MARGIN:
                raise InputError(f"This observation would make the map more than {MAX_SIDE:g} m across.")
        if padding != [(0, 0), (0, 0)]:
            self.frame = self.frame.moved(-padding[0][0], -padding[1][0])
            self.cells, self.barred, self.rooms, self.seen, self._view = (
                _padded(grid, padding, 0) for grid in (self.cells, self.barred, self.rooms, self.seen, self._view)
            )
            self.unseen = _padded(self.unseen, padding, 1)


def _padded(grid: np.ndarray, padding: list[tuple[int, int]], fill: int) -> np.ndarray:
    (below, above), (left, right) = padding
    height, width = grid.shape
    larger = np.full((below + height + above, left + width + right), fill, grid.dtype)
    larger[below : below + height, left : left + width] = grid
    return larger


def _swept(scan: Scan, pose: Pose, step: float) -> Readings:
    ranges = np.array([reading or 0.0 for reading in scan.ranges])
    angles = (pose.yaw + scan.angle_min + scan.angle_increment * np.arange(len(ranges)))[ranges > 0]
    ranges = np.minimum(ranges[ranges > 0], scan.range_max)
    along = np.arange(0, ranges.max(initial=0), 0.7 * step)
    beams, samples = np.nonzero(along < ranges[:, None] - step / 2)
    hits = np.flatnonzero(ranges < scan.range_max)
    distances = np.concatenate([along[samples], ranges[hits]])
    beams = np.concatenate([beams, hits])
    kinds = np.repeat(np.array([FLOOR, WALL], np.uint8), [len(samples), len(hits)])
    return pose.x + distances * np.cos(angles)[beams], pose.y + distances * np.sin(angles)[beams], kinds


def _unpacked(patch: Patch, step: float) -> Readings:
    if len(set(map(len, patch.rows))) > 1:
        raise InputError("The rows of a patch must all have the same length.")
    if max(len(patch.rows), len(patch.rows[0])) * patch.resolution > MAX_SIDE:
        raise InputError(f"A patch may be at most {MAX_SIDE:g} m across.")
    cells = np.frombuffer("".join(patch.rows).encode().translate(_CODES), np.uint8)
    cells = cells.reshape(len(patch.rows), len(patch.rows[0]))
    split = math.ceil(patch.resolution / step - 1e-6)
    if split > 1:
        cells = cells.repeat(split, axis=0).repeat(split, axis=1)
    rows, columns = np.nonzero(cells)
    return *Frame(*patch.origin, patch.resolution / split).centres(rows, columns), cells[rows, columns]
