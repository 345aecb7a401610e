import numpy as np
import pytest
from scipy.spatial.distance import cosine, jensenshannon

from backend.memory.calibration import Bank, Calibration, Weights, diverse
from backend.messages.evidence import Evidence, Memory

NAMES = ("hall", "kitchen", "study", "bedroom")


def memory(id, visual, is_true=True, **context):
    return Memory(id, "keys", is_true, Evidence(tuple(visual), **context))


def effect(calibration, evidence):
    return sum(recall.effect for recall in calibration.recalls(evidence))


@pytest.mark.parametrize("seed", range(5))
def test_similarity_is_the_published_sum(seed):
    dice = np.random.default_rng(seed)
    visuals, groups, rooms = dice.normal(size=(2, 16)), dice.dirichlet(np.ones(4), 2), dice.dirichlet(np.ones(4), 2)
    for shares in (groups, rooms):  # each has a name that the other lacks
        shares[0, 0] = shares[1, 3] = 0
        shares /= shares.sum(axis=1, keepdims=True)
    one, other = (
        Evidence(tuple(v), *(tuple((n, p) for n, p in zip(NAMES, shares, strict=True) if p) for shares in (g, r)))
        for v, g, r in zip(visuals, groups, rooms, strict=True)
    )
    expected = 1 - cosine(*visuals) + 0.3 * (1 - cosine(*groups)) + 0.2 * (1 - jensenshannon(*rooms, base=2) ** 2)
    bank = Bank([Memory(1, "keys", True, one)], Weights(group=0.3, room=0.2))
    assert bank.similarities(other)[0] == pytest.approx(expected / 1.5)


def test_a_like_memory_moves_the_score_its_way():
    calibration = Calibration([memory(1, (1, 0, 0)), memory(2, (0, 1, 0), False)], Weights(doubt=2))
    true, false = (calibration.recalls(Evidence(visual)) for visual in ((5, 0, 0), (0, 5, 0)))
    assert [recall.memory for recall in (*true, *false)] == [1, 2]
    assert true[0].effect > 0
    assert false[0].effect == pytest.approx(-2 * true[0].effect)


@pytest.mark.parametrize("visual", [(0, 0, 1), (), (1, 0), (0, 0, 0)], ids=["unlike", "none", "other model", "zero"])
def test_the_same_place_alone_changes_nothing(visual):
    context = {"group": (("bowl", 1.0),), "room": (("hall", 1.0),)}
    calibration = Calibration([memory(1, (1, 0, 0), False, **context)])
    assert calibration.recalls(Evidence(visual, **context)) == ()


def test_the_same_place_strengthens_a_likeness():
    calibration = Calibration([memory(1, (1, 0), False, room=(("hall", 1.0),))])
    here, there = (effect(calibration, Evidence((1, 1), room=((room, 1.0),))) for room in ("hall", "study"))
    assert here < there < 0


def test_a_full_bank_drops_the_most_redundant():
    distinct = [memory(id, row) for id, row in enumerate(np.eye(4))]
    copies = [memory(10 + id, (1, 0, 0, 0)) for id in range(5)]
    assert [each.id for each in diverse(distinct + copies, Weights(capacity=4))] == [1, 2, 3, 14]
