"""What a robot in a twin sees, in the terms of the world model."""

import math
from collections.abc import Iterator

from backend.messages.geometry import Box
from backend.messages.robot import RobotSeen, Sighting, ThingSeen
from backend.messages.scene import Affordance, Placement, Scene
from backend.physics.frames import Z
from backend.physics.inspection import AJAR, NUDGE
from backend.physics.shapes import Shape
from backend.physics.twin import Twin

LEAN = 0.05  # rad: less is not reported


def sightings(twin: Twin, scene: Scene) -> tuple[Sighting, ...]:
    """What the robot holds, and the state and pose of every measured thing that can move."""
    loads = [load for load in (twin.load, *twin.stowed.values()) if load]
    carried = {thing for load in loads for thing in (load.thing, *dict(load.riders))}
    known = [thing for thing in twin.items if thing in scene.things and twin.items[thing].measured]
    loose = (_loose(twin, scene, thing) for thing in known if thing in twin.loose and thing not in carried)
    joints = (ThingSeen(thing, is_open=_is_open(twin, thing)) for thing in known if thing in twin.jointed)
    held = tuple(load.thing for load in loads if load.hand in {hand.id for hand in scene.robot.hands})
    return (*loose, *joints, RobotSeen(holding=held))


def _is_open(twin: Twin, thing: str) -> bool:
    joint = twin.form(thing).joint
    return joint is not None and twin.joint(thing) / joint.travel > 2 * AJAR


def _loose(twin: Twin, scene: Scene, thing: str) -> ThingSeen:
    frame, form, rest = twin.seen(thing), twin.form(thing), twin.rest(thing)
    roll, pitch, yaw = (round(angle, 3) for angle in frame.angles)
    x, y, z = (round(coordinate, 4) for coordinate in frame.position)
    box = Box((x, y, z), form.size, 0.0 if form.shape is Shape.BALL else yaw)
    tilt = (roll, pitch) if form.shape is not Shape.BALL and frame.axis(Z)[2] < math.cos(LEAN) else None
    if rest is None or (rest.parent not in scene.things and rest.parent not in scene.spaces):
        return ThingSeen(thing, box=box, tilt=tilt)
    return ThingSeen(thing, _placement(scene, thing, rest.parent, rest.surface.inside), rest.parent, box=box, tilt=tilt)


def _placement(scene: Scene, thing: str, parent: str, inside: bool) -> Placement:
    if parent in scene.spaces:
        return Placement.FLOOR
    known, holder = scene.things[thing], scene.things[parent]
    if known.parent == parent and Affordance.OPENABLE not in holder.affordances and inside:
        return known.placement  # "on" a shelf or a tray is within its walls, too
    return Placement.INSIDE if inside and Affordance.CONTAINMENT in holder.affordances else Placement.ON_TOP


def surprises(scene: Scene, observed: tuple[Sighting, ...]) -> Iterator[str]:
    """The things that are not where `scene` has them."""
    for sighting in observed:
        if isinstance(sighting, ThingSeen) and sighting.box:
            thing = scene.things[sighting.thing]
            holder = scene.things.get(thing.parent)
            contained = holder is not None and thing.placement is Placement.INSIDE
            moved = thing.box is not None and math.dist(thing.box.centre, sighting.box.centre) > NUDGE
            if sighting.parent not in (None, thing.parent) or (moved and not contained):
                yield thing.id
