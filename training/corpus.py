"""The marked messages in `clauses/*.txt`, as examples for the tagger. They are model-written and model-labelled.

Each line is one message. `<D>` and the other marks of `opinion.KINDS` begin a clause. Braces enclose a destination.
Square brackets enclose what a clause is about; in a remark, only if a later clause refers to it. A file with no
square brackets says nothing about that.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from backend.language.tagging.opinion import KINDS
from backend.language.tagging.tagger import features, spelt
from backend.language.words.lattice import lattices_of
from backend.language.words.vocabulary import Vocabulary
from backend.messages.scene import Robot, Scene

FOLDER = Path(__file__).with_name("clauses")
IGNORED = -100
NO_SCENE = Vocabulary(Scene("", {}, {}, {}, {}, Robot("robot", "", ())))


class Line(NamedTuple):
    text: str
    has_topics: bool

    def dictated(self) -> "Line":
        """With no capitals and no punctuation."""
        lowered = re.sub(r"(?<!<)\w+", lambda word: word[0].lower(), self.text)
        return self._replace(text=re.sub(r"[.,;:!?]", "", lowered))

    def unsent(self) -> "Line":
        """With no destination after a source, or else the tagger would find one in every "bring it from..."."""
        return self._replace(
            text=re.sub(r"((?:bring|fetch|get) \[[^]]* from [^]]*]) {[^}]*}", r"\1", self.text, flags=re.I)
        )


class Example(NamedTuple):
    words: list[str]
    features: list[list[str]]
    labels: list[tuple[int, int, int, int]]  # kind, begins a clause, in a destination, in a topic


def lines() -> Iterator[Line]:
    for path in sorted(FOLDER.glob("*.txt")):
        text = path.read_text("utf-8")
        yield from (Line(line, "[" in text) for line in text.splitlines() if line[:1] == "<")


def example(line: Line) -> Example:
    message, marks = _unmarked(line)
    lattices = lattices_of(message, NO_SCENE)
    labels = []
    for lattice in lattices:
        found = [marks[token.start] for token in lattice.tokens]
        for at, (kind, clause, *spans) in enumerate(found):
            labels.append((kind, int(at == 0 or found[at - 1][1] != clause), spans[0], spans[1]))
        labels.append((IGNORED, IGNORED, IGNORED, IGNORED))
    return Example(spelt(lattices), list(features(lattices)), labels)


def _unmarked(line: Line) -> tuple[str, list[tuple[int, int, int, int]]]:
    """The message, and for each of its characters: the kind and number of its clause, and which brackets it is in."""
    message, marks, kind, clause, bracket = "", [], KINDS.index("R"), 0, ""
    for piece in re.split(r"(<[A-Z]> ?|[][{}])", line.text):
        if re.fullmatch(rf"<[{KINDS}]> ?", piece):
            kind, clause, bracket = KINDS.index(piece[1]), clause + 1, ""
        elif piece in ("{", "}", "[", "]"):
            bracket = piece
        else:
            message += piece
            marks += [(kind, clause, int(bracket == "{"), int(bracket == "[") if line.has_topics else IGNORED)] * len(
                piece
            )
    return message, marks
