"""The sidebar: which building, which page, and who is asking."""

import streamlit as st

from app.console import navigation, session
from app.console.layout import refusals
from app.console.text import plain
from backend.service import scenes


def draw() -> None:
    _building()
    navigation.menu()
    _operator()
    if session.is_signed_in():
        st.html('<script type="module" src="/assets/signed_out.js"></script>', unsafe_allow_javascript=True)


def _building() -> None:
    current = session.scene_name()
    names = list(dict.fromkeys([*scenes.names(session.service()), current]))
    st.session_state["building"] = current
    st.selectbox(
        "Building",
        names,
        key="building",
        icon=":material/home_work:",
        label_visibility="collapsed",
        on_change=lambda: session.choose_scene(st.session_state["building"]),
    )


def _operator() -> None:
    name = session.service().actor.name
    with st.popover(plain(name), icon=":material/account_circle:", width="stretch", key="operator-menu", wrap=False):
        if session.is_signed_in():
            st.caption(f"Signed in as {session.service().actor.role}.")
            st.html('<form method="post" action="/sign-out"><button class="ft-sign-out">Sign out</button></form>')
            return
        with st.form("operator-name", border=False):
            chosen = st.text_input("Your name", name, help="The history records who asked and who approved.")
            saved = st.form_submit_button("Save")
        if saved:
            with refusals():
                session.act_as(chosen)
                st.rerun()
