"""A simulated detector whose errors persist by object and by viewpoint.

The rates are those of a real detector on 85 indoor photos (Cartucho/mAP), and the likenesses those of its crops under
DINOv2-small: see docs/search.md. Each chance event is a normal variate made of a part that belongs to the object, a
part that belongs to the object and the side it is seen from, and a fresh part. So `persistence` changes how errors
cluster, and leaves their rates alone.
"""

import math
import zlib
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from scipy.special import betaincinv, ndtr

from backend.messages.geometry import Point3, Pose
from backend.messages.observation import Detection
from backend.navigation.grid import Floats, Ints
from backend.navigation.objects import SECTORS

PHANTOM_SPOTS = 2  # for each real thing; assumed, as are the next two
_POSITION_ERROR = 0.03, 0.015  # metres, and metres for each metre of distance
_INSTANCE, _VIEW = 0.34, 0.20  # shares of an embedding's variance
_COMMON, _LABEL, _NATURE = 0.18, 0.15, 0.13  # the measured shares: of any crop, of its label, of what it really is
_DIMENSIONS = 32
_LEAST_SCORE = 0.25
_SCORES = (1.01, 1.81), (1.07, 3.72), (0.89, 3.65)  # beta distributions above the least: right, wrong, phantom
_RIGHT, _WRONG, _PHANTOM = range(3)
_QUANTILES = np.linspace(0, 1, 257)


class Noise(Struct, frozen=True, omit_defaults=True):
    persistence: float = 0.6  # 0: every look is a new draw; 1: the same side always gives the same result
    recall: tuple[float, float, float] = (0.59, 0.42, 0.21)  # to a half, at three quarters, and at the whole range
    wrong: float = 49 / 334  # of the real things detected
    phantoms: float = 160 / 334  # for each real thing detected
    classes: int = 36  # an error takes the target's label once in this many


PERFECT = Noise(0.0, (1.0, 1.0, 1.0), 0.0, 0.0)


class Source(NamedTuple):
    """Something that the detector may fire on. A phantom has no category."""

    category: str
    position: Point3
    size: float  # things are mistaken for others of about their size


class Detector:
    def __init__(self, sources: Sequence[Source], target: str, noise: Noise, sight: float, seed: int) -> None:
        """The seed fixes what persists, so that every policy meets the same errors."""
        self._sources, self._target, self._noise, self._sight = sources, target, noise, sight
        self._dice = np.random.default_rng(seed)
        count = len(sources)
        self._positions = np.array([source.position for source in sources]).reshape(count, 3)
        self._is_phantom = np.array([not source.category for source in sources], bool)
        lasting = self._dice.standard_normal((count, 1, 3)) + self._dice.standard_normal((count, SECTORS, 3))
        self._lasting = lasting * math.sqrt(noise.persistence / 2)  # for: detected, mislabelled, score
        self._instances = self._dice.standard_normal((count, _DIMENSIONS)) * math.sqrt(_INSTANCE / _DIMENSIONS)
        sizes = {source.category: source.size for source in sources if source.category not in ("", target)}
        self._vocabulary = sorted(sizes, key=lambda category: (sizes[category], category)) or ["clutter"]
        self._ranks = np.searchsorted(sorted(sizes.values()), [source.size for source in sources]).tolist()
        self._habits = [
            self._mistake(index, *draws) for index, draws in enumerate(self._dice.random((count, 2)).tolist())
        ]

    def detect(self, pose: Pose, visible: Ints) -> tuple[Detection, ...]:
        noise, offsets = self._noise, (pose.x, pose.y) - self._positions[visible, :2]
        distances = np.hypot(offsets[:, 0], offsets[:, 1])
        sides = (np.arctan2(offsets[:, 1], offsets[:, 0]) / math.tau * SECTORS // 1).astype(int)
        fresh = self._dice.standard_normal((len(visible), 3)) * math.sqrt(1 - noise.persistence)
        draws = ndtr(self._lasting[visible, sides] + fresh)
        chances = np.interp(distances / self._sight, (0.5, 0.75, 1.0), noise.recall)
        chances[self._is_phantom[visible]] *= noise.phantoms / PHANTOM_SPOTS
        fired = draws[:, 0] < chances
        return self._report(visible[fired], distances[fired], draws[fired]) if fired.any() else ()

    def _report(self, indices: Ints, distances: Floats, draws: Floats) -> tuple[Detection, ...]:
        count, exact = len(indices), self._noise == PERFECT
        error = 0.0 if exact else (_POSITION_ERROR[0] + _POSITION_ERROR[1] * distances)[:, None]
        positions = (self._positions[indices] + self._dice.standard_normal((count, 3)) * error).round(3).tolist()
        labels, scores, looks = [], [], []
        for index, (_, wrong, quantile), (habit, *guess) in zip(
            indices.tolist(), draws.tolist(), self._dice.random((count, 3)).tolist(), strict=True
        ):
            category = self._sources[index].category
            kind = _PHANTOM if not category else _WRONG if wrong < self._noise.wrong else _RIGHT
            if kind == _RIGHT:
                labels.append(category)
            else:
                labels.append(self._habits[index] if habit < self._noise.persistence else self._mistake(index, *guess))
            scores.append(1.0 if exact else _score_table(kind)[round(quantile * (len(_QUANTILES) - 1))])
            looks.append(_look(labels[-1], category or f"phantom {index % self._noise.classes}"))
        view = self._dice.standard_normal((count, _DIMENSIONS)) * math.sqrt(_VIEW / _DIMENSIONS)
        embeddings = (np.array(looks) + self._instances[indices] + view).round(3).tolist()
        return tuple(map(Detection, labels, scores, map(tuple, positions), map(tuple, embeddings)))

    def _mistake(self, index: int, first: float, second: float) -> str:
        """A wrong label, from two uniform draws."""
        if first < 1 / self._noise.classes and self._sources[index].category != self._target:
            return self._target
        rank = self._ranks[index]
        similar = self._vocabulary[max(0, rank - 6) : rank + 6]
        others = [label for label in similar if label != self._sources[index].category] or ["clutter"]
        return others[int(second * len(others))]


@cache
def _score_table(kind: int) -> list[float]:
    scores: list[float] = (_LEAST_SCORE + (1 - _LEAST_SCORE) * betaincinv(*_SCORES[kind], _QUANTILES)).round(3).tolist()
    return scores


@lru_cache(20_000)
def _look(label: str, nature: str) -> Floats:
    parts = ((_COMMON, ""), (_LABEL, f"called {label}"), (_NATURE, f"being {nature}"))
    look: Floats = np.sum([math.sqrt(share) * _direction(name) for share, name in parts], axis=0)
    return look


@lru_cache(20_000)
def _direction(name: str) -> Floats:
    """The same in every building and every process."""
    vector = np.random.default_rng(zlib.crc32(name.encode())).standard_normal(_DIMENSIONS)
    return vector / np.linalg.norm(vector)
