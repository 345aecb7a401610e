"""A box for the operator's own read-only queries."""

import streamlit as st

from app.console import session
from app.console.layout import refusals
from backend.service import inspection
from backend.service.worlds import OpenScene
from backend.world.prose import count
from backend.world.sparql import Answer

EXAMPLE = """SELECT ?room (COUNT(?thing) AS ?objects)
WHERE { ?thing a :Artifact ; :isInSpace ?room }
GROUP BY ?room ORDER BY DESC(?objects)"""
HELP = (
    "Read-only and limited in time. `:` is the vocabulary and `id:` names an entity. "
    "The graphs are `:Ontology`, `:Static`, `:Dynamic` and `:Inferred`."
)


@st.fragment
def sparql_box(opened: OpenScene) -> None:
    with st.expander("Query with SPARQL", icon=":material/terminal:"):
        with st.form("sparql", border=False):
            text = st.text_area("Query", EXAMPLE, height=140, key="sparql-text", label_visibility="collapsed")
            st.caption(HELP)
            asked = st.form_submit_button("Run", icon=":material/play_arrow:")
        if asked:
            with refusals(), st.spinner("Running"):
                _table(inspection.query(session.service(), opened, text))


def _table(answer: Answer) -> None:
    """As text, since one column may hold values of several types."""
    cells = [["" if value is None else str(value) for value in row] for row in answer.rows]
    st.caption(count(len(cells), "row") + (", and more that were cut off" if answer.truncated else ""))
    if cells:
        st.dataframe(dict(zip(answer.columns, zip(*cells, strict=True), strict=True)), hide_index=True)
