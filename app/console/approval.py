"""Where the operator decides on a plan, and then follows its run."""

from functools import partial

import streamlit as st

from app.console import navigation, running, session, stopped
from app.console.acting import act, button, redraw_when, show_refusal
from app.console.layout import when
from app.console.text import plain
from app.console.views.steps import Mark
from backend.messages.history import Happening
from backend.messages.records import PlanRecord, PlanStatus
from backend.messages.reply import Kind
from backend.messages.robot import RobotRecord
from backend.messages.run import StepStatus
from backend.service import approval, audit, chat, conversations, history, recovery, robots, runs
from backend.service.core import Service
from backend.world.prose import count


def panel(service: Service, plan: PlanRecord) -> None:
    def standing() -> object:
        now = conversations.plan(service, plan.id)
        pending = now.status is PlanStatus.PENDING
        reviews = [approval.review(service, now, robot) for robot in robots.robots_of(service, plan.scene) if pending]
        ran = [(run.id, run.holds_robot, run.settled) for run in runs.of_plan(service, plan.id)]
        return now.status, reviews, ran, conversations.get(service, plan.conversation).turns

    redraw_when(standing)
    show_refusal()
    plan = conversations.plan(service, plan.id)
    for run in runs.of_plan(service, plan.id)[:1]:
        running.panel(service, run)
    if plan.status is PlanStatus.PENDING:
        if (forerunner := recovery.forerunner(service, plan)) and not forerunner.settled:
            with st.container(border=True, key="forerunner"):
                stopped.panel(service, forerunner, shown=plan)
        if plan.plan.steps:
            with st.container(border=True, key="approval"):
                _decide(service, plan)
    elif plan.status is not PlanStatus.APPROVED:
        _settled(service, plan)


def marks(service: Service, plan: PlanRecord) -> dict[int, Mark]:
    """Beside the steps: who will do them, and once the plan has run, what became of them."""
    if plan.status is PlanStatus.PENDING:
        known = robots.robots_of(service, plan.scene)
        robot = next((each for each in known if each.name == st.session_state.get(f"robot-{plan.scene}")), known[0])
        return {i: Mark("by a person", "warning", why) for i, why in approval.for_people(service, plan, robot).items()}
    ended = (run for run in runs.of_plan(service, plan.id) if run.status.has_ended and not run.on_copy)
    given = {dispatch.number - 1: dispatch for run in ended for dispatch in runs.dispatches(service, run.id)}
    lasts = {line.steps[-1] for line in audit.audit_of(service, plan).lines}  # a line is done when its last step is
    return {
        index: Mark(dispatch.status, "good" if dispatch.status is StepStatus.DONE else "danger", dispatch.detail)
        for index, dispatch in given.items()
        if index in lasts or dispatch.status is not StepStatus.DONE
    }


def _decide(service: Service, plan: PlanRecord) -> None:
    if stale := approval.changes_since(service, plan):
        _stale(service, plan, stale)
        return
    if not session.may():
        st.markdown(":gray-badge[Waiting] An operator must approve this plan before anything moves.")
        return
    robot = _robot(service, plan)
    review = approval.review(service, plan, robot)
    if asked := approval.for_people(service, plan, robot):
        reasons = plain("; ".join(dict.fromkeys(asked.values())))
        st.info(f"A person will be asked to do {count(len(asked), 'action')}: {reasons}.", icon=":material/person:")
    if review.busy:
        st.warning(plain(review.busy), icon=":material/hourglass_top:")
    override = f"override-{plan.id}"
    if review.objection:
        st.warning(plain(review.objection), icon=":material/warning:")
        st.text_input("Why approve it all the same?", key=override, max_chars=approval.MAX_REASON)

    def approve() -> None:
        reason = st.session_state.get(override, "") if review.objection else ""
        approval.approve(service, plan.id, plan.plan.digest, robot.name, reason)

    label = "Try on a copy" if review.on_copy else "Override and approve" if review.objection else "Approve and run"
    with st.container(horizontal=True):
        key = f"approve-{plan.id}-{robot.kind}"
        button(label, "play_arrow", approve, key=key, type="primary", disabled=bool(review.busy))
        _reject(service, plan)
    st.caption(_what_moves(robot, on_copy=review.on_copy))


def _robot(service: Service, plan: PlanRecord) -> RobotRecord:
    known = {robot.name: robot for robot in robots.robots_of(service, plan.scene)}
    return known[st.selectbox("Robot", list(known), key=f"robot-{plan.scene}") if len(known) > 1 else next(iter(known))]


def _what_moves(robot: RobotRecord, *, on_copy: bool) -> str:
    if robot.is_real:
        return f":red-badge[Real robot] {plain(robot.name)} starts to move as soon as you approve."
    effect = "It works on a copy, so the map stays as it is" if on_copy else "The map changes as it works"
    return f":violet-badge[Simulated] Nothing real moves. {effect}."


def _stale(service: Service, plan: PlanRecord, changes: tuple[str, ...]) -> None:
    listed = "\n".join(f"- {plain(change)}" for change in changes)
    st.warning(f"**The building has changed since this plan was made.**\n{listed}", icon=":material/update:")
    if not session.may():
        return
    with st.container(horizontal=True):
        if st.button("Plan it again", icon=":material/refresh:", type="primary", key=f"replan-{plan.id}"):
            reply = chat.replan(service, plan.id).reply
            navigation.go("audit" if reply and reply.kind is Kind.PLAN else "chat", conversation=plan.conversation)
        _reject(service, plan)


def _reject(service: Service, plan: PlanRecord) -> None:
    key = f"rejection-{plan.id}"
    with st.popover("Reject", icon=":material/close:"), st.form(f"reject-{plan.id}", border=False):
        st.text_input("What is wrong with it?", key=key, max_chars=approval.MAX_REASON)
        reject = partial(approval.reject, service, plan.id)
        st.form_submit_button("Reject the plan", on_click=act(lambda: reject(st.session_state[key])))


def _settled(service: Service, plan: PlanRecord) -> None:
    with st.container(border=True, key="approval"):
        if plan.status is PlanStatus.REJECTED:
            entry = next(e for e in history.of_plan(service, plan.id) if e.what is Happening.REJECTED)
            st.markdown(f":red-badge[Rejected] {plain(f'by {entry.who}, {when(entry.at)}: {entry.text}')}")
        elif plan.status is PlanStatus.WITHDRAWN:
            st.markdown(":gray-badge[Withdrawn] This plan was called off before anyone approved it.")
        else:
            st.markdown(":gray-badge[Replaced] A newer plan has taken the place of this one.")
            if st.button("Show the newer plan", icon=":material/arrow_forward:"):
                navigation.go("audit", conversation=plan.conversation)
