"""Rigid bodies and their poses over time: what the animated viewer plays, for plans and physics alike.

Metres and seconds, z up. Quaternions are (x, y, z, w), as in PyBullet. A colour is "#rrggbb" or a name from the
console's palette, which follows the light or dark theme: floor, wall, door, furniture, thing, subject, robot, route,
danger, warning, good.
"""

from msgspec import Struct

from backend.messages.geometry import Point2, Point3

Quaternion = tuple[float, float, float, float]
ORIGIN: Point3 = (0.0, 0.0, 0.0)
UPRIGHT: Quaternion = (0.0, 0.0, 0.0, 1.0)


class Cuboid(Struct, frozen=True, tag=True):
    size: Point3  # whole extents, about the centre


class Cylinder(Struct, frozen=True, tag=True):
    radius: float
    length: float  # along z, about the centre


class Sphere(Struct, frozen=True, tag=True):
    radius: float


class Mesh(Struct, frozen=True, tag=True):
    vertices: tuple[float, ...]  # x, y, z, x, y, z, ...
    triangles: tuple[int, ...]  # three vertex numbers each


class Slab(Struct, frozen=True, tag=True):
    """A polygon, raised from z = 0."""

    points: tuple[Point2, ...]
    height: float


Solid = Cuboid | Cylinder | Sphere | Mesh | Slab


class Part(Struct, frozen=True, omit_defaults=True):
    """A solid, placed in its actor's frame."""

    solid: Solid
    position: Point3 = ORIGIN
    rotation: Quaternion = UPRIGHT
    colour: str = "thing"
    opacity: float = 1.0


class Key(Struct, frozen=True, array_like=True):
    """A pose at a time. The viewer blends between keys, and holds the first and the last."""

    time: float
    position: Point3
    rotation: Quaternion = UPRIGHT
    frame: str | None = None  # the actor that the pose is relative to, and moves with; else the world


class Actor(Struct, frozen=True, omit_defaults=True):
    """A rigid body. With a single key in the world's frame it is scenery, which costs almost nothing to draw."""

    id: str
    parts: tuple[Part, ...]
    keys: tuple[Key, ...]
    label: str = ""  # shown under the pointer
    level: float | None = None  # the elevation of its floor: drawn only while the followed actor is on that floor


class Marker(Struct, frozen=True, omit_defaults=True):
    """A labelled point, seen through everything else: a contact, a no-go place, a thing to watch."""

    label: str
    position: Point3
    colour: str = "danger"
    start: float = 0.0
    end: float | None = None
    frame: str | None = None
    radius: float = 0.0  # of a ball drawn at the point


def thing_actor(thing: str) -> str:
    return f"thing {thing}"


def leaf_actor(entity: str) -> str:
    """The door, lid or drawer of a thing or a portal."""
    return f"leaf {entity}"


class Chapter(Struct, frozen=True):
    """From `start` until the next chapter, the viewer's caption is `label`."""

    start: float
    label: str


class Level(Struct, frozen=True):
    elevation: float
    name: str


class Timeline(Struct, frozen=True, omit_defaults=True):
    actors: tuple[Actor, ...]
    duration: float
    chapters: tuple[Chapter, ...] = ()
    markers: tuple[Marker, ...] = ()
    follow: str | None = None  # the actor that the camera can follow
    note: str = ""  # how far to trust the picture: "Schematic floor plan"
    levels: tuple[Level, ...] = ()  # to say which floor is shown
    heading: float | None = None  # the side from which the camera looks in, anticlockwise from +x
    close_up: float | None = None  # how far the camera keeps from the followed actor
