"""What the tagger takes a message's orders and restrictions to be about, whatever the grammar made of them."""

from collections.abc import Iterator, Sequence

from backend.language.background.stretch import Stretch
from backend.language.clauses.frames import Reading
from backend.language.tagging.opinion import Opinion
from backend.language.words.lattice import Edge, Lattice
from backend.messages.request import Description, Fragment, Signal, Sort

_SURE = 0.85
_HANDLED = (Sort.THING, Sort.SPACE, Sort.PORTAL)


def stressed(lattice: Lattice, opinion: Opinion) -> Iterator[Description]:
    """Only those that are in the scene. Call it once the phrases have been added to the lattice."""
    for words in opinion.phrases():
        if opinion.belief("DN", words.start, words.stop) > _SURE:
            present = Stretch(lattice, opinion, words.start, words.stop).present
            if present and _is_the_head(lattice, present[0], words):
                described = present[0].value
                yield from (part for part in described.parts or (described,) if part.sort in _HANDLED)


def _is_the_head(lattice: Lattice, edge: Edge, words: range) -> bool:
    is_idle = any(filler.end >= edge.end for at in range(edge.start) for filler in lattice.at(at, "FILLER"))
    return edge.start <= words.start + 2 and not edge.value.either and not is_idle


def withdraws(readings: Sequence[Reading]) -> bool:
    """Whether something said before these may have been taken back."""
    return any(
        reading.links & {"correction", "instead", "restating"}
        or reading.signal in (Signal.NO, Signal.CANCEL)
        or any(isinstance(s, Fragment) and (s.corrects or s.excludes) for s in reading.statements)
        for reading in readings
    )
