"""Changes to a workcell: the ones that define a variant, and the seeded ones that make each trial differ."""

import itertools
import math
import random
from collections.abc import Callable, Sequence

import shapely
from msgspec.structs import replace

from backend.messages.geometry import Box, Point3
from backend.messages.scene import Placement, Scene
from backend.physics.frames import Frame
from backend.physics.trust import mounts_of

Variant = Callable[[Scene], Scene]

SHIFT = 0.03  # m, of every thing on the bench
FURNITURE_TURN = 0.15  # rad; loose things take any heading
ARM_TURN = 0.35
GAP = 0.03  # kept between things


def box_of(scene: Scene, thing: str) -> Box:
    box = scene.things[thing].box
    assert box is not None
    return box


def resized(thing: str, size: Point3) -> Variant:
    """It stays standing where it stood."""

    def change(scene: Scene) -> Scene:
        box = box_of(scene, thing)
        x, y, z = box.centre
        grown = replace(box, size=size, centre=(x, y, z + (size[2] - box.size[2]) / 2))
        return scene.updated(things=[replace(scene.things[thing], box=grown)])

    return change


def put(thing: str, support: str, x: float, y: float) -> Variant:
    def change(scene: Scene) -> Scene:
        box, under = box_of(scene, thing), box_of(scene, support)
        there = replace(box, centre=(x, y, under.centre[2] + (under.size[2] + box.size[2]) / 2))
        return scene.updated(
            things=[replace(scene.things[thing], box=there, placement=Placement.ON_TOP, parent=support)]
        )

    return change


def bolted(thing: str) -> Variant:
    return lambda scene: scene.updated(things=[replace(scene.things[thing], affordances=frozenset())])


def randomised(scene: Scene, chance: random.Random, together: Sequence[str] = ()) -> Scene:
    """Every thing on the arm's bench is moved and turned, and so is the arm.

    Things in `together` follow the first of them before they move by half as much, so that a trap stays a trap.
    """
    (mount,) = mounts_of(scene)
    things = [thing for thing in scene.children(mount.parent) if thing != mount.id]
    while True:
        layout = _carried(scene, mount.id, _nudge(scene, mount.id, 0.0, ARM_TURN, chance))
        for thing in things:
            turn = math.pi if scene.things[thing].is_movable else FURNITURE_TURN
            shift = _nudge(layout, thing, SHIFT / 2 if thing in together[1:] else SHIFT, turn, chance)
            for moved in together if together and thing == together[0] else (thing,):
                layout = _carried(layout, moved, shift)
        footprints = [_footprint(box_of(layout, thing)) for thing in things]
        bench = _footprint(box_of(layout, mount.parent))
        apart = all(a.distance(b) > GAP for a, b in itertools.combinations(footprints, 2))
        if apart and all(bench.contains(footprint.centroid.buffer(GAP)) for footprint in footprints):
            return layout


def _nudge(scene: Scene, thing: str, shift: float, turn: float, chance: random.Random) -> Frame:
    frame = Frame(box_of(scene, thing).centre)
    offset = (chance.uniform(-1, 1), chance.uniform(-1, 1), 0.0)
    return frame.turned(chance.uniform(-turn, turn)).shifted(offset, shift) @ frame.inverse()


def _carried(scene: Scene, thing: str, shift: Frame) -> Scene:
    moved = []
    for each in (thing, *scene.contents(thing)):
        box = box_of(scene, each)
        frame = shift @ Frame.at(box.centre, yaw=box.yaw)
        moved.append(replace(scene.things[each], box=replace(box, centre=frame.position, yaw=frame.angles[2])))
    return scene.updated(things=moved)


def _footprint(box: Box) -> shapely.Polygon:
    frame, (width, depth, _) = Frame.at(box.centre, yaw=box.yaw), box.size
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return shapely.Polygon([frame.point((a * width / 2, b * depth / 2, 0.0))[:2] for a, b in corners])
