"""How what a robot saw changes a scene. The world model checks that the result is still a building."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from backend.messages.body import Body
from backend.messages.errors import InputError
from backend.messages.robot import DoorSeen, RobotSeen, Sighting, ThingMissing, ThingSeen
from backend.messages.scene import Affordance, Hand, Placement, PortalKind, Scene, Thing

Entity = TypeVar("Entity")


def seen(scene: Scene, sightings: Iterable[Sighting]) -> Scene:
    for sighting in sightings:
        match sighting:
            case DoorSeen():
                scene = _door(scene, sighting)
            case ThingSeen():
                scene = _thing(scene, sighting)
            case ThingMissing(thing) if thing in scene.things:
                scene = _without(scene, thing)
            case RobotSeen():
                scene = _robot(scene, sighting)
    return scene


def _door(scene: Scene, sighting: DoorSeen) -> Scene:
    door = _known(scene.portals, sighting.door, "door")
    if door.kind is not PortalKind.DOOR:
        raise InputError(f"“{door.id}” is no door, so it cannot be open, shut or locked.")
    is_open = not sighting.is_locked and door.is_open if sighting.is_open is None else sighting.is_open
    is_locked = door.is_locked and not is_open if sighting.is_locked is None else sighting.is_locked
    return scene.updated(portals=[replace(door, is_open=is_open, is_locked=is_locked)])


def _thing(scene: Scene, sighting: ThingSeen) -> Scene:
    thing = _known(scene.things, sighting.thing, "object")
    if (sighting.placement is None) != (sighting.parent is None):
        raise InputError(f"To say where “{thing.id}” is, give both its placement and its parent.")
    if sighting.box and not all(0 < side < math.inf for side in sighting.box.size):
        raise InputError(f"The box of “{thing.id}” needs a positive size, in metres.")
    if (
        sighting.placement
        and sighting.parent
        and (sighting.placement, sighting.parent) != (thing.placement, thing.parent)
    ):
        scene = _moved(scene, thing, sighting.placement, sighting.parent)
    fields = _given(is_open=sighting.is_open, is_on=sighting.is_on, box=sighting.box)
    if sighting.box and (thing.body or sighting.tilt):
        fields["body"] = replace(thing.body or Body(), tilt=sighting.tilt)
    return scene.updated(things=[replace(scene.things[thing.id], **fields)])


def _moved(scene: Scene, thing: Thing, placement: Placement, parent: str) -> Scene:
    if placement is Placement.HELD:
        return _holding(scene, (*_load(scene), thing.id))
    if placement is Placement.FLOOR:
        _known(scene.spaces, parent, "room")
    elif _known(scene.things, parent, "object") is thing or thing in scene.holders(parent):
        raise InputError(f"“{thing.id}” cannot rest in or on itself.")
    return _put(_let_go(scene, {thing.id}), thing.id, placement, parent)


def _without(scene: Scene, missing: str) -> Scene:
    gone = {missing, *scene.contents(missing)}
    things = {id: thing for id, thing in scene.things.items() if id not in gone}
    return replace(_let_go(scene, gone), things=things)


def _robot(scene: Scene, sighting: RobotSeen) -> Scene:
    if sighting.place is not None and sighting.place != scene.robot.place:
        _known({**scene.spaces, **scene.portals}, sighting.place, "room, door or staircase")
        scene = scene.updated(robot=replace(scene.robot, place=sighting.place, near=frozenset(), pose=None))
    scene = scene.updated(robot=replace(scene.robot, **_given(pose=sighting.pose)))
    return scene if sighting.holding is None else _holding(scene, sighting.holding)


def _holding(scene: Scene, load: tuple[str, ...]) -> Scene:
    place = scene.robot.place
    floor = scene.portals[place].spaces[0] if place in scene.portals else place
    for dropped in _load(scene) - set(load):
        scene = _put(_let_go(scene, {dropped}), dropped, Placement.FLOOR, floor)
    for taken in sorted(set(load) - _load(scene)):
        thing = _known(scene.things, taken, "object")
        free = [hand for hand in scene.robot.hands if hand.holds is None]
        needed = 1 if Affordance.UNIMANUAL in thing.affordances else 2
        if not thing.is_movable or len(free) < needed:
            raise InputError(f"The robot cannot be holding “{taken}”: it is fixed, or the hands would be too few.")
        hands = tuple(Hand(hand.id, taken) if hand in free[:needed] else hand for hand in scene.robot.hands)
        scene = _put(scene.updated(robot=replace(scene.robot, hands=hands)), taken, Placement.HELD, scene.robot.id)
    return scene


def _load(scene: Scene) -> set[str]:
    return {hand.holds for hand in scene.robot.hands if hand.holds}


def _let_go(scene: Scene, things: set[str]) -> Scene:
    hands = tuple(Hand(hand.id) if hand.holds in things else hand for hand in scene.robot.hands)
    return scene.updated(robot=replace(scene.robot, hands=hands, near=scene.robot.near - things))


def _put(scene: Scene, moved: str, placement: Placement, parent: str) -> Scene:
    """What was measured of its old position, and of what it carries along, no longer holds."""
    things = [scene.things[id].unplaced() for id in (moved, *scene.contents(moved))]
    return scene.updated(things=[replace(things[0], placement=placement, parent=parent), *things[1:]])


def _known(entities: Mapping[str, Entity], id: str, kind: str) -> Entity:
    if id not in entities:
        raise InputError(f"The scene has no {kind} with the id “{id}”.")
    return entities[id]


def _given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}
