"""A run as it happens: where it stands, what it waits for, and pause, resume and cancel."""

from datetime import UTC, datetime, timedelta
from functools import partial

import streamlit as st

from app.console import navigation, stopped
from app.console.acting import button, show_refusal
from app.console.layout import robot_badge, when
from app.console.memory import wrong
from app.console.text import plain
from backend.messages.annotation import Occasion, Source
from backend.messages.robot import REAL
from backend.messages.run import Run, RunStatus, Wish
from backend.messages.search import SEARCH
from backend.service import runs
from backend.service.core import Service

LIVE_SECONDS = 0.5
QUIET = timedelta(seconds=5)
_BADGES = {
    RunStatus.READY: ":blue-badge[Running]",
    RunStatus.SENT: ":blue-badge[Running]",
    RunStatus.WITH_PERSON: ":orange-badge[Needs a person]",
    RunStatus.WAITING: ":orange-badge[Waiting]",
    RunStatus.FINISHED: ":green-badge[Finished]",
    RunStatus.FAILED: ":red-badge[Failed]",
    RunStatus.CANCELLED: ":gray-badge[Cancelled]",
    RunStatus.UNKNOWN: ":red-badge[Unknown]",
}


def panel(service: Service, run: Run, *, titled: bool = False) -> None:
    with st.container(border=True, key=f"run-{run.id}"):
        if titled:
            st.markdown(f"**{plain(run.title)}**")
        if titled and run.kind == SEARCH:
            navigation.link("search", "Open the belief map", search=run.id)
        if not run.status.has_ended:
            _live(service, run.id)
            return
        _standing(run)
        if run.status is not RunStatus.FINISHED:
            stopped.panel(service, run)
        if run.plan_id and not run.on_copy:
            wrong.button(Source(Occasion.EXECUTION, run.id))


def badge(run: Run) -> str:
    if run.status is RunStatus.UNKNOWN and not run.holds_robot and not run.on_copy:
        return ":gray-badge[Stopped]"
    if run.status.has_ended or run.wish is Wish.GO:
        return _BADGES[run.status]
    if run.wish is Wish.CANCEL:
        return ":orange-badge[Cancel requested]"
    return ":orange-badge[Pausing]" if run.status is RunStatus.SENT and run.steps else ":gray-badge[Paused]"


@st.fragment(run_every=LIVE_SECONDS)
def _live(service: Service, run_id: str) -> None:
    run = runs.get(service, run_id)
    if run.status.has_ended:
        st.rerun()
    show_refusal()
    _standing(run)
    with st.container(gap="xsmall"):
        _now(service, run)
    with st.container(horizontal=True):
        if run.wish is Wish.GO:
            button("Pause", "pause", partial(runs.pause, service, run.id), key=f"pause-{run.id}")
        elif run.wish is Wish.PAUSE:
            button(
                "Resume", "play_arrow", partial(runs.resume, service, run.id), key=f"resume-{run.id}", type="primary"
            )
        if run.wish is not Wish.CANCEL:
            button("Cancel", "stop", partial(runs.cancel, service, run.id), key=f"cancel-{run.id}")
        else:
            advice = "If the robot does not answer. The step becomes unknown, and someone must go and look."
            button("Stop waiting", "help", partial(runs.give_up, service, run.id), key=f"lose-{run.id}", help=advice)
    st.caption("Pause and cancel are requests to the robot. This is no emergency stop: use the one on the robot.")


def _standing(run: Run) -> None:
    robot = robot_badge(run.robot, is_real=run.robot_kind == REAL, on_copy=run.on_copy)
    st.markdown(f"{badge(run)} {robot} :small[{plain(f'Approved by {run.approved_by}, {when(run.at)}')}]")
    if run.steps:
        st.progress(run.done / run.steps, f"{run.done} of {run.steps} robot actions done")


def _now(service: Service, run: Run) -> None:
    if run.status is RunStatus.WAITING:
        _waiting(service, run)
    elif run.status is RunStatus.WITH_PERSON:
        _ask_person(service, run)
    elif run.steps:
        lead = "Now" if run.status is RunStatus.SENT else "Next"
        st.markdown(f"{lead}: **{plain(runs.next_step(service, run))}**")
    if run.wish is Wish.CANCEL:
        st.caption(plain(f"{run.robot} has not yet confirmed that it has stopped, and may still be moving."))
    elif run.wish is Wish.PAUSE and (left := stopped.left_in_words(service, run)):
        st.caption(f"Meanwhile: {plain('. '.join(left))}.")
    silence = datetime.now(UTC) - run.heard_at
    if run.status in (RunStatus.READY, RunStatus.SENT) and run.wish is not Wish.PAUSE and silence > QUIET:
        st.caption(f":orange[{plain(f'Nothing heard from {run.robot} for {silence.total_seconds():.0f} s.')}]")


def _waiting(service: Service, run: Run) -> None:
    if run.wait_until is None:
        text = f"**{plain(run.note)}:** the robot waits until you say that it is done."
    else:
        left = timedelta(seconds=max(0, round((run.wait_until - datetime.now(UTC)).total_seconds())))
        text = f"**{plain(run.note)}:** {plain(str(left))} to go, until {plain(when(run.wait_until))}."
    st.info(text, icon=":material/timer:")
    done = partial(runs.process_done, service, run.id, run.done)
    button("It is done", "check", done, key=f"waited-{run.id}-{run.done}", type="primary")


def _ask_person(service: Service, run: Run) -> None:
    number = run.done + 1
    st.warning(f"**Please do this for the robot: {plain(runs.next_step(service, run))}.**  \n{plain(run.note)}")
    with st.container(horizontal=True):
        answer = partial(runs.person_did, service, run.id, number)
        button("I have done it", "check", answer, key=f"did-{run.id}-{number}", type="primary")
        button("It cannot be done", "close", partial(answer, done=False), key=f"cannot-{run.id}-{number}")
