"""A step as a robot is told it."""

from typing import TypeVar

from backend.messages.geometry import Box, Outline, Pose, Provenance
from backend.messages.plan import Step
from backend.messages.robot import Target
from backend.messages.scene import Scene

FRAME = "building: right-handed, z up, yaw anticlockwise from +x"
UNITS = "metres, radians"
Figure = TypeVar("Figure", Box, Outline, Pose)


def target_of(scene: Scene, step: Step) -> Target | None:
    """Where the step acts: the last thing that it names, unless it goes to or puts something down in a place."""
    entity = step.args[1] if step.action == "access" else step.args[-1]
    thing, portal, space = scene.things.get(entity), scene.portals.get(entity), scene.spaces.get(entity)
    stand = _measured(thing.stand) if thing else None
    box = _measured(thing.box) if thing else _measured(portal.box) if portal else None
    outline = _measured(space.outline) if space else None
    if not (stand or box or outline):
        return None
    return Target(entity, scene.storey_of(entity), FRAME, UNITS, stand, box, outline)


def _measured(figure: Figure | None) -> Figure | None:
    return figure if figure and figure.provenance is Provenance.MEASURED else None
