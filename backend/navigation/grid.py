"""Square cells over a storey. Arrays are indexed [row, column], with rows along y."""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from backend.messages.geometry import Point2

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
Cells = NDArray[np.uint8]


class Cell(IntEnum):
    """In order of precedence, where several readings fall in one cell."""

    UNKNOWN = 0
    FLOOR = 1
    LOW = 2  # bars the way but not the view
    WALL = 3


# Plain integers, because NumPy compares with them several times faster than with members of an enumeration.
UNKNOWN, FLOOR, LOW, WALL = map(int, Cell)
SYMBOLS = b"?.o#"  # of each kind of cell, in a Patch


class Frame(NamedTuple):
    """The outer corner of cell [0, 0], and the side of a cell."""

    x: float
    y: float
    step: float

    def cell(self, x: float, y: float) -> tuple[int, int]:
        return int((y - self.y) // self.step), int((x - self.x) // self.step)

    def cells(self, x: ArrayLike, y: ArrayLike) -> tuple[Ints, Ints]:
        return (
            np.floor(np.subtract(y, self.y) / self.step).astype(np.intp),
            np.floor(np.subtract(x, self.x) / self.step).astype(np.intp),
        )

    def centre(self, row: int, column: int) -> Point2:
        return float(self.x + (column + 0.5) * self.step), float(self.y + (row + 0.5) * self.step)

    def centres(self, rows: Ints, columns: Ints) -> tuple[Floats, Floats]:
        return self.x + (columns + 0.5) * self.step, self.y + (rows + 0.5) * self.step

    def moved(self, rows: int, columns: int) -> "Frame":
        return Frame(self.x + columns * self.step, self.y + rows * self.step, self.step)


def sample(grid: NDArray[Any], rows: Ints, columns: Ints) -> NDArray[Any]:
    """The values at these cells. One beyond the edge has the value at the edge."""
    height, width = grid.shape
    flat = np.minimum(np.maximum(rows, 0), height - 1) * width + np.minimum(np.maximum(columns, 0), width - 1)
    values: NDArray[Any] = grid.take(flat)
    return values


def grown(mask: Mask, cells: int = 1) -> Mask:
    """Dilation by a square. Shifted slices are some ten times quicker than scipy's filters on maps of this size."""
    for _ in range(cells):
        tall = mask.copy()
        tall[1:] |= mask[:-1]
        tall[:-1] |= mask[1:]
        mask = tall.copy()
        mask[:, 1:] |= tall[:, :-1]
        mask[:, :-1] |= tall[:, 1:]
    return mask


def pooled(grid: NDArray[Any], factor: int, combine: np.ufunc) -> NDArray[Any]:
    """One value for each square of `factor` cells a side. The shape must be a multiple of it."""
    rows = grid[::factor]
    for offset in range(1, factor):
        rows = combine(rows, grid[offset::factor])
    squares = rows[:, ::factor]
    for offset in range(1, factor):
        squares = combine(squares, rows[:, offset::factor])
    return squares
