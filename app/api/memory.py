"""Memory and annotations, for operators."""

from typing import Annotated

from msgspec import Meta, Struct

from app.api.auth import OperatorCall
from app.api.routing import Router
from app.remembered import Remembered, shown
from backend.messages.annotation import Failure, Replay, Source
from backend.messages.memory import Entry, Lesson
from backend.service import annotations, memory, regression

router = Router("memory")


class Teaching(Struct, frozen=True, forbid_unknown_fields=True):
    lesson: Lesson
    personal: bool = False


class Annotating(Struct, frozen=True, forbid_unknown_fields=True):
    source: Source
    right: Annotated[tuple[Lesson, ...], Meta(max_length=10)] = ()
    note: str = ""
    personal: bool = False


@router.get("/scenes/{scene}/memory")
def list_entries(service: OperatorCall, scene: str, words: str = "") -> list[Remembered]:
    return [shown(row) for row in memory.listed(service, scene, words)]


@router.post("/scenes/{scene}/memory")
def teach(service: OperatorCall, scene: str, body: Teaching) -> Entry:
    """Keep a lesson, such as one of an answer's `lessons`."""
    return memory.teach(service, scene, body.lesson, personal=body.personal)


@router.post("/memory/{entry}")
def edit_entry(service: OperatorCall, entry: int, body: Teaching) -> Entry:
    return memory.edit(service, entry, body.lesson, personal=body.personal)


@router.post("/memory/{entry}/enable")
def enable_entry(service: OperatorCall, entry: int) -> None:
    memory.enable(service, entry)


@router.post("/memory/{entry}/disable")
def disable_entry(service: OperatorCall, entry: int) -> None:
    memory.enable(service, entry, enabled=False)


@router.delete("/memory/{entry}")
def delete_entry(service: OperatorCall, entry: int) -> None:
    memory.delete(service, entry)


@router.get("/scenes/{scene}/failures")
def inbox(service: OperatorCall, scene: str) -> list[Failure]:
    """The failures that nobody has annotated, newest first."""
    return annotations.inbox(service, scene)


@router.post("/annotations")
def annotate(service: OperatorCall, body: Annotating) -> list[Entry]:
    """Say what would have been right. Answers with the entries that it gave."""
    return annotations.annotate(service, body.source, body.right, body.note, personal=body.personal)


@router.post("/scenes/{scene}/annotations/replay")
def replay(service: OperatorCall, scene: str) -> list[Replay]:
    """Which annotated failures are fixed now."""
    return list(regression.replay(service, scene))
