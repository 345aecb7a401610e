"""Plane geometry for putting rooms, doors and things in place. Too slight to load Shapely for."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from backend.messages.geometry import Box, Outline, Point2

Edge = tuple[Point2, Point2]
TOUCH = 1e-6  # what overlaps by less than this only touches


class Rect(NamedTuple):
    """A rectangle along the axes."""

    left: float
    front: float
    right: float
    back: float

    @classmethod
    def around(cls, points: Iterable[Point2]) -> "Rect":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @classmethod
    def at(cls, x: float, y: float, width: float, depth: float, yaw: float = 0.0) -> "Rect":
        """The bounds of a rectangle that is centred on (x, y) and turned by `yaw`."""
        cos, sin = abs(math.cos(yaw)), abs(math.sin(yaw))
        dx, dy = (cos * width + sin * depth) / 2, (sin * width + cos * depth) / 2
        return cls(x - dx, y - dy, x + dx, y + dy)

    @classmethod
    def under(cls, box: Box) -> "Rect":
        return cls.at(box.centre[0], box.centre[1], box.size[0], box.size[1], box.yaw)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def depth(self) -> float:
        return self.back - self.front

    @property
    def centre(self) -> Point2:
        return (self.left + self.right) / 2, (self.front + self.back) / 2

    @property
    def corners(self) -> tuple[Point2, ...]:
        """Anticlockwise from the lower left."""
        return (self.left, self.front), (self.right, self.front), (self.right, self.back), (self.left, self.back)

    def grown(self, margin: float) -> "Rect":
        return Rect(self.left - margin, self.front - margin, self.right + margin, self.back + margin)

    def common(self, other: "Rect") -> "Rect":
        """What both cover. Where they are apart, the width or depth is negative: minus the gap."""
        return Rect(max(self[0], other[0]), max(self[1], other[1]), min(self[2], other[2]), min(self[3], other[3]))

    def hits(self, others: Iterable["Rect"]) -> bool:
        left, front, right, back = self[0] + TOUCH, self[1] + TOUCH, self[2] - TOUCH, self[3] - TOUCH
        for a, b, c, d in others:  # noqa: SIM110 (twice as fast as `any`, and most of a layout's time)
            if a < right and c > left and b < back and d > front:
                return True
        return False


def beside(box: Box, offset: Point2) -> Point2:
    """The point at `offset` from the centre of `box`, along the box's own axes."""
    cos, sin = math.cos(box.yaw), math.sin(box.yaw)
    x, y, _ = box.centre
    return round(x + cos * offset[0] - sin * offset[1], 6), round(y + sin * offset[0] + cos * offset[1], 6)


def offset_from(box: Box, point: Point2) -> Point2:
    """The inverse of `beside`."""
    cos, sin = math.cos(box.yaw), math.sin(box.yaw)
    dx, dy = point[0] - box.centre[0], point[1] - box.centre[1]
    return cos * dx + sin * dy, cos * dy - sin * dx


def bottom(box: Box) -> float:
    return box.centre[2] - box.size[2] / 2


def top(box: Box) -> float:
    return box.centre[2] + box.size[2] / 2


def edges(outline: Outline) -> Iterator[Edge]:
    return zip(outline.points, (*outline.points[1:], outline.points[0]), strict=True)


def walls(outline: Outline) -> list[Edge]:
    """The edges that have a length, each directed so that the room is on its left."""
    found = [(a, b) for a, b in edges(outline) if a != b]
    anticlockwise = sum(ax * by - bx * ay for (ax, ay), (bx, by) in found) >= 0
    return found if anticlockwise else [(b, a) for a, b in reversed(found)]


def encloses(outline: Outline, point: Point2) -> bool:
    """By the even-odd rule."""
    x, y = point
    spanning = ((a, b) for a, b in edges(outline) if (a[1] > y) != (b[1] > y))
    return sum(ax + (y - ay) / (by - ay) * (bx - ax) > x for (ax, ay), (bx, by) in spanning) % 2 == 1


def direction(edge: Edge) -> float:
    (ax, ay), (bx, by) = edge
    return math.atan2(by - ay, bx - ax)


def along(edge: Edge, distance: float, inward: float = 0.0) -> Point2:
    """The point at `distance` from the start of an edge, and `inward` to its left."""
    (ax, ay), (bx, by) = edge
    length = math.dist(*edge) or 1.0
    dx, dy = (bx - ax) / length, (by - ay) / length
    return ax + dx * distance - dy * inward, ay + dy * distance + dx * inward


def projected(edge: Edge, point: Point2) -> Point2:
    """The inverse of `along`."""
    return offset_from(Box((*edge[0], 0.0), (0.0, 0.0, 0.0), direction(edge)), point)


def nearest_on(edge: Edge, point: Point2, margin: float = 0.0) -> Point2:
    """The point of an edge that is nearest to `point`, and `margin` from both ends if there is one."""
    length = math.dist(*edge)
    margin = min(margin, length / 2)
    return along(edge, min(length - margin, max(margin, projected(edge, point)[0])))
