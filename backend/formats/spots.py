"""Edits that are made by pointing at the floor plan. A spot in a schematic room is itself schematic."""

import math

from msgspec.structs import replace

from backend.formats import edits, placing
from backend.messages.errors import InputError, NotFound
from backend.messages.geometry import Point2, Pose, Provenance
from backend.messages.scene import Placement, PortalKind, Scene
from backend.world import plane
from backend.world.layout import laid_out
from backend.world.naming import Names

NEAR_A_WALL = 0.6  # metres


def stand_at(scene: Scene, thing: str, spot: Point2, facing: float | None = None) -> Scene:
    """Where the robot should stand to reach a thing: by default, facing it."""
    laid = _showing(scene, thing)
    room, box = _room_around(laid, thing, spot), laid.things[thing].box
    if facing is None:
        facing = plane.direction((spot, box.centre[:2])) if box else 0.0
    return edits.set_stand(scene, thing, Pose(*spot, facing, _provenance(laid, room)))


def thing_at(scene: Scene, thing: str, spot: Point2) -> Scene:
    """Slide a thing, with what it holds, across its room or its holder."""
    laid = _showing(scene, thing)
    shown, names = laid.things[thing], Names(scene)
    if _provenance(laid, _room_around(laid, thing, spot)) is Provenance.SCHEMATIC or shown.box is None:
        raise InputError(f"The room of {names.of(thing)} has no coordinates, so nothing in it can have a position.")
    if shown.placement is not Placement.FLOOR:
        under = scene.things[shown.parent].box if shown.parent in scene.things else None
        if under is None:
            raise InputError(f"Set the position of {names.of(shown.parent)} first.")
        if any(abs(d) > side / 2 for d, side in zip(plane.offset_from(under, spot), under.size, strict=False)):
            raise InputError(f"That spot is off {names.of(shown.parent)}. To put it somewhere else, use Move.")
    box = replace(shown.box, centre=(*spot, shown.box.centre[2]), provenance=Provenance.MEASURED)
    return edits.position_thing(scene, thing, box)


def portal_at(scene: Scene, portal: str, spot: Point2) -> Scene:
    """Slide a doorway to the nearest point of its room's wall, or stairs to the spot itself."""
    shown = _showing(scene, portal).portals[portal]
    outlines = [outline for room in shown.spaces if (outline := scene.spaces[room].outline)]
    if len(outlines) < len(shown.spaces) or shown.box is None:
        raise InputError("Its rooms have no coordinates, so it cannot have a position.")
    yaw = shown.box.yaw
    if shown.kind is not PortalKind.STAIRS:
        nearest = [placing.nearest_wall_point(outline, spot) for outline in outlines]
        if any(math.dist(point, spot) > NEAR_A_WALL for point in nearest):
            raise InputError(f"Click on a wall of {' and '.join(map(Names(scene).of, shown.spaces))}.")
        spot, yaw = plane.Rect.around(nearest).centre, placing.wall_direction(outlines[0], spot)
    box = replace(shown.box, centre=(*spot, shown.box.centre[2]), yaw=yaw, provenance=Provenance.MEASURED)
    return scene.updated(portals=[replace(scene.portals[portal], box=box)])


def robot_at(scene: Scene, storey: str, spot: Point2) -> Scene:
    laid = laid_out(scene)
    for room in laid.spaces.values():
        if room.storey == storey and room.outline and plane.encloses(room.outline, spot):
            heading = scene.robot.pose.yaw if scene.robot.pose else 0.0
            return edits.place_robot(scene, room.id, Pose(*spot, heading, _provenance(laid, room.id)))
    raise InputError("That spot is in no room. Click inside one.")


def _showing(scene: Scene, entity: str) -> Scene:
    if entity not in scene.things and entity not in scene.portals:
        raise NotFound("That is no longer in the scene.")
    return laid_out(scene)


def _room_around(laid: Scene, thing: str, spot: Point2) -> str:
    """The thing's room, which the spot must be in."""
    place = laid.place_of(thing)
    for room in laid.portals[place].spaces if place in laid.portals else (place,):
        if (outline := laid.spaces[room].outline) and plane.encloses(outline, spot):
            return room
    raise InputError(f"That spot is outside {Names(laid).of(place)}. Choose one inside it.")


def _provenance(laid: Scene, room: str) -> Provenance:
    outline = laid.spaces[room].outline
    return Provenance.MEASURED if outline and outline.provenance is not Provenance.SCHEMATIC else Provenance.SCHEMATIC
