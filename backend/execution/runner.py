"""A run's changes of state. Each is made in the caller's transaction, with the building locked."""

from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Connection

from backend.execution.sightings import seen
from backend.messages.errors import Conflict
from backend.messages.history import FORETHOUGHT, Happening
from backend.messages.records import Revision
from backend.messages.robot import RobotSeen
from backend.messages.run import Run, RunStatus, Wish
from backend.messages.scene import Scene
from backend.storage import history, runs, scenes
from backend.storage.schema import now
from backend.world.facts import difference
from backend.world.model import World
from backend.world.naming import Names

_HAPPENINGS = {
    RunStatus.FINISHED: Happening.FINISHED,
    RunStatus.FAILED: Happening.FAILED,
    RunStatus.CANCELLED: Happening.CANCELLED,
    RunStatus.UNKNOWN: Happening.UNKNOWN,
}


@dataclass
class Runner:
    """What plans and tasks share: holding the robot, the operator's wishes, silence and what was seen."""

    connection: Connection
    run: Run
    world: World
    scene: Scene
    revision: int

    def advance(self) -> None:
        """Do whatever needs neither robot nor person."""
        if self.run.wish is Wish.CANCEL and not self.run.status.has_ended and self.run.status is not RunStatus.SENT:
            self.end(RunStatus.CANCELLED, "Cancelled. The robot had no step under way.")

    def want(self, wish: Wish, who: str) -> None:
        if self.run.status.has_ended:
            raise Conflict("This run has ended already.")
        if self.run.wish is Wish.CANCEL and wish is not Wish.CANCEL:
            raise Conflict("This run is being cancelled, which cannot be taken back.")
        if wish is not self.run.wish:
            what = {Wish.GO: Happening.RESUMED, Wish.PAUSE: Happening.PAUSED, Wish.CANCEL: Happening.CANCELLED}[wish]
            self.record(who, what, f"Asked {self.run.robot} to {'carry on' if wish is Wish.GO else wish}")
            self.update(wish=wish, heard_at=now() if self.run.status is RunStatus.READY else self.run.heard_at)
        self.advance()

    def hear(self) -> Wish:
        """A heartbeat. A robot that works on a run that has ended is told to stop."""
        if self.run.status.has_ended:
            return Wish.CANCEL
        self.update(heard_at=now())
        return self.run.wish

    def lose(self, why: str, who: str = FORETHOUGHT) -> None:
        """Nobody knows what became of the work that was out. It is never given out again."""
        if self.run.status is RunStatus.SENT:
            self.end(RunStatus.UNKNOWN, why, who)

    def confirm_state(self, robot: RobotSeen, who: str, *, happened: bool = False) -> None:
        """A person says where the robot is and what it holds, which frees it."""
        self._expect_unknown()
        self.tell(seen(self.scene, [robot]), f"Confirmed the place and load of {self.run.robot}", who)
        names = Names(self.scene)
        load = " and ".join(names.of(thing) for thing in robot.holding or ()) or "nothing"
        state = f"{self.run.robot} is in {names.of(self.scene.robot.place)}, holding {load}"
        self.record(who, Happening.CONFIRMED, state)
        note = f"What the robot was doing became unknown. {who} then confirmed that {state}."
        self.update(holds_robot=False, settled=self.run.plan_id is None, note=note)

    def dismiss(self, who: str) -> None:
        if self.run.holds_robot:
            raise Conflict("This run still holds the robot: cancel it, or confirm how things stand.")
        if not self.run.settled:
            self.record(who, Happening.CONFIRMED, "Left things as they are")
            self.update(settled=True)

    def tell(self, after: Scene, summary: str, who: str) -> None:
        self.world.check(difference(self.world.scene, after))  # `world` knows nothing of this transaction yet
        if change := difference(self.scene, after):
            self.revision += 1
            revision = Revision(self.revision, change, summary, who, now(), observed=True)
            scenes.commit(self.connection, self.run.world, revision)
        self.scene = after

    def end(self, status: RunStatus, note: str, who: str = FORETHOUGHT) -> None:
        unknown = status is RunStatus.UNKNOWN and not self.run.on_copy
        settled = not unknown and (status is RunStatus.FINISHED or self.run.on_copy or self.run.plan_id is None)
        self.update(status=status, note=note, holds_robot=unknown, settled=settled, wait_until=None)
        self.record(who, _HAPPENINGS[status], note)

    def update(self, **fields: Any) -> None:
        self.run = replace(self.run, **fields)
        runs.save(self.connection, self.run)

    def record(self, who: str, what: Happening, text: str) -> None:
        text = f"On a copy: {text}" if self.run.on_copy else text
        history.append(self.connection, self.run.scene, who, what, text, self.run.plan_id)

    def _expect_unknown(self) -> None:
        if self.run.status is not RunStatus.UNKNOWN or not self.run.holds_robot:
            raise Conflict("Nothing is unknown about this run any more.")
