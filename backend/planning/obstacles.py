"""Quick proofs that a literal cannot be made true, in the words that an operator needs."""

from __future__ import annotations

from msgspec import Struct

from backend.messages.scene import Affordance, PortalKind
from backend.planning.custom import achievers
from backend.planning.domain import built_in
from backend.planning.formula import Literal, fact
from backend.planning.grounding import Grounder
from backend.planning.limits import Limits
from backend.planning.roads import FAR, NOWHERE, Roads
from backend.planning.state import PLACEMENTS
from backend.planning.wording import Wording
from backend.world.processes import runs_a_cycle
from backend.world.prose import listed

TOGGLES = {"isOpen": Affordance.OPENABLE, "isSwitchedOn": Affordance.SWITCHABLE}
RECEIVES = {"isInsideOf": Affordance.CONTAINMENT, "isOntopOf": Affordance.SUPPORT}
MOST_NAMED = 4


class Obstacle(Struct, frozen=True):
    """Why there is no plan. The subgoals named are enough for that, though fewer may be."""

    cause: str
    subgoals: tuple[int, ...] = ()


class Survey:
    """Each method gives the cause that stands in the way, or "" if it knows of none."""

    def __init__(self, limits: Limits, words: Wording) -> None:
        self._limits = limits
        self._state = state = limits.start
        self._words = words
        self._name = words.names.of
        self._now = Grounder(state)
        effects = (effect.literal.predicate for action in state.domain.added for effect in action.effects)
        self._rules_changed = not (built_in().predicates.keys() - {"isLocked"}).isdisjoint(effects)

    def obstacle(self, literal: Literal) -> str:
        if missing := [arg for arg in literal.args if not self._state.kind(arg)]:
            return f"{self._name(missing[0])} is not in the building"
        if literal.predicate == "doorIsOpen" and self._state.kind(literal.args[0]) != PortalKind.DOOR:
            return f"{self._name(literal.args[0])} is not a door, so it cannot be opened or closed"
        if not self._limits.allow(literal):
            return self._forbidden(literal)
        if self._now.holds(literal):
            return ""
        domain = self._state.domain
        if literal.predicate not in domain.fluents and literal.predicate not in domain.derived:
            return f"{self._words.statement(literal.negated())}, and none of the robot's actions can change that"
        if literal.predicate in domain.fluents and literal.predicate not in built_in().fluents:
            return self._unequipped(literal)
        return "" if self._rules_changed else self._physical(literal)

    def _unequipped(self, literal: Literal) -> str:
        """For a predicate that only the user's own actions change."""
        if any(achievers(self._state, self._limits.roads, literal, 1)):
            return ""
        added = self._state.domain.added
        names = [f"“{a.name}”" for a in added if any(e.literal.predicate == literal.predicate for e in a.effects)]
        return (
            f"{self._words.statement(literal.negated())}, and nothing in reach lets {listed(names, 'or')} change that"
        )

    def _forbidden(self, literal: Literal) -> str:
        if literal.predicate == "robotIsInSpace" and literal.positive:
            return f"the robot must keep out of {self._name(literal.args[1])}"
        rule = self._limits.fixed.against(literal) or self._limits.conditional
        return f"it cannot be that {self._words.statement(literal)} if at all times {self._words.statement(rule)}"

    def _physical(self, literal: Literal) -> str:
        match literal.key:
            case ("robotIsInSpace", _, place) if literal.positive:
                return self._way(place)
            case ("isNear", _, thing) if literal.positive:
                return self._way(thing)
            case ("carries" | "holds", _, thing) if literal.positive:
                return self._lift(thing)
            case ("doorIsOpen", door):
                return self._door(door, opening=literal.positive)
            case ("isOpen" | "isSwitchedOn", thing):
                return self._lacks(thing, TOGGLES[literal.predicate]) or self._reach(thing)
            case ("isInSpace", thing, place):
                load = self._state.load_of(thing)
                if not literal.positive:
                    return self._lift(load) or self._elsewhere(place)
                return self._lift(load) or self._way(place) or self._carry(load, place)
            case (predicate, thing, target) if predicate in PLACEMENTS:
                return self._lift(thing) or (self._receive(predicate, thing, target) if literal.positive else "")
        return ""

    def _lacks(self, thing: str, affordance: Affordance) -> str:
        affords = fact("affords", thing, affordance.value)
        return "" if self._now.holds(affords) else self._words.statement(affords.negated())

    def _lift(self, thing: str) -> str:
        state, limits, name = self._state, self._limits, self._name
        if thing in state.held():
            return ""
        if not state.thing(thing).is_movable:
            return f"{name(thing)} is fixed in place or too heavy, so the robot cannot move it"
        if not limits.allow(fact("carries", state.robot.id, thing)):
            return f"the robot may not pick up or move {name(thing)}"
        if not limits.grips(thing):
            if limits.width(thing) == 1 or not limits.hands:
                return f"the robot has no hand that it may use to lift {name(thing)}"
            has = "has only one" if len(state.robot.hands) == 1 else "may use only one"
            return f"{name(thing)} takes both hands to lift, and the robot {has} hand"
        for above in state.cover(thing):
            if cause := self._lift(above):
                return f"{name(above)} lies on {name(thing)}, and {cause}"
        if state.place_of(thing) in limits.no_go_with(thing):
            return f"the robot may not carry {name(thing)} in {name(state.place_of(thing))}, where it is"
        return self._reach(thing)

    def _receive(self, predicate: str, thing: str, target: str) -> str:
        if predicate not in RECEIVES:
            return self._way(target) or self._carry(thing, target)
        if thing == target:
            return f"{self._name(thing)} cannot be put in or on itself"
        opened = self._open(target) if predicate == "isInsideOf" else ""
        return self._lacks(target, RECEIVES[predicate]) or self._reach(target) or opened or self._carry(thing, target)

    def _carry(self, load: str, target: str) -> str:
        """The way on from the load: the robot may be barred from its own start, or from a place while laden."""
        state, name = self._state, self._name
        source, place, no_go = state.place_of(load), state.place_of(target), self._limits.no_go_with(load)
        if state.is_thing(target) and state.thing(state.load_of(target)).is_movable:  # it might be fetched instead
            return ""
        if place in no_go:
            return f"the robot may not carry {name(load)} in {name(place)}"
        if self._limits.roads.path(place, source, no_go - {source}) or source in self._limits.roads.no_go:
            return ""
        return f"every route from {name(load)} to {name(place)} {self._blocked(source, place, no_go)}"

    def _elsewhere(self, place: str) -> str:
        spaces = self._state.origin.spaces
        if any(other in spaces and other != place for other in self._limits.roads.distances(place)):
            return ""
        return f"there is no other room that the robot can reach from {self._name(place)}"

    def _reach(self, thing: str) -> str:
        if not self._limits.allow(fact("isNear", self._state.robot.id, thing)):
            return f"the robot must keep away from {self._name(thing)}"
        for container in self._state.enclosures(thing):
            if cause := self._open(container.id):
                return f"{self._name(thing)} is in {self._name(container.id)}, and {cause}"
        return self._way(thing)

    def _open(self, container: str) -> str:
        thing, name, allow = self._state.thing(container), self._name(container), self._limits.allow
        if thing.is_shut and not allow(fact("isOpen", container)):
            return f"{name} must stay closed"
        if thing.is_shut and runs_a_cycle(thing.category) and not allow(fact("isSwitchedOn", container).negated()):
            return f"{name} must stay on, and it may not be opened while it runs"
        return ""

    def _door(self, door: str, *, opening: bool) -> str:
        portal = self._state.portals[door]
        causes = [self._way(place) for place in ((door,) if opening else (*portal.spaces, door))]
        return causes[0] if all(causes) else ""

    def _way(self, entity: str) -> str:
        state, roads, name = self._state, self._limits.roads, self._name
        place = state.place_of(entity)
        goal = name(place) if place == entity else f"{name(entity)} in {name(place)}"
        if entity in state.held():
            return ""
        if place in roads.no_go:
            where = "" if place == entity else f"{name(entity)} is in {name(place)}, and "
            return f"{where}the robot must keep out of {name(place)}"
        if roads.distance(state.robot.place, place) < FAR:
            return ""
        if place in state.portals and state.portals[place].is_barred:
            return f"{name(place)} is locked"
        if not Roads(state, NOWHERE, unlocked=True).path(state.robot.place, place):
            return f"no door, opening or stairs lead from where the robot is to {goal}"
        return f"every route to {goal} {self._blocked(state.robot.place, place, NOWHERE)}"

    def _blocked(self, start: str, end: str, also: frozenset[str]) -> str:
        """Names a cut: the first barred place on the best way, then on the best way round that, and so on."""
        state, no_go = self._state, self._limits.roads.no_go | also
        unbarred, found = Roads(state, NOWHERE, unlocked=True), list[str]()
        while len(found) <= MOST_NAMED and (path := unbarred.path(start, end, frozenset(found))):
            barred = [p for p in path[1:] if p in no_go or (p in state.portals and state.portals[p].is_barred)]
            if not barred:
                return f"starts with {self._name(start)}, which is locked"
            found.append(barred[0])
        ways = [f"{self._name(p)}, which is {'off limits' if p in no_go else 'locked'}" for p in found[:MOST_NAMED]]
        return f"passes through {', or '.join(ways + ['somewhere else that is barred'] * (len(found) > MOST_NAMED))}"
