"""One storey from above, x to the right and y up, on which rooms, objects and spots can be clicked."""

import base64
import math
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

import numpy as np
import streamlit as st
from plotly import graph_objects as go

from app.console.text import chart_text
from app.console.views.chart import chart, colour
from app.console.views.labels import MOST, Label, legible, without_floor
from backend.formats.placing import corners
from backend.formats.problems import Backdrop
from backend.messages.geometry import Box, Point2, Pose, Provenance
from backend.messages.scene import Placement, Scene
from backend.service.drawing.picture import picture_of
from backend.world.layout import standing_point
from backend.world.naming import Names
from backend.world.plane import Rect
from backend.world.prose import capitalised

PLAN_PIXELS = 420  # its usual side
MOST_MARKERS = 1500
SPOTS_ACROSS = 200
_SPOT = "\x00"  # starts the customdata of a spot, as no id that is worth clicking does


def choose_storey(scene: Scene, key: str) -> str:
    if st.session_state.get(key) not in scene.storeys:
        st.session_state[key] = scene.storey_of(scene.robot.id)
    if len(scene.storeys) > 1:
        names = Names(scene)
        st.selectbox("Floor shown", list(scene.storeys), key=key, format_func=lambda id: capitalised(names.short(id)))
    return str(st.session_state[key])


def floor_map(
    scene: Scene,
    storey: str,
    *,
    key: str,
    selected: Collection[str] = (),
    marks: Sequence[Point2] = (),
    backdrop: Backdrop | None = None,
    on_pick: Callable[[str], None] | None = None,
    on_spot: Callable[[Point2], None] | None = None,
) -> None:
    """With `on_spot`, a click gives a point and not an entity."""
    laid = picture_of(scene).scene
    outlines = {id: space.outline for id, space in laid.spaces.items() if space.storey == storey and space.outline}
    if not outlines:
        st.info("This floor has no rooms yet.", icon=":material/info:")
        return
    names, bounds = Names(scene), Rect.around(p for outline in outlines.values() for p in outline.points).grown(0.4)
    floors = {
        chosen: [o.points for id, o in outlines.items() if (id in selected) == chosen] for chosen in (False, True)
    }
    traces = [
        *(_shapes(rings, "visited" if chosen else "floor", "wall", 2) for chosen, rings in floors.items()),
        *_contents(laid, outlines, names, selected, pickable=on_spot is None),
        *_poses(laid, storey, selected, marks),
        *([_spots(bounds)] if on_spot else []),
    ]
    tags = [_tag(laid, names, room) for room in sorted(outlines, key=lambda room: room not in selected)]
    shown = tags[:MOST] if backdrop else legible(tags, PLAN_PIXELS / max(bounds.width, bounds.depth))
    labels = [_label(tag, pickable=on_spot is None) for tag in shown]  # a map's proposed rooms all need their names
    figure = go.Figure(traces, _layout(bounds, labels, backdrop, f"{scene.building}/{storey}"))

    def picked(what: str) -> None:
        if on_spot and what.startswith(_SPOT):
            x, y = map(float, what[1:].split())
            on_spot((x, y))
        elif on_pick and not what.startswith(_SPOT):
            on_pick(what)

    chart(figure, key=key, label="Floor plan", height="min(32rem, 62vh)", on_pick=picked)
    if any(outline.provenance is Provenance.SCHEMATIC for outline in outlines.values()):
        st.caption("Schematic: rooms without coordinates are laid out from how they connect.")


def _shapes(rings: Iterable[Sequence[Point2]], fill: str, line: str, width: float) -> go.Scatter:
    points = [point for ring in rings for point in (*ring, ring[0], (None, None))]
    edge = {"color": colour(line), "width": width}
    xs, ys = [x for x, _ in points], [y for _, y in points]
    return go.Scatter(x=xs, y=ys, mode="lines", fill="toself", fillcolor=colour(fill), line=edge, hoverinfo="skip")


def _contents(
    laid: Scene, rooms: Collection[str], names: Names, selected: Collection[str], *, pickable: bool
) -> list[go.Scatter]:
    ways = {way.id: way.box for room in rooms for way in laid.portals_of(room) if way.box}
    things = [laid.things[id] for room in rooms for id in laid.contents(room)]
    things.sort(key=lambda thing: (thing.id not in selected, thing.placement is not Placement.FLOOR))
    boxes = {thing.id: thing.box for thing in things[:MOST_MARKERS] if thing.box}
    standing = [corners(box) for id, box in boxes.items() if laid.things[id].placement is Placement.FLOOR]
    chosen = {id: box for id, box in (ways | boxes).items() if id in selected}
    return [
        _shapes(standing, "furniture", "wall", 0.5),
        _shapes(map(corners, ways.values()), "door", "door", 2),
        _markers(boxes, names, "thing", 4, pickable),
        _markers(ways, names, "door", 7, pickable),
        _markers(chosen, names, "subject", 13, pickable),
    ]


def _markers(boxes: dict[str, Box], names: Names, tint: str, size: int, pickable: bool) -> go.Scatter:
    return go.Scatter(
        x=[box.centre[0] for box in boxes.values()],
        y=[box.centre[1] for box in boxes.values()],
        mode="markers",
        marker={"color": colour(tint), "size": size},
        customdata=list(boxes),
        hovertext=[chart_text(capitalised(names.short(id))) for id in boxes],
        hoverinfo="text" if pickable else "skip",
    )


def _poses(laid: Scene, storey: str, selected: Collection[str], marks: Sequence[Point2]) -> list[go.Scatter]:
    poses = [(laid.robot.id, standing_point(laid, laid.robot.id), "robot", "Robot")]
    poses += [
        (id, pose, "route", "Stands here") for id in selected if id in laid.things and (pose := laid.things[id].stand)
    ]
    cross = {"color": colour("subject"), "size": 12, "symbol": "x"}
    return [
        *(_arrow(pose, tint, text) for id, pose, tint, text in poses if laid.storey_of(id) == storey),
        go.Scatter(x=[x for x, _ in marks], y=[y for _, y in marks], mode="markers", marker=cross, hoverinfo="skip"),
    ]


def _arrow(pose: Pose, tint: str, text: str) -> go.Scatter:
    heading = (90 - math.degrees(pose.yaw) + 180) % 360 - 180  # plotly's is clockwise from up
    marker = {"color": colour(tint), "size": 15, "symbol": "triangle-up", "angle": heading}
    look = {"textposition": "bottom center", "textfont": {"color": colour(tint)}, "hoverinfo": "skip"}
    return go.Scatter(x=[pose.x], y=[pose.y], mode="markers+text", marker=marker, text=[text], **look)


def _spots(bounds: Rect) -> go.Heatmap:
    """plotly reports clicks only on data, so the floor is covered with unseen cells."""
    step = 0.05 * math.ceil(max(bounds.width, bounds.depth) / SPOTS_ACROSS / 0.05)
    xs, ys = (np.arange(low // step, high // step + 1) * step for low, high in (bounds[::2], bounds[1::2]))
    spots = [[f"{_SPOT}{x:.2f} {y:.2f}" for x in xs] for y in ys]
    look = {"opacity": 0, "showscale": False, "hovertemplate": "x %{x:.2f} m, y %{y:.2f} m<extra></extra>"}
    return go.Heatmap(x=xs, y=ys, z=np.zeros((len(ys), len(xs)), np.int8), customdata=spots, **look)


def _tag(laid: Scene, names: Names, room: str) -> Label:
    at = standing_point(laid, room)
    return Label(room, capitalised(without_floor(names.short(room))), (at.x, at.y))


def _label(tag: Label, *, pickable: bool) -> dict[str, Any]:
    look = {"showarrow": False, "yshift": 18, "font": {"color": colour("text"), "size": 12}, "captureevents": pickable}
    return {"x": tag.at[0], "y": tag.at[1], "text": chart_text(tag.text), "name": tag.room, **look}


def _layout(bounds: Rect, labels: list[dict[str, Any]], backdrop: Backdrop | None, view: str) -> go.Layout:
    axis = {"showgrid": False, "zeroline": False, "color": colour("muted"), "ticksuffix": " m", "constrain": "domain"}
    return go.Layout(
        template="none",
        xaxis={"range": bounds[::2], **axis},
        yaxis={"range": bounds[1::2], "scaleanchor": "x", **axis},
        annotations=labels,
        images=[_image(backdrop)] if backdrop else [],
        margin={"l": 48, "r": 8, "t": 8, "b": 28},
        paper_bgcolor=colour("surface"),
        plot_bgcolor=colour("surface"),
        hoverlabel={"bgcolor": colour("text"), "font": {"color": colour("surface")}},
        showlegend=False,
        dragmode="pan",
        hovermode="closest",
        uirevision=view,
    )


def _image(backdrop: Backdrop) -> dict[str, Any]:
    source, at = f"data:image/png;base64,{base64.b64encode(backdrop.png).decode()}", backdrop.bounds
    place = {"xref": "x", "yref": "y", "x": at.left, "y": at.back, "sizex": at.width, "sizey": at.depth}
    return {"source": source, "sizing": "stretch", "layer": "above", **place}
