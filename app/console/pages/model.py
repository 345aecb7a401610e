"""Which interpreter reads the operator's messages, and a test of the language model's connection."""

import streamlit as st

from app.console import session
from app.console.layout import heading, refusals, table
from app.console.text import plain
from backend.service import model

SETTINGS = (
    ("FORETHOUGHT_MODEL", "The model's name. Without it nothing is sent anywhere."),
    ("OPENAI_BASE_URL", "The server, if it is not OpenAI's: Ollama, vLLM or llama.cpp."),
    ("OPENAI_API_KEY", "Its key, if it wants one. It is never stored or logged."),
    ("FORETHOUGHT_MODEL_FIRST", "“true” has the model read every request."),
    ("FORETHOUGHT_MODEL_SECONDS", "The longest wait for one of its answers. The default is 60."),
    ("FORETHOUGHT_MODEL_SEES", "“true” shows it pictures of a step that fails in a rehearsal."),
)
SENT = (
    "It is sent the message, similar ones from memory, the reason for a refusal and, in a search, the kinds of "
    "room and thing that the robot has seen. It is never sent the map."
)
SEEN = "It is also sent pictures of a step that fails in a rehearsal, with the names of the things in them."


def page() -> None:
    service = session.service()
    settings = service.settings
    heading("Language model", "Forethought works in full without one. One adds other languages and stranger wording.")
    with st.container(border=True):
        if not settings.model:
            st.markdown(
                ":material/lock: **The embedded interpreter reads every message.** Nothing leaves this machine."
            )
        else:
            when = "every request" if settings.model_first else "what the embedded interpreter cannot"
            st.markdown(f":material/neurology: **{plain(settings.model)}** reads {when}.")
            st.caption(f"{SENT} {SEEN}" if settings.model_sees else SENT)
            if session.may() and st.button("Test the connection", type="primary", icon=":material/network_check:"):
                with refusals(), st.spinner("Waiting for the model"):
                    st.success(plain(model.check_connection(service)))
    st.subheader("Settings")
    st.caption("These are environment variables, read when the server starts.")
    table(("Variable", "Meaning"), SETTINGS)
