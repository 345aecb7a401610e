"""Who may sign in to the console, and in which role."""

import re

from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from backend.messages.access import Account, Role
from backend.messages.errors import Conflict, InputError, NotFound
from backend.service import passwords
from backend.service.core import Service, checked_name
from backend.storage import accounts as stored
from backend.storage import robots as tokens
from backend.storage.schema import now

# ASCII only: in other scripts, two different addresses can be the same but for case.
EMAIL = re.compile(r"[!-?A-~]+@[A-Za-z0-9.-]+")


def add(service: Service, name: str, role: Role, password: str) -> Account:
    return _add(service, name, role, passwords.hashed(password))


def allow(service: Service, email: str, role: Role) -> Account:
    """Put an address on the allow-list of the OpenID Connect provider."""
    if not EMAIL.fullmatch(email):
        raise InputError(f"“{email}” is no email address. The provider's users are known by theirs.")
    return _add(service, email, role, None)


def listed(service: Service) -> list[Account]:
    service.require(Role.ADMIN)
    with service.database.read() as connection:
        return stored.every(connection)


def get(service: Service, name: str) -> Account:
    service.require(Role.ADMIN)
    with service.database.read() as connection:
        return _existing(connection, name)


def set_role(service: Service, name: str, role: Role) -> None:
    """Its sign-ins end, and tokens in its name that may do more are revoked."""
    service.require(Role.ADMIN)
    with service.database.write() as connection:
        stored.change(connection, _existing(connection, name).name, role=role)
        _revoke_tokens(connection, name, above=role)


def set_password(service: Service, name: str, password: str) -> None:
    """Its sign-ins end, and its failed attempts are forgotten."""
    if get(service, name).by_provider:
        raise InputError(f"{name} signs in through the provider, and has no password here.")
    password_hash = passwords.hashed(password)
    with service.database.write() as connection:
        stored.change(connection, name, password_hash=password_hash)
    passwords.forgive(service, name)


def unlock(service: Service, name: str) -> None:
    passwords.forgive(service, get(service, name).name)


def remove(service: Service, name: str) -> None:
    """With its sign-ins and the tokens in its name. What it did stays in the history."""
    service.require(Role.ADMIN)
    with service.database.write() as connection:
        stored.delete(connection, _existing(connection, name).name)
        _revoke_tokens(connection, name, above=0)


def _add(service: Service, name: str, role: Role, password_hash: str | None) -> Account:
    service.require(Role.ADMIN)
    account = Account(checked_name(name, "An account"), role, password_hash is None, now())
    try:
        with service.database.write() as connection:
            stored.add(connection, account, password_hash)
    except IntegrityError:
        raise Conflict(f"There is already an account named “{account.name}”.") from None
    return account


def _existing(connection: Connection, name: str) -> Account:
    if account := stored.find(connection, checked_name(name, "An account")):
        return account
    raise NotFound(f"There is no account named “{name}”. `forethought account list` shows them.")


def _revoke_tokens(connection: Connection, name: str, above: int) -> None:
    for token in tokens.all_tokens(connection):
        if token.role is not None and token.role > above and stored.key_of(token.name) == stored.key_of(name):
            tokens.revoke(connection, id=token.id)
