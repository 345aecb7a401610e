"""Rehearsal in the chat and the audit view: its progress, and the verdicts."""

import streamlit as st

from app.console import navigation, session
from app.console.acting import button
from app.console.text import plain
from app.console.views.planning_tree import COLOURS, planning_tree
from app.console.views.steps import Mark
from backend.messages.records import PlanRecord, PlanStatus, Turn
from backend.messages.rehearsal import Rehearsal, StepVerdict, Verdict
from backend.physics.moves import moves_of
from backend.service import conversations, rehearsals
from backend.service.core import Service
from backend.service.rehearsals import Stage, Status

WATCH_SECONDS = 0.5
_BADGES = {
    Verdict.PASSED: ":green-badge[:material/check: Passed]",
    Verdict.REPAIRED: ":blue-badge[:material/build: Repaired]",
    Verdict.FAILED: ":red-badge[:material/close: Failed]",
    Verdict.NOT_SIMULATED: ":gray-badge[Not simulated]",
}


def under_reply(service: Service, turn: Turn, latest: bool) -> None:
    """Only a rehearsal that counts for approval is begun from the chat."""
    if turn.plan_id is None or turn.reply is None or turn.reply.plan is None or not latest:
        return
    plan = conversations.plan(service, turn.plan_id)
    if not rehearsals.decides(service, plan):
        return
    status = _begun(service, plan)
    if status.stage is Stage.RUNNING:
        _running(service, plan)
    elif status.rehearsed == plan.id and status.successor:
        st.rerun()  # it was repaired since the page read the conversation
    elif status.rehearsed == plan.id:
        st.markdown(f"{_badges(_loaded(service, plan.id), plan)} {plain(status.text)}")
    elif status.stage is not Stage.DONE:
        _unfinished(service, plan, status)


def beside_plan(service: Service, plan: PlanRecord) -> None:
    if not rehearsals.handles_anything(plan):
        return
    status = _begun(service, plan)
    watched = st.session_state.pop("rehearsal-watched", None) == plan.id
    if status.successor not in (None, plan.id) and (watched or plan.status is PlanStatus.PENDING):
        navigation.go("audit", plan=status.successor)
    with st.container(border=True, key="rehearsal", gap="xsmall"):
        if status.rehearsed:
            _verdict(_loaded(service, status.rehearsed), plan)
        elif status.stage is Stage.RUNNING:
            st.session_state["rehearsal-watched"] = plan.id
            _running(service, plan)
        else:
            _unfinished(service, plan, status)


def below_plan(service: Service, plan: PlanRecord) -> None:
    if rehearsed := rehearsals.status(service, plan).rehearsed:
        planning_tree(_loaded(service, rehearsed), key=rehearsed)


def marks(service: Service, plan: PlanRecord) -> dict[int, Mark]:
    status = rehearsals.status(service, plan)
    if status.rehearsed:
        return {step.step: _mark(step) for step in _steps(_loaded(service, status.rehearsed), plan)}
    reason = "The rehearsal is under way." if status.stage is Stage.RUNNING else status.text
    return dict.fromkeys(moves_of(plan.plan.steps), Mark(Verdict.NOT_SIMULATED, detail=reason))


def _mark(step: StepVerdict) -> Mark:
    if step.illustrative:
        colour = "warning" if step.verdict is Verdict.FAILED else "muted"
        return Mark(f"{step.verdict}, illustrative", colour, f"{step.reason} This only advises.".strip())
    return Mark(step.verdict, COLOURS[step.verdict], step.reason)


def _steps(rehearsal: Rehearsal, plan: PlanRecord) -> tuple[StepVerdict, ...]:
    return rehearsal.steps if rehearsal.plan == plan.plan else rehearsal.given


@st.cache_resource(max_entries=16, show_spinner=False)
def _loaded(_service: Service, rehearsed: str) -> Rehearsal:
    return rehearsals.result(_service, rehearsed)


def _begun(service: Service, plan: PlanRecord) -> Status:
    status = rehearsals.status(service, plan)
    wanted = status.stage is Stage.NOT_STARTED and plan.status is PlanStatus.PENDING
    return rehearsals.start(service, plan) if wanted and session.may() else status


@st.fragment(run_every=WATCH_SECONDS)
def _running(service: Service, plan: PlanRecord) -> None:
    status = rehearsals.status(service, plan)
    if status.stage is not Stage.RUNNING:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**Rehearsing in the physics twin.** :shimmer[{plain(status.text)}]", width="stretch")
        button("Cancel", "stop", lambda: rehearsals.cancel(service, plan), key=f"cancel-rehearsal-{plan.id}")


def _unfinished(service: Service, plan: PlanRecord, status: Status) -> None:
    st.markdown(f"{_BADGES[Verdict.NOT_SIMULATED]} {plain(status.text)}")
    label = "Rehearse" if status.stage is Stage.NOT_STARTED else "Rehearse again"
    button(label, "science", lambda: rehearsals.start(service, plan), key=f"rehearse-{plan.id}")


def _badges(rehearsal: Rehearsal, plan: PlanRecord) -> str:
    verdict = rehearsal.verdict if rehearsal.plan == plan.plan else Verdict.FAILED
    if rehearsal.illustrative:
        colour = "orange" if verdict is Verdict.FAILED else "gray"
        return f":gray-badge[Illustrative] :{colour}-badge[{verdict.capitalize()}]"
    return _BADGES[verdict]


def _verdict(rehearsal: Rehearsal, plan: PlanRecord) -> None:
    st.markdown(f"**Rehearsal** &nbsp; {_badges(rehearsal, plan)}")
    if rehearsal.plan != plan.plan:
        st.text(f"{rehearsal.repairs[0].reason} A repaired plan was found.")
    elif rehearsal.repairs:
        st.markdown("\n".join(f"- **{plain(each.change)}** {plain(each.reason)}" for each in rehearsal.repairs))
        st.text(f"The repaired plan {rehearsal.confirmation} runs with poses and friction varied.")
    else:
        st.text(rehearsal.summary)
    for refused in rehearsal.refused:
        st.caption(plain(f"Not possible: {refused.change} {refused.reason}"))
    for note in rehearsal.notes:
        st.caption(plain(note))
