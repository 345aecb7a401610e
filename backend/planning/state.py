"""A scene as the domain's atoms see it. A step costs what it changes, whatever the size of the scene."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from backend.messages.scene import Hand, Placement, Portal, PortalKind, Robot, Scene, Thing
from backend.planning.formula import Key, Literal, fact
from backend.planning.schema import Domain
from backend.world.taxonomy import taxonomy

PLACEMENTS = ("isOnFloorOf", "isInsideOf", "isOntopOf")
LINKS = {"isDoorOf": PortalKind.DOOR, "isOpeningOf": PortalKind.OPENING, "isStairsOf": PortalKind.STAIRS}
RESTING = (Placement.INSIDE, Placement.ON_TOP)


class State:
    """A scene and what has changed in it since. Never altered once made."""

    __slots__ = ("changed", "domain", "extra", "origin", "portals", "robot", "settled")

    def __init__(self, scene: Scene, domain: Domain) -> None:
        self.origin = scene
        self.domain = domain
        self.robot: Robot = scene.robot
        self.portals: dict[str, Portal] = scene.portals
        self.extra: frozenset[Key] = scene.extra
        self.changed: dict[str, Thing] = {}
        self.settled: dict[
            Key, bool
        ] = {}  # derived atoms that no action can change, shared with the states that follow

    def thing(self, thing: str) -> Thing:
        return self.changed.get(thing) or self.origin.things[thing]

    def is_thing(self, entity: str) -> bool:
        return entity in self.origin.things

    def children(self, parent: str) -> list[str]:
        stayed = [child for child in self.origin.children(parent) if child not in self.changed]
        return stayed + [thing.id for thing in self.changed.values() if thing.parent == parent]

    def contents(self, parent: str) -> Iterator[str]:
        for child in self.children(parent):
            yield child
            yield from self.contents(child)

    def cover(self, thing: str) -> list[str]:
        """What lies directly on a thing."""
        return [child for child in self.children(thing) if self.thing(child).placement is Placement.ON_TOP]

    def holders(self, thing: str) -> Iterator[Thing]:
        inner = self.thing(thing)
        while inner.placement in RESTING:
            inner = self.thing(inner.parent)
            yield inner

    def enclosures(self, thing: str) -> list[Thing]:
        """The holders that must be open for a thing to be reached."""
        chain = [self.thing(thing), *self.holders(thing)]
        return [outer for inner, outer in pairwise(chain) if inner.placement is Placement.INSIDE]

    def place_of(self, entity: str) -> str:
        while entity in self.origin.things:
            entity = self.thing(entity).parent
        return self.robot.place if entity == self.robot.id else entity

    def spot(self, thing: str) -> Literal | None:
        """Where a thing rests, unless it is held."""
        found = self.thing(thing)
        return None if found.placement is Placement.HELD else fact(found.placement.value, thing, found.parent)

    def load_of(self, thing: str) -> str:
        """What is lifted to move a thing: itself, or if it is fixed, the innermost movable thing that holds it."""
        return next((outer.id for outer in (self.thing(thing), *self.holders(thing)) if outer.is_movable), thing)

    def held(self) -> list[str]:
        return list(dict.fromkeys(hand.holds for hand in self.robot.hands if hand.holds is not None))

    def kind(self, entity: str) -> str:
        """Its built-in type, or "" if the scene has no such entity."""
        if entity in self.origin.things:
            return "Artifact"
        if entity in self.origin.spaces:
            return "Space"
        if entity in self.portals:
            return self.portals[entity].kind.value
        if entity == self.robot.id:
            return "Robot"
        if any(hand.id == entity for hand in self.robot.hands):
            return "Hand"
        return "Affordance" if entity in self.domain.constants else ""

    def is_a(self, entity: str, wanted: str) -> bool:
        """A type of the user's own names a category, and covers the narrower ones."""
        kind = self.kind(entity)
        if self.domain.is_a(kind, wanted):
            return True
        if kind not in ("Artifact", "Space") or self.domain.supertypes.get(wanted) != kind:
            return False
        return _is_of(wanted, (self.origin.things.get(entity) or self.origin.spaces[entity]).category)

    def entities(self, wanted: str) -> Iterator[str]:
        hands = [hand.id for hand in self.robot.hands]
        families = self.domain.supertypes
        for kind, ids in (
            ("Robot", [self.robot.id]),
            ("Hand", hands),
            ("Affordance", self.domain.constants),
            ("Space", self.origin.spaces),
            ("Artifact", self.origin.things),
        ):
            if self.domain.is_a(kind, wanted) or families.get(wanted) == kind:
                yield from (entity for entity in ids if self.is_a(entity, wanted))
        if self.domain.is_a("Portal", wanted) or families.get(wanted) == "Portal":
            yield from (portal for portal in self.portals if self.is_a(portal, wanted))

    def holds(self, key: Key) -> bool:
        """Whether an atom of a stated predicate is true."""
        test = _TESTS.get(key[0])
        return test(self, *key) if test else key in self.extra

    def fillers(self, key: Key, hole: int) -> Iterable[str]:
        """The entities that make an atom true when put at position `hole` of its key."""
        predicate = key[0]
        if predicate in PLACEMENTS:
            if hole == 1:
                return [child for child in self.children(key[2]) if self.thing(child).placement == predicate]
            thing = self.changed.get(key[1]) or self.origin.things.get(key[1])
            return (thing.parent,) if thing and thing.placement == predicate else ()
        if predicate not in _TESTS:
            rest = key[:hole] + key[hole + 1 :]
            return sorted(a[hole] for a in self.extra if len(a) == len(key) and a[:hole] + a[hole + 1 :] == rest)
        if predicate == "isNear" and hole == 2:
            return sorted(self.robot.near)
        if predicate in LINKS and hole == 2:
            portal = self.portals.get(key[1])
            return portal.spaces if portal and portal.kind is LINKS[predicate] else ()
        return [e for e in self._candidates(key, hole) if self.holds((*key[:hole], e, *key[hole + 1 :]))]

    def _candidates(self, key: Key, hole: int) -> Iterable[str]:
        predicate, kind = key[0], self.domain.predicates[key[0]].parameters[hole - 1].type
        if kind == "Hand":
            return [hand.id for hand in self.robot.hands]
        if kind == "Robot":
            return (self.robot.id,)
        if predicate == "robotIsInSpace":
            return (self.robot.place,)
        if predicate == "holds":
            return self.held()
        return self.entities(kind)

    def after(self, added: list[Key], deleted: list[Key]) -> State:
        """A thing's place and the robot's change by what is added; `isEmpty` follows from `holds`."""
        state = State(self.origin, self.domain)
        state.settled = self.settled
        state.robot, state.portals, state.extra, state.changed = self.robot, self.portals, self.extra, self.changed
        for value, keys in ((False, deleted), (True, added)):
            if near := {key[2] for key in keys if key[0] == "isNear"}:
                state.robot = replace(state.robot, near=state.robot.near | near if value else state.robot.near - near)
            for key in keys:
                if key[0] != "isNear":
                    state._set(key, value)
        return state

    def _set(self, key: Key, value: bool) -> None:
        robot = self.robot
        match key:
            case ("robotIsInSpace", _, place):
                self.robot = replace(robot, place=place, pose=None) if value else robot
            case ("holds", hand, thing) if value or self.holds(key):
                hands = tuple(Hand(hand, thing if value else None) if h.id == hand else h for h in robot.hands)
                self.robot = replace(robot, hands=hands)
                if value:
                    self._put(thing, Placement.HELD, robot.id)
            case ("isOnFloorOf" | "isInsideOf" | "isOntopOf", thing, parent) if value:
                self._put(thing, Placement(key[0]), parent)
            case ("isOpen", thing):
                self.changed = self.changed | {thing: replace(self.thing(thing), is_open=value)}
            case ("isSwitchedOn", thing):
                self.changed = self.changed | {thing: replace(self.thing(thing), is_on=value)}
            case ("doorIsOpen", door) if door in self.portals:
                self.portals = self.portals | {door: replace(self.portals[door], is_open=value)}
            case ("isLocked", door) if door in self.portals:
                self.portals = self.portals | {door: replace(self.portals[door], is_locked=value)}
            case (predicate, *_) if predicate not in _TESTS:
                self.extra = self.extra | {key} if value else self.extra - {key}

    def _put(self, thing: str, placement: Placement, parent: str) -> None:
        self.changed = self.changed | {thing: replace(self.thing(thing), placement=placement, parent=parent)}

    def scene(self) -> Scene:
        """Whatever has moved, with its contents, keeps its size and loses its coordinates."""
        origin = self.origin
        moved = [x for x, thing in self.changed.items() if _spot(thing) != _spot(origin.things[x])]
        stale = {x: self.thing(x).unplaced() for load in moved for x in (load, *self.contents(load))}
        scene = origin.updated((self.changed | stale).values(), self.changed_portals(), self.robot)
        return scene if self.extra == origin.extra else replace(scene, extra=self.extra)

    def changed_portals(self) -> list[Portal]:
        if self.portals is self.origin.portals:
            return []
        return [portal for portal in self.portals.values() if portal is not self.origin.portals[portal.id]]


def _spot(thing: Thing) -> tuple[Placement, str]:
    return thing.placement, thing.parent


def _is_of(kind: str, category: str) -> bool:
    concept = taxonomy().classify(category)
    names = {category, *(taxonomy().ancestors(concept) if concept else ())}
    return _squeezed(kind) in map(_squeezed, names)


def _squeezed(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def _placed(state: State, predicate: str, thing: str, parent: str) -> bool:
    found = state.changed.get(thing) or state.origin.things.get(thing)
    return found is not None and found.parent == parent and found.placement == predicate


def _linked(state: State, predicate: str, portal: str, space: str) -> bool:
    found = state.portals.get(portal)
    return found is not None and found.kind is LINKS[predicate] and space in found.spaces


_TESTS: dict[str, Callable[..., bool]] = {
    "=": lambda s, _, a, b: a == b,
    "hasHand": lambda s, _, r, h: r == s.robot.id and any(hand.id == h for hand in s.robot.hands),
    "affords": lambda s, _, x, a: s.is_thing(x) and a in s.thing(x).affordances,
    "isLocked": lambda s, _, p: p in s.portals and s.portals[p].is_locked,
    "robotIsInSpace": lambda s, _, r, place: s.robot.place == place and r == s.robot.id,
    "isNear": lambda s, _, r, x: x in s.robot.near and r == s.robot.id,
    "holds": lambda s, _, h, x: Hand(h, x) in s.robot.hands,
    "isEmpty": lambda s, _, h: Hand(h) in s.robot.hands,
    "isOpen": lambda s, _, x: s.is_thing(x) and s.thing(x).is_open,
    "isSwitchedOn": lambda s, _, x: s.is_thing(x) and s.thing(x).is_on,
    "doorIsOpen": lambda s, _, p: p in s.portals and s.portals[p].is_open,
    **dict.fromkeys(PLACEMENTS, _placed),
    **dict.fromkeys(LINKS, _linked),
}
