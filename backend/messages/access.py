"""Who is acting, and what they may do."""

from enum import IntEnum

from msgspec import Struct


class Role(IntEnum):
    """Each may do all that those before it may."""

    VIEWER = 1
    OPERATOR = 2
    ADMIN = 3

    def __str__(self) -> str:
        return self.name.lower()


class Actor(Struct, frozen=True):
    name: str
    role: Role
    reads_files: bool = False  # may name a file on the server by its path
