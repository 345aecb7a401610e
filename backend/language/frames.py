"""A clause as a bag of parts, in whatever order they were said, and the search for the likeliest bags.

People leave words out and move them about ("both wall lights on pls"), so word order is evidence, not law.
"""

from collections.abc import Callable, Iterator, Mapping
from operator import itemgetter
from typing import Any, NamedTuple, Protocol

from backend.language.lattice import Edge, Lattice
from backend.language.lexicon import lexicon
from backend.language.opinion import Opinion, Role
from backend.messages.request import Check, Description, Relation, Signal, Statement, Task

_PHRASE_COST = 0.5  # so that one long phrase beats two short ones
_CUE_COST = 0.2
_CUE_COSTS = {"HEDGE": 0.4, "FILLER": 0.25}
# Whether a part must come before all substance, or after some.
_LEADS = {"LINK": True, "preamble": True, "TRAILER": False, "BEHIND": False}
_SUBSTANCE = {"np", "modifier", "VERB", "PARTICLE", "STATE", "EXIT", "handling"}
ROLE_WEIGHT = 0.25  # of the tagger's surprise at the role of each word
_MOST_STRADDLING = 2.5
_ROLE_BEARING = {"np", "modifier", "VERB", "GUESS", "PARTICLE", "STATE", "HEDGE", "skip"}
_MOST_SKIPS = 4
_WORST = 22.0
_MARGIN = 9.0  # how far a bag may trail the best at the same word
_EVERYWHERE = {"FILLER": 9, "LINK": 3, "TRAILER": 2, "STANDING": 1, "idle": 2}
_SKIP_COSTS = {
    "NEVER": 12.0,
    "AVOID": 12.0,
    "EXCEPT": 9.0,
    "ID": 9.0,
    "LETTER": 9.0,
    "NOUN": 8.0,
    "PORTAL": 8.0,
    "STOREY": 7.0,
    "NAME": 6.0,
    "NUMBER": 6.0,
    "STATE": 6.0,
    "COLOUR": 6.0,
    "MATERIAL": 6.0,
    "RANK": 6.0,
    "VERB": 5.5,
    "MUST": 5.5,
    "BE": 5.0,
    "LINK": 5.0,
}
_TELLING = ("NOUN", "ID", "PORTAL", "STOREY", "STATE", "COLOUR", "NEVER", "CONJUNCTION", "LINK", "PLEASE", "NUMBER")
_MINOR_SKIP = 3.5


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
    kinds: str = ""  # of the tagger's, where it may be fewer than its construction allows
    goal: Edge | None = None  # the part that was taken as the destination


class Frame:
    """The parts of one clause, by kind."""

    def __init__(self, lattice: Lattice, opinion: Opinion, start: int, end: int, parts: tuple[Edge, ...]) -> None:
        self.lattice, self.opinion, self.start, self.end, self.parts = lattice, opinion, start, end, parts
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

    def may_pass_over(self, skipped: Edge) -> bool:
        """Whether a word that was skipped need only be noted. Any other must be asked about."""
        at, position = self.lattice.at, skipped.start
        if self.opinion.topic[position] > 0.8 and ("np" not in self or at(position, "UNKNOWN")) and "STATE" not in self:
            return False  # it is part of what the clause is about
        if skipped.cost <= _MINOR_SKIP or skipped.symbol == "idle":
            return True
        is_a_skill = any(lexicon().meanings(edge.value.lemma) - {"go", "via", "enter"} for edge in at(position, "VERB"))
        is_a_joint = any(
            edge.value in ("if", "unless", "before", "after", "otherwise") for edge in at(position, "LINK")
        )
        has_no_role = self.opinion.surprise_at_a_role(Role.NONE, position, position + 1) < 0.7
        is_grammar = at(position, "BE", "MUST", "LINK", "DETERMINER", "VERB") and not at(
            position, "NEVER", "NOUN", "STATE"
        )
        return bool(is_grammar) and has_no_role and not (is_a_skill or is_a_joint)

    @property
    def at(self) -> int:
        """Where it starts in the message."""
        return self.lattice.tokens[self.start].start

    @property
    def lemma(self) -> str:
        return str(self.one("VERB").lemma) if "VERB" in self else ""

    @property
    def meanings(self) -> set[str]:
        """Of the verb, alone or with any of the particles."""
        verbs = (self.lemma, *(f"{self.lemma} {part.value}" for part in self.all("PARTICLE")))
        return {meaning for verb in verbs for meaning in lexicon().meanings(verb)}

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
    def is_a_heading(self) -> bool:
        """Whether a colon ends it."""
        return self._has_a_colon(self.end)

    @property
    def follows_a_heading(self) -> bool:
        return self.start > 0 and self._has_a_colon(self.start)

    @property
    def hides_a_change(self) -> bool:
        """Whether words about the request itself, such as "the last part", were taken for something else."""
        cues = self.all("LINK", "TRAILER", "DROP", "SIGNAL", "VERB", "PLEASE", "FILLER")
        metas = (edge for at in range(self.start, self.end) for edge in self.lattice.at(at, "META"))
        is_heeded = (any(cue.start <= meta.start and meta.end <= cue.end + 1 for cue in cues) for meta in metas)
        return not all(is_heeded)

    @property
    def is_standing(self) -> bool:
        return "STANDING" in self

    def _has_a_colon(self, gap: int) -> bool:
        return any(self.lattice.message[token.start] == ":" for token in self.lattice.tokens[gap - 1 : gap + 1])


class Construction(NamedTuple):
    """A kind of clause: what must be in it, what may be and how often, and what a bag of those parts means."""

    kinds: str  # of the tagger's, those that it may be
    triggers: tuple[str, ...]
    allows: Mapping[str, int]
    read: Callable[[Frame, Judge], Iterator[Reading]]
    leeway: float = 0.5  # how much cheaper than its parts a reading may be
    is_harmless: bool = False  # nothing moves because of it, so words that name nothing may be passed over cheaply


Bag = tuple[float, tuple[Edge, ...], tuple[str, ...]]  # its cost, its parts and their kinds


class Bags:
    """The cheapest ways to cover stretches of a sentence with one construction's parts."""

    def __init__(self, lattice: Lattice, opinion: Opinion, construction: Construction, beam: int) -> None:
        self.construction, self._lattice, self._opinion, self._beam = construction, lattice, opinion, beam
        self._allows = {**_EVERYWHERE, **construction.allows}
        self._steps: dict[int, list[tuple[Edge, float, int]]] = {}
        self._triggers = [
            at for at, kinds in enumerate(lattice.edges) if not kinds.keys().isdisjoint(construction.triggers)
        ]

    def covering(self, start: int, ends: list[int]) -> Iterator[tuple[int, list[tuple[float, tuple[Edge, ...]]]]]:
        """For each of `ends` that can be reached from `start`, cheapest first."""
        trigger = next((at for at in self._triggers if at >= start), None)
        if trigger is None or not ends or ends[-1] <= trigger:
            return
        waiting: dict[int, list[Bag]] = {start: [(0.0, (), ())]}
        while waiting and (position := min(waiting)) <= ends[-1]:
            best = sorted(waiting.pop(position), key=itemgetter(0))[: self._beam]
            limit = min(best[0][0] + _MARGIN, _WORST)
            if position > trigger and position in ends:
                yield position, [(cost, parts) for cost, parts, _ in best if cost <= limit]
            for edge, extra, most in self._steps_at(position) if position < ends[-1] else ():
                symbol = edge.symbol
                for cost, parts, kinds in best:
                    if cost + extra > _WORST or cost > limit:
                        break
                    if kinds.count(symbol) < most and _LEADS.get(symbol) in (None, _SUBSTANCE.isdisjoint(kinds)):
                        waiting.setdefault(edge.end, []).append((cost + extra, (*parts, edge), (*kinds, symbol)))

    def _steps_at(self, position: int) -> list[tuple[Edge, float, int]]:
        """What may come next, its cost, and how many of its kind a clause may have."""
        if position not in self._steps:
            lattice, skip = self._lattice, _skip(self._lattice, position)
            if self.construction.is_harmless and skip.symbol == "skip" and not lattice.at(position, *_TELLING):
                skip = skip._replace(symbol="aside", cost=1.3)
            parts = [(edge, _cost(edge), self._allows[edge.symbol]) for edge in lattice.at(position, *self._allows)]
            steps = [*parts, (skip, skip.cost, _MOST_SKIPS)]
            self._steps[position] = [(edge, cost + self._straddling(edge), most) for edge, cost, most in steps]
        return self._steps[position]

    def _straddling(self, edge: Edge) -> float:
        """In an order, a phrase should have one role from end to end, and other words none."""
        if "D" not in self.construction.kinds or edge.symbol not in _ROLE_BEARING:
            return 0.0
        roles = Role if edge.symbol in ("np", "modifier") else (Role.NONE,)
        surprise = min(self._opinion.surprise_at_a_role(role, edge.start, edge.end) for role in roles)
        return min(ROLE_WEIGHT * surprise, _MOST_STRADDLING)


def _cost(edge: Edge) -> float:
    if edge.symbol not in ("np", "modifier"):
        return edge.cost + _CUE_COSTS.get(edge.symbol, _CUE_COST)
    cost = edge.cost + edge.misfit
    if edge.symbol == "modifier" and (relation := edge.value.relations[0]).link == "for":
        is_simple = not (relation.other.parts or relation.other.private) and edge.end - edge.start < 6
        cost = min(cost, 1.0) if is_simple else cost  # "for the guests" need not be in the scene
    return _PHRASE_COST + cost


def _skip(lattice: Lattice, position: int) -> Edge:
    word, kinds = lattice.words[position], lattice.edges[position]
    if not word[0].isalnum() and word not in ("->", "&", "+"):
        return Edge("pause", position, position + 1, word, 0.7)
    single = {kind for kind, edges in kinds.items() if any(edge.end == position + 1 for edge in edges)}
    cost = max((_SKIP_COSTS.get(kind, 3.0) for kind in single), default=3.0)
    if "UNKNOWN" in single and word.endswith("ly"):
        cost = 1.0
    elif "UNKNOWN" in single and "VERB" not in single:
        follows_a_noun = position > 0 and lattice.at(position - 1, "NOUN", "DETERMINER")
        is_sent = position == 0 and lattice.at(1, "PREPOSITION")  # "forklift to the store"
        cost = 7.5 if (follows_a_noun or is_sent) and not word.endswith(("ing", "ed")) else _MINOR_SKIP
    return Edge("skip", position, position + 1, word, cost)
