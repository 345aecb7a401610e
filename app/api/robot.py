"""The routes of a real robot. Every one can be repeated safely."""

from typing import Annotated

from msgspec import Meta, Struct

from app.api.auth import RobotCall
from app.api.routing import Router
from app.api.runs import StepNumber
from backend.messages.robot import Idle, Report, Sightings, StepOrder, TaskOrder
from backend.messages.run import RunStatus, Wish
from backend.service import link

router = Router("robot")


class Asking(Struct, frozen=True, forbid_unknown_fields=True):
    """`request` is the robot's own id for this asking: new for each step, and the same on a retry."""

    request: Annotated[str, Meta(min_length=1, max_length=100)]


class Wanted(Struct, frozen=True):
    wish: Wish


class Receipt(Struct, frozen=True):
    status: RunStatus
    done: int


class Observations(Struct, frozen=True, forbid_unknown_fields=True):
    observed: Sightings


class Told(Struct, frozen=True):
    revision: int


@router.post("/robot/next")
def take_next(caller: RobotCall, body: Asking) -> StepOrder | TaskOrder | Idle:
    """Take the next step. Asking under a new id while a step is unreported makes that step unknown."""
    return link.take(caller.service, caller.robot, body.request)


@router.post("/robot/runs/{run}/heartbeat")
def heartbeat(caller: RobotCall, run: str) -> Wanted:
    """Send this during a step. On `cancel`, stop as soon as is safe and report `stopped`."""
    return Wanted(link.heartbeat(caller.service, caller.robot, run))


@router.post("/robot/runs/{run}/steps/{number}")
def report(caller: RobotCall, run: str, number: StepNumber, body: Report) -> Receipt:
    """Report a step's outcome, with anything that was observed."""
    after = link.report(caller.service, caller.robot, run, number, body)
    return Receipt(after.status, after.done)


@router.post("/robot/observations")
def observe(caller: RobotCall, body: Observations) -> Told:
    """Tell the world model of doors, objects, measured poses and sizes, at any time."""
    return Told(link.observe(caller.service, caller.robot, body.observed))
