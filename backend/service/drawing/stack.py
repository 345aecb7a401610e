"""Where the scene graph puts things: storeys one above the other, at their true heights or pulled apart."""

import math
from functools import cached_property

from backend.messages.geometry import Point2, Point3
from backend.service.drawing.beats import start_of
from backend.service.drawing.picture import Picture
from backend.world.plane import Rect

# The camera looks at a building's longer side. Azimuths are from -y towards +x.
_FROM_THE_FRONT, _FROM_THE_SIDE, _ELEVATION = math.radians(16), math.radians(74), math.radians(38)
_HEADROOM = 2.0
_SQUASH = 0.45  # heights above a floor are drawn lower, so that things appear within their rooms


class Stack:
    def __init__(self, picture: Picture, storeys: frozenset[str] | None, *, exploded: bool) -> None:
        """Of all storeys, or only of `storeys`."""
        scene = picture.scene
        shown = [each for each in scene.storeys.values() if storeys is None or each.id in storeys]
        self.picture = picture
        self.spaces = [space.id for space in scene.spaces.values() if storeys is None or space.storey in storeys]
        self._corners = {each.id: self._corners_of(each.id) for each in shown}
        corners = [corner for each in self._corners.values() for corner in each]
        self.bounds = Rect.around(corners)
        self._azimuth = _FROM_THE_SIDE if self.bounds.depth > 1.15 * self.bounds.width else _FROM_THE_FRONT
        self.heights = self._apart() if exploded else {each.id: each.elevation or 0.0 for each in shown}
        self._by_level = {each.elevation or 0.0: self.heights[each.id] for each in shown}
        self._spine = min(corners, key=self._facing)

    @property
    def eye(self) -> Point3:
        return 3 * math.sin(self._azimuth), -3 * math.cos(self._azimuth), 3 * math.tan(_ELEVATION)

    @cached_property
    def spans(self) -> tuple[Point2, Point2, Point2]:
        box, heights = self.bounds.grown(1.0), self.heights.values()
        return (box.left, box.right), (box.front, box.back), (min(heights) - _HEADROOM, max(heights) + _HEADROOM)

    @cached_property
    def seen_size(self) -> Point2:
        """The width and height, in metres, of a screen that is centred on the spans and shows everything."""
        x, y, z = (sum(span) / 2 for span in self.spans)
        middle = self._projected((x, y, z))
        seen = Rect.around(
            self._projected((*corner, height + rise))
            for storey, height in self.heights.items()
            for corner in (*self._corners[storey], self._spine)
            for rise in (0, _HEADROOM / 2)
        )
        width, height = (2 * max(middle[axis] - seen[axis], seen[axis + 2] - middle[axis]) for axis in (0, 1))
        return 1.1 * width, 1.06 * height

    def on_screen(self, entity: str) -> Point2:
        """Rightwards and upwards as first seen, in shares of the picture's longer side."""
        right, up = self._projected(self.point(entity))
        return right / max(self.seen_size), up / max(self.seen_size)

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

    def _corners_of(self, storey: str) -> list[Point2]:
        """A storey without rooms takes the building's."""
        spaces = self.picture.scene.spaces
        own = [space for space in self.spaces if spaces[space].storey == storey]
        return [corner for space in own or spaces for corner in self.picture.outline(space).points]

    def _apart(self) -> dict[str, float]:
        """Each storey just high enough not to hide the one below."""
        heights: dict[str, float] = {}
        height, below = 0.0, None
        for storey, corners in self._corners.items():
            seen = Rect.around(map(self._facing, corners))
            if below:
                height += max((below.back - seen.front) * math.tan(_ELEVATION), _HEADROOM)
            heights[storey], below = height, seen
        return heights

    def _facing(self, point: Point2) -> Point2:
        """Rightwards and away from the camera."""
        (x, y), cos, sin = point, math.cos(self._azimuth), math.sin(self._azimuth)
        return x * cos + y * sin, y * cos - x * sin

    def _projected(self, point: Point3) -> Point2:
        right, away = self._facing(point[:2])
        return right, away * math.sin(_ELEVATION) + point[2] * math.cos(_ELEVATION)
