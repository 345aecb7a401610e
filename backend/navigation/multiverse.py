"""The multiverse decision: compare landmarks in pairs in each of K sampled worlds, and go to the best overall."""

import random
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from backend.messages.belief import Landmark, SampledWorld, Setting
from backend.navigation.graph import SceneGraph, World
from backend.navigation.grid import Floats, Mask
from backend.navigation.landmarks import Landmarks
from backend.navigation.objects import OTHER
from backend.navigation.parameters import Parameters
from backend.navigation.sense import CommonSense

_AROUND = 1.8  # metres: objects this near describe a landmark
_NAMED = 6  # the most objects in a description


class Choice(NamedTuple):
    chosen: int  # its index among all the landmarks
    landmarks: tuple[Landmark, ...] = ()  # those that were compared, best first
    worlds: tuple[SampledWorld, ...] = ()


class Multiverse:
    def __init__(self, target: str, sense: CommonSense, parameters: Parameters, seed: int) -> None:
        self._target, self._sense, self._parameters, self._dice = target, sense, parameters, random.Random(seed)

    def choose(self, landmarks: Landmarks, eligible: Mask, graph: SceneGraph) -> Choice:
        """argmax (S + β·U), discounted by the way there."""
        parameters = self._parameters
        nearness = 1 / (1 + (landmarks.distances + parameters.turning * landmarks.turns) / parameters.travel)
        rooms = landmarks.rooms.tolist()
        indices = self._shortlist((0.5 + parameters.gain_weight * landmarks.gains) * nearness, eligible, rooms)
        shortlist = [landmarks.landmark(index, rooms[index]) for index in indices]
        needed = sorted({landmark.room for landmark in shortlist} - {0})
        graph.prune(needed)
        worlds = [graph.sample(needed, self._dice) for _ in range(parameters.worlds)]
        around = [self._around(landmark, graph) for landmark in shortlist]
        settings = [[_setting(w, each.room, ids) for each, ids in zip(shortlist, around, strict=True)] for w in worlds]
        wins = self._win_rates(settings)
        rates = wins.mean(axis=0)
        scores = (rates + parameters.gain_weight * landmarks.gains[indices]) * nearness[indices]
        order = np.argsort(-scores, kind="stable").tolist()
        return Choice(
            indices[order[0]],
            tuple(replace(shortlist[i], win_rate=float(rates[i]), score=float(scores[i])) for i in order),
            tuple(
                SampledWorld(world.kinds, world.labels, tuple(seen[i] for i in order), tuple(won[order].tolist()))
                for world, seen, won in zip(worlds, settings, wins, strict=True)
            ),
        )

    def _shortlist(self, promise: Floats, eligible: Mask, rooms: Sequence[int]) -> list[int]:
        """The most promising of each room first, so that the comparison is between real alternatives."""
        ranked = [index for index in np.argsort(-promise, kind="stable").tolist() if eligible[index]]
        firsts = set({rooms[index]: index for index in reversed(ranked)}.values()) | set(ranked[:2])
        return sorted(ranked, key=lambda index: index not in firsts)[: self._parameters.landmarks]

    def _around(self, landmark: Landmark, graph: SceneGraph) -> list[int]:
        if not self._parameters.groups:
            return []
        distances = np.hypot(*(graph.positions[:, :2] - landmark.position).T)
        near = np.flatnonzero(distances < _AROUND)
        rows = near[np.argsort(distances[near])].tolist()
        return [graph.nodes[row].id for row in rows if graph.rooms[row] == landmark.room]

    def _win_rates(self, settings: Sequence[Sequence[Setting]]) -> Floats:
        """By world and landmark. All the comparisons go to common sense in one batch."""
        worlds, count = len(settings), len(settings[0])
        if count == 1:
            return np.ones((worlds, 1))
        pairs = list(combinations(range(count), 2))
        answers = self._sense.prefer(self._target, [(world[a], world[b]) for world in settings for a, b in pairs])
        wins = np.zeros((worlds, count, count))
        first, second = np.array(pairs).T
        wins[:, first, second] = np.reshape(answers, (worlds, -1))
        wins[:, second, first] = 1 - wins[:, first, second]
        rates: Floats = wins.sum(axis=2) / (count - 1)
        return rates


def _setting(world: World, room: int, objects: Sequence[int]) -> Setting:
    labels = [label for label in dict.fromkeys(world.labels.get(each, OTHER) for each in objects) if label != OTHER]
    return Setting(world.kinds.get(room, ""), tuple(sorted(labels[:_NAMED])))
