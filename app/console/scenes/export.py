"""The menu that downloads a scene."""

import streamlit as st

from backend.formats.writing import FORMATS
from backend.service.worlds import OpenScene


def export_menu(opened: OpenScene) -> None:
    if not (menu := st.popover("Export", icon=":material/download:", key="export", on_change="rerun")).open:
        return
    chosen = menu.radio("Format", list(FORMATS), format_func=lambda name: FORMATS[name].title)
    _, suffixes, media_type, write = FORMATS[chosen]
    menu.caption("What is where, without geometry or the robot." if chosen == "csv" else "The whole scene.")
    menu.download_button("Download", write(opened.scene), opened.name + suffixes[0], media_type, on_click="ignore")
