"""Parametric things and furniture. Each is built about the centre of its box, with its front towards -y."""

import math
from collections.abc import Callable
from enum import StrEnum

from msgspec import Struct

from backend.messages.geometry import Point3
from backend.messages.timeline import ORIGIN, Cuboid, Cylinder, Part, Sphere
from backend.physics.frames import Frame

PANEL = 0.01  # the thickness of furniture
WALL = 0.004  # and of vessels
STAVES = 12  # flat pieces in the wall of a round vessel
HANDLE_RADIUS = 0.008
STANDOFF = 0.05  # from a door to its handle: room for a finger
WIDEST_DOOR = 0.6  # the rest of a wider front is a fixed panel
COMPARTMENT = 0.42  # the least height between shelves


class Shape(StrEnum):
    BLOCK = "block"
    BALL = "ball"
    CYLINDER = "cylinder"
    ROD = "rod"
    CUP = "cup"
    TRAY = "tray"
    TABLE = "table"
    SHELVES = "shelves"
    CABINET = "cabinet"
    DRAWER = "drawer"


class Surface(Struct, frozen=True):
    """A level rectangle that things can rest on."""

    centre: Point3
    width: float
    depth: float
    inside: bool = False
    height: float = math.inf  # of the walls around it, or of the roof over it
    roofed: bool = False  # reached from the front, not from above
    slides: bool = False  # it moves with the joint


class Joint(Struct, frozen=True):
    """A door or a drawer. Its parts and handle are in its own frame, which is at `origin` when it is shut."""

    hinged: bool
    origin: Frame
    axis: Point3
    travel: float  # radians or metres, when open
    handle: Point3
    parts: tuple[Part, ...]
    link: int = 0

    def frame(self, position: float) -> Frame:
        if not self.hinged:
            return self.origin @ Frame().shifted(self.axis, position)
        x, y, z = (component * math.sin(position / 2) for component in self.axis)
        return self.origin @ Frame(ORIGIN, (x, y, z, math.cos(position / 2)))


class Form(Struct, frozen=True):
    shape: Shape
    size: Point3
    parts: tuple[Part, ...]
    surfaces: tuple[Surface, ...] = ()
    joint: Joint | None = None
    file: str | None = None  # a user's model, which the engine loads instead of the parts
    scale: Point3 = (1.0, 1.0, 1.0)  # of a mesh
    offset: Point3 = ORIGIN  # where a mesh's own origin lies in the box
    anchor: Frame = Frame()  # where a URDF's centre of mass does

    @property
    def is_round(self) -> bool:
        return self.shape in (Shape.BALL, Shape.CYLINDER, Shape.CUP)

    @property
    def is_mat(self) -> bool:
        """Whether a robot can drive over it."""
        return self.size[2] < 0.03 and min(self.size[:2]) > 0.3

    def reach(self, frame: Frame, direction: Point3) -> float:
        """How far it extends from its centre along a unit vector of the world."""
        if self.shape is Shape.BALL:
            return self.size[0] / 2
        x, y, z = (abs(a) * s / 2 for a, s in zip(frame.inverse().axis(direction), self.size, strict=True))
        return z + (math.hypot(x, y) if self.is_round else x + y)


def form_of(shape: Shape, size: Point3) -> Form:
    return _BUILDERS[shape](*size)


def lid(width: float, depth: float, height: float) -> Surface:
    return Surface((0, 0, height / 2), width, depth)


def _slab(width: float, depth: float, height: float, x: float = 0, y: float = 0, z: float = 0) -> Part:
    return Part(Cuboid((width, depth, height)), (x, y, z))


def _block(w: float, d: float, h: float) -> Form:
    return Form(Shape.BLOCK, (w, d, h), (_slab(w, d, h),), (lid(w, d, h),))


def _ball(w: float, d: float, h: float) -> Form:
    return Form(Shape.BALL, (h, h, h), (Part(Sphere(h / 2)),))


def _cylinder(w: float, d: float, h: float) -> Form:
    across = min(w, d)
    return Form(Shape.CYLINDER, (across, across, h), (Part(Cylinder(across / 2, h)),), (lid(across, across, h),))


def _rod(w: float, d: float, h: float) -> Form:
    """Flat sides keep it from rolling away, and round ends from standing on its tip."""
    if w <= 2 * max(d, h):
        return _block(w, d, h)
    radius = min(d, h) * 0.45
    ends = (Part(Sphere(radius), (side * (w / 2 - radius), 0, 0)) for side in (-1, 1))
    return Form(Shape.ROD, (w, d, h), (_slab(w - 2 * radius, d, h), *ends))


def _cup(w: float, d: float, h: float) -> Form:
    across = min(w, d)
    middle = (across - WALL) / 2
    stave = Cuboid((WALL, 2 * middle * math.tan(math.pi / STAVES), h - WALL))
    frames = (Frame.at(ORIGIN, yaw=n * math.tau / STAVES) @ Frame((middle, 0, WALL / 2)) for n in range(STAVES))
    bottom = Part(Cylinder(across / 2, WALL), (0, 0, (WALL - h) / 2))
    floor = Surface((0, 0, WALL - h / 2), across - 2 * WALL, across - 2 * WALL, inside=True, height=h - WALL)
    parts = (bottom, *(Part(stave, frame.position, frame.rotation) for frame in frames))
    return Form(Shape.CUP, (across, across, h), parts, (floor, lid(across, across, h)))


def _open_box(w: float, d: float, h: float, wall: float, z: float = 0) -> tuple[Part, ...]:
    sides = (_slab(wall, d, h, x=side * (w - wall) / 2, z=z) for side in (-1, 1))
    ends = (_slab(w, wall, h, y=side * (d - wall) / 2, z=z) for side in (-1, 1))
    return (_slab(w, d, wall, z=z + (wall - h) / 2), *sides, *ends)


def _tray(w: float, d: float, h: float) -> Form:
    floor = Surface((0, 0, WALL - h / 2), w - 2 * WALL, d - 2 * WALL, inside=True, height=h - WALL)
    return Form(Shape.TRAY, (w, d, h), _open_box(w, d, h, WALL), (floor,))


def _table(w: float, d: float, h: float) -> Form:
    top, leg = min(0.04, h / 4), min(0.05, w / 5, d / 5)
    legs = (_slab(leg, leg, h - top, a * (w / 2 - leg), b * (d / 2 - leg), -top / 2) for a in (-1, 1) for b in (-1, 1))
    return Form(Shape.TABLE, (w, d, h), (_slab(w, d, top, z=(h - top) / 2), *legs), (lid(w, d, h),))


def _carcass(w: float, d: float, h: float, floors: list[float], y: float = 0) -> tuple[Part, ...]:
    """Sides, back and top, and a board under each floor."""
    sides = (_slab(PANEL, d, h, x=side * (w - PANEL) / 2, y=y) for side in (-1, 1))
    boards = (_slab(w, d, PANEL, y=y, z=z - PANEL / 2) for z in (*floors, h / 2))
    return (*sides, _slab(w, PANEL, h, y=y + (d - PANEL) / 2), *boards)


def _compartments(w: float, d: float, h: float, x: float = 0) -> tuple[Surface, ...]:
    count = min(6, max(1, int(h / COMPARTMENT)))
    pitch = (h - PANEL) / count
    floors = ((x, 0, PANEL - h / 2 + n * pitch) for n in range(count))
    return tuple(Surface(at, w - 2 * PANEL, d - 2 * PANEL, True, pitch - PANEL, roofed=True) for at in floors)


def _shelves(w: float, d: float, h: float) -> Form:
    shelves = _compartments(w, d, h)
    parts = _carcass(w, d, h, [shelf.centre[2] for shelf in shelves])
    return Form(Shape.SHELVES, (w, d, h), parts, (*shelves, lid(w, d, h)))


def _handle(at: Point3) -> tuple[Part, Part]:
    """An upright bar on a post."""
    x, y, z = at
    return Part(Cylinder(HANDLE_RADIUS, 0.05), at), _slab(0.008, STANDOFF, 0.006, x, y + STANDOFF / 2, z - 0.022)


def _cabinet(w: float, d: float, h: float) -> Form:
    leaf = min(w, WIDEST_DOOR)
    shelves = _compartments(leaf, d, h, x=(leaf - w) / 2)
    parts = _carcass(w, d - PANEL, h, [shelf.centre[2] for shelf in shelves], y=PANEL / 2)
    if leaf < w:
        parts += (_slab(w - leaf, PANEL, h, x=leaf / 2, y=(PANEL - d) / 2),)
    handle = (leaf - 0.02, -STANDOFF, min(max(h * 0.2, h / 2 - 0.1), 1.0 - h / 2, h / 2 - 0.03))
    door = (_slab(leaf, PANEL, h - PANEL, leaf / 2, PANEL / 2, PANEL / 2), *_handle(handle))
    hinge = Joint(True, Frame((-w / 2, -d / 2, 0)), (0, 0, -1), 1.5, handle, door)
    return Form(Shape.CABINET, (w, d, h), parts, (*shelves, lid(w, d, h)), hinge)


def _drawer(w: float, d: float, h: float) -> Form:
    """One drawer, at the top of the unit."""
    front = min(h, 0.2)
    base = h / 2 - front + PANEL
    parts = _carcass(w, d - PANEL, h, [base], y=PANEL / 2)
    if front < h:
        parts += (_slab(w, PANEL, h - front, y=(PANEL - d) / 2, z=-front / 2),)
    width, depth, clearance = w - 3 * PANEL, d - 2 * PANEL, front - 2 * PANEL - 2 * WALL
    sides = clearance * 0.8
    handle = (0, -d / 2 - STANDOFF, h / 2 - min(0.03, front / 2))
    face = _slab(w, PANEL, front - PANEL, y=(PANEL - d) / 2, z=(h - front + PANEL) / 2)
    box = (*_open_box(width, depth, sides, WALL, z=base + WALL + sides / 2), face, *_handle(handle))
    floor = Surface((0, 0, base + 2 * WALL), width - 2 * WALL, depth - 2 * WALL, True, clearance, slides=True)
    runner = Joint(False, Frame(), (0, -1, 0), min(0.7 * d, 0.3), handle, box)
    return Form(Shape.DRAWER, (w, d, h), parts, (floor, lid(w, d, h)), runner)


_BUILDERS: dict[Shape, Callable[[float, float, float], Form]] = {
    Shape.BLOCK: _block,
    Shape.BALL: _ball,
    Shape.CYLINDER: _cylinder,
    Shape.ROD: _rod,
    Shape.CUP: _cup,
    Shape.TRAY: _tray,
    Shape.TABLE: _table,
    Shape.SHELVES: _shelves,
    Shape.CABINET: _cabinet,
    Shape.DRAWER: _drawer,
}
