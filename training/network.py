"""The tagger in torch, for training. `backend.language.tagging.tagger` runs the same weights in NumPy."""

from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from transformers import BertModel

from backend.language.tagging.opinion import KINDS
from backend.language.tagging.tagger import FLAGS
from backend.models import encoder

WIDTH, HIDDEN, RANK = 112, 112, 16
_NO_DROPOUT: dict[str, Any] = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}


class Batch(NamedTuple):
    rows: Tensor  # of the feature table, by message, word and feature
    pieces: Tensor  # the encoder's input, padded with 0
    starts: Tensor  # of each word among the pieces
    labels: Tensor


class Adapted(nn.Module):
    """A frozen linear layer with a low-rank change to learn."""

    def __init__(self, frozen: nn.Linear) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Linear(frozen.in_features, RANK, bias=False)
        self.up = nn.Linear(RANK, frozen.out_features, bias=False)
        nn.init.zeros_(self.up.weight)

    def forward(self, rows: Tensor) -> Tensor:
        changed: Tensor = self.frozen(rows) + self.up(self.down(rows))
        return changed


class Network(nn.Module):
    """`size` is the number of features, `folder` holds the encoder's weights, and `precision` is theirs."""

    def __init__(self, size: int, folder: Path, precision: torch.dtype) -> None:
        super().__init__()
        self.bert = BertModel.from_pretrained(folder, add_pooling_layer=False, dtype=precision, **_NO_DROPOUT)
        self.bert.requires_grad_(False)
        for parent in list(self.bert.modules()):
            for name, child in list(parent.named_children()):
                if isinstance(child, nn.Linear):
                    setattr(parent, name, Adapted(child))
        self.embedding = nn.EmbeddingBag(size + 1, WIDTH, mode="sum", padding_idx=size)
        self.meaning = nn.Linear(encoder.WIDTH, WIDTH, bias=False)
        self.lstm = nn.LSTM(WIDTH, HIDDEN, 2, batch_first=True, bidirectional=True, dropout=0.2)
        self.head = nn.Linear(2 * HIDDEN, len(KINDS) + FLAGS)
        self.dropout = nn.Dropout(0.2)
        nn.init.normal_(self.embedding.weight, std=0.1)

    def forward(self, batch: Batch, *, aided: bool) -> Tensor:
        """Without the encoder's aid, it has only the lexicon's features to go by."""
        inputs = self.embedding(batch.rows.flatten(0, 1)).unflatten(0, batch.rows.shape[:2])
        if aided:
            with torch.autocast("cpu", torch.bfloat16, enabled=self.bert.dtype == torch.bfloat16):
                states = self.bert(batch.pieces, attention_mask=batch.pieces > 0).last_hidden_state
            starts = batch.starts[..., None]
            inputs = inputs + self.meaning(states.float().take_along_dim(starts, 1)) * (starts > 0)
        scores: Tensor = self.head(self.dropout(self.lstm(self.dropout(inputs))[0]))
        return scores

    def learnt(self) -> dict[str, nn.Parameter]:
        return {name.removeprefix("bert."): value for name, value in self.named_parameters() if value.requires_grad}
