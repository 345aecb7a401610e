"""What the rules of `grammar.lark` mean up to the noun. Each yields the readings of its children, with a cost."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from backend.language.qualifiers import attach
from backend.language.unification import AREAS, Readings, costing, located, related, unified, unify
from backend.messages.request import ME, Description, Link, Quantity, Relation, Sort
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


def on_top() -> Readings:
    yield related(Link.ON, Description("there", pronoun="there", quantity=Quantity.THE)), -0.3


# Names


def numbered(noun: Description, number: str) -> Readings:
    yield replace(noun, attributes=(f"#{number}",), quantity=Quantity.THE), 0.3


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
    if nominal.sort == Sort.SPACE and not nominal.noun:
        yield replace(nominal, noun=f"{word} room"), 1.0
    if nominal.sort not in (Sort.GROUND, Sort.STOREY):
        yield from costing(unify(Description(attributes=(word,)), nominal), 1.3)


def compound(name: Description, nominal: Description) -> Readings:
    """As in "the kitchen table", "the desk drawer", "the Floor B bathroom", "the TV room"."""
    is_named = (
        name.noun
        or name.ids
        or name.relations
        or name.sort == Sort.STOREY
        or (name.sort, nominal.sort) == (Sort.SPACE, Sort.PORTAL)
    )
    if not is_named or nominal.sort in (Sort.STOREY, Sort.BUILDING) or (name.plural and name.sort == Sort.THING):
        return
    if name.sort == nominal.sort == Sort.SPACE and not nominal.noun:  # "the dining room" is one noun
        return
    name = replace(
        name,
        words=name.words or name.noun or (f"floor {name.level}" if name.level else "the room"),
        quantity=Quantity.THE,
    )
    if name.sort == Sort.THING and nominal.sort in (Sort.SPACE, Sort.GROUND):
        is_a_landmark = any(taxonomy().is_a(name.noun, kind) for kind in ("appliance", "electronics", "furniture"))
        is_a_kind_of_room = taxonomy().lookup(f"{name.noun} {nominal.noun or 'room'}")  # not any with laundry in it
        if is_a_landmark or not is_a_kind_of_room:
            yield located(nominal, Link.WITH, name), 1.2
    else:
        yield located(nominal, Link.AT, name), 0.9 if name.sort == Sort.THING else 0.4
        if name.sort == Sort.THING and singular(nominal.noun) in ("drawer", "shelf"):  # often listed apart from it
            yield located(nominal, Link.NEAR, name), 1.3


def on_storey(name: Description, storey: Description) -> Readings:
    """As replies write it: "bathroom 1 (Floor B)"."""
    if storey.level and name.sort not in (Sort.STOREY, Sort.GROUND):
        yield located(name, Link.ON, replace(storey, words=storey.words or f"floor {storey.level}")), 0.0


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
        yield from costing(Description(parts=parts, either=joint == "or") if parts else None, 0.8)
    elif one.noun and other.noun and nominal.noun:  # "the salt and pepper shakers"
        parts = tuple(
            replace(nominal, noun=f"{name.noun} {singular(nominal.noun)}", plural=False) for name in (one, other)
        )
        yield Description(parts=parts, either=joint == "or"), 0.5


def measured(measure: str, nominal: Description) -> Readings:
    yield replace(nominal, plural=measure == "plural"), 0.4


def counted(number: str, nominal: Description) -> Readings:
    if number.isdigit() and int(number) and nominal.count is None and nominal.sort not in (Sort.STOREY, Sort.GROUND):
        yield from costing(unify(Description(count=int(number)), nominal), 0.0)


# Determiners and owners


def elliptic(*children: Description) -> Readings:
    """As in "the white", "Casey's": the noun is understood."""
    for description, _ in unified(Description(pronoun="one"), *children):
        if not description.states:
            yield description, 1.2


def elliptic_alone(feature: Description) -> Readings:
    """As in "ceramic", as an answer."""
    yield replace(feature, pronoun="one"), 1.9


def juxtaposed(thing: Description, place: Description) -> Readings:
    """As in "all books home office": telegraphic."""
    is_a_bare_place = place.sort in (Sort.SPACE, Sort.STOREY) and place.quantity == Quantity.BARE
    if thing.sort == Sort.THING and thing.noun and is_a_bare_place:
        yield located(thing, Link.AT, place), 2.2


def elliptic_count(*children: Any) -> Readings:
    (number,) = (child for child in children if isinstance(child, str))
    features = [child for child in children if not isinstance(child, str)]
    if number.isdigit() and int(number):
        for description, _ in unified(Description(pronoun="one", count=int(number)), *features):
            if description.states:
                return
            is_known = description.quantity in (Quantity.ALL, Quantity.THE) and len(features) == 1 and int(number) > 1
            if is_known:
                yield replace(description, pronoun="them", plural=True), 0.5
            yield description, 0.7 if is_known else 1.5


def whichever(*children: Description) -> Readings:
    """As in "whichever lamps are on", "whatever is in the sink"."""
    host = children[0] if len(children) == 2 else Description(sort=Sort.THING, plural=True)
    host = replace(host, quantity=Quantity.ALL if host.plural else Quantity.THE)
    yield from ((description, cost + 0.3) for description, cost in attach(host, children[-1]))


def whichever_of(group: Description, _state: Description) -> Readings:
    """To "close whichever of them is open" is to see that all are closed."""
    if group.pronoun == "them":
        yield group, 0.2


def any_of(host: Description) -> Readings:
    yield replace(host, quantity=Quantity.ANY), 0.0


def itself() -> Readings:
    """To close "its lid" is to close it."""
    yield Description(pronoun="it", quantity=Quantity.THE), 0.1


def others(possessive: Description) -> Readings:
    """As in "everyone else's", "leave it in his"."""
    if possessive.other:
        yield replace(possessive, pronoun="one", plural=True), 0.5
    elif any(relation.other.words == "him" for relation in possessive.relations):
        yield replace(possessive, pronoun="one"), 1.6


def another() -> Readings:
    yield Description(pronoun="one", quantity=Quantity.ANY, other=True), 0.7


def the_rest() -> Readings:
    yield Description(pronoun="one", quantity=Quantity.THE, other=True, plural=True), 0.3


def mine() -> Readings:
    yield Description(pronoun="one", owner=ME, quantity=Quantity.THE), 0.3


def partitive(*children: Any) -> Readings:
    """As in "two of the chairs", "all of them"."""
    *_, amount, group = children
    if group.parts or group.sort == Sort.PERSON:
        return
    if isinstance(amount, Description):
        count = amount.count or (1 if amount.quantity == Quantity.ANY and not amount.plural else group.count)
        is_a_mass = group.pronoun == "it" and amount.quantity == Quantity.ALL  # "all of that" may be several things
        other, same = group.other or amount.other, group.same or is_a_mass
        share = {"rank": amount.rank or group.rank, "excepting": amount.excepting + group.excepting}
        yield replace(group, quantity=amount.quantity, count=count, other=other, same=same, **share), 0.0
    elif amount.isdigit() and int(amount):
        is_all = len(children) == 3 and children[0].quantity == Quantity.ALL  # "all three of the chairs"
        count = None if is_all and amount == "1" else int(amount)  # "every one of them"
        yield replace(group, quantity=Quantity.ALL if is_all else Quantity.ANY, count=count), 0.0


def superlative(extreme: str, things: Description) -> Readings:
    """As in "(the room with) the most chairs"."""
    if things.plural:
        yield replace(things, rank=extreme), 0.3


def more_than(number: str, things: Description) -> Readings:
    yield from counted(str(int(number) + 1), things) if number.isdigit() else ()


def lacking_a(thing: Description, nominal: Description) -> Readings:
    """As in "the TV-less living room"."""
    yield replace(nominal, relations=(*nominal.relations, Relation(Link.WITH, thing, negated=True))), 0.2


def same_as(place: Description, other: Description) -> Readings:
    """As in "the same floor as the kitchen"."""
    if place.same and place.sort in (Sort.SPACE, Sort.STOREY, Sort.THING):
        yield located(replace(place, same=False), Link.WITH, other), 0.0


def possessed(holder: Description, nominal: Description) -> Readings:
    """As in "the kitchen's door"."""
    if holder.sort == Sort.SPACE or (
        holder.sort in (Sort.THING, Sort.STOREY) and (holder.noun or holder.ids or holder.level)
    ):
        yield located(replace(nominal, quantity=Quantity.THE), Link.AT, holder), 0.3


def owner(person: Description) -> Readings:
    yield Description(owner=person.owner, quantity=Quantity.THE), 0.0


def unmarked_owner(person: Description, nominal: Description) -> Readings:
    """As in "Ines phone"."""
    if nominal.sort == Sort.THING and nominal.noun:
        yield from costing(unify(Description(owner=person.owner, quantity=Quantity.THE), nominal), 1.2)


def someone(*children: Description) -> Readings:
    """As in "grandma", "my sister", "the guests". The owner is what a reply calls them."""
    determiner, person = children[0], children[-1]
    called = person.owner.title() if determiner is person else f"the {person.owner}"
    yield replace(person, owner=f"your {person.owner}" if determiner.owner == ME else called), 0.1


def stranger(name: str) -> Readings:
    yield Description(owner=name.title(), quantity=Quantity.THE), 0.3


def relative(*children: Any) -> Readings:
    """As in "my sister's", "the baby's"."""
    yield Description(owner=children[-1], quantity=Quantity.THE), 0.3
