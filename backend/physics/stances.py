"""Where the arm stands for a move, and what is in its hand when it gets there.

Driving is not simulated. A mobile robot starts each visit parked, with its load between its fingers.
"""

import math
from collections.abc import Iterator

import shapely
from msgspec.structs import replace

from backend.messages.geometry import Point3, Provenance
from backend.physics.arm import Posture
from backend.physics.frames import Frame, Z, along, apart, bearing, level
from backend.physics.grasps import yaw_of
from backend.physics.twin import OFFSTAGE, Load, Twin

CARRY: Point3 = (0.36, 0.0, 0.45)  # the hand, seen from the base, while driving
TURNS = tuple(math.radians(degrees) for degrees in (0, -30, 30, -60, 60, -90, 90, -135, 135, 180))
SHOULDER = 0.35  # m above the base: up to here the arm stands like a column
MOST = 12
# How far from the work, and how far below it, a mobile arm's base is tried.
FOR_SURFACES = ((0.5, 0.15), (0.62, 0.15), (0.72, 0.2))
FOR_HOLLOWS = ((0.66, 0.4), (0.55, 0.15), (0.78, 0.4), (0.88, 0.33))
FOR_HANDLES = ((0.6, 0.4), (0.5, 0.4), (0.7, 0.4))


def mount_for(twin: Twin, entity: str) -> Frame | None:
    """The base of the nearest arm that is fixed in the same room."""
    scene, here = twin.site.scene, twin.frame(entity).position
    mounts = [item for item in twin.mounts() if scene.place_of(item.id) == twin.place_of(entity)]
    nearest = min(mounts, key=lambda item: apart(item.frame.position, here), default=None)
    # A box's front is its -y side, and an arm's is +x.
    return Frame(twin.top(nearest.id), nearest.frame.rotation).turned(-math.pi / 2) if nearest else None


def stances(twin: Twin, entity: str, focus: Point3, front: float | None = None, far: bool = False) -> Iterator[Frame]:
    """Bases from which to work at `focus`, best first. `front` is the heading of the side to come from."""
    if mount := mount_for(twin, entity):
        yield mount
        return
    scene = twin.site.scene
    room = twin.place_of(entity)
    floor = twin.top(room)[2] if room in twin.items else focus[2] - 0.8
    offsets = FOR_HANDLES if far else FOR_HOLLOWS if front is not None else FOR_SURFACES
    heights = [min(max(focus[2] - below, floor + 0.05), floor + 1.4) for _, below in offsets]
    if entity in scene.things and (stand := scene.things[entity].stand) and stand.provenance is Provenance.MEASURED:
        yaw = bearing((stand.x, stand.y, 0), focus)
        yield from (Frame.at((stand.x, stand.y, height), yaw=yaw) for height in dict.fromkeys(heights))
        return
    if 0.35 < apart(twin.arm.base.position, focus) < 0.75 and abs(twin.arm.base.position[2] - heights[0]) < 0.2:
        yield twin.arm.base
    start = bearing(focus, twin.frame(room).position) if front is None and room in twin.items else front or 0.0
    points = (
        along((*focus[:2], height), level(start + turn), distance)
        for turn in TURNS
        for (distance, _), height in zip(offsets, heights, strict=True)
    )
    bases = [Frame.at(point, yaw=bearing(point, focus)) for point in points]
    if room in twin.items:
        outline = shapely.Polygon(twin.site.outline(room))
        bases.sort(key=lambda base: not shapely.contains_xy(outline, *base.position[:2]))
    yield from [base for base in bases if _has_room(twin, base)][:MOST]


def _has_room(twin: Twin, base: Frame) -> bool:
    before = twin.arm.base
    twin.stand(base.shifted(Z, SHOULDER))
    floors = {body for id, body in twin.bodies.items() if id in twin.site.scene.spaces or twin.form(id).is_mat}
    held = (twin.load.thing, *dict(twin.load.riders)) if twin.load else ()
    solid = (body for body, thing in twin.ids.items() if body not in floors and thing not in held)
    free = not any(twin.engine.getClosestPoints(twin.pedestal, body, 0.02) for body in solid)
    twin.stand(before)
    return free


def arrive(twin: Twin, base: Frame, hand: str | None) -> None:
    """Have the arm at `base`, acting for `hand`; or for a free one, if `hand` is None."""
    held = twin.load.hand if twin.load else None
    wanted = hand if hand == held or hand in twin.stowed else None
    if base == twin.arm.base and held == wanted:
        return
    stow(twin)
    twin.stand(base)
    load = twin.stowed.pop(wanted) if wanted else None
    posture, width = (_carrying(twin, load), load.width) if load else (twin.arm.model.home, twin.arm.gripper.span)
    twin.arm.pose(posture, width)
    twin.arm.drive(posture)
    twin.arm.grip(0.0 if load else width)
    if load:
        place_with_riders(twin, load, twin.arm.hand() @ load.grip)
    twin.load = load


def _carrying(twin: Twin, load: Load) -> Posture:
    """The hand ahead of the base, tilted as it was when it lifted the load."""
    arm, facing = twin.arm, twin.arm.base.angles[2]
    carry = Frame(arm.base.point(CARRY), load.carried.rotation).turned(facing - yaw_of(load.carried))
    hands = (carry.shifted(level(facing), further) for further in (0.0, 0.12, 0.24))
    solutions = (arm.solve(hand, seed, iterations=24) for hand in hands for seed in arm.seeds(hand))
    return next(filter(None, solutions), arm.model.home)


def stow(twin: Twin) -> None:
    if load := twin.load:
        grip = twin.arm.hand().inverse() @ twin.frame(load.thing)
        send_offstage(twin, replace(load, grip=grip, width=twin.arm.opening()))
        twin.load = None


def send_offstage(twin: Twin, load: Load) -> None:
    twin.stowed[load.hand] = load
    place_with_riders(twin, load, OFFSTAGE.shifted(Z, -10).shifted((3.0, 0.0, 0.0), 1 + twin.bodies[load.thing]))


def place_with_riders(twin: Twin, load: Load, frame: Frame) -> None:
    twin.put(load.thing, frame)
    for rider, relative in load.riders:
        twin.put(rider, frame @ relative)


def riders_of(twin: Twin, thing: str) -> tuple[tuple[str, Frame], ...]:
    """What would come along with a thing, as seen from it."""
    parents = {other: rest.parent for other in twin.present() if (rest := twin.rest(other))}
    riders: list[str] = []
    found = [thing]
    while found := [other for other, parent in parents.items() if parent in found and other not in (thing, *riders)]:
        riders += found
    inward = twin.frame(thing).inverse()
    return tuple((rider, inward @ twin.frame(rider)) for rider in riders)
