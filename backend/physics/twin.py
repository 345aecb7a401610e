"""The digital twin: a site and an arm in PyBullet, with states that can be saved and restored."""

import math
import random
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from backend.messages.geometry import Point3
from backend.physics import bodies
from backend.physics.arm import Arm, ArmState
from backend.physics.arm_models import ArmModel
from backend.physics.engine import RATE, Engine, bullet
from backend.physics.frames import Frame, Z, along
from backend.physics.items import Item, Site
from backend.physics.shapes import Form, Shape, Surface, form_of

TICK = 8  # steps between looks at the world
AWAKE = 0.6  # m beyond the arm's reach
OFFSTAGE = Frame((0.0, 0.0, -50.0))
PEDESTAL = form_of(Shape.CYLINDER, (0.26, 0.26, 1.6))  # a mobile base; what is under the floor does not matter


class Load(Struct, frozen=True):
    """A thing in a hand. This only records the grasp: friction alone keeps it there."""

    thing: str
    hand: str
    grip: Frame  # the thing, seen from the hand
    carried: Frame  # the hand, when the thing was lifted
    width: float
    riders: tuple[tuple[str, Frame], ...] = ()  # what is in or on it, seen from it


class State(Struct, frozen=True):
    """A twin at rest. Unlike PyBullet's own saved states, it includes the motors' targets."""

    frames: dict[str, Frame]
    joints: dict[str, float]
    arm: ArmState
    load: Load | None
    stowed: dict[str, Load]
    time: float


class Rest(Struct, frozen=True):
    """Where a thing lies."""

    parent: str
    surface: Surface


class Twin:
    """The arm acts for one hand at a time. What the robot's other hands hold is stowed, off stage."""

    def __init__(self, site: Site, model: ArmModel, *, noise: float = 0.0, seed: int = 0) -> None:
        """`noise` is the standard deviation, in metres, of where the robot sees things."""
        self.site, self.items, self.engine = site, site.items, Engine()
        self.arm = Arm(self.engine, model)
        self.bodies = {item.id: bodies.create(self.engine, item) for item in site.items.values()}
        self.ids = {body: thing for thing, body in self.bodies.items()}
        self.ids |= {bodies.create(self.engine, wall): wall.id for wall in site.walls}
        self.pedestal = bodies.create(self.engine, Item("", PEDESTAL, OFFSTAGE, measured=False))
        self.loose = [item.id for item in site.items.values() if item.is_loose]
        self.jointed = [item.id for item in site.items.values() if item.form.joint]
        self.load: Load | None = None
        self.stowed: dict[str, Load] = {}
        self.watchers: list[Callable[[], None]] = []
        self.steps = 0
        self._asleep: set[str] = set()
        self._fixed = {item.id: item.frame for item in site.items.values() if not item.is_loose}
        self._noise, self._random = noise, random.Random(seed)
        self.arm.pose(model.home, model.gripper.span)
        self.arm.restore(self.arm.state())
        self.stand(OFFSTAGE.shifted(Z, -5))

    def close(self) -> None:
        self.engine.close()

    @property
    def time(self) -> float:
        return self.steps / RATE

    def form(self, thing: str) -> Form:
        return self.items[thing].form

    def frame(self, thing: str) -> Frame:
        if thing in self._fixed:
            return self._fixed[thing]
        frame, form = Frame(*self.engine.getBasePositionAndOrientation(self.bodies[thing])), self.form(thing)
        return frame @ form.anchor.inverse() if form.file else frame

    def seen(self, thing: str) -> Frame:
        """Where the robot believes the thing to be."""
        return self.frame(thing).shifted((self._random.gauss(0, 1), self._random.gauss(0, 1), 0), self._noise)

    def put(self, thing: str, frame: Frame) -> None:
        """Set a pose without simulating: for planning, saved states and first states. No skill does this."""
        if thing in self._fixed:
            self._fixed[thing] = frame
        anchored = frame @ self.form(thing).anchor
        self.engine.resetBasePositionAndOrientation(self.bodies[thing], anchored.position, anchored.rotation)

    def joint(self, thing: str) -> float:
        joint = self.form(thing).joint
        return float(self.engine.getJointState(self.bodies[thing], joint.link)[0]) if joint else 0.0

    def set_joint(self, thing: str, position: float) -> None:
        if joint := self.form(thing).joint:
            self.engine.resetJointState(self.bodies[thing], joint.link, position)

    def slide(self, thing: str, position: float, contents: Sequence[str]) -> None:
        """Set a joint without simulating, and bring along what lies in a drawer."""
        if joint := self.form(thing).joint:
            frame = self.frame(thing)
            shift = frame @ joint.frame(position) @ (frame @ joint.frame(self.joint(thing))).inverse()
            self.set_joint(thing, position)
            for inner in contents:
                self.put(inner, shift @ self.frame(inner))

    def in_drawer(self, thing: str) -> list[str]:
        return [t for t in self.present() if (rest := self.rest(t)) and rest.parent == thing and rest.surface.slides]

    def stand(self, base: Frame) -> None:
        self.arm.stand(base)
        mounted = any(math.dist(self.top(item.id), base.position) < 0.01 for item in self.mounts())
        foot = OFFSTAGE if mounted else base.shifted(Z, -PEDESTAL.size[2] / 2 - 0.01)
        self.engine.resetBasePositionAndOrientation(self.pedestal, foot.position, foot.rotation)

    def place_of(self, entity: str) -> str:
        """The room that an entity is in now."""
        for _ in self.loose:  # not for ever: two things may each seem to rest on the other
            if entity not in self.loose or (rest := self.rest(entity)) is None:
                break
            entity = rest.parent
        return self.site.scene.place_of(entity)

    def mounts(self) -> list[Item]:
        return [item for item in self.items.values() if item.arm]

    def top(self, thing: str) -> Point3:
        frame = self.frame(thing)
        return along(frame.position, Z, self.form(thing).reach(frame, Z))

    def surface_frame(self, thing: str, surface: Surface) -> Frame:
        frame, joint = self.frame(thing), self.form(thing).joint
        if surface.slides and joint:
            frame = frame @ joint.frame(self.joint(thing)) @ joint.origin.inverse()
        return frame @ Frame(surface.centre)

    def offstage(self) -> set[str]:
        return {thing for load in self.stowed.values() for thing in (load.thing, *dict(load.riders))}

    def present(self) -> list[str]:
        """The loose things that are on stage."""
        away = self.offstage()
        return [thing for thing in self.loose if thing not in away]

    def rest(self, thing: str) -> Rest | None:
        """The highest surface that a thing is on or in, judged by geometry alone."""
        found = [(height, Rest(other, surface)) for other, surface, height in self._surfaces_under(thing)]
        return max(found, key=lambda pair: pair[0])[1] if found else None

    def _surfaces_under(self, thing: str) -> Iterator[tuple[str, Surface, float]]:
        frame, form = self.frame(thing), self.form(thing)
        below = form.reach(frame, Z)
        for other in self.items.values():
            distance = math.dist(self.frame(other.id).position, frame.position)
            if other.id == thing or distance > below + sum(other.form.size):
                continue
            for surface in other.form.surfaces:
                level = self.surface_frame(other.id, surface)
                x, y, z = level.inverse().point(frame.position)
                over = abs(x) <= surface.width / 2 and abs(y) <= surface.depth / 2 and z > 0
                within = surface.inside and z < surface.height
                if over and (within or -0.03 < z - below < 0.015):
                    yield other.id, surface, level.position[2]
                    break

    def rest_the_distant(self) -> None:
        """What is far from the arm is put to sleep, which saves most of the time in a furnished building."""
        for thing in self.present():
            far = math.dist(self.frame(thing).position, self.arm.base.position) > self.arm.model.reach + AWAKE
            if far != (thing in self._asleep):
                states = (bullet.ACTIVATION_STATE_ENABLE_SLEEPING, bullet.ACTIVATION_STATE_SLEEP)
                for state in states if far else (bullet.ACTIVATION_STATE_DISABLE_SLEEPING,):
                    self.engine.changeDynamics(self.bodies[thing], -1, activationState=state)
                self._asleep ^= {thing}

    def run(self, seconds: float, each: Callable[[float], None] | None = None) -> None:
        """Simulate. `each` is called before every step with the fraction of the time that will then have passed."""
        count = max(1, round(seconds * RATE))
        for step in range(count):
            if each:
                each((step + 1) / count)
            self.engine.stepSimulation()
            self.steps += 1
            if self.steps % TICK == 0:
                for watcher in self.watchers:
                    watcher()

    def settle(self, longest: float = 2.0) -> None:
        """Simulate until nothing moves."""
        moving = [self.bodies[thing] for thing in self.present()]
        calm = 0
        for _ in range(round(longest * RATE / TICK)):
            self.run(TICK / RATE)
            speeds = (self.engine.getBaseVelocity(body) for body in moving)
            calm = calm + 1 if all(math.hypot(*v) < 0.01 and math.hypot(*w) < 0.3 for v, w in speeds) else 0
            if calm == 2:
                return

    def save(self) -> State:
        frames = {thing: self.frame(thing) for thing in self.items}
        joints = {thing: self.joint(thing) for thing in self.jointed}
        return State(frames, joints, self.arm.state(), self.load, dict(self.stowed), self.time)

    def restore(self, state: State) -> None:
        for thing, frame in state.frames.items():
            if self._fixed.get(thing) is not frame:
                self.put(thing, frame)
        for thing, position in state.joints.items():
            self.set_joint(thing, position)
        self.stand(state.arm.base)
        self.arm.restore(state.arm)
        self.load, self.stowed, self.steps = state.load, dict(state.stowed), round(state.time * RATE)
