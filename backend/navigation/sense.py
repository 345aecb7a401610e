"""Common sense: the two questions that the navigator asks, and the answers that need no language model."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import Protocol

from backend.messages.belief import Setting
from backend.navigation.priors import priors

BESIDE = 2.0  # how much likelier a target is next to something that it is usually with
_CLASH = 0.1


class CommonSense(Protocol):
    source: str  # where its answers come from, for people

    def plausibility(self, settings: Sequence[Setting]) -> list[float]:
        """For each, from 0 to 1: could these things stand together in such a room?"""

    def prefer(self, target: str, pairs: Sequence[tuple[Setting, Setting]]) -> list[float]:
        """For each pair, from 0 to 1: is the first the better place to look for the target?"""


class EmbeddedSense:
    source = "the taxonomy's priors"

    def plausibility(self, settings: Sequence[Setting]) -> list[float]:
        return [_plausibility(setting) for setting in settings]

    def prefer(self, target: str, pairs: Sequence[tuple[Setting, Setting]]) -> list[float]:
        promises = [(_promise(target, first), _promise(target, second)) for first, second in pairs]
        return [first / (first + second) for first, second in promises]


@lru_cache(20_000)
def _plausibility(setting: Setting) -> float:
    known = priors()
    alone = min((known.plausibility(thing, setting.room) for thing in setting.things), default=1.0)
    return alone * (_CLASH if any(known.clash(*pair) for pair in combinations(setting.things, 2)) else 1.0)


@lru_cache(20_000)
def _promise(target: str, setting: Setting) -> float:
    beside = any(priors().belong_together(target, thing) for thing in setting.things)
    return priors().fit(target, setting.room) * (BESIDE if beside else 1.0)
