"""Which buildings have the PyBullet robot, and how it is made. Only a run's worker loads the physics engine."""

from typing import TYPE_CHECKING

from backend.messages.robot import RobotRecord
from backend.messages.scene import Scene
from backend.physics.trust import arm_rooms
from backend.settings import Settings

if TYPE_CHECKING:
    from backend.execution.pybullet_robot import PyBulletRobot

MOVE_SECONDS = 2.0  # of a typical skill, on the twin's clock


def suits(scene: Scene) -> bool:
    return bool(arm_rooms(scene))


def build(record: RobotRecord, _scene: Scene, settings: Settings) -> "PyBulletRobot":
    from backend.execution.pybullet_robot import PyBulletRobot

    return PyBulletRobot(record.faults, pace=settings.step_seconds / MOVE_SECONDS)
