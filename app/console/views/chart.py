"""plotly figures that report clicks, in 3D too, and keep their camera when they are redrawn."""

from collections.abc import Callable
from importlib import import_module

from msgspec import Raw
from plotly.graph_objects import Figure

from app.console.assets import mount

# plotly looks for pandas in sys.modules, and fails if another thread is half-way through importing it.
import_module("pandas")


def colour(name: str) -> str:
    """A colour of the palette in console.css, which follows the theme."""
    return f"var(--ft-{name})"


def chart(figure: Figure, *, key: str, label: str, height: str, on_pick: Callable[[str], None] | None = None) -> None:
    """`height` is a CSS length. `on_pick` gets the `customdata` of a clicked point."""
    mount("chart", {"figure": Raw(figure.to_json()), "label": label, "height": height}, key=key, on_pick=on_pick)
