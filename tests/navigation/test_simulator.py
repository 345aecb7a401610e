import math
from collections import Counter

import numpy as np
import pytest
from shapely import MultiPoint, box

from backend.messages.geometry import Pose
from backend.messages.observation import Waypoint
from backend.navigation.detector import PERFECT, Detector, Noise, Source
from backend.navigation.parameters import Parameters
from backend.navigation.simulator import Simulator
from backend.navigation.site import Site, Spot
from backend.navigation.staging import Staging
from tests.navigation.bungalow import FURNITURE, bungalow, request, searched

COUNT = 1500


def simulator_at(x, y, yaw):
    simulator = Simulator(Site(bungalow()), Staging(), Spot("ground", x, y), "keys", PERFECT, Parameters())
    simulator.pose = Pose(x, y, yaw)
    return simulator


def detector(persistence):
    """Real things along y = 0, and twice as many phantom spots along y = 1."""
    real = [Source(f"thing {n % 20}", (0.0, 0.0, float(n)), 0.1 + n % 20) for n in range(COUNT)]
    phantoms = [Source("", (0.0, 1.0, float(n)), 1.0) for n in range(2 * COUNT)]
    return Detector(real + phantoms, "keys", Noise(persistence), 4.0, seed=1)


@pytest.mark.parametrize(
    ("pose", "labels"),
    [
        ((5, 2, -math.pi / 2), {"counter", "mug"}),
        ((5, 2, math.pi / 2), {"refrigerator"}),  # the changing table is beyond a wall
        ((1.5, 3, math.pi / 2), set()),  # and the toilet beyond a closed door
    ],
)
def test_the_camera_sees_only_ahead_and_not_through_walls(pose, labels):
    assert {each.label for each in simulator_at(*pose).look().detections} == labels


def test_the_robot_does_not_drive_through_a_closed_door():
    simulator = simulator_at(1.5, 3.6, math.pi / 2)
    assert simulator.follow(Waypoint(((1.5, 3.8), (1.5, 4.0), (1.5, 4.2)), 0, "")).blocked
    assert simulator.pose.y < 3.9


@pytest.mark.parametrize("use_map", [True, False])
def test_paths_keep_clear_of_furniture(use_map):
    *_, seen = searched(bungalow(), request(absent=True, use_map=use_map))
    path = MultiPoint([(each.pose.x, each.pose.y) for each in seen])
    for _, _, x, y, (width, depth, _) in FURNITURE.values():
        assert path.distance(box(x - width / 2, y - depth / 2, x + width / 2, y + depth / 2)) > 0.14


@pytest.mark.parametrize("persistence", [0.0, 0.9])
def test_errors_come_at_the_measured_rates_whatever_their_persistence(persistence):
    found = detector(persistence).detect(Pose(1, 0.5), np.arange(3 * COUNT))
    real = [each for each in found if each.position[1] < 0.5]
    right = [each for each in real if each.label == f"thing {round(each.position[2]) % 20}"]
    assert len(real) / COUNT == pytest.approx(0.59, abs=0.04)
    assert len(right) / len(found) == pytest.approx(285 / 494, abs=0.04)
    assert len(real) / len(found) == pytest.approx(334 / 494, abs=0.04)
    assert np.mean([each.score for each in right]) == pytest.approx(0.52, abs=0.03)
    assert Counter(each.label for each in found)["keys"] / (len(found) - len(right)) == pytest.approx(1 / 36, abs=0.02)


def test_errors_persist_by_object_and_more_by_viewpoint():
    def correlation(persistence, second):
        camera = detector(persistence)
        looks = (camera.detect(pose, np.arange(COUNT)) for pose in (Pose(1, 0.5), second))
        return np.corrcoef([np.isin(range(COUNT), [round(d.position[2]) for d in look]) for look in looks])[0, 1]

    same_side, other_side = correlation(0.9, Pose(1, 0.5)), correlation(0.9, Pose(-1, 0.5))
    assert same_side - 0.2 > other_side > 0.2
    assert abs(correlation(0, Pose(1, 0.5))) < 0.1
