"""An arm is a URDF file and a short description of it."""

from functools import cache
from pathlib import Path
from typing import Annotated

import msgspec
import pybullet_data
from msgspec import Meta, Struct

from backend.messages.errors import InputError

BUNDLED = Path(__file__).with_name("arms")
DEFAULT_ARM = "panda"
Positive = Annotated[float, Meta(gt=0)]


class Gripper(Struct, frozen=True, forbid_unknown_fields=True):
    """A parallel gripper. In its link's frame it points along +z and closes along y."""

    link: str
    grasp_point: Positive  # from the link to the middle of the pads, in metres
    fingertip: Positive  # from there to the tips
    depth: Positive  # how much of a thing fits between there and the palm
    joints: Annotated[tuple[str, ...], Meta(min_length=1)]  # geared together, so all have the same position
    pads: tuple[str, str]  # the links that touch what is held
    open: float
    closed: float
    span: Positive  # between the pads when open
    effort: Positive  # of each joint, in N or N m


class ArmModel(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    urdf: str  # beside the description, or in PyBullet's data
    joints: tuple[str, ...]  # from the base, which turns about z, to the wrist, which turns the gripper
    home: tuple[float, ...]  # clear of the table, pointing down, facing +x
    reach: Positive
    speed: Positive  # the mean speed of the fastest joint, in rad/s
    force_limit: Positive  # a contact above this, in N, stops the motion
    gripper: Gripper


def bundled_arms() -> list[str]:
    return sorted(path.stem for path in BUNDLED.glob("*.yaml"))


@cache
def arm_model(name: str) -> ArmModel:
    """A bundled arm, or the one described in a file."""
    path = BUNDLED / f"{name.lower()}.yaml" if name.lower() in bundled_arms() else Path(name)
    if not path.is_file():
        raise InputError(f"There is no arm “{name}”. Use {' or '.join(bundled_arms())}, or a description file.")
    try:
        model = msgspec.yaml.decode(path.read_bytes(), type=ArmModel)
    except msgspec.DecodeError as error:
        raise InputError(f"{path} does not describe an arm: {error}") from error
    if len(model.home) != len(model.joints):
        raise InputError(f"{path}: `home` has {len(model.home)} values for {len(model.joints)} joints.")
    if model.gripper.open == model.gripper.closed:
        raise InputError(f"{path}: the gripper's `open` and `closed` are both {model.gripper.open:g}.")
    for folder in (path.parent, Path(pybullet_data.getDataPath())):
        if (folder / model.urdf).is_file():
            return msgspec.structs.replace(model, urdf=str(folder / model.urdf))
    raise InputError(f"{path}: its URDF file {model.urdf} is missing.")
