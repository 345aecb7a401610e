"""Entries in a building's history."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct

FORETHOUGHT = "Forethought"  # who is named for what no person or robot did


class Happening(StrEnum):
    ASKED = "asked"
    REPLIED = "replied"
    PLANNED = "planned"
    REHEARSED = "rehearsed"
    APPROVED = "approved"
    OVERRODE = "overrode"
    REJECTED = "rejected"
    SENT = "sent"
    DONE = "done"
    FAILED = "failed"
    UNKNOWN = "unknown"
    PAUSED = "paused"
    RESUMED = "resumed"
    CANCELLED = "cancelled"
    FINISHED = "finished"
    CONFIRMED = "confirmed"
    EDITED = "edited"
    QUEUED = "queued"
    STEERED = "steered"
    TAUGHT = "taught"
    NOTED = "noted"  # only hand-over notes: the latest is the one that stands


class Entry(Struct, frozen=True):
    id: int
    scene: str
    at: datetime
    who: str
    what: Happening
    text: str
    plan_id: str | None = None
