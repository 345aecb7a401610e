"""The skill "pick up"."""

import math

from msgspec import Struct

from backend.messages.body import Grasp, Manner
from backend.messages.geometry import Point3
from backend.physics.arm import FINGER_SECONDS
from backend.physics.frames import Frame, Y, Z, along, bearing, heading
from backend.physics.grasps import Hold, holds, preferred
from backend.physics.motion import Hand, Planner, Waypoints, backwards, first_that_works, follow, glide, planning
from backend.physics.moves import Move
from backend.physics.stances import arrive, riders_of, stances
from backend.physics.twin import Load, Rest, Twin

STAND_OFF = 0.07  # m from which the hand comes in straight
LIFT = 0.08


class Pick(Struct, frozen=True):
    hold: Hold
    load: Load
    transit: Waypoints
    approach: Waypoints
    lift: Waypoints

    @property
    def manner(self) -> Manner:
        return Manner(grasp=self.hold.grasp)

    def run(self, twin: Twin) -> None:
        twin.arm.grip(self.hold.width)
        follow(twin, self.transit)
        glide(twin, self.approach)
        squeeze(twin)
        hand, load = twin.arm.hand(), self.load
        grip = hand.inverse() @ twin.frame(load.thing)
        twin.load = Load(load.thing, load.hand, grip, hand, twin.arm.opening(), load.riders)
        glide(twin, self.lift)


def squeeze(twin: Twin) -> None:
    """Close the fingers until they stop."""
    twin.run(0.04)
    twin.arm.grip(0.0)
    for _ in range(round(FINGER_SECONDS / 0.04) + 2):
        before = twin.arm.opening()
        twin.run(0.04)
        if before - twin.arm.opening() < 0.0005:
            return


def way_out(twin: Twin, rest: Rest | None, point: Point3) -> list[Point3]:
    """The legs that take a thing at `point` clear of what it rests on or in."""
    if rest is None or not rest.surface.inside:
        return [(0.0, 0.0, LIFT)]
    if not rest.surface.roofed:
        return [(0.0, 0.0, rest.surface.height + 0.04)]
    frame = twin.surface_frame(rest.parent, rest.surface)
    depth = frame.inverse().point(point)[1] + rest.surface.depth / 2
    return [(0.0, 0.0, 0.025), along((0.0, 0.0, 0.0), frame.axis(Y), -depth - 0.09)]


def front_of(twin: Twin, rest: Rest | None) -> float | None:
    """The heading of the only side from which a surface can be reached, if there is one."""
    if rest and (rest.surface.roofed or rest.surface.slides):
        return heading(twin.frame(rest.parent).axis((0.0, -1.0, 0.0)))
    return None


def plan_pick(twin: Twin, move: Move) -> Pick:
    seen, rest, form = twin.seen(move.thing), twin.rest(move.thing), twin.form(move.thing)
    roofed, front = rest is not None and rest.surface.roofed, front_of(twin, rest)
    grasps = (move.grasp,) if move.grasp else (Grasp.SIDE, Grasp.TOP) if roofed else preferred(form)
    riders, legs = riders_of(twin, move.thing), way_out(twin, rest, seen.position)

    def with_hold(planner: Planner, hold: Hold) -> Pick:
        twin.put(move.thing, seen)
        empty = Hand(hold.width)
        load = Load(move.thing, move.hands[0], hold.hand.inverse() @ seen, hold.hand, hold.width, riders)
        posture = planner.reach(hold.hand, empty)
        # Some fingers reach further as they close.
        planner.check(posture, Hand(hold.across, touches=(move.thing, *dict(riders))))
        way_in = [backwards(hold.hand, 0.04), legs[-1]] if roofed else [backwards(hold.hand, STAND_OFF)]
        approach = planner.line(posture, hold.hand, way_in, empty)[::-1]
        if hold.grasp is Grasp.SIDE and not roofed:
            above = hold.hand.shifted(way_in[0])
            approach[:1] = planner.line(approach[0], above, [along((0.0, 0.0, 0.0), Z, 0.03)], empty)[::-1]
        walls = (rest.parent,) if rest and rest.surface.inside and not roofed else ()
        lift = planner.line(posture, hold.hand, legs, Hand(hold.width, load, rubs=walls))
        twin.put(move.thing, seen)
        return Pick(hold, load, planner.transit(approach[0], empty), approach, lift)

    def from_base(base: Frame) -> Pick:
        arrive(twin, base, None)
        facing = front + math.pi if roofed and front is not None else bearing(base.position, seen.position)
        options = (hold for grasp in grasps for hold in holds(form, seen, grasp, twin.arm.gripper, facing))
        with planning(twin) as planner:
            return first_that_works(twin, options, lambda hold: with_hold(planner, hold))

    return first_that_works(twin, stances(twin, move.thing, seen.position, front), from_base)


def can_grip(twin: Twin, thing: str, *grasps: Grasp) -> bool:
    """Whether any of these grasps suits the thing's shape, wherever it is."""
    form = twin.form(thing)
    return any(next(holds(form, Frame(), grasp, twin.arm.gripper, 0.0), None) for grasp in grasps)
