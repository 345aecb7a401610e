"""An entry of memory as programs get it, from `--json` and from the HTTP API alike."""

from datetime import datetime

from msgspec import Struct

from backend.messages.memory import Bank, Lesson, Standing
from backend.service.memory import Listed


class Remembered(Struct, frozen=True):
    id: int
    bank: Bank
    text: str
    standing: Standing
    lesson: Lesson
    owner: str
    author: str
    at: datetime
    helped: int
    misled: int


def shown(row: Listed) -> Remembered:
    it = row.entry
    return Remembered(
        it.id, it.lesson.bank, row.text, row.standing, it.lesson, it.owner, it.author, it.at, it.helped, it.misled
    )
