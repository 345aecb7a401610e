"""A belief map, and the worlds sampled from it, as plotly figures."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from plotly.graph_objects import Figure

from app.console.text import chart_text
from app.console.views.chart import colour
from app.console.views.labels import Label, legible, without_floor
from backend.messages.belief import Belief, ObjectBelief, Raster, SampledWorld, Verdict
from backend.navigation.grid import FLOOR, LOW, UNKNOWN, WALL
from backend.navigation.snapshot import BARRED, SEEN, unpacked

Trace = dict[str, Any]
LETTERS = "ABCDEFGHIJKL"  # of the landmarks, best first
MOST_ENTROPY = 1.6  # bits, at the end of the colour scale
_UNSEEN_FLOOR, _SEEN_FLOOR, _FURNITURE, _WALL, _NO_GO = range(5)
_SHADES = ("line", "surface", "furniture", "muted", "no-go")
_SHADE = np.full(2 * BARRED, _NO_GO, np.float32)
_SHADE[[UNKNOWN, FLOOR, LOW, WALL]] = np.nan, _UNSEEN_FLOOR, _FURNITURE, _WALL
_SHADE[BARRED + SEEN + WALL] = _WALL
_SHADE[[SEEN + FLOOR, SEEN + LOW, SEEN + WALL, BARRED + WALL]] = _SEEN_FLOOR, _FURNITURE, _WALL, _WALL


def label_of(label: str) -> str:
    return label or "something else"


def belief_map(belief: Belief, picked: int | None) -> Figure:
    candidates = {each.object for each in belief.judgements if each.verdict is not Verdict.REJECT}
    pose, ring = belief.pose, {"symbol": "circle-open", "line": {"width": 3}}
    heat = [[0, "rgba(240, 130, 0, 0)"], [1, "rgba(240, 130, 0, 0.65)"]]
    arrow = {"symbol": "arrow", "size": 20, "angle": 90 - np.degrees(pose.yaw), "color": colour("robot")}
    traces = [
        _ground(belief),
        _image(belief.heat, unpacked(belief.heat), zmin=0, zmax=255, colorscale=heat, zsmooth="best"),
        _dots([(None, None)], "Where it may be", {"symbol": "square", "size": 12, "color": heat[1][1]}),
        _dots(belief.frontier, "Frontier", {"symbol": "square", "size": 4, "color": colour("route")}),
        _line([point for leg in belief.trail for point in (*leg, (None, None))], "Path", "solid"),
        _line(((pose.x, pose.y), *belief.route), "Next", "dot"),
        _landmarks(belief),
        _dots(_at(belief, candidates), "Candidate", {**ring, "size": 22, "color": colour("good")}),
        _dots(_at(belief, {picked}), "", {**ring, "size": 28, "color": colour("text")}),
        _objects(belief.objects),
        _dots([(pose.x, pose.y)], "Robot", arrow),
    ]
    rooms = {room.centre: room.name.removeprefix("the ") for room in belief.rooms}
    return _figure(belief, traces, rooms, legend=True)


def world_map(belief: Belief, world: SampledWorld) -> Figure:
    """Objects that this world reads otherwise than their likeliest label stand out."""
    objects = [each for each in belief.objects if each.id in world.labels]
    differs = [world.labels[each.id] != each.votes[0][0] for each in objects]
    marker = {
        "size": [10 if d else 5 for d in differs],
        "color": [colour("subject" if d else "thing") for d in differs],
    }
    hover = [chart_text(label_of(world.labels[each.id])) for each in objects]
    dots = _dots([each.position for each in objects], "", marker) | {"hovertext": hover, "hoverinfo": "text"}
    rooms = {room.centre: world.rooms[room.number] for room in belief.rooms if room.number in world.rooms}
    return _figure(belief, [_ground(belief), dots, _landmarks(belief)], rooms, legend=False)


def _figure(belief: Belief, traces: list[Trace], rooms: dict[tuple[float, float], str], *, legend: bool) -> Figure:
    (left, bottom), step = belief.cells.origin, belief.cells.step
    rows, columns = np.nonzero(np.isin(unpacked(belief.cells) % SEEN, (FLOOR, LOW)))
    x = [left + (columns.min() - 5) * step, left + (columns.max() + 6) * step]
    y = [bottom + (rows.min() - 5) * step, bottom + (rows.max() + 6) * step]
    font = {"size": 12 if legend else 10, "color": colour("muted")}
    tags = (Label(name, without_floor(name), centre) for centre, name in rooms.items())
    labels = legible(tags, (500 if legend else 260) / max(x[1] - x[0], y[1] - y[0]))  # its usual side, in pixels
    layout = {
        "template": "none",
        "xaxis": {"visible": False, "range": x},
        "yaxis": {"visible": False, "range": y, "scaleanchor": "x"},
        "annotations": [
            {"x": a, "y": b, "text": chart_text(t), "showarrow": False, "font": font} for _, t, (a, b) in labels
        ],
        "margin": {"l": 4, "r": 4, "t": 4, "b": 4},
        "paper_bgcolor": colour("floor"),
        "plot_bgcolor": colour("floor"),
        "font": {"color": colour("text")},
        "showlegend": legend,
        "legend": {"orientation": "h", "y": 0, "yanchor": "top", "x": 0.5, "xanchor": "center"},
        "dragmode": "pan",
        "hovermode": "closest",
        "uirevision": belief.storey,
    }
    return Figure(traces, layout)


def _ground(belief: Belief) -> Trace:
    scale = [[(index + edge) / len(_SHADES), colour(name)] for index, name in enumerate(_SHADES) for edge in (0, 1)]
    return _image(belief.cells, _SHADE[unpacked(belief.cells)], zmin=-0.5, zmax=len(_SHADES) - 0.5, colorscale=scale)


def _image(raster: Raster, values: np.ndarray, **looks: Any) -> Trace:
    (x, y), step = raster.origin, raster.step
    place = {"x0": x + step / 2, "dx": step, "y0": y + step / 2, "dy": step}
    return {"type": "heatmap", "z": values, "showscale": False, "hoverinfo": "skip", **place, **looks}


def _objects(objects: Sequence[ObjectBelief]) -> Trace:
    bar = {"title": {"text": "Entropy (bits)", "side": "right"}, "thickness": 8, "len": 0.5, "outlinewidth": 0}
    marker = {
        "size": 9,
        "color": [each.entropy for each in objects],
        "cmin": 0,
        "cmax": MOST_ENTROPY,
        "colorscale": [[0, "#14b8a6"], [0.5, "#6366f1"], [1, "#d946ef"]],
        "colorbar": bar,
        "line": {"width": 1, "color": colour("surface")},
    }
    hover = ["<br>".join(f"{chart_text(label_of(name))} {share:.0%}" for name, share in o.votes[:3]) for o in objects]
    picks = {"customdata": [str(each.id) for each in objects], "hovertext": hover, "hoverinfo": "text"}
    return _dots([each.position for each in objects], "", marker) | picks


def _landmarks(belief: Belief) -> Trace:
    marker = {"symbol": "diamond", "size": 19, "color": colour("text"), "opacity": 0.8}
    letters = {"mode": "markers+text", "text": list(LETTERS), "textfont": {"color": colour("surface"), "size": 10}}
    return _dots([each.position for each in belief.landmarks], "Landmark", marker) | letters


def _at(belief: Belief, objects: set[int] | set[int | None]) -> list[Sequence[float]]:
    return [each.position for each in belief.objects if each.id in objects]


def _dots(points: Sequence[Sequence[float | None]], name: str, marker: dict[str, Any]) -> Trace:
    where = {"x": [point[0] for point in points], "y": [point[1] for point in points]}
    return {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "showlegend": bool(name),
        "hoverinfo": "skip",
        **where,
        "marker": marker,
    }


def _line(points: Sequence[Sequence[float | None]], name: str, dash: str) -> Trace:
    return _dots(points, name, {}) | {"mode": "lines", "line": {"color": colour("robot"), "width": 2, "dash": dash}}
