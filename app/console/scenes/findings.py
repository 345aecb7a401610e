"""The problems that a check found, each with its place and its fix."""

from collections.abc import Sequence

import streamlit as st

from app.console.layout import table
from backend.formats.problems import SHOWN, Problem, Severity
from backend.world.prose import count


def findings(problems: Sequence[Problem]) -> None:
    errors = [problem for problem in problems if problem.severity is Severity.ERROR]
    warnings = [problem for problem in problems if problem.severity is Severity.WARNING]
    if errors:
        st.error(f"{count(len(errors), 'problem')} to put right. Nothing has been changed.", icon=":material/error:")
        _listed(errors)
    if warnings:
        with st.expander(count(len(warnings), "warning"), len(warnings) <= 5, icon=":material/warning:"):
            _listed(warnings)


def _listed(problems: Sequence[Problem]) -> None:
    table(("Where", "Problem", "Fix"), [(each.where, each.cause, each.fix) for each in problems[:SHOWN]])
    if len(problems) > SHOWN:
        st.caption(f"And {len(problems) - SHOWN:,} more. `forethought scene check --json` lists them all.")
