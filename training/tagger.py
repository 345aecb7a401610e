"""Train the clause tagger on `clauses/*.txt` and write its weights. Run: python -m training.tagger

Each line of the corpus is one message. `<D>` and the other marks of `tagger.KINDS` begin a clause, and braces
enclose a destination. The lines are model-written and model-labelled.
"""

import argparse
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from backend.language.lattice import lattices_of
from backend.language.tagger import KINDS, LAYERS, WEIGHTS, features
from backend.language.vocabulary import Vocabulary
from backend.messages.scene import Robot, Scene

CORPUS = Path(__file__).with_name("clauses")
WIDTH, HIDDEN, BATCH = 96, 96, 24
HELD_OUT = 0.06
IGNORED = -100


class Example(NamedTuple):
    features: list[list[str]]
    labels: list[tuple[int, int, int]]  # kind, begins a clause, in a destination


class Tagger(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.embedding = nn.EmbeddingBag(size + 1, WIDTH, mode="sum", padding_idx=size)
        self.gru = nn.GRU(WIDTH, HIDDEN, LAYERS, batch_first=True, bidirectional=True, dropout=0.3)
        self.head = nn.Linear(2 * HIDDEN, len(KINDS) + 2)
        self.dropout = nn.Dropout(0.25)
        nn.init.normal_(self.embedding.weight, std=0.15)

    def forward(self, rows: Tensor) -> Tensor:
        embedded = self.embedding(rows.flatten(0, 1)).unflatten(0, rows.shape[:2])
        scores: Tensor = self.head(self.dropout(self.gru(self.dropout(embedded))[0]))
        return scores


def example(line: str, vocabulary: Vocabulary) -> Example:
    """The message without its marks, and the labels of each word by where it starts."""
    message, labels, kind, begins, inside = "", [], KINDS.index("R"), 0, 0
    for piece in re.split(r"(<[A-Z]> ?|[{}])", line):
        if re.fullmatch(rf"<[{KINDS}]> ?", piece):
            kind, begins, inside = KINDS.index(piece[1]), begins + 1, 0
        elif piece in ("{", "}"):
            inside = int(piece == "{")
        else:
            message += piece
            labels += [(kind, begins, inside)] * len(piece)
    lattices = lattices_of(message, vocabulary)
    tagged = []
    for lattice in lattices:
        found = [labels[token.start] for token in lattice.tokens]
        tagged += [(k, int(at == 0 or found[at - 1][1] != clause), d) for at, (k, clause, d) in enumerate(found)]
        tagged.append((IGNORED, IGNORED, IGNORED))
    return Example(list(features(lattices)), tagged)


def variants(line: str) -> Iterator[str]:
    """As written, and as it would be dictated: no capitals and no punctuation."""
    yield line
    if (spoken := re.sub(r"[.,;:!?]", "", re.sub(r"(?<!<)\w+", lambda word: word[0].lower(), line))) != line:
        yield spoken


def batches(examples: list[Example], index: dict[str, int], forgetting: float) -> list[tuple[Tensor, Tensor]]:
    """Messages of one length go together, so nothing is padded. Words are hidden at random, nouns most of all."""
    by_length: dict[int, list[Example]] = {}
    for one in random.sample(examples, len(examples)):
        by_length.setdefault(len(one.labels), []).append(one)
    groups = [alike[at : at + BATCH] for alike in by_length.values() for at in range(0, len(alike), BATCH)]
    return [_tensors(group, index, forgetting) for group in random.sample(groups, len(groups))]


def _tensors(group: list[Example], index: dict[str, int], forgetting: float) -> tuple[Tensor, Tensor]:
    widest = max(len(names) for one in group for names in one.features)
    rows = np.full((len(group), len(group[0].labels), widest), len(index))
    for at, one in enumerate(group):
        for position, names in enumerate(one.features):
            is_a_noun = len(names) == 3 and names[2].startswith(("NOUN", "UNKNOWN"))
            shown = names[2:] if random.random() < forgetting * (5 if is_a_noun else 1) and names[2:] else names
            shown = [name for name in shown if name[0] in "=-" or random.random() > forgetting]
            rows[at, position, : len(shown)] = [index.get(name, len(index)) for name in shown]
    return torch.from_numpy(rows), torch.tensor([one.labels for one in group])


def loss(scores: Tensor, labels: Tensor) -> Tensor:
    words = labels[..., 0] != IGNORED
    scores, labels = scores[words], labels[words]
    flags = nn.functional.binary_cross_entropy_with_logits(scores[:, -2:], labels[:, 1:].float(), reduction="sum")
    return (nn.functional.cross_entropy(scores[:, :-2], labels[:, 0], reduction="sum") + 2 * flags) / (BATCH * 25)


def accuracy(model: Tagger, examples: list[Example], index: dict[str, int]) -> str:
    with torch.no_grad():
        pairs = [
            (model.eval()(rows).flatten(0, 1), labels.flatten(0, 1)) for rows, labels in batches(examples, index, 0)
        ]
    scores, labels = (torch.cat(column) for column in zip(*pairs, strict=True))
    scores, labels = scores[labels[:, 0] != IGNORED], labels[labels[:, 0] != IGNORED]
    kinds = (scores[:, :-2].argmax(1) == labels[:, 0]).float().mean()
    begins, destination = ((scores[:, -2:] > 0) == labels[:, 1:]).float().mean(0)
    return f"kind {kinds:.3f}, begins {begins:.3f}, destination {destination:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--epochs", type=int, default=14)
    options = parser.parse_args()
    random.seed(options.seed)
    torch.manual_seed(options.seed)

    vocabulary = Vocabulary(Scene("", {}, {}, {}, {}, Robot("robot", "", ())))
    lines = sorted(
        {line for path in CORPUS.glob("*.txt") for line in path.read_text("utf-8").splitlines() if line[:1] == "<"}
    )
    random.shuffle(lines)
    cut = int(HELD_OUT * len(lines))
    held_out = [example(line, vocabulary) for line in lines[:cut]]
    training = [[example(variant, vocabulary) for variant in variants(line)] for line in lines[cut:]]
    counts = Counter(name for written, *_ in training for names in written.features for name in names)
    index = {name: row for row, name in enumerate(sorted(name for name, count in counts.items() if count > 2))}

    model = Tagger(len(index))
    optimiser = torch.optim.AdamW(model.parameters(), 4e-3, weight_decay=0.03)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, options.epochs)
    for epoch in range(options.epochs):
        chosen = [forms[-1] if random.random() < 0.25 else forms[0] for forms in training]
        for rows, labels in batches(chosen, index, forgetting=0.1):
            optimiser.zero_grad()
            loss(model.train()(rows), labels).backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
        schedule.step()
        print(
            f"epoch {epoch + 1}, on {len(held_out)} held-out messages: {accuracy(model, held_out, index)}", flush=True
        )

    weights = {
        name.removesuffix(".weight") if "embedding" in name else name: value.half().numpy()
        for name, value in model.state_dict().items()
    }
    np.savez_compressed(WEIGHTS, features=np.array(list(index)), **weights)


if __name__ == "__main__":
    main()
