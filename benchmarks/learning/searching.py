"""Repeated searches for one kind of thing in one building, before and after ten annotations, and in another."""

import dataclasses
import random
from collections.abc import Iterator, Sequence
from itertools import count, islice, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from backend.memory.calibration import Weights, is_general
from backend.messages.evidence import Memory
from backend.navigation.detector import Noise
from backend.navigation.parameters import Parameters
from backend.navigation.site import Site
from benchmarks.search_episodes import Episode, building, episode_in, furnishing, practise, run
from benchmarks.search_policies import Policy

ANNOTATIONS = 10
_FIRST_BUILDING = 500_000
_MOST_PRACTICE = 30  # searches
SUPERVISED = Policy("As in the console", replace(Parameters(), stop=Parameters().stop - Parameters().leniency))


class Stops(NamedTuple):
    searches: int
    false_stops: int
    successes: int


def repeated(seed: int, buildings: int, searches: int) -> dict[str, Stops]:
    """Each building has a target of its own. Its banks go to the next building as they would in the service."""
    dice, first = random.Random(seed), _FIRST_BUILDING * (1 + abs(seed))
    sites = list(islice((Site(s) for s in map(building, count(first)) if len(s.storeys) == 1), buildings + 1))
    trials: dict[str, list[tuple[Episode, Sequence[Memory]]]] = {}
    for here, elsewhere in pairwise(sites):
        target = dice.choice(furnishing().targets)
        own, other = _searches(here, target, dice), _searches(elsewhere, target, dice)
        memories = _annotated(own, target)
        exported = memories if is_general(memories, Weights()) else []
        for place, episodes, known in (("same", own, memories), ("other", other, exported)):
            for episode in islice(episodes, searches):
                trials.setdefault(f"{place}_before", []).append((episode, []))
                trials.setdefault(f"{place}_after", []).append((episode, known))
    results = {name: [run(e, SUPERVISED, Noise(), known) for e, known in each] for name, each in trials.items()}
    return {
        name: Stops(len(each), sum(result.false_stop for result in each), sum(result.success for result in each))
        for name, each in results.items()
    }


def _searches(site: Site, target: str, dice: random.Random) -> Iterator[Episode]:
    """The start and the hiding place change. The detector's habits, which its seed fixes, are the building's."""
    habits = dice.randrange(1 << 30)
    made = (episode_in("repeated", "odd", site, target, set(), dice) for _ in range(2000))
    return (dataclasses.replace(episode, seed=habits) for episode in made if episode)


def _annotated(episodes: Iterator[Episode], target: str) -> list[Memory]:
    """The first ten candidates that the robot looks at closely, true or false, as marked in the gallery."""
    memories: list[Memory] = []
    for episode in islice(episodes, _MOST_PRACTICE):
        memories += practise([episode], Noise()).get(target, [])
        if len(memories) >= ANNOTATIONS:
            break
    return [replace(memory, id=number) for number, memory in enumerate(memories[:ANNOTATIONS])]
