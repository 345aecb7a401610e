"""Keeps text from operators, scenes and models as text.

Streamlit reads Markdown in nearly every label, caption, alert and tooltip, and would fetch an image named there.
`st.text`, data frames and the options of `st.selectbox` are literal already.
"""

import html
import re

_MARKUP = re.compile(r"[\\`*_\[\]{}<>|~$&#!:+=-]|(?<=\d)[.)]")
# Links, emoji and arrows are found after escapes are resolved, so these are cut by an empty span instead.
_LATE_MARKUP = re.compile(r"(?<=[:@])(?=\S)|(?<=www)(?=\.)|(?<=[-<>~])(?=[->=])", re.IGNORECASE)
_CUT = ":small[]"


def plain(text: str) -> str:
    """Markdown that shows `text` as it is."""
    return "  \n".join(_plain_line(line.strip()) for line in text.strip().splitlines())


def _plain_line(line: str) -> str:
    return _CUT.join(_MARKUP.sub(r"\\\g<0>", piece) for piece in _LATE_MARKUP.split(line))


def chart_text(text: str) -> str:
    """A plotly label or tooltip that shows `text` as it is."""
    return html.escape(text, quote=False)
