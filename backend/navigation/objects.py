"""The object layer: sightings joined by position and appearance, each object with its votes for what it is."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from backend.messages.evidence import Distribution
from backend.messages.geometry import Point3, Pose
from backend.messages.observation import Detection
from backend.navigation.grid import Floats
from backend.navigation.parameters import Parameters

OTHER = ""  # the label for "something else, or nothing at all"
SECTORS = 8
_OTHER_VOTES = 0.5  # so that one sighting is not a certainty
_KNOWN_VOTES = 8.0  # the word of the world model
_LOOKS_KEPT = 24  # from one viewpoint
_NEAR = 2.0  # metres: a look from nearer than this is a new view, even from the same side
_SAME = 0.3  # the least affinity of a sighting and its object
_ALIKE, _UNALIKE = 0.8, 0.4  # stand in for a missing likeness, where the labels agree and where they do not


class Look(NamedTuple):
    """One view of an object. If nothing was detected the label is OTHER, and the score is how clear the view was."""

    viewpoint: int
    label: str
    score: float


@dataclass(slots=True, eq=False)
class Node:
    id: int
    position: Point3
    looks: list[Look] = field(default_factory=list)
    sightings: int = 0
    appearance: Floats | None = None  # the sum of its unit embeddings
    crop: bytes = b""
    known: str = ""  # its category in the world model
    extent: float = 0.0  # how far from its centre a known thing may be sighted
    corrected: str | None = None  # what the operator says it is
    version: int = 0  # goes up when the votes change
    votes: dict[str, float] = field(default_factory=dict)
    distribution: Distribution = ()
    entropy: float = 0.0  # bits
    is_sure: bool = False

    def note(self, look: Look) -> None:
        """A camera that stares adds nothing after a while, so only its first look and its latest are kept."""
        self.looks.append(look)
        if len(self.looks) > _LOOKS_KEPT:
            same = [index for index, each in enumerate(self.looks) if each.viewpoint == look.viewpoint]
            if len(same) > _LOOKS_KEPT:
                del self.looks[same[1]]

    def weighted(self, repeat: float) -> list[tuple[Look, float]]:
        """The looks from one viewpoint share 1 + repeat + repeat² + … between them."""
        counts = Counter(look.viewpoint for look in self.looks)
        each = {view: (1 - repeat**n) / (1 - repeat) / n if repeat < 1 else 1.0 for view, n in counts.items()}
        return [(look, each[look.viewpoint]) for look in self.looks]


def sector(position: Point3, x: float, y: float) -> int:
    """The side from which a robot at (x, y) sees this position."""
    return int(math.atan2(y - position[1], x - position[0]) / math.tau * SECTORS // 1) % SECTORS


def viewpoint(position: Point3, pose: Pose) -> int:
    return sector(position, pose.x, pose.y) + SECTORS * (math.dist(position[:2], (pose.x, pose.y)) > _NEAR)


class ObjectLayer:
    def __init__(self, parameters: Parameters, first_id: int = 0) -> None:
        self._parameters, self._first_id = parameters, first_id
        self.nodes: list[Node] = []
        self._spots = np.zeros((64, 4))  # x, y, z, extent

    @property
    def positions(self) -> Floats:
        return self._spots[: len(self.nodes), :3]

    def get(self, identifier: int) -> Node | None:
        index = identifier - self._first_id
        return self.nodes[index] if 0 <= index < len(self.nodes) else None

    def know(self, category: str, position: Point3, extent: float) -> Node:
        node = self._add(position, extent)
        node.known = category
        self._tally(node)
        return node

    def correct(self, node: Node, label: str) -> None:
        node.corrected = label
        self._tally(node)

    def sight(self, pose: Pose, detections: Sequence[Detection], labels: Sequence[str]) -> list[Node]:
        """The object of each detection. `labels` are their labels in the navigator's own words."""
        vectors = [_unit(detection.embedding) for detection in detections]
        matches = self._associate(detections, labels, vectors)
        nodes = [matches.get(index) or self._add(detection.position) for index, detection in enumerate(detections)]
        for node, detection, label, vector in zip(nodes, detections, labels, vectors, strict=True):
            self._merge(node, detection, vector)
            node.note(Look(viewpoint(node.position, pose), label, detection.score))
            self._tally(node)
        return nodes

    def _associate(
        self, detections: Sequence[Detection], labels: Sequence[str], vectors: Sequence[Floats | None]
    ) -> dict[int, Node]:
        """Best pairs first. Two detections in one frame are never one object."""
        if not detections or not self.nodes:
            return {}
        radius, spots = self._parameters.association_radius, self._spots[: len(self.nodes)]
        offsets = np.array([detection.position for detection in detections])[:, None] - spots[:, :3]
        distances = np.sqrt(np.einsum("dnk,dnk->dn", offsets, offsets))
        pairs = []
        for index, row in np.argwhere(distances - spots[:, 3] < radius).tolist():
            node, label, distance = self.nodes[row], labels[index], float(distances[index, row])
            if label == node.known:
                distance = max(0.0, distance - node.extent)
            affinity = _likeness(node, label, vectors[index]) - distance / radius / 2
            if affinity > _SAME:
                pairs.append((affinity, index, row))
        matches: dict[int, Node] = {}
        for _, index, row in sorted(pairs, reverse=True):
            if index not in matches and self.nodes[row] not in matches.values():
                matches[index] = self.nodes[row]
        return matches

    def _add(self, position: Point3, extent: float = 0.0) -> Node:
        if len(self.nodes) == len(self._spots):
            self._spots = np.concatenate([self._spots, np.zeros_like(self._spots)])
        self._spots[len(self.nodes)] = *position, extent
        self.nodes.append(Node(self._first_id + len(self.nodes), position, extent=extent))
        return self.nodes[-1]

    def _merge(self, node: Node, detection: Detection, vector: Floats | None) -> None:
        node.sightings += 1
        if not node.known:
            (x, y, z), (u, v, w), n = node.position, detection.position, node.sightings
            node.position = x + (u - x) / n, y + (v - y) / n, z + (w - z) / n
            self._spots[node.id - self._first_id, :3] = node.position
        if vector is not None:
            earlier = node.appearance
            node.appearance = earlier + vector if earlier is not None and len(earlier) == len(vector) else vector
        node.crop = detection.crop or node.crop

    def _tally(self, node: Node) -> None:
        votes = {node.known: _KNOWN_VOTES} if node.known else {}
        for look, weight in node.weighted(self._parameters.repeat):
            if look.label != OTHER:
                votes[look.label] = votes.get(look.label, 0.0) + weight
        node.votes = votes
        counted = {**votes, OTHER: _OTHER_VOTES} if node.corrected is None else {node.corrected: 1.0}
        total = sum(counted.values())
        node.distribution = tuple(sorted(((label, n / total) for label, n in counted.items()), key=lambda e: -e[1]))
        node.entropy = -sum(share * math.log2(share) for _, share in node.distribution)
        label, share = node.distribution[0]
        node.is_sure = node.corrected is not None or (counted[label] >= self._parameters.sure_views and share > 0.6)
        node.version += 1


def _likeness(node: Node, label: str, vector: Floats | None) -> float:
    seen = node.appearance
    if vector is None or seen is None or len(seen) != len(vector):
        return _ALIKE if label in node.votes else _UNALIKE
    return float(seen @ vector) / (math.sqrt(seen @ seen) or 1.0)


def _unit(embedding: tuple[float, ...]) -> Floats | None:
    vector = np.array(embedding)
    norm = math.sqrt(vector @ vector)
    return vector / norm if norm else None
