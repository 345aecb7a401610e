"""The words for colours, materials and storeys."""

from functools import cache
from importlib.resources import files

import msgspec


class Wordlists(msgspec.Struct, frozen=True):
    colours: frozenset[str]
    shades: frozenset[str]
    lone_shades: frozenset[str]
    sizes: frozenset[str]
    weights: frozenset[str]
    materials: frozenset[str]
    capitals: frozenset[str]
    need_floor: frozenset[str]
    adjectives: dict[str, str]  # of materials
    spellings: dict[str, str]  # to the one that is compared
    levels: dict[str, float]


@cache
def wordlists() -> Wordlists:
    return msgspec.toml.decode(files("backend.world").joinpath("wordlists.toml").read_bytes(), type=Wordlists)
