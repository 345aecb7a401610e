"""The search for the likeliest bags of parts that cover a stretch of a sentence."""

from collections.abc import Iterator
from operator import itemgetter

from backend.language.clauses.frames import MINOR_SKIP, Construction
from backend.language.tagging.opinion import Opinion, Role
from backend.language.words.lattice import Edge, Lattice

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
    **dict.fromkeys(("NEVER", "AVOID"), 12.0),
    **dict.fromkeys(("EXCEPT", "ID", "LETTER"), 9.0),
    **dict.fromkeys(("NOUN", "PORTAL"), 8.0),
    "STOREY": 7.0,
    **dict.fromkeys(("NAME", "NUMBER", "STATE", "COLOUR", "MATERIAL", "RANK"), 6.0),
    **dict.fromkeys(("VERB", "MUST"), 5.5),
    **dict.fromkeys(("BE", "LINK"), 5.0),
}
_TELLING = (
    "NOUN",
    "ID",
    "PORTAL",
    "STOREY",
    "STATE",
    "COLOUR",
    "NEVER",
    "CONJUNCTION",
    "LINK",
    "PLEASE",
    "NUMBER",
    "ONE",
)

Bag = tuple[float, tuple[Edge, ...], tuple[str, ...]]  # its cost, its parts and their kinds


class Bags:
    """The cheapest ways to cover stretches of a sentence with one construction's parts."""

    def __init__(self, lattice: Lattice, opinion: Opinion, construction: Construction, beam: int) -> None:
        self.construction, self._lattice, self._opinion, self._beam = construction, lattice, opinion, beam
        self._allows = {**_EVERYWHERE, **construction.allows}
        self._steps: dict[int, list[tuple[Edge, float, int]]] = {}
        triggers = construction.triggers
        self._triggers = [at for at, kinds in enumerate(lattice.edges) if not kinds.keys().isdisjoint(triggers)]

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
            if position == ends[-1]:
                return
            for edge, extra, most in self._steps_at(position):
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
    """An edge that steps over one word: the more the word could mean, the dearer."""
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
        cost = 7.5 if (follows_a_noun or is_sent) and not word.endswith(("ing", "ed")) else MINOR_SKIP
    return Edge("skip", position, position + 1, word, cost)
