"""What a plan must achieve and respect, over ids."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct


class Atom(Struct, frozen=True, tag=True):
    """A predicate of domain.pddl, which the ontology knows by the same name.

    isInSpace(thing, space)   isOnFloorOf(thing, space)   isInsideOf(thing, container)   isOntopOf(thing, support)
    isOpen(thing)   isSwitchedOn(thing)   doorIsOpen(door)   isEmpty(hand)   holds(hand, thing)
    robotIsInSpace(robot, place)   carries(robot, thing)   isNear(robot, thing)

    `isInsideOf` and `isOntopOf` mean directly so.
    """

    predicate: str
    args: tuple[str, ...]


class Not(Struct, frozen=True, tag=True):
    part: Condition


class And(Struct, frozen=True, tag=True):
    parts: tuple[Condition, ...]


class Or(Struct, frozen=True, tag=True):
    parts: tuple[Condition, ...]


Condition = Atom | Not | And | Or


def atoms(condition: Condition) -> Iterator[Atom]:
    match condition:
        case Atom():
            yield condition
        case Not(part):
            yield from atoms(part)
        case And(parts) | Or(parts):
            for part in parts:
                yield from atoms(part)


def swapped(condition: Condition, old: str, new: str) -> Condition:
    """The same condition about another entity."""
    match condition:
        case Atom(predicate, args):
            return Atom(predicate, tuple(new if arg == old else arg for arg in args))
        case Not(part):
            return Not(swapped(part, old, new))
        case And(parts) | Or(parts):
            return type(condition)(tuple(swapped(part, old, new) for part in parts))


class Wait(Struct, frozen=True):
    """The time that a process takes. Without `seconds`, the operator says when it is done."""

    process: str
    seconds: float | None = None


class Subgoal(Struct, frozen=True, omit_defaults=True):
    """A condition that holds `at_end` if it is lasting, and `sometime` if not."""

    condition: Condition
    label: str = ""  # in plain words, as an order: "Put the white mug on the desk"
    lasting: bool = True
    after: tuple[int, ...] = ()  # the subgoals, by index, that are reached before this one
    wait: Wait | None = None  # a process: whatever is switched on for it is switched off again


class Constraint(Struct, frozen=True, omit_defaults=True):
    """A condition that holds `always`: after every step."""

    condition: Condition
    label: str = ""  # "Stay out of the nursery"
    standing: bool = False  # a rule of the building or the robot, which no instruction lifts


class Goal(Struct, frozen=True, omit_defaults=True):
    subgoals: tuple[Subgoal, ...]
    constraints: tuple[Constraint, ...] = ()
