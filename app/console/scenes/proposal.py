"""Under a reply that proposes an edit: the operator confirms it, and may undo it."""

from typing import Literal

import streamlit as st

from app.console import session
from app.console.layout import refusals
from app.console.views.turns import send
from backend.messages.records import Turn
from backend.service import editing, scenes
from backend.service.core import Service
from backend.service.editing import Standing


def panel(service: Service, turn: Turn, latest: bool) -> None:
    if turn.reply is None or turn.reply.edit is None:
        return
    standing = editing.standing(service, turn)
    with st.container(horizontal=True, vertical_alignment="center"), refusals():
        if standing is Standing.OPEN and not session.may():
            st.caption("An operator must confirm this.")
        elif standing is Standing.OPEN:
            kind: Literal["primary", "secondary"] = "primary" if latest else "secondary"
            if st.button("Update the scene", f"confirm-edit-{turn.number}", type=kind, icon=":material/check:"):
                editing.confirm(service, turn)
                st.rerun()
        elif standing is Standing.APPLIED:
            st.markdown(":green-badge[:material/check: Scene updated]", width="content")
            if session.may():
                _undo(service, turn)
        elif standing is Standing.UNDONE:
            st.markdown(":gray-badge[:material/undo: Undone]", width="content")
        else:
            st.caption("Not applied, and the scene has changed since.", width="content")
            if session.may():
                st.button("Say it again", f"repeat-{turn.number}", on_click=send, args=(turn.said,), type="tertiary")


def _undo(service: Service, turn: Turn) -> None:
    opened = session.opened_scene()
    last = scenes.undoable(service, opened.name)
    if last and last.number == turn.revision + 1 and st.button("Undo", f"undo-edit-{turn.number}", type="tertiary"):
        scenes.undo(service, opened)
        st.rerun()
