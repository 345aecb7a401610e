"""Between Shapely's shapes and the outlines of rooms."""

from typing import Any

import shapely

from backend.messages.geometry import Outline, Provenance

SPECK = 0.01  # square metres


def polygon_of(outline: Outline) -> Any:
    return shapely.make_valid(shapely.Polygon(outline.points), method="structure", keep_collapsed=False)


def outline_of(shape: Any, tolerance: float, provenance: Provenance = Provenance.MEASURED) -> Outline | None:
    """The outer edge of a shape's largest part, anticlockwise and to the millimetre."""
    parts = [part for part in shapely.get_parts(shape) if isinstance(part, shapely.Polygon) and part.area > SPECK]
    if not parts:
        return None
    edge = shapely.Polygon(max(parts, key=lambda part: part.area).exterior).simplify(tolerance)
    corners = shapely.orient_polygons(edge).exterior.coords[:-1]
    return Outline(tuple((round(x, 3), round(y, 3)) for x, y in corners), provenance)
