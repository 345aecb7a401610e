"""What makes pages look alike. Text given to these functions stays text."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from html import escape
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from app.console.text import plain
from backend.messages.errors import InputError


def heading(title: str, caption: str = "") -> None:
    with st.container(key="heading", gap="xxsmall"):
        st.title(plain(title), anchor=False)
        if caption:
            st.caption(plain(caption))


def split(*shares: float, key: str) -> Sequence[DeltaGenerator]:
    """Columns that stack on a tablet."""
    return st.container(key=f"split-{key}").columns(shares, gap="medium")


def nothing_yet(icon: str, title: str, advice: str) -> DeltaGenerator:
    """What a page shows when it has nothing to show. A button may be added to the result."""
    box = st.container(border=True, horizontal_alignment="center", gap="xsmall", key=f"empty-{icon}")
    box.markdown(f":material/{icon}:", text_alignment="center")
    box.subheader(plain(title), anchor=False, text_alignment="center")
    box.caption(plain(advice), text_alignment="center")
    return box


def table(header: Sequence[str] | None, rows: Iterable[Sequence[str]]) -> None:
    """A short table whose cells wrap. Without a header, each row's first cell is its title."""
    head = "".join(f"<th scope='col'>{escape(title)}</th>" for title in header or ())
    body = "".join(
        f"<tr><th scope='row'>{escape(title)}</th>{''.join(f'<td>{escape(cell)}</td>' for cell in cells)}</tr>"
        for title, *cells in rows
    )
    st.html(f"<table class='ft-table'>{head and f'<thead><tr>{head}</tr></thead>'}<tbody>{body}</tbody></table>")


@contextmanager
def refusals() -> Iterator[None]:
    """Shows here why the service refused, and lets the rest of the page be drawn."""
    try:
        yield
    except InputError as error:
        st.error(plain(str(error)), icon=":material/error:")


def robot_badge(name: str, *, is_real: bool, on_copy: bool = False) -> str:
    """A robot's name, and whether anything real moves."""
    if is_real:
        return f":red-badge[Real robot] **{plain(name)}**"
    words = name if name.startswith("Simulated") else f"Simulated {name}"
    return f":violet-badge[{plain(words)}{', on a copy' * on_copy}]"


def when(moment: datetime) -> str:
    """By the browser's clock: "14:05" today, else "3 May, 14:05"."""
    try:
        zone = ZoneInfo(st.context.timezone or "UTC")
    except (ZoneInfoNotFoundError, ValueError):
        zone = ZoneInfo("UTC")
    local = moment.astimezone(zone)
    return f"{local:%H:%M}" if local.date() == datetime.now(zone).date() else f"{local.day} {local:%b, %H:%M}"
