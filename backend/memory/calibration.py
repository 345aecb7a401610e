"""Evidence calibration (EEC, from PSG-Nav): true and false finds of the past move the score of a new one."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from backend.messages.evidence import Distribution, Evidence, Memory, Recall

Matrix = NDArray[np.float64]
_ONE_OBJECT = 0.6  # two memories more similar than this are taken for looks at the same thing
_VERDICT, _RIDGE = 0.1, 0.3  # of the regression: what a find is worth, and how little each is trusted
_GENERAL = 4  # different things in each bank
_AT_ONCE = 64  # memories whose similarities are worked out together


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
    def pairs(self) -> Matrix:
        """The similarity of each memory to each."""
        return np.array([self.similarities(memory.evidence) for memory in self.memories])

    @cached_property
    def objects(self) -> list[int]:
        """One memory of each thing. A bank of looks at one set of keys says little about keys in general."""
        pairs, rows = self.pairs, list[int]()
        for row in range(len(self.memories)):
            rows += [row] if (pairs[row, rows] < _ONE_OBJECT).all() else []
        return rows

    def nearness(self, evidence: Evidence) -> float:
        """To the centre of its objects, up to a term that is the same for every bank. It needs at least two."""
        pairs, count = self.pairs[np.ix_(self.objects, self.objects)], len(self.objects)
        cohesion = (pairs.sum() - pairs.trace()) / (count * (count - 1))
        return float(self.similarities(evidence)[self.objects].mean() - cohesion / 2)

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
        self._weights = weights
        self.banks = tuple(
            Bank(diverse([memory for memory in memories if memory.is_true == truth], weights), weights)
            for truth in (True, False)
        )

    def recalls(self, evidence: Evidence) -> tuple[Recall, ...]:
        """At most one from each bank. Their effects sum to max sim⁺ − γ·max sim⁻."""
        return tuple(recall for bank in self.banks if (recall := bank.recall(evidence)))

    def lean(self, evidence: Evidence) -> float:
        """Towards the true finds or the false ones. It is 0 for something unlike every memory.

        The nearest memory knows an object that has been met before; this tells a new one better. It is how much
        nearer the candidate is to the centre of the true finds, less any doubt from kernel ridge regression on both
        banks. The regression only ever doubts: where it could also vouch, the robot stopped at more look-alikes.
        """
        both, coefficients = self._regression
        similarities = both.similarities(evidence)
        if not both.memories or similarities.max() <= self._weights.related:
            return 0.0
        (true, false), fewest = self.banks, min(len(bank.objects) for bank in self.banks)
        margin = (true.nearness(evidence) - false.nearness(evidence)) * fewest / (fewest + 2) if fewest > 1 else 0.0
        return margin + min(0.0, float(_kernel(similarities) @ coefficients))

    @cached_property
    def _regression(self) -> tuple[Bank, Matrix]:
        both = Bank((memory for bank in self.banks for memory in bank.memories), self._weights)
        verdicts = np.array([_VERDICT if memory.is_true else -_VERDICT for memory in both.memories])
        if not both.memories:
            return both, verdicts
        coefficients: Matrix = np.linalg.solve(_kernel(both.pairs) + _RIDGE * np.eye(len(verdicts)), verdicts)
        return both, coefficients


def is_general(memories: Sequence[Memory], weights: Weights) -> bool:
    """Whether finds are varied enough to be of use in another building. A few are about that one's own objects."""
    return all(len(bank.objects) >= _GENERAL for bank in Calibration(memories, weights).banks)


def diverse(memories: Sequence[Memory], weights: Weights) -> list[Memory]:
    """What stays in a bank that is filled in this order: when it is full, the most redundant entry goes.

    Of two that are equally redundant the older goes. Nothing is deleted: this only chooses what is consulted.
    """
    kept = list(memories[: weights.capacity])
    for start in range(weights.capacity, len(memories), _AT_ONCE):
        pool, rows = [*kept, *memories[start : start + _AT_ONCE]], list(range(len(kept)))
        pairs = Bank(pool, weights).pairs
        np.fill_diagonal(pairs, 0)
        for row in range(len(kept), len(pool)):
            rows.append(row)
            del rows[int(pairs[np.ix_(rows, rows)].sum(axis=1).round(9).argmax())]
        kept = [pool[row] for row in rows]
    return kept


def _kernel(similarities: Matrix) -> Matrix:
    """Squared, so that what every crop has in common counts for little."""
    return np.maximum(similarities, 0) ** 2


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
