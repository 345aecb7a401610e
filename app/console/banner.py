"""Announces, above every page, a robot that needs help in any building."""

import streamlit as st

from app.console import navigation, session
from app.console.text import plain
from backend.messages.search import SEARCH
from backend.service import overview
from backend.service.core import Service

LIVE_SECONDS = 2
SHOWN = 3


@st.fragment(run_every=LIVE_SECONDS)
def needs_help(service: Service) -> None:
    for number, call in enumerate(overview.calls_for_help(service)[:SHOWN]):
        run = call.run
        where = "" if run.scene == session.scene_name() else f" in {run.scene}"
        with st.container(key=f"help-{number}-{run.id}", horizontal=True, vertical_alignment="center", wrap=False):
            text = f":material/front_hand: **{plain(f'{run.robot}{where} needs help.')}** {plain(call.text)}"
            st.markdown(text, width="stretch")
            searching = run.kind == SEARCH and not run.status.has_ended
            page, address = ("search", {"search": run.id}) if searching else ("overview", {})
            if not where:
                navigation.link(page, "Show me", **address)
            elif st.button("Show me", key=f"show-{run.id}"):  # a link cannot change this tab's building
                session.choose_scene(run.scene)
                navigation.go(page, conversation=None, **address)
