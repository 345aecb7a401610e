"""Orders errands into trips of at most two loads, by cheapest insertion, and groups the trips into stages."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, permutations, product
from typing import NamedTuple

from backend.planning.deadline import Deadline
from backend.planning.errand import Errand, is_carrying, load_of, loads_of, spot_of
from backend.planning.formula import Literal
from backend.planning.grounding import Grounder
from backend.planning.limits import Limits
from backend.planning.roads import Path
from backend.planning.state import State

MOST_LOADS = 2
MOST_ERRANDS = 4
REVISIONS = 2
EXCHANGE_REACH = 6  # trips
SHARED_ACCESS = 1


class Trip(NamedTuple):
    errands: tuple[Errand, ...]
    path: Path  # only the places where something is done


def schedule(state: State, errands: Sequence[Errand], limits: Limits, deadline: Deadline) -> list[list[Errand]]:
    """The errands come in an order that respects `after`, and so do those of each stage."""
    if len(errands) < 2:
        return [list(errands)] if errands else []
    stages: list[list[Errand]] = []
    for trip in _Tour(state, errands, limits, deadline).trips():
        if stages and _fit_together(state, stages[-1], trip.errands):
            stages[-1] += trip.errands
        else:
            stages.append(list(trip.errands))
    return stages


def _fit_together(state: State, earlier: Sequence[Errand], later: Sequence[Errand]) -> bool:
    both = [*earlier, *later]
    covered = {p.args[1] for errand in earlier for p in errand.literals if p.predicate == "isOntopOf" and p.positive}
    return (
        len(both) <= MOST_ERRANDS
        and len(loads_of(state, both)) <= MOST_LOADS
        and not any(errand.wait for errand in both)
        and covered.isdisjoint(loads_of(state, later))
    )


class _Tour:
    def __init__(self, state: State, errands: Sequence[Errand], limits: Limits, deadline: Deadline) -> None:
        self._state = state
        self._errands = errands
        self._limits = limits
        self._deadline = deadline
        self._distance = cache(limits.roads.distance)
        self._rank = {errand.number: rank for rank, errand in enumerate(errands)}
        self._sites: dict[str, str] = {}  # where each load is after the errands so far
        self._now = Grounder(state)
        self._paths = {errand.number: self._path(errand) for errand in errands}
        self._light = {errand.number: load for errand in errands if (load := self._light_load(errand))}

    def trips(self) -> list[Trip]:
        trips: list[Trip] = []
        for errand in self._errands:
            self._insert(trips, errand)
        for _ in range(REVISIONS if len(self._errands) > 2 else 0):
            for errand in self._errands:
                trips = [kept for trip in trips for kept in self._without(trip, errand)]
                self._insert(trips, errand)
            self._exchange(trips)
        return trips

    def _exchange(self, trips: list[Trip]) -> None:
        """Let two full trips swap partners, which moving one errand at a time cannot achieve."""
        bound = {number for e in self._errands if e.after for number in (e.number, *e.after)}
        entries, exits = self._neighbours(trips)

        def length(index: int, trip: Trip) -> int:
            return self._length((entries[index], *trip.path, *exits[index + 1]))

        def best(index: int, *pair: Errand) -> Trip | None:
            return min(self._shared(*pair), key=lambda trip: length(index, trip), default=None)

        full = [index for index, trip in enumerate(trips) if len(trip.errands) == 2]
        for i, j in ((i, j) for rank, i in enumerate(full, 1) for j in full[rank : rank + EXCHANGE_REACH]):
            self._deadline.left()
            for (a, b), (c, d) in product(permutations(trips[i].errands), permutations(trips[j].errands)):
                if b.number in bound or c.number in bound or not (one := best(i, a, c)) or not (other := best(j, b, d)):
                    continue
                if length(i, one) + length(j, other) < length(i, trips[i]) + length(j, trips[j]):
                    changed = [*trips[:i], one, *trips[i + 1 : j], other, *trips[j + 1 :]]
                    if self._total(changed) < self._total(trips):
                        trips[:] = changed
                        entries, exits = self._neighbours(trips)
                        break

    def _total(self, trips: list[Trip]) -> int:
        return self._length((self._state.robot.place, *(place for trip in trips for place in trip.path)))

    def _path(self, errand: Errand) -> Path:
        places: list[str] = []
        for literal in errand.literals:
            load = load_of(self._state, literal)
            if load and (errand.wait or len(errand.literals) > 1) and not is_carrying(literal):
                continue
            if errand.after or load in self._sites or not self._now.holds(literal):
                places += self._carry(load, literal) if load else self._visit(literal)
        return tuple(places)

    def _carry(self, load: str, literal: Literal) -> list[str]:
        source, spot = self._site(load), spot_of(self._state, literal)
        self._sites[load] = self._site(spot.args[1]) if spot else source
        return [source, self._sites[load]]

    def _visit(self, literal: Literal) -> list[str]:
        state = self._state
        if literal.predicate == "doorIsOpen" and not literal.positive:
            return [min(state.portals[literal.args[0]].spaces, key=lambda s: self._distance(state.robot.place, s))]
        named = [arg for arg in literal.args if state.kind(arg) not in ("Robot", "Hand", "Affordance")]
        return [self._site(arg) for arg in named[:1] if literal.positive or literal.predicate != "robotIsInSpace"]

    def _site(self, entity: str) -> str:
        return self._sites.get(entity) or self._state.place_of(entity)

    def _light_load(self, errand: Errand) -> str | None:
        loads = loads_of(self._state, [errand])
        simple = len(errand.literals) == 1 and len(self._paths[errand.number]) == 2 and not errand.wait
        return loads[0] if simple and loads and self._limits.width(loads[0]) < self._limits.capacity else None

    def _without(self, trip: Trip, errand: Errand) -> list[Trip]:
        if all(other is not errand for other in trip.errands):
            return [trip]
        return [Trip((other,), self._paths[other.number]) for other in trip.errands if other is not errand]

    def _insert(self, trips: list[Trip], errand: Errand) -> None:
        """Among equally cheap positions the last wins, so that ties keep the goal's order; for closing, the first."""
        self._deadline.left()
        urgent = all(part.predicate == "isOpen" and not part.positive for part in errand.literals)
        entries, exits = self._neighbours(trips)
        best = (float("inf"), 0, 0, Trip((), ()))
        for begin, end, trip in self._options(trips, errand):
            old = trips[begin].path if end > begin else ()
            before, after = entries[begin], exits[end]
            extra = self._length((before, *trip.path, *after)) - self._length((before, *old, *after))
            extra -= SHARED_ACCESS * (end > begin)
            if extra < best[0] or (extra == best[0] and not urgent):
                best = (extra, begin, end, trip)
        trips[best[1] : best[2]] = [best[3]]

    def _neighbours(self, trips: list[Trip]) -> tuple[list[str], list[Path]]:
        """For each gap between trips, where the robot comes from and where it goes next."""
        entries, exits = [self._state.robot.place], list[Path]([()])
        for trip, backward in zip(trips, reversed(trips), strict=True):
            entries.append(trip.path[-1] if trip.path else entries[-1])
            exits.append(backward.path[:1] or exits[-1])
        return entries, exits[::-1]

    def _options(self, trips: list[Trip], errand: Errand) -> Iterator[tuple[int, int, Trip]]:
        """Each is a trip with the errand in it, and the slice of `trips` that it replaces."""
        path = self._paths[errand.number]
        earlier = [i for i, trip in enumerate(trips) for other in trip.errands if other.number in errand.after]
        later = [i for i, trip in enumerate(trips) for other in trip.errands if errand.number in other.after]
        first, last = max(earlier, default=-1), min(later, default=len(trips))
        for index in range(max(first, 0), last + 1):
            if index > first:
                yield index, index, Trip((errand,), path)
            if errand.number in self._light and index < len(trips) and len(trips[index].errands) == 1:
                yield from ((index, index + 1, trip) for trip in self._shared(trips[index].errands[0], errand))

    def _shared(self, *pair: Errand) -> Iterator[Trip]:
        one, other = sorted(pair, key=lambda errand: self._rank[errand.number])
        loads = {self._light.get(errand.number) for errand in pair}
        ordered = one.number in other.after
        if None in loads or len(loads) == 1 or (ordered and not self._may_ride(one, other)):
            return
        (a, b), (c, d) = self._paths[one.number], self._paths[other.number]
        for path in ((a, c, b, d), (c, a, b, d), *(() if ordered else ((a, c, d, b), (c, a, d, b)))):
            yield Trip((one, other), path)

    def _may_ride(self, earlier: Errand, later: Errand) -> bool:
        """A thing that is carried into a room is in it, too early."""
        return later.literals[0].predicate != "isInSpace" and _fit_together(self._state, [earlier], [later])

    def _length(self, path: Path) -> int:
        return sum(self._distance(a, b) for a, b in pairwise(path))
