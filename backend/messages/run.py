"""Approved work, as it is kept while a robot does it and afterwards."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from backend.messages.robot import Profile

PLAN = "plan"  # the kind of run that has steps; any other is a task, such as a search


class RunStatus(StrEnum):
    READY = "ready"  # nothing is out with the robot
    SENT = "sent"
    WITH_PERSON = "with a person"
    WAITING = "waiting"  # for a process to finish
    FINISHED = "finished"
    FAILED = "failed"
    CANCELLED = "cancelled"
    UNKNOWN = "unknown"

    @property
    def has_ended(self) -> bool:
        return self in (RunStatus.FINISHED, RunStatus.FAILED, RunStatus.CANCELLED, RunStatus.UNKNOWN)


class Wish(StrEnum):
    """What the operator wants. The status says what is so."""

    GO = "go"
    PAUSE = "pause"
    CANCEL = "cancel"


class Run(Struct, frozen=True, kw_only=True):
    id: str
    scene: str
    world: str  # the scene that it changes: `scene`, or a copy of it
    robot: str
    robot_kind: str
    profile: Profile
    kind: str = PLAN
    title: str
    plan_id: str | None = None
    digest: str = ""
    approved_by: str
    at: datetime
    status: RunStatus = RunStatus.READY
    wish: Wish = Wish.GO
    done: int = 0  # steps confirmed
    steps: int = 0
    waited: int = 0  # the last step whose process ran to its end
    revision: int  # of `world`, at which the remaining steps were last found possible
    note: str = ""  # why it stopped, or what it waits for
    wait_until: datetime | None = None
    heard_at: datetime
    worker: str | None = None  # who drives a simulated robot, for as long as it is heard from
    holds_robot: bool = True  # until it ends; after an unknown step, until someone confirms how things stand
    settled: bool = False  # nothing about it needs a person any more

    @property
    def on_copy(self) -> bool:
        """A trial in a building that has a real robot. It changes nothing and teaches nothing."""
        return self.world != self.scene

    @property
    def awaits_robot(self) -> bool:
        return self.status is RunStatus.READY and self.wish is Wish.GO

    def is_due(self, now: datetime) -> bool:
        """Whether the process that it waits for has had its time."""
        return self.wait_until is not None and self.wait_until <= now


class StepStatus(StrEnum):
    SENT = "sent"
    DONE = "done"
    FAILED = "failed"
    STOPPED = "stopped"
    UNKNOWN = "unknown"


class Dispatch(Struct, frozen=True):
    """A step that was given out. There is at most one for each step of a run."""

    run: str
    number: int
    request: str | None  # the robot's own id for the request that took it; None if a person was asked
    status: StepStatus
    at: datetime
    detail: str = ""


class QueuedRequest(Struct, frozen=True):
    id: str
    scene: str
    text: str
    operator: str
    at: datetime
    conversation: str | None = None  # once its turn has come
