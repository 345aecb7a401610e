"""What physics needs to know about a thing beyond its box."""

from msgspec import Struct


class Body(Struct, frozen=True, omit_defaults=True):
    """Whatever is left out comes from the taxonomy."""

    mass: float | None = None  # kg
    friction: float | None = None
    shape: str | None = None  # a parametric shape
    model: str | None = None  # a URDF or OBJ file
