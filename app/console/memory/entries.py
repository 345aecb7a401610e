"""The list of entries: searched, added, edited, disabled and deleted."""

from functools import partial

import streamlit as st
from msgspec.structs import replace

from app.console import session
from app.console.acting import button
from app.console.layout import nothing_yet, refusals, when
from app.console.memory.fields import KINDS, Fields
from app.console.text import plain
from backend.memory.lessons import fault_of
from backend.messages.errors import InputError
from backend.messages.memory import Bank, Entry, Find, Lesson, Standing
from backend.service import annotations, finds, memory
from backend.service.core import Service
from backend.service.memory import Listed
from backend.service.worlds import OpenScene
from backend.world.prose import capitalised, count

PAGE = 15
_BADGES = {
    Standing.DISABLED: ":gray-badge[Disabled]",
    Standing.GONE: ":orange-badge[Not applied: its object is gone]",
    Standing.CONTRADICTED: ":orange-badge[Not applied: contradicted]",
    Standing.PRUNED: ":gray-badge[Pruned: its bank is full, and has others like it]",
}


def entries(service: Service, opened: OpenScene) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        words = st.text_input(
            "Search", placeholder="Search", icon=":material/search:", label_visibility="collapsed", key="memory-words"
        )
        bank = st.pills("Bank", list(Bank), format_func=capitalised, label_visibility="collapsed", key="memory-bank")
        if session.may() and st.button("Add", icon=":material/add:"):
            _add(service, opened)
    rows = memory.listed(service, opened.name, words, bank)
    linked = [row for row in rows if str(row.entry.id) == st.query_params.get("entry")]
    if st.query_params.get("entry") and not (linked or words or bank):
        st.info("The entry that this link is to has been deleted, or is in another building.", icon=":material/info:")
    rows, shown = (
        [*linked, *(row for row in rows if not any(row is each for each in linked))],
        st.session_state.get("memory-shown", PAGE),
    )
    for row in rows[:shown]:
        _row(service, opened, row, linked=bool(linked) and row is rows[0])
    if len(rows) > shown:
        more = {"memory-shown": 2 * shown}
        st.button(f"Show more of {len(rows):,}", type="tertiary", on_click=st.session_state.update, args=(more,))
    if not rows and (words or bank):
        st.caption("No entry matches.")
    elif not rows:
        advice = "Press “That's wrong” under a reply, or “Remember” after you have answered a question."
        nothing_yet("psychology", "Nothing is remembered yet", advice)


def _row(service: Service, opened: OpenScene, row: Listed, *, linked: bool) -> None:
    entry = row.entry
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"entry-{entry.id}"):
        if isinstance(entry.lesson, Find) and (crop := finds.picture(finds.looks(service, entry)[1])):
            st.image(crop, width=64)
        with st.container(gap=None):
            badges = (
                ":blue-badge[Linked]" * linked,
                f":violet-badge[{plain(f'Only for {entry.owner}')}]" * bool(entry.owner),
                _BADGES.get(row.standing, ""),
            )
            st.markdown(f"**{plain(row.text)}** {' '.join(badges)}")
            st.caption(plain(_account(service, entry)))
        if session.may():
            _actions(service, opened, entry)


def _actions(service: Service, opened: OpenScene, entry: Entry) -> None:
    if isinstance(find := entry.lesson, Find):
        flip = partial(memory.edit, service, entry.id, replace(find, is_true=not find.is_true))
        button(f"It was {'false' if find.is_true else 'true'}", "swap_horiz", flip, key=f"flip-{entry.id}")
    elif st.button("Edit", f"edit-{entry.id}", icon=":material/edit:"):
        _edit(service, opened, entry)
    switch = partial(memory.enable, service, entry.id, enabled=not entry.enabled)
    label, icon = ("Disable", "pause") if entry.enabled else ("Enable", "play_arrow")
    button(label, icon, switch, key=f"switch-{entry.id}")
    with st.popover("Delete", icon=":material/delete:"):
        st.caption("This cannot be undone. The annotation that it came from stays.")
        button("Delete it", "delete", partial(memory.delete, service, entry.id), key=f"delete-{entry.id}")


def _account(service: Service, entry: Entry) -> str:
    annotation = annotations.behind(service, entry)
    said, note = (annotation.said, annotation.note) if annotation else ("", "")
    facts = (
        f"Memory {entry.id}",
        capitalised(entry.lesson.bank),
        f"added by {entry.author}, {when(entry.at)}",
        f"helped {count(entry.helped, 'time')}" + f", misled {count(entry.misled, 'time')}" * bool(entry.misled),
        said and f"after “{said[:80]}”",
        note and f"note: {note}",
    )
    return " · ".join(filter(None, facts))


@st.dialog("Add to memory", width="medium")
def _add(service: Service, opened: OpenScene) -> None:
    fault = st.selectbox("Kind of entry", list(KINDS), format_func=KINDS.__getitem__)
    fields = Fields(opened.scene, f"add-{fault.name}")
    lesson = fields.lesson(fault)
    personal = fields.personal(lesson, fault)
    if st.button("Save", type="primary", icon=":material/check:"):
        with refusals():
            memory.teach(service, opened.name, _filled(lesson), personal=personal)
            st.rerun()


@st.dialog("Edit the entry", width="medium")
def _edit(service: Service, opened: OpenScene, entry: Entry) -> None:
    fields, fault = Fields(opened.scene, f"change-{entry.id}", given=entry.lesson), fault_of(entry.lesson)
    lesson = fields.lesson(fault)
    personal = fields.personal(lesson, fault, given=bool(entry.owner))
    if st.button("Save", type="primary", icon=":material/check:"):
        with refusals():
            memory.edit(service, entry.id, _filled(lesson), personal=personal)
            st.rerun()


def _filled(lesson: Lesson | None) -> Lesson:
    if lesson is None:
        raise InputError("Fill in every field.")
    return lesson
