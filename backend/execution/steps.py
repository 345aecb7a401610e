"""The step runner. A step is recorded before it is given out, is given out once, and counts only when confirmed."""

from dataclasses import dataclass
from datetime import timedelta

from backend.execution.abilities import obstacle
from backend.execution.checks import hindrance
from backend.execution.orders import target_of
from backend.execution.runner import Runner
from backend.execution.sightings import seen
from backend.messages.errors import Conflict, NotFound
from backend.messages.goal import Constraint, Goal
from backend.messages.history import FORETHOUGHT, Happening
from backend.messages.plan import Plan, Step
from backend.messages.robot import Idle, Report, Result, RobotSeen, Sightings, StepOrder
from backend.messages.run import Dispatch, RunStatus, StepStatus, Wish
from backend.messages.scene import Scene
from backend.planning.audit import no_go
from backend.planning.explain import say
from backend.planning.replay import Illegal, apply
from backend.storage import runs
from backend.storage.schema import now
from backend.world.naming import Names
from backend.world.prose import capitalised


@dataclass
class StepRunner(Runner):
    plan: Plan
    rules: tuple[Constraint, ...]

    @property
    def step(self) -> Step:
        """The first that is not confirmed."""
        return self.plan.steps[self.run.done]

    @property
    def number(self) -> int:
        return self.run.done + 1

    def advance(self) -> None:
        run = self.run
        if run.status is RunStatus.WITH_PERSON and run.wish is Wish.CANCEL:
            runs.end_dispatch(self.connection, run.id, self.number, StepStatus.STOPPED)
        if run.is_due(now()):
            self._process_done(FORETHOUGHT)
        if self.run.status is RunStatus.READY and (run.wish is Wish.GO or run.done == run.steps):
            self._look_ahead()
        super().advance()

    def take(self, request: str, heartbeat_seconds: float) -> StepOrder | Idle:
        """The same request gets the same step again, so an answer that was lost on the way does no harm."""
        earlier = next((d for d in runs.dispatches_of(self.connection, self.run.id) if d.request == request), None)
        if earlier and earlier.status is not StepStatus.SENT:
            raise Conflict(f"The request “{request}” took step {earlier.number}, which is over. Use a new id.")
        if not earlier:
            self.lose(f"{self.run.robot} asked for another step without reporting on it.")
            self.advance()
            if not self.run.awaits_robot:
                return Idle(f"The run is {'paused' if self.run.status is RunStatus.READY else self.run.status}.")
            self._give_out(request, RunStatus.SENT, "")
        self.hear()
        barred = tuple(sorted(no_go(self.scene, Goal((), (*self.plan.goal.constraints, *self.rules)))))
        text, target = self._say(), target_of(self.scene, self.step)
        return StepOrder(self.run.id, self.number, self.run.steps, self.step, text, barred, target, heartbeat_seconds)

    def report(self, number: int, report: Report, who: str, *, by_person: bool = False) -> None:
        """The same report again changes nothing. One that comes after silence counts, but the run stays stopped."""
        dispatch = runs.dispatch(self.connection, self.run.id, number)
        if dispatch is None or (dispatch.request is None) != by_person:
            raise NotFound(f"Step {number} of this run was not given to {who}.")
        late = dispatch.status is StepStatus.UNKNOWN and self.run.holds_robot
        if dispatch.status is not StepStatus.SENT and not late:
            if dispatch.status.value != report.result.value:
                raise Conflict(f"Step {number} is recorded as {dispatch.status}, and stays so.")
            return
        text, step = self._say(), self.step
        if report.result is not Result.DONE:
            self._not_done(report, text, who)
        elif self._done(report, text, who) and not late:
            self._carry_on(step, report)

    def process_done(self, number: int, who: str) -> None:
        if self.run.status is not RunStatus.WAITING or self.run.done != number:
            raise Conflict("The run no longer waits for that.")
        self._process_done(who)
        self.advance()

    def lose(self, why: str, who: str = FORETHOUGHT) -> None:
        if self.run.status is RunStatus.SENT:
            runs.end_dispatch(self.connection, self.run.id, self.number, StepStatus.UNKNOWN, why)
            super().lose(f"It is not known whether “{self._say()}” was done. {why}", who)

    def confirm_state(self, robot: RobotSeen, who: str, *, happened: bool = False) -> None:
        self._expect_unknown()
        dispatch = runs.dispatch(self.connection, self.run.id, self.number)
        if dispatch and dispatch.status is StepStatus.UNKNOWN:
            text, detail = self._say(), f"{who} looked."
            if not (happened and self._done(Report(Result.DONE, detail), text, who)):
                runs.end_dispatch(self.connection, self.run.id, self.number, StepStatus.STOPPED, detail)
        super().confirm_state(robot, who)

    def _look_ahead(self) -> None:
        if why := self._hindrance():
            self.end(RunStatus.FAILED, why)
        elif self.run.done == self.run.steps:
            self.end(RunStatus.FINISHED, self.run.title)
        elif why := obstacle(self.run.profile, self.scene, self.step):
            self._give_out(None, RunStatus.WITH_PERSON, f"{self.run.robot} {why}.")

    def _hindrance(self) -> str | None:
        """The next step is always checked; the whole rest, whenever something other than the plan changed the world."""
        goal, rest = self.plan.goal, self.plan.steps[self.run.done :]
        constraints = (*goal.constraints, *self.rules)
        if self.run.revision == self.revision:
            return hindrance(self.scene, rest[:1], constraints)
        self.update(revision=self.revision)
        return hindrance(self.scene, rest, constraints, goal)

    def _give_out(self, request: str | None, status: RunStatus, note: str) -> None:
        runs.add_dispatch(self.connection, Dispatch(self.run.id, self.number, request, StepStatus.SENT, now()))
        to = "a person" if request is None else self.run.robot
        self.record(FORETHOUGHT, Happening.SENT, f"{self._say()} (action {self.number} of {self.run.steps}, to {to})")
        self.update(status=status, note=note, heard_at=now())

    def _done(self, report: Report, text: str, who: str) -> bool:
        try:
            expected = apply(self.scene, self.step)
        except Illegal as error:
            why = f"{who} reported it done, but the map was changed meanwhile. {error}"
            if self.run.status is RunStatus.WITH_PERSON:
                self.update(status=RunStatus.SENT)
            self.lose(why)
            return False
        undisturbed = self.run.revision == self.revision and not report.observed
        self.tell(seen(expected, report.observed), text, who)
        runs.end_dispatch(self.connection, self.run.id, self.number, StepStatus.DONE, report.detail)
        self.record(who, Happening.DONE, text)
        self.update(done=self.number, revision=self.revision if undisturbed else -1, heard_at=now())
        return True

    def _carry_on(self, step: Step, report: Report) -> None:
        if report.mismatch:
            self.end(RunStatus.FAILED, f"Things are not as planned. {report.detail}".strip())
        elif step.wait:
            until = None if step.wait.seconds is None else now() + timedelta(seconds=step.wait.seconds)
            label = "" if step.subgoal is None else self.plan.goal.subgoals[step.subgoal].label
            self.update(status=RunStatus.WAITING, note=label or capitalised(step.wait.process), wait_until=until)
        else:
            self.update(status=RunStatus.READY, note="")
        self.advance()

    def _not_done(self, report: Report, text: str, who: str) -> None:
        self.tell(self._before_locked_door(report.observed), f"Seen while trying “{text}”", who)
        runs.end_dispatch(self.connection, self.run.id, self.number, StepStatus(report.result), report.detail)
        if self.run.status is RunStatus.UNKNOWN:
            self.record(who, Happening.FAILED, f"{text}. Reported late as {report.result}. {report.detail}".strip())
        elif report.result is Result.STOPPED and self.run.wish is Wish.CANCEL:
            self.end(RunStatus.CANCELLED, f"Cancelled. {who} confirmed that it stopped during “{text}”.", who)
        else:
            self.end(RunStatus.FAILED, f"“{text}” failed. {report.detail}".strip(), who)

    def _before_locked_door(self, observed: Sightings) -> Scene:
        """The model has the robot in a door while it opens it. If that is locked, it is still on the near side."""
        scene = seen(self.scene, observed)
        door = scene.portals.get(scene.robot.place)
        if door is None or not door.is_barred:
            return scene
        came_from = [step.args[1] for step in self.plan.steps[: self.run.done] if step.action == "move"]
        return seen(scene, [RobotSeen(came_from[-1] if came_from else door.spaces[0])])

    def _process_done(self, who: str) -> None:
        self.record(who, Happening.CONFIRMED, f"The wait for “{self.run.note}” is over")
        self.update(status=RunStatus.READY, note="", wait_until=None, waited=self.run.done, heard_at=now())

    def _say(self) -> str:
        return say(Names(self.scene), self.step)
