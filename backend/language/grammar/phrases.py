"""What the rules of `grammar.lark` mean for a noun. Each yields the readings of its children, with a cost."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from backend.language.grammar.unification import AREAS, Readings, costing, dearer, located, related, unify
from backend.messages.request import Description, Link, Quantity, Relation, Sort
from backend.world.nouns import singular
from backend.world.taxonomy import taxonomy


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
        yield related(Link(preposition), Description(f"Floor {letter.upper()}", sort=Sort.STOREY, level=letter)), 0.5


def lettered(letter: str) -> Readings:
    """As in "B", in answer to "which floor?"."""
    yield Description(sort=Sort.STOREY, level=letter), 1.6


def on_top() -> Readings:
    yield related(Link.ON, Description("there", pronoun="there", quantity=Quantity.THE)), -0.3


# Names


def numbered(noun: Description, number: str) -> Readings:
    yield replace(noun, attributes=(f"#{number}",), quantity=Quantity.THE), 0.3


def several_numbered(noun: Description, *numbers: str) -> Readings:
    """As in "bedrooms 8 and 9"."""
    if noun.plural:
        one = replace(noun, noun=singular(noun.noun), plural=False, quantity=Quantity.THE)
        yield (
            Description(parts=tuple(replace(one, words=f"{one.noun} {n}", attributes=(f"#{n}",)) for n in numbers)),
            0.2,
        )


def identified(described: Description, number: str) -> Readings:
    """As in "my bedroom is number 8": the number settles it, whoever's it is."""
    if described.noun and not described.relations:
        yield from numbered(replace(described, owner=""), number)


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
        yield thing, 0.7 + 1.0 * (thing.pronoun == "one")  # "the door of the one by the hall" may be a room's


def unknown_feature(word: str, nominal: Description) -> Readings:
    if nominal.pronoun == "one" and word in ("leave", "keep"):
        return
    if nominal.sort == Sort.SPACE and not nominal.noun:
        if taxonomy().lookup(f"{word} room"):
            return  # "the living room" is one noun
        yield replace(nominal, noun=f"{word} room"), 1.0
    if nominal.sort not in (Sort.GROUND, Sort.STOREY):
        yield from costing(unify(Description(attributes=(word,)), nominal), 1.3)


def compound(name: Description, nominal: Description) -> Readings:
    """As in "the kitchen table", "the desk drawer", "the Floor B bathroom", "the TV room"."""
    if not _may_modify(name, nominal):
        return
    words = name.words or name.noun or (f"floor {name.level}" if name.level else "the room")
    name = replace(name, words=words, quantity=Quantity.THE)
    if name.sort == Sort.THING and nominal.sort in (Sort.SPACE, Sort.GROUND):
        is_a_landmark = any(taxonomy().is_a(name.noun, kind) for kind in ("appliance", "electronics", "furniture"))
        is_a_kind_of_room = taxonomy().lookup(f"{name.noun} {nominal.noun or 'room'}")  # not any with laundry in it
        if is_a_landmark or not is_a_kind_of_room:
            yield located(nominal, Link.WITH, name), 1.2
    else:
        yield located(nominal, Link.AT, name), 0.9 if name.sort == Sort.THING else 0.4
        if name.sort == Sort.THING and singular(nominal.noun) in ("drawer", "shelf"):  # often listed apart from it
            yield located(nominal, Link.NEAR, name), 1.3


def _may_modify(name: Description, nominal: Description) -> bool:
    if nominal.sort in (Sort.STOREY, Sort.BUILDING) or (name.plural and name.sort == Sort.THING):
        return False
    if name.sort == nominal.sort == Sort.SPACE and not nominal.noun:  # "the dining room" is one noun
        return False
    is_a_rooms_door = (name.sort, nominal.sort) == (Sort.SPACE, Sort.PORTAL)
    return bool(name.noun or name.ids or name.relations) or name.sort == Sort.STOREY or is_a_rooms_door


def en_suite() -> Readings:
    bedroom = Description("a bedroom", sort=Sort.SPACE, noun="bedroom", quantity=Quantity.ANY)
    yield located(Description(sort=Sort.SPACE, noun="bathroom"), Link.NEAR, bedroom), 0.4


def with_an_en_suite(room: Description) -> Readings:
    """An "ensuite bathroom" is one, and an "ensuite bedroom" has one."""
    if room.noun == "bathroom":
        yield from dearer(en_suite(), -0.4)
    elif room.sort == Sort.SPACE and room.noun in ("", "bedroom"):
        bathroom = Description("a bathroom", sort=Sort.SPACE, noun="bathroom", quantity=Quantity.ANY)
        yield located(replace(room, noun="bedroom"), Link.WITH, bathroom), -0.4


def on_storey(name: Description, storey: Description) -> Readings:
    """As replies write it: "bathroom 1 (Floor B)"."""
    if storey.level and name.sort not in (Sort.STOREY, Sort.GROUND):
        yield located(name, Link.ON, replace(storey, words=storey.words or f"floor {storey.level}")), 0.0


def lacking_a(thing: Description, nominal: Description) -> Readings:
    """As in "the TV-less living room"."""
    yield replace(nominal, relations=(*nominal.relations, Relation(Link.WITH, thing, negated=True))), 0.2


def two_kinds(one: Description, joint: str, other: Description, nominal: Description) -> Readings:
    """As in "the red and blue cushions"."""
    single = replace(nominal, plural=False)
    for cost, noun in ((0.5, nominal), (0.6, single)):
        parts = tuple(part for part in (unify(one, noun), unify(other, noun)) if part)
        if len(parts) == 2:
            yield Description(parts=parts, either=joint == "or"), cost


def two_places(one: Description, joint: str, other: Description, nominal: Description) -> Readings:
    """As in "the kitchen and bedroom lamps"."""
    if one.sort == other.sort in AREAS:
        parts = tuple(part for name in (one, other) for part, _ in compound(name, nominal))
        if parts:
            yield Description(parts=parts, either=joint == "or"), 0.8
    elif one.noun and other.noun and nominal.noun:  # "the salt and pepper shakers"
        nouns = (f"{name.noun} {singular(nominal.noun)}" for name in (one, other))
        parts = tuple(replace(nominal, noun=noun, plural=False) for noun in nouns)
        yield Description(parts=parts, either=joint == "or"), 0.5


def measured(measure: str, nominal: Description) -> Readings:
    yield replace(nominal, plural=measure == "plural"), 0.4


def counted(number: str, nominal: Description) -> Readings:
    if number.isdigit() and int(number) and nominal.count is None and nominal.sort not in (Sort.STOREY, Sort.GROUND):
        yield from costing(unify(Description(count=int(number)), nominal), 0.0)
