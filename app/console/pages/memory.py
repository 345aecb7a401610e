"""What is remembered, the failures that wait for an annotation, and whether the annotated ones are fixed."""

from collections import Counter
from datetime import timedelta
from functools import partial

import streamlit as st
from plotly.graph_objects import Bar, Figure

from app.console import session
from app.console.acting import button
from app.console.layout import heading, nothing_yet, refusals, table, when
from app.console.memory import wrong
from app.console.memory.disputes import dispute
from app.console.memory.entries import entries
from app.console.text import plain
from app.console.views.chart import chart, colour
from backend.messages.annotation import Failure, Occasion, Outcome
from backend.service import annotations, memory, memory_files, regression
from backend.service.core import Service
from backend.world.prose import capitalised, count

SHOWN = 20
_COLOURS = dict(zip(Occasion, ("robot", "route", "subject", "danger", "thing"), strict=True))
_DAY = 86_400_000  # ms


def page() -> None:
    service, opened = session.service(), session.opened_scene()
    with st.container(horizontal=True, vertical_alignment="center"):
        heading("Memory", "What operators have taught, and what it has changed. It never overrides what you say.")
        _files(service, opened.name)
    for group in memory.contradictions(service, opened.name)[:SHOWN]:
        dispute(service, group, key="page")
    waiting = annotations.inbox(service, opened.name)
    views = {"Entries": "Entries", "Inbox": f"Inbox ({len(waiting)})", "Progress": "Progress"}
    view = st.segmented_control(
        "View",
        views,
        default="Entries",
        required=True,
        format_func=views.__getitem__,
        key="memory-view",
        label_visibility="collapsed",
    )
    if view == "Inbox":
        _inbox(service, waiting)
    elif view == "Progress":
        _plot(service, opened.name)
        if session.may():
            _check(service, opened.name)
    else:
        entries(service, opened)


def _files(service: Service, scene: str) -> None:
    label = "Export or import" if session.may() else "Export"
    menu = st.popover(label, icon=":material/swap_vert:", key="memory-files", on_change="rerun")
    if not menu.open:
        return
    with menu, refusals():
        data = memory_files.exported(service, scene)
        st.download_button("Export", data, "memory.json", "application/json", icon=":material/download:")
        file = st.file_uploader("A file that was exported", "json") if session.may() else None
        if file and st.button("Import", icon=":material/upload:"):
            st.success(plain(str(memory_files.imported(service, scene, file.getvalue()))))


def _inbox(service: Service, waiting: list[Failure]) -> None:
    for failure in waiting[:SHOWN]:
        source = failure.source
        key = f"{source.occasion}-{source.id}-{source.number}"
        with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"failure-{key}"):
            with st.container(gap=None):
                st.markdown(f":gray-badge[{capitalised(source.occasion)}] **{plain(failure.said)}**")
                st.caption(plain(f"{when(failure.at)} · {' '.join(failure.happened.split())[:300]}"))
            wrong.button(source, "Annotate", plain_looks=False)
            button("No failure", "done", partial(annotations.dismiss, service, source), key=f"dismiss-{key}")
    if len(waiting) > SHOWN:
        st.caption(f"{count(len(waiting) - SHOWN, 'older failure')} will follow.")
    if not waiting:
        advice = "Refusals, rejected plans, and failed rehearsals and runs come here until someone annotates them."
        nothing_yet("inbox", "No failure is waiting", advice)


def _plot(service: Service, scene: str) -> None:
    st.subheader("Failures each day", anchor=False)
    if not (days := annotations.over_time(service, scene)):
        st.caption(f"None in the last {annotations.DAYS} days.")
        return
    bars = [
        Bar(
            x=[day.day.isoformat() for day in own],
            y=[day.failures for day in own],
            name=capitalised(occasion),
            width=0.8 * _DAY,
            marker_color=colour(shade),
        )
        for occasion, shade in _COLOURS.items()
        if (own := [day for day in days if day.occasion is occasion])
    ]
    first = min(days[0].day, days[-1].day - timedelta(14))
    span = [(first - timedelta(1)).isoformat(), (days[-1].day + timedelta(1)).isoformat()]
    figure = Figure(bars).update_layout(
        template="none",
        barmode="stack",
        showlegend=True,
        margin={"l": 40, "r": 10, "t": 10, "b": 40},
        xaxis={"type": "date", "tickformat": "%e %b", "range": span, "showgrid": False},
        yaxis={
            "rangemode": "tozero",
            "dtick": 1 if max(day.failures for day in days) < 5 else None,
            "gridcolor": colour("line"),
        },
    )
    chart(figure, key="failures", label="Failures each day", height="260px")


def _check(service: Service, scene: str) -> None:
    st.subheader("Regression check", anchor=False)
    st.caption("Replays every annotated failure with today's memory, in the building as it was. Nothing moves.")
    if not st.button("Replay the annotated failures", type="primary", icon=":material/replay:"):
        return
    with st.spinner("Replaying"):
        replays = list(regression.replay(service, scene))
    if not replays:
        st.caption("No failure has been annotated yet.")
        return
    tally = Counter(each.outcome for each in replays)
    st.markdown(" · ".join(f"**{tally[outcome]}** {outcome}" for outcome in Outcome if tally[outcome]))
    replays.sort(key=lambda each: (each.outcome is Outcome.FIXED, -each.annotation.id))
    rows = (
        (each.annotation.said, capitalised(each.annotation.fault), capitalised(each.outcome), each.why)
        for each in replays
    )
    table(("Request", "Failure", "Outcome", "Why"), rows)
