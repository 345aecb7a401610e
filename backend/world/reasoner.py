"""The closure of stated facts under the ontology's rules, kept true as facts come and go.

Insertion is semi-naive. Deletion is delete-and-rederive (Gupta, Mumick and Subrahmanian, 1993).
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from backend.messages.change import Change, Fact
from backend.world.rules import Pair, Relation, Rule
from backend.world.schema import TYPE

Delta = dict[str, set[Pair]]


class Reasoner:
    def __init__(self, rules: Sequence[Rule], classes: frozenset[str], stated: Iterable[Fact]) -> None:
        self._classes = classes
        self._by_premise = defaultdict[str, list[Rule]](list)
        self._by_head = defaultdict[str, list[Rule]](list)
        for rule in rules:
            self._by_head[rule.head].append(rule)
            for premise in set(rule.premises):
                self._by_premise[premise].append(rule)
        self._known = defaultdict[str, Relation](Relation)
        self._stated = _delta(stated)
        self._insert(self._stated)

    def facts(self) -> Iterator[Fact]:
        """Everything that holds, stated or inferred."""
        return self._facts({name: relation.pairs for name, relation in self._known.items()})

    def around(self, entity: str, links: frozenset[str]) -> Iterator[Fact]:
        """The facts about `entity`, and those that point to it by one of `links`."""
        found: Delta = {}
        for name, relation in self._known.items():
            if name in self._classes:
                found[name] = relation.pairs & {(entity, entity)}
            elif name in links:
                found[name] = {(entity, y) for y in relation.objects.get(entity, ())}
                found[name] |= {(x, entity) for x in relation.subjects.get(entity, ())}
        return self._facts(found)

    def __contains__(self, fact: Fact) -> bool:
        return all(pairs <= self._known[name].pairs for name, pairs in _delta([fact]).items())

    def apply(self, change: Change) -> Change:
        """Change the stated facts. Returns how the closure changed."""
        added, removed = _delta(change.add), _delta(change.remove)
        for name in {*added, *removed}:
            self._stated[name].difference_update(removed[name])
            self._stated[name].update(added[name])
        doubtful = self._overdelete(removed)
        for name, pairs in doubtful.items():
            added[name].update(pair for pair in pairs if self._still_follows(name, pair))
        lost, gained = frozenset(self._facts(doubtful)), frozenset(self._facts(self._insert(added)))
        return Change(add=gained - lost, remove=lost - gained)

    def _insert(self, seeds: Delta) -> Delta:
        def admit(name: str, pairs: set[Pair]) -> set[Pair]:
            new = pairs - self._known[name].pairs
            self._known[name].add(new)
            return new

        return self._spread(seeds, admit)

    def _overdelete(self, seeds: Delta) -> Delta:
        """Remove whatever has a derivation through `seeds` and is not itself stated."""
        doubtful = defaultdict[str, set[Pair]](set)

        def doubt(name: str, pairs: set[Pair]) -> set[Pair]:
            new = (pairs & self._known[name].pairs) - self._stated[name] - doubtful[name]
            doubtful[name] |= new
            return new

        self._spread(seeds, doubt)
        for name, pairs in doubtful.items():
            self._known[name].remove(pairs)
        return doubtful

    def _spread(self, seeds: Delta, accept: Callable[[str, set[Pair]], set[Pair]]) -> Delta:
        """Fire the rules on whatever `accept` lets through, until it lets nothing more through."""
        accepted = defaultdict[str, set[Pair]](set)
        while seeds:
            fresh = {name: new for name, pairs in seeds.items() if pairs and (new := accept(name, pairs))}
            seeds = defaultdict(set)
            for name, pairs in fresh.items():
                accepted[name] |= pairs
                for rule in self._by_premise[name]:
                    seeds[rule.head].update(rule.consequences(name, pairs, self._known))
        return accepted

    def _still_follows(self, name: str, pair: Pair) -> bool:
        return any(rule.derives(pair, self._known) for rule in self._by_head[name])

    def _facts(self, delta: Delta) -> Iterator[Fact]:
        for name, pairs in delta.items():
            if name in self._classes:
                yield from (Fact(str(member), TYPE, name) for member, _ in pairs)
            else:
                yield from (Fact(str(subject), name, value) for subject, value in pairs)


def _delta(facts: Iterable[Fact]) -> defaultdict[str, set[Pair]]:
    delta = defaultdict[str, set[Pair]](set)
    for subject, predicate, value in facts:
        if predicate == TYPE:
            delta[str(value)].add((subject, subject))
        else:
            delta[predicate].add((subject, value))
    return delta
