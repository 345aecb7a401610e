"""Which names of rooms a drawing has space for."""

from collections.abc import Iterable
from typing import NamedTuple

from backend.messages.geometry import Point2
from backend.world.plane import Rect

MOST = 200
_LETTER, _LINE = 5, 13  # pixels


class Label(NamedTuple):
    room: str
    text: str
    at: Point2


def legible(labels: Iterable[Label], pixels_per_unit: float, most: int = MOST) -> list[Label]:
    """Each that does not cover an earlier one."""
    taken: list[Rect] = []
    kept: list[Label] = []
    for label in labels:
        x, y = (pixels_per_unit * coordinate for coordinate in label.at)
        space = Rect.at(x, y, _LETTER * len(label.text), _LINE)
        if len(kept) < most and not space.hits(taken):
            taken.append(space)
            kept.append(label)
    return kept


def without_floor(name: str) -> str:
    """A plan shows one floor, so "kitchen (Floor B)" need not say which."""
    return name.rsplit(" (", 1)[0] if name.endswith(")") else name
