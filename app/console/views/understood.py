"""What was understood, in plain words, with the edits that correct it."""

from collections.abc import Sequence

import streamlit as st

from app.console import navigation, session
from app.console.text import plain
from app.console.views.steps import check_list
from backend.messages.errors import InputError
from backend.messages.records import PlanRecord, PlanStatus
from backend.messages.scene import Scene
from backend.service import amendments, chat
from backend.service.amendments import Offer
from backend.service.audit import Audit


def understood(record: PlanRecord, audit: Audit, scene: Scene) -> None:
    editable = record.status is PlanStatus.PENDING and session.may()
    with st.container(border=True, key="understood", gap="xsmall"):
        with _row():
            st.subheader("What I understood", anchor=False)
            if editable:
                _menu("Use another", "swap_horiz", record, amendments.other_instances(scene, record), "instance")
                _menu("Avoid a place", "do_not_disturb_on", record, amendments.avoidable(scene, record.plan), "avoid")
        for position, aim in enumerate(audit.aims):
            with _row():
                note = f" :gray[({aim.note})]" if aim.note else ""
                _line(":primary[:material/flag:]", f"**{plain(aim.label)}**{note}")
                if editable:
                    _menu("Edit", None, record, amendments.for_aim(audit.aims, position), f"aim-{position}")
        if audit.checks:
            check_list(audit, clock=record.id)
        for position, assumption in enumerate(record.assumptions):
            with _row():
                _line(":blue[:material/help:]", plain(assumption.text))
                if editable:
                    offers = amendments.for_assumption(scene, assumption)
                    _menu("Change", None, record, offers, f"assumption-{position}")
        for warning in record.plan.warnings:
            st.warning(plain(warning), icon=":material/warning:")
        _refusal(record)


def _row() -> st.delta_generator.DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall")


def _line(icon: str, markdown: str) -> None:
    st.markdown(icon, width="content")
    st.markdown(markdown, width="stretch")


def _menu(label: str, icon: str | None, record: PlanRecord, offers: Sequence[Offer], name: str) -> None:
    if offers:
        key = f"edit-{name}-{record.id}"
        st.menu_button(
            label,
            range(len(offers)),
            format_func=lambda number: plain(offers[number].label),
            key=key,
            icon=icon and f":material/{icon}:",
            type="tertiary",
            size="small",
            on_click=lambda: _amend(record, offers[st.session_state[key]]),
        )


def _amend(record: PlanRecord, offer: Offer) -> None:
    """The page then shows the new plan, or this one with why there is none."""
    st.query_params.pop("plan", None)
    try:
        turn = chat.amend(session.service(), record.id, offer.amendment)
        refusal = "" if turn.plan_id or turn.reply is None else f"{turn.said}\n{turn.reply.text}"
    except InputError as error:
        refusal = str(error)
    st.session_state["edit-refused"] = record.id, refusal


def _refusal(record: PlanRecord) -> None:
    plan, text = st.session_state.get("edit-refused", ("", ""))
    if plan == record.id and text:
        st.warning(plain(text), icon=":material/block:", title="That edit gave no plan, so this one is unchanged")
        navigation.link("chat", "Go on in the chat")
