"""The audit view: what was understood, what will happen and what it changes, before anything moves."""

from collections import defaultdict

import streamlit as st

from app.console import navigation, panels, session
from app.console.layout import heading, nothing_yet, split, table, when
from app.console.text import plain
from app.console.views.steps import Mark, step_list
from app.console.views.understood import understood
from app.console.views.viewer import viewer
from backend.messages.errors import NotFound
from backend.messages.records import PlanRecord, PlanStatus
from backend.service import audit as audits
from backend.service import conversations, runs
from backend.service.audit import Audit, Comparison
from backend.world.prose import count

LONGEST_TITLE = 170
LIVE_SECONDS = 0.5
_STATUS = {PlanStatus.PENDING: "Waiting for approval", PlanStatus.SUPERSEDED: "Replaced by a newer plan"}


def page() -> None:
    record = _chosen()
    if record is None:
        heading("Plan")
        with nothing_yet(
            "fact_check", "No plan yet", "Ask for something in the chat. Its plan is checked and approved here."
        ):
            navigation.link("chat", "Go to the chat")
        return
    service = session.service()
    audit, change = audits.audit_of(service, record), audits.comparison(service, record)
    _heading(record, audit)
    left, right = split(1, 1, key="audit")
    with left:
        understood(record, audit, audits.picture_for(service, record).source)
        with st.container(key="comparison"):
            if change:
                _comparison(change, audit)
        if audit.lines:
            _steps(record, audit, change)
            _differences(audit)
    with right:
        viewer(audit.timeline, key="plan-viewer", height=380, clock=record.id)
        _panels(panels.BESIDE_PLAN, record)
    _panels(panels.BELOW_PLAN, record)
    _pddl(record)


def _chosen() -> PlanRecord | None:
    """The plan that the address names, or else the conversation's latest."""
    if named := st.query_params.get("plan"):
        try:
            record = conversations.plan(session.service(), named)
        except NotFound:
            return None
        if record.conversation != session.conversation():
            session.choose_conversation(record.conversation)
            st.rerun()
        return record
    chat = session.conversation()
    return conversations.latest_plan(session.service(), chat) if chat else None


def _heading(record: PlanRecord, audit: Audit) -> None:
    words = record.instruction
    title = words if len(words) <= LONGEST_TITLE else words[:LONGEST_TITLE] + "…"
    size = f"{count(len(audit.lines), 'step')} ({count(len(record.plan.steps), 'robot action')})"
    facts = (
        _STATUS.get(record.status, record.status.capitalize()) if audit.lines else "Nothing to do: it is already so",
        *([size] if audit.lines else []),
        f"asked by {record.asked_by}, {when(record.at)}",
    )
    with st.container(key="request"):
        heading(f"“{title}”", " · ".join(facts))
        if title != words:
            st.expander("The whole request", type="compact").text(words)


def _steps(record: PlanRecord, audit: Audit, change: Comparison | None) -> None:
    """The viewer keeps up with a run to its end. A plan that is opened afterwards replays from its start."""
    is_running = any(not run.status.has_ended for run in runs.of_plan(session.service(), record.id))
    if is_running or record.status is PlanStatus.PENDING:
        st.session_state["followed"] = record.id

    @st.fragment(run_every=LIVE_SECONDS if is_running else None)
    def live() -> None:
        followed = runs.of_plan(session.service(), record.id) if st.session_state.get("followed") == record.id else []
        step_list(audit, _marks(record, audit, change), clock=record.id, done=followed[0].done if followed else None)

    live()


def _marks(record: PlanRecord, audit: Audit, change: Comparison | None) -> dict[int, list[Mark]]:
    marks: dict[int, list[Mark]] = defaultdict(list)
    for line in change.new if change else ():
        marks[audit.lines[line].steps[0]].append(Mark("new", "robot", "The plan before did not have this step."))
    for source in panels.each(panels.STEP_MARKS):
        for step, mark in source(session.service(), record).items():
            marks[step].append(mark)
    return marks


def _comparison(change: Comparison, audit: Audit) -> None:
    if not change.new and not change.gone:
        st.info("The steps are the same as in the plan before.", icon=":material/difference:")
        return
    summary = (
        f"{len(change.new)} new, {len(change.gone)} gone; {change.lines_before} → {count(len(audit.lines), 'step')}"
    )
    with st.expander(
        f"**Changed from the plan before:** {summary}", len(change.gone) <= 3, icon=":material/difference:"
    ):
        gone = [f":red[:material/remove:] ~~{plain(text)}~~" for text in change.gone]
        new = [f":blue[:material/add:] {plain(audit.lines[line].text)}" for line in sorted(change.new)]
        st.markdown("  \n".join((*gone, *new)))


def _panels(slot: tuple[str, ...], record: PlanRecord) -> None:
    for panel in panels.each(slot):
        panel(session.service(), record)


def _differences(audit: Audit) -> None:
    with st.container(border=True, key="differences", gap="xsmall"):
        if audit.differences:
            table(
                ("What will change", "Before", "After"),
                ((row.name, row.before, row.after) for row in audit.differences),
            )
        else:
            st.caption("Nothing will change: everything ends as it began.")


@st.fragment
def _pddl(record: PlanRecord) -> None:
    box = st.expander(
        "PDDL: the plan, its problem and the domain", icon=":material/code:", on_change="rerun", key="pddl"
    )
    if box.open:
        files = audits.pddl_of(session.service(), record)
        texts = {"plan.txt": files.plan, "problem.pddl": files.problem, "domain.pddl": files.domain}
        box.caption(plain(f"Found by {record.plan.engine or 'the planner'}, at a cost of {record.plan.cost}."))
        for tab, (name, text) in zip(box.tabs(list(texts)), texts.items(), strict=True):
            tab.code(text, language="lisp", height=320)
            tab.download_button(
                "Download", text, name, key=f"download-{name}", icon=":material/download:", on_click="ignore"
            )
