"""The entries of the memory banks: listed, kept, edited and deleted."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from msgspec import ValidationError, convert, to_builtins
from msgspec.structs import replace
from sqlalchemy import Connection

from backend.agents.lessons import learning
from backend.agents.survey import survey
from backend.memory import banks, checks, cues, lessons
from backend.messages.access import Role
from backend.messages.errors import Forbidden, InputError
from backend.messages.history import Happening
from backend.messages.memory import Bank, Entry, Find, Lesson, Name, Obstructs, Phrasing, Standing
from backend.messages.scene import Scene
from backend.service import scenes
from backend.service.core import Service
from backend.storage import history
from backend.storage import memory as stored
from backend.storage.schema import now

_FIRST_PERSON = {"my", "mine", "i", "me", "i'm", "i've"}


class Listed(NamedTuple):
    entry: Entry
    standing: Standing
    scene: Scene

    @property
    def text(self) -> str:
        """As things are called now."""
        is_gone = banks.is_gone(self.entry, self.scene)
        return self.entry.text if is_gone else lessons.described(self.entry.lesson, self.scene)


def listed(service: Service, scene: str, words: str = "", bank: Bank | None = None) -> list[Listed]:
    """Newest first: those that hold every word. Only an admin sees other operators' personal entries."""
    from backend.service.finds import pruned  # it loads NumPy

    building, entries = scenes.open_scene(service, scene).scene, visible(service, scene)
    standings = banks.standings(entries, building)
    unused = pruned(service, [entry for entry in entries if standings[entry.id] is Standing.ACTIVE])
    standings |= dict.fromkeys(unused, Standing.PRUNED)
    rows = [Listed(e, standings[e.id], building) for e in entries if bank in (None, e.lesson.bank)]
    wanted = words.casefold().split()
    return [row for row in reversed(rows) if not wanted or all(map(_searched(row).__contains__, wanted))]


def contradictions(service: Service, scene: str) -> list[list[Entry]]:
    return banks.contradictions(visible(service, scene), scenes.open_scene(service, scene).scene)


def rivals(service: Service, entry: Entry) -> list[Entry]:
    """The entries that contradict this one."""
    building = scenes.open_scene(service, entry.scene).scene
    with service.database.read() as connection:
        groups = banks.contradictions(stored.with_cue(connection, entry.scene, lessons.cue(entry.lesson)), building)
    group = next((group for group in groups if any(other.id == entry.id for other in group)), [])
    return [other for other in group if lessons.claim(other.lesson) != lessons.claim(entry.lesson)]


def get(service: Service, entry: int) -> Entry:
    with service.database.read() as connection:
        return _permitted(service, stored.get(connection, entry))


def holding(service: Service, scene: str, lesson: Lesson) -> Entry | None:
    """The enabled entry that this actor would get by teaching the lesson."""
    kinds = lessons.kinds(lesson, scenes.open_scene(service, scene).scene)
    owner = service.actor.name * is_personal(lesson)
    wanted = Entry(id=0, scene=scene, lesson=lesson, text="", kinds=kinds, owner=owner, author="", at=now())
    with service.database.read() as connection:
        known = twin(connection, wanted)
    return known if known and known.enabled else None


def is_personal(lesson: Lesson) -> bool:
    """Whether its words have another meaning for each speaker: "my room"."""
    words = lesson.phrase if isinstance(lesson, Name) else lesson.said if isinstance(lesson, Phrasing) else ""
    is_in_a_slot = isinstance(lesson, Phrasing) and any(_speaks_of_me(slot) for slot in lesson.slots)
    return _speaks_of_me(words) and not is_in_a_slot


def drafted(service: Service, scene: str, lesson: Lesson, *, personal: bool = False) -> Entry:
    """A checked entry by this actor, not yet stored."""
    service.require(Role.OPERATOR)
    building, name = scenes.open_scene(service, scene).scene, service.actor.name
    lesson = _prepared(lesson, building, name)
    if personal and lesson.bank not in (Bank.NAMES, Bank.PHRASINGS):
        raise InputError("What the robot can do is the same for everyone, so this entry cannot be personal.")
    owner = name if personal or is_personal(lesson) else ""
    text, kinds = lessons.described(lesson, building), lessons.kinds(lesson, building)
    return Entry(id=0, scene=scene, lesson=lesson, text=text, kinds=kinds, owner=owner, author=name, at=now())


def teach(service: Service, scene: str, lesson: Lesson, *, personal: bool = False) -> Entry:
    """An entry that comes from no failure."""
    entry = drafted(service, scene, lesson, personal=personal)
    with service.database.write() as connection:
        return keep(connection, entry)


def keep(connection: Connection, entry: Entry) -> Entry:
    """Store it within the caller's transaction. If memory has it already, that entry is enabled instead."""
    if known := twin(connection, entry):
        stored.update(connection, known.id, enabled=True, lesson=entry.lesson)
        return replace(known, enabled=True, lesson=entry.lesson)
    kept = replace(entry, id=stored.add(connection, entry, lessons.cue(entry.lesson)))
    _record(connection, kept, entry.author, "Added")
    return kept


def twin(connection: Connection, entry: Entry) -> Entry | None:
    """The stored entry that says the same, for the same people."""

    def gist(it: Entry) -> tuple[object, ...]:
        return it.owner.casefold(), it.kinds, lessons.claim(it.lesson)

    others = stored.with_cue(connection, entry.scene, lessons.cue(entry.lesson))
    return next((other for other in others if gist(other) == gist(entry)), None)


def edit(service: Service, entry: int, lesson: Lesson, *, personal: bool = False) -> Entry:
    old = get(service, entry)
    if type(lesson) is not type(old.lesson):
        raise InputError(f"Memory {entry} is another kind of lesson. Delete it, and add the new one.")
    if isinstance(old.lesson, Find) and isinstance(lesson, Find):  # only the verdict can change
        lesson = replace(old.lesson, is_true=lesson.is_true)
        new = replace(old, lesson=lesson, text=lessons.verdict(lesson))
    else:
        new = drafted(service, old.scene, lesson, personal=personal)
    changes = {
        "lesson": new.lesson,
        "text": new.text,
        "kinds": new.kinds,
        "owner": new.owner and (old.owner or new.owner),
    }
    with _changing(service, entry, "Edited") as connection:
        stored.update(connection, entry, cue=lessons.cue(new.lesson), **changes)
    return get(service, entry)


def enable(service: Service, entry: int, *, enabled: bool = True) -> None:
    with _changing(service, entry, "Enabled" if enabled else "Disabled") as connection:
        stored.update(connection, entry, enabled=enabled)


def delete(service: Service, entry: int) -> None:
    """Its annotation stays."""
    with _changing(service, entry, "Deleted") as connection:
        stored.delete(connection, entry)


def prefer(service: Service, entry: int) -> None:
    """Settle a contradiction: the entries that disagree with this one are disabled."""
    for rival in rivals(service, get(service, entry)):
        enable(service, rival.id, enabled=False)


@contextmanager
def _changing(service: Service, entry: int, verb: str) -> Iterator[Connection]:
    service.require(Role.OPERATOR)
    with service.database.write() as connection:
        _record(connection, _permitted(service, stored.get(connection, entry)), service.actor.name, verb)
        yield connection


def _record(connection: Connection, entry: Entry, who: str, verb: str) -> None:
    """Everyone reads the history, so it does not say what a personal entry holds."""
    text = f"{verb} memory {entry.id}, a personal one" if entry.owner else f"{verb} memory {entry.id}: {entry.text}"
    history.append(connection, entry.scene, who, Happening.TAUGHT, text)


def _prepared(lesson: Lesson, scene: Scene, operator: str) -> Lesson:
    try:
        lesson = convert(to_builtins(lesson), type(lesson))
    except ValidationError as error:
        raise InputError(f"The lesson cannot be used: {error}.") from None
    if isinstance(lesson, Find):
        raise InputError("A find is remembered by marking a detection true or false.")
    checks.check(lesson, scene)
    if isinstance(lesson, Phrasing):
        return learning.phrasing(lesson.said, lesson.meant, survey(scene, operator))
    if isinstance(lesson, Obstructs) and lesson.offset is None:
        return replace(lesson, offset=lessons.offset(lesson, scene))
    return lesson


def visible(service: Service, scene: str) -> list[Entry]:
    with service.database.read() as connection:
        return [entry for entry in stored.of_scene(connection, scene) if may_see(service, entry.owner)]


def may_see(service: Service, owner: str) -> bool:
    return owner.casefold() in ("", service.actor.name.casefold()) or service.actor.role >= Role.ADMIN


def _permitted(service: Service, entry: Entry) -> Entry:
    if not may_see(service, entry.owner):
        raise Forbidden(f"Memory {entry.id} is another operator's own.")
    return entry


def _speaks_of_me(words: str) -> bool:
    return not _FIRST_PERSON.isdisjoint(cues.spelling(cues.tokens(words)))


def _searched(row: Listed) -> str:
    return f"{row.entry.id} {row.text} {row.entry.author} {row.standing} {row.entry.lesson.bank}".casefold()
