"""What the robot is doing between two decisions."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from backend.messages.geometry import Point2, Pose
from backend.messages.observation import Waypoint
from backend.navigation.objects import Node, sector
from backend.navigation.terrain import Terrain

_ARRIVED = 0.25  # metres
_FACING = 0.35  # radians
_CLOSE_LOOK = (0.5, 1.6)  # metres from a candidate
_USED_ANGLE = 2.0  # metres that the robot would go to avoid looking from the same side again


@dataclass
class Errand:
    path: tuple[Point2, ...]
    headings: list[float]  # to face at its end, one after another
    why: str
    began: float = 0.0  # metres travelled when it was set
    subject: Node | None = None  # the candidate that it is about
    idle: int = 0  # observations since the robot last made progress

    @property
    def waypoint(self) -> Waypoint:
        return Waypoint(self.path, self.headings[0], self.why)

    @property
    def is_done(self) -> bool:
        return not self.headings

    def advance(self, pose: Pose) -> None:
        """Strike off what the robot has done."""
        before = len(self.path) + len(self.headings)
        if self.path:
            distances = [math.dist(point, (pose.x, pose.y)) for point in self.path]
            nearest = distances.index(min(distances))
            self.path = self.path[nearest + (distances[nearest] < _ARRIVED) :]
        if not self.path:
            self.headings = [yaw for yaw in self.headings if abs(turn(pose.yaw, yaw)) > _FACING]
            self.headings.sort(key=lambda yaw: abs(turn(pose.yaw, yaw)))
        self.idle = 0 if len(self.path) + len(self.headings) < before else self.idle + 1


def turn(start: float, end: float) -> float:
    """The shorter way round, anticlockwise positive."""
    return (end - start + math.pi) % math.tau - math.pi


def to_new_angle(node: Node, terrain: Terrain, why: str) -> Errand | None:
    """To the nearest spot that shows the object from a side that has not been tried."""
    used = Counter(look.viewpoint for look in node.looks)
    spots = _spots(node, terrain, *_CLOSE_LOOK)
    costs = {
        spot: terrain.distances[spot] + _USED_ANGLE * used[sector(node.position, *terrain.frame.centre(*spot))]
        for spot in spots
        if spot != terrain.start
    }
    return _facing(node, terrain, min(costs, key=costs.__getitem__), why) if costs else None


def to_within(reach: float, node: Node, terrain: Terrain, why: str) -> Errand | None:
    """To the nearest spot within reach of the object, or else as near to it as the robot can get."""
    if spots := _spots(node, terrain, 0, reach):
        return _facing(node, terrain, min(spots, key=terrain.distances.__getitem__), why)
    if spots := _spots(node, terrain, 0, 5 * reach):
        nearest = min(spots, key=lambda spot: math.dist(terrain.frame.centre(*spot), node.position[:2]))
        return _facing(node, terrain, nearest, why) if terrain.distances[nearest] > _ARRIVED else None
    return None


def _spots(node: Node, terrain: Terrain, nearest: float, farthest: float) -> list[tuple[int, int]]:
    target = node.position[:2]
    rows, columns = terrain.around(target, farthest)
    x, y = terrain.frame.centres(rows, columns)
    distances = np.hypot(x - target[0], y - target[1])
    good = (distances >= nearest) & (distances <= farthest) & terrain.chart.in_sight(x, y, target)
    return list(zip(rows[good].tolist(), columns[good].tolist(), strict=True))


def _facing(node: Node, terrain: Terrain, spot: tuple[int, int], why: str) -> Errand:
    x, y = terrain.frame.centre(*spot)
    heading = math.atan2(node.position[1] - y, node.position[0] - x)
    return Errand(terrain.path_to(*spot), [heading], why, subject=node)
