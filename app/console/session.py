"""What one browser tab is looking at. It is kept in the address, so a reload or a shared link comes back to it."""

from contextlib import suppress

import streamlit as st

from app.access.doorway import COOKIE
from backend.messages.access import Role
from backend.messages.errors import InputError, NotFound
from backend.service import conversations, scenes, sign_in
from backend.service.core import Service
from backend.service.worlds import OpenScene
from backend.world.prose import count

FIRST_EXAMPLE = "house"
_ADDRESS = ("scene", "chat", "operator")


def begin(owner: Service, *, signs_in: bool) -> None:
    """Before each run of a page. What the address or an earlier run named may be gone by now."""
    if "shown" not in st.session_state:
        st.session_state.update(scene="", chat=None, shown={})
    if signs_in:
        st.session_state["service"] = sign_in.acting(owner, st.context.cookies.get(COOKIE, ""))
    elif "owner" not in st.session_state:
        st.session_state.update(owner=owner, service=owner)
    _follow_address()
    try:
        choose_conversation(conversation())
    except NotFound:
        choose_conversation(None)
    try:
        opened_scene()
    except NotFound:
        choose_scene(first_scene(owner))


def first_scene(owner: Service) -> str:
    return next((name for name in scenes.names(owner) if name not in scenes.bundled()), FIRST_EXAMPLE)


def _follow_address() -> None:
    """Where it is not what we last showed: after a reload, a pasted link or the back button."""
    news = {name: value for name, value in st.query_params.items() if value != st.session_state["shown"].get(name)}
    if news.get("scene", scene_name()) != scene_name():
        choose_scene(news["scene"])
    if "chat" in news:
        st.session_state["chat"] = news["chat"]
    if "operator" in news and not is_signed_in():
        with suppress(InputError):
            act_as(news["operator"])


def service() -> Service:
    """The service, acting as this tab's operator."""
    acting: Service = st.session_state["service"]
    return acting


def may(role: Role = Role.OPERATOR) -> bool:
    """Whether to offer what takes this role. The service checks it again."""
    return service().actor.role >= role


def is_signed_in() -> bool:
    """Otherwise the tab belongs to whoever started the server, under any name that they choose."""
    return "owner" not in st.session_state


def act_as(name: str) -> None:
    st.session_state["service"] = st.session_state["owner"].acting_as(name, reads_files=True)
    st.session_state["operator"] = service().actor.name


def scene_name() -> str:
    return str(st.session_state["scene"])


def opened_scene() -> OpenScene:
    return scenes.open_scene(service(), scene_name())


def scene_summary(opened: OpenScene) -> str:
    scene = opened.scene
    sizes = (count(len(scene.storeys), "floor"), count(len(scene.spaces), "room"), count(len(scene.things), "object"))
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
    st.session_state["shown"] = address()
    for name in _ADDRESS:
        if (value := address().get(name)) is None:
            st.query_params.pop(name, None)
        elif st.query_params.get(name) != value:
            st.query_params[name] = value
