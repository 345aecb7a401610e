"""Plans and their approval, for operators."""

from msgspec import Struct

from app.api.auth import OperatorCall
from app.api.routing import Router
from app.replies import Answer, answer_of
from backend.messages.records import PlanRecord, PlanStatus
from backend.messages.reply import Amendment
from backend.messages.run import Run
from backend.service import approval, chat, conversations, runs

router = Router("plans")


class PlanNow(Struct, frozen=True):
    record: PlanRecord
    digest: str
    stale: tuple[str, ...]  # what has changed since a pending plan was made
    runs: list[Run]


class Approval(Struct, frozen=True, forbid_unknown_fields=True):
    digest: str
    robot: str
    override: str = ""  # the reason, if a rehearsal failed or is unfinished


class Rejection(Struct, frozen=True, forbid_unknown_fields=True):
    reason: str


@router.get("/plans/{plan}")
def read_plan(service: OperatorCall, plan: str) -> PlanNow:
    record = conversations.plan(service, plan)
    stale = approval.changes_since(service, record) if record.status is PlanStatus.PENDING else ()
    return PlanNow(record, record.plan.digest, stale, runs.of_plan(service, plan))


@router.post("/plans/{plan}/approve")
def approve(service: OperatorCall, plan: str, body: Approval) -> Run:
    """Start a run. 409 if the plan is stale or settled, the digest is another plan's, or the robot is busy."""
    return approval.approve(service, plan, body.digest, body.robot, body.override)


@router.post("/plans/{plan}/reject")
def reject(service: OperatorCall, plan: str, body: Rejection) -> PlanRecord:
    return approval.reject(service, plan, body.reason)


@router.post("/plans/{plan}/amend")
def amend(service: OperatorCall, plan: str, body: Amendment) -> Answer:
    return answer_of(chat.amend(service, plan, body))


@router.post("/plans/{plan}/replan")
def replan(service: OperatorCall, plan: str) -> Answer:
    """Plan the same request in the building as it is now."""
    return answer_of(chat.replan(service, plan))
