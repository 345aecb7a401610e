"""Who asked, what was understood, who approved and what happened."""

import streamlit as st

from app.console import navigation, running, session
from app.console.layout import heading, nothing_yet, when
from app.console.text import plain
from backend.messages.history import Entry
from backend.messages.run import Run
from backend.service import history, runs
from backend.service.core import Service
from backend.world.prose import capitalised, count

SHOWN = 500
REPORTED = 10_000


def page() -> None:
    service, scene = session.service(), session.scene_name()
    heading("History", "Who asked, what was understood, who approved and what happened. Nothing here can be changed.")
    if not history.search(service, scene, limit=1):
        nothing_yet("history", "Nothing has happened yet", "Every message, approval and step will be recorded here.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        hint = "A name, an object, “failed”…"
        words = st.text_input("Search", placeholder=hint, icon=":material/search:", label_visibility="collapsed")
        if st.button("Report", icon=":material/description:", help="Of the entries that the search finds."):
            entries = history.search(service, scene, words, limit=REPORTED)
            extent = f"The latest {REPORTED:,} entries" if len(entries) == REPORTED else "All entries"
            _report(service, scene, entries, f"{extent} with “{words}”" if words.strip() else extent)
    _record(history.search(service, scene, words, limit=SHOWN))
    found = [run for run in runs.recent(service, scene) if all(w in run.title.lower() for w in words.lower().split())]
    if found:
        st.subheader("Latest runs")
    for run in found:
        _run(service, run)


def _record(entries: list[Entry]) -> None:
    if not entries:
        st.caption("No entry holds all of those words.")
        return
    rows = [{"When": when(e.at), "Who": e.who, "What": capitalised(e.what), "Detail": e.text} for e in entries]
    columns = {"Detail": st.column_config.TextColumn(width=700)}
    picked = st.dataframe(rows, hide_index=True, column_config=columns, on_select="rerun", selection_mode="single-row")
    for entry in (entries[row] for row in picked["selection"]["rows"] if row < len(entries)):
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.text(entry.text, width="stretch")
            if entry.plan_id and st.button("Replay the plan", icon=":material/replay:"):
                navigation.go("audit", plan=entry.plan_id)
    if len(entries) == SHOWN:
        st.caption(f"These are the latest {SHOWN}. Search to find older ones.")


def _run(service: Service, run: Run) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"past-{run.id}"):
        with st.container(gap=None):
            st.markdown(f"{running.badge(run)} {plain(run.title)}")
            steps = f" · {run.done} of {run.steps} robot actions" if run.steps else ""
            copy = ", on a copy" if run.on_copy else ""
            st.caption(plain(f"{run.robot}{copy}{steps} · approved by {run.approved_by}, {when(run.at)}"))
        if plan := run.plan_id:
            if st.button("Replay", icon=":material/replay:", key=f"replay-{run.id}"):
                navigation.go("audit", plan=plan)
            if st.button("Report", icon=":material/description:", key=f"report-{run.id}"):
                _report(service, run.scene, history.of_plan(service, plan), run.title)


@st.dialog("Report")
def _report(service: Service, scene: str, entries: list[Entry], subject: str) -> None:
    """Written now and not on the click: Streamlit drops such a file as soon as any page has refreshed twice."""
    st.markdown(plain(f"{subject}: {count(len(entries), 'entry', 'entries')}, in one HTML file that needs no other."))
    page = history.report(service, scene, entries, subject)
    st.download_button(
        "Download", page, "history.html", "text/html", icon=":material/download:", type="primary", on_click="ignore"
    )
