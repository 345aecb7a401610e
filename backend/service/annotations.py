"""Annotating failures, and the inbox of those that nobody has annotated."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from backend.memory import banks, lessons
from backend.messages.access import Role
from backend.messages.annotation import Annotation, Failure, Fault, Occasion, Source
from backend.messages.errors import InputError
from backend.messages.memory import Entry, Lesson
from backend.service import incidents, memory, scenes
from backend.service.core import Service
from backend.service.incidents import Incident
from backend.storage import annotations as stored
from backend.storage import failures
from backend.storage import memory as entries
from backend.storage.schema import now

MAX_NOTE = 2000
DAYS = 90  # that the inbox and the plot look back


class Day(NamedTuple):
    day: date
    occasion: Occasion
    failures: int


def annotate(
    service: Service, source: Source, right: Sequence[Lesson] = (), note: str = "", *, personal: bool = False
) -> list[Entry]:
    """Say what would have been right, or only leave a note. Returns an entry for each lesson."""
    service.require(Role.OPERATOR)
    if len(note) > MAX_NOTE:
        raise InputError(f"The note has {len(note):,} characters and the limit is {MAX_NOTE:,}.")
    if not right and not note.strip():
        raise InputError("Say what would have been right, or leave a note.")
    incident = incidents.of(service, source)
    drafts = [memory.drafted(service, incident.scene, lesson, personal=personal) for lesson in right]
    blank, kept = _blank(service, incident, note.strip()), []
    with service.database.write() as connection:
        for draft in drafts:
            filled = replace(blank, fault=lessons.fault_of(draft.lesson), lesson=draft.lesson, owner=draft.owner)
            kept.append(memory.keep(connection, replace(draft, annotation=stored.add(connection, filled))))
        if not drafts:
            stored.add(connection, blank)
        questions = {lessons.claim(draft.lesson)[0] for draft in drafts}
        used = entries.among(connection, banks.applied(incident.recalled) - {entry.id for entry in kept})
        entries.count_harm(connection, [entry.id for entry in used if lessons.claim(entry.lesson)[0] in questions])
    return kept


def dismiss(service: Service, source: Source) -> None:
    """It was no failure, as when a refusal was right."""
    service.require(Role.OPERATOR)
    blank = _blank(service, incidents.of(service, source), "")
    with service.database.write() as connection:
        stored.add(connection, replace(blank, fault=Fault.NONE))


def listed(service: Service, scene: str) -> list[Annotation]:
    """Oldest first. Those that gave another operator a personal entry are left out, except for an admin."""
    with service.database.read() as connection:
        return [each for each in stored.of_scene(connection, scene) if memory.may_see(service, each.owner)]


def behind(service: Service, entry: Entry) -> Annotation | None:
    with service.database.read() as connection:
        return stored.get(connection, entry.annotation) if entry.annotation else None


def inbox(service: Service, scene: str) -> list[Failure]:
    """Newest first."""
    found, annotations = _recent(service, scene)
    seen_to = {_whole(annotation.source) for annotation in annotations}
    return [failure for failure in found if failure.source not in seen_to]


def over_time(service: Service, scene: str) -> list[Day]:
    """The failures that the records show, and those that only an annotation does, by UTC day."""
    found, annotations = _recent(service, scene)
    days = {_whole(a.source): a.at for a in annotations if a.at >= now() - timedelta(DAYS)}
    days |= {failure.source: failure.at for failure in found}
    dismissed = {_whole(annotation.source) for annotation in annotations if annotation.fault is Fault.NONE}
    counts = Counter((at.date(), source.occasion) for source, at in days.items() if source not in dismissed)
    return [Day(day, occasion, count) for (day, occasion), count in sorted(counts.items())]


def _recent(service: Service, scene: str) -> tuple[list[Failure], list[Annotation]]:
    scenes.open_scene(service, scene)
    with service.database.read() as connection:
        return failures.since(connection, scene, now() - timedelta(DAYS)), stored.of_scene(connection, scene)


def _whole(source: Source) -> Source:
    """An annotation of one step sees to its plan or run."""
    return replace(source, number=None) if source.occasion in (Occasion.PLAN, Occasion.EXECUTION) else source


def _blank(service: Service, incident: Incident, note: str) -> Annotation:
    return Annotation(
        **{field: getattr(incident, field) for field in ("scene", "source", "said", "happened", "speaker", "revision")},
        id=0,
        fault=Fault.OTHER,
        note=note,
        world=scenes.open_scene(service, incident.scene).id,
        author=service.actor.name,
        at=now(),
    )
