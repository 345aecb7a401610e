"""Robots, and the hashes of API tokens."""

from datetime import datetime

from msgspec.structs import asdict
from sqlalchemy import Column, Connection, Enum, ForeignKey, Table, Text

from backend.messages.access import Role, Token
from backend.messages.robot import Faults, Profile, RobotRecord
from backend.storage.scenes import scene_column
from backend.storage.schema import Moment, Packed, first, metadata, now, record

robots = Table(
    "robots",
    metadata,
    scene_column(primary_key=True),
    Column("name", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("profile", Packed(Profile), nullable=False),
    Column("faults", Packed(Faults), nullable=False),
    Column("heard_at", Moment),
)
tokens = Table(
    "tokens",
    metadata,
    Column("id", Text, primary_key=True),
    Column("hash", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("role", Enum(Role, native_enum=False, length=16)),
    Column("scene", Text, ForeignKey("scenes.name", ondelete="CASCADE")),
    Column("created_by", Text, nullable=False),
    Column("at", Moment, nullable=False),
    Column("revoked_at", Moment),
)


def robots_of(connection: Connection, scene: str) -> list[RobotRecord]:
    return [record(RobotRecord, row) for row in connection.execute(robots.select().filter_by(scene=scene))]


def save(connection: Connection, robot: RobotRecord) -> None:
    """The caller holds the lock on the robot's scene."""
    connection.execute(robots.delete().filter_by(scene=robot.scene, name=robot.name))
    connection.execute(robots.insert(), asdict(robot))


def heard(connection: Connection, robot: RobotRecord, at: datetime) -> None:
    connection.execute(robots.update().filter_by(scene=robot.scene, name=robot.name).values(heard_at=at))


def delete(connection: Connection, scene: str, name: str) -> None:
    connection.execute(robots.delete().filter_by(scene=scene, name=name))
    revoke(connection, scene=scene, name=name)


def add_token(connection: Connection, token: Token, digest: str) -> None:
    connection.execute(tokens.insert(), {"hash": digest, **asdict(token)})


def valid_token(connection: Connection, digest: str) -> Token | None:
    return first(Token, connection.execute(tokens.select().filter_by(hash=digest, revoked_at=None)))


def all_tokens(connection: Connection) -> list[Token]:
    return [record(Token, row) for row in connection.execute(tokens.select().order_by(tokens.c.at))]


def revoke(connection: Connection, **which: str) -> int:
    return connection.execute(tokens.update().filter_by(revoked_at=None, **which).values(revoked_at=now())).rowcount
