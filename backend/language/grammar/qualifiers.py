"""What the rules of `grammar.lark` mean for the phrases after a noun."""

from collections.abc import Iterator

from msgspec.structs import replace

from backend.language.grammar.attachments import attach
from backend.language.grammar.unification import AREAS, Readings, located, related
from backend.messages.request import Description, Link, Quantity, Relation, Sort, State


def relate(preposition: str, other: Description) -> Readings:
    said = other.words.lower()
    if said == "they" or (preposition in ("on", "off") and said in ("upstairs", "downstairs")):
        return  # "off they go" and "lights on upstairs" are orders
    if preposition == "without":
        yield _unrelated(Link.WITH, other), 0.0
    elif preposition == "apart":
        yield _unrelated(Link.NEAR, other), 0.0
    elif preposition == "same room":
        yield related(Link.AT, _place_of(other, Sort.SPACE)), 0.0
    elif preposition == "other floor":
        yield _unrelated(Link.AT, _place_of(other, Sort.STOREY)), 0.0
    elif preposition == "by":
        if other.sort == Sort.PORTAL:
            yield related(Link.VIA, other), 0.0
    elif preposition != "off":
        yield related(Link(preposition), other), 1.0 * (preposition == "near" and other.count == 2)
    else:
        yield related(Link.FROM, other), 0.0
        if other.sort == Sort.SPACE:  # "the bathroom off the bedroom"
            yield related(Link.NEAR, other), 0.3


def _unrelated(link: Link, *others: Description) -> Description:
    return Description(relations=tuple(Relation(link, other, negated=True) for other in others))


def _place_of(thing: Description, sort: Sort) -> Description:
    return located(Description(f"the place of {thing.words}", sort=sort), Link.WITH, thing)


def adverbial(place: Description) -> Readings:
    """As in "upstairs", "there": a place with no preposition."""
    yield (
        related(
            Link.AT,
            replace(
                place,
                words=place.pronoun
                or (f"the floor {place.level.split()[0]}" if " " in place.level else f"{place.level}stairs"),
            ),
        ),
        0.0,
    )


def stranded(thing: Description) -> Readings:
    """As in "the shelf the vase is on"."""
    if thing.quantity != Quantity.BARE:
        yield from where_is(thing)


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
    yield _unrelated(Link.WITH, Description("any", pronoun="one")), 0.3


def contrasted(*_denial: str) -> Readings:
    """As in "from the room without a TV to the one that has it"."""
    yield Description(other=True), 1.4


def whose(part: Description, said: Description) -> Readings:
    """As in "the room whose door is open"."""
    yield from ((related(Link.WITH, it), cost + 0.1) for it, cost in attach(part, said))


def neither(preposition: str, both: Description) -> Readings:
    """As in "with neither a sofa nor a chair"."""
    for description, cost in relate(preposition, both) if both.parts else ():
        yield from ((negated, cost + own - 0.4) for negated, own in negate("", description))


def nor_next_to(_not: str, preposition: str, room: Description) -> Readings:
    """As in "(connected to the hall but) not to the kitchen"."""
    if preposition == "to" and room.sort == Sort.SPACE:
        yield Description(relations=(Relation(Link.NEAR, room, negated=True),)), 0.0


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


def timed(amount: str, unit: str = "1") -> Iterator[tuple[float, float]]:
    yield float(amount) * float(unit), 0.0
