"""The 3D scene graph: the building, its storeys, rooms, objects and robot, with what a reply points out."""

import textwrap
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from plotly.graph_objects import Figure

from app.console.text import chart_text
from app.console.views import scene_traces as traces
from app.console.views.chart import chart, colour
from app.console.views.labels import Label, legible
from backend.messages.scene import Scene
from backend.service.drawing.emphasis import Emphasis
from backend.service.drawing.picture import Picture, picture_of
from backend.service.drawing.stack import Stack
from backend.world.plane import Rect
from backend.world.prose import capitalised, count

MOST_ROOM_LABELS = 30
TYPICAL_PIXELS = 680  # the chart's longer side
# Not `visible: False`, with which plotly.js still makes a mesh for each tick's label.
_BARE_AXIS = {"tickvals": [], "title": {"text": ""}, "zeroline": False, "showgrid": False, "showspikes": False}


def scene_graph(
    picture: Picture,
    emphasis: Emphasis | None = None,
    *,
    key: str,
    storeys: frozenset[str] | None = None,
    exploded: bool = True,
    height: str = "30rem",
    on_pick: Callable[[str], None] | None = None,
) -> None:
    """Of some `storeys`, or of all. `on_pick` gets the id of the object, door or room that is clicked."""
    emphasis = emphasis or Emphasis()
    scene = picture.scene
    label = f"Scene graph of {count(len(scene.spaces), 'room')} and {count(len(scene.things), 'object')}"
    if emphasis.way:
        label += f", with a route through {count(len(emphasis.visited & scene.spaces.keys()), 'room')}"
    if emphasis.marked:
        label += f", {len(emphasis.marked)} highlighted"
    chart(_figure(picture, emphasis, storeys, exploded), key=key, label=label, height=height, on_pick=on_pick)


def prepare(scene: Scene) -> None:
    """Ahead of the first drawing, as plotly loads its parts when they are first used."""
    _figure(picture_of(scene), Emphasis(), None, True).to_json()


@lru_cache(maxsize=8)
def _figure(picture: Picture, emphasis: Emphasis, storeys: frozenset[str] | None, exploded: bool) -> Figure:
    stack, building = _building(picture, storeys, exploded)
    data = [traces.floors(stack, emphasis), *building, traces.route(stack, emphasis), traces.marks(stack, emphasis)]
    return Figure(data, _layout(stack, emphasis))


@lru_cache(maxsize=8)
def _building(picture: Picture, storeys: frozenset[str] | None, exploded: bool) -> tuple[Stack, list[Any]]:
    stack = Stack(picture, storeys, exploded=exploded)
    return stack, [traces.walls(stack), traces.hierarchy(stack), traces.nodes(stack)]


def _layout(stack: Stack, emphasis: Emphasis) -> dict[str, Any]:
    axes = {f"{name}axis": {**_BARE_AXIS, "range": span} for name, span in zip("xyz", stack.spans, strict=True)}
    scene = {
        **axes,
        "aspectmode": "manual",
        "aspectratio": {name: high - low for name, (low, high) in zip("xyz", stack.spans, strict=True)},
        "camera": {"eye": dict(zip("xyz", stack.eye, strict=True)), "projection": {"type": "orthographic"}},
        "annotations": [*_storey_names(stack), *_room_names(stack, emphasis), *_pins(stack, emphasis)],
        "dragmode": "turntable",
    }
    shown, storeys = len(stack.heights), len(stack.picture.scene.storeys)
    words = " · ".join(filter(None, (f"{shown} of {storeys} floors" * (shown < storeys), stack.picture.note)))
    note = {"text": words, "x": 0.99, "y": 0.99, "xref": "paper", "yref": "paper", "showarrow": False}
    return {
        "template": "none",
        "scene": scene,
        "meta": {"fit": stack.seen_size},
        "uirevision": str((stack.spans, list(stack.heights))),
        "annotations": [{**note, **_tag("muted", "surface"), "bordercolor": colour("line")}] if note["text"] else [],
        "margin": {"l": 48, "r": 0, "t": 0, "b": 0},
        "paper_bgcolor": colour("surface"),
        "showlegend": False,
        "hoverlabel": {"bgcolor": colour("text"), "bordercolor": colour("text"), "font": {"color": colour("surface")}},
    }


def _storey_names(stack: Stack) -> Iterator[dict[str, Any]]:
    looks = {"font": {"color": colour("text"), "size": 12, "weight": 600}, "xanchor": "right", "xshift": -4}
    for storey in stack.heights:
        words = textwrap.wrap(capitalised(stack.picture.names.short(storey)), 9, max_lines=3, placeholder="…")
        yield _label(stack, storey, "") | looks | {"text": "<br>".join(map(chart_text, words)), "align": "right"}


def _room_names(stack: Stack, emphasis: Emphasis) -> Iterator[dict[str, Any]]:
    """As many as can be read, beginning with those that the emphasis is about."""
    picture, pinned = stack.picture, {pin.entity for pin in emphasis.pins}
    told = emphasis.visited | emphasis.no_go | {picture.scene.place_of(pin.entity) for pin in emphasis.pins}
    rooms = sorted(stack.spaces, key=lambda room: (room not in emphasis.no_go, room not in told))
    labels = (Label(room, picture.room_tag(room), stack.on_screen(room)) for room in rooms if room not in pinned)
    return (_room_name(stack, label.room, emphasis) for label in legible(labels, TYPICAL_PIXELS, MOST_ROOM_LABELS))


def _room_name(stack: Stack, room: str, emphasis: Emphasis) -> dict[str, Any]:
    barred = room in emphasis.no_go
    font = {"color": colour("danger" if barred else "text" if room in emphasis.visited else "muted"), "size": 11}
    text = stack.picture.room_tag(room) + " (no-go)" * barred
    return _label(stack, room, text) | {"font": font, "captureevents": True}


def _pins(stack: Stack, emphasis: Emphasis) -> Iterator[dict[str, Any]]:
    """Each label rises until it is clear of those before it, as first seen."""
    robot = stack.picture.scene.robot.id
    pins = [(robot, "robot", "robot"), *((pin.entity, pin.label, "subject") for pin in emphasis.pins)]
    taken: list[Rect] = []
    for entity, text, tone in (pin for pin in pins if stack.shows(pin[0])):
        x, y = (share * TYPICAL_PIXELS for share in stack.on_screen(entity))
        rise = 22
        while (label := Rect.at(x, y + rise, 6.5 * len(text) + 16, 24)).hits(taken):
            rise += 6
        taken.append(label)
        stalk = {"showarrow": True, "arrowhead": 0, "arrowwidth": 1, "arrowcolor": colour(tone), "ax": 0, "ay": -rise}
        tag = _tag("surface" if tone == "robot" else "ink", tone)
        yield (
            _label(stack, entity, f"\N{NO-BREAK SPACE}{text}\N{NO-BREAK SPACE}") | tag | stalk | {"captureevents": True}
        )


def _label(stack: Stack, entity: str, text: str) -> dict[str, Any]:
    x, y, z = stack.point(entity)
    return {"x": x, "y": y, "z": z, "text": chart_text(text), "name": entity, "showarrow": False}


def _tag(ink: str, paper: str) -> dict[str, Any]:
    return {"font": {"color": colour(ink), "size": 12}, "bgcolor": colour(paper), "borderpad": 2}
