"""Tokens for the HTTP API. A secret is random and long, so a plain hash keeps it safe."""

import hashlib
import secrets

from backend.messages.access import Role, Token
from backend.messages.errors import InputError, NotFound
from backend.service import robots
from backend.service.core import Service, checked_name
from backend.storage import robots as stored
from backend.storage.schema import new_id, now


def for_operator(service: Service, name: str, role: Role = Role.OPERATOR) -> str:
    """The secret, which cannot be read again."""
    return _issue(service, checked_name(name, "An operator"), role, None)


def for_robot(service: Service, scene: str, name: str) -> str:
    if not robots.get(service, scene, name).is_real:
        raise InputError(f"{name} runs inside Forethought and needs no token.")
    return _issue(service, name, None, scene)


def listed(service: Service) -> list[Token]:
    service.require(Role.ADMIN)
    with service.database.read() as connection:
        return stored.all_tokens(connection)


def revoke(service: Service, token_id: str) -> None:
    service.require(Role.ADMIN)
    with service.database.write() as connection:
        if not stored.revoke(connection, id=token_id):
            raise NotFound(f"No token in use has the id “{token_id}”.")


def holder(service: Service, secret: str) -> Token | None:
    with service.database.read() as connection:
        return stored.valid_token(connection, digest_of(secret))


def _issue(service: Service, name: str, role: Role | None, scene: str | None) -> str:
    service.require(Role.ADMIN)
    secret = f"ft_{secrets.token_urlsafe(32)}"
    with service.database.write() as connection:
        stored.add_token(connection, Token(new_id(), name, role, scene, service.actor.name, now()), digest_of(secret))
    return secret


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
