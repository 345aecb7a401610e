"""The "That's wrong" button, and the form that it opens. The form stays open however often the page is redrawn."""

import streamlit as st
from msgspec.structs import replace

from app.console import navigation, session
from app.console.layout import refusals
from app.console.memory.disputes import dispute
from app.console.memory.fields import KINDS, Fields
from app.console.text import plain
from backend.memory.lessons import described, fault_of
from backend.messages.annotation import Fault, Occasion, Source
from backend.messages.memory import Entry
from backend.planning.explain import outline, say
from backend.service import annotations, incidents, memory, scenes
from backend.service.core import Service
from backend.service.incidents import Incident
from backend.world.naming import Names
from backend.world.prose import capitalised

_KINDS = {**KINDS, Fault.OTHER: "Something else"}
_EXCERPT = 280  # characters of what happened


def button(source: Source, label: str = "That's wrong", *, key: str = "", plain_looks: bool = True) -> None:
    key = f"wrong-{source.occasion}-{source.id}-{source.number}{key}"
    if session.may() and st.button(label, key, icon=":material/flag:", type="tertiary" if plain_looks else "secondary"):
        st.session_state.update(annotating=source, annotated=None)
        st.rerun()


def dialog(service: Service) -> None:
    if source := st.session_state.get("annotating"):
        _dialog(service, source)


def _close() -> None:
    st.session_state.update(annotating=None, annotated=None)


@st.dialog("What went wrong?", width="medium", on_dismiss=_close)
def _dialog(service: Service, source: Source) -> None:
    with refusals():
        incident = incidents.of(service, source)
        if (kept := st.session_state.get("annotated")) is None:
            _form(service, incident)
        else:
            _thanks(service, incident, kept)


def _form(service: Service, incident: Incident) -> None:
    scene = scenes.open_scene(service, incident.scene).scene
    record = st.container(border=True, gap="xxsmall")
    if incident.source.occasion in (Occasion.PLAN, Occasion.EXECUTION):
        incident = _step(service, incident)
    record.markdown(f"**{plain(incident.said)}**")
    record.caption(plain(" ".join(incident.happened.split())[:_EXCERPT] + "…" * (len(incident.happened) > _EXCERPT)))
    key, kinds = f"lesson-{incident.source.id}-{incident.source.number}", list(_KINDS)
    fault = st.selectbox("Kind of failure", kinds, kinds.index(incident.fault), _KINDS.__getitem__, f"{key}-kind")
    given = next((lesson for lesson in incident.suggested if fault_of(lesson) is fault), None)
    fields = Fields(scene, f"{key}-{fault.name}", incident, given)
    lesson = fields.lesson(fault)
    others = [each for each in incident.suggested if each is not given and given is not None]
    more = [each for each in others if st.checkbox(plain(f"Also: {described(each, scene)}"), True)]
    personal = fields.personal(lesson, fault)
    note = st.text_area("Note", key=f"{key}-note", height=68, max_chars=annotations.MAX_NOTE, placeholder="Optional")
    if st.button("Save", type="primary", icon=":material/check:", key="annotate"):
        if lesson is None and fault is not Fault.OTHER:
            st.error("Fill in what would have been right, or choose “Something else”.", icon=":material/error:")
            return
        right = [lesson, *more] if lesson else []
        st.session_state["annotated"] = annotations.annotate(service, incident.source, right, note, personal=personal)
        st.rerun()


def _step(service: Service, incident: Incident) -> Incident:
    plan, source = incident.plan, incident.source
    assert plan
    scene = scenes.scene_at(service, incident.scene, incident.revision)
    names, lines = Names(scene), (line for part in outline(scene, plan) for line in part.lines)
    shown_as = {step: place for place, line in enumerate(lines, 1) for step in line.steps}  # in the audit view
    numbers = [number for number in shown_as if plan.steps[number].action != "access" or number == incident.step]
    number = st.selectbox(
        "Step",
        numbers,
        numbers.index(incident.step) if incident.step in numbers else None,
        lambda number: f"{shown_as[number]}. {capitalised(say(names, plan.steps[number]))}",
        key=f"step-{source.id}",
        placeholder="The plan as a whole",
    )
    return incident if number == incident.step else incidents.of(service, replace(source, number=number))


def _thanks(service: Service, incident: Incident, kept: list[Entry]) -> None:
    for entry in kept:
        whose = " It is only for you." if entry.owner else ""
        st.success(plain(f"Kept as memory {entry.id}: {entry.text}{whose}"), icon=":material/check:")
        if rivals := memory.rivals(service, entry):
            dispute(service, [entry, *rivals], key="dialog")
    if not kept:
        st.success("Your note is kept.", icon=":material/check:")
    with st.container(horizontal=True):
        if kept and incident.said and st.button("Ask again", type="primary", icon=":material/replay:"):
            _close()
            if session.scene_name() != incident.scene:
                session.choose_scene(incident.scene)
            session.choose_conversation(None)
            st.session_state["outgoing"] = incident.said
            navigation.go("chat")
        if st.button("Done"):
            _close()
            st.rerun()
