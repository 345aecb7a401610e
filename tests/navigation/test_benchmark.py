import pytest
from msgspec.structs import replace

from backend.navigation.detector import PERFECT, Noise
from backend.navigation.objects import OTHER, Look, Node
from benchmarks.search_episodes import building, episodes, run
from benchmarks.search_policies import POLICIES, Labelling


@pytest.fixture(scope="module")
def some():
    return episodes("test", [building(seed) for seed in range(3)], 10, seed=0)


def test_a_perfect_detector_finds_what_is_there_by_no_shorter_way_than_the_shortest(some):
    results = {
        kind: [run(e, POLICIES["perfect"], Noise()) for e in some if e.kind == kind] for kind in ("usual", "absent")
    }
    assert all(result.success and 0 < result.spl <= 1 for result in results["usual"])
    assert [result[:3] for result in results["absent"]] == [(False, 0.0, False)]


def test_a_stop_where_there_is_no_target_is_scored_as_false(some):
    (absent,) = (episode for episode in some if episode.kind == "absent")
    all_phantoms_are_targets = replace(PERFECT, phantoms=1.0, classes=1)
    assert run(absent, POLICIES["majority"], all_phantoms_are_targets).false_stop


@pytest.mark.parametrize(
    ("labels", "first", "majority"),
    [
        (["keys"], True, False),
        (["mug", "keys", OTHER, "keys"], False, True),
        (["keys", "mug", "mug", "keys"], True, False),
    ],
)
def test_the_baselines_keep_the_first_label_or_take_the_majority(labels, first, majority):
    node = Node(0, (0, 0, 0), [Look(0, label, 0.9) for label in labels])
    assert Labelling(False, 1, 0.5).accepts(node, "keys") == first
    assert Labelling(True, 2, 0.5).accepts(node, "keys") == majority
