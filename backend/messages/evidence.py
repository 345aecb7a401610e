"""What is remembered of a find, and what memories say about a new one."""

from msgspec import Struct

Distribution = tuple[tuple[str, float], ...]  # (name, probability), likeliest first


class Evidence(Struct, frozen=True, omit_defaults=True):
    """How an object looks, what stands beside it, and what kind of room it is in."""

    visual: tuple[float, ...] = ()
    group: Distribution = ()
    room: Distribution = ()


class Memory(Struct, frozen=True, omit_defaults=True):
    """A find that proved true or false."""

    id: int
    category: str
    is_true: bool
    evidence: Evidence
    place: str = ""  # where it was, in plain words
    author: str = ""


class Recall(Struct, frozen=True):
    """The memory of one bank that is most like a candidate."""

    memory: int
    is_true: bool
    place: str
    similarity: float  # 0 to 1
    effect: float  # what it adds to the stop score
