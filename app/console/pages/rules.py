"""The building's standing rules: listed, added and removed."""

from functools import partial

import streamlit as st

from app.console import session
from app.console.acting import button, show_refusal
from app.console.layout import heading, nothing_yet, refusals, when
from app.console.text import plain
from backend.messages.records import Rule
from backend.service import rules
from backend.service.worlds import OpenScene
from backend.world.naming import Names
from backend.world.prose import capitalised


def page() -> None:
    opened = session.opened_scene()
    heading("Standing rules", "Every plan for this building keeps to these, whoever asks and whatever they say.")
    show_refusal()
    if session.may():
        _add(opened)
    kept = rules.rules_of(session.service(), opened.name)
    for rule in kept:
        _row(rule, opened.name, applies=rules.what_is_left(rule, opened.scene) is not None)
    if not kept:
        advice = "Choose a place above, or say it in the chat: “From now on, never enter the nursery.”"
        nothing_yet("gavel", "No rules yet", advice if session.may() else "An operator can add them.")


def _add(opened: OpenScene) -> None:
    names, scene = Names(opened.scene), opened.scene
    with (
        st.form("new-rule", border=False, clear_on_submit=True),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        place = st.selectbox(
            "Never enter",
            [*scene.spaces, *scene.portals],
            index=None,
            format_func=lambda place: capitalised(names.short(place)),
            placeholder="A room, door or staircase",
            width=420,
        )
        added = st.form_submit_button("Add rule", icon=":material/add:")
    if added and place is not None:
        with refusals():
            rules.never_enter(session.service(), opened.name, place)


def _row(rule: Rule, scene: str, *, applies: bool) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        with st.container(gap=None):
            st.markdown(f":red[:material/block:] **{plain(rule.constraint.label)}**")
            idle = "" if applies else " · Not applied: what it names is no longer in the building"
            st.caption(plain(f"Added by {rule.author}, {when(rule.at)}{idle}"))
        button("Remove", "delete", partial(rules.remove, session.service(), scene, rule.id), key=f"remove-{rule.id}")
