"""The scene graph's plotly traces. There are few, whatever the building's size, as each one is slow to draw."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import shapely

from app.console.text import chart_text
from app.console.views.chart import colour
from backend.messages.geometry import Point2, Point3
from backend.messages.scene import Placement
from backend.service.drawing.emphasis import Emphasis
from backend.service.drawing.scenery import wall_stretches
from backend.service.drawing.stack import Stack
from backend.service.drawing.walking import is_flight, threshold
from backend.world.plane import Rect, beside, bottom
from backend.world.prose import capitalised

Trace = dict[str, Any]
MOST_FOOTPRINTS = 1500
MOST_DISCS = 700  # a disc takes many triangles, and a square two
_GAP = (np.nan, np.nan, np.nan)
_FLOOR_TONES = ("floor", "visited", "no-go", "selection-floor", "footprint")
_NODE_TONES = ("thing", "door", "muted", "robot")


def floors(stack: Stack, emphasis: Emphasis) -> Trace:
    """With the footprints of the furniture."""
    corners: list[Point3] = []
    tones: list[int] = []
    for triangles, height, tone in (*_rooms(stack, emphasis), *_footprints(stack)):
        corners += ((x, y, height) for x, y in triangles)
        tones += [_FLOOR_TONES.index(tone)] * len(triangles)
    i, j, k = np.arange(len(corners)).reshape(-1, 3).T
    flat = {"ambient": 1, "diffuse": 0, "specular": 0}
    shades = {"intensity": np.array(tones), "showscale": False, **_scale(_FLOOR_TONES)}
    return {"type": "mesh3d", **_xyz(corners), "i": i, "j": j, "k": k, "lighting": flat, "hoverinfo": "skip", **shades}


def walls(stack: Stack) -> Trace:
    stretches = ((room, edge) for room in stack.spaces for edge in wall_stretches(stack.picture, room))
    return _lines(([(*end, stack.floor(room) + 0.04) for end in edge] for room, edge in stretches), "wall", 3)


def hierarchy(stack: Stack) -> Trace:
    """The building's edges to its storeys, each storey's to its floor plan, and the stairs between them."""
    picture, scene = stack.picture, stack.picture.scene
    spine = [*map(stack.point, stack.heights), stack.point(scene.building)]
    rooms = ((stack.point(scene.spaces[room].storey), stack.point(room)) for room in stack.spaces)
    flights = (
        [stack.lifted(threshold(picture, portal.id, space)) for space in portal.spaces]
        for portal in scene.portals.values()
        if is_flight(picture, portal.id)
    )
    return _lines([spine, *rooms, *flights], "edge", 1)


def nodes(stack: Stack) -> Trace:
    picture, scene = stack.picture, stack.picture.scene
    names, shown = picture.names, sum(1 for room in stack.spaces for _ in scene.contents(room))
    dot = 5 if shown <= MOST_DISCS else 3 if shown <= 4 * MOST_DISCS else 2
    rooms = {room: chart_text(picture.room_tag(room)) for room in stack.spaces}
    described = [
        *(
            (thing, f"{chart_text(capitalised(picture.tag(thing)))}<br>{name}", "thing", dot)
            for room, name in rooms.items()
            for thing in scene.contents(room)
        ),
        *(
            (door, chart_text(capitalised(names.short(door))), "door", dot + 1)
            for door in scene.portals
            if stack.shows(door)
        ),
        *((each, chart_text(names.short(each)), "muted", dot + 3) for each in (*stack.heights, scene.building)),
        *([(scene.robot.id, "Robot", "robot", 2.4 * dot)] if stack.shows(scene.robot.id) else []),
    ]
    ids, texts, tones, sizes = zip(*described, strict=True)
    marker = {"color": np.array([*map(_NODE_TONES.index, tones)]), "size": np.array(sizes), **_scale(_NODE_TONES)}
    return _points(stack, ids, texts, marker | {"symbol": "circle" if shown <= MOST_DISCS else "square"})


def route(stack: Stack, emphasis: Emphasis) -> Trace:
    return _lines([[stack.lifted(point) for point in emphasis.way]], "route", 7)


def marks(stack: Stack, emphasis: Emphasis) -> Trace:
    """A little above the dots that they stand for, so that the pointer finds them first."""
    picture = stack.picture
    shown = [entity for entity in emphasis.marked if stack.shows(entity)]
    name = picture.names.full if emphasis.pins else picture.tag
    texts = [
        chart_text(capitalised(name(each) if each in picture.scene.things else picture.names.of(each)))
        for each in shown
    ]
    return _points(stack, shown, texts, {"color": colour("subject"), "size": 6 if emphasis.pins else 4}, lift=0.05)


def _rooms(stack: Stack, emphasis: Emphasis) -> Iterator[tuple[Sequence[Point2], float, str]]:
    for room in stack.spaces:
        triangles = shapely.get_coordinates(shapely.constrained_delaunay_triangles(stack.picture.polygon(room)))
        tones = {"no-go": emphasis.no_go, "selection-floor": emphasis.marked, "visited": emphasis.visited}
        tone = next((tone for tone, rooms in tones.items() if room in rooms), "floor")
        yield triangles.reshape(-1, 4, 2)[:, :3].reshape(-1, 2).tolist(), stack.floor(room), tone


def _footprints(stack: Stack) -> Iterator[tuple[Sequence[Point2], float, str]]:
    picture, things = stack.picture, stack.picture.scene.things
    standing = [things[thing] for room in stack.spaces for thing in picture.scene.children(room)]
    for thing in standing if len(standing) <= MOST_FOOTPRINTS else ():
        box = picture.box(thing.id)
        if thing.placement is Placement.FLOOR and box.size[2] > 0.2 and bottom(box) < picture.level(thing.parent) + 0.5:
            a, b, c, d = (beside(box, corner) for corner in Rect.at(0, 0, *box.size[:2]).corners)
            yield (a, b, c, a, c, d), stack.floor(thing.parent) + 0.03, "footprint"


def _scale(tones: Sequence[str]) -> dict[str, Any]:
    stops = [(number / (len(tones) - 1), colour(tone)) for number, tone in enumerate(tones)]
    return {"colorscale": stops, "cmin": 0, "cmax": len(tones) - 1}


def _points(stack: Stack, ids: Sequence[str], texts: Sequence[str], marker: dict[str, Any], lift: float = 0) -> Trace:
    where = _xyz([(x, y, z + lift) for x, y, z in map(stack.point, ids)])
    told = {"customdata": np.array(ids, dtype=object), "text": np.array(texts, dtype=object), "hoverinfo": "text"}
    return {
        "type": "scatter3d",
        "mode": "markers",
        **where,
        **told,
        "marker": {"opacity": 1, "line": {"width": 0}, **marker},
    }


def _lines(strokes: Iterable[Sequence[Point3 | None]], tone: str, width: float) -> Trace:
    points = [point or _GAP for stroke in strokes for point in (*stroke, None)]
    line = {"color": colour(tone), "width": width}
    return {"type": "scatter3d", "mode": "lines", **_xyz(points), "line": line, "hoverinfo": "skip"}


def _xyz(points: Sequence[Point3]) -> dict[str, Any]:
    return dict(zip("xyz", np.array(points, dtype=np.float32).reshape(-1, 3).T, strict=True))
