"""A plan as a timeline for the viewer."""

from collections.abc import Iterator, Mapping, Sequence

from backend.messages.geometry import Point3
from backend.messages.plan import Plan
from backend.messages.scene import Affordance, PortalKind, Scene
from backend.messages.timeline import Actor, Chapter, Key, Level, Marker, Timeline, leaf_actor, thing_actor
from backend.service.drawing import figurines, scenery
from backend.service.drawing.emphasis import Emphasis, of_plan
from backend.service.drawing.figurines import Leaf, rounded, turned
from backend.service.drawing.motion import ROBOT, Motion
from backend.service.drawing.picture import Picture
from backend.world.plane import Rect, bottom

MOST_THINGS = 700  # beyond those that the plan touches
MOST_SIGNS = 25
_FROM_THE_SIDE = -0.22  # radians: the camera looks at a building's longer side
_ABOVE_HEAD = 2.0  # what hangs from the ceiling would hide the floor


def timeline_of(picture: Picture, plan: Plan, motion: Motion, captions: Mapping[int, str]) -> Timeline:
    """A chapter starts at each step that has a caption."""
    scene, emphasis = picture.scene, of_plan(plan, picture)
    storeys = {scene.storey_of(place) for place in emphasis.visited}
    spaces = [space.id for space in scene.spaces.values() if space.storey in storeys]
    portals = {portal.id for space in spaces for portal in scene.portals_of(space)}
    touched = {*motion.loose, *emphasis.marked, *(motion.switches.keys() & scene.things.keys())}
    touched |= {holder.id for thing in touched for holder in scene.holders(thing)}
    actors = (
        *scenery.rooms(picture, spaces, emphasis),
        *scenery.flights(picture, sorted(portals)),
        *scenery.route(emphasis.way),
        *_robot(scene, motion),
        *(actor for door in sorted(portals) for actor in _door(picture, door, motion)),
        *(actor for thing in sorted(touched) for actor in _thing(picture, thing, motion, touched=True)),
        *(actor for thing in _others(picture, spaces, emphasis) - touched for actor in _thing(picture, thing, motion)),
    )
    signed = spaces if len(spaces) <= MOST_SIGNS * len(storeys) else emphasis.visited & scene.spaces.keys()
    markers = (*scenery.signs(picture, signed, emphasis), *_tags(picture, motion))
    chapters = tuple(Chapter(motion.starts[step], caption) for step, caption in captions.items())
    levels = tuple(Level(each.elevation or 0.0, picture.names.short(each.id)) for each in scene.storeys.values())
    bounds = Rect.around(corner for space in spaces for corner in picture.outline(space).points)
    heading = _FROM_THE_SIDE if bounds.depth > 1.15 * bounds.width else None
    named = levels if len(levels) > 1 else ()
    return Timeline(actors, motion.time, chapters, markers, ROBOT, picture.note, named, heading=heading)


def _others(picture: Picture, spaces: Sequence[str], emphasis: Emphasis) -> set[str]:
    """What can be seen: furniture before what lies on it, and rooms on the route first."""
    scene = picture.scene
    seen = [
        thing.id
        for space in spaces
        for thing in scene.in_plain_view(space)
        if bottom(picture.box(thing.id)) < picture.level(space) + _ABOVE_HEAD
    ]
    seen.sort(key=lambda thing: (scene.place_of(thing) not in emphasis.visited, len(list(scene.holders(thing)))))
    return set(seen[:MOST_THINGS])


def _robot(scene: Scene, motion: Motion) -> Iterator[Actor]:
    yield Actor(ROBOT, figurines.ROBOT, tuple(motion.keys[ROBOT]), "robot")
    for hand in scene.robot.hands:
        for name, parts in ((f"arm {hand.id}", figurines.UPPER_ARM), (f"hand {hand.id}", figurines.FOREARM)):
            yield Actor(name, parts, tuple(motion.keys[name]), "robot")


def _thing(picture: Picture, id: str, motion: Motion, *, touched: bool = False) -> Iterator[Actor]:
    thing, box, name = picture.scene.things[id], picture.box(id), thing_actor(id)
    label = picture.names.short(id) if touched else picture.tag(id)
    level = None if id in motion.loose else picture.level(id)
    hollow = Affordance.OPENABLE in thing.affordances and (touched or thing.is_open)
    colour = "subject" if id in motion.moved else "thing" if thing.is_movable else "furniture"
    keys = motion.keys.get(name) or [Key(0, rounded(*box.centre), turned(box.yaw))]
    yield Actor(name, figurines.parts_of(thing, box.size, colour, hollow=hollow), tuple(keys), label, level)
    if hollow:
        leaf = figurines.leaf_of(thing, box.size)
        yield Actor(leaf_actor(id), (leaf.part,), _swings(leaf, id, name, picture.scene, motion), label, level)


def _door(picture: Picture, id: str, motion: Motion) -> Iterator[Actor]:
    if picture.scene.portals[id].kind is PortalKind.DOOR:
        box, level, height = picture.box(id), picture.level(id), scenery.WALL_HEIGHT + 0.1
        leaf = figurines.hinged(box.size[0], height, (-box.size[0] / 2, 0.0, height / 2))
        yield Actor(f"door {id}", (), (Key(0, (*box.centre[:2], level), turned(box.yaw)),), level=level)
        keys = _swings(leaf, id, f"door {id}", picture.scene, motion)
        yield Actor(leaf_actor(id), (leaf.part,), keys, picture.names.short(id), level)


def _swings(leaf: Leaf, id: str, frame: str, scene: Scene, motion: Motion) -> tuple[Key, ...]:
    def key(time: float, then: Scene) -> Key:
        return Key(time, *(leaf.open if (then.things.get(id) or then.portals[id]).is_open else leaf.shut), frame)

    keys = [key(0, scene)]
    for start, end, after in motion.switches.get(id, ()):
        keys += key(start, scene), key(end, after)
        scene = after
    return tuple(keys)


def _tags(picture: Picture, motion: Motion) -> Iterator[Marker]:
    """What is carried has its name on it, and so has what is on while the plan switches it."""
    for thing in sorted(motion.moved):
        yield Marker(picture.names.short(thing), _over(picture, thing, 0.45), "subject", frame=thing_actor(thing))
    for thing in sorted(motion.switches.keys() & picture.scene.things.keys()):
        states = [(0.0, picture.scene), *((start, after) for start, _, after in motion.switches[thing])]
        for (start, scene), end in zip(states, [*(start for start, _ in states[1:]), None], strict=True):
            if scene.things[thing].is_on:
                label = f"{picture.names.short(thing)} is on"
                yield Marker(label, _over(picture, thing, 0.1), "good", start, end, thing_actor(thing))


def _over(picture: Picture, thing: str, gap: float) -> Point3:
    return 0.0, 0.0, picture.box(thing).size[2] / 2 + gap
