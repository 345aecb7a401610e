"""Writes a scene in the YAML format, saying only what the reader would not take for granted."""

import math
from typing import Any

import msgspec
import yaml

from backend.formats import placing
from backend.formats.defaults import typical_affordances, typical_size
from backend.formats.yaml_schema import evident_from
from backend.messages.geometry import Box, Outline, Pose, Provenance
from backend.messages.scene import Affordance, Placement, Portal, PortalKind, Robot, Scene, Space, Storey, Thing

Entry = dict[str, Any]
LISTS = {PortalKind.DOOR: "doors", PortalKind.OPENING: "openings", PortalKind.STAIRS: "stairs"}


def write_yaml(scene: Scene) -> str:
    rooms: dict[str, list[Entry]] = {storey: [] for storey in scene.storeys}
    for space in scene.spaces.values():
        rooms[space.storey].append(_room(scene, space))
    document = _said(
        building=scene.building,
        description=scene.description,
        suggestions=list(scene.suggestions),
        robot=_robot(scene, scene.robot),
        floors=[_floor(storey, rooms[storey.id]) for storey in scene.storeys.values()],
        **{key: [_portal(scene, p) for p in scene.portals.values() if p.kind is kind] for kind, key in LISTS.items()},
        facts=sorted(scene.extra),
    )
    return str(
        yaml.dump(document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=120)
    )


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
    def ignore_aliases(self, _data: object) -> bool:
        return True


def _said(**values: Any) -> Entry:
    return {key: value for key, value in values.items() if value not in (None, "", [], ())}


def _floor(storey: Storey, rooms: list[Entry]) -> Entry:
    return _said(floor=storey.label, id=storey.id, elevation=storey.elevation, rooms=rooms)


def _room(scene: Scene, space: Space) -> Entry:
    entry = {"room": space.category} | _said(id=space.id, name=space.label, owner=space.owner)
    things = _things(scene, space.id, Placement.FLOOR)
    return entry | _said(description=space.description, **_outline(space.outline), things=things)


def _outline(outline: Outline | None) -> Entry:
    if outline is None:
        return {}
    (x, y), _, (right, back), *_ = outline.points
    rect = (x, y, round(right - x, 9), round(back - y, 9))
    is_rectangle = min(rect[2:]) > 0 and placing.rectangle(*rect) == outline.points
    return ({"rect": rect} if is_rectangle else {"outline": outline.points}) | _provenance(outline.provenance)


def _portal(scene: Scene, portal: Portal) -> Entry:
    state = (
        (["open", "locked"] if portal.is_open else "locked") if portal.is_locked else "" if portal.is_open else "closed"
    )
    entry = _said(between=portal.spaces, id=portal.id, name=portal.label, description=portal.description, state=state)
    frame = {"turn": 0} | _box(portal.box) if portal.box else {}
    if "yaw" in frame:
        del frame["turn"]
    return entry | frame | _said(things=_things(scene, portal.id, Placement.FLOOR))


def _robot(scene: Scene, robot: Robot) -> Entry:
    hands = [hand.id if hand.holds is None else {"id": hand.id, "holds": hand.holds} for hand in robot.hands]
    entry = {"in": robot.place, "id": robot.id} | (_pose(robot.pose) if robot.pose else {})
    carried = _things(scene, robot.id, Placement.HELD)
    return entry | _said(
        description=robot.description, arm=robot.arm, hands=hands, near=sorted(robot.near), carries=carried
    )


def _things(scene: Scene, parent: str, placement: Placement) -> list[Entry]:
    children = (scene.things[id] for id in scene.children(parent))
    return [_thing(scene, thing) for thing in children if thing.placement is placement]


def _thing(scene: Scene, thing: Thing) -> Entry:
    inside, on_top = (_things(scene, thing.id, how) for how in (Placement.INSIDE, Placement.ON_TOP))
    states = [state for state, holds in (("open", thing.is_open), ("on", thing.is_on)) if holds]
    entry = {"thing": thing.category} | _said(
        id=thing.id,
        name=thing.label,
        colour=thing.colour,
        material=thing.material,
        owner=thing.owner,
        description=thing.description,
        state=states[0] if len(states) == 1 else states,
        **(_box(thing.box) if thing.box else {}),
        stand=thing.stand and _pose(thing.stand),
        body=thing.body and msgspec.to_builtins(thing.body),
    )
    return entry | _defaults(thing, evident_from(states, inside, on_top)) | _said(contains=inside, on_top=on_top)


def _defaults(thing: Thing, evident: list[Affordance]) -> Entry:
    """The affordances, size and marks, unless they are just what the taxonomy would supply."""
    entry: Entry = {}
    supplied = set()
    size = thing.box.size if thing.box else thing.size
    if "affordances" in thing.assumed and thing.affordances == typical_affordances(thing.category, evident, size):
        supplied.add("affordances")
    else:
        entry["affords"] = [affordance.lower() for affordance in Affordance if affordance in thing.affordances]
    if thing.box is None and size and size == typical_size(thing.category) and "size" in thing.assumed:
        supplied.add("size")
    elif thing.box is None and (size or typical_size(thing.category)):
        entry["size"] = size or "unknown"
    return entry if supplied == thing.assumed else entry | {"assumed": sorted(thing.assumed)}


def _box(box: Box) -> Entry:
    return {"at": box.centre, "size": box.size} | _turn(box.yaw) | _provenance(box.provenance)


def _pose(pose: Pose) -> Entry:
    return {"at": (pose.x, pose.y)} | _turn(pose.yaw) | _provenance(pose.provenance)


def _turn(yaw: float) -> Entry:
    """In degrees, if that loses nothing."""
    degrees = round(math.degrees(yaw), 6)
    return {} if not yaw else {"turn": degrees} if math.radians(degrees) == yaw else {"yaw": yaw}


def _provenance(provenance: Provenance) -> Entry:
    return {} if provenance is Provenance.MEASURED else {"provenance": provenance.value}
