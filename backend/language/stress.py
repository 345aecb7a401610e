"""What the tagger takes a message's orders and restrictions to be about, whatever the grammar made of them."""

from collections.abc import Iterator, Sequence

from backend.language.frames import Reading
from backend.language.lattice import Lattice
from backend.language.opinion import Opinion
from backend.language.stretch import Stretch
from backend.messages.request import Description, Fragment, Signal, Sort

_SURE = 0.85
_HANDLED = (Sort.THING, Sort.SPACE, Sort.PORTAL)


def stressed(lattice: Lattice, opinion: Opinion) -> Iterator[Description]:
    """Only those that are in the scene. Call it once the phrases have been added to the lattice."""
    for words in opinion.phrases():
        if opinion.belief("DN", words.start, words.stop) > _SURE:
            for edge in Stretch(lattice, opinion, words.start, words.stop).present[:1]:
                parts = edge.value.parts or (edge.value,)
                is_the_head = edge.start <= words.start + 2 and not edge.value.either
                is_the_head &= not any(
                    idle.end >= edge.end for at in range(edge.start) for idle in lattice.at(at, "FILLER")
                )
                yield from (part for part in parts if is_the_head and part.sort in _HANDLED)


def withdraws(readings: Sequence[Reading]) -> bool:
    """Whether something said before these may have been taken back."""
    return any(
        reading.links & {"correction", "instead", "restating"}
        or reading.signal in (Signal.NO, Signal.CANCEL)
        or any(isinstance(s, Fragment) and (s.corrects or s.excludes) for s in reading.statements)
        for reading in readings
    )
