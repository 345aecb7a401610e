"""Rigid transforms. Metres and radians; quaternions are (x, y, z, w)."""

from __future__ import annotations

import math

from msgspec import Struct

from backend.messages.geometry import Point3
from backend.messages.timeline import ORIGIN, UPRIGHT, Quaternion
from backend.physics.engine import bullet

X: Point3 = (1.0, 0.0, 0.0)
Y: Point3 = (0.0, 1.0, 0.0)
Z: Point3 = (0.0, 0.0, 1.0)


class Frame(Struct, frozen=True):
    position: Point3 = ORIGIN
    rotation: Quaternion = UPRIGHT

    @staticmethod
    def at(position: Point3, roll: float = 0.0, pitch: float = 0.0, yaw: float = 0.0) -> Frame:
        return Frame(position, bullet.getQuaternionFromEuler((roll, pitch, yaw)))

    def __matmul__(self, inner: Frame) -> Frame:
        return Frame(*bullet.multiplyTransforms(self.position, self.rotation, inner.position, inner.rotation))

    def inverse(self) -> Frame:
        return Frame(*bullet.invertTransform(self.position, self.rotation))

    def point(self, local: Point3) -> Point3:
        return (self @ Frame(local)).position

    def axis(self, local: Point3) -> Point3:
        return Frame(ORIGIN, self.rotation).point(local)

    def shifted(self, by: Point3, times: float = 1.0) -> Frame:
        return Frame(along(self.position, by, times), self.rotation)

    def turned(self, yaw: float) -> Frame:
        """Turned about the vertical through its own origin."""
        return Frame(self.position, (Frame.at(ORIGIN, yaw=yaw) @ self).rotation)

    @property
    def angles(self) -> Point3:
        """Roll, pitch and yaw."""
        roll, pitch, yaw = bullet.getEulerFromQuaternion(self.rotation)
        return roll, pitch, yaw


def along(point: Point3, direction: Point3, distance: float) -> Point3:
    x, y, z = (p + d * distance for p, d in zip(point, direction, strict=True))
    return x, y, z


def heading(direction: Point3) -> float:
    return math.atan2(direction[1], direction[0])


def bearing(start: Point3, end: Point3) -> float:
    return heading(along(end, start, -1))


def level(yaw: float) -> Point3:
    """The horizontal unit vector with this heading."""
    return math.cos(yaw), math.sin(yaw), 0.0


def apart(a: Point3, b: Point3) -> float:
    """The distance as seen from above."""
    return math.dist(a[:2], b[:2])


def wrapped(angle: float) -> float:
    return math.remainder(angle, math.tau)
