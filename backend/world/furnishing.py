"""Places for what stands on the floor of a room: tables in the open, seats at them, and the rest along the walls."""

import math
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from backend.messages.geometry import Box, Outline, Point2, Point3, Provenance
from backend.messages.scene import Thing
from backend.world.doorways import approach
from backend.world.plane import TOUCH, Rect, along, beside, bottom, direction, encloses, top, walls
from backend.world.stowing import PATIENCE, concept_for, may_shrink, scaled, scatter, size_of
from backend.world.taxonomy import taxonomy

_TABLES = ("dining table", "coffee table", "kitchen island", "conference table", "pool table", "games table")
_IN_THE_OPEN = (*_TABLES, "rug", "car", "ceiling light")
_SAT_AT = ("dining table", "desk", "kitchen island", "conference table", "dressing table", "workbench")
_AISLE = 0.7  # kept free in front of furniture, and round what stands in the open
_SKIRTING = 0.06  # half a wall's thickness
_HEAD_HEIGHT = 1.9
_STEP = 0.3


class Spot(NamedTuple):
    x: float
    y: float
    yaw: float
    aisle: Rect | None = None  # what must be free for the thing to be used here


class Floor:
    """A room as it fills up."""

    def __init__(self, outline: Outline, elevation: float, portals: Iterable[Box]) -> None:
        self.outline, self.elevation = outline, elevation
        self.bounds = Rect.around(outline.points)
        self.is_rectangle = set(outline.points) == set(self.bounds.corners)
        self.walls = walls(outline)
        self.doorways = [approach(box) for box in portals]
        self.aisles: list[Rect] = []
        self.solids: list[tuple[Rect, float, float]] = []  # with the heights of bottom and top
        self.rugs: list[Rect] = []
        self.tables: list[Box] = []
        self.last: Box | None = None
        self.sought = 0

    def occupy(self, thing: Thing, box: Box) -> None:
        if _is_rug(box.size):
            self.rugs.append(Rect.under(box))
        else:
            self.solids.append((Rect.under(box), bottom(box) - self.elevation, top(box) - self.elevation))
        if _is_any(thing, _SAT_AT) and not thing.is_movable:
            self.tables.append(box)

    def place(self, thing: Thing) -> Box:
        concept, size = concept_for(thing.category), size_of(thing)
        base = concept.mounted if concept else 0.0
        self.sought += 1
        for factor in (1.0, 0.7, 0.4) if may_shrink(thing) else (1.0,):
            smaller = size if factor == 1 else scaled(size, factor)
            if self.sought <= PATIENCE and (spot := self._first_free(thing, smaller, base)):
                return self._take(thing, spot, smaller, base)
        spots = islice(self._in_the_open(thing.id, (0.0, 0.0, 0.0), 0.0), 200)  # a heap
        spot = next((spot for spot in spots if encloses(self.outline, spot[:2])), Spot(*self.bounds.centre, 0.0))
        return self._box(spot, smaller, base)

    def _take(self, thing: Thing, spot: Spot, size: Point3, base: float) -> Box:
        box = self._box(spot, size, base)
        self.occupy(thing, box)
        if spot.aisle:
            self.aisles.append(spot.aisle)
            self.last = box
        return box

    def _box(self, spot: Spot, size: Point3, base: float) -> Box:
        centre = round(spot.x, 6), round(spot.y, 6), round(self.elevation + base + size[2] / 2, 6)
        return Box(centre, size, spot.yaw, Provenance.SCHEMATIC)

    def _first_free(self, thing: Thing, size: Point3, base: float) -> Spot | None:
        """Aisles are given up only when there is no other way."""
        flat = not base and _is_rug(size)
        solids = (
            self.rugs if flat else [rect for rect, low, high in self.solids if low < base + size[2] and high > base]
        )
        barred = solids + (self.doorways if base < _HEAD_HEIGHT and not flat else [])
        seats = self._at_tables(thing.id, size) if _is_any(thing, ("chair", "stool")) and thing.is_movable else ()
        for spot in seats:
            if self._is_free(spot, size, barred):
                return spot
        for keep_aisles in (True, False):
            avoided = barred + self.aisles if keep_aisles and not base and not flat else barred
            for spot in self._spots(thing, size, base):
                if self._is_free(spot, size, avoided) and not (keep_aisles and self._is_cramped(spot, solids)):
                    return spot
        return None

    def _spots(self, thing: Thing, size: Point3, base: float) -> Iterator[Spot]:
        aisle = 0.0 if base or thing.is_movable or _is_rug(size) else _AISLE
        in_the_open = islice(self._in_the_open(thing.id, size, aisle), 60)
        if _is_any(thing, _IN_THE_OPEN):
            return chain(self._central(size, aisle), in_the_open, self._along_walls(thing.id, size, aisle))
        return chain(self._in_a_run(size, aisle), self._along_walls(thing.id, size, aisle), in_the_open)

    def _is_free(self, spot: Spot, size: Point3, barred: list[Rect]) -> bool:
        rect = Rect.at(spot.x, spot.y, size[0], size[1], spot.yaw)
        if rect.hits(barred):
            return False
        if self.is_rectangle:
            return self._within(rect)
        box = Box((spot.x, spot.y, 0.0), size, spot.yaw)
        corners = (beside(box, corner) for corner in Rect.at(0.0, 0.0, size[0], size[1]).corners)
        return all(encloses(self.outline, corner) for corner in corners) and not self._juts_into(rect)

    def _within(self, rect: Rect) -> bool:
        left, front, right, back = self.bounds
        return rect[0] > left - TOUCH and rect[1] > front - TOUCH and rect[2] < right + TOUCH and rect[3] < back + TOUCH

    def _juts_into(self, rect: Rect) -> bool:
        return rect.hits(Rect(x, y, x, y) for x, y in self.outline.points)

    def _is_cramped(self, spot: Spot, solids: list[Rect]) -> bool:
        return spot.aisle is not None and (spot.aisle.hits(solids) or not self._within(spot.aisle))

    def _along_walls(self, name: str, size: Point3, aisle: float) -> Iterator[Spot]:
        """With its back to a wall: once round the room, from a start that depends on the name."""
        if not self.walls:
            return
        u, v = next(scatter(name))
        first = int(u * len(self.walls))
        for wall in self.walls[first:] + self.walls[:first]:
            slack = math.dist(*wall) - size[0] - 2 * _SKIRTING
            steps = min(40, math.ceil(slack / _STEP))
            yaw = math.remainder(direction(wall) + math.pi, math.tau)
            for step in range(steps + 1 if slack > 0 else 0):
                distance = _SKIRTING + size[0] / 2 + slack * ((step + int(v * steps)) % (steps + 1)) / steps
                yield _fronted(along(wall, distance, _SKIRTING + size[1] / 2), yaw, size, aisle)

    def _in_a_run(self, size: Point3, aisle: float) -> Iterator[Spot]:
        """Next to the last piece if it is about as deep, as kitchen units are."""
        if aisle and self.last and abs(self.last.size[1] - size[1]) <= 0.12:
            for side in (1, -1):
                offset = side * ((self.last.size[0] + size[0]) / 2 + 0.005), (self.last.size[1] - size[1]) / 2
                yield _fronted(beside(self.last, offset), self.last.yaw, size, aisle)

    def _central(self, size: Point3, aisle: float) -> Iterator[Spot]:
        x, y = self.bounds.centre
        yaw = 0.0 if self.bounds.width >= self.bounds.depth else math.pi / 2
        yield Spot(x, y, yaw, Rect.at(x, y, size[0], size[1], yaw).grown(aisle) if aisle else None)

    def _in_the_open(self, name: str, size: Point3, aisle: float) -> Iterator[Spot]:
        area = self.bounds.grown(-_SKIRTING)
        for u, v in scatter(name):
            x = area.left + size[0] / 2 + u * (area.width - size[0])
            y = area.front + size[1] / 2 + v * (area.depth - size[1])
            yield Spot(x, y, 0.0, Rect.at(x, y, size[0], size[1]).grown(aisle) if aisle else None)

    def _at_tables(self, name: str, size: Point3) -> list[Spot]:
        spots = []
        for table in self.tables:
            count = max(1, int(table.size[0] / 0.7))
            for side, turn in ((-1, math.pi), (1, 0.0)):
                for n in range(count):
                    x = table.size[0] * ((n + 0.5) / count - 0.5)
                    spots.append(
                        Spot(*beside(table, (x, side * (table.size[1] + size[1] + 0.02) / 2)), table.yaw + turn)
                    )
        first = int(next(scatter(name))[0] * len(spots))
        return spots[first:] + spots[:first]


def priority(thing: Thing) -> tuple[bool, bool, float, str]:
    """What is fixed goes first, so that it stays where it is when other things move; then the largest."""
    width, depth, _ = size_of(thing)
    return thing.is_movable, not _is_any(thing, _IN_THE_OPEN), -width * depth, thing.id


def _fronted(centre: Point2, yaw: float, size: Point3, aisle: float) -> Spot:
    if not aisle:
        return Spot(*centre, yaw)
    reach = (size[1] + aisle) / 2
    x, y = centre[0] + reach * math.sin(yaw), centre[1] - reach * math.cos(yaw)
    return Spot(*centre, yaw, Rect.at(x, y, size[0], aisle - 0.01, yaw))


def _is_rug(size: Point3) -> bool:
    """Whether it is flat and wide enough for other things to stand on."""
    return size[2] < 0.025 and size[0] * size[1] > 0.25


def _is_any(thing: Thing, names: tuple[str, ...]) -> bool:
    concept = concept_for(thing.category)
    return concept is not None and not taxonomy().ancestors(concept).isdisjoint(names)
