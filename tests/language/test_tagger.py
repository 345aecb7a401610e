"""The tagger as it is run in NumPy, against the same weights in torch and transformers."""

import numpy as np
import pytest
import torch

from backend.language.tagging import tagger
from backend.language.words.lattice import lattices_of
from backend.models import embeddings
from backend.models.encoder import Encoder
from tests.agents.talk import Talk
from training import corpus
from training.network import Network
from training.tagger import batch

pytestmark = pytest.mark.skipif(not embeddings.installed(), reason="no weights: run `forethought setup`")
MESSAGE = "Zoë left a ukulele in the hall. Is it there? If so, put it on the sofa, but stay out of the study."


@pytest.mark.parametrize("aided", [True, False])
def test_it_computes_what_torch_does(aided, monkeypatch):
    (index, weights), folder = tagger.model(), embeddings.folder()
    oracle = Network(len(index), folder, torch.float32).eval()
    for name, parameter in oracle.learnt().items():
        parameter.data = torch.from_numpy(weights[name])
    example = corpus.example(corpus.Line(MESSAGE, has_topics=False))
    expected = oracle(batch([example], index, Encoder(folder, {})), aided=aided).detach()[0]
    if not aided:
        monkeypatch.setattr(embeddings, "folder", lambda: None)
    assert np.allclose(tagger.scores(lattices_of(MESSAGE, corpus.NO_SCENE)), expected, atol=0.02)


def test_a_message_longer_than_the_encoder_reads_at_once_gets_a_row_for_each_word():
    words = ["antidisestablishmentarianism", "\u200b", "mug"] * 200
    assert Encoder(embeddings.folder(), {}).encode(words).shape == (600, 384)


def test_marks_in_the_corpus_become_labels():
    line = corpus.Line("<R> Oops. <D> Put [it] {in there}", has_topics=True)
    remark, order = tagger.KINDS.index("R"), tagger.KINDS.index("D")
    labels = [label for label in corpus.example(line).labels if corpus.IGNORED not in label]
    assert labels == [(remark, 1, 0, 0), (order, 1, 0, 0), (order, 0, 0, 1), (order, 0, 1, 0), (order, 0, 1, 0)]


def test_messages_are_read_without_the_encoder_too(monkeypatch):
    monkeypatch.setattr(embeddings, "folder", lambda: None)
    talk = Talk().say("I left my pen in the study. Could you put it on the bench, and then switch on the kettle?")
    assert talk.changes == {"pen": "bench", "kettle": "on"}
