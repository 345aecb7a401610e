"""A small recurrent tagger's opinion of each word: what kind of clause it is in, whether one begins there, and
whether it is part of a destination.

The grammar alone cannot tell "I left the lamp on" from "leave the lamp on" in every wording. The tagger never
decides: its opinions become costs, which the grammar and the scene can outweigh. `training/tagger.py` makes it.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from backend.language.lattice import Lattice
from backend.language.lexicon import WORDS

Floats = NDArray[np.float32]
WEIGHTS = WORDS / "tagger.npz"
KINDS = "DNIQFR"  # do, restriction, condition, question, fragment, remark
LAYERS = 2
_SAME_CUE = {"ID": "NOUN", "OWNERS": "NAME"}
_DOUBT = 0.012  # no opinion is taken as surer than this


class Opinion(NamedTuple):
    """Probabilities for the words of one sentence."""

    kinds: Floats  # words by `KINDS`
    begins: Floats
    destination: Floats

    def surprise(self, kinds: str) -> list[float]:
        """Running totals of -log P(the word's clause is one of `kinds`)."""
        return _running(self.kinds[:, [KINDS.index(kind) for kind in kinds]].sum(axis=1))

    def cut_surprise(self) -> tuple[list[float], list[float]]:
        """Of a clause beginning at each word, and running totals of none beginning."""
        return (-np.log(np.maximum(self.begins, _DOUBT))).tolist(), _running(1 - self.begins)

    def destination_surprise(self) -> tuple[list[float], list[float]]:
        """Running totals for being part of a destination, and for not being."""
        return _running(self.destination), _running(1 - self.destination)


def features(lattices: Sequence[Lattice]) -> Iterator[list[str]]:
    """Of each word, and of the mark that ends each sentence. The word itself comes first."""
    for lattice in lattices:
        cues: list[set[str]] = [set() for _ in lattice.words]
        for edge in (edge for edges in lattice.edges for kind in edges.values() for edge in kind):
            if edge.symbol.isupper():
                symbol = _SAME_CUE.get(edge.symbol, edge.symbol)
                cues[edge.start].add(f"{symbol}:{_detail(edge.symbol, edge.value)}")
                for inside in range(edge.start + 1, edge.end):
                    cues[inside].add(f"in {symbol}")
        for word, found in zip(lattice.words, cues, strict=True):
            yield [f"={word}", f"-{word[-3:]}", *sorted(found)]
        yield ["=?" if lattice.asks else "=."]


def opinions(lattices: Sequence[Lattice]) -> list[Opinion]:
    """Call it before any phrase is added to the lattices."""
    index, weights = _model()
    rows = ([index[name] for name in names if name in index] for names in features(lattices))
    hidden = np.stack([weights["embedding"][row].sum(axis=0) for row in rows])
    for layer in range(LAYERS):
        forward, backward = _gru(hidden, weights, f"l{layer}"), _gru(hidden[::-1], weights, f"l{layer}_reverse")
        hidden = np.concatenate([forward, backward[::-1]], axis=1)
    scores = _times(hidden, weights["head.weight"]) + weights["head.bias"]
    kinds = np.exp(scores[:, :-2] - scores[:, :-2].max(axis=1, keepdims=True))
    kinds, flags = kinds / kinds.sum(axis=1, keepdims=True), _sigmoid(scores[:, -2:])
    starts = accumulate((len(lattice) + 1 for lattice in lattices), initial=0)
    spans = [slice(start, start + len(lattice)) for start, lattice in zip(starts, lattices, strict=False)]
    return [Opinion(kinds[span], flags[span, 0], flags[span, 1]) for span in spans]


def _detail(symbol: str, value: object) -> str:
    if symbol in ("LINK", "PREPOSITION", "WANT", "MUST", "ASK"):
        return str(value)
    return str(
        getattr(value, "form", "")
        if symbol == "VERB"
        else getattr(value, "sort", "")
        if symbol in ("NOUN", "ID")
        else ""
    )


def _gru(inputs: Floats, weights: dict[str, Floats], layer: str) -> Floats:
    """One direction of one layer, with the gates laid out as in `torch.nn.GRU`."""
    driven = _times(inputs, weights[f"gru.weight_ih_{layer}"]) + weights[f"gru.bias_ih_{layer}"]
    recurrent, bias = weights[f"gru.weight_hh_{layer}"], weights[f"gru.bias_hh_{layer}"]
    size = recurrent.shape[1]
    states = np.zeros((len(inputs) + 1, size), np.float32)
    for step, drive in enumerate(driven):
        echo = np.einsum("oi,i->o", recurrent, states[step]) + bias
        gates = _sigmoid(drive[: 2 * size] + echo[: 2 * size])
        fresh = np.tanh(drive[2 * size :] + gates[:size] * echo[2 * size :])
        states[step + 1] = fresh + gates[size:] * (states[step] - fresh)
    return states[1:]


def _times(rows: Floats, weight: Floats) -> Floats:
    """Not `@`: at this size BLAS spends longer waking its threads than multiplying."""
    product: Floats = np.einsum("wi,oi->wo", rows, weight)
    return product


def _sigmoid(scores: Floats) -> Floats:
    squashed: Floats = np.tanh(0.5 * scores)
    return 0.5 * (1 + squashed)


def _running(probabilities: Floats) -> list[float]:
    return [0.0, *np.cumsum(-np.log(np.clip(probabilities, _DOUBT, 1))).tolist()]


@cache
def _model() -> tuple[dict[str, int], dict[str, Floats]]:
    with np.load(WEIGHTS) as stored:
        index = {name: row for row, name in enumerate(stored["features"].tolist())}
        return index, {name: stored[name].astype(np.float32) for name in stored if name != "features"}
