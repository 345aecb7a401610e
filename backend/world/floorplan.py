"""Outlines for rooms of which only the connections are known.

Rooms are rectangles, added one at a time beside those they open on to, where they touch the most neighbours and
keep the storey compact. The best of several such attempts is kept, and slivers between rooms are then closed.
"""

import math
import random
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from backend.messages.geometry import Point2
from backend.world.plane import TOUCH, Rect

DOORWAY = 1.4  # the least wall that two rooms must share for a door
_GRID = 0.5
_WIDEST_SLIVER = 2.0
_PLACINGS = 240  # rooms placed over all attempts at a storey, so that a large one gets a single attempt
_MISSED = 100.0  # the cost of a door between rooms that do not touch; other costs are about a metre each


class Room(NamedTuple):
    id: str
    width: float
    depth: float
    neighbours: tuple[str, ...]  # on this storey
    over: tuple[Rect, ...] = ()  # the rooms on other storeys that it has stairs to
    known: Rect | None = None  # its bounds, if it is not ours to place


@lru_cache(maxsize=256)
def floor_plan(rooms: tuple[Room, ...]) -> dict[str, Rect]:
    """The bounds of every room of one storey."""
    attempts = (_Attempt(rooms, seed) for seed in range(max(1, min(24, _PLACINGS // len(rooms)))))
    best = min(attempts, key=_Attempt.cost)
    best.close_slivers()
    return best.placed


def _shared_wall(one: Rect, other: Rect) -> float:
    across = min(one[2], other[2]) - max(one[0], other[0])
    deep = min(one[3], other[3]) - max(one[1], other[1])
    return max(across, deep) if abs(min(across, deep)) < TOUCH else 0.0


class _Attempt:
    def __init__(self, rooms: tuple[Room, ...], seed: int) -> None:
        self.rooms = {room.id: room for room in rooms}
        self.random = random.Random(seed)
        self.placed: dict[str, Rect] = {}
        self.bounds: Rect | None = None
        self.cells: dict[tuple[int, int], list[str]] = {}
        for room in rooms:
            if room.known:
                self.add(room.id, room.known)
        for room in self.order():
            self.add(room.id, self.best_place(room))

    def add(self, room: str, rect: Rect) -> None:
        self.placed[room] = rect
        self.bounds = Rect.around((*rect.corners, *(self.bounds or rect).corners))
        for cell in _cells(rect):
            self.cells.setdefault(cell, []).append(room)

    def around(self, rect: Rect, reach: float) -> dict[str, Rect]:
        return {room: self.placed[room] for cell in _cells(rect.grown(reach)) for room in self.cells.get(cell, ())}

    def order(self) -> Iterator[Room]:
        """Next is the room with most neighbours in place, so that loops close early; then a hub before a leaf."""
        waiting = {room.id: self.random.random() * 2 + len(room.neighbours) for room in self.rooms.values()}
        starts = sorted(waiting, key=lambda room: (not self.rooms[room].over, -waiting[room]))
        fringe: dict[str, int] = {}
        for room in self.placed:
            self.extend(fringe, room)
        for start in starts:
            while fringe or start not in self.placed:
                room = max(fringe, key=lambda each: (fringe[each], waiting[each]), default=start)
                fringe.pop(room, None)
                yield self.rooms[room]
                self.extend(fringe, room)

    def extend(self, fringe: dict[str, int], room: str) -> None:
        for neighbour in self.rooms[room].neighbours:
            if neighbour not in self.placed:
                fringe[neighbour] = fringe.get(neighbour, 0) + 1

    def best_place(self, room: Room) -> Rect:
        anchors = [self.placed[other] for other in room.neighbours if other in self.placed]
        nearby = {key: rect for anchor in anchors or room.over for key, rect in self.around(anchor, room.width).items()}
        if self.bounds is None and not room.over:
            return Rect(0.0, 0.0, room.width, room.depth)
        first = _beside(room, anchors, nearby) if anchors else _above(room)
        second = _beside(room, list(nearby.values()), {})
        for spots in (first, second):
            if free := [
                spot for spot in spots if not spot.hits(nearby.values() if spots is first else self.near(spot))
            ]:
                return min(free, key=lambda spot: self.cost_of(room, spot, nearby))
        assert self.bounds
        return min(_beside(room, [self.bounds], {}), key=lambda spot: self.cost_of(room, spot, nearby))

    def near(self, spot: Rect) -> list[Rect]:
        return list(self.around(spot, 0.0).values())

    def cost_of(self, room: Room, spot: Rect, nearby: Mapping[str, Rect]) -> float:
        cost = self.random.random() * 1.5 + sum(0.7 * math.dist(spot.centre, below.centre) for below in room.over)
        for other, rect in nearby.items():
            wall = _shared_wall(spot, rect)
            if other in room.neighbours:
                cost += -0.2 * wall if wall >= DOORWAY else _MISSED + math.dist(spot.centre, rect.centre)
            elif wall:
                waiting = any(each not in self.placed for each in self.rooms[other].neighbours)
                cost += 0.4 * wall if waiting else -0.5 * wall  # leave its walls to the rooms that need them
        for later in (self.rooms[each] for each in room.neighbours if each not in self.placed):
            partners = (self.placed[each] for each in later.neighbours if each in self.placed)
            cost += sum(2 * _gap(spot, partner) for partner in partners)
        left, front, right, back = self.bounds or spot
        width, depth = max(right, spot[2]) - min(left, spot[0]), max(back, spot[3]) - min(front, spot[1])
        return cost + 0.6 * (width + depth + abs(width - 1.3 * depth) / 3)

    def cost(self) -> float:
        assert self.bounds
        total = self.bounds.width * self.bounds.depth / 8
        for room in self.rooms.values():
            rect = self.placed[room.id]
            total += sum(_MISSED for other in room.neighbours if _shared_wall(rect, self.placed[other]) < DOORWAY)
            total += sum(math.dist(rect.centre, below.centre) for below in room.over)
        return total

    def close_slivers(self) -> None:
        """Push each wall out to the next room, or to the edge of the storey, if that is close."""
        for room in sorted(self.rooms.values(), key=lambda room: -room.width * room.depth):
            for side in () if room.known else range(4):
                rect = self.placed[room.id]
                if TOUCH < (gap := self.gap_beyond(rect, side)) <= _WIDEST_SLIVER:
                    sides = list(rect)
                    sides[side] += gap if side > 1 else -gap
                    self.add(room.id, Rect(*sides))

    def gap_beyond(self, rect: Rect, side: int) -> float:
        assert self.bounds
        outward, across = (1 if side > 1 else -1), 1 - side % 2
        gaps = [outward * (self.bounds[side] - rect[side])]
        for other in self.around(rect, _WIDEST_SLIVER).values():
            facing = min(rect[across + 2], other[across + 2]) - max(rect[across], other[across]) > TOUCH
            if facing and (gap := outward * (other[(side + 2) % 4] - rect[side])) > -TOUCH:
                gaps.append(gap)
        return min(gaps)


def snapped(length: float) -> float:
    return max(1, round(length / _GRID)) * _GRID


def _cells(rect: Rect, size: float = 8.0) -> Iterator[tuple[int, int]]:
    """The squares of a coarse grid that a rectangle meets, for finding what is near."""
    left, front, right, back = (math.floor(side / size) for side in rect)
    return ((x, y) for x in range(left, right + 1) for y in range(front, back + 1))


def _gap(one: Rect, other: Rect) -> float:
    common = one.common(other)
    return max(0.0, -common.width) + max(0.0, -common.depth)


def _turns(room: Room) -> list[Point2]:
    return sorted({(room.width, room.depth), (room.depth, room.width)})


def _above(room: Room) -> Iterator[Rect]:
    for below in room.over:
        for width, depth in _turns(room):
            for x in (below.left, below.right - width):
                for y in (below.front, below.back - depth):
                    yield Rect(x, y, x + width, y + depth)


def _beside(room: Room, anchors: list[Rect], nearby: Mapping[str, Rect]) -> Iterator[Rect]:
    """The places against a wall of an anchor where the room lines up with it, or with another room that it touches."""
    for anchor in anchors:
        lines = [anchor, *(rect for rect in nearby.values() if _gap(anchor, rect) < TOUCH)]
        for width, depth in _turns(room):
            for x in _starts(anchor.left, anchor.right, width, {side for rect in lines for side in rect[::2]}):
                yield Rect(x, anchor.back, x + width, anchor.back + depth)
                yield Rect(x, anchor.front - depth, x + width, anchor.front)
            for y in _starts(anchor.front, anchor.back, depth, {side for rect in lines for side in rect[1::2]}):
                yield Rect(anchor.right, y, anchor.right + width, y + depth)
                yield Rect(anchor.left - width, y, anchor.left, y + depth)


def _starts(low: float, high: float, length: float, lines: set[float]) -> list[float]:
    starts = {*lines, *(line - length for line in lines), low + 1.5 - length, high - 1.5}
    needed = min(DOORWAY, high - low) - TOUCH
    return sorted(start for start in starts if min(high, start + length) - max(low, start) >= needed)
