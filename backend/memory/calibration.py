"""Evidence calibration (EEC, from PSG-Nav): true and false finds of the past move the score of a new one."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from backend.messages.evidence import Distribution, Evidence, Memory, Recall

Matrix = NDArray[np.float64]


class Weights(Struct, frozen=True, forbid_unknown_fields=True):
    """sim = (cos(visual) + group·cos(p_G) + room·(1 − JSD(p_R))) / (1 + group + room).

    Only the part of a similarity above `gate` counts. Without that, the published rule rejects a certain detection as
    soon as both banks hold anything at all. Context alone reaches neither `gate` nor `related`.
    """

    group: float = 0.1  # w1
    room: float = 0.1  # w2
    gate: float = 0.5
    related: float = 0.25  # below this a candidate is unlike a memory altogether
    doubt: float = 1.0  # γ: what a false find weighs against a true one
    capacity: int = 10  # of each bank


class Bank:
    """Memories as matrices, so that a candidate is compared with all of them at once."""

    def __init__(self, memories: Iterable[Memory], weights: Weights) -> None:
        self.memories = tuple(memories)
        self._weights = weights
        evidence = [memory.evidence for memory in self.memories]
        self._groups = _Table([each.group for each in evidence])
        self._rooms = _Table([each.room for each in evidence])
        # Vectors of different lengths come from different models, and say nothing about each other.
        self._visuals: dict[int, tuple[list[int], Matrix]] = {}
        for length in {len(each.visual) for each in evidence} - {0}:
            rows = [row for row, each in enumerate(evidence) if len(each.visual) == length]
            self._visuals[length] = rows, _unit(np.array([evidence[row].visual for row in rows]))

    def similarities(self, evidence: Evidence) -> Matrix:
        visual = np.zeros(len(self.memories))
        if len(evidence.visual) in self._visuals:
            rows, vectors = self._visuals[len(evidence.visual)]
            visual[rows] = vectors @ _unit(np.array(evidence.visual))
        group, room = self._weights.group, self._weights.room
        context = group * self._groups.cosines(evidence.group) + room * self._rooms.agreements(evidence.room)
        return (visual + context) / (1 + group + room)

    @cached_property
    def cohesion(self) -> float:
        """The mean similarity of two different memories. It needs at least two."""
        return float(self.redundancy().mean())

    def redundancy(self) -> Matrix:
        """The mean similarity of each memory to the others."""
        similarities = np.array([self.similarities(memory.evidence) for memory in self.memories])
        redundancy: Matrix = (similarities.sum(axis=1) - similarities.diagonal()) / (len(self.memories) - 1)
        return redundancy

    def recall(self, evidence: Evidence) -> Recall | None:
        """The most similar memory, if it is similar enough to matter."""
        if not self.memories:
            return None
        similarities = self.similarities(evidence)
        best = int(similarities.argmax())
        memory, similarity, gate = self.memories[best], float(similarities[best]), self._weights.gate
        if similarity <= gate:
            return None
        effect = (similarity - gate) / (1 - gate) * (1 if memory.is_true else -self._weights.doubt)
        return Recall(memory.id, memory.is_true, memory.place, similarity, effect)


class Calibration:
    """The success bank and the false-positive bank of one target category."""

    def __init__(self, memories: Sequence[Memory] = (), weights: Weights | None = None) -> None:
        weights = weights or Weights()
        self._related = weights.related
        self.banks = tuple(
            Bank(diverse([memory for memory in memories if memory.is_true == truth], weights), weights)
            for truth in (True, False)
        )

    def recalls(self, evidence: Evidence) -> tuple[Recall, ...]:
        """At most one from each bank. Their effects sum to max sim⁺ − γ·max sim⁻."""
        return tuple(recall for bank in self.banks if (recall := bank.recall(evidence)))

    def lean(self, evidence: Evidence) -> float:
        """How much nearer it is to the centre of the true finds than to that of the false ones.

        The nearest memory knows an object that has been met before; this tells a new one better. It is 0 for something
        unlike every memory, and small while either bank is.
        """
        (true, false), fewest = self.banks, min(len(bank.memories) for bank in self.banks)
        if fewest < 2:
            return 0.0
        like_true, like_false = true.similarities(evidence), false.similarities(evidence)
        if max(like_true.max(), like_false.max()) <= self._related:
            return 0.0
        margin = like_true.mean() - true.cohesion / 2 - (like_false.mean() - false.cohesion / 2)
        return float(margin) * fewest / (fewest + 2)


def diverse(memories: Sequence[Memory], weights: Weights) -> list[Memory]:
    """What stays in a bank that is filled in this order: when it is full, the most redundant entry goes.

    Of two that are equally redundant the older goes. Nothing is deleted: this only chooses what is consulted.
    """
    kept = list(memories[: weights.capacity])
    for memory in memories[weights.capacity :]:
        kept.append(memory)
        del kept[int(Bank(kept, weights).redundancy().round(9).argmax())]
    return kept


class _Table:
    """Distributions as rows, over the names that occur in any of them."""

    def __init__(self, distributions: Sequence[Distribution]) -> None:
        names = dict.fromkeys(name for distribution in distributions for name, _ in distribution)
        self._columns = {name: column for column, name in enumerate(names)}
        self._rows = np.zeros((len(distributions), len(names)))
        for row, distribution in enumerate(distributions):
            self._rows[row] = self._vector(distribution)

    def cosines(self, distribution: Distribution) -> Matrix:
        norm = np.linalg.norm([share for _, share in distribution]) or 1.0
        return _unit(self._rows) @ self._vector(distribution) / norm

    def agreements(self, distribution: Distribution) -> Matrix:
        """1 − Jensen-Shannon divergence, in bits. Only names in both contribute, so an empty one agrees with none."""
        p, q = self._rows, self._vector(distribution)
        agreement: Matrix = (_p_log_p(p + q) - _p_log_p(p) - _p_log_p(q)).sum(axis=1) / 2
        return agreement

    def _vector(self, distribution: Distribution) -> Matrix:
        vector = np.zeros(len(self._columns))
        for name, share in distribution:
            if name in self._columns:
                vector[self._columns[name]] = share
        return vector


def _p_log_p(p: Matrix) -> Matrix:
    return p * np.log2(np.maximum(p, 1e-300))


def _unit(vectors: Matrix) -> Matrix:
    unit: Matrix = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return unit
