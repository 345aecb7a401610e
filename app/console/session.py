"""What one browser tab is looking at. It is kept in the address, so a reload or a shared link comes back to it."""

from contextlib import suppress

import streamlit as st

from app.console.text import count
from backend.messages.errors import InputError, NotFound
from backend.service import conversations, scenes
from backend.service.core import Service
from backend.service.worlds import OpenScene

FIRST_EXAMPLE = "house"
_ADDRESS = ("scene", "chat", "operator")


def begin(owner: Service) -> None:
    """Before each run of a page. What the address or an earlier run named may be gone by now."""
    state = st.session_state
    if "owner" not in state:
        state.update({"owner": owner, "service": owner, "scene": st.query_params.get("scene")})
        with suppress(InputError):
            act_as(st.query_params.get("operator", ""))
        state["chat"] = st.query_params.get("chat")
    try:
        opened_scene()
    except NotFound:
        own = [name for name in scenes.names(owner) if name not in scenes.bundled()]
        choose_scene(own[0] if own else FIRST_EXAMPLE)
    if chat := conversation():
        try:
            choose_conversation(chat)
        except NotFound:
            choose_conversation(None)


def service() -> Service:
    """The service, acting as this tab's operator."""
    acting: Service = st.session_state["service"]
    return acting


def act_as(name: str) -> None:
    st.session_state["service"] = st.session_state["owner"].acting_as(name, reads_files=True)
    st.session_state["operator"] = service().actor.name


def scene_name() -> str:
    return str(st.session_state["scene"] or "")


def opened_scene() -> OpenScene:
    return scenes.open_scene(service(), scene_name())


def scene_summary(opened: OpenScene) -> str:
    scene = opened.scene
    sizes = (count(len(scene.storeys), "storey"), count(len(scene.spaces), "room"), count(len(scene.things), "object"))
    return " · ".join((opened.name, *sizes))


def choose_scene(name: str) -> None:
    st.session_state.update(scene=name, chat=None)


def conversation() -> str | None:
    """None until the first message is sent."""
    chat: str | None = st.session_state["chat"]
    return chat


def choose_conversation(chat: str | None) -> None:
    if chat:
        st.session_state["scene"] = conversations.get(service(), chat).scene
    st.session_state["chat"] = chat


def address() -> dict[str, str]:
    return {name: value for name in _ADDRESS if (value := st.session_state.get(name))}


def show_address() -> None:
    for name in _ADDRESS:
        if (value := address().get(name)) is None:
            st.query_params.pop(name, None)
        elif st.query_params.get(name) != value:
            st.query_params[name] = value
