"""The search's heuristic: the handling that is left, plus the cheapest tour of the places where it is done.

It only guides. What is legal, and what it costs, comes from the domain.
"""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from backend.messages.scene import Affordance
from backend.planning.errand import is_carrying, load_of, things_of
from backend.planning.formula import Key, Literal, fact
from backend.planning.grounding import Grounder, Test, passes, union
from backend.planning.slicing import GRIPS, SWITCHES, Slice
from backend.planning.tour import Legs, Tour, Visit


class Need(NamedTuple):
    literal: Literal
    test: Test
    done: int = 0  # the bit of its errand; none if it is to hold at the end
    after: int = 0  # the bits of the errands that come first


class Estimate:
    def __init__(self, piece: Slice, grounder: Grounder, needs: list[Need]) -> None:
        self.piece, self.needs, self.bits = piece, needs, grounder.bits
        self.spots: dict[str, list[tuple[int, Literal]]] = defaultdict(list)
        self._places: dict[int, str] = {}
        self._doors = self._near = 0
        for key, bit in self.bits.items():
            if key[0] == "robotIsInSpace":
                self._places[bit] = key[2]
            elif key[0] == "doorIsOpen":
                self._doors |= bit
            elif key[0] == "isNear":
                self._near |= bit
            elif key[0] in ("isOnFloorOf", "isInsideOf", "isOntopOf"):
                self.spots[key[1]].append((bit, fact(*key)))
        self._place = sum(self._places)
        watched = union(self.bits.get(need.literal.key, 0) for need in needs)
        self._fleeting = self._place | self._near | (self._doors & ~watched)
        self._legs = Legs(piece, self.bits)
        self._outlooks: dict[int, _Outlook] = {}

    def place(self, bits: int) -> str:
        return self._places[bits & self._place]

    def __call__(self, bits: int) -> int:
        outlook = self._outlooks.get(bits & ~self._fleeting)
        if outlook is None:
            outlook = self._outlooks[bits & ~self._fleeting] = _Outlook(self, bits, self._legs)
        accesses = sum(1 for near in outlook.stations.values() if bits & near != near or not near)
        return outlook.work + accesses + outlook.tour.cost(self._places[bits & self._place], bits & self._doors)


class _Outlook:
    """The work left in one arrangement of things, found by meeting each need in turn."""

    def __init__(self, estimate: Estimate, bits: int, legs: Legs) -> None:
        self._piece, self._state, self._bit = estimate.piece, estimate.piece.state, estimate.bits
        self._bits = bits
        self._spots: dict[str, Literal | None] = {
            load: next((spot for bit, spot in estimate.spots[load] if bits & bit), None) for load in self._piece.movers
        }
        held = sum(self._piece.limits.width(load) for load, spot in self._spots.items() if spot is None)
        self._values: dict[Key, bool] = {}
        self._moved: set[str] = set()
        self._involving: dict[str, int] = defaultdict(int)  # for each thing, the visits so far
        self._visits: list[Visit] = []
        self.work = 0
        self.stations: dict[str, int] = defaultdict(int)  # what to access, and the bits that show it is not needed
        finishing: dict[int, int] = defaultdict(int)
        for need in estimate.needs:
            if not bits & need.done:
                count = len(self._visits)
                earlier = union(visits for done, visits in finishing.items() if done & need.after)
                self._meet(need, earlier)
                finishing[need.done] |= earlier | (1 << len(self._visits)) - (1 << count)
        self.tour = Tour(self._visits, held, legs)

    def _meet(self, need: Need, earlier: int) -> None:
        literal = need.literal
        if load := load_of(self._state, literal):
            self._carry(load, need, earlier)
        elif literal.predicate in SWITCHES:
            self._switch(literal.key, literal.positive, earlier)
        elif literal.predicate == "doorIsOpen":
            self._door(literal, earlier)
        elif literal.predicate in ("robotIsInSpace", "isNear"):
            if literal.positive:
                everything = (1 << len(self._visits)) - 1
                self._visit(self._place_of(literal.args[1]), 0, earlier if need.done else everything)
        elif not passes(need.test, self._bits) and literal.key not in self._values:
            self._values[literal.key] = literal.positive
            for thing in things_of(self._state, literal)[:1]:
                self._visit(self._place_of(thing), 0, earlier)

    def _carry(self, load: str, need: Need, earlier: int) -> None:
        literal, spot = need.literal, self._piece.stage.spot(self._state, need.literal)
        if load not in self._spots or (spot is None and not is_carrying(literal)) or self._is_met(load, need, spot):
            return
        width = self._piece.limits.width(load)
        cost = self._state.domain.actions[f"pick-{GRIPS[width]}"].cost
        self._moved.add(load)
        if self._spots[load] is not None:
            self._handle(load, cost, 0 if spot else earlier, change=width)
        if spot is not None and spot.predicate == "isOnFloorOf":
            self._involving[load] |= self._visit(spot.args[1], cost, earlier | self._involving[load], change=-width)
        elif spot is not None:
            if spot.predicate == "isInsideOf":
                self._open(spot.args[1])
            self._involving[load] |= self._handle(spot.args[1], cost, earlier | self._involving[load], change=-width)
        self._spots[load] = spot

    def _is_met(self, load: str, need: Need, spot: Literal | None) -> bool:
        current, literal = self._spots[load], need.literal
        if current is None or is_carrying(literal):
            return current is None and is_carrying(literal)
        if literal.predicate == "isInSpace":
            return (self._place_of(load) == literal.args[1]) == literal.positive
        return current == spot if literal.positive else current != literal.negated()

    def _open(self, container: str) -> None:
        if Affordance.OPENABLE in self._state.thing(container).affordances:
            self._switch(("isOpen", container), True, 0)

    def _switch(self, key: Key, value: bool, earlier: int) -> None:
        if self._value(key) != value:
            action, thing = SWITCHES[key[0]][not value], key[1]
            self._values[key] = value
            for bar in self._piece.house.bars(action, thing):
                self._switch(bar.key, bar.positive, 0)
            self._handle(thing, self._state.domain.actions[action].cost, earlier, handy=True)

    def _door(self, literal: Literal, earlier: int) -> None:
        if self._value(literal.key) != literal.positive:
            door = literal.args[0]
            self._values[literal.key] = literal.positive
            places = (door,) if literal.positive else self._state.portals[door].spaces
            opens = self._bit.get(literal.key, 0) if literal.positive else 0
            self.work += 0 if opens else self._state.domain.actions["close-door"].cost
            self._involving[door] |= self._add(Visit(places, earlier | self._involving[door], 0, True, opens))

    def _handle(self, thing: str, cost: int, earlier: int, *, change: int = 0, handy: bool = False) -> int:
        """A visit to a thing, once whatever is around it is open."""
        holders = self._holders(thing)
        for spot in reversed(holders):
            if spot.predicate == "isInsideOf":
                self._open(spot.args[1])
        involved = [thing, *(spot.args[1] for spot in holders if spot.predicate == "isInsideOf")]
        if handy:
            earlier |= self._involving[thing]
        earlier |= union(self._involving[other] & self._handy() for other in involved)
        earlier |= self._involving[thing] if change > 0 else 0
        bit = self._visit(self._place_of(thing), cost, earlier, change=change, handy=handy)
        for other in involved:
            self._involving[other] |= bit
        station = holders[0].args[1] if holders and change > 0 else thing
        self.stations[station] |= self._bit.get(("isNear", self._state.robot.id, thing), 0)
        return bit

    def _handy(self) -> int:
        return sum(1 << index for index, visit in enumerate(self._visits) if visit.handy)

    def _visit(self, place: str | None, cost: int, earlier: int, *, change: int = 0, handy: bool = False) -> int:
        self.work += cost
        return self._add(Visit((place,) if place else (), earlier, change, handy))

    def _add(self, visit: Visit) -> int:
        self._visits.append(visit)
        return 1 << (len(self._visits) - 1)

    def _value(self, key: Key) -> bool:
        if key in self._values:
            return self._values[key]
        return bool(self._bits & self._bit[key]) if key in self._bit else self._state.holds(key)

    def _spot(self, thing: str) -> Literal | None:
        return self._spots[thing] if thing in self._spots else self._state.spot(thing)

    def _holders(self, thing: str) -> list[Literal]:
        """How a thing rests in or on others, innermost first."""
        chain: list[Literal] = []
        while (spot := self._spot(thing)) and spot.predicate != "isOnFloorOf" and spot not in chain:
            chain.append(spot)
            thing = spot.args[1]
        return chain

    def _place_of(self, entity: str) -> str | None:
        """None for what the robot carries."""
        if not self._state.is_thing(entity):
            return entity
        chain = self._holders(entity)
        spot = self._spot(chain[-1].args[1] if chain else entity)
        return spot.args[1] if spot and spot.predicate == "isOnFloorOf" else None
