"""The order of ids and of storeys, where a scene does not state one."""

import re
from collections.abc import Collection

from backend.messages.scene import Storey
from backend.world.wordlists import wordlists

_DIGITS = re.compile(r"\d+")


def natural(text: str) -> tuple[str, str]:
    """A sort key that puts "mug_2" before "mug_10"."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(12), text.lower()), text


def lowest_first(storeys: Collection[Storey]) -> list[Storey]:
    """By elevation if every storey has one, else by what their names say."""
    measured = all(storey.elevation is not None for storey in storeys)
    return sorted(storeys, key=lambda s: (s.elevation if measured else 0, _level(s.label or s.id), natural(s.id)))


def _level(name: str) -> float:
    """Floors above ground: "basement 2" is -2, "Floor_B" is 2, "attic" is very high."""
    words = re.findall(r"(?<![^\W_])-\d+|\d+|[^\W\d_]+", name.lower())
    levels = [wordlists().levels[word] for word in words if word in wordlists().levels]
    numbers = [float(word) for word in words if word[-1].isdecimal()]
    letters = [ord(word) - ord("a") + 1 for word in words if len(word) == 1 and word.isalpha()]
    if numbers:
        below = sum(levels) < 0 or re.fullmatch(r"[bB]\d+", name)
        return -abs(numbers[-1]) if below else numbers[-1]
    return sum(levels) if levels else letters[-1] if letters else 0
