"""What the rules of `grammar.lark` mean for the phrases after a noun, and what each may be said of."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from backend.language.unification import AREAS, Readings, costing, located, related, unify
from backend.messages.request import Description, Link, Quantity, Relation, Sort, State

_LOCATING = {Link.IN, Link.ON, Link.AT, Link.FROM}
_RANKING = {Link.NEAREST, Link.FARTHEST}


def relate(preposition: str, other: Description) -> Readings:
    if preposition == "without":
        yield Description(relations=(Relation(Link.WITH, other, negated=True),)), 0.0
    elif preposition == "apart":
        yield Description(relations=(Relation(Link.NEAR, other, negated=True),)), 0.0
    elif preposition in ("same room", "other floor"):
        place = Description(
            f"the place of {other.words}", sort=Sort.SPACE if preposition == "same room" else Sort.STOREY
        )
        yield (
            Description(
                relations=(Relation(Link.AT, located(place, Link.WITH, other), negated=preposition == "other floor"),)
            ),
            0.0,
        )
    elif preposition == "by":
        yield from costing(related(Link.VIA, other) if other.sort == Sort.PORTAL else None, 0.0)
    elif preposition != "off":
        yield related(Link(preposition), other), 1.0 * (preposition == "near" and other.count == 2)
    elif other.sort == Sort.SPACE:  # "the bathroom off the bedroom"
        yield related(Link.NEAR, other), 0.3


def adverbial(place: Description) -> Readings:
    """As in "upstairs", "there": a place with no preposition."""
    yield related(Link.AT, replace(place, words=place.pronoun or f"{place.level}stairs")), 0.0


def stranded(thing: Description) -> Readings:
    """As in "the shelf the vase is on"."""
    yield from where_is(thing) if thing.quantity != Quantity.BARE else ()


def where_is(thing: Description, *_: str) -> Readings:
    yield related(Link.WITH, replace(thing, same=bool(thing.pronoun))), 0.3
    yield related(Link.NEAR, thing), 0.7  # "put it where the book is"


def having(thing: Description, *_held: str) -> Readings:
    yield related(Link.WITH, thing), 0.0


def lacking(thing: Description, *_held: str) -> Readings:
    yield from relate("without", thing)


def having_only(thing: Description, *_held: str) -> Readings:
    """Of those that have one, that with the fewest things besides."""
    fewest = Description("the fewest things", sort=Sort.THING, plural=True, rank="fewest")
    had = (thing,) if thing.count or thing.plural else (thing, fewest)
    yield Description(relations=tuple(Relation(Link.WITH, it) for it in had)), -0.2


def having_none(*_held: str) -> Readings:
    yield Description(relations=(Relation(Link.WITH, Description("any", pronoun="one"), negated=True),)), 0.3


def contrasted(*_denial: str) -> Readings:
    """As in "from the room without a TV to the one that has it"."""
    yield Description(other=True), 1.4


def whose(part: Description, said: Description) -> Readings:
    """As in "the room whose door is open"."""
    yield from ((related(Link.WITH, it), cost + 0.1) for it, cost in attach(part, said))


def on_neither(storeys: Description) -> Readings:
    yield from [
        (Description(relations=tuple(Relation(Link.ON, it, negated=True) for it in storeys.parts)), 0.0)
    ] * bool(storeys.parts)


def floors_away(number: str, way: str) -> Readings:
    """As in "two floors down"."""
    if number.isdigit():
        yield related(Link.AT, Description(f"floor {number} {way}", sort=Sort.STOREY, level=f"{way} {number}")), 0.0


def with_a_part(_part: str, state: Description) -> Readings:
    """As in "the oven with its door open"."""
    if state.states[0] in (State.OPEN, State.CLOSED):
        yield state, 0.3


def adjoining(place: Description) -> Readings:
    yield related(Link.NEAR, place), 0.2


def holding(preposition: str, thing: Description, _held: str) -> Readings:
    if preposition in ("with", "without"):
        yield from relate(preposition, thing)


def between(_word: str, one: Description, other: Description) -> Readings:
    if other.pronoun == "one" and other.other and one.noun:  # "between one dining room and the other"
        one = other = replace(one, count=None, quantity=Quantity.ANY)
    both = Description(words=f"{one.words} and {other.words}", parts=(one, other))
    if all(part.sort in (*AREAS, Sort.THING) or part.pronoun in ("it", "there", "here") for part in other.parts):
        yield related(Link.BETWEEN, both), 1.5 * bool(other.parts and not other.either)


def between_both(_word: str, both: Description) -> Readings:
    if both.pronoun == "them" or (both.plural and both.sort == Sort.SPACE and not (both.noun or both.relations)):
        both = Description(both.words, both.at, Sort.SPACE, pronoun="pair", plural=True)
    if both.plural:
        yield related(Link.BETWEEN, Description(words=both.words, parts=(both, both))), 0.3


def made_of(*children: Description) -> Readings:
    yield children[-1], 0.4


def topped(_determiner: Description, look: Description | str, _part: str) -> Readings:
    """As in "the table with the glass top"."""
    yield Description(attributes=(look,)) if isinstance(look, str) else look, 0.9


def owned(person: Description) -> Readings:
    if person.owner:
        yield Description(owner=person.owner), 0.1


def owned_alone(person: Description) -> Readings:
    yield Description(owner=person.owner), 2.0


def ranked(rank: Description) -> Readings:
    if rank.rank != "last":
        yield rank, 0.6


def negate(_word: str, qualifier: Description) -> Readings:
    if len(qualifier.relations) == 1:
        yield replace(qualifier, relations=(replace(qualifier.relations[0], negated=True),)), 0.2
    elif qualifier.states:
        yield Description(states=tuple(state.opposite for state in qualifier.states)), 0.0
    else:
        yield from exception(_word, qualifier)


def exception(_word: str, excepted: Description) -> Readings:
    yield Description(excepting=excepted.parts or (excepted,)), 0.2 if excepted.words else 0.8


def attach(host: Description, qualifier: Description) -> Readings:
    if host.parts:  # "the mug and the book from the desk": it is said of those that are not yet placed
        last = host.parts[-1]
        if not any(part.relations for part in host.parts) and (cost := _attachment(last, qualifier)) is not None:
            yield from costing(unify(host, qualifier), cost - 0.05)
    elif (cost := _attachment(host, qualifier)) is not None:
        qualifier = replace(qualifier, pronoun="", quantity=Quantity.BARE) if qualifier.owner else qualifier
        yield from costing(unify(host, qualifier), cost + 0.05 * len(host.relations))


def attach_further(host: Description, further: Description) -> Readings:
    if {"that", "which", "with"} & set(host.words.lower().split()):
        yield from attach(host, further)


def attach_aside(host: Description, aside: Description) -> Readings:
    """After a comma, or in brackets."""
    if aside.sort == Sort.SPACE and host.sort == Sort.THING:  # "the lamp (study)"
        yield from ((description, cost + 0.6) for description, cost in attach(host, related(Link.AT, aside)))
    elif aside.words:
        yield from _apposed(host, aside)
    else:
        yield from ((description, cost + 0.6) for description, cost in attach(host, aside))


def coordinate(one: Description, joint: str, other: Description) -> Readings:
    if Sort.PERSON in (one.sort, other.sort) or Sort.ROBOT in (one.sort, other.sort):
        return
    parts = (*(one.parts or (one,)), *(other.parts or (other,)))
    things = [part for part in parts if part.noun and part.sort == Sort.THING]
    if nouns := things or [part for part in parts if part.noun and not other.relations]:  # "the red one and the mug"
        named = {"noun": nouns[0].noun, "sort": nouns[0].sort, "pronoun": ""}
        parts = tuple(replace(part, **named) if part.pronoun == "one" else part for part in parts)
    if parts[0].quantity == Quantity.ANY:  # "a mug and pen"
        parts = tuple(replace(p, quantity=Quantity.ANY) if p.quantity == Quantity.BARE else p for p in parts)
    has_a_pronoun = any(part.pronoun not in ("", "one") for part in parts)
    mixed = len({part.sort == Sort.THING for part in parts if part.sort != Sort.ANY}) > 1
    is_the_holders = one.plural and any(r.other.noun == other.noun != one.noun for r in one.relations)
    is_odd = {Sort.SPACE, Sort.PORTAL} <= {part.sort for part in parts}
    yield (
        Description(parts=parts, either=joint == "or"),
        0.2
        + 3.0 * mixed
        + 1.2 * is_odd
        + 0.1 * bool(one.parts)
        + 1.5 * has_a_pronoun
        + 1.0 * bool(one.excepting or is_the_holders),
    )


def enumeration(one: Description, other: Description) -> Readings:
    """A comma between two descriptions continues a list, or says more of the first."""
    if one.plural and one.noun and other.parts and all(part.pronoun == "one" for part in other.parts):
        kind = replace(
            one, words="", plural=False, count=None, quantity=Quantity.BARE
        )  # "both vases, the red and the blue"
        yield from costing(unify(replace(other, parts=tuple(replace(p, pronoun="") for p in other.parts)), kind), 0.1)
    is_open = one.parts and {"and", "+", "&"}.isdisjoint(one.words.split())
    for description, cost in coordinate(one, "or" if other.either else "and", other):
        is_left_out = bool(other.parts) and not one.relations and all(part.relations for part in other.parts)
        yield description, cost + 0.2 * is_left_out + (0.0 if other.parts else 0.4 if is_open else 3.4)
    if (one.sort, other.sort, other.quantity) == (Sort.THING, Sort.SPACE, Quantity.BARE):  # "pink chair, dining room"
        yield from ((description, cost + 2.4) for description, cost in attach(one, related(Link.AT, other)))
    yield from _apposed(one, other)


def correlative(both: Description) -> Readings:
    if both.parts:
        yield both, 0.0


def timed(amount: str, unit: str = "1") -> Iterator[tuple[float, float]]:
    yield float(amount) * float(unit), 0.0


def _apposed(host: Description, aside: Description) -> Readings:
    """As in "the mug, the white one", "a spoon (either)"."""
    if (
        aside.pronoun == "them" and host.plural and " of " in aside.words and not aside.excepting
    ):  # "the mugs, both of them"
        yield replace(host, quantity=Quantity.ALL, count=aside.count or host.count), 0.4
    is_the_same = aside.pronoun == "one" or aside.ids or (aside.noun and aside.noun == host.noun)
    if is_the_same and not host.parts and host.sort not in (Sort.PERSON, Sort.STOREY):
        merged = unify(replace(host, quantity=Quantity.BARE), replace(aside, pronoun="", plural=host.plural))
        yield from costing(merged, 0.5)


def _attachment(host: Description, qualifier: Description) -> float | None:
    """The cost of saying this of that, or nothing where it makes no sense: a room is not in a drawer."""
    if host.sort in (Sort.ROBOT, Sort.BUILDING) or (host.pronoun not in ("", "one") and not qualifier.excepting):
        return None
    if host.pronoun == "them" and any(it.noun and it.quantity == Quantity.ANY for it in qualifier.excepting):
        return None  # "all but one of the cups"
    if qualifier.other and host.pronoun != "one":
        return None
    if not qualifier.relations:
        if qualifier.excepting and not (host.plural or host.quantity in (Quantity.ALL, Quantity.ANY)):
            return 1.5
        return None if host.sort in (Sort.PERSON, Sort.GROUND, Sort.STOREY) else 0.1
    link, other = qualifier.relations[0].link, qualifier.relations[0].other
    sort = other.parts[0].sort if other.parts else other.sort
    if link == Link.FROM and any(
        relation.other.pronoun == "there" or relation.link == link for relation in host.relations
    ):
        return None  # in "take it there from the hall", "there" is where it goes
    if link in (Link.VIA, Link.FOR, Link.ONTO) or other.pronoun in ("usual", "start"):
        return None
    if (
        link == Link.WITH and other.pronoun in ("it", "them") and not (other.same or other.count)
    ):  # but "the plate it was on"
        return None
    cost = _ATTACHMENTS[host.sort](link, sort)
    is_scattered = link in _LOCATING and bool(other.parts) and not other.either
    is_scattered &= (
        not host.plural
        or any(part.pronoun == "one" for part in other.parts)
        or " with " in other.words
        or any(r.link == Link.FROM for part in other.parts for r in part.relations)
    )
    is_idiom = other.pronoun in (("there", "here") if link == Link.AT else ("it",))  # "with a fork in it"
    return cost and cost + 2.5 * is_scattered + 0.7 * is_idiom


def _to_thing(link: Link, sort: Sort) -> float | None:
    if link in (Link.TO, Link.INTO) or (sort in (Sort.PERSON, Sort.ROBOT) and link in _LOCATING):
        return None
    if link == Link.WITH and sort not in (Sort.THING, Sort.ANY):
        return None
    return 0.1 if link in _LOCATING | _RANKING else 0.4


def _to_space(link: Link, sort: Sort) -> float | None:
    if link in _LOCATING:
        near = 2.0 if link == Link.FROM else 0.7
        return {Sort.STOREY: 0.1, Sort.BUILDING: 0.1, Sort.SPACE: near, Sort.PORTAL: near}.get(sort)
    return None if link in (Link.TO, Link.INTO) else 0.1


def _to_portal(link: Link, sort: Sort) -> float | None:
    return (
        0.1
        if sort in AREAS
        or (sort == Sort.ANY and link in (Link.AT, Link.TO))
        or link in (Link.NEAR, Link.WITH, *_RANKING)
        else None
    )


_ATTACHMENTS: dict[Sort, Callable[[Link, Sort], float | None]] = {
    Sort.THING: _to_thing,
    Sort.SPACE: _to_space,
    Sort.PORTAL: _to_portal,
    Sort.ANY: lambda link, sort: 1.5 if link in (Link.TO, Link.INTO) or (link, sort) == (Link.AT, Sort.PERSON) else 0.1,
    Sort.STOREY: lambda link, sort: 0.1 if sort == Sort.BUILDING and link in _LOCATING else None,
    Sort.GROUND: lambda link, sort: 0.1 if link in (Link.IN, Link.AT, Link.ON, Link.NEAR, Link.UNDER) else None,
    Sort.PERSON: lambda link, sort: 0.3 if link in (Link.IN, Link.AT, Link.ON) and sort in AREAS else None,
}
