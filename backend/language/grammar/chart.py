"""A weighted chart parser that adds the phrases of `grammar.lark` to a lattice.

Lark reads the grammar. Its own parsers want one string of tokens and a complete parse, whereas here words have
several readings, only parts of a sentence parse, and the scene prunes each span's readings as they are built.
"""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any, NamedTuple

from lark import Lark
from msgspec.structs import replace

from backend.language.grammar import attachments, determiners, phrases, qualifiers, unification
from backend.language.words.lattice import Edge, Lattice
from backend.messages.request import Description

LONGEST_PHRASE = 32  # words
_WEIGHED = {"nominal", "base", "np"}
_INHERITED_MISFIT = 0.15  # keeps a phrase with one bad part ahead of a phrase with two


class _Rule(NamedTuple):
    head: str
    body: tuple[str, ...]
    kept: tuple[bool, ...]  # whether each symbol's value is passed to the action
    action: Callable[..., Iterator[tuple[Any, float]]]


class _Grammar(NamedTuple):
    by_first: dict[str, list[_Rule]]
    rank: dict[str, int]  # a symbol comes after those that it can be made from alone


@cache
def _grammar() -> _Grammar:
    lark = Lark(Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8"), lexer="basic")
    literals = {terminal.name: f'"{terminal.pattern.value}"' for terminal in lark.terminals}
    actions = vars(unification) | vars(phrases) | vars(determiners) | vars(qualifiers) | vars(attachments)
    by_first: dict[str, list[_Rule]] = defaultdict(list)
    sources: dict[str, set[str]] = defaultdict(set)
    for rule in lark.rules:
        if (head := str(rule.origin.name)) == "start":
            continue
        names = [str(symbol.name) for symbol in rule.expansion]
        body = tuple(literals.get(name, name.lstrip("_")) for name in names)
        kept = tuple(name not in literals and not name.startswith("_") for name in names)
        by_first[body[0]].append(_Rule(head, body, kept, actions[rule.alias or "unified"]))
        sources[head] |= set(body) if len(body) == 1 else set()
    return _Grammar(by_first, {symbol: rank for rank, symbol in enumerate(TopologicalSorter(sources).static_order())})


def add_phrases(lattice: Lattice, misfit: Callable[[Description], float], beam: int) -> None:
    """Work from the last word back, so that whatever may follow a phrase is known when the phrase is found."""
    for start in reversed(range(len(lattice))):
        _Column(lattice, start, misfit, beam).fill()


class _Column:
    """The phrases that start at one word, found shortest first."""

    def __init__(self, lattice: Lattice, start: int, misfit: Callable[[Description], float], beam: int) -> None:
        self._lattice, self._start, self._misfit, self._beam = lattice, start, misfit, beam
        self._agenda: list[tuple[int, int, str]] = []
        self._cells: dict[tuple[int, str], list[Edge]] = {}

    def fill(self) -> None:
        for edges in list(self._lattice.edges[self._start].values()):
            for edge in edges:
                self._extend(edge)
        while self._agenda:
            end, _, symbol = heapq.heappop(self._agenda)
            for edge in self._best(self._cells.pop((end, symbol))):
                self._lattice.add(edge)
                self._extend(edge)

    def _extend(self, first: Edge) -> None:
        for rule in _grammar().by_first.get(first.symbol, ()):
            for children in self._completions(rule.body, (first,)):
                self._propose(rule, children)

    def _completions(self, body: tuple[str, ...], found: tuple[Edge, ...]) -> Iterator[tuple[Edge, ...]]:
        if len(found) == len(body):
            yield found
            return
        for edge in self._lattice.edges[found[-1].end].get(body[len(found)], ()):
            if edge.end - self._start <= LONGEST_PHRASE:
                yield from self._completions(body, (*found, edge))

    def _propose(self, rule: _Rule, children: tuple[Edge, ...]) -> None:
        end = children[-1].end
        cost, misfit = sum(child.cost for child in children), sum(child.misfit for child in children)
        for value, own in rule.action(*(child.value for child, kept in zip(children, rule.kept, strict=True) if kept)):
            if (end, rule.head) not in self._cells:
                heapq.heappush(self._agenda, (end, _grammar().rank[rule.head], rule.head))
            inherited = misfit * _INHERITED_MISFIT if rule.head in _WEIGHED and len(children) > 1 else 0.0
            edge = Edge(rule.head, self._start, end, value, cost + own + inherited, misfit)
            self._cells.setdefault((end, rule.head), []).append(edge)

    def _best(self, edges: list[Edge]) -> list[Edge]:
        cheapest = list({edge.value: edge for edge in sorted(edges, key=lambda edge: -edge.cost)}.values())
        if edges[0].symbol in _WEIGHED:
            cheapest = [self._weighed(edge) for edge in sorted(cheapest, key=lambda edge: edge.cost)[: 4 * self._beam]]
        return sorted(cheapest, key=lambda edge: edge.cost + edge.misfit)[: self._beam]

    def _is_unlikely_alone(self, edge: Edge) -> bool:
        """Words such as "can" and "leave" are seldom nouns without a determiner, unless the scene has such things."""
        at = self._lattice.at
        if at(edge.start, "ONE"):
            return not at(edge.end, '"in"', '"on"', '"from"', '"inside"')
        has_another_use = bool(at(edge.start, "VERB", "MUST", "HEDGE", "LINK"))
        return has_another_use and all(noun.cost > 0 for noun in at(edge.start, "NOUN"))

    def _weighed(self, edge: Edge) -> Edge:
        words, at = self._lattice.text(edge.start, edge.end), self._lattice.tokens[edge.start].start
        value = replace(edge.value, words=words, at=at)
        is_split = edge.symbol == "base" and not self._lattice.mid_noun.isdisjoint((edge.start, edge.end))
        is_empty = edge.symbol == "base" and edge.end == edge.start + 1 and self._is_unlikely_alone(edge)
        is_plural = value.plural or value.parts or any(r.other.plural or r.other.relations for r in value.relations)
        disagrees = not is_plural and value.noun != "" and " that are " in words
        return edge._replace(
            value=value, cost=edge.cost + 1.5 * disagrees + 2.5 * is_split + 1.5 * is_empty, misfit=self._misfit(value)
        )
