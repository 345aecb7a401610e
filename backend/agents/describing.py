"""What the form of a description says, whatever the scene holds."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from backend.language.grammar.unification import LOCATING
from backend.messages.request import Check, Description, Link, Quantity, Relation, Sort, State, Task

AREAS = (Sort.SPACE, Sort.STOREY)
_MASSES = {"laundry", "washing", "clothing", "bedding", "linen", "cutlery", "silverware", "crockery", "fruit"}
_THE_REST = re.compile(r"\b(?:remaining|rest|else)\b", re.IGNORECASE)


def is_unresolved(description: Description) -> bool:
    """Whether its meaning depends on the conversation."""
    is_blank = not description.words and description.sort == Sort.ANY and not description.parts
    is_a_pair = any(part.pronoun == "pair" for part in description.parts)
    return not description.ids and bool(description.pronoun or is_a_pair or is_the_same_storey(description) or is_blank)


def is_the_same_storey(description: Description) -> bool:
    return description.sort == Sort.STOREY and (description.same or description.level == "same")


def is_unsaid(description: Description) -> bool:
    return not description.words and not description.ids


def is_definite(description: Description) -> bool:
    return description.quantity in (Quantity.THE, Quantity.BARE)


def is_one(description: Description) -> bool:
    """Whether the operator has a single thing or place in mind."""
    return is_definite(description) and not description.plural and not description.parts


def is_several(description: Description) -> bool:
    is_a_mass = description.noun in _MASSES and description.quantity == Quantity.THE and bool(description.relations)
    return description.plural or description.quantity == Quantity.ALL or is_a_mass


def is_one_from_each(description: Description) -> bool:
    """As in "the lamp on each nightstand", or "the bleach from both cabinets"."""
    return is_definite(description) and any(r.other.quantity == Quantity.ALL for r in locations(description))


def is_each(place: Description) -> bool:
    """Of a destination: "on every bed", "in both bedrooms", "in different rooms"."""
    is_apart = place.plural and not {"different", "separate"}.isdisjoint(place.words.lower().split())
    is_in_each = bool(place.noun) and not place.plural and is_one_from_each(place)  # "on the bed in each room"
    return (
        (place.quantity == Quantity.ALL or is_apart or is_in_each) and place.sort != Sort.BUILDING and not place.parts
    )


def is_plain(description: Description) -> bool:
    """Whether nothing but its noun, if it has one, narrows it."""
    d = description
    return not (d.attributes or d.relations or d.owner or d.states or d.ids or d.other or d.use or d.parts)


def is_a_number(description: Description) -> bool:
    """As in "(all but) one", "two"."""
    is_bare = is_plain(description) and not (description.noun or description.rank or description.private)
    return is_bare and description.quantity != Quantity.THE and description.pronoun in ("", "one")


def is_vague(description: Description) -> bool:
    """Whether it could be anything in the building: "stuff", "a few bits"."""
    return description.sort == Sort.THING and not description.noun and is_plain(description)


def is_that_room(description: Description) -> bool:
    d = description
    is_bare = d.quantity == Quantity.THE and not (d.noun or d.private) and is_plain(d)
    return d.sort == Sort.SPACE and not d.ids and (d.same or is_bare)


def is_any_room(description: Description) -> bool:
    """As a destination such as "upstairs" becomes."""
    return description.sort == Sort.SPACE and description.quantity == Quantity.ANY and not description.noun


def is_the_rest(description: Description) -> bool:
    return description.other or bool(is_several(description) and _THE_REST.search(description.words))


def has_a_destination(task: Task) -> bool:
    return task.target is not None and not is_unsaid(task.target.other) and task.target.other.pronoun != "usual"


def members(description: Description) -> tuple[Description, ...]:
    return description.parts or (description,)


def short_name(person: str) -> str:
    """The same for "Grandma" and "your grandma"."""
    return "".join(person.casefold().split()[-1:])


def kind_of(description: Description) -> Description:
    """The noun alone."""
    return Description(description.words, sort=description.sort, noun=description.noun, use=description.use)


def locations(description: Description) -> list[Relation]:
    return [relation for relation in description.relations if relation.link in LOCATING and not relation.negated]


def anchors(description: Description) -> Iterator[Description]:
    """The places and holders that a description is located by, outermost first."""
    for part in members(description):
        for relation in locations(part):
            yield from anchors(relation.other)
            yield relation.other


def in_the_room_with(description: Description) -> Description:
    """The reading of "the sofa in there with the TV" on which it is the room that has the TV."""
    company = tuple(relation for relation in description.relations if relation.link == Link.WITH)
    if not company or description.sort in AREAS:
        return description
    others = (r for r in description.relations if r not in company and r.other.pronoun != "there")
    room = Description("the room", description.at, Sort.SPACE, relations=company)
    return replace(description, relations=(*others, Relation(Link.IN, room)))


def claimed_state(check: Check) -> State | None:
    """To be "not open" is to be closed."""
    return check.state.opposite if check.state and check.negated else check.state


def with_claim(check: Check) -> Description:
    """The subject, narrowed to what the check says of it."""
    subject = check.subject
    if subject.parts:
        return replace(subject, parts=tuple(with_claim(replace(check, subject=part)) for part in subject.parts))
    states = (state,) if (state := claimed_state(check)) else ()
    relations = (replace(check.relation, negated=check.negated),) if check.relation else ()
    return replace(subject, states=subject.states + states, relations=subject.relations + relations)
