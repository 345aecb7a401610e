"""Places worth going to, from the generalised Voronoi graph and the frontiers, and what each would show."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.spatial.distance import cdist
from skimage.morphology import skeletonize

from backend.messages.belief import Landmark
from backend.messages.geometry import Point2
from backend.navigation.grid import UNKNOWN, WALL, Floats, Ints, Mask, sample
from backend.navigation.objects import ObjectLayer
from backend.navigation.occupancy import clarity
from backend.navigation.parameters import Parameters
from backend.navigation.terrain import Terrain

_KINDS = ("here", "frontier", "Voronoi")
_SPACING = 1.2  # metres between landmarks of one kind
_RAYS = 24
_VISITED = 0.6  # metres: a landmark this near to an earlier stop is the same place again
_AGAIN = 0.35  # what is left of the gain at such a place
_INTO_UNKNOWN = 0.7  # with this share of its gain beyond the map, a landmark belongs to no room


class Landmarks:
    """All the landmarks of one decision, as columns."""

    def __init__(
        self, terrain: Terrain, wanted: Floats, objects: ObjectLayer, visited: Sequence[Point2], parameters: Parameters
    ) -> None:
        """`wanted` is what it is worth to look at each cell."""
        self._terrain, self._parameters = terrain, parameters
        voronoi = skeletonize(terrain.reachable)  # type: ignore[no-untyped-call]
        spacing = round(_SPACING / terrain.frame.step)
        found = [np.array([terrain.start]), _thinned(terrain.frontier, spacing), _thinned(voronoi, spacing)]
        self.rows, self.columns = np.concatenate(found).T
        self.kinds = np.repeat(range(len(found)), [len(cells) for cells in found])
        self.points = np.column_stack(terrain.frame.centres(self.rows, self.columns))
        self.distances = terrain.distances[self.rows, self.columns]
        offsets = self.points - (terrain.pose.x, terrain.pose.y)
        bearings = np.arctan2(offsets[:, 1], offsets[:, 0]) - terrain.pose.yaw
        self.turns = np.arccos(np.cos(bearings))  # to face each
        self.turns[0] = math.pi / 2
        self._rays, self._unknown = self._look(wanted)
        fresh = _AGAIN ** _within(self.points, np.array(visited).reshape(-1, 2), _VISITED).sum(axis=1)
        self.spatial = self._rays.sum(axis=1) * fresh
        entropies = np.array([node.entropy for node in objects.nodes])
        self.semantic = _within(self.points, objects.positions, parameters.entropy_radius) @ entropies * fresh
        self.gains = parameters.spatial_weight * self.spatial + parameters.semantic_weight * self.semantic

    @property
    def is_frontier(self) -> Mask:
        frontier: Mask = self.kinds == _KINDS.index("frontier")
        return frontier

    @property
    def rooms(self) -> Ints:
        return np.where(self._unknown > _INTO_UNKNOWN, 0, self._terrain.rooms[self.rows, self.columns])

    def landmark(self, index: int, room: int) -> Landmark:
        figures = (float(column[index]) for column in (self.distances, self.spatial, self.semantic, self.gains))
        return Landmark(_KINDS[self.kinds[index]], tuple(self.points[index].tolist()), room, *figures)

    def headings(self, index: int) -> list[float]:
        """Which ways to face there, best first, until the rest is not worth a turn."""
        rays = self._rays[index].copy()
        windows = _windows(self._parameters.field_of_view)
        enough = rays.sum() * self._parameters.glance
        headings: list[float] = []
        while not headings or rays.sum() > enough:
            best = int((windows @ rays).argmax())
            headings.append(best * math.tau / _RAYS)
            rays *= 1 - windows[best].astype(bool)
        return headings

    def _look(self, wanted: Floats) -> tuple[Floats, Floats]:
        """I_spa of each ray of each landmark, and the share of each landmark's that lies beyond the map."""
        down, across, areas = _fan(self._parameters.sight, self._terrain.frame.step)
        rows, columns = self.rows[:, None, None] + down, self.columns[:, None, None] + across
        cells, worth = sample(self._terrain.cells, rows, columns), sample(wanted, rows, columns) * areas
        # A coarse cell can hold both a wall and what stands against it, so the first such cell still counts.
        worth[..., 1:] *= ~np.logical_or.accumulate(cells == WALL, axis=2)[..., :-1]
        rays = worth.sum(axis=2)
        return rays, (worth * (cells == UNKNOWN)).sum(axis=(1, 2)) / np.maximum(rays.sum(axis=1), 1e-9)


def _thinned(mask: Mask, spacing: int) -> Ints:
    """From each square of the grid, the marked cell nearest to its middle."""
    cells = np.argwhere(mask)
    squares, inside = np.divmod(cells, spacing)
    order = np.argsort(np.abs(inside - spacing / 2).sum(axis=1), kind="stable")
    _, first = np.unique((squares[:, 0] * mask.shape[1] + squares[:, 1])[order], return_index=True)
    return cells[order[first]]


def _within(points: Floats, others: Floats, radius: float) -> Mask:
    near: Mask = cdist(points, others[:, :2], "sqeuclidean") < radius**2
    return near


@cache
def _fan(sight: float, step: float) -> tuple[Ints, Ints, Floats]:
    """The cells along each ray, and the share of π·r_max² that each stands for, less where the view is poor."""
    angles, radii = np.arange(_RAYS)[:, None] * math.tau / _RAYS, np.arange(step, sight, step)
    areas = radii * step * math.tau / _RAYS * clarity(radii, sight) / (math.pi * sight**2)
    down, across = np.rint(np.sin(angles) * radii / step), np.rint(np.cos(angles) * radii / step)
    return down.astype(np.int32), across.astype(np.int32), areas.astype(np.float32)


@cache
def _windows(field_of_view: float) -> Floats:
    """For each heading, the rays in view, with a slight preference for the middle."""
    apart = np.abs((np.arange(_RAYS)[:, None] - np.arange(_RAYS) + _RAYS // 2) % _RAYS - _RAYS // 2) * 360 / _RAYS
    windows: Floats = (apart < field_of_view / 2) * (1 - apart / 1000)
    return windows
