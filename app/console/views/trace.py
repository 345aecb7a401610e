"""What the agents did for one message: their steps and tool calls."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby

import streamlit as st

from app.console.text import plain
from backend.messages.events import Event, Note
from backend.messages.records import Turn
from backend.world.prose import count


def trace(turn: Turn, *, expanded: bool) -> None:
    if turn.reply and turn.events:
        agents = count(len({event.agent for event in turn.events}), "agent")
        calls = count(sum(not isinstance(event, Note) for event in turn.events), "tool call")
        cost = f"{plain(turn.reply.interpreter)} interpreter · {count(turn.reply.tokens, 'token')}"
        st.expander(f":small[{agents}, {calls} · {cost}]", expanded, type="compact").html(_table(turn.events))


def live_trace(events: Sequence[Event]) -> None:
    st.expander(f":small[:shimmer[{events[-1].agent} is working]]", True, type="compact").html(_table(events))


def _table(events: Iterable[Event]) -> str:
    spells = groupby(events, key=lambda event: event.agent)
    rows = (f"<dt>{agent}</dt><dd>{''.join(map(_line, done))}</dd>" for agent, done in spells)
    return f"<dl class='ft-trace'>{''.join(rows)}</dl>"


def _line(event: Event) -> str:
    if isinstance(event, Note):
        return f"<p>{escape(event.text)}</p>"
    taken = f" · {event.seconds * 1000:,.0f} ms" if event.seconds >= 0.001 else ""
    return f"<p><code>{escape(f'{event.tool}({event.arguments})')}</code> → {escape(event.result)}{taken}</p>"
