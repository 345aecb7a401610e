"""Putting partial descriptions together."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import astuple, replace

from backend.messages.request import Description, Link, Quantity, Relation, Sort
from backend.world.nouns import singular

Readings = Iterator[tuple[Description, float]]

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
    if merged and not (
        merged.sort in (Sort.GROUND, Sort.STOREY) and (merged.attributes or merged.states or merged.rank.isdigit())
    ):
        is_half_of_both = merged.count == 2 and merged.quantity == Quantity.ALL and not merged.plural
        yield (
            merged,
            2.0 * (is_half_of_both and singular(merged.noun) == merged.noun != "")
            + 0.05 * len(others)
            + (0.3 if others and first.states and not first.noun else 0.0),
        )


def related(link: Link, other: Description) -> Description:
    return Description(relations=(Relation(link, other),))


def costing(description: Description | None, cost: float) -> Readings:
    if description:
        yield description, cost
