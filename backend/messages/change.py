"""Explicit statements about a scene, and changes to them."""

from typing import NamedTuple

from msgspec import Struct


class Fact(NamedTuple):
    """One triple. The predicate is the ontology's name, and decides whether a text is an id or a literal."""

    subject: str
    predicate: str
    object: str | bool


class Change(Struct, frozen=True, omit_defaults=True):
    """What one `tell` does."""

    add: frozenset[Fact] = frozenset()
    remove: frozenset[Fact] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.add or self.remove)

    def inverse(self) -> "Change":
        return Change(add=self.remove, remove=self.add)
