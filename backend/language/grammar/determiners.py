"""What the rules of `grammar.lark` mean for determiners, numbers and owners, with a noun or standing for one."""

from typing import Any

from msgspec.structs import replace

from backend.language.grammar.attachments import attach
from backend.language.grammar.phrases import counted
from backend.language.grammar.unification import Readings, costing, dearer, located, unified, unify
from backend.messages.request import ME, UNDER, Description, Link, Quantity, Sort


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
    """As in "the two", "three red"."""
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
    yield from dearer(attach(host, children[-1]), 0.3)


def whichever_of(group: Description, _state: Description) -> Readings:
    """To "close whichever of them is open" is to see that all are closed."""
    if group.pronoun == "them":
        yield group, 0.2


def those(things: Description) -> Readings:
    """As in "them bowls"."""
    if things.plural and things.noun and not things.count:
        yield replace(things, quantity=Quantity.THE), 1.2


def any_of(host: Description) -> Readings:
    yield replace(host, quantity=Quantity.ANY), 0.0


def itself() -> Readings:
    """To close "its lid" is to close it."""
    yield Description(pronoun="it", quantity=Quantity.THE), 0.1


def bare_lid() -> Readings:
    """As in "put the laptop on the desk, lid open"."""
    yield from dearer(itself(), 1.5)


def others(possessive: Description) -> Readings:
    """As in "everyone else's", "leave it in his"."""
    if possessive.other:
        yield replace(possessive, pronoun="one", plural=True), 0.5
    elif any(relation.other.words == "him" for relation in possessive.relations):
        yield replace(possessive, pronoun="one"), 1.6


def another() -> Readings:
    yield Description(pronoun="one", quantity=Quantity.ANY, other=True), 0.7


def the_rest() -> Readings:
    yield Description(pronoun="one", quantity=Quantity.THE, other=True, plural=True), -0.1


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
        said = children[0].quantity if len(children) == 3 else None
        is_all = said == Quantity.ALL or (said == Quantity.THE and group.pronoun == "them")  # "the three of them"
        count = None if is_all and amount == "1" else int(amount)  # "every one of them"
        yield replace(group, quantity=Quantity.ALL if is_all else Quantity.ANY, count=count), 0.0


def measures_of(amount: Description | str, _measure: str, things: Description) -> Readings:
    """As in "both pairs of Sam's gloves"."""
    if things.owner:
        yield from ((some, cost + 0.3) for some, cost in partitive(amount, things))


def those_that_are(state: Description) -> Readings:
    """As in "(shut) any that are open"."""
    yield replace(state, pronoun="one", plural=True, quantity=Quantity.ALL), 0.3


def superlative(extreme: str, things: Description) -> Readings:
    """As in "(the room with) the most chairs"."""
    if things.plural:
        yield replace(things, rank=extreme), 0.3


def at_least(number: str, things: Description) -> Readings:
    yield from counted(number, replace(things, quantity=Quantity.ANY))


def fewer_than(number: str, things: Description) -> Readings:
    yield from counted(number, replace(things, quantity=Quantity.ANY, rank=UNDER))


def some() -> Readings:
    """As in "(there is no soap, so) bring some"."""
    yield Description(pronoun="one", quantity=Quantity.ANY), 1.0


def more_than(number: str, things: Description) -> Readings:
    if number.isdigit():
        yield from counted(str(int(number) + 1), things)


def same_as(place: Description, other: Description) -> Readings:
    """As in "the same floor as the kitchen"."""
    if place.same and place.sort in (Sort.SPACE, Sort.STOREY, Sort.THING):
        yield located(replace(place, same=False), Link.WITH, other), 0.0


def possessed(holder: Description, nominal: Description) -> Readings:
    """As in "the kitchen's door"."""
    is_named = holder.noun or holder.ids or holder.level
    if holder.sort == Sort.SPACE or (holder.sort in (Sort.THING, Sort.STOREY) and is_named):
        yield located(replace(nominal, quantity=Quantity.THE), Link.AT, holder), 0.3


# Owners


def owner(*people: Description) -> Readings:
    yield Description(owner=" and ".join(person.owner for person in people), quantity=Quantity.THE), 0.0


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
