"""Sizes for things, and places for them in and on their holders."""

import math
import zlib
from collections.abc import Iterator
from functools import lru_cache

from backend.messages.geometry import Box, Point2, Point3, Provenance
from backend.messages.scene import Thing
from backend.world.plane import Rect, beside, bottom, offset_from, top
from backend.world.taxonomy import Concept, taxonomy

_UNKNOWN_SMALL: Point3 = (0.15, 0.12, 0.12)
_UNKNOWN_LARGE: Point3 = (0.7, 0.45, 0.8)
_LONGEST_CARRIED = 1.8
SHELF_GAP = 0.42
_LINING = 0.01  # kept between what is inside and the holder's walls
_TRIES = 14
PATIENCE = 400  # places sought on one floor or holder; more things than this are just scattered, to keep time linear


@lru_cache(maxsize=4096)
def concept_for(category: str) -> Concept | None:
    return taxonomy().classify(category, room=False)


def size_of(thing: Thing) -> Point3:
    """As the scene gives it, or else typical."""
    if thing.size:
        return thing.size
    concept = concept_for(thing.category)
    if concept is None:
        return _UNKNOWN_SMALL if thing.is_movable else _UNKNOWN_LARGE
    if thing.is_movable and concept.fixed and max(concept.size) > _LONGEST_CARRIED:  # a model or a part of one
        return scaled(concept.size, 0.5 / max(concept.size))
    return concept.size


def may_shrink(thing: Thing) -> bool:
    """A size that is only typical gives way where there is no room."""
    return thing.size is None or "size" in thing.assumed


def scaled(size: Point3, factor: float) -> Point3:
    width, depth, height = (max(0.001, round(side * factor, 4)) for side in size)
    return width, depth, height


def scatter(name: str) -> Iterator[Point2]:
    """Evenly spread points of the unit square, starting from one that depends on the name alone.

    As each thing has a sequence of its own, moving one disturbs few others. The steps are those of the R2
    low-discrepancy sequence: the inverse powers of the plastic number.
    """
    seed = zlib.crc32(name.encode(errors="replace")) * 2654435761 % 2**32
    u, v = (seed >> 16) / 2**16, (seed & 0xFFFF) / 2**16
    while True:
        yield u, v
        u, v = (u + 0.7548776662) % 1, (v + 0.5698402910) % 1


class Shelves:
    """The levels where things can rest: the top of a holder, or the shelves inside it. In the holder's frame."""

    def __init__(self, holder: Thing, box: Box, inside: bool) -> None:
        self.box = box
        width, depth, height = box.size
        lining = min(_LINING, min(box.size) / 10) if inside else 0.0
        self.width, self.depth = width - 2 * lining, depth - 2 * lining
        concept = concept_for(holder.category)
        shelved = inside and (concept is None or concept.shape in ("cabinet", "shelves", "drawer"))
        count = max(1, int(height / SHELF_GAP)) if shelved else 1
        self.headroom = (height - 2 * lining) / count if inside else math.inf
        self.levels = [bottom(box) + lining + n * self.headroom for n in range(count)] if inside else [top(box)]
        if inside and concept and concept.shape == "cup":
            self.width, self.depth = self.width * 0.8, self.depth * 0.8  # about the square in the circle
        self.sought = 0
        self.taken: list[list[Rect]] = [[] for _ in self.levels]

    def occupy(self, box: Box) -> None:
        x, y = offset_from(self.box, (box.centre[0], box.centre[1]))
        rect = Rect.at(x, y, box.size[0], box.size[1], box.yaw - self.box.yaw)
        for level, taken in zip(self.levels, self.taken, strict=True):
            if bottom(box) < level + self.headroom and top(box) > level:
                taken.append(rect)

    def place(self, thing: Thing) -> Box:
        size = size_of(thing)
        if may_shrink(thing):
            size = self._fitted(size)
        self.sought += 1
        for factor in (1.0, 0.6, 0.35) if may_shrink(thing) else (1.0,):
            if self.sought <= PATIENCE and (
                box := self._free_spot(thing.id, size if factor == 1 else scaled(size, factor))
            ):
                return box
        u, v = next(scatter(thing.id))  # a heap
        size = scaled(size, 0.35) if may_shrink(thing) else size
        return self._box(self._spot(u, v, size[0], size[1]), self.levels[0], size, turned=False)

    def _fitted(self, size: Point3) -> Point3:
        across = min(self.width, self.depth) / min(size[:2]), max(self.width, self.depth) / max(size[:2])
        overhang = 1.3 if math.isinf(self.headroom) else 1.0
        factor = min(min(across) * overhang, self.headroom / size[2])
        return size if factor >= 1 else scaled(size, factor * 0.98)

    def _free_spot(self, name: str, size: Point3) -> Box | None:
        turned = (size[0] > self.width or size[1] > self.depth) and (size[0] > size[1]) != (self.width > self.depth)
        width, depth = (size[1], size[0]) if turned else size[:2]
        for _, (u, v) in zip(range(_TRIES * len(self.levels)), scatter(name), strict=False):
            level = int((u + v) * 997) % len(self.levels)
            spot = self._spot(u, v, width, depth)
            if not spot.hits(self.taken[level]):
                self.taken[level].append(spot)
                return self._box(spot, self.levels[level], size, turned)
        return None

    def _spot(self, u: float, v: float, width: float, depth: float) -> Rect:
        x, y = (u - 0.5) * max(0.0, self.width - width), (v - 0.5) * max(0.0, self.depth - depth)
        return Rect(x - width / 2, y - depth / 2, x + width / 2, y + depth / 2)

    def _box(self, spot: Rect, level: float, size: Point3, turned: bool) -> Box:
        centre = (*beside(self.box, spot.centre), round(level + size[2] / 2, 6))
        return Box(centre, size, self.box.yaw + (math.pi / 2 if turned else 0.0), Provenance.SCHEMATIC)
