"""A trained tagger's opinion of each word: what kind of clause it is in, whether one begins there, and whether it is
part of a destination or of what the clause is about.

The grammar alone cannot tell "I left the lamp on" from "leave the lamp on" in every wording. The tagger never
decides: its opinions become costs, which the grammar and the scene can outweigh. It is two bidirectional LSTM layers
over the lexicon's features of each word and the encoder's. `training/tagger.py` makes it.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path

import numpy as np

from backend.language.tagging.opinion import KINDS, Opinion
from backend.language.words.lattice import Lattice
from backend.models import embeddings
from backend.models.encoder import Encoder, Floats, softmax

WEIGHTS = Path(__file__).with_name("tagger.npz")
FLAGS = 3  # scores after those of the kinds: begins a clause, in a destination, in a topic
_SAME_CUE = {"ID": "NOUN", "OWNERS": "NAME"}


def opinions(lattices: Sequence[Lattice]) -> list[Opinion]:
    """Call it before any phrase is added to the lattices."""
    found = scores(lattices)
    kinds, flags = softmax(found[:, : len(KINDS)]), _sigmoid(found[:, -FLAGS:])
    starts = accumulate((len(lattice) + 1 for lattice in lattices), initial=0)
    spans = [slice(start, start + len(lattice)) for start, lattice in zip(starts, lattices, strict=False)]
    for lattice, span in zip(lattices, spans, strict=True):
        _join_the_ways_out(lattice, kinds[span], flags[span])
    return [Opinion(kinds[span], *flags[span].T.tolist()) for span in spans]


def _join_the_ways_out(lattice: Lattice, kinds: Floats, flags: Floats) -> None:
    """The corpus marks "(close the door) when you leave" as a remark. To the grammar it is part of the order."""
    for edge in (edge for start in range(1, len(lattice)) for edge in lattice.at(start, "BEHIND")):
        if edge.end - edge.start > 2 and lattice.words[edge.start - 1] not in (",", "and"):
            kinds[edge.start : edge.end] = kinds[edge.start - 1]
            flags[edge.start : edge.end, 0] *= 0.3


def scores(lattices: Sequence[Lattice]) -> Floats:
    """Of each word, and of the mark that ends each sentence. It does less well where the encoder is not installed."""
    index, weights = model()
    rows = ([index[name] for name in names if name in index] for names in features(lattices))
    states = np.stack([weights["embedding.weight"][row].sum(axis=0) for row in rows])
    if folder := embeddings.folder():
        states += _encoder(folder).encode(spelt(lattices)) @ weights["meaning.weight"].T
    for layer in ("l0", "l1"):
        forward, backward = _lstm(states, weights, layer), _lstm(states[::-1], weights, f"{layer}_reverse")
        states = np.concatenate([forward, backward[::-1]], axis=1)
    found: Floats = states @ weights["head.weight"].T + weights["head.bias"]
    return found


def spelt(lattices: Sequence[Lattice]) -> list[str]:
    """The words, and the mark that ends each sentence."""
    return [word for lattice in lattices for word in (*lattice.words, "?" if lattice.asks else ".")]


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


@cache
def model() -> tuple[dict[str, int], dict[str, Floats]]:
    """The row of each feature, and the weights."""
    with np.load(WEIGHTS) as stored:
        index = {name: row for row, name in enumerate(stored["features"].tolist())}
        return index, {name: stored[name].astype(np.float32) for name in stored if name != "features"}


@cache
def _encoder(folder: Path) -> Encoder:
    return Encoder(folder, model()[1])


def _detail(symbol: str, value: object) -> str:
    if symbol in ("LINK", "PREPOSITION", "WANT", "MUST", "ASK"):
        return str(value)
    return str(getattr(value, {"VERB": "form", "NOUN": "sort", "ID": "sort"}.get(symbol, ""), ""))


def _lstm(inputs: Floats, weights: dict[str, Floats], layer: str) -> Floats:
    """One direction of one layer, with the gates laid out as in `torch.nn.LSTM`."""
    biases = weights[f"lstm.bias_ih_{layer}"] + weights[f"lstm.bias_hh_{layer}"]
    driven, recurrent = inputs @ weights[f"lstm.weight_ih_{layer}"].T + biases, weights[f"lstm.weight_hh_{layer}"]
    states = np.zeros((len(inputs) + 1, recurrent.shape[1]), np.float32)
    cell = states[0]
    for step, drive in enumerate(driven):
        gates = (drive + recurrent @ states[step]).reshape(4, -1)
        admit, keep, _, show = _sigmoid(gates)
        cell = keep * cell + admit * np.tanh(gates[2])
        states[step + 1] = show * np.tanh(cell)
    return states[1:]


def _sigmoid(scores: Floats) -> Floats:
    squashed: Floats = np.tanh(0.5 * scores)
    return 0.5 * (1 + squashed)
