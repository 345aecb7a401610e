"""A scene as stated facts, and back, without loss."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

from backend.messages.change import Change, Fact
from backend.messages.scene import Affordance, Placement, Portal, PortalKind, Robot, Scene, Space, Thing
from backend.world.assembly import Assembly
from backend.world.ordering import natural
from backend.world.schema import AFFORDS, KINDS, ORDER, ORDERING, PORTAL_OF, TYPE

Entity = TypeVar("Entity")
_STATES = {Affordance.OPENABLE: "isOpen", Affordance.SWITCHABLE: "isSwitchedOn"}


def facts_of(scene: Scene) -> frozenset[Fact]:
    facts = [*_building(scene), *_robot(scene.robot)]
    facts += [fact for space in scene.spaces.values() for fact in _space(space)]
    facts += [fact for portal in scene.portals.values() for fact in _portal(portal)]
    facts += [fact for thing in scene.things.values() for fact in _thing(thing)]
    return frozenset(facts)


def scene_of(facts: Iterable[Fact]) -> Scene:
    """Entities come in the natural order of their ids. Raises `InconsistentError`, with every fault."""
    return Assembly(frozenset(facts)).scene()


def difference(before: Scene, after: Scene) -> Change:
    """The change that turns one scene into the other."""
    old, new = _unshared(before, after), _unshared(after, before)
    return Change(add=new - old, remove=old - new)


def _unshared(scene: Scene, other: Scene) -> frozenset[Fact]:
    return frozenset(
        (
            *_building(scene),
            *_robot(scene.robot),
            *_of_changed(scene.spaces, other.spaces, _space),
            *_of_changed(scene.portals, other.portals, _portal),
            *_of_changed(scene.things, other.things, _thing),
        )
    )


def _of_changed(
    mine: Mapping[str, Entity], theirs: Mapping[str, Entity], describe: Callable[[Entity], Iterator[Fact]]
) -> list[Fact]:
    if mine is theirs:
        return []
    return [fact for id, entity in mine.items() if theirs.get(id) != entity for fact in describe(entity)]


def _building(scene: Scene) -> Iterator[Fact]:
    yield Fact(scene.building, TYPE, "Building")
    yield from KINDS["Building"].literals(scene.building, scene)
    if len(scene.storeys) > 1:
        yield Fact(scene.building, ORDER, ORDERING.literal(list(scene.storeys)))
    for storey in scene.storeys.values():
        yield Fact(storey.id, TYPE, "Storey")
        yield Fact(storey.id, "storeyIsInBuilding", scene.building)
        yield from KINDS["Storey"].literals(storey.id, storey)


def _space(space: Space) -> Iterator[Fact]:
    yield Fact(space.id, TYPE, "Space")
    yield Fact(space.id, "spaceIsInStorey", space.storey)
    yield from KINDS["Space"].literals(space.id, space)


def _portal(portal: Portal) -> Iterator[Fact]:
    yield Fact(portal.id, TYPE, portal.kind.value)
    yield from _in_order(portal.id, PORTAL_OF[portal.kind], list(portal.spaces))
    yield from KINDS[portal.kind].literals(portal.id, portal, ("doorIsOpen",) if portal.kind is PortalKind.DOOR else ())


def _thing(thing: Thing) -> Iterator[Fact]:
    yield Fact(thing.id, TYPE, "Artifact")
    if thing.placement is not Placement.HELD:
        yield Fact(thing.id, thing.placement.value, thing.parent)
    for affordance in thing.affordances:
        yield Fact(thing.id, AFFORDS, affordance.value)
    states = tuple(state for affordance, state in _STATES.items() if affordance in thing.affordances)
    yield from KINDS["Artifact"].literals(thing.id, thing, states)


def _robot(robot: Robot) -> Iterator[Fact]:
    yield Fact(robot.id, TYPE, "Robot")
    yield Fact(robot.id, "robotIsInSpace", robot.place)
    yield from (Fact(robot.id, "isNear", thing) for thing in robot.near)
    yield from _in_order(robot.id, "hasHand", [hand.id for hand in robot.hands])
    yield from KINDS["Robot"].literals(robot.id, robot)
    for hand in robot.hands:
        yield Fact(hand.id, TYPE, "Hand")
        yield Fact(hand.id, "isEmpty", hand.holds is None)
        yield from KINDS["Hand"].literals(hand.id, hand)
        if hand.holds is not None:
            yield Fact(hand.id, "holds", hand.holds)


def _in_order(subject: str, predicate: str, targets: list[str]) -> Iterator[Fact]:
    yield from (Fact(subject, predicate, target) for target in targets)
    if targets != sorted(targets, key=natural):
        yield Fact(subject, ORDER, ORDERING.literal(targets))
