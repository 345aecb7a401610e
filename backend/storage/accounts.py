"""Accounts, the hashes of their sign-ins, and recent attempts at their passwords."""

from datetime import datetime

from msgspec.structs import asdict
from sqlalchemy import Boolean, Column, Connection, Enum, ForeignKey, Table, Text, func, select

from backend.messages.access import Account, Role
from backend.storage.schema import Moment, first, metadata, new_id, now, record

accounts = Table(
    "accounts",
    metadata,
    Column("key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("role", Enum(Role, native_enum=False, length=16), nullable=False),
    Column("by_provider", Boolean, nullable=False),
    Column("password_hash", Text),
    Column("at", Moment, nullable=False),
)
sign_ins = Table(
    "sign_ins",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("account", Text, ForeignKey("accounts.key", ondelete="CASCADE"), nullable=False),
    Column("until", Moment, nullable=False),
)
attempts = Table(
    "sign_in_attempts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),  # hashed, as people type their password there by mistake
    Column("address", Text, nullable=False),
    Column("at", Moment, nullable=False),
)


def key_of(name: str) -> str:
    return " ".join(name.split()).casefold()


def add(connection: Connection, account: Account, password_hash: str | None) -> None:
    row = {"key": key_of(account.name), "password_hash": password_hash, **asdict(account)}
    connection.execute(accounts.insert(), row)


def find(connection: Connection, name: str, *, lock: bool = False) -> Account | None:
    query = accounts.select().filter_by(key=key_of(name))
    return first(Account, connection.execute(query.with_for_update() if lock else query))


def every(connection: Connection) -> list[Account]:
    return [record(Account, row) for row in connection.execute(accounts.select().order_by(accounts.c.key))]


def password_hash(connection: Connection, name: str) -> str | None:
    found: str | None = connection.scalar(select(accounts.c.password_hash).filter_by(key=key_of(name)))
    return found


def change(connection: Connection, name: str, **values: Role | str) -> None:
    """Whoever had signed in must do so again."""
    connection.execute(accounts.update().filter_by(key=key_of(name)).values(values))
    connection.execute(sign_ins.delete().filter_by(account=key_of(name)))


def delete(connection: Connection, name: str) -> None:
    connection.execute(accounts.delete().filter_by(key=key_of(name)))


def add_sign_in(connection: Connection, name: str, digest: str, until: datetime) -> None:
    connection.execute(sign_ins.delete().where(sign_ins.c.until <= now()))
    connection.execute(sign_ins.insert(), {"hash": digest, "account": key_of(name), "until": until})


def signed_in(connection: Connection, digest: str) -> Account | None:
    query = select(accounts).join(sign_ins).where(sign_ins.c.hash == digest, sign_ins.c.until > now())
    return first(Account, connection.execute(query))


def delete_sign_in(connection: Connection, digest: str) -> None:
    connection.execute(sign_ins.delete().filter_by(hash=digest))


def add_attempt(connection: Connection, name: str, address: str, forget_before: datetime) -> None:
    connection.execute(attempts.delete().where(attempts.c.at < forget_before))
    connection.execute(attempts.insert(), {"id": new_id(), "name": name, "address": address, "at": now()})


def count_attempts(connection: Connection, since: datetime, **which: str) -> int:
    query = select(func.count()).select_from(attempts).filter_by(**which).where(attempts.c.at >= since)
    return connection.scalar(query) or 0


def forget_attempts(connection: Connection, **which: str) -> None:
    connection.execute(attempts.delete().filter_by(**which))
