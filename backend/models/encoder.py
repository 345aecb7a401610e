"""What each word of a message means in its context: the hidden states of the word-similarity model.

The model is a BERT (Devlin et al., 2019), fitted to a task by low-rank adapters (Hu et al., 2021). It is run here in
NumPy, because importing torch takes five seconds and the first message cannot wait for that.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from threadpoolctl import threadpool_limits
from tokenizers import Tokenizer

Floats = NDArray[np.float32]
WIDTH = 384
_LAYERS, _HEADS = 6, 12
_WINDOW = 120  # words read together
_PIECES = 4  # of a word that count, so that a window fits the model's 512 positions
_UNKNOWN = 100  # the piece for what has no other
_VOCABULARY = "embeddings.word_embeddings.weight"


class Encoder:
    """`adapters` may have a pair `NAME.up.weight` and `NAME.down.weight`, whose product is added to `NAME.weight`."""

    def __init__(self, folder: Path, adapters: Mapping[str, Floats]) -> None:
        threadpool_limits(1, "blas")  # at this size, waking more threads takes longer than multiplying
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._file = cast(Any, safe_open(folder / "model.safetensors", "np"))  # its methods have no types
        names = [name for name in self._file.offset_keys() if name != _VOCABULARY]  # that stays on disk
        self._weights: dict[str, Floats] = {name: self._file.get_tensor(name) for name in names}
        for name in (name.removesuffix(".up.weight") for name in adapters if name.endswith(".up.weight")):
            self._weights[f"{name}.weight"] += adapters[f"{name}.up.weight"] @ adapters[f"{name}.down.weight"]

    def encode(self, words: Sequence[str]) -> Floats:
        """A row for each word."""
        return np.concatenate([self._window(words[at : at + _WINDOW]) for at in range(0, len(words), _WINDOW)])

    def pieces(self, words: Sequence[str]) -> tuple[list[int], list[int]]:
        """The model's input, and where in it each word begins."""
        cut = (self._tokenizer.encode(word, add_special_tokens=False).ids for word in ("[CLS]", *words, "[SEP]"))
        pieces = [ids[:_PIECES] or [_UNKNOWN] for ids in cut]
        return [id for ids in pieces for id in ids], np.cumsum([len(ids) for ids in pieces[:-2]]).tolist()

    def _window(self, words: Sequence[str]) -> Floats:
        (ids, starts), vocabulary = self.pieces(words), self._file.get_slice(_VOCABULARY)
        states = np.concatenate([vocabulary[id : id + 1] for id in ids])
        states += self._weights["embeddings.position_embeddings.weight"][: len(ids)]
        states = self._normalised(states + self._weights["embeddings.token_type_embeddings.weight"][0], "embeddings")
        for layer in range(_LAYERS):
            states = self._layer(states, f"encoder.layer.{layer}")
        return states[starts]

    def _layer(self, states: Floats, name: str) -> Floats:
        query, key, value = (
            self._linear(states, f"{name}.attention.self.{part}").reshape(len(states), _HEADS, -1).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        attended = (softmax(query @ key.swapaxes(1, 2) / (WIDTH / _HEADS) ** 0.5) @ value).swapaxes(0, 1)
        states = states + self._linear(attended.reshape(states.shape), f"{name}.attention.output.dense")
        states = self._normalised(states, f"{name}.attention.output")
        inner = self._linear(states, f"{name}.intermediate.dense")
        inner *= 0.5 + 0.5 * np.tanh(inner * (0.797885 + 0.035677 * inner * inner))  # GELU, in its tanh form
        return self._normalised(states + self._linear(inner, f"{name}.output.dense"), f"{name}.output")

    def _linear(self, rows: Floats, name: str) -> Floats:
        return rows @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _normalised(self, states: Floats, name: str) -> Floats:
        standard: Floats = (states - states.mean(axis=1, keepdims=True)) / states.std(axis=1, keepdims=True)
        return standard * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]


def softmax(scores: Floats) -> Floats:
    """Along the last axis."""
    powers: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    powers /= powers.sum(axis=-1, keepdims=True)
    return powers
