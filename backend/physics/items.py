"""The part of a scene that a plan can touch, with everything that physics needs to know about it."""

import math
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

from msgspec import Struct

from backend.messages.body import Body
from backend.messages.geometry import Point2
from backend.messages.scene import Affordance, Placement, Scene, Thing
from backend.physics.frames import Frame, Z, apart
from backend.physics.shapes import Form, Shape, form_of
from backend.physics.trust import arm_rooms, is_measured, mounts_of
from backend.physics.user_models import form_of_file
from backend.world.layout import laid_out
from backend.world.taxonomy import taxonomy

NEARBY = 1.3  # m: what is further from all that the plan handles cannot be touched
MOST_BYSTANDERS = 60
DENSITY = 400.0  # kg/m³, for a category that the taxonomy lacks
FRICTION = 0.5
ROLLING = 0.0005
SLAB = 0.1  # the thickness of floors and walls


class Item(Struct, frozen=True):
    id: str
    form: Form
    frame: Frame
    measured: bool
    mass: float = 0.0  # zero if it is fixed in place
    friction: float = FRICTION
    rolling: float = ROLLING
    is_open: bool = False
    arm: str | None = None

    @property
    def is_loose(self) -> bool:
        return self.mass > 0


class Site(Struct, frozen=True):
    """What a twin is built from. A room's floor is an item with the room's id."""

    scene: Scene  # laid out
    items: dict[str, Item]  # each after what it rests on
    walls: tuple[Item, ...]
    handled: frozenset[str]
    arm_rooms: frozenset[str]
    drawn: frozenset[str]  # the things whose position the layout made up

    def decides(self, place: str, entities: Iterable[str]) -> bool:
        """Whether the arm at a place and all of `entities` are known well enough to do more than advise."""
        return place in self.arm_rooms and all(self.items[entity].measured for entity in entities)

    def outline(self, space: str) -> tuple[Point2, ...]:
        return _level(self.scene, space)[0]


def site_of(scene: Scene, handled: Collection[str]) -> Site:
    """The things and rooms in `handled`, what the robot holds, and all that is near them."""
    drawn = laid_out(scene)
    named = {*handled, *scene.children(scene.robot.id)}
    rooms = sorted({scene.place_of(entity) for entity in named} & scene.spaces.keys())
    chosen = {entity for entity in named if entity in scene.things}
    chosen |= {*_bystanders(drawn, chosen, rooms), *scene.contents(scene.robot.id)}
    chosen |= {mount.id for mount in mounts_of(scene) if scene.place_of(mount.id) in rooms}
    chosen |= {holder.id for thing in chosen for holder in scene.holders(thing)}
    items = {room: _floor(drawn, room) for room in rooms}
    for thing in sorted(chosen, key=lambda thing: (len(list(scene.holders(thing))), thing)):
        items[thing] = _item(drawn.things[thing], is_measured(scene, thing), thing in named, items)
    walls = tuple(wall for room in rooms if items[room].measured for wall in _walls(drawn, room))
    made_up = (thing for thing in chosen if not all(t.box for t in (scene.things[thing], *scene.holders(thing))))
    return Site(drawn, items, walls, frozenset(named), frozenset(arm_rooms(scene)), frozenset(made_up))


def _bystanders(scene: Scene, handled: set[str], rooms: list[str]) -> list[str]:
    boxes = {thing: box for room in rooms for thing in scene.contents(room) if (box := scene.things[thing].box)}
    centres = [boxes[thing] for thing in handled if thing in boxes] or list(boxes.values())[:1]

    def gap(thing: str) -> float:
        box = boxes[thing]
        return min(apart(box.centre, c.centre) - (max(box.size[:2]) + max(c.size[:2])) / 2 for c in centres)

    near = sorted((distance, thing) for thing in boxes if (distance := gap(thing)) < NEARBY)
    # Measured things are never left out: a verdict must not ignore what is known to be there.
    return [thing for rank, (_, thing) in enumerate(near) if rank < MOST_BYSTANDERS or is_measured(scene, thing)]


def _item(thing: Thing, measured: bool, handled: bool, earlier: dict[str, Item]) -> Item:
    assert thing.box is not None
    body, concept = thing.body or Body(), taxonomy().classify(thing.category)
    if body.model:
        form = form_of_file(body.model, thing.box.size, thing.affordances)
    else:
        form = form_of(_shape(thing, body.shape or (concept.shape if concept else None)), thing.box.size)
    under = earlier.get(thing.parent)
    rides = under is not None and (under.is_loose or under.form.shape is Shape.DRAWER)
    frame = Frame.at(thing.box.centre, *(body.tilt or (0.0, 0.0)), thing.box.yaw)
    hangs = thing.placement is Placement.FLOOR and under is not None and _is_above(form, frame, under)
    stays = hangs or form.joint is not None or (thing.placement is Placement.FLOOR and form.is_mat and not handled)
    loose = thing.is_movable and not stays and (measured or handled or rides)
    mass = body.mass or (concept.mass if concept else None) or DENSITY * math.prod(form.size)
    friction = body.friction if body.friction is not None else (concept.friction if concept else None) or FRICTION
    rolling = ROLLING if body.rolling is None else body.rolling
    return Item(thing.id, form, frame, measured, mass if loose else 0.0, friction, rolling, thing.is_open, body.arm)


def _is_above(form: Form, frame: Frame, floor: Item) -> bool:
    return frame.position[2] - form.reach(frame, Z) > floor.frame.position[2] + SLAB / 2 + 0.05


def _shape(thing: Thing, named: str | None) -> Shape:
    """The named shape, unless the thing's affordances call for a door or a hollow that it lacks."""
    shape = next((shape for shape in Shape if shape == named), Shape.BLOCK)
    jointed = shape in (Shape.CABINET, Shape.DRAWER)
    if Affordance.CONTAINMENT not in thing.affordances:
        return Shape.BLOCK if jointed and Affordance.OPENABLE not in thing.affordances else shape
    if Affordance.OPENABLE in thing.affordances and not thing.is_movable:
        return shape if jointed else Shape.CABINET
    if shape in (Shape.CUP, Shape.TRAY, Shape.SHELVES):
        return shape
    if shape in (Shape.CYLINDER, Shape.BALL):
        return Shape.CUP
    return Shape.SHELVES if jointed else shape if shape is Shape.TABLE else Shape.TRAY


def _level(scene: Scene, room: str) -> tuple[tuple[Point2, ...], float]:
    space = scene.spaces[room]
    assert space.outline is not None
    return space.outline.points, scene.storeys[space.storey].elevation or 0.0


def _floor(scene: Scene, room: str) -> Item:
    points, elevation = _level(scene, room)
    xs, ys = zip(*points, strict=True)
    centre = ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, elevation - SLAB / 2)
    form = form_of(Shape.BLOCK, (max(xs) - min(xs), max(ys) - min(ys), SLAB))
    return Item(room, form, Frame(centre), is_measured(scene, room))


def _walls(scene: Scene, room: str) -> Iterator[Item]:
    points, elevation = _level(scene, room)
    for a, b in pairwise((*points, points[0])):
        middle = ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2, elevation + 1.2)
        frame = Frame.at(middle, yaw=math.atan2(b[1] - a[1], b[0] - a[0]))
        yield Item(room, form_of(Shape.BLOCK, (math.dist(a, b), 0.02, 2.4)), frame, measured=True)
