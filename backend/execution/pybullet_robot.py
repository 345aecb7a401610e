"""A robot in a PyBullet world of its own, whose poses, masses and friction differ from the twin's."""

import random
import time
from collections.abc import Callable

from backend.messages.plan import Step
from backend.messages.robot import Fault, Faults, Report, Result, StepOrder
from backend.messages.scene import Scene
from backend.physics.frames import Frame, apart
from backend.physics.items import site_of
from backend.physics.moves import Move, Skill, move_of
from backend.physics.perception import sightings, surprises
from backend.physics.perturbation import Spread, perturbed
from backend.physics.shapes import Shape
from backend.physics.skills import perform
from backend.physics.staging import assume_done, stage
from backend.physics.stances import send_offstage, stow
from backend.physics.twin import Twin
from backend.physics.wording import Words
from backend.planning.replay import apply
from backend.world.naming import Names
from backend.world.prose import listed, sentence

REALITY = Spread(position=0.008, yaw=0.09, friction=0.35, mass=0.25, sight=0.001)


class Cancelled(Exception):
    pass


class PyBulletRobot:
    """It looks before and after each step. Driving, doors and switches are not simulated, and always succeed."""

    def __init__(self, faults: Faults, pace: float = 0.0) -> None:
        """`pace` is how many seconds of real time a simulated second takes at least."""
        self._faults, self._pace = faults, pace
        self._room = ""
        self.world: Twin | None = None
        self.jams = 0  # how often the force limit has stopped the arm

    def close(self) -> None:
        if self.world:
            self.world.close()

    def perform(self, order: StepOrder, scene: Scene, cancelled: Callable[[], bool]) -> Report:
        return self.do(order.step, scene, cancelled)

    def do(self, step: Step, scene: Scene, cancelled: Callable[[], bool] = lambda: False) -> Report:
        move = move_of(step)
        if move is None or move.skill is None:
            return Report(Result.DONE)
        world = self.enter(scene)
        self._meddle(world, move)
        observed = sightings(world, scene)
        if moved := _moved(scene, list(surprises(scene, observed))):
            return Report(Result.FAILED, f"The robot looked first and did not move. {moved}", observed)
        try:
            detail = self._move(world, move, cancelled)
        except Cancelled:
            world.arm.drive(world.arm.posture())
            world.settle()
            return Report(Result.STOPPED, observed=sightings(world, scene))
        if detail:
            return Report(Result.FAILED, detail, sightings(world, scene))
        expected = apply(scene, step)
        observed = sightings(world, expected)
        moved = _moved(expected, list(surprises(expected, observed)))
        return Report(Result.DONE, moved, observed, mismatch=bool(moved))

    def enter(self, scene: Scene) -> Twin:
        """The world of the room that the robot is in, made on arrival from the map and the seed."""
        room = scene.robot.place
        if self.world and room == self._room:
            return self.world
        site = perturbed(site_of(scene, [room, *scene.contents(room)]), REALITY, f"reality {self._faults.seed} {room}")
        world = stage(site, noise=REALITY.sight, seed=self._faults.seed)
        if self.world:
            stow(self.world)
            for load in self.world.stowed.values():
                if load.hand in world.stowed:
                    send_offstage(world, load)
            self.world.close()
        self.world, self._room = world, room
        return world

    def _move(self, world: Twin, move: Move, cancelled: Callable[[], bool]) -> str:
        """What went wrong, if anything did."""
        began, clock = time.monotonic(), world.time

        def keep_time() -> None:
            time.sleep(max(0.0, began + (world.time - clock) * self._pace - time.monotonic()))
            if cancelled():
                raise Cancelled

        world.watchers.append(keep_time)
        try:
            attempt = perform(world, move)
        finally:
            world.watchers.remove(keep_time)
        self.jams += bool(attempt.failure and attempt.failure.force)
        if attempt.skipped:
            assume_done(world, move)
        return Words(world.site.scene).failure(move, attempt.failure) if attempt.failure else ""

    def _meddle(self, world: Twin, move: Move) -> None:
        """The fault "missing object": someone drops what is about to be picked up into the nearest empty vessel."""
        faults, thing = self._faults, move.thing
        if move.skill is not Skill.PICK_UP or Fault.MISSING not in faults.kinds or thing not in world.loose:
            return
        used = {thing, *(rest.parent for other in world.present() if (rest := world.rest(other)))}
        vessels = [
            item.id
            for item in world.items.values()
            if item.form.shape in (Shape.CUP, Shape.TRAY)
            and item.id not in used | world.offstage()
            and min(item.form.size[:2]) > max(world.form(thing).size[:2]) + 0.01
        ]
        if vessels and random.Random(f"{faults.seed} {thing}").random() < faults.rate:
            nearest = min(vessels, key=lambda other: apart(world.frame(other).position, world.frame(thing).position))
            world.put(thing, Frame(world.top(nearest)))
            world.run(0.3)
            world.settle()


def _moved(scene: Scene, things: list[str]) -> str:
    names, verb = Names(scene), "is" if len(things) == 1 else "are"
    return sentence(f"{listed([names.of(t) for t in things])} {verb} not where the plan expects") if things else ""
