"""A "stop" or "pause" in the chat, read by its words alone so that it waits for no agent, model or other message."""

import re

from msgspec import Struct

from backend.messages.access import Role
from backend.messages.errors import Conflict
from backend.messages.run import Run
from backend.service import conversations, runs
from backend.service.core import Service
from backend.storage import conversations as stored
from backend.storage import searches

CANCEL = "cancel"
_PAUSE = "pause"
_HALTS = {"stop", "halt", "abort", "freeze"}
_WAITS = {"wait", "hold", "hang"}  # they pause only on their own: "wait, the other mug" is a correction
_THE_WORK = {"run", "robot", "search", "everything"}  # with one of these, "cancel" is not about a question or a plan
_PADDING = {
    *("please", "now", "right", "immediately", "at", "once", "just", "emergency", "i", "said"),
    *("no", "hey", "whoa", "oh", "ok", "okay", "on", "for", "a", "moment", "second", "sec", "minute"),
    *("it", "that", "this", "the", "all", "there", "moving", "working", "searching"),
    *("what", "you", "re", "are", "doing"),
}
_CLAUSE = re.compile(r"[^,.;:!?\n–—]+[\s,.;:!?–—]*")


class Stop(Struct, frozen=True):
    report: str
    rest: str  # what is left of the message for the agents
    pauses: bool = False  # it calls nothing off


def at_once(service: Service, conversation: str, text: str) -> Stop | None:
    """Cancel or pause the run, if that is how the message begins and there is one."""
    service.require(Role.OPERATOR)
    words, rest = _opening(text)
    if words & _HALTS or (CANCEL in words and words & _THE_WORK):
        meant = _at_work(service, conversation)
    elif CANCEL in words and not rest and conversations.is_busy(service, conversation):
        meant = under_way(service, conversation)
    elif _PAUSE in words or (words & _WAITS and not rest and not words & {CANCEL, "it", "that", "this"}):
        reports = [_paused(service, run) for run in _at_work(service, conversation)]
        return Stop(" ".join(reports), rest, pauses=True) if reports else None
    else:
        return None
    return Stop(cancelled(service, meant), rest) if meant else None


def under_way(service: Service, conversation: str) -> list[Run]:
    """The plans and searches that came from this conversation."""
    live = _live(service, conversation)
    with service.database.read() as connection:
        sources = [
            stored.get_plan(connection, r.plan_id) if r.plan_id else searches.get(connection, r.id) for r in live
        ]
    return [run for run, source in zip(live, sources, strict=True) if source.conversation == conversation]


def cancelled(service: Service, meant: list[Run]) -> str:
    """Cancel them, and say how far that has got."""
    return " ".join(_cancelled(service, run) for run in meant)


def _cancelled(service: Service, run: Run) -> str:
    try:
        run = runs.cancel(service, run.id)
    except Conflict:
        return f"“{run.title}” had ended already."
    if run.status.has_ended:
        return f"Cancelled “{run.title}”. {run.robot} had no step under way."
    return f"I have asked {run.robot} to stop; it has not yet confirmed. This is no emergency stop."


def _paused(service: Service, run: Run) -> str:
    try:
        runs.pause(service, run.id)
    except Conflict as conflict:
        return str(conflict)
    return f"{run.robot} will begin no further step of “{run.title}” until you press Resume. “Stop” cancels it."


def _at_work(service: Service, conversation: str) -> list[Run]:
    """The conversation's own, or else those in the real building."""
    return under_way(service, conversation) or [run for run in _live(service, conversation) if not run.on_copy]


def _live(service: Service, conversation: str) -> list[Run]:
    scene = conversations.get(service, conversation).scene
    return [run for run in runs.unsettled(service, scene) if not run.status.has_ended]


def _opening(text: str) -> tuple[set[str], str]:
    """The words of the first clauses, as far as they could be part of a stop, and the text after them."""
    words: set[str] = set()
    for clause in _CLAUSE.finditer(text):
        more = set(re.findall(r"\w+", clause[0].lower()))
        if not more <= {CANCEL, _PAUSE, *_HALTS, *_WAITS, *_THE_WORK, *_PADDING}:
            return words, text[clause.start() :]
        words |= more
    return words, ""
