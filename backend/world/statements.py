"""Stated facts, indexed for reading one entity at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from backend.messages.change import Fact
from backend.world.schema import LINKS, TYPE


class Statements:
    """Facts by the entity that they are about, and links by the entity that they point to."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self.about: dict[str, dict[str, list[Any]]] = {}
        self.links_to: defaultdict[str | bool, set[Fact]] = defaultdict(set)
        self.add(facts)

    def __contains__(self, fact: Fact) -> bool:
        return fact.object in self.objects(fact.subject, fact.predicate)

    def __iter__(self) -> Iterator[Fact]:
        return (fact for subject in self.about for fact in self.facts_about(subject))

    def facts_about(self, subject: str) -> list[Fact]:
        return [
            Fact(subject, predicate, value) for predicate, values in self.about[subject].items() for value in values
        ]

    def add(self, new: Iterable[Fact]) -> None:
        for fact in new:
            self.about.setdefault(fact.subject, {}).setdefault(fact.predicate, []).append(fact.object)
            if fact.predicate in LINKS:
                self.links_to[fact.object].add(fact)

    def remove(self, stated: Iterable[Fact]) -> None:
        for fact in stated:
            said = self.about[fact.subject]
            said[fact.predicate].remove(fact.object)
            if not said[fact.predicate]:
                del said[fact.predicate]
            if not said:
                del self.about[fact.subject]
            if fact.predicate in LINKS:
                self.links_to[fact.object].remove(fact)

    def objects(self, subject: str, predicate: str) -> Sequence[Any]:
        return self.about[subject].get(predicate, ()) if subject in self.about else ()

    def subjects(self, predicate: str, target: str) -> list[str]:
        return [fact.subject for fact in self.links_to.get(target, ()) if fact.predicate == predicate]

    def kind(self, subject: str) -> str:
        return min(map(str, self.objects(subject, TYPE)), default="")
