"""Who is acting, and what they may do."""

from datetime import datetime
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


class Token(Struct, frozen=True):
    """What is known of an API token. The secret itself is shown once and never kept."""

    id: str
    name: str  # the operator's, or the robot's
    role: Role | None  # None for a robot
    scene: str | None  # a robot's building
    created_by: str
    at: datetime
    revoked_at: datetime | None = None


class Account(Struct, frozen=True):
    """Someone who may sign in to the console."""

    name: str
    role: Role
    by_provider: bool  # the name is an email address, for which the OpenID Connect provider vouches
    at: datetime
