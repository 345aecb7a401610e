"""The scene editor: a floor plan beside forms. Each edit is a revision that can be undone."""

from functools import partial

import streamlit as st

from app.console import session
from app.console.layout import heading, split, table, when
from app.console.scenes import objects, places
from app.console.scenes.editor import DOORS, OBJECTS, ROBOT, ROOMS, Editor
from app.console.scenes.export import export_menu
from app.console.scenes.findings import findings
from app.console.scenes.floor_map import choose_storey, floor_map
from app.console.text import plain
from backend.formats.check import check_scene
from backend.service import scenes

PANELS = {OBJECTS: objects.panel, ROOMS: places.rooms, DOORS: places.doors, ROBOT: places.robot}
RECENT = 20


def page() -> None:
    editor = Editor(session.opened_scene())
    heading("Edit the building", "Each edit can be undone. Plans that are waiting for approval must be made again.")
    plan, forms = split(3, 2, key="edit")
    with plan:
        _tools(editor)
        _map(editor)
        findings(check_scene(editor.scene).problems)
        _history(editor)
    with forms:
        editor.picker("Room", editor.scene.spaces, editor.selection.room)
        st.session_state.setdefault("edit-tab", OBJECTS)
        st.segmented_control(
            "Edit", list(PANELS), key="edit-tab", required=True, label_visibility="collapsed", width="stretch"
        )
        with st.container():
            if editor.selection.refusal:
                st.error(plain(editor.selection.refusal), icon=":material/error:")
                editor.selection.refusal = ""
        PANELS[st.session_state["edit-tab"]](editor)


def _tools(editor: Editor) -> None:
    last = scenes.undoable(session.service(), editor.opened.name)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        choose_storey(editor.scene, "edit-storey")
        what = plain(last.summary) if last else None
        st.button("Undo", icon=":material/undo:", on_click=editor.undo, disabled=last is None, help=what)
        export_menu(editor.opened)


def _map(editor: Editor) -> None:
    chosen = editor.selection
    floor_map(
        editor.scene,
        st.session_state["edit-storey"],
        key="edit-map",
        selected={entity for entity in (chosen.room, chosen.thing, chosen.door) if entity},
        on_pick=partial(editor.select, open_tab=True),
        on_spot=editor.hit if chosen.aim else None,
    )
    if chosen.aim:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.info(plain(chosen.aim.prompt), icon=":material/ads_click:")
            st.button("Cancel", on_click=editor.aim, args=(None,))


def _history(editor: Editor) -> None:
    if revisions := scenes.revisions(session.service(), editor.opened.name, max(editor.opened.revision - RECENT, 0)):
        with st.expander("Recent changes"):
            rows = [(str(each.number), when(each.at), each.author, each.summary) for each in reversed(revisions)]
            table(("Revision", "When", "Who", "What"), rows)
