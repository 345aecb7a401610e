"""Scoring from the true state of the robot's world. It shares no judgement with the rehearsal that it scores."""

import math

from backend.physics.frames import Z
from backend.physics.shapes import Shape
from backend.physics.twin import Twin

DISPLACED = 0.03  # m
TOPPLED = math.radians(30)


class Truth:
    def __init__(self, world: Twin) -> None:
        self.world = world
        self.start = {thing: world.frame(thing) for thing in world.loose}

    def is_open(self, thing: str) -> bool:
        joint = self.world.form(thing).joint
        return joint is not None and self.world.joint(thing) > 0.8 * joint.travel

    def is_shut(self, thing: str) -> bool:
        return abs(self.world.joint(thing)) < 0.01

    def held(self, thing: str) -> bool:
        touching = self._touching(thing)
        return touching == {self.world.arm.body} or (self.world.arm.body in touching and self._rise(thing) > 0.03)

    def inside(self, thing: str, container: str) -> bool:
        """Its centre is within the container's box."""
        world = self.world
        local = world.frame(container).inverse().point(world.frame(thing).position)
        within = all(abs(at) < side / 2 for at, side in zip(local, world.form(container).size, strict=True))
        return thing != container and within and any(surface.inside for surface in world.form(container).surfaces)

    def on(self, thing: str, support: str) -> bool:
        above = self.world.frame(thing).position[2] > self.world.top(support)[2]
        return above and self.world.bodies[support] in self._touching(thing)

    def harm(self, handled: set[str]) -> str:
        """A thing on the floor or on its side, or one that was displaced without being picked up."""
        world = self.world
        for thing, start in self.start.items():
            now, contained = world.frame(thing), any(self.inside(thing, other) for other in world.items)
            if self._rise(thing) < -0.4:
                return f"{thing} fell"
            if world.form(thing).shape not in (Shape.BALL, Shape.ROD) and now.axis(Z)[2] < math.cos(TOPPLED):
                return f"{thing} toppled"
            if thing not in handled and not contained and math.dist(now.position, start.position) > DISPLACED:
                return f"{thing} was displaced"
        return ""

    def _rise(self, thing: str) -> float:
        return self.world.frame(thing).position[2] - self.start[thing].position[2]

    def _touching(self, thing: str) -> set[int]:
        contacts = self.world.engine.getContactPoints(self.world.bodies[thing])
        return {contact[2] for contact in contacts if contact[9] > 0}
