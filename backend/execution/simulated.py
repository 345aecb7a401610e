"""The default robot: it takes a moment over each step, and fails when its seeded faults say so."""

import random
import time
from collections.abc import Callable

from backend.messages.plan import Step
from backend.messages.robot import DoorSeen, Fault, Report, Result, RobotRecord, StepOrder, ThingMissing
from backend.messages.scene import Scene
from backend.settings import Settings

_GLANCE_SECONDS = 0.05


class SimulatedRobot:
    def __init__(self, record: RobotRecord, _scene: Scene, settings: Settings) -> None:
        self._faults = record.faults
        self._seconds = settings.step_seconds

    def perform(self, order: StepOrder, scene: Scene, cancelled: Callable[[], bool]) -> Report | None:
        finish = time.monotonic() + self._seconds
        while time.monotonic() < finish:
            if cancelled():
                return Report(Result.STOPPED)
            time.sleep(_GLANCE_SECONDS)
        match self._fault(order):
            case Fault.LOCKED:
                door = DoorSeen(order.step.args[-1], is_open=False, is_locked=True)
                return Report(Result.FAILED, "The door is locked.", (door,))
            case Fault.MISSING:
                return Report(Result.FAILED, "It is not there.", (ThingMissing(order.step.args[-1]),))
            case Fault.SLIP:
                return Report(Result.FAILED, "The grasp slipped.")
            case Fault.SILENCE:
                return None
            case None:
                return Report(Result.DONE)

    def close(self) -> None:
        pass

    def _fault(self, order: StepOrder) -> Fault | None:
        """The same seed strikes the same steps of the same plan."""
        dice = random.Random(f"{self._faults.seed} {order.number} {order.of} {order.step}")
        possible = sorted(self._faults.kinds & _possible(order.step))
        return dice.choice(possible) if possible and dice.random() < self._faults.rate else None


def _possible(step: Step) -> set[Fault]:
    if step.action == "open-door":
        return {Fault.LOCKED, Fault.SILENCE}
    if step.action.startswith("pick-"):
        return {Fault.MISSING, Fault.SLIP, Fault.SILENCE}
    return {Fault.SILENCE}
