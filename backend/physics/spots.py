"""Free places to put a thing down: clear of edges, of other things, and of every door's and drawer's sweep."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from msgspec import Struct
from numpy.typing import NDArray

from backend.messages.geometry import Point3
from backend.physics.frames import Frame, X, Y, Z, heading
from backend.physics.shapes import Shape, Surface
from backend.physics.twin import Twin

ELBOW_ROOM = 0.09  # m: more free space than this around a spot is no better
HANDLE_ROOM = 0.14  # kept free beyond a sweep, for the hand that pulls
COMFORTABLE = 0.5  # from an arm's base
DISTINCT = 0.07
MOST = 5

Points = NDArray[np.float64]


class Spot(Struct, frozen=True):
    point: Point3
    surface: Surface


def surfaces_of(twin: Twin, target: str, inside: bool) -> list[Surface]:
    """Things go "on" shelves and trays too, so those serve for either word."""
    form = twin.form(target)
    if form.shape is Shape.SHELVES and not inside:
        return list(form.surfaces)
    return [surface for surface in form.surfaces if surface.inside == inside] or list(form.surfaces)


def spot_at(twin: Twin, target: str, inside: bool, point: Point3) -> Spot:
    def offset(surface: Surface) -> float:
        return abs(twin.surface_frame(target, surface).position[2] - point[2])

    surface = min(surfaces_of(twin, target, inside), key=offset)
    return Spot((point[0], point[1], twin.surface_frame(target, surface).position[2]), surface)


def free_spots(
    twin: Twin, thing: str, target: str, inside: bool, base: Point3 | None = None, shunned: Sequence[Point3] = ()
) -> list[Spot]:
    """The best few, well apart. `base` is that of a fixed arm."""
    scored: list[tuple[float, Spot]] = []
    for surface in surfaces_of(twin, target, inside):
        if twin.form(target).shape is Shape.CUP:
            return [] if shunned else [Spot(twin.seen(target).point(surface.centre), surface)]
        points, scores = _scored(twin, thing, target, surface, base)
        for index in np.argsort(-scores, kind="stable")[:150]:
            x, y, z = points[index].round(4).tolist()
            scored.append((scores[index], Spot((x, y, z), surface)))
    chosen: list[Spot] = []
    for _, spot in sorted(scored, key=lambda pair: -pair[0]):
        apart = min(DISTINCT, spot.surface.width / 5)
        if all(math.dist(spot.point, other) >= apart for other in (*shunned, *(c.point for c in chosen))):
            chosen.append(spot)
            if len(chosen) == MOST:
                break
    return chosen


def _scored(twin: Twin, thing: str, target: str, surface: Surface, base: Point3 | None) -> tuple[Points, Points]:
    frame, size = twin.surface_frame(target, surface), twin.form(thing).size
    radius = size[0] / 2 if twin.form(thing).is_round else math.hypot(*size[:2]) / 2
    depth = (
        min(surface.depth, abs(twin.joint(target)) - 0.02) if surface.slides and twin.joint(target) else surface.depth
    )
    local = _grid(surface.width, depth)
    edge = np.minimum(surface.width / 2 - abs(local[:, 0]), depth / 2 - abs(local[:, 1]))
    local[:, 1] -= (surface.depth - depth) / 2  # only the part of a drawer that is pulled out
    points = np.array(frame.position) + local[:, :1] * frame.axis(X) + local[:, 1:] * frame.axis(Y)
    if target in twin.site.scene.spaces:
        room = shapely.Polygon(twin.site.outline(target))
        edge = np.where(shapely.contains_xy(room, *points.T[:2]), edge, -1.0)
    room_around = _clearance(twin, thing, target, points) - radius
    scores = 2 * np.minimum(room_around, ELBOW_ROOM) + 2 * np.minimum(edge - radius, ELBOW_ROOM)
    if base:
        scores -= np.maximum(abs(np.hypot(*(points - base).T[:2]) - COMFORTABLE) - 0.06, 0)
        scores -= 0.15 * np.hypot(*(points - twin.arm.hand().position).T[:2])
    else:
        scores -= 0.1 * abs(frame.position[2] - twin.top(twin.place_of(target))[2] - 0.9)
        scores -= 0.02 * abs(local[:, 0]) + (0 if surface.roofed else 0.5 * edge)
    if surface.roofed:
        scores -= 3 * np.maximum(local[:, 1] + surface.depth / 2, radius + 0.025)  # near the front, for the wrist
    # A thing may overhang an open surface, as long as its middle is well supported.
    needed = min(size[:2]) / 2 if surface.inside else min(radius, 0.03, edge.max())
    usable = (room_around > 0.004) & (edge >= needed)
    return points[usable], scores[usable]


def _grid(width: float, depth: float) -> Points:
    xs, ys = (np.linspace(-side / 2, side / 2, 2 * min(20, max(4, int(side / 0.05))) + 1) for side in (width, depth))
    return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)


def _clearance(twin: Twin, thing: str, target: str, points: Points) -> Points:
    """The distance, seen from above, from each point to the nearest thing or sweep at its height."""
    nearest = np.full(len(points), np.inf)
    low, high = points[0, 2] + 0.005, points[0, 2] + twin.form(thing).size[2] + 0.05
    exempt = {thing, target, *twin.offstage(), *(dict(twin.load.riders) if twin.load else ())}
    exempt |= {holder.id for holder in twin.site.scene.holders(target)} if target in twin.site.scene.things else set()
    for item in twin.items.values():
        frame = twin.frame(item.id)
        half = item.form.reach(frame, Z)
        if item.id in exempt or frame.position[2] + half < low or frame.position[2] - half > high:
            continue
        flat = Frame.at(frame.position, yaw=heading(frame.axis(X)))
        x, y = ((points - flat.position) @ np.array(flat.axis(axis)) for axis in (X, Y))
        w, d = (item.form.reach(frame, flat.axis(axis)) + (0.12 if item.arm else 0) for axis in (X, Y))
        nearest = np.minimum(nearest, _from_rectangle(x, y, w, d))
        if joint := item.form.joint:
            if joint.hinged:
                hinge_x, hinge_y, _ = joint.origin.position
                swept = np.hypot(x - hinge_x, y - hinge_y) - math.hypot(*joint.handle[:2]) - HANDLE_ROOM / 2
                nearest = np.minimum(nearest, np.maximum(swept, y + d))
            else:
                length = (abs(joint.travel) + HANDLE_ROOM) / 2
                nearest = np.minimum(nearest, _from_rectangle(x, y + d + length, w, length))
    return nearest


def _from_rectangle(x: Points, y: Points, half_width: float, half_depth: float) -> Points:
    return np.asarray(np.hypot(np.maximum(abs(x) - half_width, 0), np.maximum(abs(y) - half_depth, 0)))
