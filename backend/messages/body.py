"""What physics needs to know about a thing beyond its box, and about a step beyond its arguments."""

from enum import StrEnum

from msgspec import Struct

from backend.messages.geometry import Point3


class Body(Struct, frozen=True, omit_defaults=True):
    """Whatever is left out comes from the taxonomy."""

    mass: float | None = None  # kg
    friction: float | None = None
    shape: str | None = None  # a parametric shape: see backend.physics.shapes
    model: str | None = None  # a URDF or OBJ file
    rolling: float | None = None  # rolling resistance, in metres
    tilt: tuple[float, float] | None = None  # roll and pitch, applied before the box's yaw
    arm: str | None = None  # the arm that is bolted on top of this thing: a bundled name or a description file


class Grasp(StrEnum):
    TOP = "top"
    SIDE = "side"

    @property
    def other(self) -> "Grasp":
        return Grasp.TOP if self is Grasp.SIDE else Grasp.SIDE


class Manner(Struct, frozen=True, omit_defaults=True):
    """How a step was done in the rehearsal that it passed."""

    grasp: Grasp | None = None
    spot: Point3 | None = None  # the point of the surface where the thing is put down, in the building's frame
