"""Argon2id hashes of passwords, and the limits on guessing them."""

import secrets
import threading
import unicodedata
from datetime import timedelta
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from backend.messages.errors import InputError, Throttled
from backend.service.core import Service
from backend.service.tokens import digest_of
from backend.storage import accounts as stored
from backend.storage.schema import now

SHORTEST, LONGEST = 12, 256
WINDOW = timedelta(minutes=15)
# The tightest limit is on the pair, so that one stranger cannot lock a colleague out.
FOR_NAME_FROM_ADDRESS, FROM_ADDRESS, FOR_NAME = 5, 25, 50

_hasher = PasswordHasher()
_hashing = threading.BoundedSemaphore(2)  # each takes 64 MB


def hashed(password: str) -> str:
    if not SHORTEST <= len(password) <= LONGEST or not password.isprintable():
        raise InputError(f"A password needs {SHORTEST} to {LONGEST} printable characters. A few words will do.")
    return _hasher.hash(_normal(password))


def matches(password_hash: str | None, password: str) -> bool:
    """It takes as long without a hash, so that the time does not tell which names have accounts."""
    with _hashing:
        try:
            return _hasher.verify(password_hash or _decoy(), _normal(password))
        except VerificationError:
            return False


def count_attempt(service: Service, name: str, address: str) -> None:
    """An attempt counts as failed before it is checked, so that many at once get no more tries."""
    _refuse_past_limits(service, name, address, about_to_add=1)
    with service.database.write() as connection:
        stored.add_attempt(connection, _subject(name), address, now() - WINDOW)
    _refuse_past_limits(service, name, address, about_to_add=0)


def forgive(service: Service, name: str, **where: str) -> None:
    with service.database.write() as connection:
        stored.forget_attempts(connection, name=_subject(name), **where)


def _refuse_past_limits(service: Service, name: str, address: str, about_to_add: int) -> None:
    who, where, since = {"name": _subject(name)}, {"address": address}, now() - WINDOW
    with service.database.read() as connection:
        for which, limit in ((who | where, FOR_NAME_FROM_ADDRESS), (where, FROM_ADDRESS), (who, FOR_NAME)):
            if stored.count_attempts(connection, since, **which) + about_to_add > limit:
                raise Throttled(f"There were too many failed attempts. Try again in {WINDOW.seconds // 60} minutes.")


def _subject(name: str) -> str:
    return digest_of(stored.key_of(name))


def _normal(password: str) -> str:
    """A terminal and a browser may spell “é” differently."""
    return unicodedata.normalize("NFKC", password)


@cache
def _decoy() -> str:
    return _hasher.hash(secrets.token_hex())
