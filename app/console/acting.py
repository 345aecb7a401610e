"""Buttons that act on what was on the screen when they were pressed, and parts of a page that keep up by themselves."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import streamlit as st

from app.console import session
from app.console.text import plain
from backend.messages.errors import InputError, NotFound

WATCH_SECONDS = 1.0


def act(action: Callable[[], object]) -> Callable[[], None]:
    """A button's callback. A refusal is shown even if the button is gone by then, as when another tab was first."""

    def callback() -> None:
        st.session_state.pop("refusal", None)
        try:
            action()
        except InputError as error:
            st.session_state["refusal"] = str(error)

    return callback


def button(label: str, icon: str, action: Callable[[], object], *, key: str, **looks: Any) -> None:
    """Viewers get none."""
    if session.may():
        st.button(label, icon=f":material/{icon}:", key=key, on_click=act(action), **looks)


def show_refusal() -> None:
    if refusal := st.session_state.pop("refusal", None):
        st.toast(plain(refusal), icon=":material/block:", duration="long")


def redraw_when(changes: Callable[[], object]) -> None:
    """Draw the whole page again when `changes()` gives something else than now."""
    drawn = changes()

    @st.fragment(run_every=WATCH_SECONDS)
    def watch() -> None:
        with suppress(NotFound):  # what was drawn has been deleted
            if changes() == drawn:
                return
        st.rerun()

    with st.container(key=f"watch-{changes.__name__}"):
        watch()
