"""The cheapest order for a handful of visits, counting closed doors and full hands."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from backend.planning.formula import Key
from backend.planning.roads import Path
from backend.planning.slicing import Slice
from backend.world.routes import MOVE_COST, OPEN_DOOR_COST

PUTTING_DOWN = 7  # and picking up again, to free a hand
NO_WAY = 100
MOST_ORDERED = 14  # more visits than this are taken nearest first


class Visit(NamedTuple):
    places: tuple[str, ...]  # any one of them; anywhere, if there are none
    earlier: int  # the visits that come first, as bits
    change: int  # in the number of hands in use
    handy: bool  # it needs a free hand
    opens: int = 0  # the bit of a door


class Legs:
    """What it costs to go from one stop to another."""

    def __init__(self, piece: Slice, bits: Mapping[Key, int]) -> None:
        self.hands = len(piece.state.robot.hands)
        self.capacity = piece.limits.capacity
        self._routes, self._roads = piece.routes, piece.roads
        self._bits = bits
        self._known: dict[tuple[str, str, int, bool], tuple[int, int]] = {}

    def cost(self, start: str, end: str, doors: int, full: bool) -> tuple[int, int]:
        """The cost, and the doors that are open afterwards."""
        key = (start, end, doors, full)
        if key not in self._known:
            paths = self._routes.get((start, end)) or filter(None, [self._roads.path(start, end)])
            self._known[key] = min((self._along(path, doors, full) for path in paths), default=(NO_WAY, doors))
        return self._known[key]

    def _along(self, path: Path, doors: int, full: bool) -> tuple[int, int]:
        closed = [(i, bit) for i, p in enumerate(path[:-1]) if (bit := self._bits.get(("doorIsOpen", p), 0) & ~doors)]
        cost = MOVE_COST * (len(path) - 1) + OPEN_DOOR_COST * len(closed)
        if full and closed:  # go ahead and open them first, or put the load down at each
            cost += min(2 * MOVE_COST * max(closed[-1][0], 1), (PUTTING_DOWN + 2 * MOVE_COST) * len(closed))
        return cost, doors | sum(bit for _, bit in closed)


class Tour:
    def __init__(self, visits: list[Visit], held: int, legs: Legs) -> None:
        self._visits = [(1 << index, visit) for index, visit in enumerate(visits)]
        self._held = held
        self._legs = legs
        self._known: dict[tuple[str, int, int], int] = {}

    def cost(self, place: str, doors: int) -> int:
        return self._rest(place, (1 << len(self._visits)) - 1, doors, self._held)

    def _rest(self, place: str, left: int, doors: int, held: int) -> int:
        if not left:
            return 0
        if (known := self._known.get((place, left, doors))) is not None:
            return known
        legs, options = self._legs, []
        full = held >= legs.hands
        for bit, visit in self._visits:
            if not left & bit or left & visit.earlier:
                continue
            awkward = (visit.handy and full) or (visit.change > 0 and held + visit.change > legs.capacity)
            extra = PUTTING_DOWN * awkward + OPEN_DOOR_COST * bool(visit.opens & ~doors)
            here = not visit.places or place in visit.places
            if here and not awkward and visit.change <= 0:  # nothing is gained by leaving it for later
                options = [(extra, place, bit, doors | visit.opens, visit.change)]
                break
            for end in (place,) if here else visit.places:
                travel, opened = (0, doors) if here else legs.cost(place, end, doors, full)
                options.append((travel + extra, end, bit, opened | visit.opens, visit.change))
        if len(self._visits) > MOST_ORDERED:
            options = [min(options)]
        best = min(
            cost + self._rest(end, left ^ bit, opened, held + change) for cost, end, bit, opened, change in options
        )
        self._known[place, left, doors] = best
        return best
