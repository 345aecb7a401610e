"""What stated facts must satisfy to make a scene. OWL's open world cannot say "exactly one" or "no cycle"."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import msgspec

from backend.messages.errors import InputError
from backend.messages.scene import Affordance
from backend.world.schema import AFFORDS, KINDS, ORDER, ORDERING, PLACEMENTS, TYPE, Attribute, Link
from backend.world.statements import Statements

MAX_NESTING = 30  # things in or on things
_SHOWN = 20
_AFFORDANCES = frozenset(affordance.value for affordance in Affordance)
_REQUIRED = {
    name: [
        *(predicate for predicate, link in kind.links.items() if link.required),
        *(predicate for predicate, attribute in kind.attributes.items() if attribute.default is msgspec.NODEFAULT),
    ]
    for name, kind in KINDS.items()
}


class Fault(NamedTuple):
    """Why some facts make no scene. `subject` is an id, or empty where the fault is the whole scene's."""

    subject: str
    cause: str
    fix: str

    def __str__(self) -> str:
        return f"{self.subject or 'The scene'} {self.cause}. {self.fix}."


class InconsistentError(InputError):
    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__(faults)
        self.faults = tuple(faults)

    def __str__(self) -> str:
        more = [f"And {len(self.faults) - _SHOWN:,} more."] if len(self.faults) > _SHOWN else []
        return "\n".join([*map(str, self.faults[:_SHOWN]), *more])


def faults_about(stated: Statements, subject: str) -> Iterator[Fault]:
    """What is wrong with one entity, judged by its own facts and its neighbours'."""
    said = stated.about[subject]
    kinds = said.get(TYPE, ())
    if len(kinds) > 1:
        yield Fault(subject, f"has several types: {_listed(kinds)}", "Give each entity an id of its own")
    elif not kinds or kinds[0] not in KINDS:
        cause = f"has the unknown type {kinds[0]}" if kinds else "has no type"
        yield Fault(subject, cause, f"Declare it as one of {', '.join(KINDS)}, or remove it")
    else:
        yield from _property_faults(stated, subject, kinds[0])
        if kinds[0] == "Artifact":
            yield from _placement_faults(stated, subject)
        elif kinds[0] == "Hand":
            yield from _hand_faults(stated, subject)


def count_faults(kind: str, ids: Iterable[str]) -> Iterator[Fault]:
    """A scene has one building and one robot."""
    found = list(ids)
    if not found:
        yield Fault("", f"has no {kind.lower()}", f"Add an entity of type {kind}")
    elif len(found) > 1:
        yield Fault("", f"has more than one {kind.lower()}: {_listed(found)}", "Keep one")


def _property_faults(stated: Statements, subject: str, name: str) -> Iterator[Fault]:
    kind, said = KINDS[name], stated.about[subject]
    for predicate in _REQUIRED[name]:
        if predicate not in said:
            yield Fault(subject, f"has no {predicate}", "State it")
    for predicate, objects in said.items():
        if predicate in kind.attributes:
            yield from _literal_faults(subject, kind.attributes[predicate], objects)
        elif predicate in kind.links:
            yield from _link_faults(stated, subject, predicate, kind.links[predicate])
        elif predicate == ORDER:
            yield from _literal_faults(subject, ORDERING, objects)
        elif (name, predicate) == ("Artifact", AFFORDS):
            for unknown in set(objects) - _AFFORDANCES:
                yield Fault(subject, f"has the unknown affordance {unknown}", f"Use {_listed(_AFFORDANCES)}")
        elif predicate != TYPE and (name, predicate) != ("Hand", "isEmpty"):
            yield Fault(subject, f"is of type {name}, for which {predicate} cannot be stated", "Remove that fact")


def _literal_faults(subject: str, attribute: Attribute, literals: Sequence[Any]) -> Iterator[Fault]:
    if len(literals) > 1:
        yield Fault(subject, f"has more than one {attribute.predicate}: {_listed(literals)}", "Keep one")
    try:
        attribute.value(literals[0])
    except msgspec.MsgspecError as error:
        yield Fault(subject, f"has {str(literals[0])[:60]!r} as its {attribute.predicate}", str(error))


def _link_faults(stated: Statements, subject: str, predicate: str, link: Link) -> Iterator[Fault]:
    targets = stated.objects(subject, predicate)
    if len(targets) > 1 and not link.many and predicate not in PLACEMENTS:
        yield Fault(subject, f"has more than one {predicate}: {_listed(targets)}", "Keep one")
    for target in targets:
        kinds = stated.objects(target, TYPE)
        if not kinds:
            yield Fault(subject, f"{predicate} {target}, which is not in the scene", "Add that, or correct the id")
        elif len(kinds) == 1 and kinds[0] not in link.targets:
            fix = f"Name an entity of type {' or '.join(link.targets)}"
            yield Fault(subject, f"{predicate} {target}, which is of type {kinds[0]}", fix)


def _placement_faults(stated: Statements, thing: str) -> Iterator[Fault]:
    said = stated.about[thing]
    places = [f"{how} {parent}" for how in PLACEMENTS for parent in said.get(how, ())]
    if stated.subjects("holds", thing):
        places.append("held by the robot")
    if not places:
        yield Fault(thing, "is nowhere", f"State one of {', '.join(PLACEMENTS)}")
    elif len(places) > 1:
        yield Fault(thing, f"is in more than one place: {_listed(places)}", "Keep one")
    else:
        yield from _nesting_faults(stated, thing)


def _nesting_faults(stated: Statements, thing: str) -> Iterator[Fault]:
    chain = [thing]
    while parents := stated.objects(chain[-1], "isInsideOf") or stated.objects(chain[-1], "isOntopOf"):
        if parents[0] == thing:
            yield Fault(thing, f"rests in or on itself: {' > '.join([*chain, thing])}", "Put one of these in a room")
        if parents[0] in chain:
            return
        if len(chain) > MAX_NESTING:
            yield Fault(thing, f"is nested more than {MAX_NESTING} deep", "Put it nearer the floor")
            return
        chain.append(parents[0])


def _hand_faults(stated: Statements, hand: str) -> Iterator[Fault]:
    if not stated.subjects("hasHand", hand):
        yield Fault(hand, "belongs to no robot", "State hasHand for it, or remove it")
    empty = not stated.objects(hand, "holds")
    if any(value is not empty for value in stated.objects(hand, "isEmpty")):
        yield Fault(hand, f"holds {'nothing' if empty else 'something'}, but isEmpty says otherwise", "Correct one")


def _listed(values: Iterable[object]) -> str:
    return ", ".join(sorted(str(value)[:80] for value in values)[:_SHOWN])
