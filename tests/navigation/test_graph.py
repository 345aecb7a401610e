import itertools
import math
import random

import numpy as np
import pytest
from sklearn.cluster import DBSCAN

from backend.messages.belief import Setting
from backend.messages.geometry import Pose
from backend.messages.observation import Detection
from backend.models import embeddings
from backend.navigation.graph import SceneGraph, likeliest
from backend.navigation.objects import OTHER, ObjectLayer
from backend.navigation.parameters import Parameters
from backend.navigation.priors import Priors
from backend.navigation.sense import EmbeddedSense
from tests.navigation.bungalow import look_at

SPOT = (1.0, 1.0, 0.5)


def layer_of(*observations):
    layer = ObjectLayer(Parameters())
    for each in observations:
        layer.sight(each.pose, each.detections, [detection.label for detection in each.detections])
    return layer


def graph_of(layer, kind=None):
    graph = SceneGraph(
        layer.nodes,
        layer.positions,
        [1] * len(layer.nodes),
        {1: kind} if kind else {},
        EmbeddedSense(),
        Parameters(),
        {},
    )
    graph.prune([1])
    return graph


def test_votes_are_counts_and_ignore_scores():
    layer = layer_of(
        look_at(SPOT, 10, "mug", score=0.3), look_at(SPOT, 100, "mug", score=0.3), look_at(SPOT, 190, "vase", score=1)
    )
    (node,) = layer.nodes
    assert dict(node.distribution) == pytest.approx({"mug": 2 / 3.5, "vase": 1 / 3.5, OTHER: 0.5 / 3.5})


def test_a_hundred_looks_from_one_spot_count_for_less_than_a_walk_round():
    (stared,) = layer_of(*[look_at(SPOT, 10, "mug")] * 100).nodes
    (circled,) = layer_of(*(look_at(SPOT, angle, "mug") for angle in range(10, 360, 45))).nodes
    assert 1 < stared.votes["mug"] < circled.votes["mug"] == 8


def test_appearance_parts_neighbours_that_position_would_confuse():
    layer, pose, red, blue = ObjectLayer(Parameters()), Pose(0, 0), (1, 0), (0, 1)
    first = layer.sight(pose, [Detection("a", 1, (1, 0, 0), red), Detection("b", 1, (1.1, 0, 0), blue)], "ab")
    second = layer.sight(pose, [Detection("c", 1, (1.1, 0, 0), red), Detection("d", 1, (1, 0, 0), blue)], "cd")
    assert second == first
    assert layer.sight(pose, [Detection("a", 1, (3, 0, 0), red)], "a")[0] not in first


def test_a_known_table_takes_its_own_sightings_but_not_what_lies_on_it():
    layer = ObjectLayer(Parameters())
    table = layer.know("table", (0, 0, 0.4), 1.0)
    nodes = layer.sight(
        Pose(2, 0), [Detection("keys", 1, (0.1, 0, 0.8)), Detection("table", 1, (0.7, 0, 0.7))], ["keys", "table"]
    )
    assert nodes[0] is not table
    assert nodes[1] is table


@pytest.mark.parametrize("seed", range(5))
def test_the_likeliest_configurations_are_those_of_full_enumeration(seed):
    dice = random.Random(seed)
    options = [sorted(((n, dice.random()) for n in range(dice.randint(1, 4))), key=lambda o: -o[1]) for _ in range(5)]
    every = sorted((math.prod(p for _, p in choice) for choice in itertools.product(*options)), reverse=True)
    assert [weight for _, weight in likeliest(options, 8)] == pytest.approx(every[:8])


def test_groups_are_those_of_dbscan():
    points = np.random.default_rng(0).uniform(0, 6, (80, 2))
    layer = ObjectLayer(Parameters())
    for x, y in points:
        layer.know("box", (x, y, 0), 0)
    labels = DBSCAN(0.5, min_samples=1).fit_predict(points)
    expected = {frozenset(np.flatnonzero(labels == label).tolist()) for label in labels}
    assert {frozenset(node.id for node in group.nodes) for group in graph_of(layer).groups(1)} == expected


def test_a_doubtful_toilet_in_a_living_room_is_vetoed_in_every_world():
    graph = graph_of(layer_of(look_at(SPOT, 10, "toilet"), look_at(SPOT, 100, "armchair")), "living room")
    distribution, vetoed = graph.pruned(1)[0]
    assert vetoed == (Setting("living room", ("toilet",)),)
    assert distribution[0][0] == "armchair"
    assert {graph.sample([1], random.Random(seed)).labels[0] for seed in range(40)} == {"armchair", OTHER}


def test_a_well_observed_toilet_in_a_living_room_stays():
    graph = graph_of(layer_of(*(look_at(SPOT, angle, "toilet") for angle in (10, 100, 190))), "living room")
    assert graph.pruned(1)[0] == ((("toilet", 1.0),), ())


def test_a_room_is_told_by_what_is_in_it():
    looks = [look_at((x, 0, 0), 10, label) for x, label in enumerate(("bed", "wardrobe", "pillow", "book"))]
    assert graph_of(layer_of(*looks)).kinds(1)[0][0] == "bedroom"


def test_common_sense_prefers_the_usual_room_and_the_usual_neighbours():
    bathroom, garage, by_sink = Setting("bathroom", ()), Setting("garage", ()), Setting("bathroom", ("sink",))
    answers = EmbeddedSense().prefer("toothbrush", [(bathroom, garage), (garage, bathroom), (by_sink, bathroom)])
    assert answers[0] == pytest.approx(1 - answers[1])
    assert min(answers[0], answers[2]) > 0.6


def test_a_target_that_the_taxonomy_lacks_borrows_the_priors_of_a_similar_word(monkeypatch):
    monkeypatch.setattr(embeddings, "nearest", lambda word, *_: [("toothbrush", 0.7 if word == "miswak" else 0.2)])
    known = Priors()
    assert known.fit(known.target("Miswak"), "bathroom") > known.fit("miswak", "garage")
    assert known.fit(known.target("zorbl"), "bathroom") == known.fit("zorbl", "garage")
