"""The slice of a scene that a stage needs: a few things, the places to stop at, and the actions on them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, pairwise, product
from typing import NamedTuple

from backend.messages.scene import Placement, PortalKind
from backend.planning.custom import achievers, prerequisites
from backend.planning.domain import built_in
from backend.planning.errand import Stage, containers_of, is_about_robot, load_of, things_of
from backend.planning.formula import Literal, fact, literals, required
from backend.planning.grounding import Binding, Grounder
from backend.planning.house import House
from backend.planning.limits import Grip, Limits
from backend.planning.parking import Parking
from backend.planning.roads import Path, closed_along
from backend.planning.schema import Action
from backend.planning.state import State

SWITCHES = {"isOpen": ("open", "close"), "isSwitchedOn": ("power-on", "power-off")}
PLACING = {"isOnFloorOf": "place-to-location", "isInsideOf": "place-in", "isOntopOf": "place-on"}
GRIPS = {1: "one-hand", 2: "two-hands"}
WIDE_CHOICES = 3


class Setting(NamedTuple):
    """What all the stages of one attempt share."""

    limits: Limits
    house: House
    parking: Parking


class Candidate(NamedTuple):
    """A ground action worth trying."""

    action: str
    args: tuple[str, ...]
    place: str | None = None  # the only place where it can apply, if that is known
    also: tuple[Literal, ...] = ()  # added to its precondition


class Slice:
    def __init__(self, state: State, stage: Stage, setting: Setting) -> None:
        self.state, self.stage, self.roads = state, stage, setting.limits.roads
        self.limits, self.house, self._parking = setting
        self.things: dict[str, None] = {}
        self.movers: dict[str, dict[Literal, None]] = {}  # each with the spots where it may be put
        self.stops: dict[str, None] = {state.robot.place: None}
        self.keep = list(stage.keep)
        self.routes: dict[tuple[str, str], list[Path]] = {}
        self._others: dict[Candidate, None] = {}
        self._wanted: set[Literal] = set()
        self._now = Grounder(state)
        self._gather()
        self._lay_routes()

    def candidates(self) -> Iterator[Candidate]:
        """All but the moves and the opening of doors on the way, which follow the routes."""
        robot = self.state.robot.id
        for thing in self.things:
            for place in self._sites(thing):
                yield Candidate("access", (robot, thing, place), place)
        for load, spots in self.movers.items():
            for grip, also in self._grips(load):
                yield Candidate(f"pick-{GRIPS[len(grip)]}", (robot, *grip, load), also=also)
                yield from (self._placing(grip, spot) for spot in spots)
        yield from self._others

    def ways(self) -> dict[str, list[Path]]:
        """The routes, cut at every stop, by where they start."""
        found: dict[str, dict[Path, None]] = {stop: {} for stop in self.stops}
        for path in dict.fromkeys(path for paths in self.routes.values() for path in paths):
            for first, last in pairwise(index for index, place in enumerate(path) if place in self.stops):
                found[path[first]][path[first : last + 1]] = None
        return {stop: list(paths) for stop, paths in found.items()}

    def fills_hands(self) -> bool:
        return sum(map(self.limits.width, self.movers)) >= len(self.state.robot.hands)

    def _placing(self, grip: Grip, spot: Literal) -> Candidate:
        """Nothing is put in or on what the robot holds, if there is any other way."""
        robot, target = self.state.robot.id, spot.args[1]
        action, args = f"{PLACING[spot.predicate]}-{GRIPS[len(grip)]}", (robot, *grip, *spot.args)
        if target in self.movers and not self.stage.wide:
            return Candidate(action, args, also=(fact("carries", robot, target).negated(),))
        return Candidate(action, args, target if spot.predicate == "isOnFloorOf" else None)

    def _sites(self, thing: str) -> list[str]:
        """Everywhere that a thing may come to rest, by its own moves or those of what it is in or on."""
        chain = [thing]
        for entity in chain:  # it grows
            if self.state.is_thing(entity):
                parents = (self.state.thing(entity).parent, *(spot.args[1] for spot in self.movers.get(entity, ())))
                chain += [parent for parent in dict.fromkeys(parents) if parent not in chain]
        return list(dict.fromkeys(self.state.place_of(entity) for entity in chain))

    def _grips(self, load: str) -> Iterator[tuple[Grip, tuple[Literal, ...]]]:
        """Where it cannot matter which hand lifts a thing, the first free one does."""
        grips = self.limits.grips(load)
        grips = [grip for grip in grips if len(grip) == len(grips[0])]
        alike = not self.limits.names_hands and all(part.predicate not in ("holds", "isEmpty") for part in self._wanted)
        if alike and len(self.movers) == 1:
            grips = grips[:1]
        current = tuple(hand.id for hand in self.state.robot.hands if hand.holds == load)
        for index, grip in enumerate(dict.fromkeys((*grips, current) if current else grips)):
            earlier = grips[:index] if alike and len(grip) == 1 else []
            yield grip, tuple(fact("isEmpty", other[0]).negated() for other in earlier)

    def _gather(self) -> None:
        for errand in self.stage.errands:
            for literal in errand.literals:
                if len(errand.literals) == 1 or not errand.wait or self._is_work(literal):
                    self._want(literal)
        for load in self.state.held():
            self._move(load, None)
        for literal in self.stage.keep:
            if is_about_robot(literal) or not self._now.holds(literal):
                self._want(literal)
        for literal in self.stage.keep:
            if load_of(self.state, literal) in self.movers:
                self._want(literal)
        if self.stage.wide:
            self._widen()

    def _is_work(self, literal: Literal) -> bool:
        return load_of(self.state, literal) is None or not self._now.holds(literal)

    def _widen(self) -> None:
        """Add what the constraints speak of, the targets that could themselves be moved, and the next rooms."""
        state = self.state
        inside = {thing for load in self.movers for thing in state.contents(load)}
        bearing = [part for part in required(self.limits.always) if inside.intersection(part.args)]
        for literal in (*bearing, *literals(self.limits.conditional)):
            if all(map(state.kind, literal.args)) and literal.predicate != "robotIsInSpace":
                self._want(literal, borrowed=literal not in bearing)
        for target in [spot.args[1] for spots in self.movers.values() for spot in spots]:
            if state.is_thing(target) and state.thing(target).is_movable:
                self._move(target, state.spot(target))
        for thing in [thing for load in self.movers for thing in state.contents(load)]:
            if state.thing(thing).is_movable and state.thing(thing).placement is Placement.ON_TOP:
                self._move(thing, state.spot(thing))
        for stop in list(self.stops):
            self._stop_beside(stop)

    def _want(self, literal: Literal, *, borrowed: bool = False) -> None:
        if literal in self._wanted:
            return
        self._wanted.add(literal)
        state = self.state
        for thing in things_of(state, literal):
            self._reach(thing)
        if load := load_of(state, literal):
            if borrowed and load not in self.movers and (origin := state.spot(load)):
                self.keep.append(origin)
                self._move(load, origin)
            self._move(load, self.stage.spot(state, literal))
        elif literal.predicate in SWITCHES:
            self._switch(literal.predicate, literal.args[0])
        elif literal.predicate == "doorIsOpen":
            self._work_door(literal.args[0])
        elif literal.predicate == "robotIsInSpace" and literal.positive:
            self._stop(literal.args[1])
        elif is_about_robot(literal) and not literal.positive:
            self._stop_beside(state.place_of(literal.args[1]))
        self._regress(literal)

    def _regress(self, literal: Literal) -> None:
        state, domain = self.state, self.state.domain
        if not domain.added:
            return
        if literal.predicate in domain.derived and literal.predicate not in built_in().derived:
            definition = domain.derived[literal.predicate]
            binding = dict(zip(definition.names, literal.args, strict=True))
            for part in prerequisites(state, definition.true if literal.positive else definition.false, binding):
                self._want(part)
        for action, found in achievers(state, self.roads, literal, WIDE_CHOICES if self.stage.wide else 1):
            self._add(action, found)

    def _add(self, action: Action, binding: Binding) -> None:
        args = tuple(binding[name] for name in action.names)
        bars = tuple(self.house.bars(action.name, args[-1]))
        self._others[Candidate(action.name, args, also=bars)] = None
        needs = (
            list(prerequisites(self.state, action.precondition, binding)) if action in self.state.domain.added else []
        )
        for literal in (*bars, *needs):
            if literal.predicate in ("isNear", "robotIsInSpace", "carries", "holds") or not self._now.holds(literal):
                self._want(literal, borrowed=True)
        for door in (arg for arg in args if needs and arg in self.state.portals):
            self._stop_beside(door)

    def _reach(self, thing: str) -> None:
        if thing in self.things:
            return
        self.things[thing] = None
        self._stop(self.state.place_of(thing))
        for outer in self.state.holders(thing):
            self.things.setdefault(outer.id)
        self._open_for(fact("isNear", self.state.robot.id, thing))

    def _open_for(self, literal: Literal) -> None:
        for container in containers_of(self.state, literal):
            if self.state.thing(container).is_shut:
                self._switch("isOpen", container)

    def _switch(self, predicate: str, thing: str) -> None:
        for name in SWITCHES[predicate]:
            action = self.state.domain.actions[name]
            self._add(action, action.bind((self.state.robot.id, thing)))

    def _move(self, load: str, spot: Literal | None) -> None:
        self._reach(load)
        self.movers.setdefault(load, {})
        if spot is not None:
            self.movers[load][spot] = None
            target = spot.args[1]
            self._reach(target) if self.state.is_thing(target) else self._stop(target)
            self._open_for(spot)

    def _work_door(self, door: str) -> None:
        robot, portal = self.state.robot.id, self.state.portals.get(door)
        if portal and portal.kind is PortalKind.DOOR:
            for place in (door, *portal.spaces):
                self._stop(place)
            self._others[Candidate("open-door", (robot, door), door)] = None
            self._others[Candidate("close-door", (robot, door))] = None
            if portal.is_locked:
                self._want(fact("isLocked", door).negated())

    def _stop(self, place: str) -> None:
        if place not in self.roads.no_go:
            self.stops.setdefault(place)

    def _stop_beside(self, place: str) -> None:
        scene = self.state.origin
        for portal in scene.portals_of(place) or [p for p in (scene.portals.get(place),) if p]:
            for space in portal.spaces if portal.id not in self.roads.no_go or portal.id == place else ():
                self._stop(space)

    def _lay_routes(self) -> None:
        """Between each two stops: the cheapest way, one through open doors, and one round what the goal watches."""
        full = self.fills_hands()
        watched = [*literals(self.limits.always), *(p for g in self.stage.guards for p in literals(g.condition))]
        wary = frozenset(part.args[-1] for part in watched if part.args and not self.state.is_thing(part.args[-1]))
        closed = frozenset(p.id for p in self.state.portals.values() if not p.is_open) if full else frozenset[str]()
        detours = list(dict.fromkeys((frozenset[str](), closed, wary, wary | closed)))
        busy = {self.state.place_of(thing) for thing in self.things} | {
            spot.args[1] for spots in self.movers.values() for spot in spots
        }
        barred = False
        main = list(self.stops)
        for start, end in combinations(main, 2):
            laden = full and (self.stage.wide or self.state.held() or busy.issuperset((start, end)))
            for path in self._connect(start, end, detours):
                barred |= self._stop_at_doors(path, laden=bool(laden))
        for start, end in product(main, list(self.stops)[len(main) :]):
            self._connect(start, end, detours[:1])
        if self.stage.wide or (full and (barred or self._others)):
            self._allow_putting_down()

    def _connect(self, start: str, end: str, detours: list[frozenset[str]]) -> list[Path]:
        best = self.roads.path(start, end)
        others = [self.roads.path(start, end, avoid) for avoid in detours if best and avoid.intersection(best[1:-1])]
        paths = [path for path in dict.fromkeys((best, *others)) if path]
        self.routes[start, end], self.routes[end, start] = paths, [path[::-1] for path in paths]
        return paths

    def _stop_at_doors(self, path: Path, *, laden: bool) -> bool:
        """Stop at the doors on a way that are to be closed again or unlocked, or that full hands cannot open."""
        doors = closed_along(self.state, path)
        for door in doors:
            if self.state.portals[door].is_locked or fact("doorIsOpen", door).negated() in self.keep:
                self._work_door(door)
            elif laden:
                self._others[Candidate("open-door", (self.state.robot.id, door), door)] = None
                for step in (step for step in pairwise(path) if door in step):
                    self.stops.update(dict.fromkeys(step))
        return laden and bool(doors)

    def _allow_putting_down(self) -> None:
        for load in list(self.movers):
            for space in [stop for stop in self.stops if stop in self.state.origin.spaces]:
                spots = [spot for spot in self._parking.spots(load, space) if self.limits.allow(spot)]
                for spot in (spots[:1] + spots[-1:]) if self.stage.wide else spots[:1]:
                    self._move(load, spot)
