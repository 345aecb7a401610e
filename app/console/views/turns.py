"""One turn of a conversation: what was said, what the agents did about it, and their reply."""

from collections.abc import Iterator

import streamlit as st

from app.console import navigation, panels, session
from app.console.acting import redraw_when
from app.console.text import plain
from app.console.views.trace import live_trace, trace
from backend.messages.events import Event
from backend.messages.records import Turn
from backend.messages.reply import Kind, Reply
from backend.service import conversations

_BADGES = {
    Kind.PLAN: ":green-badge[:material/route: Plan]",
    Kind.QUESTION: ":blue-badge[:material/help: Question]",
    Kind.INFEASIBLE: ":orange-badge[:material/block: Cannot be done]",
    Kind.ERROR: ":red-badge[:material/error: Problem]",
}


def send(message: str) -> None:
    """For a button's callback: the chat sends `message` as if it had been typed."""
    st.session_state["outgoing"] = message


def outgoing() -> str | None:
    message: str | None = st.session_state.pop("outgoing", None)
    return message


def draw(turn: Turn, *, latest: bool) -> None:
    with st.container(gap="xsmall"):
        _said(turn.said, str(turn.number))
        with st.container():
            trace(turn, expanded=latest)
        if turn.reply:
            _reply(turn, turn.reply, latest=latest)
        else:
            _unanswered(turn, latest=latest)


def draw_live(message: str, working: Iterator[Event | Turn]) -> Turn:
    """Shows each event as it happens, then the finished turn."""
    with st.container(gap="xsmall"):
        _said(message, "now")
        events: list[Event] = []
        with st.container().empty():
            while not isinstance(item := next(working), Turn):
                events.append(item)
                live_trace(events)
            trace(item, expanded=True)
        assert item.reply
        _reply(item, item.reply, latest=True)
    return item


def _said(text: str, key: str) -> None:
    with st.container(horizontal_alignment="right", key=f"said-{key}"):
        if text:
            st.text(text)


def _reply(turn: Turn, reply: Reply, *, latest: bool) -> None:
    with st.container(key=f"reply-{turn.number}", gap="xsmall"):
        if reply.kind in _BADGES:
            st.markdown(_BADGES[reply.kind])
        st.text(reply.text)
        if latest and reply.choices and session.may():
            _choices(turn, reply)
        if turn.plan_id and reply.plan and reply.plan.steps:
            _review(turn.plan_id, latest=latest)
        for panel in panels.each(panels.UNDER_REPLY):
            panel(session.service(), turn, latest)


def _choices(turn: Turn, reply: Reply) -> None:
    """Those that the scene graph shows carry the same number there."""
    with st.container(horizontal=True, gap="xsmall"):
        for number, choice in enumerate(reply.choices, 1):
            label = f":orange-badge[{number}] " * bool(choice.entities) + plain(choice.label)
            st.button(label, f"choice-{turn.number}-{number}", on_click=send, args=(choice.say,), wrap=True)


def _review(plan_id: str, *, latest: bool) -> None:
    with st.container(key=f"{'review' if latest else 'revisit'}-{plan_id}"):
        if latest:
            navigation.link("audit", "Review the plan")
        else:
            navigation.link("audit", "See that plan", plan=plan_id)


def _unanswered(turn: Turn, *, latest: bool) -> None:
    def answered() -> bool:
        return conversations.turns(session.service(), turn.conversation, last=1)[0].reply is not None

    st.caption("No reply yet. If the server was stopped meanwhile, none will come.")
    if latest:
        if session.may():
            st.button("Send it again", on_click=send, args=(turn.said,))
        redraw_when(answered)
