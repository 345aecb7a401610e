"""A run that stopped short: why, what it left, and the ways on."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from app.console import navigation, session
from app.console.acting import act
from app.console.layout import refusals
from app.console.text import plain
from backend.messages.records import PlanRecord, Turn
from backend.messages.run import Run, RunStatus, StepStatus
from backend.service import recovery, runs, scenes
from backend.service.core import Service
from backend.world.naming import Names
from backend.world.prose import capitalised


def panel(service: Service, run: Run, shown: PlanRecord | None = None) -> None:
    """`shown` is the follow-up plan, if the page is already about it."""
    alert = st.error if run.status is RunStatus.FAILED or run.holds_robot else st.info
    alert(f"{'**The last run stopped.** ' if shown else ''}{plain(run.note)}", icon=":material/report:")
    if run.settled:
        return
    left = left_in_words(service, run)
    if left:
        st.markdown("**Left on, open or held**\n" + "\n".join(f"- {plain(item)}" for item in left))
    if not session.may():
        st.caption("An operator must see to this.")
    elif run.holds_robot:
        _confirm(service, run)
    else:
        _ways_on(service, run, shown, unsafe=bool(left))


def left_in_words(service: Service, run: Run) -> list[str]:
    return [left.text for left in recovery.left_by(service, run)]


def _ways_on(service: Service, run: Run, shown: PlanRecord | None, *, unsafe: bool) -> None:
    offered = recovery.offered(service, run)
    safe = offered is not None and recovery.makes_safe(offered)
    chosen: Callable[[Service, Run], Turn] | None = None
    with st.container(horizontal=True):
        if offered and not shown and st.button("Review the new plan", type="primary", key=f"follow-up-{run.id}"):
            navigation.go("audit", conversation=offered.conversation)
        if (safe or not offered) and st.button("Plan the rest", icon=":material/route:", key=f"rest-{run.id}"):
            chosen = recovery.plan_rest
        if unsafe and not safe and st.button("Plan to make it safe", icon=":material/shield:", key=f"safe-{run.id}"):
            chosen = recovery.make_safe
        if st.button("Leave it so", key=f"dismiss-{run.id}", type="tertiary"):
            runs.dismiss(service, run.id)
            st.rerun()
    if chosen:
        with refusals():
            turn = chosen(service, run)
            navigation.go("audit" if turn.plan_id else "chat", conversation=turn.conversation)


def _confirm(service: Service, run: Run) -> None:
    scene = scenes.open_scene(service, run.world).scene
    names, places = Names(scene), [*scene.spaces, *scene.portals]
    in_doubt = any(dispatch.status is StepStatus.UNKNOWN for dispatch in runs.dispatches(service, run.id))
    st.markdown("**Go and look.** Nothing runs until someone confirms how things stand. The step is never sent again.")
    answer = "No"
    if in_doubt:
        question = f"Was this done: {plain(runs.next_step(service, run))}?"
        answer = st.radio(question, ("Yes", "No"), None, horizontal=True, key=f"happened-{run.id}") or ""
        if not answer:
            return
    expected = runs.expected(service, run, happened=answer == "Yes")
    held = list(dict.fromkeys(hand.holds for hand in expected.robot.hands if hand.holds))
    portable = [thing.id for thing in scene.things.values() if thing.is_movable]
    key = f"{run.id}-{answer}"
    place = st.selectbox(
        "Where is the robot?",
        places,
        places.index(expected.robot.place),
        lambda place: capitalised(names.short(place)),
        key=f"place-{key}",
    )
    load = st.multiselect("What does it hold?", portable, held, names.short, key=f"load-{key}", placeholder="Nothing")
    confirm = partial(runs.confirm_state, service, run.id, place, tuple(load), happened=answer == "Yes")
    st.button("Confirm", icon=":material/check:", type="primary", key=f"confirm-{key}", on_click=act(confirm))
