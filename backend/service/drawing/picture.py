"""A scene made ready to draw."""

import threading
from collections import deque
from functools import cached_property

import shapely

from backend.messages.geometry import Box, Outline, Point2, Provenance
from backend.messages.scene import Scene
from backend.world.layout import laid_out
from backend.world.naming import Names

_recent: deque["Picture"] = deque(maxlen=6)
_drawing = threading.Lock()  # the first page and the server's warming ask for the same picture at once


class Picture:
    """`scene` has geometry for everything, invented where `source` has none."""

    def __init__(self, source: Scene) -> None:
        self.source = source
        self.scene = laid_out(source)
        self.names = Names(source)

    @cached_property
    def note(self) -> str:
        """How far the drawing can be trusted."""
        outlines = {self.outline(space).provenance for space in self.scene.spaces}
        if Provenance.SCHEMATIC in outlines:
            return "Schematic floor plan: not to scale"
        if Provenance.ASSUMED in outlines:
            return "Room outlines are estimated"
        guessed = sum(self.box(thing).provenance is Provenance.SCHEMATIC for thing in self.scene.things)
        return "Some object positions are schematic" if guessed else ""

    @cached_property
    def is_workcell(self) -> bool:
        """Its robot is an arm on a mount, which reaches things without going to them."""
        return any(thing.body and thing.body.arm for thing in self.scene.things.values())

    def box(self, entity: str) -> Box:
        return box_in(self.scene, entity)

    def outline(self, space: str) -> Outline:
        outline = self.scene.spaces[space].outline
        assert outline
        return outline

    def polygon(self, space: str) -> shapely.Geometry:
        """Without the crossings that an imported outline may have."""
        return shapely.Polygon(self.outline(space).points).buffer(0)

    def middle(self, space: str) -> Point2:
        polygon = self.polygon(space)
        if polygon.is_empty:
            return self.outline(space).points[0]
        point = polygon.centroid if polygon.contains(polygon.centroid) else polygon.representative_point()
        return point.x, point.y

    def level(self, entity: str) -> float:
        """The elevation of the floor under a space, portal or thing."""
        return self.scene.storeys[self.scene.storey_of(entity)].elevation or 0.0

    def tag(self, thing: str) -> str:
        """A name that costs nothing, for labelling thousands of things."""
        found = self.scene.things[thing]
        return found.label or f"{found.colour} {found.category}".strip()

    def room_tag(self, space: str) -> str:
        """Without its storey, which a drawing shows."""
        return self.names.short(space).removesuffix(f" ({self.names.short(self.scene.spaces[space].storey)})")


def picture_of(scene: Scene) -> Picture:
    """The same picture for the same snapshot, so that what is drawn from it can be cached."""
    with _drawing:
        picture = next((picture for picture in _recent if picture.source is scene), None)
        if picture is None:
            _recent.append(picture := Picture(scene))
    return picture


def box_in(laid: Scene, entity: str) -> Box:
    box = (laid.things.get(entity) or laid.portals[entity]).box
    assert box
    return box
