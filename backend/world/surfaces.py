"""Which surfaces suit a thing that is put down, as stated in `knowledge/surfaces.ttl`."""

from collections.abc import Iterable, Sequence
from functools import cache

from backend.messages.scene import Thing
from backend.world.concepts import KNOWLEDGE, Statements, read_statements
from backend.world.stowing import size_of
from backend.world.taxonomy import taxonomy


def for_putting_aside(surfaces: Sequence[Thing]) -> list[Thing]:
    """Those that will do, the best first."""
    return _ranked(surfaces, _stated()["aside"]["on"])


def for_delivering(load: Thing, surfaces: Sequence[Thing]) -> list[Thing]:
    """Those that suit the load, the best first. None suits what belongs on the floor."""
    about = _stated()["delivery"]
    if max(size_of(load)) * 100 > float(about["cm"][0]) or _is_any(load, about["onFloor"]):
        return []
    return [surface for surface in _ranked(surfaces, about["on"]) if not _is_any(surface, about["never"])]


def _ranked(things: Sequence[Thing], concepts: Iterable[str]) -> list[Thing]:
    return list({thing.id: thing for concept in concepts for thing in things if _is_any(thing, [concept])}.values())


def _is_any(thing: Thing, concepts: Iterable[str]) -> bool:
    return any(taxonomy().is_a(thing.category, concept) for concept in concepts)


@cache
def _stated() -> dict[str, Statements]:
    return read_statements([KNOWLEDGE / "surfaces.ttl"])
