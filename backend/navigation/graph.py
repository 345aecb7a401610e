"""The group and room layers: enumerate the likeliest configurations, prune the senseless, and sample worlds."""

import heapq
import random
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

from scipy.spatial import KDTree

from backend.messages.belief import Setting
from backend.messages.evidence import Distribution
from backend.navigation.grid import Floats
from backend.navigation.objects import OTHER, Node
from backend.navigation.parameters import Parameters
from backend.navigation.priors import priors
from backend.navigation.sense import CommonSense

T = TypeVar("T")
Labels = tuple[str, ...]
_KINDS = 2  # of room that are tried for each room
_UNSURE_KIND = 0.25  # a kind of room less likely than this is not put to common sense


@dataclass(eq=False)
class Group:
    """Objects that stand together. It lasts until one of them gets a new vote."""

    nodes: tuple[Node, ...]
    configurations: list[tuple[Labels, float]]
    kept: dict[str, list[tuple[Labels, float]]] = field(default_factory=dict)  # by kind of room; each sums to 1
    vetoed: dict[str, list[Labels]] = field(default_factory=dict)

    def doubtful(self, labels: Labels) -> Labels:
        """The labels that common sense may question. It is never asked about a well-observed object."""
        return tuple(
            sorted({label for node, label in zip(self.nodes, labels, strict=True) if not node.is_sure} - {OTHER})
        )


class Reading(NamedTuple):
    """One configuration of a room. Groups that are not named take their likeliest configuration."""

    kind: str
    choices: dict[Group, Labels]
    weight: float


class World(NamedTuple):
    kinds: dict[int, str]  # by room
    labels: dict[int, str]  # by object


def likeliest(options: Sequence[Sequence[tuple[T, float]]], count: int) -> list[tuple[tuple[T, ...], float]]:
    """The `count` likeliest ways to take one option from each list. Each list is sorted, likeliest first."""
    beam: list[tuple[tuple[T, ...], float]] = [((), 1.0)]
    for choices in options:
        beam = [((*chosen, option), weight * share) for chosen, weight in beam for option, share in choices[:count]]
        beam.sort(key=lambda entry: -entry[1])
        del beam[count:]
    return beam


GroupCache = dict[
    int, tuple[tuple[tuple[int, int], ...], Group]
]  # by first member: (id, version) of each, and the group


class SceneGraph:
    """The objects of one storey at one decision, with the room of each. Rooms are worked out when asked for."""

    def __init__(
        self,
        nodes: Sequence[Node],
        positions: Floats,
        rooms: Sequence[int],
        named: Mapping[int, str],
        sense: CommonSense,
        parameters: Parameters,
        earlier: GroupCache,
    ) -> None:
        """`named` has the kinds of room that are known; `earlier` the groups of the last decision."""
        self.nodes, self.positions, self.rooms = list(nodes), positions.copy(), rooms
        self._named, self._sense, self._parameters, self._cache = named, sense, parameters, earlier
        self._kinds: dict[int, Distribution] = {}
        self._groups: dict[int, list[Group]] = {}
        self._readings: dict[int, list[Reading]] = {}

    def kinds(self, room: int) -> Distribution:
        """What kind of room it is, from the world model or else from what is in it."""
        if not self._parameters.rooms or not room:
            return ()
        if room in self._named:
            return ((self._named[room], 1.0),)
        if room not in self._kinds:
            members = (self.nodes[row] for cluster in self._clusters[room] for row in cluster)
            self._kinds[room] = priors().room_from(node.distribution for node in members)
        return self._kinds[room]

    def groups(self, room: int) -> list[Group]:
        if room not in self._groups:
            self._groups[room] = [self._group(cluster) for cluster in self._clusters[room]]
        return self._groups[room]

    def prune(self, rooms: Iterable[int]) -> None:
        """Put the configurations of these rooms' groups to common sense, in one batch."""
        due = [
            (group, kind)
            for room in set(rooms)
            for kind, _ in self._tried(room)
            for group in self.groups(room)
            if kind not in group.kept
        ]
        asked = [[Setting(kind, group.doubtful(labels)) for labels, _ in group.configurations] for group, kind in due]
        questions = list({setting: None for settings in asked for setting in settings if setting.things})
        answers = dict(zip(questions, self._sense.plausibility(questions), strict=True))
        for (group, kind), settings in zip(due, asked, strict=True):
            self._settle(group, kind, [answers.get(setting, 1.0) for setting in settings])

    def readings(self, room: int) -> list[Reading]:
        """The likeliest configurations of a room that has been pruned."""
        if room not in self._readings:
            count = self._parameters.room_readings
            readings = []
            for kind, share in self._tried(room):
                # Only the groups whose runner-up is closest can differ among the best few.
                rivals = [group for group in self.groups(room) if len(group.kept[kind]) > 1]
                rivals = heapq.nlargest(count - 1, rivals, key=lambda g: g.kept[kind][1][1] / g.kept[kind][0][1])
                best = likeliest([group.kept[kind] for group in rivals], count)
                total = sum(weight for _, weight in best)
                readings += [Reading(kind, dict(zip(rivals, c, strict=True)), share * w / total) for c, w in best]
            self._readings[room] = heapq.nlargest(count, readings, key=lambda reading: reading.weight)
        return self._readings[room]

    def sample(self, rooms: Iterable[int], dice: random.Random) -> World:
        world = World({}, {})
        for room in rooms:
            readings = self.readings(room)
            reading = dice.choices(readings, [reading.weight for reading in readings])[0]
            world.kinds[room] = reading.kind
            for group in self.groups(room):
                labels = reading.choices.get(group) or group.kept[reading.kind][0][0]
                for node, label in zip(group.nodes, labels, strict=True):
                    world.labels[node.id] = label
        return world

    def pruned(self, room: int) -> dict[int, tuple[Distribution, tuple[Setting, ...]]]:
        """For each object of a pruned room: its distribution after common sense, and its vetoed readings."""
        result = {}
        tried = self._tried(room)
        total = sum(share for _, share in tried)
        for group in self.groups(room):
            for index, node in enumerate(group.nodes):
                shares: dict[str, float] = defaultdict(float)
                for kind, share in tried:
                    for labels, weight in group.kept[kind]:
                        shares[labels[index]] += share * weight / total
                vetoed = {
                    Setting(kind, group.doubtful(labels)): None
                    for kind, _ in tried
                    for labels in group.vetoed[kind]
                    if labels[index] != OTHER and not node.is_sure
                }
                result[node.id] = tuple(sorted(shares.items(), key=lambda entry: -entry[1])), tuple(vetoed)
        return result

    def neighbours(self, node: Node) -> Distribution:
        """p_G: the labels of the rest of its group."""
        shares: dict[str, float] = defaultdict(float)
        group = next(group for group in self.groups(self.room_of(node)) if node in group.nodes)
        for other in group.nodes:
            for label, share in other.distribution:
                if other is not node and label != OTHER:
                    shares[label] += share
        total = sum(shares.values())
        return tuple(sorted(((label, share / total) for label, share in shares.items()), key=lambda e: -e[1]))

    def room_of(self, node: Node) -> int:
        return self.rooms[node.id - self.nodes[0].id]

    def _tried(self, room: int) -> Distribution:
        kinds = tuple(entry for entry in self.kinds(room)[:_KINDS] if entry[1] >= _UNSURE_KIND)
        return kinds or (("", 1.0),)

    def _settle(self, group: Group, kind: str, plausibilities: Sequence[float]) -> None:
        judged = list(zip(group.configurations, plausibilities, strict=True))
        kept = [(labels, weight * sense) for (labels, weight), sense in judged if sense >= self._parameters.veto]
        total = sum(weight for _, weight in kept)
        if not total:
            kept, total = [(tuple(n.distribution[0][0] if n.is_sure else OTHER for n in group.nodes), 1.0)], 1.0
        group.kept[kind] = sorted(((labels, weight / total) for labels, weight in kept), key=lambda e: -e[1])
        group.vetoed[kind] = [labels for (labels, _), sense in judged if sense < self._parameters.veto]

    def _group(self, cluster: list[int]) -> Group:
        nodes = tuple(self.nodes[row] for row in cluster)
        key, state = nodes[0].id, tuple((node.id, node.version) for node in nodes)
        if key not in self._cache or self._cache[key][0] != state:
            options = [((node.distribution[0][0], 1.0),) if node.is_sure else node.distribution for node in nodes]
            self._cache[key] = state, Group(nodes, likeliest(options, self._parameters.group_readings))
        return self._cache[key][1]

    @cached_property
    def _clusters(self) -> dict[int, list[list[int]]]:
        """The rows of each group of each room: DBSCAN with one point to a core, that stops at the room's edge."""
        members = {row: [row] for row in range(len(self.nodes))}
        leader = list(members)
        if self._parameters.groups and self.nodes:
            pairs = KDTree(self.positions[:, :2]).query_pairs(self._parameters.group_radius, output_type="ndarray")
            for one, other in pairs.tolist():
                if leader[one] != leader[other] and self.rooms[one] == self.rooms[other]:
                    stays, goes = sorted((leader[one], leader[other]))
                    for row in members[goes]:
                        leader[row] = stays
                    members[stays] += members.pop(goes)
        clusters = defaultdict(list)
        for row, cluster in members.items():
            clusters[self.rooms[row]].append(sorted(cluster))
        return clusters
