"""Geometry in the building's frame: metres and radians, right-handed, z up."""

from enum import StrEnum

from msgspec import Struct

Point2 = tuple[float, float]
Point3 = tuple[float, float, float]


class Provenance(StrEnum):
    """How far a figure can be trusted. Only measured ones may be sent to a real robot."""

    MEASURED = "measured"  # surveyed, perceived, or set by an operator
    ASSUMED = "assumed"  # typical for the category
    SCHEMATIC = "schematic"  # invented to draw a topology


class Box(Struct, frozen=True, omit_defaults=True):
    """An upright box. `size` is width (x), depth (y) and height before it is turned; its front faces -y."""

    centre: Point3
    size: Point3
    yaw: float = 0.0
    provenance: Provenance = Provenance.MEASURED


class Outline(Struct, frozen=True, omit_defaults=True):
    """A floor polygon. The first point is not repeated."""

    points: tuple[Point2, ...]
    provenance: Provenance = Provenance.MEASURED


class Pose(Struct, frozen=True, omit_defaults=True):
    """Where a robot stands on a storey, and its heading from +x, anticlockwise."""

    x: float
    y: float
    yaw: float = 0.0
    provenance: Provenance = Provenance.MEASURED
