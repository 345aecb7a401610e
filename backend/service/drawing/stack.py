"""Where the scene graph puts things: storeys one above the other, at their true heights or pulled apart."""

import math

from backend.messages.geometry import Point2, Point3
from backend.service.drawing.beats import start_of
from backend.service.drawing.picture import Picture
from backend.world.plane import Rect

_AZIMUTH, _ELEVATION = math.radians(18), math.radians(38)  # of the camera; from -y towards +x
_RIGHT = math.cos(_AZIMUTH), math.sin(_AZIMUTH)
EYE = tuple(3 * part for part in (_RIGHT[1], -_RIGHT[0], math.tan(_ELEVATION)))
_HEADROOM = 2.6
_SQUASH = 0.45  # heights above a floor are drawn lower, so that things appear within their rooms


class Stack:
    def __init__(self, picture: Picture, storeys: frozenset[str] | None, *, exploded: bool) -> None:
        """Of all storeys, or only of `storeys`."""
        scene = picture.scene
        shown = [each for each in scene.storeys.values() if storeys is None or each.id in storeys]
        self.picture = picture
        self.spaces = [space.id for space in scene.spaces.values() if storeys is None or space.storey in storeys]
        corners = [point for space in self.spaces or scene.spaces for point in picture.outline(space).points]
        self.bounds = Rect.around(corners)
        self._seen = Rect.around(map(_facing, corners))
        gap = max(self._seen.depth * math.tan(_ELEVATION), _HEADROOM)
        self.heights = {each.id: n * gap if exploded else each.elevation or 0.0 for n, each in enumerate(shown)}
        self._by_level = {each.elevation or 0.0: self.heights[each.id] for each in shown}
        x, y = min(corners, key=_facing)
        self._spine = x - 0.03 * self.bounds.width - 0.3, y

    @property
    def spans(self) -> tuple[Point2, Point2, Point2]:
        box, heights = self.bounds.grown(0.03 * self.bounds.width + 1.0), self.heights.values()
        return (box.left, box.right), (box.front, box.back), (min(heights) - _HEADROOM / 2, max(heights) + _HEADROOM)

    def seen_size(self) -> Point2:
        """The width and height, in metres, of a screen that is centred on the spans and shows everything."""
        x, y = _facing(self.bounds.centre)
        width = 2 * max(x - _facing(self._spine)[0], self._seen.right - x)
        depth = 2 * max(y - self._seen.front, self._seen.back - y)
        low, high = self.spans[2]
        return 1.08 * width, depth * math.sin(_ELEVATION) + (high - low) * math.cos(_ELEVATION)

    def on_screen(self, entity: str) -> Point2:
        """Rightwards and upwards, in shares of the picture's longer side."""
        x, y, z = self.point(entity)
        (right, away), side = _facing((x, y)), max(self.seen_size())
        return right / side, (away * math.sin(_ELEVATION) + z * math.cos(_ELEVATION)) / side

    def shows(self, entity: str) -> bool:
        scene = self.picture.scene
        spaces = scene.portals[entity].spaces if entity in scene.portals else (entity,)
        return any(scene.storey_of(space) in self.heights for space in spaces)

    def floor(self, entity: str) -> float:
        return self.heights.get(self.picture.scene.storey_of(entity), min(self.heights.values()))

    def point(self, entity: str) -> Point3:
        """Of a storey, room, portal, thing or the robot; the building's is above its storeys."""
        picture, scene = self.picture, self.picture.scene
        if entity in scene.things:
            x, y, z = picture.box(entity).centre
            return x, y, round(self.floor(entity) + 0.05 + _SQUASH * max(0.0, z - picture.level(entity)), 2)
        if entity in scene.portals:
            return (*picture.box(entity).centre[:2], self.floor(entity) + 0.1)
        if entity in scene.spaces:
            return (*picture.middle(entity), self.floor(entity) + 0.05)
        if entity == scene.robot.id:
            return (*start_of(picture)[:2], self.floor(entity) + 0.3)
        return (*self._spine, self.heights.get(entity, max(self.heights.values()) + _HEADROOM))

    def lifted(self, point: Point3) -> Point3 | None:
        """A point on a floor, unless that floor is left out."""
        height = self._by_level.get(point[2])
        return None if height is None else (point[0], point[1], height + 0.12)


def _facing(point: Point2) -> Point2:
    """Rightwards and away from the camera."""
    x, y = point
    return x * _RIGHT[0] + y * _RIGHT[1], y * _RIGHT[0] - x * _RIGHT[1]
