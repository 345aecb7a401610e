"""What a "yes" or a "stop" does beyond the conversation. The agents know of neither edits made nor runs under way."""

from msgspec.structs import replace

from backend.messages.records import PlanStatus, Turn
from backend.messages.reply import Kind, Reply
from backend.service import conversations, editing, stopping
from backend.service.core import Service


def acted_on(service: Service, conversation: str, earlier: Turn | None, reply: Reply) -> Reply:
    """`earlier` is the turn before the one that `reply` answers."""
    asked = earlier.reply if earlier else None
    if reply.agrees and earlier and asked and (edit := asked.edit):
        if editing.standing(service, earlier) is not editing.Standing.APPLIED:
            editing.confirm(service, earlier)
        return replace(reply, kind=Kind.ANSWER, text=f"Recorded: {edit.summary}.")
    if reply.withdraws:
        return _stopped(service, conversation, reply, answers=bool(asked and (asked.choices or asked.edit)))
    return reply


def _stopped(service: Service, conversation: str, reply: Reply, *, answers: bool) -> Reply:
    """It calls off what was last put to the operator; if that is settled, the run."""
    last, under_way = conversations.latest_plan(service, conversation), stopping.under_way(service, conversation)
    if under_way and (answers or (last and last.status is PlanStatus.PENDING)):
        run = under_way[0]
        going_on = f"{run.robot} is still at work on “{run.title}”. Say “stop” to cancel that too."
        return replace(reply, text=f"{reply.text} {going_on}")
    if under_way:
        return replace(reply, text=stopping.cancelled(service, under_way))
    if answers or last is None or last.status is PlanStatus.PENDING:
        return reply
    return replace(reply, text="Nothing from this conversation is waiting or running, so there is nothing to cancel.")
