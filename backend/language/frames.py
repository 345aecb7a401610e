"""A clause as a bag of parts, in whatever order they were said, and the search for the likeliest bags.

People leave words out and move them about ("both wall lights on pls"), so word order is evidence, not law.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, Protocol

from backend.language.lattice import Edge, Lattice
from backend.messages.request import Check, Description, Relation, Signal, Statement, Task

_PHRASE_COST = 0.5  # so that one long phrase beats two short ones
_CUE_COST = 0.2
_WORST = 22.0
_MARGIN = 9.0  # how far a bag may trail the best at the same word
_EVERYWHERE = {"FILLER": 9, "LINK": 3, "TRAILER": 2, "STANDING": 1}
_SKIP_COSTS = {
    "NEVER": 12.0,
    "AVOID": 12.0,
    "EXCEPT": 9.0,
    "ID": 9.0,
    "NOUN": 8.0,
    "PORTAL": 8.0,
    "STOREY": 7.0,
    "NUMBER": 6.0,
    "STATE": 6.0,
    "COLOUR": 6.0,
    "VERB": 5.5,
    "BE": 5.0,
    "LINK": 5.0,
}
_TELLING = ("NOUN", "ID", "PORTAL", "STOREY", "STATE", "COLOUR", "NEVER", "CONJUNCTION", "LINK", "PLEASE", "NUMBER")
MINOR_SKIP = 3.5  # a skipped word that costs no more is only noted; any other must be asked about


class Judge(Protocol):
    """The scene's opinion of a reading: 0 where it agrees, more where it does not."""

    def of_description(self, description: Description) -> float: ...

    def of_task(self, task: Task) -> float: ...


class Reading(NamedTuple):
    """What one clause says."""

    statements: tuple[Statement, ...] = ()
    cost: float = 0.0
    links: frozenset[str] = frozenset()  # how it joins the other clauses: "then", "if", "correction"
    signal: Signal | None = None
    checks: tuple[Check, ...] = ()
    speaker: str = ""
    background: str = ""
    unclear: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


class Frame:
    """The parts of one clause, by kind."""

    def __init__(self, lattice: Lattice, start: int, end: int, parts: tuple[Edge, ...]) -> None:
        self.lattice, self.start, self.end, self.parts = lattice, start, end, parts
        self.words = lattice.text(start, end)
        self._by_kind: dict[str, list[Edge]] = {}
        for part in parts:
            self._by_kind.setdefault(part.symbol, []).append(part)
        self.links = frozenset(part.value for part in self.all("LINK", "TRAILER"))

    def __contains__(self, kind: str) -> bool:
        return kind in self._by_kind

    def all(self, *kinds: str) -> list[Edge]:
        return [part for kind in kinds for part in self._by_kind.get(kind, ())]

    def one(self, kind: str) -> Any:
        """The value of the first part of a kind, if there is one."""
        return self._by_kind[kind][0].value if kind in self._by_kind else None

    def precedes(self, kind: str, other: str) -> bool:
        return kind in self and other in self and self._by_kind[kind][0].start < self._by_kind[other][0].start

    @property
    def phrases(self) -> list[Description]:
        return [part.value for part in self.all("np")]

    @property
    def relations(self) -> list[Relation]:
        return [part.value.relations[0] for part in self.all("modifier")]

    @property
    def asks(self) -> bool:
        return self.lattice.asks and self.end == len(self.lattice)

    @property
    def is_standing(self) -> bool:
        return "STANDING" in self


class Construction(NamedTuple):
    """A kind of clause: what must be in it, what may be and how often, and what a bag of those parts means."""

    triggers: tuple[str, ...]
    allows: Mapping[str, int]
    read: Callable[[Frame, Judge], Iterator[Reading]]
    is_harmless: bool = False  # nothing moves because of it, so words that name nothing may be passed over cheaply


class _Bag(NamedTuple):
    cost: float
    parts: tuple[Edge, ...]


def bags(lattice: Lattice, start: int, construction: Construction, beam: int) -> Iterator[tuple[int, list[_Bag]]]:
    """The cheapest ways to cover the words from `start` with the construction's parts, for each place to stop."""
    allows = {**_EVERYWHERE, **construction.allows}
    waiting: dict[int, list[_Bag]] = {start: [_Bag(0.0, ())]}
    for position in range(start, len(lattice) + 1):
        if not waiting:
            return
        if position not in waiting:
            continue
        best = sorted(waiting.pop(position), key=lambda bag: bag.cost)[:beam]
        best = [bag for bag in best if bag.cost <= min(best[0].cost + _MARGIN, _WORST)]
        yield position, best
        if position < len(lattice):
            skip = _skip(lattice, position)
            is_cheap = construction.is_harmless and skip.symbol == "skip" and not lattice.at(position, *_TELLING)
            edges = [*lattice.at(position, *allows), skip._replace(symbol="aside", cost=1.3) if is_cheap else skip]
            for bag in best:
                used = Counter(part.symbol for part in bag.parts)
                for edge in edges:
                    if used[edge.symbol] < allows.get(edge.symbol, 4) and (cost := _cost(edge, used)) is not None:
                        waiting.setdefault(edge.end, []).append(_Bag(bag.cost + cost, (*bag.parts, edge)))


def _cost(edge: Edge, used: Counter[str]) -> float | None:
    if edge.symbol == "LINK" and (used["np"] or used["modifier"] or used["VERB"]):
        return None
    if edge.symbol == "modifier" and edge.value.relations[0].link == "for":
        other = edge.value.relations[0].other
        is_simple = not (other.parts or other.private) and edge.end - edge.start < 6
        return _PHRASE_COST + (
            min(edge.cost + edge.misfit, 1.0) if is_simple else edge.cost + edge.misfit
        )  # "for the guests" need not be in the scene
    if edge.symbol == "HEDGE":
        return 0.6
    if edge.symbol in ("np", "modifier"):
        return _PHRASE_COST + edge.cost + edge.misfit
    return edge.cost + (
        0.0 if edge.symbol in ("skip", "aside", "pause") else _CUE_COST + 0.05 * (edge.symbol == "FILLER")
    )


def _skip(lattice: Lattice, position: int) -> Edge:
    word, kinds = lattice.words[position], lattice.edges[position]
    if not word.isalnum() and word not in ("->", "&", "+"):
        return Edge("pause", position, position + 1, word, 0.7)
    single = {kind for kind, edges in kinds.items() if any(edge.end == position + 1 for edge in edges)}
    cost = max((_SKIP_COSTS.get(kind, 3.0) for kind in single), default=3.0)
    if "UNKNOWN" in single and word.endswith("ly"):
        cost = 1.0
    elif "UNKNOWN" in single and "VERB" not in single:
        follows_a_noun = position > 0 and lattice.at(position - 1, "NOUN", "DETERMINER")
        cost = 7.5 if follows_a_noun and not word.endswith(("ing", "ed")) else MINOR_SKIP
    return Edge("skip", position, position + 1, word, cost)
