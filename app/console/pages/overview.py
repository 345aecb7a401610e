"""What everyone on a shift shares: the robot, what waits for a person, the queue and the hand-over note."""

from functools import partial

import streamlit as st

from app.console import navigation, running, session
from app.console.acting import act, button, redraw_when, show_refusal
from app.console.layout import heading, robot_badge, split, when
from app.console.text import plain
from backend.messages.records import PlanRecord
from backend.messages.reply import Kind
from backend.messages.run import QueuedRequest
from backend.service import chat, conversations, history, overview, queue, robots, runs, scenes
from backend.service.core import Service
from backend.world.naming import Names
from backend.world.prose import capitalised, count


def page() -> None:
    service, scene = session.service(), session.scene_name()

    def standing() -> object:
        plans = [[plan.id for plan in group] for group in overview.awaiting_approval(service, scene)]
        waiting = [(request.id, _state(service, request)) for request in queue.waiting(service, scene)]
        unsettled = [(run.id, run.holds_robot) for run in runs.unsettled(service, scene)]
        return plans, waiting, unsettled, history.note(service, scene)

    heading("Overview", "The same for everyone who works in this building.")
    redraw_when(standing)
    show_refusal()
    left, right = split(3, 2, key="overview")
    with left:
        st.subheader("The robot")
        _robot(service, scene)
        for run in runs.unsettled(service, scene):
            running.panel(service, run, titled=True)
        st.subheader("Waiting for approval")
        _plans(service, scene)
    with right:
        st.subheader("Queue")
        _queue(service, scene)
        st.subheader("Hand-over note")
        _note(service, scene)


@st.fragment(run_every=1)
def _robot(service: Service, scene: str) -> None:
    building, robot = scenes.open_scene(service, scene).scene, robots.robots_of(service, scene)[0]
    names = Names(building)
    run = next((run for run in runs.unsettled(service, scene) if run.holds_robot and not run.on_copy), None)
    load = " and ".join(dict.fromkeys(names.of(hand.holds) for hand in building.robot.hands if hand.holds))
    with st.container(border=True, gap="xsmall", key="robot-state"):
        doing = running.badge(run) if run else ":gray-badge[Idle]"
        st.markdown(f"{robot_badge(robot.name, is_real=robot.is_real)} {doing}")
        st.markdown(f":material/location_on: {plain(capitalised(names.of(building.robot.place)))}")
        st.markdown(f":material/back_hand: {plain(f'Holding {load}' if load else 'Empty-handed')}")
        if robot.is_real:
            st.caption(plain(f"Last heard from {when(robot.heard_at)}" if robot.heard_at else "Not yet connected"))


def _plans(service: Service, scene: str) -> None:
    fresh, stale = overview.awaiting_approval(service, scene)
    for plan in fresh:
        _plan(plan)
    if not fresh:
        st.caption("No plan waits for approval.")
    if stale:
        with st.expander(f"{count(len(stale), 'plan')} from before the building last changed"):
            for plan in stale:
                _plan(plan)


def _plan(plan: PlanRecord) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        with st.container(gap=None):
            st.markdown(plain(plan.instruction))
            st.caption(
                plain(f"{count(len(plan.plan.steps), 'robot action')} · asked by {plan.asked_by}, {when(plan.at)}")
            )
        if st.button("Review", key=f"open-{plan.id}", icon=":material/fact_check:"):
            navigation.go("audit", conversation=plan.conversation)


def _queue(service: Service, scene: str) -> None:
    for request in (waiting := queue.waiting(service, scene)):
        with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"queued-{request.id}"):
            with st.container(gap=None):
                st.markdown(plain(request.text))
                st.caption(f"{_state(service, request)} {plain(f'{request.operator}, {when(request.at)}')}")
            if request.conversation and st.button("Open", key=f"open-{request.id}"):
                navigation.go("chat", conversation=request.conversation)
            remove = partial(queue.remove, service, scene, request.id)
            button("Remove", "delete", remove, key=f"remove-{request.id}", type="tertiary")
    if session.may():
        _enqueue(service, scene)
    elif not waiting:
        st.caption("No request is queued.")


def _enqueue(service: Service, scene: str) -> None:
    with st.form("enqueue", border=False, clear_on_submit=True):
        advice = "It is planned when the robot is free, and then needs approval."
        st.text_input("A request for later", key="request", max_chars=chat.MAX_MESSAGE, help=advice)
        add = act(lambda: queue.add(service, scene, st.session_state["request"]))
        st.form_submit_button("Add to the queue", icon=":material/playlist_add:", on_click=add)


def _state(service: Service, request: QueuedRequest) -> str:
    if request.conversation is None:
        return ":gray-badge[Waits its turn]"
    reply = next((turn.reply for turn in conversations.turns(service, request.conversation, last=1)), None)
    if reply is None:
        return ":blue-badge[Being planned]"
    needs = {Kind.PLAN: "Needs approval", Kind.QUESTION: "Needs an answer"}
    return f":orange-badge[{needs.get(reply.kind, 'No plan: open or remove it')}]"


def _note(service: Service, scene: str) -> None:
    note = history.note(service, scene)
    with st.container(border=True, gap="xsmall", key="note"):
        if note:
            st.text(note.text)
        st.caption(plain(f"{note.who}, {when(note.at)}") if note else "Nobody has left a note for the next shift.")
    if not session.may():
        return
    key = f"note-{note.id if note else 0}"
    with (
        st.popover("Edit the note" if note else "Leave a note", icon=":material/edit:"),
        st.form(f"form-{key}", border=False),
    ):
        st.text_area(
            "For whoever comes next", note.text if note else "", key=key, max_chars=history.MAX_NOTE, width=420
        )
        save = act(lambda: history.leave_note(service, scene, st.session_state[key]))
        st.form_submit_button("Save the note", on_click=save)
