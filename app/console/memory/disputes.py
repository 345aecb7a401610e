"""Entries that contradict each other, put to the operator."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from app.console.acting import button
from app.console.layout import when
from app.console.text import plain
from backend.messages.memory import Entry
from backend.service import memory
from backend.service.core import Service


def dispute(service: Service, entries: Sequence[Entry], *, key: str) -> None:
    with st.container(border=True, gap="xsmall", key=f"dispute-{key}-{entries[0].id}"):
        st.markdown(
            ":orange[:material/compare_arrows:] **These contradict each other.** None is used until you choose."
        )
        for entry in entries:
            with st.container(horizontal=True, vertical_alignment="center"):
                with st.container(gap=None):
                    st.markdown(plain(entry.text))
                    st.caption(plain(f"Memory {entry.id} · {entry.author}, {when(entry.at)}"))
                button(
                    "This is right", "check", partial(memory.prefer, service, entry.id), key=f"prefer-{key}-{entry.id}"
                )
