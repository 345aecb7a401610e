"""What the rules of `grammar.lark` mean that join a description to a qualifier or to another, and which may be."""

from collections.abc import Callable

from msgspec.structs import replace

from backend.language.grammar.unification import AREAS, LOCATING, Readings, costing, dearer, of_the_kind, related, unify
from backend.messages.request import Description, Link, Quantity, Sort, State
from backend.world.taxonomy import taxonomy

_RANKING = {Link.NEAREST, Link.FARTHEST}


def attach(host: Description, qualifier: Description) -> Readings:
    is_a_lack = State.EMPTY in qualifier.states or any(r.negated and r.link == Link.WITH for r in qualifier.relations)
    if host.sort == Sort.PORTAL and host.relations and is_a_lack:
        return  # in "the door of the room with no bed", it is the room that has none
    if host.parts:  # "the mug and the book from the desk": it is said of those that are not yet placed
        last = host.parts[-1]
        if not any(part.relations for part in host.parts) and (cost := _attachment(last, qualifier)) is not None:
            yield from costing(unify(host, qualifier), cost - 0.05)
    elif (cost := _attachment(host, qualifier)) is not None:
        qualifier = replace(qualifier, pronoun="", quantity=Quantity.BARE) if qualifier.owner else qualifier
        yield from costing(unify(host, qualifier), cost + 0.05 * len(host.relations))


def attach_further(host: Description, further: Description) -> Readings:
    if {"that", "which", "with", "connected"} & set(host.words.lower().split()):
        yield from attach(host, further)


def attach_aside(host: Description, aside: Description) -> Readings:
    """After a comma, or in brackets."""
    if aside.sort == Sort.SPACE and host.sort == Sort.THING:  # "the lamp (study)"
        yield from dearer(attach(host, related(Link.AT, aside)), 0.6)
    elif aside.words:
        yield from _apposed(host, aside)
    else:
        yield from dearer(attach(host, aside), 0.6)


def _apposed(host: Description, aside: Description) -> Readings:
    """As in "the mug, the white one", "a spoon (either)", "the mugs, both of them"."""
    if aside.pronoun == "them" and host.plural and " of " in aside.words and not aside.excepting:
        yield replace(host, quantity=Quantity.ALL, count=aside.count or host.count), 0.4
    is_the_same = aside.pronoun == "one" or aside.ids or (aside.noun and aside.noun == host.noun)
    if is_the_same and not host.parts and host.sort not in (Sort.PERSON, Sort.STOREY):
        merged = unify(replace(host, quantity=Quantity.BARE), replace(aside, pronoun="", plural=host.plural))
        yield from costing(merged, 0.5)


# Lists


def coordinate(one: Description, joint: str, other: Description) -> Readings:
    if Sort.PERSON in (one.sort, other.sort) or Sort.ROBOT in (one.sort, other.sort):
        return
    parts = _listed(one, other)
    is_mixed = len({part.sort == Sort.THING for part in parts if part.sort != Sort.ANY}) > 1
    is_odd = {Sort.SPACE, Sort.PORTAL} <= {part.sort for part in parts}
    has_a_pronoun = any(part.pronoun not in ("", "one") for part in parts)
    is_the_holders = one.plural and any(r.other.noun == other.noun != one.noun for r in one.relations)
    joins_too_high = bool(one.excepting or is_the_holders)  # "the mugs on the desk and the other desk"
    cost = 0.2 + 3.0 * is_mixed + 1.2 * is_odd + 0.1 * bool(one.parts) + 1.5 * has_a_pronoun + 1.0 * joins_too_high
    yield Description(parts=parts, either=joint == "or"), cost + 2.5 * _is_ill_matched(one, joint, other)


def _listed(one: Description, other: Description) -> tuple[Description, ...]:
    """The parts of both, each with the noun and the article that it leaves to the others."""
    parts = (*(one.parts or (one,)), *(other.parts or (other,)))
    things = [part for part in parts if part.noun and part.sort == Sort.THING]
    if nouns := things or [part for part in parts if part.noun and not other.relations]:  # "the red one and the mug"
        parts = tuple(of_the_kind(part, nouns[0]) for part in parts)
    if parts[0].owner and parts[0].noun:  # "Sam's keys and wallet"
        theirs = {"owner": parts[0].owner, "quantity": Quantity.THE}
        parts = tuple(
            replace(p, **theirs) if p.quantity == Quantity.BARE and not (p.owner or p.count) else p for p in parts
        )
    if parts[-1].plural and parts[-1].owner:  # "Sam's and Kim's mugs"
        parts = tuple(replace(p, plural=True) if p.words.endswith(("'s", "’s")) else p for p in parts)
    if parts[0].quantity == Quantity.ANY or parts[0].count == 1:  # "a mug and pen"
        parts = tuple(replace(p, quantity=Quantity.ANY) if p.quantity == Quantity.BARE else p for p in parts)
    return parts


def _is_ill_matched(one: Description, joint: str, other: Description) -> bool:
    """As in "all the vases not on a table | or a dresser", "the kitchen | and one from the hall"."""
    is_all_or_one = joint == "or" and one.quantity == Quantity.ALL and bool(one.relations)
    is_a_load = other.pronoun == "one" and any(relation.link == Link.FROM for relation in other.relations)
    is_a_room_and_a_load = one.sort == Sort.SPACE and is_a_load
    is_a_holder_too = not one.noun and one.plural and bool(one.relations) and taxonomy().is_a(other.noun, "furniture")
    return (
        is_a_holder_too or is_all_or_one or is_a_room_and_a_load or {one.sort, other.sort} == {Sort.STOREY, Sort.SPACE}
    )


def enumeration(one: Description, other: Description) -> Readings:
    """A comma between two descriptions continues a list, or says more of the first."""
    yield from _itemised(one, other)
    yield from dearer(coordinate(one, "or" if other.either else "and", other), _comma_cost(one, other))
    if (one.sort, other.sort, other.quantity) == (Sort.THING, Sort.SPACE, Quantity.BARE):  # "pink chair, dining room"
        yield from dearer(attach(one, related(Link.AT, other)), 2.4)
    yield from _apposed(one, other)


def _itemised(group: Description, items: Description) -> Readings:
    """As in "both vases, the red and the blue"."""
    if group.plural and group.noun and items.parts and all(part.pronoun == "one" for part in items.parts):
        kind = replace(group, words="", plural=False, count=None, quantity=Quantity.BARE)
        parts = tuple(replace(part, pronoun="") for part in items.parts)
        yield from costing(unify(replace(items, parts=parts), kind), 0.1)


def _comma_cost(one: Description, other: Description) -> float:
    """A comma is a likely joint only within a longer list."""
    if other.parts:
        is_left_out = not one.relations and all(part.relations for part in other.parts)
        return 0.2 * is_left_out
    is_open = one.parts and {"and", "+", "&"}.isdisjoint(one.words.split())
    return 0.4 if is_open else 3.4


def correlative(both: Description) -> Readings:
    """But in "both laptops and both wallets", each has its own."""
    if both.parts and not (both.parts[0].plural and both.parts[-1].count == 2):
        yield both, 0.0


# What may be said of what


def _attachment(host: Description, qualifier: Description) -> float | None:
    """The cost of saying this of that, or nothing where it makes no sense: a room is not in a drawer."""
    if not _may_be_qualified(host, qualifier):
        return None
    if not qualifier.relations:
        if qualifier.excepting and not (host.plural or host.quantity in (Quantity.ALL, Quantity.ANY)):
            return 1.5
        return None if host.sort in (Sort.PERSON, Sort.GROUND, Sort.STOREY) else 0.1
    link, other = qualifier.relations[0].link, qualifier.relations[0].other
    if _belongs_to_the_verb(host, link, other):
        return None
    cost = _ATTACHMENTS[host.sort](link, other.parts[0].sort if other.parts else other.sort)
    if cost is None:
        return None
    is_idiom = other.pronoun in (("there", "here") if link == Link.AT else ("it",))  # "with a fork in it"
    return cost + 2.5 * _is_scattered(host, link, other) + 0.7 * is_idiom


def _may_be_qualified(host: Description, qualifier: Description) -> bool:
    if host.sort in (Sort.ROBOT, Sort.BUILDING) or (host.pronoun not in ("", "one") and not qualifier.excepting):
        return False
    if host.pronoun == "them" and any(it.quantity != Quantity.THE and " of " in it.words for it in qualifier.excepting):
        return False  # "all but one of the cups"
    return not qualifier.other or host.pronoun == "one"


def _belongs_to_the_verb(host: Description, link: Link, other: Description) -> bool:
    if link == Link.FROM and any(r.other.pronoun == "there" or r.link == Link.FROM for r in host.relations):
        return True  # in "take it there from the hall", "there" is where it goes
    if link == Link.WITH and other.pronoun in ("it", "them"):
        return not (other.same or other.count)  # but "the plate it was on"
    return link in (Link.VIA, Link.FOR, Link.ONTO) or other.pronoun in ("usual", "start")


def _is_scattered(host: Description, link: Link, places: Description) -> bool:
    """Whether it is put in several places that are unlikely all to be its own: "the mug on the desk and the pen"."""
    if link not in LOCATING or not places.parts or places.either:
        return False
    has_an_origin = any(relation.link == Link.FROM for part in places.parts for relation in part.relations)
    has_a_one = any(part.pronoun == "one" for part in places.parts)
    return not host.plural or has_a_one or has_an_origin or " with " in places.words


def _to_thing(link: Link, sort: Sort) -> float | None:
    if link in (Link.TO, Link.INTO) or (sort in (Sort.PERSON, Sort.ROBOT) and link in LOCATING):
        return None
    if link == Link.WITH and sort not in (Sort.THING, Sort.ANY):
        return None
    return 0.1 if link in LOCATING | _RANKING else 0.4


def _to_space(link: Link, sort: Sort) -> float | None:
    if link in LOCATING:
        near = 2.0 if link == Link.FROM else 0.7
        return {Sort.STOREY: 0.1, Sort.BUILDING: 0.1, Sort.SPACE: near, Sort.PORTAL: near}.get(sort)
    return None if link in (Link.TO, Link.INTO) else 0.1


def _to_portal(link: Link, sort: Sort) -> float | None:
    is_to_a_place = sort in AREAS or (sort == Sort.ANY and link in (Link.AT, Link.TO))
    return 0.1 if is_to_a_place or link in (Link.NEAR, Link.WITH, *_RANKING) else None


_ATTACHMENTS: dict[Sort, Callable[[Link, Sort], float | None]] = {
    Sort.THING: _to_thing,
    Sort.SPACE: _to_space,
    Sort.PORTAL: _to_portal,
    Sort.ANY: lambda link, sort: 1.5 if link in (Link.TO, Link.INTO) or (link, sort) == (Link.AT, Sort.PERSON) else 0.1,
    Sort.STOREY: lambda link, sort: 0.1 if sort == Sort.BUILDING and link in LOCATING else None,
    Sort.GROUND: lambda link, sort: 0.1 if link in (Link.IN, Link.AT, Link.ON, Link.NEAR, Link.UNDER) else None,
    Sort.PERSON: lambda link, sort: 0.3 if link in (Link.IN, Link.AT, Link.ON) and sort in AREAS else None,
}
