"""The chat with the agents, beside the scene graph that shows what they mean."""

from collections.abc import Iterator

import streamlit as st

from app.console import session
from app.console.layout import heading, nothing_yet, refusals, split, when
from app.console.text import plain
from app.console.views import turns
from app.console.views.scene_graph import scene_graph
from backend.messages.events import Event
from backend.messages.records import Turn
from backend.models import embeddings
from backend.service import chat, conversations
from backend.service.drawing.emphasis import Emphasis, emphasis_of, storeys_concerned
from backend.service.drawing.picture import picture_of
from backend.service.suggestions import suggestions
from backend.service.worlds import OpenScene
from backend.world.prose import count

SHOWN_TURNS = 20
RECENT_CHATS = 12
SUGGESTIONS = 10


def page() -> None:
    opened = session.opened_scene()
    _top(opened)
    left, right = split(1, 1, key="chat")
    log = left.container(key="log", height=520, border=False, autoscroll=True)
    notice = left.container(key="notice")
    left.chat_input(
        "Tell the robot what to do, or ask a question" if session.may() else "A viewer can read chats, but not write",
        key="message",
        disabled=not session.may(),
        submit_mode="submit",  # never locked, so that a "stop" can be typed while a message is being answered
        on_submit=lambda: turns.send(st.session_state["message"]),
    )
    history, message = _history(), turns.outgoing()
    with notice:
        working = None if message is None else _start(message)
    with log:
        _earlier(history)
        if not history and not working:
            _welcome(opened)
        for turn in history:
            turns.draw(turn, latest=turn is history[-1] and not working)
        if message and working:
            history.append(turns.draw_live(message, working))
    with right:
        _scene(opened, history[-1] if history else None)


def _top(opened: OpenScene) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="top"):
        heading("Chat", session.scene_summary(opened))
        _recent(opened.name)
        if session.may():
            st.button("New chat", icon=":material/edit_square:", on_click=session.choose_conversation, args=(None,))


def _recent(scene: str) -> None:
    def choose(conversation: str) -> None:
        session.choose_conversation(conversation)
        st.session_state["recent"] = False

    menu = st.popover("Earlier chats", icon=":material/history:", key="recent", on_change="rerun")
    if not menu.open:
        return
    recent = conversations.recent(session.service(), scene, limit=st.session_state.get("recent-chats", RECENT_CHATS))
    with menu, st.container(gap=None, width=420):
        for kept in recent:
            st.button(
                f":gray[{plain(when(kept.at))}] &nbsp; {plain(kept.title)}",
                key=f"open-{kept.id}",
                type="tertiary",
                wrap=False,
                on_click=choose,
                args=(kept.id,),
            )
        if not recent:
            st.caption("None in this building yet.")
        elif len(recent) == st.session_state.get("recent-chats", RECENT_CHATS):
            st.button("Show more", on_click=st.session_state.update, args=({"recent-chats": 2 * len(recent)},))


def _history() -> list[Turn]:
    current = session.conversation()
    shown = None if st.session_state.get("whole-chat") == current else SHOWN_TURNS
    return conversations.turns(session.service(), current, last=shown) if current else []


def _earlier(history: list[Turn]) -> None:
    if history and history[0].number > 1:
        label = f"Show {count(history[0].number - 1, 'earlier message')}"
        st.button(
            label, type="tertiary", on_click=st.session_state.update, args=({"whole-chat": history[0].conversation},)
        )
    else:
        st.empty()


def _welcome(opened: OpenScene) -> None:
    if not session.may():
        nothing_yet("visibility", "You are a viewer", "Open one of the earlier chats, or watch the Overview.")
        return
    with st.container(key="welcome", gap="xsmall"):
        st.subheader("What should the robot do?", anchor=False)
        st.caption("Say it in your own words. You will see the plan first: nothing moves until you approve it.")
        for number, suggestion in enumerate(suggestions(opened.scene)[:SUGGESTIONS]):
            st.button(
                plain(suggestion), f"try-{number}", on_click=turns.send, args=(suggestion,), width="stretch", wrap=True
            )
        if not embeddings.installed():
            st.caption(embeddings.REDUCED)


def _start(message: str) -> Iterator[Event | Turn] | None:
    """The agents work, and the turn is kept, whatever becomes of this run of the page."""
    with refusals():
        chat.checked_message(message)
        current = session.conversation() or conversations.start(session.service(), session.scene_name()).id
        session.choose_conversation(current)
        working = chat.stream(session.service(), current, message)
        session.show_address()
        return working
    return None


def _scene(opened: OpenScene, turn: Turn | None) -> None:
    """A reply is drawn only while the building is as it was then."""
    picture = picture_of(opened.scene)
    current = turn and turn.reply and turn.revision == opened.revision
    emphasis = emphasis_of(turn.reply, picture) if turn and turn.reply and current else Emphasis()
    choices = turn.reply.choices if turn and turn.reply and session.may() else ()

    def pick(entity: str) -> None:
        if len(meant := [choice for choice in choices if entity in choice.entities]) == 1:
            turns.send(meant[0].say)

    storeys = storeys_concerned(opened.scene, emphasis)
    height = "max(24rem, 100dvh - 7.4rem - var(--ft-above))"
    scene_graph(picture, emphasis, key="chat-scene", storeys=storeys, height=height, on_pick=pick)
