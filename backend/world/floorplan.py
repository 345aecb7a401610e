"""Outlines for rooms of which only the connections are known.

Rooms are rectangles, added one at a time beside those they open on to, where they touch the most neighbours and
keep the storey compact. The best of several such attempts is kept, and slivers between rooms are then closed.
"""

import math
import random
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from backend.messages.geometry import Point2
from backend.world.plane import TOUCH, Rect

DOORWAY = 1.4  # the least wall that two rooms must share for a door
_GRID = 0.5
_WIDEST_SLIVER = 2.0
_EFFORT = 1200  # attempts times the places (rooms and portals) of the building
_MANY, _STRETCH = 14, 12.0  # with more neighbours than this, only so many metres each way are tried
_HUB, _APRON = 4, 4.0  # a room with this many neighbours still to come wants so many metres round it
_MISSED = 100.0  # the cost of a door between rooms that do not touch; other costs are about a metre each


class Room(NamedTuple):
    id: str
    width: float
    depth: float
    neighbours: tuple[str, ...]  # on this storey
    over: tuple[Rect, ...] = ()  # the rooms on other storeys that it has stairs to
    known: Rect | None = None  # its bounds, if it is not ours to place


@lru_cache(maxsize=256)
def floor_plan(rooms: tuple[Room, ...], places: int) -> dict[str, Rect]:
    """The bounds of every room of one storey. The more `places` the building has, the fewer attempts are made."""
    attempts = (_Attempt(rooms, seed) for seed in range(max(1, min(24, _EFFORT // places))))
    best = min(attempts, key=_Attempt.cost)
    best.close_slivers()
    return best.placed


def _shared_wall(one: Rect, other: Rect) -> float:
    left, front, right, back = one
    if abs(left - other[2]) < TOUCH or abs(right - other[0]) < TOUCH:
        return max(0.0, min(back, other[3]) - max(front, other[1]))
    if abs(front - other[3]) < TOUCH or abs(back - other[1]) < TOUCH:
        return max(0.0, min(right, other[2]) - max(left, other[0]))
    return 0.0


def _misalignment(room: Rect, over: tuple[Rect, ...]) -> float:
    """How far a room is from having floor for a flight of stairs in common with each room that it has stairs to."""
    commons = (sorted((common.width, common.depth)) for common in map(room.common, over))
    return sum(3 * (max(0.0, 2.0 - narrow) + max(0.0, 3.0 - long)) for narrow, long in commons)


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
        if any(room.over for room in rooms) and not any(room.known for room in rooms):
            self.line_up()

    def line_up(self) -> None:
        """Turn, mirror and shift the storey so that its stairs best meet those of the others."""
        landings = [room for room in self.rooms.values() if room.over]
        moves = [
            _onto(self.placed[room.id], room.over[0], swap, flip)
            for room in landings[:3]
            for swap in (False, True)
            for flip in ((1, 1), (-1, 1), (1, -1), (-1, -1))
        ]
        move = min(moves, key=lambda move: sum(_misalignment(move(self.placed[r.id]), r.over) for r in landings))
        placed, self.placed, self.bounds, self.cells = self.placed, {}, None, {}
        for room, rect in placed.items():
            self.add(room, move(rect))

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
        """Beside a neighbour or over its stairs; failing that, beside any room near those; or else at the edge."""
        if self.bounds is None and not room.over:
            return Rect(0.0, 0.0, room.width, room.depth)
        anchors = [self.stretch(other) for other in room.neighbours if other in self.placed][:4]
        if not anchors and not room.over:  # it opens on to nothing so far, so any free wall will do
            anchors = list(islice(reversed(self.placed.values()), 5))
        reach = max(room.width, room.depth) + 2 * _APRON * (len(room.neighbours) > _HUB)
        nearby = {key: rect for anchor in anchors or room.over for key, rect in self.around(anchor, reach).items()}
        rects = list(nearby.values())
        free = (
            [spot for spot in (_beside(room, anchors, rects) if anchors else _above(room)) if not spot.hits(rects)]
            or [spot for spot in _beside(room, rects, []) if not spot.hits(self.around(spot, 0.0).values())]
            or list(_beside(room, [self.bounds] if self.bounds else [], []))
        )
        return min(free, key=self.judge(room, nearby))

    def stretch(self, room: str) -> Rect:
        """The part of a room that its next neighbour may adjoin. A long corridor fills from one end."""
        rect, neighbours = self.placed[room], self.rooms[room].neighbours
        if len(neighbours) <= _MANY:
            return rect
        done = sum(each in self.placed for each in neighbours) / len(neighbours)
        x, y = snapped(done * rect.width) + rect.left, snapped(done * rect.depth) + rect.front
        return rect.common(Rect(x, y, x, y).grown(_STRETCH))

    def judge(self, room: Room, nearby: Mapping[str, Rect]) -> Callable[[Rect], float]:
        """What it costs to put a room somewhere."""
        later = [self.rooms[each] for each in room.neighbours if each not in self.placed]
        partners = {self.placed[each] for other in later for each in other.neighbours[:_MANY] if each in self.placed}
        # A shared wall makes the plan compact, unless either room still needs its walls for other neighbours.
        contacts = [
            (rect, other in room.neighbours, 0.25 * min(4, len(later) + self.waiting_for(other, room)) - 0.4)
            for other, rect in nearby.items()
        ]

        # A hub keeps a room's depth clear around itself, and out of what other hubs keep clear.
        hubs = {other for other in nearby if self.waiting_for(other, room) >= _HUB}
        crowd = [rect.grown(_APRON * (other in hubs)) for other, rect in nearby.items()] if len(later) >= _HUB else []

        def cost(spot: Rect) -> float:
            total = self.random.random() * 1.5 + _misalignment(spot, room.over) + self.sprawl(spot)
            total += 0.4 * sum(_common_area(spot.grown(_APRON), rect) for rect in crowd)
            for rect, joined, per_metre in contacts:
                wall = _shared_wall(spot, rect)
                total += _MISSED + _gap(spot, rect) if joined and wall < DOORWAY else per_metre * wall
            return total + sum(2 * _gap(spot, partner) for partner in partners)

        return cost

    def waiting_for(self, room: str, besides: Room) -> int:
        return sum(each not in self.placed and each != besides.id for each in self.rooms[room].neighbours)

    def sprawl(self, spot: Rect) -> float:
        left, front, right, back = self.bounds or spot
        width, depth = max(right, spot[2]) - min(left, spot[0]), max(back, spot[3]) - min(front, spot[1])
        return 0.45 * (width + depth + abs(width - 1.3 * depth) / 3)

    def cost(self) -> float:
        assert self.bounds
        total = self.bounds.width * self.bounds.depth / 8
        for room in self.rooms.values():
            rect = self.placed[room.id]
            total += sum(_MISSED for other in room.neighbours if _shared_wall(rect, self.placed[other]) < DOORWAY)
            total += 2 * _misalignment(rect, room.over)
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


def _onto(room: Rect, target: Rect, swap: bool, flip: tuple[int, int]) -> Callable[[Rect], Rect]:
    """The symmetry of the plane that swaps and flips the axes so, and puts a corner of `room` on that of `target`."""

    def turned(rect: Rect) -> Rect:
        return Rect.around((flip[0] * corner[swap], flip[1] * corner[not swap]) for corner in (rect[:2], rect[2:]))

    dx, dy = target.left - turned(room).left, target.front - turned(room).front
    return lambda rect: Rect.around((x + dx, y + dy) for x, y in turned(rect).corners)


def _common_area(one: Rect, other: Rect) -> float:
    common = one.common(other)
    return max(0.0, common.width) * max(0.0, common.depth)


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


def _beside(room: Room, anchors: list[Rect], nearby: list[Rect]) -> Iterator[Rect]:
    """The places against a wall of an anchor where the room lines up with it, or with another room that it touches."""
    for anchor in anchors:
        lines = [anchor, *(rect for rect in nearby if _shared_wall(anchor, rect))]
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
