"""Collision-checked motion of the arm and its load."""

import math
import random
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import TypeVar

from msgspec import Struct

from backend.messages.geometry import Point3
from backend.physics.arm import Posture
from backend.physics.frames import Frame, along, apart
from backend.physics.twin import Load, Twin

STRIDE = 0.025  # m between checks along a line
SWING = 0.09  # rad between checks in free space
ROOM = 0.008  # m kept from everything in free space
LEAP = 0.6  # rad: a larger change between neighbours on a line is a flip of the arm
DETOURS = 12

Option = TypeVar("Option")
Result = TypeVar("Result")
Waypoints = list[Posture]


class Obstructed(Exception):
    """A motion cannot be made. Without a `thing`, it is out of the arm's reach."""

    def __init__(self, point: Point3, thing: str | None = None, by_load: bool = False) -> None:
        self.point, self.thing, self.by_load = point, thing, by_load


class Hand(Struct, frozen=True):
    """What to assume of the hand while checking a motion."""

    width: float
    load: Load | None = None
    touches: Collection[str] = ()  # things that the hand may touch
    rubs: Collection[str] = ()  # things that the load may touch


class Planner:
    def __init__(self, twin: Twin) -> None:
        self.twin, self.arm = twin, twin.arm
        self.start = twin.arm.target
        away, base = twin.offstage(), twin.arm.base.position
        self._obstacles = [
            (body, thing)
            for body, thing in twin.ids.items()
            if thing not in away
            and apart(twin.frame(thing).position, base) < twin.arm.model.reach + sum(twin.form(thing).size[:2]) + 0.1
        ]

    def check(self, posture: Posture, hand: Hand, margin: float = 0.0) -> None:
        """Raises Obstructed if the arm or its load would touch anything."""
        twin, arm, load = self.twin, self.arm, hand.load
        arm.pose(posture, hand.width)
        carried = (load.thing, *dict(load.riders)) if load else ()
        if load:
            twin.put(load.thing, arm.hand() @ load.grip)
        closest = twin.engine.getClosestPoints
        for body, thing in self._obstacles:
            if thing in carried:
                continue
            if load and thing not in hand.rubs and (points := closest(twin.bodies[load.thing], body, margin)):
                raise Obstructed(points[0][6], thing, by_load=True)
            for point in closest(arm.body, body, margin):
                if point[3] > arm.joints[0] and not (thing in hand.touches and point[3] in arm.pads):
                    raise Obstructed(point[6], thing)
        for link in (-1, *arm.joints[:2]):
            if points := closest(arm.body, arm.body, 0.0, arm.hand_link, link):
                raise Obstructed(points[0][6])

    def reach(self, frame: Frame, hand: Hand) -> Posture:
        """A clear posture that puts the hand at `frame`."""
        if math.dist(frame.position, self.arm.base.position) > self.arm.model.reach + 0.2:
            raise Obstructed(frame.position)
        for seed in self.arm.seeds(frame):
            if posture := self.arm.solve(frame, seed, iterations=16):
                self.check(posture, hand)
                return posture
        raise Obstructed(frame.position)

    def next_to(self, posture: Posture, frame: Frame, hand: Hand) -> Posture:
        """The same, for a frame that is close to where `posture` puts the hand."""
        found = self.arm.solve(frame, posture)
        if found is None or _distance(found, posture) > LEAP:
            raise Obstructed(frame.position)
        self.check(found, hand)
        return found

    def line(self, posture: Posture, frame: Frame, legs: Iterable[Point3], hand: Hand) -> Waypoints:
        """From `posture`, which is at `frame`, along straight legs."""
        path = [posture]
        for leg in legs:
            count = max(1, math.ceil(math.hypot(*leg) / STRIDE))
            for _ in range(count):
                frame = frame.shifted(leg, 1 / count)
                path.append(self.next_to(path[-1], frame, hand))
        return path

    def transit(self, end: Posture, hand: Hand) -> Waypoints:
        """Through free space to `end`: directly, or by way of postures near home."""
        self.check(self.start, hand, margin=-0.003)
        return first_that_works(self.twin, self._routes(end), lambda route: self._swing(route, hand))

    def _routes(self, end: Posture) -> Iterator[Waypoints]:
        start, (_, *home, _) = self.start, self.arm.model.home
        yield [start, end]
        middle = ((start[0] + end[0]) / 2, *home, (start[-1] + end[-1]) / 2)
        yield [start, middle, end]
        yield [start, (start[0], *home, start[-1]), (end[0], *home, end[-1]), end]
        chance = random.Random(0)
        for _ in range(DETOURS):
            yield [start, self.arm.limited(tuple(angle + chance.gauss(0, 0.45) for angle in middle)), end]

    def _swing(self, route: Waypoints, hand: Hand) -> Waypoints:
        postures = [
            between(a, b, step / count)
            for a, b in pairwise(route)
            for count in [math.ceil(_distance(a, b) / SWING)]
            for step in range(count)
        ]
        for index, posture in enumerate(postures[1:], 1):
            self.check(posture, hand, ROOM if 1 < index < len(postures) - 1 else 0.0)
        return route


@contextmanager
def planning(twin: Twin) -> Iterator[Planner]:
    """Planning poses the twin's own bodies, without simulating, and then puts them back."""
    state = twin.save()
    try:
        yield Planner(twin)
    finally:
        twin.restore(state)


def first_that_works(twin: Twin, options: Iterable[Option], attempt: Callable[[Option], Result]) -> Result:
    """If none does, raises the obstruction that says most: a loose thing, then a fixed one, then mere reach."""
    obstructions: list[Obstructed] = []
    for option in options:
        try:
            return attempt(option)
        except Obstructed as obstruction:
            obstructions.append(obstruction)
    counts = Counter(obstruction.thing for obstruction in obstructions)
    raise max(
        obstructions,
        key=lambda o: (o.thing is not None, o.thing in twin.loose, counts[o.thing]),
        default=Obstructed(twin.arm.hand().position),
    )


def between(a: Posture, b: Posture, fraction: float) -> Posture:
    return tuple(x + (y - x) * fraction for x, y in zip(a, b, strict=True))


def _distance(a: Posture, b: Posture) -> float:
    return max(abs(x - y) for x, y in zip(a, b, strict=True))


def follow(twin: Twin, path: Sequence[Posture], least_seconds: float = 0.0) -> None:
    """Drive the motors along a path, starting and stopping smoothly."""
    marks = [0.0]
    for a, b in pairwise(path):
        marks.append(marks[-1] + _distance(a, b) + 1e-9)
    leg = 0

    def aim(fraction: float) -> None:
        nonlocal leg
        covered = marks[-1] * fraction * fraction * (3 - 2 * fraction)
        while leg < len(path) - 2 and covered > marks[leg + 1]:
            leg += 1
        twin.arm.drive(between(path[leg], path[leg + 1], (covered - marks[leg]) / (marks[leg + 1] - marks[leg])))

    if len(path) > 1:
        twin.run(max(marks[-1] / twin.arm.model.speed, least_seconds, 0.15), aim)


def glide(twin: Twin, path: Sequence[Posture], speed: float = 0.3) -> None:
    """Follow a path made by `Planner.line`, at about `speed` m/s."""
    follow(twin, path, (len(path) - 1) * STRIDE / speed)


def backwards(frame: Frame, distance: float) -> Point3:
    """The leg that backs the hand away."""
    return along((0.0, 0.0, 0.0), frame.axis((0.0, 0.0, 1.0)), -distance)
