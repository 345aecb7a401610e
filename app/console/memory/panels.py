"""Memory in the chat and the audit view: what it had to do with a decision, and the ways to correct it."""

from collections.abc import Iterable
from functools import partial

import streamlit as st

from app.console import navigation, session
from app.console.acting import button
from app.console.memory import wrong
from app.console.memory.disputes import dispute
from app.console.text import plain
from backend.memory.lessons import described
from backend.messages.annotation import Occasion, Source
from backend.messages.memory import Lesson, Recalled
from backend.messages.records import PlanRecord, Turn
from backend.service import conversations, memory, rehearsals
from backend.service.core import Service


def under_reply(service: Service, turn: Turn, latest: bool) -> None:
    if turn.reply is None:
        return
    for number, lesson in enumerate(turn.reply.lessons if latest else ()):
        _offer(service, lesson, f"{turn.conversation}-{turn.number}-{number}")
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        wrong.button(_source(service, turn))
        for entry in (each.entry for each in turn.reply.recalled if each.entry):
            navigation.link("memory", f"Memory {entry}", entry=str(entry))


def beside_plan(service: Service, plan: PlanRecord) -> None:
    replies = (turn.reply for turn in conversations.turns(service, plan.conversation) if turn.plan_id == plan.id)
    recalled = [each for reply in replies if reply for each in reply.recalled]
    if plan.derived and plan.previous:
        replies = (t.reply for t in conversations.turns(service, plan.conversation) if t.plan_id == plan.previous)
        recalled += [each for reply in replies if reply for each in reply.recalled]
    if rehearsed := rehearsals.status(service, plan).rehearsed:
        recalled += _recalled_in(service, rehearsed)
    _reasons({each.entry or each.text: each for each in reversed(recalled)}.values())
    with st.container(horizontal=True, gap="small"):
        if plan.plan.steps:
            wrong.button(Source(Occasion.PLAN, plan.id), "A step is wrong")
        if rehearsed:
            wrong.button(Source(Occasion.REHEARSAL, rehearsed), "Annotate the rehearsal")


@st.cache_resource(max_entries=64, show_spinner=False)
def _recalled_in(_service: Service, rehearsed: str) -> tuple[Recalled, ...]:
    return rehearsals.result(_service, rehearsed).recalled


def _reasons(recalled: Iterable[Recalled]) -> None:
    if reasons := list(recalled):
        with st.container(border=True, key="recalled", gap="xsmall"):
            st.markdown("**From memory**")
            for each in reasons:
                with st.container(horizontal=True, vertical_alignment="center"):
                    st.markdown(
                        f"{'' if each.applied else ':orange[:material/warning:] '}{plain(each.text)}", width="stretch"
                    )
                    if each.entry:
                        navigation.link("memory", f"Memory {each.entry}", entry=str(each.entry))


def _source(service: Service, turn: Turn) -> Source:
    """A repaired plan is the rehearsal's word, not the agents'."""
    if turn.plan_id and not turn.said:
        status = rehearsals.status(service, conversations.plan(service, turn.plan_id))
        if status.rehearsed and status.successor == turn.plan_id:
            return Source(Occasion.REHEARSAL, status.rehearsed)
    return Source(Occasion.REPLY, turn.conversation, turn.number)


def _offer(service: Service, lesson: Lesson, key: str) -> None:
    """An answer to a question, kept with one click."""
    opened = session.opened_scene()
    entry = memory.holding(service, opened.name, lesson)
    with st.container(horizontal=True, vertical_alignment="center", border=True, key=f"offer-{key}"):
        st.markdown(plain(described(lesson, opened.scene)), width="stretch")
        if entry:
            navigation.link("memory", f"Kept as memory {entry.id}", entry=str(entry.id))
        else:
            button("Remember", "bookmark_add", partial(memory.teach, service, opened.name, lesson), key=f"keep-{key}")
    if entry and (rivals := memory.rivals(service, entry)):
        dispute(service, [entry, *rivals], key=key)
