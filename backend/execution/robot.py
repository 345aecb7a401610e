"""Robots that run inside Forethought. A real one makes the same three calls over HTTP: take, heartbeat, report."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from backend.execution import pybullet_setup
from backend.execution.simulated import SimulatedRobot
from backend.messages.robot import Profile, Report, RobotRecord, Skill, StepOrder
from backend.messages.scene import Scene
from backend.settings import Settings

ABLE = Profile(skills=frozenset(Skill))


class Robot(Protocol):
    """Built in a worker process when a run begins, and closed when it ends."""

    def perform(self, order: StepOrder, scene: Scene, cancelled: Callable[[], bool]) -> Report | None:
        """Do one step in the building that the world model takes to be `scene`. None is a robot that fell silent."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class Simulation:
    """A robot that every building has without setting it up, if `suits` it."""

    name: str
    build: Callable[[RobotRecord, Scene, Settings], Robot]
    suits: Callable[[Scene], bool] = lambda _scene: True


SIMULATIONS = {
    "pybullet": Simulation("PyBullet arm", pybullet_setup.build, pybullet_setup.suits),
    "simulated": Simulation("Simulated robot", SimulatedRobot),
}
