"""The frame around every page: the look, the sidebar and the banners."""

import streamlit as st

from app.console import navigation, panels, session, sidebar, theme
from app.console.text import plain
from backend.messages.errors import InputError, StorageError
from backend.service.core import Service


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


def on_error(error: Exception) -> bool:
    """Streamlit has logged the traceback; an operator gets a sentence."""
    expected = isinstance(error, InputError | StorageError)
    text = str(error) if expected else "Something went wrong on this page. The server's log says what."
    st.error(plain(text), icon=":material/error:")
    return True
