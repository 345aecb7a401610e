"""The time of one decision on an 800 x 800 grid with 300 objects."""

import time

import numpy as np

from backend.messages.geometry import Pose
from backend.messages.observation import Detection, Observation, Patch, Scan
from backend.navigation.briefing import Brief, Floor
from backend.navigation.navigator import Navigator
from backend.navigation.parameters import Parameters
from benchmarks.search_episodes import furnishing

_SIDE, _STEP, _ROOM, _DOOR = 800, 0.05, 100, 20  # cells, metres, cells, cells
_OBJECTS, _DECISIONS = 300, 30


def decision_times(seed: int) -> list[float]:
    """Each is an observation with new votes for 20 objects, and the decision after it, in CPU seconds."""
    dice = np.random.default_rng(abs(seed))
    labels = sorted({load for room in furnishing().rooms.values() for loads in room.values() for load in loads})
    clusters = dice.uniform(1, _SIDE * _STEP - 1, (_OBJECTS // 3, 2)).repeat(3, axis=0)
    positions, looks = clusters + dice.normal(0, 0.25, (_OBJECTS, 2)), dice.normal(size=(_OBJECTS, 384))

    def detections(indices: list[int]) -> tuple[Detection, ...]:
        return tuple(
            Detection(str(dice.choice(labels)), 0.5, (positions[i, 0], positions[i, 1], 0.8), tuple(looks[i]))
            for i in indices
        )

    navigator = Navigator(Brief("screwdriver", (Floor("ground"),), "ground", 1e6), Parameters(resolution=_STEP))
    navigator.observe(Observation(0, Pose(2.5, 2.5), None, _rooms(), detections(list(range(_OBJECTS)))))
    times = []
    for number in range(1, _DECISIONS + 1):
        x, y = ((dice.integers(0, _SIDE // _ROOM, 2) + 0.5) * _ROOM * _STEP).tolist()
        seen = detections(dice.choice(_OBJECTS, 20, replace=False).tolist())
        observation = Observation(number, Pose(x, y), Scan(0, 0.0175, 2.0, (2.0,) * 360), None, seen)
        decisions, began = navigator.decisions, time.process_time()
        navigator.observe(observation)
        if navigator.decisions == decisions:
            navigator.decide()
        times.append(time.process_time() - began)
    return times


def _rooms() -> Patch:
    """64 rooms in a square, with a door in every inner wall, and all of it mapped."""
    index = np.arange(_SIDE)
    outer = (index < 2) | (index >= _SIDE - 2)
    wall, door = (index % _ROOM < 2), np.abs(index % _ROOM - _ROOM // 2) < _DOOR // 2
    solid = (wall[:, None] & ~door) | (wall & ~door[:, None]) | outer | outer[:, None]
    return Patch((0.0, 0.0), _STEP, tuple("".join(row) for row in np.where(solid, "#", ".")))
