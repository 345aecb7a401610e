"""Simple solids that read as a table, a cupboard or a robot. Each is built about its actor's origin."""

import math

from msgspec import Struct

from backend.messages.geometry import Point3
from backend.messages.scene import Affordance, Thing
from backend.messages.timeline import UPRIGHT, Cuboid, Cylinder, Part, Quaternion, Sphere
from backend.world.stowing import concept_for

# Blocks as shares of the thing's box: left, right, front, back, bottom, top.
Block = tuple[float, float, float, float, float, float]
_SOLID: Block = (0, 1, 0, 1, 0, 1)
_SIDES: tuple[Block, ...] = ((0, 0.04, 0, 1, 0, 1), (0.96, 1, 0, 1, 0, 1), (0, 1, 0.96, 1, 0, 1), (0, 1, 0, 1, 0, 0.02))
_CARCASS: tuple[Block, ...] = (*_SIDES, (0, 1, 0, 1, 0.97, 1))
_BLOCKS: dict[str, tuple[Block, ...]] = {
    "table": (
        (0, 1, 0, 1, 0.93, 1),
        *((x, x + 0.05, y, y + 0.07, 0, 0.93) for x in (0.03, 0.92) for y in (0.04, 0.89)),
    ),
    "seat": ((0, 1, 0, 1, 0, 0.5), (0, 1, 0.8, 1, 0.5, 1)),
    "bed": ((0, 1, 0, 1, 0, 0.98), (0, 1, 0.96, 1, 0.98, 1.5)),
    "shelves": (*_CARCASS, (0, 1, 0, 1, 0.33, 0.345), (0, 1, 0, 1, 0.66, 0.675)),
    "tray": (*_SIDES, (0, 1, 0, 0.04, 0, 1)),
}
_LEAF = 0.025
_SWING = 1.75  # radians
_ALONG_X: Quaternion = (0.0, math.sqrt(0.5), 0.0, math.sqrt(0.5))

SHOULDER_HEIGHT = 0.98
ROBOT = (
    Part(Cylinder(0.23, 0.2), (0, 0, 0.13), colour="robot"),
    Part(Cylinder(0.08, 0.55), (0, 0, 0.5), colour="wall"),
    Part(Cuboid((0.22, 0.36, 0.34)), (0, 0, 0.88), colour="robot"),
    Part(Sphere(0.13), (0, 0, 1.2), colour="robot"),
    Part(Cuboid((0.06, 0.17, 0.06)), (0.1, 0, 1.22), colour="surface"),
)
UPPER_ARM = (Part(Sphere(0.06), colour="robot"), Part(Cylinder(0.035, 0.34), (0.17, 0, 0), _ALONG_X, "robot"))
FOREARM = (Part(Sphere(0.045), colour="robot"), Part(Cylinder(0.022, 0.34), (-0.17, 0, 0), _ALONG_X, "wall"))


class Leaf(Struct, frozen=True):
    """A door, lid or drawer front, with its poses in its thing's frame."""

    part: Part
    shut: tuple[Point3, Quaternion]
    open: tuple[Point3, Quaternion]


def turned(yaw: float, pitch: float = 0.0) -> Quaternion:
    """About z, and then nose down about the new y."""
    sy, cy, sp, cp = math.sin(yaw / 2), math.cos(yaw / 2), math.sin(pitch / 2), math.cos(pitch / 2)
    return round(-sy * sp, 4), round(cy * sp, 4), round(sy * cp, 4), round(cy * cp, 4)


def rounded(x: float, y: float, z: float) -> Point3:
    """To the millimetre, which halves what is sent to the browser."""
    return round(x, 3), round(y, 3), round(z, 3)


def parts_of(thing: Thing, size: Point3, colour: str, *, hollow: bool) -> tuple[Part, ...]:
    """A `hollow` thing lacks the front or top that its leaf covers."""
    shape = _shape(thing)
    if hollow:
        blocks = _CARCASS if _opens_in_front(thing) else _BLOCKS["tray"]
    elif shape == "ball":
        return (Part(Sphere(min(size) / 2), colour=colour),)
    elif shape in ("cylinder", "cup"):
        return (Part(Cylinder(min(size[:2]) / 2, size[2]), colour=colour),)
    else:
        blocks = (_SOLID,) if Affordance.OPENABLE in thing.affordances else _BLOCKS.get(shape, (_SOLID,))
    return tuple(_part(block, size, colour) for block in blocks)


def leaf_of(thing: Thing, size: Point3) -> Leaf:
    width, depth, height = size
    if not _opens_in_front(thing):
        lid = Part(Cuboid((width, depth, _LEAF / 2)), (0, -depth / 2, 0), colour="door")
        hinge = (0.0, depth / 2, height / 2)
        return Leaf(lid, (hinge, UPRIGHT), (hinge, (-math.sin(_SWING / 2), 0.0, 0.0, math.cos(_SWING / 2))))
    if _shape(thing) == "drawer":
        front = Part(Cuboid((width, _LEAF, height)), colour="door")
        return Leaf(front, ((0, -depth / 2, 0), UPRIGHT), ((0, -depth * 1.1, 0), UPRIGHT))
    return hinged(width, height, (-width / 2, -depth / 2, 0.0))


def hinged(width: float, height: float, hinge: Point3) -> Leaf:
    door = Part(Cuboid((width, _LEAF, height)), (width / 2, 0, 0), colour="door")
    return Leaf(door, (hinge, UPRIGHT), (hinge, turned(-_SWING)))


def _shape(thing: Thing) -> str:
    concept = concept_for(thing.category)
    return (thing.body and thing.body.shape) or (concept.shape if concept else "block")


def _opens_in_front(thing: Thing) -> bool:
    return _shape(thing) in ("cabinet", "drawer", "shelves") or not thing.is_movable


def _part(block: Block, size: Point3, colour: str) -> Part:
    spans = list(zip(block[::2], block[1::2], size, strict=True))
    extent = rounded(*((high - low) * side for low, high, side in spans))
    return Part(Cuboid(extent), rounded(*((low + high - 1) / 2 * side for low, high, side in spans)), colour=colour)
