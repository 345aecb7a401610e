"""The skills "put on" and "put into"."""

import math
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from backend.messages.body import Manner
from backend.physics.frames import Frame, X, Y, Z, along, bearing, heading, wrapped
from backend.physics.grasps import TURNS, hand_at, yaw_of
from backend.physics.motion import (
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
from backend.physics.picking import front_of, way_out
from backend.physics.shapes import Shape
from backend.physics.spots import Spot, free_spots, spot_at
from backend.physics.stances import arrive, mount_for, stances
from backend.physics.twin import Load, Rest, Twin

GAP = 0.003  # m above the surface, where the fingers let go
GENTLE = 0.016  # the longest drop, except into something with walls
NOTCH = 0.012  # the hand is lowered by this much until it would touch


class NoRoom(Exception):
    """No spot on the target is free and large enough."""


class Put(Struct, frozen=True):
    spot: Spot | None  # None in a vessel, which is aimed at wherever it stands
    transit: Waypoints
    lowering: Waypoints
    width: float
    retreat: Waypoints

    @property
    def manner(self) -> Manner:
        return Manner(spot=self.spot.point if self.spot else None)

    def run(self, twin: Twin) -> None:
        follow(twin, self.transit)
        follow(twin, self.lowering, 0.4)
        twin.run(0.05)
        twin.arm.grip(self.width)
        twin.load = None
        twin.run(0.15)
        glide(twin, self.retreat)


def plan_put(twin: Twin, move: Move) -> Put:
    assert move.target is not None
    target, inside = move.target, move.skill is Skill.PUT_INTO
    mount = mount_for(twin, target)
    if move.spot:
        spots = [spot_at(twin, target, inside, move.spot)]
    elif not (spots := free_spots(twin, move.thing, target, inside, mount.position if mount else None, move.shunned)):
        raise NoRoom

    def attempt(option: tuple[Spot, Frame, float]) -> Put:
        spot, base, drop = option
        arrive(twin, base, move.hands[0])
        assert twin.load is not None
        load = replace(twin.load, grip=twin.arm.hand().inverse() @ twin.frame(move.thing), width=twin.arm.opening())
        hands = _releases(twin, load, target, spot, bearing(base.position, spot.point))
        with planning(twin) as planner:
            return first_that_works(twin, hands, lambda hand: _lower(planner, load, target, spot, hand, drop))

    return first_that_works(twin, _options(twin, target, spots), attempt)


def _options(twin: Twin, target: str, spots: list[Spot]) -> Iterator[tuple[Spot, Frame, float]]:
    """Setting a thing down is tried everywhere before letting it drop."""
    walled = [spot for spot in spots if spot.surface.inside and not spot.surface.roofed]
    gentle = [] if walled and twin.form(target).shape is Shape.CUP else [(spot, GENTLE) for spot in spots]
    for spot, drop in (*gentle, *((spot, max(GENTLE, spot.surface.height - 0.005)) for spot in walled)):
        for base in list(stances(twin, target, spot.point, front_of(twin, Rest(target, spot.surface))))[:4]:
            yield spot, base, drop


def _releases(twin: Twin, load: Load, target: str, spot: Spot, facing: float) -> Iterator[Frame]:
    """Poses of the hand that leave the thing just above the spot."""
    form = twin.form(load.thing)
    for pose in _attitudes(twin, load, spot):
        hand = pose @ load.grip.inverse()
        # Rolled over, the hand points the other way.
        natural = facing - (yaw_of(hand) if hand.axis(Z)[2] < -0.95 else heading(hand.axis(Z)))
        yaws = [natural + turn for turn in TURNS]
        if spot.surface.inside and not form.is_round and twin.form(target).shape is not Shape.CUP:
            square = heading(twin.frame(target).axis(X)) - heading(pose.axis(X))
            yaws = sorted((square + n * math.pi / 2 for n in range(4)), key=lambda yaw: abs(wrapped(yaw - natural)))
        for yaw in yaws:
            centre = along(spot.point, Z, form.reach(pose, Z) + GAP)
            yield Frame(centre, pose.rotation).turned(yaw) @ load.grip.inverse()


def _attitudes(twin: Twin, load: Load, spot: Spot) -> list[Frame]:
    """Ways up that the thing may be left: as it is meant to stand, on end if only that fits, or as it was found."""
    form, found = twin.form(load.thing), load.carried @ load.grip
    if form.shape is Shape.BALL:
        pitches = (40, 25, 12) if spot.surface.roofed else (90, 45)
        return [hand_at((0.0, 0.0, 0.0), 0.0, math.radians(pitch)) @ load.grip for pitch in pitches]
    attitudes = [Frame()]
    if spot.surface.inside and max(form.size[:2]) > max(spot.surface.width, spot.surface.depth) and not form.is_round:
        axis = Y if form.size[0] > form.size[1] else X
        attitudes = [Frame.at((0.0, 0.0, 0.0), *along((0.0, 0.0, 0.0), axis, side * math.pi / 2)) for side in (1, -1)]
    elif found.axis(Z)[2] < 0.9:
        attitudes.append(found)
    from_above = [pose for pose in attitudes if (pose @ load.grip.inverse()).axis(Z)[2] < 0.2]
    return from_above or [found]


def _lower(planner: Planner, load: Load, target: str, spot: Spot, release: Frame, drop: float) -> Put:
    """Come in as a pick would leave, and go down as far as the opened hand is clear."""
    twin = planner.twin
    width = min(twin.arm.gripper.span, max(load.width + 0.018, 0.04))
    laden = Hand(width, load)
    up, *outwards = way_out(twin, Rest(target, spot.surface), spot.point)
    frame, height = release.shifted(up), up[2]
    lowering = [planner.reach(frame, laden)]
    entry = planner.line(lowering[0], frame, outwards, laden)[::-1]
    while height > 1e-6:
        notch = min(height, NOTCH if height < drop + 2 * NOTCH else 2 * NOTCH)
        try:
            lowering.append(planner.next_to(lowering[-1], frame.shifted(Z, -notch), laden))
        except Obstructed:
            if height > drop:
                raise
            break
        frame, height = frame.shifted(Z, -notch), height - notch
    transit = planner.transit(entry[0], Hand(load.width, load))
    twin.put(load.thing, frame @ load.grip)
    away = [backwards(frame, 0.05), *(outwards or [(0.0, 0.0, max(0.03, up[2] - height - 0.05))])]
    retreat = planner.line(lowering[-1], frame, away, Hand(width, touches=(load.thing,)))
    aimed = twin.form(target).shape is Shape.CUP
    return Put(None if aimed else spot, transit, entry[:-1] + lowering, width, retreat)
