"""Rehearsal of plans in the physics twin, for operators."""

from msgspec import Struct

from app.api.auth import OperatorCall
from app.api.routing import Router
from app.findings import Findings, findings_of
from backend.service import conversations, rehearsals
from backend.service.core import Service
from backend.service.rehearsals import Stage, Status

router = Router("rehearsals")


class RehearsalNow(Struct, frozen=True, omit_defaults=True):
    stage: Stage
    text: str  # the progress, the summary or the error
    successor: str | None = None  # the id of the repaired plan: approve that one
    findings: Findings | None = None


@router.post("/plans/{plan}/rehearsal")
def start_rehearsal(service: OperatorCall, plan: str) -> RehearsalNow:
    """Rehearse a plan in a worker, unless that is under way or done. Read it again until it is no longer running."""
    return _now(service, rehearsals.start(service, conversations.plan(service, plan)))


@router.get("/plans/{plan}/rehearsal")
def read_rehearsal(service: OperatorCall, plan: str) -> RehearsalNow:
    return _now(service, rehearsals.status(service, conversations.plan(service, plan)))


@router.post("/plans/{plan}/rehearsal/cancel")
def cancel_rehearsal(service: OperatorCall, plan: str) -> RehearsalNow:
    return _now(service, rehearsals.cancel(service, conversations.plan(service, plan)))


def _now(service: Service, status: Status) -> RehearsalNow:
    findings = findings_of(rehearsals.result(service, status.rehearsed)) if status.rehearsed else None
    return RehearsalNow(status.stage, status.text, status.successor, findings)
