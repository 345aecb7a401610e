"""Edits to a scene. Each returns a new, consistent scene, or raises `InputError` in the operator's words."""

import math
from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from backend.formats.check import fault_in
from backend.formats.defaults import NEEDED_TO_HOLD, category_of, completed, tidy, usual_way_to_hold
from backend.formats.draft import Entity, ids_of
from backend.formats.problems import MAX_ENTITIES, quoted
from backend.messages.errors import InputError, NotFound
from backend.messages.geometry import Box, Outline, Point3, Pose
from backend.messages.scene import Affordance, Placement, Portal, PortalKind, Scene, Space, Storey, Thing
from backend.world import plane
from backend.world.consistency import MAX_NESTING
from backend.world.naming import Names
from backend.world.prose import capitalised

Edited = TypeVar("Edited", bound=Entity)


def add_thing(
    scene: Scene,
    category: str,
    parent: str,
    placement: Placement | None = None,
    *,
    label: str = "",
    colour: str = "",
    owner: str = "",
    count: int = 1,
) -> Scene:
    """The new things come last in `things`. Without a `placement`, it is the usual one for `parent`."""
    if not 0 < count <= MAX_ENTITIES - len(scene.things):
        raise InputError(f"Add at least one object; a scene holds up to {MAX_ENTITIES:,}.")
    category = _category(category, "object")
    placement = placement or usual_placement(scene, parent)
    scene = _ready_to_hold(scene, parent, placement, 1)
    thing = completed(Thing("", category, placement, parent, label=tidy(label), colour=tidy(colour), owner=tidy(owner)))
    ids = ids_of(scene)
    return scene.updated(things=[_sound(replace(thing, id=ids.numbered(category))) for _ in range(count)])


def usual_placement(scene: Scene, parent: str) -> Placement:
    return usual_way_to_hold(scene.things[parent].affordances) if parent in scene.things else Placement.FLOOR


def move_thing(scene: Scene, thing: str, parent: str, placement: Placement | None = None) -> Scene:
    """Put a thing, with all that it holds, in a room or in or on another thing. Its exact position is then unknown."""
    moved = _thing(scene, thing)
    placement = placement or usual_placement(scene, parent)
    if (moved.parent, moved.placement) == (parent, placement):
        return scene
    load = [thing, *scene.contents(thing)]
    if parent in load:
        raise InputError(capitalised(f"{Names(scene).of(thing)} cannot be put in or on itself or something it holds."))
    depths = [len(list(scene.holders(id))) for id in load]
    scene = _ready_to_hold(scene, parent, placement, max(depths) - depths[0] + 1)
    first, *rest = (scene.things[id].unplaced() for id in load)
    return _let_go(scene, load).updated(things=[replace(first, parent=parent, placement=placement), *rest])


def position_thing(scene: Scene, thing: str, box: Box) -> Scene:
    """Say exactly where a thing is. What it holds comes along."""
    placed = _thing(scene, thing)
    if (old := placed.box) is None:
        carried = [scene.things[id].unplaced() for id in scene.contents(thing)]
    else:
        carried = [_carried(scene.things[id], old, box) for id in scene.contents(thing)]
    assumed = placed.assumed if old or placed.size else placed.assumed | {"size"}
    return scene.updated(things=[_sound(replace(placed, box=box, size=None, stand=None, assumed=assumed)), *carried])


def remove_thing(scene: Scene, thing: str, *, with_contents: bool = False) -> Scene:
    """What it holds takes its place, unless that goes too."""
    removed = _thing(scene, thing)
    if not with_contents:
        held = removed.placement is Placement.HELD
        parent, placement = (scene.robot.place, Placement.FLOOR) if held else (removed.parent, removed.placement)
        scene = scene.updated(things=[scene.things[id].unplaced() for id in scene.contents(thing)])
        left = (replace(scene.things[id], parent=parent, placement=placement) for id in scene.children(thing))
        scene = scene.updated(things=list(left))
    return _without(scene, {thing, *scene.contents(thing)})


def set_state(
    scene: Scene, entity: str, *, is_open: bool | None = None, is_on: bool | None = None, is_locked: bool | None = None
) -> Scene:
    """Of a thing or a door. Locking a door closes it, and opening one unlocks it."""
    if portal := scene.portals.get(entity):
        if portal.kind is not PortalKind.DOOR or is_on is not None:
            raise InputError(capitalised(f"{Names(scene).of(entity)} has no such state."))
        locked = (portal.is_locked and not is_open) if is_locked is None else is_locked
        opened = not locked and (portal.is_open if is_open is None else is_open)
        return scene.updated(portals=[replace(portal, is_open=opened, is_locked=locked)])
    thing = _thing(scene, entity)
    if is_locked is not None:
        raise InputError("Only doors can be locked.")
    if is_open is not None:
        thing = replace(_affording(scene, thing, Affordance.OPENABLE, "does not open"), is_open=is_open)
    if is_on is not None:
        thing = replace(_affording(scene, thing, Affordance.SWITCHABLE, "has no switch"), is_on=is_on)
    return scene.updated(things=[thing])


def rename(scene: Scene, entity: str, label: str) -> Scene:
    """Name an object, room, door or floor. Its id stays, so rules and history still refer to it."""
    return _with(scene, replace(_entity(scene, entity), label=tidy(label)))


def describe(
    scene: Scene, entity: str, *, category: str | None = None, owner: str | None = None, colour: str | None = None
) -> Scene:
    """Correct what an object or room is, or whose. Affordances and a size that were assumed follow the category."""
    found = scene.spaces.get(entity) or _thing(scene, entity)
    found = found if owner is None else replace(found, owner=tidy(owner))
    if isinstance(found, Space):
        return _with(scene, found if category is None else replace(found, category=_category(category, "room")))
    found = found if colour is None else replace(found, colour=tidy(colour))
    if category is None or (category := _category(category, "object")) == found.category:
        return _with(scene, found)
    guessed_size = "size" in found.assumed and found.box is None
    bare = replace(found, size=None, assumed=found.assumed - {"size"}) if guessed_size else found
    holding = [NEEDED_TO_HOLD[scene.things[child].placement] for child in scene.children(entity)]
    fresh = completed(replace(bare, category=category), holding)
    if "affordances" not in found.assumed:
        fresh = replace(fresh, affordances=found.affordances, assumed=fresh.assumed - {"affordances"})
    return _with(scene, _in_possible_states(fresh))


def set_affordances(scene: Scene, thing: str, affordances: Iterable[Affordance]) -> Scene:
    found = _thing(scene, thing)
    stated = replace(found, affordances=frozenset(affordances), assumed=found.assumed - {"affordances"})
    return _with(scene, _in_possible_states(stated))


def set_stand(scene: Scene, thing: str, pose: Pose | None) -> Scene:
    """Where the robot should stand to reach a thing; with None, Forethought chooses."""
    return _with(scene, replace(_thing(scene, thing), stand=pose))


def place_robot(scene: Scene, place: str, pose: Pose | None = None) -> Scene:
    """Put the robot, with what it carries, in a room or doorway."""
    if place not in scene.spaces and place not in scene.portals:
        raise NotFound(f"The scene has no room {quoted(place)}.")
    if pose is None and place == scene.robot.place:
        return scene
    held = scene.robot.near.intersection(scene.contents(scene.robot.id))
    return scene.updated(robot=_sound(replace(scene.robot, place=place, pose=pose, near=held)))


def add_storey(scene: Scene, label: str) -> Scene:
    """The new storey is the highest."""
    if not (label := tidy(label)) or any(storey.label == label for storey in scene.storeys.values()):
        raise InputError("A new floor needs a name of its own.")
    return _with(scene, Storey(ids_of(scene).named(label), label))


def add_room(
    scene: Scene, category: str, storey: str, *, label: str = "", owner: str = "", outline: Outline | None = None
) -> Scene:
    """The new room comes last in `spaces`. Nothing leads to it until a door is added."""
    if storey not in scene.storeys:
        raise NotFound(f"The scene has no floor {quoted(storey)}.")
    category = _category(category, "room")
    name = ids_of(scene).named(label or category)
    return _with(scene, Space(name, category, storey, tidy(label), owner=tidy(owner), outline=outline))


def move_room(scene: Scene, room: str, storey: str) -> Scene:
    """Put a room on another floor. Its outline and the positions in it no longer hold, and are dropped."""
    if storey not in scene.storeys:
        raise NotFound(f"The scene has no floor {quoted(storey)}.")
    if _space(scene, room).storey == storey:
        return scene
    scene = scene.updated(
        things=[scene.things[id].unplaced() for id in scene.contents(room)],
        portals=[replace(portal, box=None) for portal in scene.portals_of(room)],
        robot=replace(scene.robot, pose=None) if scene.robot.place == room else None,
    )
    return _with(scene, replace(scene.spaces[room], storey=storey, outline=None))


def remove_room(scene: Scene, room: str) -> Scene:
    """With everything in it, and the doors that lead to it."""
    _space(scene, room)
    places = [room, *(portal.id for portal in scene.portals_of(room) if len(portal.spaces) <= 2)]
    _require_no_robot(scene, places)
    landings = [replace(p, spaces=tuple(s for s in p.spaces if s != room)) for p in scene.portals_of(room)]
    gone = {*places, *(id for place in places for id in scene.contents(place))}
    return _without(scene.updated(portals=landings), gone)


def add_portal(scene: Scene, first: str, second: str, kind: PortalKind | None = None) -> Scene:
    """Join two rooms: by default with an open door, or with stairs if they are on different floors."""
    ends = _space(scene, first), _space(scene, second)
    if first == second:
        raise InputError("Choose another room for it to lead to.")
    kind = kind or (PortalKind.DOOR if ends[0].storey == ends[1].storey else PortalKind.STAIRS)
    return _with(scene, Portal(ids_of(scene).numbered(kind), kind, (first, second)))


def change_portal(
    scene: Scene, portal: str, *, kind: PortalKind | None = None, between: tuple[str, ...] | None = None
) -> Scene:
    """Make a door an opening, say, or move it between other rooms."""
    found = _portal(scene, portal)
    if between is not None and set(between) != set(found.spaces):
        if len({_space(scene, room).id for room in between}) < max(len(between), 1):
            raise InputError("Choose two different rooms.")
        found = replace(found, spaces=between, box=None)
    if kind and kind is not found.kind:
        found = replace(found, kind=kind, is_open=True, is_locked=False)
    return _with(scene, found)


def remove_portal(scene: Scene, portal: str) -> Scene:
    """What stood in the doorway is left in its first room."""
    room = _portal(scene, portal).spaces[0]
    _require_no_robot(scene, [portal])
    left = [replace(scene.things[id], parent=room) for id in scene.children(portal)]
    return _without(scene.updated(things=left), {portal})


def _entity(scene: Scene, entity: str) -> Storey | Space | Portal | Thing:
    return scene.storeys.get(entity) or scene.spaces.get(entity) or scene.portals.get(entity) or _thing(scene, entity)


def _thing(scene: Scene, thing: str) -> Thing:
    if thing not in scene.things:
        raise NotFound(f"The scene has no object {quoted(thing)}.")
    return scene.things[thing]


def _space(scene: Scene, room: str) -> Space:
    if room not in scene.spaces:
        raise NotFound(f"The scene has no room {quoted(room)}.")
    return scene.spaces[room]


def _portal(scene: Scene, portal: str) -> Portal:
    if portal not in scene.portals:
        raise NotFound(f"The scene has no door {quoted(portal)}.")
    return scene.portals[portal]


def _category(words: str, noun: str) -> str:
    if not (category := category_of(words)):
        raise InputError(f"Say what kind of {noun} it is.")
    return category


def _sound(entity: Edited) -> Edited:
    if fault := fault_in(entity):
        raise InputError(fault)
    return entity


def _with(scene: Scene, entity: Storey | Space | Portal | Thing) -> Scene:
    match _sound(entity):
        case Storey() as storey:
            return replace(scene, storeys=scene.storeys | {storey.id: storey})
        case Space() as space:
            return replace(scene, spaces=scene.spaces | {space.id: space})
        case Portal() as portal:
            return scene.updated(portals=[portal])
        case thing:
            return scene.updated(things=[thing])


def _without(scene: Scene, gone: set[str]) -> Scene:
    return replace(
        _let_go(scene, gone),
        spaces={id: space for id, space in scene.spaces.items() if id not in gone},
        portals={id: portal for id, portal in scene.portals.items() if id not in gone},
        things={id: thing for id, thing in scene.things.items() if id not in gone},
        extra=frozenset(fact for fact in scene.extra if gone.isdisjoint(fact[1:])),
    )


def _let_go(scene: Scene, things: Iterable[str]) -> Scene:
    gone, robot = set(things), scene.robot
    hands = tuple(replace(hand, holds=None) if hand.holds in gone else hand for hand in robot.hands)
    return scene.updated(robot=replace(robot, hands=hands, near=robot.near - gone))


def _ready_to_hold(scene: Scene, parent: str, placement: Placement, levels: int) -> Scene:
    """The scene in which `parent` can take a load that is `levels` things deep."""
    if placement not in NEEDED_TO_HOLD:
        if placement is not Placement.FLOOR:
            raise InputError("An edit cannot put something in the robot's hand. Ask the robot to pick it up.")
        _space(scene, parent)
        return scene
    holder = _thing(scene, parent)
    if len(list(scene.holders(parent))) + 1 + levels > MAX_NESTING:
        raise InputError(f"Objects cannot be nested more than {MAX_NESTING} deep.")
    refusal = f"cannot have things {'in' if placement is Placement.INSIDE else 'on'} it"
    return scene.updated(things=[_affording(scene, holder, NEEDED_TO_HOLD[placement], refusal)])


def _affording(scene: Scene, thing: Thing, affordance: Affordance, refusal: str) -> Thing:
    """What the operator sees outranks what was assumed, but not what was stated."""
    if affordance not in thing.affordances and "affordances" not in thing.assumed:
        raise InputError(capitalised(f"{Names(scene).of(thing.id)} {refusal}. If it can, edit what it affords first."))
    return replace(thing, affordances=thing.affordances | {affordance})


def _in_possible_states(thing: Thing) -> Thing:
    opens, switches = Affordance.OPENABLE in thing.affordances, Affordance.SWITCHABLE in thing.affordances
    return replace(thing, is_open=thing.is_open and opens, is_on=thing.is_on and switches)


def _carried(thing: Thing, old: Box, new: Box) -> Thing:
    if thing.box is None:
        return thing
    x, y, z = thing.box.centre
    turn = new.yaw - old.yaw
    at = plane.beside(replace(new, yaw=turn), (x - old.centre[0], y - old.centre[1]))
    centre: Point3 = (*at, z + new.centre[2] - old.centre[2])
    return replace(thing, stand=None, box=replace(thing.box, centre=centre, yaw=(thing.box.yaw + turn) % math.tau))


def _require_no_robot(scene: Scene, places: list[str]) -> None:
    if scene.robot.place in places:
        raise InputError(f"The robot is in {Names(scene).of(scene.robot.place)}. Place it somewhere else first.")
