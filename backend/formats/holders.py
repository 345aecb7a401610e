"""Finds what an inventory's "in or on" column means: "on the table", "Sam's desk", "fridge", or an id."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from backend.formats.defaults import concept_of, loosely
from backend.formats.inventory_rows import Row
from backend.messages.scene import Placement, Thing
from backend.world.nouns import singular

ENOUGH = 20  # candidates: more would be no more ambiguous
_HOLDER = re.compile(r"(?:(on top of|inside of|inside|in|on)(?:: ?| ))?(?:(?:the|an?) )?(.*)", re.IGNORECASE)


def holder_of(row: Row) -> tuple[Placement | None, str]:
    """How a row's object rests, if the row says, and the words for what it rests on. The floor has none."""
    preposition, words = _HOLDER.findall(row.inside or row.on_top or row.holder)[0]
    if words.lower() in ("", "floor", "wall", "ground"):
        return Placement.FLOOR, ""
    if preposition or row.inside or row.on_top:
        return Placement.INSIDE if row.inside or preposition.lower().startswith("in") else Placement.ON_TOP, words
    return None, words


def is_called(thing: Thing, words: str) -> bool:
    return words == thing.id or _key(words) in _own_names(thing) | _loose_names(thing)


class Holders:
    """Things by the words that some row uses for them."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self._wanted = {_key(words) for row in rows if (words := holder_of(row)[1])}
        self._found: dict[tuple[str, str | None, bool], list[str]] = defaultdict(list)

    def add(self, thing: Thing, room: str) -> None:
        own = _own_names(thing)
        for words in (own | _loose_names(thing)) & self._wanted:
            for place in (room, None):
                if len(found := self._found[words, place, words in own]) < ENOUGH:
                    found.append(thing.id)

    def called(self, words: str, room: str, but: str) -> list[str]:
        """In a room, or anywhere if it is blank. "Table" means a side table only where nothing is just a table."""
        for exactly in (True, False):
            lists = (self._found.get((_key(words), place, exactly), ()) for place in ((room, "") if room else (None,)))
            if found := [id for ids in lists for id in ids if id != but]:
                return found
        return []


def _own_names(thing: Thing) -> set[str]:
    return {_key(thing.category), _key(thing.label)}


def _loose_names(thing: Thing) -> frozenset[str]:
    return _phrases(thing.category, (thing.colour, thing.material, thing.owner and f"{thing.owner}'s"))


@lru_cache(maxsize=4096)
def _phrases(category: str, adjectives: tuple[str, ...]) -> frozenset[str]:
    nouns = {category, category.rpartition(" ")[2]}
    if concept := concept_of(category):
        nouns |= {concept.name, *concept.synonyms}
    return frozenset(f"{_key(adjective)} {_key(noun)}".strip() for adjective in ("", *adjectives) for noun in nouns)


@lru_cache(maxsize=16384)
def _key(words: str) -> str:
    return " ".join(map(singular, loosely(words).split()))
