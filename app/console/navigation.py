"""The console's pages. Each is a module of app.console.pages with a function `page()`, imported when first shown."""

from functools import partial
from importlib import import_module
from typing import NamedTuple, NoReturn

import streamlit as st

from app.console import session
from app.console.layout import heading, nothing_yet
from backend.messages.access import Role


class Entry(NamedTuple):
    section: str
    name: str  # of the module, and in the address
    title: str
    icon: str  # a Material symbol
    role: Role = Role.VIEWER  # the least that it is of use to


SECTIONS = ("Operate", "Building", "Records", "Set-up")
PAGES = (
    Entry("Operate", "chat", "Chat", "forum"),
    Entry("Operate", "audit", "Plan", "fact_check"),
    Entry("Operate", "search", "Search", "travel_explore"),
    Entry("Operate", "overview", "Overview", "dashboard"),
    Entry("Building", "scene", "Scene", "deployed_code"),
    Entry("Building", "edit_scene", "Edit", "edit", Role.OPERATOR),
    Entry("Building", "import_scene", "Import", "upload_file", Role.OPERATOR),
    Entry("Building", "rules", "Standing rules", "gavel"),
    Entry("Records", "memory", "Memory", "psychology"),
    Entry("Records", "detections", "Detections", "photo_library"),
    Entry("Records", "history", "History", "history"),
    Entry("Set-up", "robots", "Robots", "smart_toy"),
    Entry("Set-up", "model", "Language model", "neurology"),
)


def pages() -> dict[str, st.Page]:
    return {entry.name: _page(entry) for entry in PAGES}


def go(name: str, *, conversation: str | None = None, **parameters: str) -> NoReturn:
    """Open a page, in another conversation if one is given. The page finds `parameters` in `st.query_params`."""
    if conversation:
        session.choose_conversation(conversation)
    st.switch_page(pages()[name], query_params={**session.address(), **parameters})


def link(name: str, label: str | None = None, **parameters: str) -> None:
    entry = next(entry for entry in PAGES if entry.name == name)
    query = {**session.address(), **parameters}
    st.page_link(_page(entry), label=label, icon=f":material/{entry.icon}:", query_params=query)


def menu() -> None:
    with st.container(key="navigation", gap=None):
        for section in SECTIONS:
            if entries := [entry for entry in PAGES if entry.section == section and session.may(entry.role)]:
                st.caption(section)
                for entry in entries:
                    link(entry.name)


def _page(entry: Entry) -> st.Page:
    """It has no icon, which Streamlit would fetch from the web for the browser's tab."""
    return st.Page(partial(_run, entry), title=entry.title, url_path=entry.name, default=entry is PAGES[0])


def _run(entry: Entry) -> None:
    if session.may(entry.role):
        import_module(f"app.console.pages.{entry.name}").page()
    else:
        heading(entry.title)
        nothing_yet("lock", f"This page takes the role of {entry.role}", "An admin can change your role.")
