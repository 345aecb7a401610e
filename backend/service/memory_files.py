"""A building's memory as one JSON document, to keep or to carry to another installation."""

from typing import Literal

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from backend.agents.lessons import learning
from backend.agents.survey import survey
from backend.memory import banks, checks, lessons
from backend.messages.access import Role
from backend.messages.annotation import Annotation
from backend.messages.errors import Forbidden, InputError
from backend.messages.evidence import Evidence
from backend.messages.memory import Bank, Entry, Find, Phrasing
from backend.messages.scene import Scene
from backend.models.vision import read_crop
from backend.service import annotations, finds, memory, scenes
from backend.service.core import Service
from backend.storage import annotations as stored

MAX_BYTES = 256 << 20


class Kept(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    entry: Entry
    evidence: Evidence | None = None  # of a find
    crop: bytes = b""


class Document(Struct, frozen=True, forbid_unknown_fields=True):
    forethought_memory: Literal[1]
    entries: tuple[Kept, ...]
    annotations: tuple[Annotation, ...] = ()


class Imported(Struct, frozen=True):
    added: int
    known: int  # were there already, and stay as they are
    gone: int  # of those added, name something that the building lacks
    annotations: int
    contradictions: int

    def __str__(self) -> str:
        sentences = (
            f"Entries added: {self.added}; there already: {self.known}. Annotations added: {self.annotations}.",
            f"Flagged, since the building lacks what they name: {self.gone}." * bool(self.gone),
            f"Contradictions to settle on the Memory page: {self.contradictions}." * bool(self.contradictions),
        )
        return " ".join(filter(None, sentences))


def exported(service: Service, scene: str) -> bytes:
    entries = [entry for entry in memory.visible(service, scene) if entry.scene == scene]
    kept = (Kept(e, *finds.looks(service, e)) if e.lesson.bank is Bank.PERCEPTION else Kept(e) for e in entries)
    return json.format(json.encode(Document(1, tuple(kept), tuple(annotations.listed(service, scene)))), indent=1)


def imported(service: Service, scene: str, data: bytes) -> Imported:
    """All or nothing. Nothing that is there is changed, so the same file may be imported twice."""
    service.require(Role.OPERATOR)
    building, document = scenes.open_scene(service, scene).scene, _decoded(data)
    checked = [_checked(service, each, number, building) for number, each in enumerate(document.entries, 1)]
    added: list[Entry] = []
    with service.database.write() as connection:
        there = {replace(annotation, id=0): annotation.id for annotation in stored.of_scene(connection, scene)}
        ids, before = {}, len(there)
        for annotation in document.annotations:
            if (moved := replace(annotation, id=0, scene=scene)) not in there:
                there[moved] = stored.add(connection, moved)
            ids[annotation.id] = there[moved]
        for each in checked:
            entry = replace(each.entry, scene=scene, annotation=ids.get(each.entry.annotation or 0))
            if memory.twin(connection, entry) is None:
                added.append(
                    finds.keep(connection, entry, each.evidence, each.crop)
                    if each.evidence
                    else memory.keep(connection, entry)
                )
    gone, disputes = sum(banks.is_gone(entry, building) for entry in added), memory.contradictions(service, scene)
    return Imported(len(added), len(checked) - len(added), gone, len(there) - before, len(disputes))


def _decoded(data: bytes) -> Document:
    if len(data) > MAX_BYTES:
        raise InputError(f"A memory file may have at most {MAX_BYTES >> 20} MB.")
    try:
        return json.decode(data.decode("utf-8-sig"), type=Document)
    except (DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"That is no file from `forethought memory export`: {error}.") from None


def _checked(service: Service, kept: Kept, number: int, scene: Scene) -> Kept:
    """As strictly as when it is taught, except that what it names may be gone."""
    entry, lesson = kept.entry, kept.entry.lesson
    if not memory.may_see(service, entry.owner):
        raise Forbidden(f"Entry {number} of the file is another operator's own, which only an admin may import.")
    try:
        if isinstance(lesson, Find) != (kept.evidence is not None):
            raise InputError("A find needs its evidence, and no other lesson has any.")
        if kept.crop:
            read_crop(kept.crop)
        if not (0 <= entry.helped < 1 << 30 and 0 <= entry.misled < 1 << 30):
            raise InputError("Its counts are out of range.")
        if isinstance(lesson, Phrasing):
            learning.check_correction(lesson, survey(scene))
        elif lessons.entities(lesson) and not banks.is_gone(entry, scene):
            checks.check(lesson, scene)
    except InputError as error:
        raise InputError(f"Entry {number} of the file: {error} Nothing was imported.") from None
    return replace(kept, entry=replace(entry, owner=entry.owner or entry.author * memory.is_personal(lesson)))
