"""What a searching robot reports and what it is told to do next. Metres and radians, in the building's frame."""

from typing import Annotated

from msgspec import Meta, Struct

from backend.messages.geometry import Point2, Pose

Coordinate = Annotated[float, Meta(ge=-1e6, le=1e6)]
Angle = Annotated[float, Meta(ge=-100, le=100)]
Component = Annotated[float, Meta(ge=-1e9, le=1e9)]


class Detection(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One box from a detector. `crop` is a JPEG, PNG or WebP image, embedded on arrival if there is no `embedding`."""

    label: Annotated[str, Meta(min_length=1, max_length=100)]
    score: Annotated[float, Meta(ge=0, le=1)]
    position: tuple[Coordinate, Coordinate, Coordinate]
    embedding: Annotated[tuple[Component, ...], Meta(max_length=4096)] = ()
    crop: Annotated[bytes, Meta(max_length=1 << 20)] = b""


class Scan(Struct, frozen=True, forbid_unknown_fields=True):
    """Ranges anticlockwise from `angle_min`, relative to the heading. One at `range_max` or beyond hit nothing.

    A range that is null or 0 is no reading.
    """

    angle_min: Angle
    angle_increment: Angle
    range_max: Annotated[float, Meta(gt=0, le=100)]
    ranges: Annotated[tuple[Annotated[float, Meta(ge=0)] | None, ...], Meta(max_length=4096)]


class Patch(Struct, frozen=True, forbid_unknown_fields=True):
    """Occupancy around the robot. Row 0 has the lowest y, and `origin` is the outer corner of its first cell.

    `.` is floor, `o` an obstacle that the camera sees over, `#` one that it does not, `?` was not seen.
    """

    origin: tuple[Coordinate, Coordinate]
    resolution: Annotated[float, Meta(ge=0.01, le=0.5)]
    rows: Annotated[
        tuple[Annotated[str, Meta(pattern=r"\A[.o#?]*\Z", max_length=1000)], ...], Meta(min_length=1, max_length=1000)
    ]


class Observation(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One look. Without `storey`, the robot is still on the same one."""

    time: Annotated[float, Meta(ge=0, le=1e12)]  # seconds, on any clock
    pose: Pose
    scan: Scan | None = None
    patch: Patch | None = None
    detections: Annotated[tuple[Detection, ...], Meta(max_length=500)] = ()
    storey: str | None = None
    blocked: bool = False  # the robot could not go on towards its waypoint


class Waypoint(Struct, frozen=True, tag_field="order", tag="go"):
    """Follow the path, then turn to `yaw`, reporting on the way. The path is empty for a turn on the spot."""

    path: tuple[Point2, ...]
    yaw: float
    why: str


class Climb(Struct, frozen=True, tag_field="order", tag="climb"):
    """Go by the robot's own means to another storey, or another part of this one, and report from there."""

    storey: str
    space: str | None = None  # a room of the part that is meant, where the storey is mapped
    no_go: tuple[str, ...] = ()  # places to keep out of on the way


class Find(Struct, frozen=True, tag_field="order", tag="found"):
    """Stop: this object of the belief map is taken for the target."""

    object: int
    position: tuple[float, float, float]
    storey: str


class GiveUp(Struct, frozen=True, tag_field="order", tag="stop"):
    """Stop: the search is over without a find."""

    why: str


Order = Waypoint | Climb | Find | GiveUp
