"""What the tagger believes of the words of one sentence, and how surprised it would be by a reading."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import accumulate, groupby
from math import log
from statistics import fmean

from backend.models.encoder import Floats

KINDS = "DNIQFR"  # do, restriction, condition, question, fragment, remark
_HEAD = 3  # words
_DOUBT = 0.012  # no opinion is taken as surer than this


class Role(Enum):
    TOPIC = auto()
    DESTINATION = auto()
    NONE = auto()


class Opinion:
    """Probabilities for each word. A topic is what its clause is about; in a remark, what a later one refers to."""

    def __init__(self, kinds: Floats, begins: list[float], destination: list[float], topic: list[float]) -> None:
        self._kinds, self.begins, self.destination, self.topic = kinds, begins, destination, topic
        self._beliefs: dict[str, list[float]] = {}
        self._surprises: dict[str, list[float]] = {}
        self._unbroken = _running([1 - p for p in begins])
        neither = [1 - max(pair) for pair in zip(topic, destination, strict=True)]
        self._roles = dict(zip(Role, map(_running, (topic, destination, neither)), strict=True))

    def beliefs(self, kinds: str) -> list[float]:
        """That each word's clause is one of `kinds`."""
        if kinds not in self._beliefs:
            self._beliefs[kinds] = self._kinds[:, [kind in kinds for kind in KINDS]].sum(axis=1).tolist()
        return self._beliefs[kinds]

    def belief(self, kinds: str, start: int, end: int) -> float:
        return fmean(self.beliefs(kinds)[start:end])

    def topicality(self, start: int, end: int) -> float:
        """Of a phrase, by its first words: the rest may be an aside."""
        return max(self.topic[start : min(end, start + _HEAD)])

    def is_a_destination(self, start: int, end: int) -> bool:
        return fmean(self.destination[start:end]) > 0.7

    def phrases(self) -> Iterator[range]:
        """Each run of words that is a topic or a destination."""
        for beliefs in (self.topic, self.destination):
            for is_one, run in groupby(range(len(beliefs)), key=[belief > 0.5 for belief in beliefs].__getitem__):
                if is_one and (words := list(run)):
                    yield range(words[0], words[-1] + 1)

    def surprise(self, kinds: str, start: int, end: int) -> float:
        """At these words being in a clause of one of `kinds`."""
        if kinds not in self._surprises:
            self._surprises[kinds] = _running(self.beliefs(kinds))
        return self._surprises[kinds][end] - self._surprises[kinds][start]

    def surprise_at_a_cut(self, position: int) -> float:
        return -log(max(self.begins[position], _DOUBT))

    def surprise_at_no_cut(self, start: int, end: int) -> float:
        return self._unbroken[end] - self._unbroken[start + 1]

    def surprise_at_a_role(self, role: Role, start: int, end: int) -> float:
        return self._roles[role][end] - self._roles[role][start]


def _running(probabilities: Sequence[float]) -> list[float]:
    return list(accumulate((-log(min(max(p, _DOUBT), 1)) for p in probabilities), initial=0.0))
