"""The skills "open" and "close": the hand holds the handle and follows its path."""

import itertools
import math

from msgspec import Struct

from backend.messages.body import Manner
from backend.messages.timeline import ORIGIN
from backend.physics.frames import Frame, Y, along, heading, level, wrapped
from backend.physics.grasps import hand_at
from backend.physics.motion import (
    STRIDE,
    Hand,
    Obstructed,
    Planner,
    Waypoints,
    backwards,
    first_that_works,
    follow,
    glide,
    planning,
)
from backend.physics.moves import Move, Skill
from backend.physics.picking import squeeze
from backend.physics.stances import arrive, stances
from backend.physics.twin import Twin

WIDTH = 0.04  # of the gripper, around a handle
BITE = 0.005  # m: the pads close this far behind a handle, so that a pull does not draw it over their edge
PULL_SPEED = 0.25  # m/s
PITCHES = (45, 65, 85, 20, 0)
TURNS = (1.0, 0.5, 0.0)  # how much of a door's turn the hand makes: with less, the handle rolls between the pads
ROLLS = (Frame(), Frame.at(ORIGIN, yaw=math.pi))  # the gripper is symmetric, and the wrist cannot turn for ever


class Pull(Struct, frozen=True):
    transit: Waypoints
    approach: Waypoints
    stroke: Waypoints
    retreat: Waypoints
    manner: Manner = Manner()

    def run(self, twin: Twin) -> None:
        twin.arm.grip(WIDTH)
        follow(twin, self.transit)
        glide(twin, self.approach)
        squeeze(twin)
        glide(twin, self.stroke, PULL_SPEED)
        twin.run(0.05)
        twin.arm.grip(WIDTH)
        twin.run(0.1)
        glide(twin, self.retreat)


def goal_of(twin: Twin, move: Move) -> float:
    joint = twin.form(move.thing).joint
    return joint.travel if joint and move.skill is Skill.OPEN else 0.0


def plan_pull(twin: Twin, move: Move) -> Pull:
    thing, seen, joint = move.thing, twin.seen(move.thing), twin.form(move.thing).joint
    assert joint is not None
    start, end = twin.joint(thing), goal_of(twin, move)
    count = max(2, math.ceil(abs(end - start) * (math.hypot(*joint.handle[:2]) if joint.hinged else 1) / STRIDE))
    positions = [start + (end - start) * step / count for step in range(count + 1)]
    handles = [seen @ joint.frame(position) @ Frame(joint.handle) for position in positions]
    inwards, shut = heading(seen.axis(Y)), (seen @ joint.origin).angles[2]
    contents = twin.in_drawer(thing)

    def with_style(planner: Planner, turn: float, pitch: float, roll: Frame) -> Pull:
        yaws = (inwards + turn * wrapped(handle.angles[2] - shut) for handle in handles)
        points = ((along(handle.position, level(yaw), BITE), yaw) for handle, yaw in zip(handles, yaws, strict=True))
        hands = [hand_at(point, yaw, math.radians(pitch)) @ roll for point, yaw in points]
        free, holding = Hand(WIDTH), Hand(WIDTH, touches=(thing,))
        twin.slide(thing, start, contents)
        stroke = [planner.reach(hands[0], holding)]
        approach = planner.line(stroke[0], hands[0], [backwards(hands[0], 0.06)], holding)[::-1]
        for position, hand in zip(positions[1:], hands[1:], strict=True):
            twin.slide(thing, position, contents)
            if twin.engine.getClosestPoints(twin.pedestal, twin.bodies[thing], 0.01):
                raise Obstructed(hand.position)
            stroke.append(planner.next_to(stroke[-1], hand, holding))
        retreat = planner.line(stroke[-1], hands[-1], [backwards(hands[-1], 0.06)], holding)
        twin.slide(thing, start, contents)
        return Pull(planner.transit(approach[0], free), approach, stroke, retreat)

    def from_base(base: Frame) -> Pull:
        arrive(twin, base, None)
        styles = itertools.product(TURNS if joint.hinged else TURNS[:1], PITCHES, ROLLS)
        with planning(twin) as planner:
            return first_that_works(twin, styles, lambda style: with_style(planner, *style))

    middle = handles[len(handles) // 2]
    outwards = inwards + math.pi + wrapped(middle.angles[2] - shut) / 4
    return first_that_works(twin, stances(twin, thing, middle.position, outwards, far=True), from_base)
