"""What a "yes" or a "stop" does beyond the conversation. The agents know of neither edits made nor runs under way."""

from msgspec.structs import replace

from backend.messages.records import PlanStatus, Turn
from backend.messages.reply import Kind, Reply
from backend.service import conversations, editing, runs
from backend.service.core import Service


def acted_on(service: Service, conversation: str, earlier: Turn | None, reply: Reply) -> Reply:
    """`earlier` is the turn before the one that `reply` answers."""
    if earlier is None or earlier.reply is None:
        return reply
    if reply.agrees and (edit := earlier.reply.edit):
        if editing.standing(service, earlier) is not editing.Standing.APPLIED:
            editing.confirm(service, earlier)
        return replace(reply, kind=Kind.ANSWER, text=f"Recorded: {edit.summary}.")
    if reply.withdraws:
        return _stopped(service, conversation, reply, answers=bool(earlier.reply.choices or earlier.reply.edit))
    return reply


def _stopped(service: Service, conversation: str, reply: Reply, *, answers: bool) -> Reply:
    """It calls off what was last put to the operator; if that is settled, the run."""
    last = conversations.latest_plan(service, conversation)
    if last is None:
        return reply
    under_way = (run for run in runs.unsettled(service, last.scene) if run.plan_id and not run.status.has_ended)
    run = next(
        (r for r in under_way if conversations.plan(service, r.plan_id or "").conversation == conversation), None
    )
    if answers or last.status is PlanStatus.PENDING:
        going_on = f" {run.robot} is still at work on “{run.title}”. Say “stop” to cancel that too." if run else ""
        return replace(reply, text=reply.text + going_on)
    if run is None:
        return replace(
            reply, text="Nothing from this conversation is waiting or running, so there is nothing to cancel."
        )
    if runs.cancel(service, run.id).status.has_ended:
        return replace(reply, text=f"Cancelled “{run.title}”. {run.robot} had no step under way.")
    return replace(
        reply, text=f"I have asked {run.robot} to stop; it has not yet confirmed. This is no emergency stop."
    )
