"""What each rule of `grammar.lark` means. A function yields the readings of its children, each with a cost."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import astuple, replace

from backend.messages.request import ME, Description, Link, Quantity, Relation, Sort
from backend.world.taxonomy import singular, taxonomy

Readings = Iterator[tuple[Description, float]]
Action = Callable[..., Iterator[tuple[Any, float]]]

_BLANK = astuple(Description())
_LOCATING = {Link.IN, Link.ON, Link.AT, Link.FROM}
_RANKING = {Link.NEAREST, Link.FARTHEST}
_PLACES = {Sort.SPACE, Sort.STOREY, Sort.BUILDING}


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
    return unify(description, _relation(link, other)) or description


def unified(first: Description, *others: Description) -> Readings:
    merged: Description | None = first
    for other in others:
        if first.quantity == Quantity.ALL and other.quantity == Quantity.THE:  # "all my keys"
            other = replace(other, quantity=Quantity.BARE)
        merged = merged and unify(merged, other)
    if merged and not (merged.sort in (Sort.GROUND, Sort.STOREY) and (merged.attributes or merged.rank.isdigit())):
        yield merged, 0.05 * len(others) + (1.0 if others and first.states and not first.noun else 0.0) * 0.3


def first(value: Any) -> Iterator[tuple[Any, float]]:
    yield value, 0.0


# Storeys


def ordinal_level(ordinal: Description) -> Iterator[tuple[str, float]]:
    yield f"{ordinal.rank}th", 0.0


def storey(one: str | Description, other: str) -> Readings:
    if isinstance(one, Description):
        yield replace(one, sort=Sort.STOREY), 0.0
    else:
        level = other if one in ("floor", "storey", "storeys") else one
        yield Description(sort=Sort.STOREY, level=level), 0.05


def some_storey(meaning: str) -> Readings:
    yield Description(sort=Sort.STOREY, plural=meaning == "storeys"), 1.0


def on_letter(preposition: str, letter: str) -> Readings:
    if preposition in ("on", "to", "from"):
        yield _relation(Link(preposition), Description(f"Floor {letter.upper()}", sort=Sort.STOREY, level=letter)), 0.5


# Names


def numbered(noun: Description, number: str) -> Readings:
    yield replace(noun, attributes=(f"#{number}",), quantity=Quantity.THE), 0.3


def position(number: str) -> Readings:
    yield Description(pronoun="one", rank=number), 0.0


def unknown_noun(word: str) -> Readings:
    yield Description(sort=Sort.THING, noun=word, plural=singular(word) != word), 1.0


def unknown_compound(modifier: str | Description, word: str) -> Readings:
    if not word.endswith(("ing", "ed", "ly")):
        noun = f"{modifier if isinstance(modifier, str) else modifier.noun} {word}"
        yield Description(sort=Sort.THING, noun=noun, plural=singular(word) != word), 1.5


def whole(thing: Description, _part: str) -> Readings:
    if thing.sort == Sort.THING:
        yield thing, 0.9


def part_of(*children: Any) -> Readings:
    if (thing := children[-1]).sort not in (Sort.STOREY, Sort.PERSON):
        yield thing, 0.7


def unknown_feature(word: str, nominal: Description) -> Readings:
    if nominal.sort == Sort.SPACE and not nominal.noun:
        yield replace(nominal, noun=f"{word} room"), 1.0
    if nominal.sort not in (Sort.GROUND, Sort.STOREY):
        yield from _costing(unify(Description(attributes=(word,)), nominal), 1.3)


def compound(name: Description, nominal: Description) -> Readings:
    """As in "the kitchen table", "the desk drawer", "the Floor B bathroom", "the TV room"."""
    is_named = name.noun or name.ids or name.sort == Sort.STOREY
    if not is_named or nominal.sort in (Sort.STOREY, Sort.BUILDING) or (name.plural and name.sort == Sort.THING):
        return
    name = replace(name, words=name.words or name.noun or f"floor {name.level}", quantity=Quantity.THE)
    if name.sort == Sort.THING and nominal.sort in (Sort.SPACE, Sort.GROUND):
        is_a_landmark = any(taxonomy().is_a(name.noun, kind) for kind in ("appliance", "electronics", "furniture"))
        if is_a_landmark or not taxonomy().lookup(
            f"{name.noun} {nominal.noun or 'room'}"
        ):  # not any room with laundry in it
            yield located(nominal, Link.WITH, name), 1.2
    else:
        yield located(nominal, Link.AT, name), 0.9 if name.sort == Sort.THING else 0.4
        if name.sort == Sort.THING and singular(nominal.noun) in ("drawer", "shelf"):  # often listed apart from it
            yield located(nominal, Link.NEAR, name), 1.3


def two_kinds(one: Description, joint: str, other: Description, nominal: Description) -> Readings:
    """ "The red and blue cushions"."""
    single = replace(nominal, plural=False)
    for cost, noun in ((0.5, nominal), (0.6, single)):
        parts = tuple(part for part in (unify(one, noun), unify(other, noun)) if part)
        if len(parts) == 2:
            yield Description(parts=parts, either=joint == "or"), cost


def two_places(one: Description, joint: str, other: Description, nominal: Description) -> Readings:
    """ "The kitchen and bedroom lamps"."""
    if one.sort == other.sort in _PLACES:
        parts = tuple(part for name in (one, other) for part, _ in compound(name, nominal))
        yield from _costing(Description(parts=parts, either=joint == "or") if parts else None, 0.8)
    elif one.noun and other.noun and nominal.noun:  # "the salt and pepper shakers"
        parts = tuple(
            replace(nominal, noun=f"{name.noun} {singular(nominal.noun)}", plural=False) for name in (one, other)
        )
        yield Description(parts=parts, either=joint == "or"), 0.5


def measured(measure: str, nominal: Description) -> Readings:
    yield replace(nominal, plural=measure == "plural"), 0.4


def counted(number: str, nominal: Description) -> Readings:
    if number.isdigit() and int(number) and nominal.count is None and nominal.sort != Sort.STOREY:
        yield from _costing(unify(Description(count=int(number)), nominal), 0.0)


# Determiners and owners


def elliptic(*children: Description) -> Readings:
    """ "The white", "Casey's": the noun is understood."""
    for description, _ in unified(Description(pronoun="one"), *children):
        if not description.states:
            yield description, 1.2


def elliptic_alone(feature: Description) -> Readings:
    """ "Ceramic", as an answer."""
    yield replace(feature, pronoun="one"), 1.9


def juxtaposed(thing: Description, place: Description) -> Readings:
    """ "All books home office": telegraphic."""
    if (
        thing.sort == Sort.THING
        and thing.noun
        and place.sort in (Sort.SPACE, Sort.STOREY)
        and place.quantity == Quantity.BARE
    ):
        yield located(thing, Link.AT, place), 2.2


def elliptic_count(*children: Any) -> Readings:
    (number,) = (child for child in children if isinstance(child, str))
    features = [child for child in children if not isinstance(child, str)]
    if number.isdigit() and int(number):
        for description, _ in unified(Description(pronoun="one", count=int(number)), *features):
            if description.states:
                return
            is_known = description.quantity in (Quantity.ALL, Quantity.THE) and len(features) == 1 and int(number) > 1
            yield (replace(description, pronoun="them", plural=True), 0.5) if is_known else (description, 1.5)


def whichever(*children: Description) -> Readings:
    """ "Whichever lamps are on", "whatever is in the sink"."""
    host = children[0] if len(children) == 2 else Description(sort=Sort.THING, plural=True)
    host = replace(host, quantity=Quantity.ALL if host.plural else Quantity.THE)
    yield from ((description, cost + 0.3) for description, cost in attach(host, children[-1]))


def any_of(host: Description) -> Readings:
    yield replace(host, quantity=Quantity.ANY), 0.0


def mine() -> Readings:
    yield Description(pronoun="one", owner=ME, quantity=Quantity.THE), 0.3


def partitive(*children: Any) -> Readings:
    """ "Two of the chairs", "all of them"."""
    *_, amount, group = children
    if group.parts or group.sort == Sort.PERSON:
        return
    if isinstance(amount, Description):
        count = amount.count or (1 if amount.quantity == Quantity.ANY else group.count)
        yield replace(group, quantity=amount.quantity, count=count, other=group.other or amount.other), 0.0
    elif amount.isdigit() and int(amount):
        yield replace(group, quantity=Quantity.ANY, count=int(amount)), 0.0


def superlative(extreme: str, things: Description) -> Readings:
    """As in "(the room with) the most chairs"."""
    if things.plural:
        yield replace(things, rank=extreme), 0.3


def same_as(place: Description, other: Description) -> Readings:
    """As in "the same floor as the kitchen"."""
    if place.same and place.sort in (Sort.SPACE, Sort.STOREY, Sort.THING):
        yield located(replace(place, same=False), Link.WITH, other), 0.0


def possessed(holder: Description, nominal: Description) -> Readings:
    """ "The kitchen's door"."""
    if holder.sort in (Sort.SPACE, Sort.THING, Sort.STOREY) and (holder.noun or holder.ids or holder.level):
        yield located(replace(nominal, quantity=Quantity.THE), Link.AT, holder), 0.3


def owner(person: Description) -> Readings:
    yield Description(owner=person.owner, quantity=Quantity.THE), 0.0


def stranger(name: str) -> Readings:
    yield Description(owner=name.title(), quantity=Quantity.THE), 0.3


def relative(*children: Any) -> Readings:
    """ "My sister's", "the baby's"."""
    yield Description(owner=children[-1], quantity=Quantity.THE), 0.3


# Phrases after a noun


def relate(preposition: str, other: Description) -> Readings:
    if preposition == "without":
        yield Description(relations=(Relation(Link.WITH, other, negated=True),)), 0.0
    elif preposition != "off":
        yield _relation(Link(preposition), other), 0.0
    elif other.sort == Sort.SPACE:  # "the bathroom off the bedroom"
        yield _relation(Link.NEAR, other), 0.3


def adverbial(place: Description) -> Readings:
    """ "Upstairs", "there": a place with no preposition."""
    yield _relation(Link.AT, replace(place, words=place.pronoun or f"{place.level}stairs")), 0.0


def where_is(thing: Description, *_: str) -> Readings:
    yield _relation(Link.WITH, replace(thing, same=bool(thing.pronoun))), 0.3
    yield _relation(Link.NEAR, thing), 0.7  # "put it where the book is"


def having(thing: Description, *_held: str) -> Readings:
    yield _relation(Link.WITH, thing), 0.0


def adjoining(place: Description) -> Readings:
    yield _relation(Link.NEAR, place), 0.2


def holding(preposition: str, thing: Description, _held: str) -> Readings:
    if preposition in ("with", "without"):
        yield from relate(preposition, thing)


def between(_word: str, one: Description, other: Description) -> Readings:
    yield _relation(Link.BETWEEN, Description(words=f"{one.words} and {other.words}", parts=(one, other))), 0.0


def between_both(_word: str, both: Description) -> Readings:
    if both.plural:
        yield _relation(Link.BETWEEN, Description(words=both.words, parts=(both, both))), 0.3


def made_of(*children: Description) -> Readings:
    yield children[-1], 0.4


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
            yield from _costing(unify(host, qualifier), cost - 0.05)
    elif (cost := _attachment(host, qualifier)) is not None:
        qualifier = replace(qualifier, pronoun="", quantity=Quantity.BARE) if qualifier.owner else qualifier
        yield from _costing(unify(host, qualifier), cost + 0.05 * len(host.relations))


def attach_aside(host: Description, aside: Description) -> Readings:
    """After a comma, or in brackets."""
    if aside.words:
        yield from _apposed(host, aside)
    else:
        yield from ((description, cost + 0.6) for description, cost in attach(host, aside))


def coordinate(one: Description, joint: str, other: Description) -> Readings:
    if Sort.PERSON in (one.sort, other.sort) or Sort.ROBOT in (one.sort, other.sort):
        return
    parts = (*(one.parts or (one,)), *(other.parts or (other,)))
    if nouns := [part for part in parts if part.noun and part.sort == Sort.THING] or [
        p for p in parts if p.noun and not other.relations
    ]:  # "the red one and the blue mug"
        named = {"noun": nouns[0].noun, "sort": nouns[0].sort, "pronoun": ""}
        parts = tuple(replace(part, **named) if part.pronoun == "one" else part for part in parts)
    if parts[0].quantity == Quantity.ANY:  # "a mug and pen"
        parts = tuple(replace(p, quantity=Quantity.ANY) if p.quantity == Quantity.BARE else p for p in parts)
    has_a_pronoun = any(part.pronoun not in ("", "one") for part in parts)
    mixed = len({part.sort == Sort.THING for part in parts if part.sort != Sort.ANY}) > 1
    yield (
        Description(parts=parts, either=joint == "or"),
        0.2 + 3.0 * mixed + 0.1 * bool(one.parts) + 1.5 * has_a_pronoun,
    )


def enumeration(one: Description, other: Description) -> Readings:
    """A comma between two descriptions continues a list, or says more of the first."""
    for description, cost in coordinate(one, "or" if other.either else "and", other):
        yield description, cost + (0.0 if other.parts else 0.4 if one.parts else 3.4)
    yield from _apposed(one, other)


def correlative(both: Description) -> Readings:
    if both.parts:
        yield both, 0.0


def timed(amount: str, unit: str = "1") -> Iterator[tuple[float, float]]:
    yield float(amount) * float(unit), 0.0


def _apposed(host: Description, aside: Description) -> Readings:
    """ "The mug, the white one", "a spoon (either)"."""
    if (
        not host.parts
        and host.sort != Sort.PERSON
        and (aside.pronoun == "one" or aside.ids or (aside.noun and aside.noun == host.noun))
    ):
        merged = unify(replace(host, quantity=Quantity.BARE), replace(aside, pronoun="", plural=host.plural))
        yield from _costing(merged, 0.5)


def _attachment(host: Description, qualifier: Description) -> float | None:
    """The cost of saying this of that, or nothing where it makes no sense: a room is not in a drawer."""
    if host.sort in (Sort.ROBOT, Sort.BUILDING) or (host.pronoun not in ("", "one") and not qualifier.excepting):
        return None
    if not qualifier.relations:
        if qualifier.excepting and not (host.plural or host.quantity in (Quantity.ALL, Quantity.ANY)):
            return 1.5
        return None if host.sort in (Sort.PERSON, Sort.GROUND, Sort.STOREY) else 0.1
    link, other = qualifier.relations[0].link, qualifier.relations[0].other
    sort = other.parts[0].sort if other.parts else other.sort
    if link in (Link.VIA, Link.FOR, Link.ONTO) or other.pronoun in ("usual", "start"):
        return None
    if link == Link.WITH and other.pronoun in ("it", "them") and not other.same:  # but "the plate it was on"
        return None
    cost = _ATTACHMENTS[host.sort](link, sort)
    is_scattered = link in _LOCATING and bool(other.parts) and not other.either and not host.plural
    return cost and cost + 2.5 * is_scattered + 0.7 * (link == Link.AT and other.pronoun in ("there", "here"))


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
    return 0.1 if sort in _PLACES or link in (Link.NEAR, Link.WITH, *_RANKING) else None


_ATTACHMENTS: dict[Sort, Callable[[Link, Sort], float | None]] = {
    Sort.THING: _to_thing,
    Sort.SPACE: _to_space,
    Sort.PORTAL: _to_portal,
    Sort.ANY: lambda link, sort: 1.5 if link in (Link.TO, Link.INTO) else 0.1,
    Sort.STOREY: lambda link, sort: 0.1 if sort == Sort.BUILDING and link in _LOCATING else None,
    Sort.GROUND: lambda link, sort: 0.1 if link in (Link.IN, Link.AT, Link.ON, Link.NEAR, Link.UNDER) else None,
    Sort.PERSON: lambda link, sort: 0.3 if link in (Link.IN, Link.AT, Link.ON) and sort in _PLACES else None,
}


def _relation(link: Link, other: Description) -> Description:
    return Description(relations=(Relation(link, other),))


def _costing(description: Description | None, cost: float) -> Readings:
    if description:
        yield description, cost
