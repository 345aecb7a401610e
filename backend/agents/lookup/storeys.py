"""Which storey "Floor B", "the second floor" or "upstairs" is."""

import re

from backend.agents.lookup.features import STRETCHED
from backend.language.words.tokens import words
from backend.messages.scene import Scene
from backend.world.wordlists import wordlists


def storeys_at(scene: Scene, level: str) -> dict[str, int]:
    """The looseness of each storey that may be meant. A storey's own name comes before any counting."""
    ids = list(scene.storeys)
    names = {id: set(words(storey.label or id)) for id, storey in scene.storeys.items()}
    here = ids.index(scene.storey_of(scene.robot.id))
    ground = next((index for index, id in enumerate(ids) if "ground" in names[id] and "lower" not in names[id]), None)
    if level[:1].isdigit():
        return _numbered(ids, names, int(float(level.removesuffix("th"))), ground)
    if away := re.fullmatch(r"(above|below) (\d+)", level):
        there = here + int(away[2]) * (1 if away[1] == "above" else -1)
        return {ids[there]: 0} if 0 <= there < len(ids) else {}
    if named := {id: 0 for id in ids if level in names[id] or f"{level}stairs" in names[id]}:
        return named
    tight, loose = {
        "": (ids, []),
        "this": ([ids[here]], []),
        "top": (ids[-1:], ids[1:]),
        "bottom": (ids[:1], ids[:-1]),
        "ground": (ids[:1], []),
        "middle": (ids[1:-1], []),
        "up": (ids[here + 1 :] or ids[1:][-1:], ids[1:]),
        "down": (ids[:here] or ids[:-1][:1], ids[:-1]),
    }.get(level, ([], []))
    return dict.fromkeys(loose, STRETCHED) | dict.fromkeys(tight, 0)


def rooms_for_storeys(scene: Scene, ids: list[str]) -> list[str]:
    """As a place to be in, a storey stands for its rooms."""
    storeys = scene.storeys.keys() & ids
    rooms = [id for id, space in scene.spaces.items() if space.storey in storeys] if storeys else []
    return [*(id for id in ids if id not in storeys), *rooms]


def _numbered(ids: list[str], names: dict[str, set[str]], number: int, ground: int | None) -> dict[str, int]:
    """Without a name to go by, the first floor is the lowest, or failing that the one above it."""
    spelt = {str(number), *(word for word, level in wordlists().levels.items() if level == number > 0)}
    if named := {id: 0 for id in ids if names[id] & spelt}:
        return named
    counted = {number + ground: 0} if ground is not None else {number: STRETCHED, max(number - 1, 0): 0}
    return {ids[index]: looseness for index, looseness in counted.items() if index < len(ids)}
