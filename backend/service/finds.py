"""The Perception bank: finds that an operator has called true or false."""

import hashlib
from collections.abc import Iterable

from msgspec import json
from msgspec.structs import replace
from PIL import Image, ImageOps
from sqlalchemy import Connection

from backend.memory import lessons
from backend.memory.calibration import Weights, diverse
from backend.messages.annotation import Annotation, Fault, Source
from backend.messages.evidence import Evidence
from backend.messages.memory import Entry, Find
from backend.models.vision import read_crop
from backend.service import memory
from backend.service.core import Service
from backend.storage import annotations, evidence
from backend.storage.schema import now

_SIDE, _MOUNT = 240, (128, 128, 128)


def digest(seen: Evidence) -> str:
    """Of its looks alone, which stay the same while beliefs about its surroundings change."""
    return hashlib.sha256(json.encode(seen.visual or seen)).hexdigest()[:16]


def annotate(
    connection: Connection, scene: str, source: Source, author: str, find: Find, seen: Evidence, crop: bytes
) -> Entry:
    text = lessons.verdict(find)
    annotation = Annotation(
        id=0,
        scene=scene,
        source=source,
        fault=Fault.NONE if find.is_true else Fault.DETECTION,
        lesson=find,
        said=f"Search for the {find.category}",
        happened=text,
        author=author,
        at=now(),
    )
    entry = Entry(id=0, scene=scene, lesson=find, text=text, author=author, at=now())
    if memory.twin(connection, entry) is None:
        entry = replace(entry, annotation=annotations.add(connection, annotation))
    return keep(connection, entry, seen, crop)


def keep(connection: Connection, entry: Entry, seen: Evidence, crop: bytes) -> Entry:
    assert isinstance(entry.lesson, Find)
    is_new, kept = memory.twin(connection, entry) is None, memory.keep(connection, entry)
    if is_new:
        evidence.add(connection, kept.id, entry.lesson, seen, crop)
    return kept


def looks(service: Service, entry: Entry) -> tuple[Evidence, bytes]:
    """With its crop, which is empty if the robot sent none."""
    with service.database.read() as connection:
        return evidence.of_entry(connection, entry.id)


def picture(crop: bytes) -> Image.Image | None:
    """On a square, so that crops line up."""
    return ImageOps.pad(read_crop(crop), (_SIDE, _SIDE), color=_MOUNT) if crop else None


def pruned(service: Service, entries: Iterable[Entry]) -> set[int]:
    """Those in the banks of these entries that are left out for being most like the rest."""
    banks = {(e.lesson.category, e.lesson.simulated) for e in entries if isinstance(e.lesson, Find)}
    left_out: set[int] = set()
    for category, simulated in banks:
        with service.database.read() as connection:
            memories = evidence.of_category(connection, category, simulated=simulated)
        for truth in (True, False):
            bank = [each for each in memories if each.is_true == truth]
            left_out |= {each.id for each in bank} - {each.id for each in diverse(bank, Weights())}
    return left_out
