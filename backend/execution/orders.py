"""A step as a robot is told it."""

from typing import TypeVar

from backend.messages.geometry import Box, Outline, Pose, Provenance
from backend.messages.plan import Step
from backend.messages.robot import Target
from backend.messages.scene import Scene
from backend.planning.explain import subject_of

FRAME = "building: right-handed, z up, yaw anticlockwise from +x"
UNITS = "metres, radians"
Figure = TypeVar("Figure", Box, Outline, Pose)


def target_of(scene: Scene, step: Step) -> Target | None:
    entity = subject_of(step)
    thing, portal, space = scene.things.get(entity), scene.portals.get(entity), scene.spaces.get(entity)
    stand = _measured(thing.stand) if thing else None
    box = _measured(thing.box) if thing else _measured(portal.box) if portal else None
    outline = _measured(space.outline) if space else None
    if not (stand or box or outline):
        return None
    return Target(entity, scene.storey_of(entity), FRAME, UNITS, stand, box, outline)


def _measured(figure: Figure | None) -> Figure | None:
    return figure if figure and figure.provenance is Provenance.MEASURED else None
