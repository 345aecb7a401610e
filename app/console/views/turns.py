"""One turn of a conversation: what was said, what the agents did about it, and their reply."""

from collections.abc import Iterable, Sequence
from itertools import groupby

import streamlit as st

from app.console import navigation, panels, session
from app.console.text import count, plain
from backend.messages.events import Agent, Event, Note
from backend.messages.records import Turn
from backend.messages.reply import Kind, Reply

_AGENT_ICONS = {
    Agent.ORCHESTRATOR: ":material/alt_route:",
    Agent.EXPLORER: ":material/travel_explore:",
    Agent.FORMALIZER: ":material/rule:",
    Agent.MANAGER: ":material/account_tree:",
}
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
            _work(turn)
        if turn.reply:
            _reply(turn, turn.reply, latest=latest)
        else:
            _unanswered(turn, latest=latest)


def draw_live(message: str, working: Iterable[Event | Turn]) -> Turn | None:
    """Shows each event as it happens, then the finished turn."""
    with st.container(gap="xsmall"):
        _said(message, "now")
        trace = st.container().empty()
        events: list[Event] = []
        for item in working:
            if isinstance(item, Turn) and item.reply:
                with trace:
                    _work(item)
                _reply(item, item.reply, latest=True)
                return item
            if not isinstance(item, Turn):
                events.append(item)
                with trace.expander(f":shimmer[{item.agent} is working]", expanded=True, type="compact"):
                    _events(events)
    return None


def _said(text: str, key: str) -> None:
    with st.container(horizontal_alignment="right", key=f"said-{key}"):
        if text:
            st.text(text)


def _work(turn: Turn) -> None:
    if turn.reply and turn.events:
        with st.expander(_summary(turn.events, turn.reply), type="compact"):
            _events(turn.events)


def _summary(events: Sequence[Event], reply: Reply) -> str:
    agents = count(len({event.agent for event in events}), "agent")
    calls = count(sum(not isinstance(event, Note) for event in events), "tool call")
    return f":small[{agents}, {calls} · {plain(reply.interpreter)} interpreter · {count(reply.tokens, 'token')}]"


def _events(events: Iterable[Event]) -> None:
    lines = []
    for agent, done in groupby(events, key=lambda event: event.agent):
        lines += [f"{_AGENT_ICONS[agent]} **{agent}**", "\n".join(f"- {_line(event)}" for event in done)]
    st.caption("\n\n".join(lines))


def _line(event: Event) -> str:
    if isinstance(event, Note):
        return plain(event.text)
    call = f":gray-background[{plain(f'{event.tool}({event.arguments})')}]"
    return f"{call} → {plain(event.result)} · {event.seconds * 1000:,.0f} ms"


def _reply(turn: Turn, reply: Reply, *, latest: bool) -> None:
    with st.container(key=f"reply-{turn.number}", gap="xsmall"):
        if reply.kind in _BADGES:
            st.markdown(_BADGES[reply.kind])
        st.text(reply.text)
        if latest and reply.choices:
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
    st.caption("No reply yet. If the server was stopped meanwhile, none will come.")
    if latest:
        with st.container(horizontal=True):
            st.button("Look again", icon=":material/refresh:")
            st.button("Send it again", on_click=send, args=(turn.said,))
