"""Train the clause tagger on the corpus and write its weights. Run: python -m training.tagger"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn

from backend.language.tagging.tagger import FLAGS, WEIGHTS
from backend.models import embeddings
from backend.models.encoder import Encoder
from training.corpus import IGNORED, Example, example, lines
from training.network import Batch, Network

BATCH = 32
HELD_OUT = 0.03
DICTATED = 0.06  # the share of messages that are also learnt without punctuation
UNSENT = 0.6  # of those that bring something from one place to another, without the other
FORGETTING = 0.1  # the chance that a feature of a word is hidden; five times that for a noun's own spelling


def batches(examples: list[Example], index: dict[str, int], encoder: Encoder) -> list[Batch]:
    """Messages of like length go together, the shorter ones padded."""
    ordered = sorted(random.sample(examples, len(examples)), key=lambda one: len(one.words))
    return [batch(ordered[at : at + BATCH], index, encoder) for at in range(0, len(ordered), BATCH)]


def batch(group: list[Example], index: dict[str, int], encoder: Encoder) -> Batch:
    blank, widest = len(index), max(len(names) for one in group for names in one.features)
    rows = [
        [[index.get(name, blank) for name in names + [""] * widest][:widest] for names in one.features] for one in group
    ]
    pieces, starts = zip(*(encoder.pieces(one.words) for one in group), strict=True)
    columns = ((rows, blank), (pieces, 0), (starts, 0), ([one.labels for one in group], IGNORED))
    return Batch(*(nn.utils.rnn.pad_sequence([*map(torch.tensor, each)], True, filler) for each, filler in columns))


def blurred(batch: Batch, blank: int, nouns: Tensor) -> Batch:
    """With features hidden at random. `nouns` marks the rows of the table that say a word is one."""
    chances = torch.full(batch.rows.shape, FORGETTING)
    chances[..., :2] *= 1 + 4 * nouns[batch.rows[..., 2:3]]
    draws = torch.rand(batch.rows.shape)
    draws[..., 1] = draws[..., 0]  # a word and its ending go together
    return batch._replace(rows=batch.rows.masked_fill(draws < chances, blank))


def loss(scores: Tensor, labels: Tensor) -> Tensor:
    kinds = nn.functional.cross_entropy(scores[..., :-FLAGS].flatten(0, 1), labels[..., 0].flatten(), reduction="sum")
    known = labels[..., 1:] != IGNORED
    said, marked = scores[..., -FLAGS:][known], labels[..., 1:][known].float()
    return (kinds + 2 * nn.functional.binary_cross_entropy_with_logits(said, marked, reduction="sum")) / (BATCH * 30)


def accuracy(network: Network, held_out: list[Batch], *, aided: bool) -> str:
    """The share of messages in which every word has the right label."""
    right = []
    with torch.no_grad():
        for batch in held_out:
            scores = network.eval()(batch, aided=aided)
            said = torch.cat([scores[..., :-FLAGS].argmax(-1, keepdim=True), scores[..., -FLAGS:] > 0], -1)
            is_right = ((said == batch.labels) | (batch.labels == IGNORED)).all(1).float()
            right.append(is_right.masked_fill(batch.labels[:, 0] == IGNORED, torch.nan))
    return "kinds {:.3f}, cuts {:.3f}, destinations {:.3f}, topics {:.3f}".format(*torch.cat(right).nanmean(0))


def trained(network: Network, training: list[Batch], index: dict[str, int], epochs: int) -> Iterator[int]:
    """Each step learns with the encoder and without, since a machine may lack it. Yields each epoch's number."""
    nouns = torch.tensor([name.startswith(("NOUN", "UNKNOWN")) for name in (*index, "")])
    learnt = network.learnt()
    groups = [[value for name, value in learnt.items() if name.startswith("encoder.") == it] for it in (True, False)]
    optimiser = torch.optim.AdamW([{"params": group} for group in groups], weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, [2e-3, 5e-3], epochs * len(training), pct_start=0.08)
    for epoch in range(epochs):
        for first in random.sample(training, len(training)):
            optimiser.zero_grad()
            for batch, aided in ((first, True), (random.choice(training), False)):
                scores = network.train()(blurred(batch, len(index), nouns), aided=aided)
                (loss(scores, batch.labels) * (1 if aided else 0.6)).backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(learnt.values(), 1.0)
            optimiser.step()
            schedule.step()
        yield epoch + 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--epochs", type=int, default=4)
    options = parser.parse_args()
    random.seed(options.seed)
    torch.manual_seed(options.seed)
    if (folder := embeddings.folder()) is None:
        raise SystemExit(embeddings.REDUCED)

    corpus = sorted(set(lines()))
    random.shuffle(corpus)
    cut = int(HELD_OUT * len(corpus))
    dictated = [line.dictated() for line in corpus[cut:] if random.random() < DICTATED]
    unsent = [line.unsent() for line in corpus[cut:] if line.unsent() != line and random.random() < UNSENT]
    examples = [example(line) for line in (*corpus, *dictated, *unsent)]
    counts = Counter(name for one in examples[cut:] for names in one.features for name in names)
    index = {name: row for row, name in enumerate(sorted(name for name, count in counts.items() if count > 9))}

    network, encoder = Network(len(index), folder, torch.bfloat16), Encoder(folder, {})
    held_out = batches(examples[:cut], index, encoder)
    for epoch in trained(network, batches(examples[cut:], index, encoder), index, options.epochs):
        print(f"epoch {epoch}, on {cut} held-out messages: {accuracy(network, held_out, aided=True)}", flush=True)
    print(f"without the encoder: {accuracy(network, held_out, aided=False)}")
    weights = {name: value.detach().half().numpy() for name, value in network.learnt().items()}
    np.savez_compressed(WEIGHTS, allow_pickle=False, features=np.array(list(index)), **weights)


if __name__ == "__main__":
    main()
