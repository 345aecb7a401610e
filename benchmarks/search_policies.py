"""The policies that the search benchmark compares. All share the map, the association and the paths."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from msgspec.structs import replace

from backend.messages.belief import Judgement, Verdict
from backend.messages.evidence import Memory
from backend.navigation.briefing import Brief
from backend.navigation.detector import PERFECT, Noise
from backend.navigation.grid import Mask
from backend.navigation.multiverse import Choice
from backend.navigation.navigator import Navigator
from backend.navigation.objects import OTHER, Node
from backend.navigation.outlook import Outlook
from backend.navigation.parameters import Parameters


@dataclass(frozen=True)
class Labelling:
    """A baseline's stop rule: the label is the target, with enough sightings and a high enough score."""

    by_majority: bool  # otherwise the first label stays
    sightings: int
    score: float

    def accepts(self, node: Node, target: str) -> bool:
        labels = [look.label for look in node.looks if look.label != OTHER]
        scores = [look.score for look in node.looks if look.label == target]
        if not self.by_majority:
            return labels[0] == target and max(scores) >= self.score
        return (
            2 * len(scores) > len(labels) and len(scores) >= self.sightings and sum(scores) / len(scores) >= self.score
        )


class NearestFrontier(Navigator):
    """When the frontiers are used up it goes on, as the full method does, to the nearest place that was poorly seen."""

    def __init__(self, brief: Brief, parameters: Parameters, labelling: Labelling) -> None:
        super().__init__(brief, parameters)
        self._labelling = labelling

    def judge(self, node: Node, outlook: Outlook | None) -> Judgement:
        accepted = self._labelling.accepts(node, self.brief.target)
        return Judgement(node.id, Verdict.ACCEPT if accepted else Verdict.REJECT, 1.0, 0.0)

    def choose(self, outlook: Outlook, eligible: Mask) -> Choice:
        frontiers = eligible & outlook.landmarks.is_frontier
        return Choice(
            int(np.where(frontiers if frontiers.any() else eligible, outlook.landmarks.distances, np.inf).argmin())
        )


@dataclass(frozen=True)
class Policy:
    title: str
    parameters: Parameters = field(default_factory=Parameters)
    labelling: Labelling | None = None
    remembers: bool = True
    mapped: bool = False  # it is given the world model's floorplan and furniture
    noise: Noise | None = None  # instead of the benchmark's

    def navigator(self, brief: Brief, memories: Sequence[Memory], seed: int) -> Navigator:
        if self.labelling:
            return NearestFrontier(brief, self.parameters, self.labelling)
        return Navigator(brief, self.parameters, memories=memories if self.remembers else (), seed=seed)


_FULL = Parameters()
# Of the thresholds tried on the tuning episodes, these gave the baselines their best success, or fewest false stops.
MAIN = {
    "hard_labels": Policy("Nearest frontier, first labels", labelling=Labelling(False, 1, 0.5)),
    "majority": Policy("Majority vote, repeated sightings", labelling=Labelling(True, 2, 0.25)),
    "majority_strict": Policy("Majority vote, set for few false stops", labelling=Labelling(True, 3, 0.38)),
    "no_groups": Policy("PSG-Nav without groups", replace(_FULL, groups=False)),
    "no_rooms": Policy("PSG-Nav without rooms", replace(_FULL, rooms=False)),
    "no_gain": Policy("PSG-Nav without gain", replace(_FULL, gain_weight=0)),
    "no_eec": Policy("PSG-Nav without EEC", remembers=False),
    "full": Policy("PSG-Nav, whole"),
    "perfect": Policy(
        "Perfect detector", replace(_FULL, recall=0.99, least_views=0, absence=0), remembers=False, noise=PERFECT
    ),
}
ADDITIONS = {
    "known_map": Policy("With the world model's map", mapped=True),
    "repeats_count": Policy("Repeated views count in full", replace(_FULL, repeat=1)),
    "no_second_look": Policy("Without looking again", replace(_FULL, most_looks=0)),
    "sense_overrules": Policy("Common sense may overrule", replace(_FULL, sure_views=1000, oddness=1)),
    "one_sweep": Policy("Gives up after one sweep", replace(_FULL, last_gain=_FULL.least_gain)),
}
POLICIES = MAIN | ADDITIONS
