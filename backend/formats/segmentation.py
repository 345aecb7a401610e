"""Splits the free cells of an occupancy grid into rooms, and finds the doorways between them.

Two cues part rooms: a neck in the free space (a watershed of the distance to the nearest obstacle), and two wall
ends that point at each other, which is how open-plan rooms are told apart. Cells are (row, column).
"""

# mypy: allow-untyped-calls
# (scikit-image says that it is typed, and mostly is not.)

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.spatial import KDTree
from skimage import draw, feature, measure, morphology, segmentation

Mask = NDArray[np.bool_]
Labels = NDArray[np.int32]

# In metres.
FURNITURE = 2.6  # an obstacle that stands free and is no longer than this is not a wall
NARROWEST = 0.3  # a gap that is narrower is a crack in a wall
WALL_END = 0.5  # the radius within which a wall's end has free space on three sides
WIDEST_OPENING = 8.0
SMALLEST_ROOM = 1.0  # square metres
NECK = 0.8  # a neck parts two rooms if it is at most this fraction of the width of the narrower one
AIM = math.cos(math.radians(15))


class Doorway(NamedTuple):
    rooms: tuple[int, int]
    ends: NDArray[np.float64]  # two cells


def rooms_in(free: Mask, cell: float, widest_door: float) -> Labels:
    """Each cell's room, from 1, or 0. `cell` is its side in metres; the grid's border must not be free."""
    floor = _floor(free, cell)
    parted = floor.copy()
    for start, end in _facing_wall_ends(floor, cell):
        parted[draw.line(*start, *end)] = False
    clearance = ndimage.distance_transform_edt(parted) * cell
    peaks = measure.label(morphology.local_maxima(clearance) & parted)
    basins = segmentation.watershed(-clearance, peaks, mask=parted)
    rooms = _merged(basins, clearance, cell, widest_door)
    rooms[np.bincount(rooms.ravel())[rooms] * cell**2 < SMALLEST_ROOM] = 0
    rooms = segmentation.expand_labels(rooms, 2) * floor
    numbered: Labels = measure.label(_without_rings(rooms).T, connectivity=1).T  # from left to right
    numbered[np.bincount(numbered.ravel())[numbered] * cell**2 < SMALLEST_ROOM / 2] = 0
    return np.unique(numbered, return_inverse=True)[1].reshape(free.shape).astype(np.int32)


def doorways_in(rooms: Labels, cell: float) -> Iterator[Doorway]:
    """One for each stretch of boundary that two rooms share."""
    pairs, first, second = _contacts(rooms)
    midpoints = (first + second) / 2
    for pair in np.unique(pairs, axis=0):
        points = midpoints[(pairs == pair).all(axis=1)]
        cells = (points - points.min(axis=0)).astype(int) // 2
        marked = np.zeros(cells.max(axis=0) + 1, bool)
        marked[tuple(cells.T)] = True
        stretches = ndimage.label(marked, np.ones((3, 3)))[0][tuple(cells.T)]
        for stretch in np.unique(stretches):
            ends = _extremes(points[stretches == stretch])
            if math.dist(*ends) * cell >= NARROWEST:
                yield Doorway((int(pair[0]), int(pair[1])), ends)


def _floor(free: Mask, cell: float) -> Mask:
    """The free space, without cracks and stray rays, and with the furniture that stands in it."""
    obstacles, count = ndimage.label(~free, np.ones((3, 3)))
    lengths = [max(part.stop - part.start for part in box) * cell for box in ndimage.find_objects(obstacles)]
    is_floor = np.array([True, *(length <= FURNITURE for length in lengths)])[: count + 1]
    is_floor[obstacles[0, 0]] = False
    side = max(round(NARROWEST / cell), 1)
    floor: Mask = ndimage.binary_opening(is_floor[obstacles], np.ones((side, side)))
    return floor


def _facing_wall_ends(floor: Mask, cell: float) -> Iterator[tuple[Any, Any]]:
    reach = max(round(WALL_END / cell), 2)
    openness = ndimage.uniform_filter(floor.astype(np.float32), 2 * reach + 1) * ~floor
    tips = feature.peak_local_max(openness, min_distance=reach, threshold_abs=0.79)
    if len(tips) < 2:
        return
    aims = np.array([_aim(floor, tip, reach) for tip in tips])
    used: set[int] = set()
    for a, b in sorted(KDTree(tips).query_pairs(WIDEST_OPENING / cell), key=lambda p: (math.dist(*tips[list(p)]), p)):
        towards = (tips[b] - tips[a]) / math.dist(tips[a], tips[b])
        facing = used.isdisjoint((a, b)) and min(aims[a] @ towards, -aims[b] @ towards) > AIM
        if facing and floor[draw.line(*tips[a], *tips[b])][reach // 2 : -(reach // 2)].all():
            used |= {a, b}
            yield tips[a], tips[b]


def _aim(floor: Mask, tip: NDArray[np.intp], reach: int) -> NDArray[np.float64]:
    """The way that a wall points at its end."""
    row, column = tip
    wall = np.argwhere(~floor[row - reach : row + reach + 1, column - reach : column + reach + 1]) - reach
    start, end = _extremes(wall.astype(float))
    along: NDArray[np.float64] = (end - start) / (math.dist(start, end) or 1.0)
    return -along if along @ wall.mean(axis=0) > 0 else along


def _extremes(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """The ends of the segment that best fits the points."""
    middle = points.mean(axis=0)
    axis = np.linalg.svd(points - middle, full_matrices=False)[2][0]
    along = (points - middle) @ axis
    return np.array([middle + along.min() * axis, middle + along.max() * axis])


def _contacts(labels: Labels) -> tuple[Labels, NDArray[np.intp], NDArray[np.intp]]:
    """Wherever neighbouring cells have different labels: the two labels in order, and the two cells."""
    firsts, seconds = [], []
    for step in ((1, 0), (0, 1)):
        here, there = labels[: len(labels) - step[0], : labels.shape[1] - step[1]], labels[step[0] :, step[1] :]
        firsts.append(np.argwhere((here != there) & (here > 0) & (there > 0)))
        seconds.append(firsts[-1] + step)
    first, second = np.concatenate(firsts), np.concatenate(seconds)
    return np.sort(np.column_stack([labels[tuple(first.T)], labels[tuple(second.T)]])), first, second


def _merged(basins: Labels, clearance: NDArray[np.float64], cell: float, widest_door: float) -> Labels:
    """Joins basins, widest pass first, unless the pass is a real neck between two real rooms."""
    pairs, first, second = _contacts(basins)
    passes = np.minimum(clearance[tuple(first.T)], clearance[tuple(second.T)])
    widest: dict[tuple[int, int], float] = {}
    for at in np.argsort(-passes, kind="stable"):
        widest.setdefault((pairs[at, 0], pairs[at, 1]), passes[at])
    area = np.bincount(basins.ravel()) * cell**2
    peak = np.zeros(len(area))
    np.maximum.at(peak, basins.ravel(), clearance.ravel())
    leader = np.arange(len(area), dtype=np.int32)

    def root(basin: int) -> int:
        while leader[basin] != basin:
            leader[basin] = leader[leader[basin]]
            basin = leader[basin]
        return basin

    for (one, other), width in widest.items():
        a, b = root(one), root(other)
        is_neck = 2 * width <= widest_door and width <= NECK * min(peak[a], peak[b])
        if a != b and not (is_neck and min(area[a], area[b]) >= SMALLEST_ROOM):
            leader[b], peak[a], area[a] = a, max(peak[a], peak[b]), area[a] + area[b]
    return np.array([root(basin) for basin in range(len(area))], np.int32)[basins]


def _without_rings(rooms: Labels) -> Labels:
    """An outline has no holes, so a corridor that runs right round other rooms is cut in two."""
    for room, box in enumerate(ndimage.find_objects(rooms), 1):
        if box is None:
            continue
        own = rooms[box] == room
        holes, _ = ndimage.label(ndimage.binary_fill_holes(own) & ~own)
        for hole in np.unique(holes[(holes > 0) & (rooms[box] > 0)]):
            column = int(np.argwhere(holes == hole)[:, 1].mean())
            rooms[box][:, column:][own[:, column:]] += rooms.max()
    return rooms
