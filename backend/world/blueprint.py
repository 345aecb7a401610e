"""The shell of a generated building: on each storey, rooms on both sides of hallways, with stairs at the ends."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from backend.messages.geometry import Outline
from backend.messages.scene import Portal, PortalKind, Space
from backend.world.plane import Rect

_ROOM_DEPTH, _HALL_WIDTH, _BAY = 4.6, 2.0, 4.4
_STAIR_WIDTH, _STAIR_DEPTH = 3.0, 4.6
_WING = 2 * _ROOM_DEPTH + _HALL_WIDTH
_CLOSED = 0.4  # the share of doors
_OPEN_PLAN = ("kitchen", "dining room", "living room")


class Wanted(NamedTuple):
    category: str
    width: float
    joins_previous: bool  # it has a door to the room before it, as well as to the hallway


class Numbering:
    """Ids such as `mug_12`."""

    def __init__(self) -> None:
        self._used: Counter[str] = Counter()

    def __call__(self, category: str) -> str:
        self._used[category] += 1
        return f"{category.lower().replace(' ', '_')}_{self._used[category]}"


class Shell:
    """Spaces with outlines, and the portals between them. Every storey has as many rooms, so the stairs line up."""

    def __init__(self, storeys: Mapping[str, list[Wanted]], chance: random.Random, number: Numbering) -> None:
        self.spaces: dict[str, Space] = {}
        self.portals: dict[str, Portal] = {}
        self._chance, self._number = chance, number
        rooms = len(next(iter(storeys.values())))
        blocks = math.ceil(rooms / 6)
        self._per_side = math.ceil(rooms / blocks / 2)
        self._columns = math.ceil(math.sqrt(blocks))
        stairwells = [self._storey(storey, wanted, len(storeys) > 1) for storey, wanted in storeys.items()]
        for below, above in pairwise(stairwells):
            for pair in zip(below, above, strict=True):
                self._join(PortalKind.STAIRS, *pair)

    def _storey(self, storey: str, wanted: list[Wanted], has_stairs: bool) -> list[str]:
        """Builds one storey, and gives its stairwells."""
        size = 2 * self._per_side
        blocks = enumerate(_batches(wanted, size))
        halls = [self._block(storey, rooms, *divmod(n, self._columns)) for n, rooms in blocks]
        wings = [halls[start : start + self._columns] for start in range(0, len(halls), self._columns)]
        for wing in wings:
            for pair in pairwise(wing):
                self._join(PortalKind.OPENING, *pair)
        west = self._spine(storey, [wing[0] for wing in wings], -_HALL_WIDTH)
        length = self._columns * self._per_side * _BAY
        full = [wing[-1] for wing in wings if len(wing) == self._columns]
        east = self._spine(storey, full, length)
        if not has_stairs:
            return []
        ends = [(west, self._bounds(west).left - _STAIR_WIDTH), (east, self._bounds(east).right)]
        return [self._stairwell(storey, hall, left) for hall, left in ends[: 2 if len(wanted) > 3 else 1]]

    def _block(self, storey: str, rooms: list[Wanted], wing: int, column: int) -> str:
        length = self._per_side * _BAY
        left, front = round(column * length, 1), round(wing * _WING, 1)
        hall = self._space("hallway", storey, left, front, length, _HALL_WIDTH)
        for row, y in zip(_batches(rooms, self._per_side), (front + _HALL_WIDTH, front - _ROOM_DEPTH), strict=False):
            widths = [room.width * self._chance.uniform(0.9, 1.1) for room in row]
            scale = _BAY * len(row) / sum(widths)
            walls = [round(left + scale * sum(widths[:n]), 1) for n in range(len(row) + 1)]
            previous = None
            for room, (x, right) in zip(row, pairwise(walls), strict=True):
                space = self._space(room.category, storey, x, y, right - x, _ROOM_DEPTH)
                self._join(PortalKind.DOOR, hall, space)
                if previous and room.joins_previous:
                    self._join(PortalKind.OPENING if room.category in _OPEN_PLAN else PortalKind.DOOR, previous, space)
                previous = space
        return hall

    def _spine(self, storey: str, halls: list[str], left: float) -> str:
        """A hallway across the ends of several wings. One wing needs none."""
        if len(halls) == 1:
            return halls[0]
        spine = self._space("hallway", storey, left, 0.0, _HALL_WIDTH, (len(halls) - 1) * _WING + _HALL_WIDTH)
        for hall in halls:
            self._join(PortalKind.DOOR, spine, hall)
        return spine

    def _stairwell(self, storey: str, hall: str, left: float) -> str:
        stairwell = self._space("staircase", storey, left, (_HALL_WIDTH - _STAIR_DEPTH) / 2, _STAIR_WIDTH, _STAIR_DEPTH)
        self._join(PortalKind.OPENING, hall, stairwell)
        return stairwell

    def _space(self, category: str, storey: str, x: float, y: float, width: float, depth: float) -> str:
        rect = Rect(*(round(side, 1) for side in (x, y, x + width, y + depth)))
        space = Space(self._number(category), category, storey, outline=Outline(rect.corners))
        self.spaces[space.id] = space
        return space.id

    def _bounds(self, space: str) -> Rect:
        outline = self.spaces[space].outline
        assert outline
        return Rect.around(outline.points)

    def _join(self, kind: PortalKind, first: str, second: str) -> None:
        is_open = kind is not PortalKind.DOOR or self._chance.random() >= _CLOSED
        portal = Portal(self._number(kind), kind, (first, second), is_open)
        self.portals[portal.id] = portal


def _batches(rooms: list[Wanted], size: int) -> Iterator[list[Wanted]]:
    return (rooms[start : start + size] for start in range(0, len(rooms), size))
