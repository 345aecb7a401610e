"""The frame around every page: the look, the sidebar and the banners."""

import time
from importlib import import_module

import streamlit as st

from app.console import navigation, panels, session, sidebar, theme
from app.console.text import plain
from backend.messages.errors import InputError, StorageError
from backend.models import embeddings
from backend.service import scenes
from backend.service.core import Service

WORD_MODEL_AFTER = 20  # seconds: loading it would slow the first page down


def main(owner: Service, *, signs_in: bool) -> None:
    """Streamlit runs this for each page view and each click."""
    page = st.navigation(list(navigation.pages().values()), position="hidden")
    theme.apply(page.title)
    session.begin(owner, signs_in=signs_in)
    with st.sidebar:
        sidebar.draw()
    session.show_address()
    with st.container(key="banners"):
        for banner in panels.each(panels.BANNERS):
            banner(session.service())
    page.run()


def warm(owner: Service) -> None:
    """Does what the first visitor would otherwise wait for."""
    for name in ("chat", "audit", "scene"):
        import_module(f"app.console.pages.{name}")
    opened = scenes.open_scene(owner, session.first_scene(owner))
    import_module("app.console.views.scene_graph").prepare(opened.scene)
    import_module("backend.service.suggestions").warm_agents(opened)
    time.sleep(WORD_MODEL_AFTER)
    embeddings.warm()


def on_error(error: Exception) -> bool:
    """Streamlit has logged the traceback; an operator gets a sentence."""
    expected = isinstance(error, InputError | StorageError)
    text = str(error) if expected else "Something went wrong on this page. The server's log says what."
    st.error(plain(text), icon=":material/error:")
    return True
