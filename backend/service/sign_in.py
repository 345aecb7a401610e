"""Signing in and out. A sign-in is a random secret whose hash is in the database, so every server honours it."""

import logging
import secrets
from datetime import timedelta

from sqlalchemy import Connection

from backend.messages.access import Account
from backend.messages.errors import Forbidden
from backend.service import passwords
from backend.service.accounts import EMAIL
from backend.service.core import Service
from backend.service.tokens import digest_of
from backend.storage import accounts as stored
from backend.storage.schema import now

LASTS = timedelta(hours=12)
SIGNED_OUT = "You are signed out. Reload the page to sign in."

log = logging.getLogger(__name__)


def with_password(service: Service, name: str, password: str, address: str) -> str:
    """The secret of a new sign-in. `address` is where the attempt came from."""
    passwords.count_attempt(service, name, address)
    with service.database.read() as connection:
        password_hash = stored.password_hash(connection, name) if name.isprintable() else None
    if not passwords.matches(password_hash, password):
        log.warning("A sign-in from %s failed", address)
        raise Forbidden("The name or the password is wrong.")
    passwords.forgive(service, name, address=address)
    with service.database.write() as connection:
        account = stored.find(connection, name, lock=True)
        if account is None or stored.password_hash(connection, name) != password_hash:
            raise Forbidden("The account has just been changed. Try again.")
        return _begin(connection, account)


def vouched_for(service: Service, email: str) -> str:
    """The secret of a new sign-in, for an address that the OpenID Connect provider has verified."""
    with service.database.write() as connection:
        account = stored.find(connection, email, lock=True) if EMAIL.fullmatch(email) else None
        if account is None or not account.by_provider:
            raise Forbidden(f"{email} is not on this console's allow-list. Ask its administrator to add you.")
        return _begin(connection, account)


def holder(service: Service, secret: str) -> Account | None:
    with service.database.read() as connection:
        return stored.signed_in(connection, digest_of(secret))


def acting(service: Service, secret: str) -> Service:
    """The service for whoever signed in. Even an admin may not name the server's files."""
    if account := holder(service, secret):
        return service.acting_as(account.name, account.role)
    raise Forbidden(SIGNED_OUT)


def end(service: Service, secret: str) -> None:
    with service.database.write() as connection:
        stored.delete_sign_in(connection, digest_of(secret))


def _begin(connection: Connection, account: Account) -> str:
    secret = secrets.token_urlsafe(32)
    stored.add_sign_in(connection, account.name, digest_of(secret), now() + LASTS)
    return secret
