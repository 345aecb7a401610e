"""The taxonomy's room and neighbour priors, as numbers."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np

from backend.messages.evidence import Distribution
from backend.models import embeddings
from backend.navigation.grid import Floats
from backend.world.taxonomy import Concept, Match, taxonomy

_NEXT = 0.8  # how much less likely each room in a concept's list is than the one before
_STRAY = 0.2  # the fit of a portable thing in a room that is not in its list
_MISFIT = 0.05  # the same for a fixed thing that belongs in one kind of room
_NEUTRAL = 0.5  # the fit where the thing or the room is not known
_LISTED = 0.7  # the share of things that are in one of their listed rooms
_TEMPER = 0.6  # the objects of a room are not independent witnesses to its kind
_ALIKE = 0.45  # the least cosine at which one word lends its priors to another
_CACHED = 50_000


class Priors:
    def __init__(self) -> None:
        self._taxonomy = taxonomy()
        concepts = self._taxonomy.concepts.values()
        mentions = Counter(self._family(room) for concept in concepts if not concept.is_room for room in concept.rooms)
        self._kinds = list(mentions)
        self._base = np.array(list(mentions.values())) / mentions.total()
        self._targets: set[str] = set()
        self.label = lru_cache(_CACHED)(self._label)
        self.concept = lru_cache(_CACHED)(self._concept)
        self.fit = lru_cache(_CACHED)(self._fit)
        self.belong_together = lru_cache(_CACHED)(self._belong_together)
        self.clash = lru_cache(_CACHED)(self._clash)
        self._lift = lru_cache(_CACHED)(self._lift_of)
        self._clue = lru_cache(_CACHED)(self._clue_of)

    def target(self, words: str) -> str:
        """The target in the navigator's own words. One that the taxonomy lacks borrows the priors of a similar word."""
        target = self.label(words, "")
        if target not in self._targets and not self.concept(target):
            self._targets.add(target)
            for remembered in (self.concept, self.fit, self.belong_together):
                remembered.cache_clear()
            self.concept(target)
        return target

    def kind(self, category: str) -> str:
        """A room's category in the taxonomy's words, if it has them."""
        concept = self._taxonomy.classify(category, room=True)
        return concept.name if concept and concept.is_room else category

    def room_from(self, objects: Iterable[Distribution]) -> Distribution:
        """What kind of room holds these objects: naive Bayes over their label distributions."""
        clues = [self._clue(distribution) for distribution in objects]
        if not clues:
            return ()
        logs = np.log(self._base) + _TEMPER * np.array(clues).sum(axis=0)
        shares = np.exp(logs - logs.max())
        shares /= shares.sum()
        return tuple((self._kinds[i], float(shares[i])) for i in np.argsort(-shares)[:5] if shares[i] >= 0.02)

    def plausibility(self, label: str, kind: str) -> float:
        """Whether it could be there, where `fit` is whether one would look there."""
        fit = self.fit(label, kind)
        return fit if fit <= _MISFIT else min(1.0, 2 * fit)

    def _label(self, label: str, target: str) -> str:
        """A detector's label in one spelling; the target's own, if it is the target or a kind of it."""
        words = " ".join(label.lower().replace("_", " ").split())
        if (
            words == target
            or self._taxonomy.match(target, [words], room=False).get(words, Match.RELATED) < Match.RELATED
        ):
            return target
        return next((concept.name for concept in self._taxonomy.lookup(words) if not concept.is_room), words)

    def _concept(self, label: str) -> Concept | None:
        """Other words than the target are not worth loading the embedding model for."""
        concept = self._taxonomy.classify(label, room=False) if label else None
        if concept or not (label in self._targets or (label and embeddings.ready())):
            return concept
        things = (concept.name for concept in self._taxonomy.concepts.values() if concept.rooms and not concept.is_room)
        alike = (name for name, cosine in embeddings.nearest(label, things, 1) if cosine >= _ALIKE)
        return self._taxonomy.concepts.get(next(alike, ""))

    def _fit(self, label: str, kind: str) -> float:
        concept = self.concept(label)
        if not concept or not concept.rooms or kind not in self._taxonomy.concepts:
            return _NEUTRAL
        for rank, room in enumerate(concept.rooms):
            if self._family(room) == self._family(kind):
                return max(_NEXT**rank, _NEUTRAL)
        return _MISFIT if self._home(label) else _STRAY

    def _belong_together(self, label: str, other: str) -> bool:
        one, two = self.concept(label), self.concept(other)
        return bool(one and two and not self._taxonomy.ancestors(two).isdisjoint(one.near))

    def _clash(self, label: str, other: str) -> bool:
        """Whether the two are fixed in different kinds of room, as a toilet and a stove are."""
        homes = {self._home(label), self._home(other)}
        return len(homes) == 2 and "" not in homes

    def _home(self, label: str) -> str:
        concept = self.concept(label)
        families = {self._family(room) for room in concept.rooms} if concept and concept.fixed else set()
        return families.pop() if len(families) == 1 else ""

    def _family(self, room: str) -> str:
        """A guest room is a bedroom."""
        broader = self._taxonomy.concepts[room].broader
        return self._family(broader[0]) if broader and broader[0] != "room" else room

    def _lift_of(self, label: str) -> Floats:
        """P(kind | label) / P(kind)."""
        concept = self.concept(label)
        if not concept or not concept.rooms:
            return np.ones(len(self._kinds))
        listed = np.zeros(len(self._kinds))
        for rank, room in enumerate(concept.rooms):
            listed[self._kinds.index(self._family(room))] += _NEXT**rank
        listed *= self._base  # a list says nothing of how common each room is
        lift: Floats = _LISTED * listed / listed.sum() / self._base + 1 - _LISTED
        return lift

    def _clue_of(self, distribution: Distribution) -> Floats:
        """A label counts in proportion to its share of the votes."""
        clue: Floats = np.sum([share * np.log(self._lift(label)) for label, share in distribution], axis=0)
        return clue


@cache
def priors() -> Priors:
    return Priors()
