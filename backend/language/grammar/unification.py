"""Putting partial descriptions together."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import astuple, replace

from backend.messages.request import Description, Link, Quantity, Relation, Sort
from backend.world.nouns import singular

Readings = Iterator[tuple[Description, float]]

LOCATING = {Link.IN, Link.ON, Link.AT, Link.FROM}
AREAS = {Sort.SPACE, Sort.STOREY, Sort.BUILDING}
_BLANK = astuple(Description())


def unify(one: Description, other: Description) -> Description | None:
    """Both at once, in the words of the first, or nothing if they clash. Each part of a list takes what it can."""
    if one.parts or other.parts:
        whole, extra = (one, other) if one.parts else (other, one)
        return None if extra.parts else replace(whole, parts=tuple(unify(part, extra) or part for part in whole.parts))
    fields: list[Any] = [one.words or other.words, one.at if one.words else other.at]
    for mine, theirs, blank in zip(astuple(one)[2:], astuple(other)[2:], _BLANK[2:], strict=True):
        if theirs in (blank, mine):
            fields.append(mine)
        elif mine == blank:
            fields.append(theirs)
        elif isinstance(mine, tuple):
            fields.append(mine + theirs)
        else:
            return None
    return Description(*fields)


def located(description: Description, link: Link, other: Description) -> Description:
    return unify(description, related(link, other)) or description


def unified(first: Description, *others: Description) -> Readings:
    merged: Description | None = first
    for other in others:
        if first.quantity == Quantity.ALL and other.quantity == Quantity.THE:  # "all my keys"
            other = replace(other, quantity=Quantity.BARE)
        merged = merged and unify(merged, other)
    if not merged or _cannot_be(merged):
        return
    is_both = merged.count == 2 and merged.quantity == Quantity.ALL
    is_half_of_both = is_both and not merged.plural and singular(merged.noun) == merged.noun != ""
    opens_with_a_state = bool(others and first.states and not first.noun)
    yield merged, 2.0 * is_half_of_both + 0.05 * len(others) + 0.3 * opens_with_a_state


def _cannot_be(described: Description) -> bool:
    """As "the open floor" cannot."""
    is_a_floor = described.sort in (Sort.GROUND, Sort.STOREY)
    return is_a_floor and bool(described.attributes or described.states or described.rank.isdigit())


def of_the_kind(part: Description, kind: Description) -> Description:
    """Said beside a mug, "the red one" is the red mug."""
    return replace(part, noun=kind.noun, sort=kind.sort, pronoun="") if part.pronoun == "one" else part


def related(link: Link, other: Description) -> Description:
    return Description(relations=(Relation(link, other),))


def costing(description: Description | None, cost: float) -> Readings:
    if description:
        yield description, cost


def dearer(readings: Readings, extra: float) -> Readings:
    return ((description, cost + extra) for description, cost in readings)
