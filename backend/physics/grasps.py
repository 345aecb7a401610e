"""Where a parallel gripper can take hold of a thing, from its shape alone."""

import math
from collections.abc import Iterator

from msgspec import Struct

from backend.messages.body import Grasp
from backend.messages.geometry import Point3
from backend.physics.arm_models import Gripper
from backend.physics.frames import Frame, X, Y, Z, along, heading, level, wrapped
from backend.physics.shapes import WALL, Form, Shape

PLAY = 0.005  # m: how much narrower than the open gripper a thing must be
DOWN = math.pi / 2
TURNS = tuple(math.radians(degrees) for degrees in (0, 45, -45, 90, -90, 135, -135, 180))


class Hold(Struct, frozen=True):
    grasp: Grasp
    hand: Frame
    across: float  # the thickness between the pads
    width: float  # to open the gripper to


def hand_at(position: Point3, yaw: float, pitch: float) -> Frame:
    """The hand pointing along `yaw`, `pitch` below the horizon, with its fingers side by side."""
    return Frame.at(position, math.pi, pitch - DOWN, yaw)


def yaw_of(hand: Frame) -> float:
    return heading(hand.axis(Y)) + math.pi / 2


def preferred(form: Form) -> tuple[Grasp, Grasp]:
    """From the side for tall things, and for vessels, so that fingers stay out of them. Else from above."""
    width, depth, height = form.size
    upright = height > 1.2 * max(width, depth) or (form.shape is Shape.CUP and height > 0.6 * width)
    return (Grasp.SIDE, Grasp.TOP) if upright else (Grasp.TOP, Grasp.SIDE)


def holds(form: Form, frame: Frame, grasp: Grasp, gripper: Gripper, facing: float) -> Iterator[Hold]:
    """The most natural first, for an arm that looks at the thing along `facing`."""
    if grasp is Grasp.SIDE:
        return _from_the_side(form, frame, gripper, facing)
    if form.shape in (Shape.CUP, Shape.TRAY) and min(form.size[:2]) > gripper.span - PLAY:
        return _by_the_rim(form, frame, gripper, facing)
    return _from_above(form, frame, gripper, facing)


def _headings(form: Form, frame: Frame, facing: float) -> list[float]:
    """Headings of the hand that bring its pads square on to the thing."""
    if form.shape is Shape.BALL or (form.is_round and abs(frame.axis(Z)[2]) > 0.7):
        return [facing + turn for turn in TURNS]
    flattest = min((frame.axis(axis) for axis in (X, Y, Z)), key=lambda axis: abs(axis[2]))
    square = [heading(flattest) + quarter * math.pi / 2 for quarter in range(4)]
    return sorted(square, key=lambda yaw: abs(wrapped(yaw - facing)))


def _across(form: Form, frame: Frame, yaw: float) -> float:
    return 2 * form.reach(frame, level(yaw + math.pi / 2))


def _widths(across: float, gripper: Gripper) -> tuple[float, float]:
    return min(across, gripper.span - PLAY), min(across + 0.03, gripper.span)


def _near_the_top(form: Form, frame: Frame, gripper: Gripper, depth: float) -> Point3:
    """A point on the thing's steepest axis, `depth` below its top but not so low that the fingertips would scrape."""
    half = form.reach(frame, Z)
    # A ball held above its equator is squeezed out downwards.
    rise = max(half - depth, -0.008 if form.shape is Shape.BALL else 0.0, gripper.fingertip + 0.004 - half)
    steepest = max((frame.axis(axis) for axis in (X, Y, Z)), key=lambda axis: abs(axis[2]))
    axis = Z if form.shape is Shape.BALL else steepest
    return along(frame.position, axis, rise / axis[2])


def _from_above(form: Form, frame: Frame, gripper: Gripper, facing: float) -> Iterator[Hold]:
    # A lying rod is taken at a slant, from which the wrist can stand it on end.
    lying_rod = form.shape is Shape.ROD and abs(frame.axis(X)[2]) < 0.5
    point = _near_the_top(form, frame, gripper, gripper.depth)
    slants = (
        [(pitch, rise) for rise in (-0.002, 0.0, 0.002, 0.004, 0.006) for pitch in (DOWN / 2, DOWN * 1.5)]
        if lying_rod
        else []
    )
    for pitch, rise in (*slants, (DOWN, 0.0)):
        for yaw in _headings(form, frame, facing):
            if (across := _across(form, frame, yaw)) <= gripper.span - PLAY:
                yield Hold(Grasp.TOP, hand_at(along(point, Z, rise), yaw, pitch), *_widths(across, gripper))


def _by_the_rim(form: Form, frame: Frame, gripper: Gripper, facing: float) -> Iterator[Hold]:
    half = form.size[2] / 2
    centre = along(frame.position, Z, max(half - 0.018, gripper.fingertip + WALL + 0.003 - half))
    for yaw in _headings(form, frame, facing):
        for side in (1, -1):
            point = along(centre, level(yaw + math.pi / 2), side * (_across(form, frame, yaw) - WALL) / 2)
            yield Hold(Grasp.TOP, hand_at(point, yaw, DOWN), WALL, WALL + 0.02)


def _from_the_side(form: Form, frame: Frame, gripper: Gripper, facing: float) -> Iterator[Hold]:
    widest = gripper.span - PLAY
    for degrees, depth in ((40, 0.02), (60, 0.02), (25, 0.02), (15, form.size[2] / 2), (0, form.size[2] / 2)):
        for yaw in _headings(form, frame, facing)[:5]:
            across, ahead = _across(form, frame, yaw), form.reach(frame, level(yaw))
            short = max(0.0, ahead - gripper.depth)  # the palm must stay clear
            if across > widest:
                if not form.is_round or across > 1.5 * widest:
                    continue
                # The fingertips reach as far round it as they can.
                short = max(short, math.sqrt(across**2 - widest**2) / 2 + gripper.fingertip)
            point = along(_near_the_top(form, frame, gripper, depth), level(yaw), -short)
            yield Hold(Grasp.SIDE, hand_at(point, yaw, math.radians(degrees)), *_widths(across, gripper))
