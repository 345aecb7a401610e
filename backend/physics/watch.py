"""Contacts during a move: the force limit, and who touched what first."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from backend.messages.geometry import Point3
from backend.physics.twin import Twin

FAINT = 0.02  # N


class Touch(Struct, frozen=True):
    thing: str
    by: str | None  # None is the arm
    point: Point3
    time: float
    force: float


class Jammed(Exception):
    """The force limit stopped the arm."""

    def __init__(self, touch: Touch) -> None:
        self.touch = touch


class Watch:
    def __init__(self, twin: Twin, subject: str) -> None:
        """`subject` is the thing that the arm is meant to move."""
        self.twin, self.subject = twin, subject
        self.first: dict[str, Touch] = {}  # each thing's first contact that was not there at the start
        self.strongest: Touch | None = None  # of those that resist the arm or the subject
        self._resting = {key for key, *_ in self._contacts()}
        self.dropped = False  # the load left the hand before the fingers opened
        self._strained = False

    def _contacts(self) -> Iterator[tuple[tuple[int, int, int], Point3, float]]:
        """Each contact from both sides: the body, the body and link that touch it, where, and how hard."""
        for contact in self.twin.engine.getContactPoints():
            if contact[9] > FAINT:
                yield (contact[1], contact[2], contact[4]), contact[5], contact[9]
                yield (contact[2], contact[1], contact[3]), contact[5], contact[9]

    def __call__(self) -> None:
        twin = self.twin
        subject, arm = twin.bodies[self.subject], twin.arm.body
        forces: dict[int, float] = defaultdict(float)
        hardest = None
        for key, point, force in self._contacts():
            body, by, link = key
            if body not in twin.ids:
                continue
            thing = twin.ids[body]
            if key not in self._resting and thing not in self.first:
                self.first[thing] = Touch(thing, twin.ids.get(by), point, twin.time, force)
            if by in (subject, arm) and not (body == subject and link in twin.arm.pads):
                forces[body] += force
                if hardest is None or forces[body] > hardest.force:
                    hardest = Touch(thing, twin.ids.get(by), point, twin.time, forces[body])
        if twin.load and twin.arm.opening() < twin.load.width / 3:
            self.dropped = True
        if hardest and (self.strongest is None or hardest.force > self.strongest.force):
            self.strongest = hardest
        limit = twin.arm.model.force_limit + 9.81 * twin.items[self.subject].mass
        strained, self._strained = self._strained, bool(hardest and hardest.force > limit)
        # One look over the limit may be a knock; two in a row are a push.
        if hardest and strained and self._strained:
            self._strained = False
            raise Jammed(hardest)


@contextmanager
def watching(twin: Twin, subject: str) -> Iterator[Watch]:
    watch = Watch(twin, subject)
    twin.watchers.append(watch)
    try:
        yield watch
    finally:
        twin.watchers.remove(watch)
