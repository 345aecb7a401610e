"""The console's look. Streamlit's share is in theme.toml; layout and the drawing palette are in console.css."""

import streamlit as st

from app.console.assets import FOLDER


def options() -> dict[str, object]:
    """Streamlit's settings for the console, by dotted name."""
    return {
        "theme.base": str(FOLDER / "theme.toml"),
        "client.toolbarMode": "viewer",
        "client.showErrorLinks": False,
        "runner.postScriptGC": False,  # a full collection after every refresh of a live panel would keep a core busy
    }


def apply(title: str) -> None:
    st.set_page_config(f"{title} · Forethought", FOLDER / "icon.svg", layout="wide", initial_sidebar_state=232)
    st.logo(FOLDER / "icon.svg", size="large")
    st.html(FOLDER / "console.css")
