"""Which entries apply. It is worked out each time from the entries and the scene, so nothing has to be kept in step."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence

from backend.memory import lessons
from backend.messages.memory import Entry, Lesson, Recalled, Standing
from backend.messages.scene import Scene
from backend.storage import memory as stored
from backend.storage.database import Database


def is_gone(entry: Entry, scene: Scene) -> bool:
    kinds = lessons.kinds(entry.lesson, scene)
    return not all(kinds) or kinds != entry.kinds


def contradictions(entries: Iterable[Entry], scene: Scene) -> list[list[Entry]]:
    """Groups that give different answers to one question, for the same people."""
    groups: dict[Hashable, list[tuple[Hashable, Entry]]] = defaultdict(list)
    for entry in entries:
        if entry.enabled and not is_gone(entry, scene):
            question, answer = lessons.claim(entry.lesson)
            groups[entry.owner.casefold(), question].append((answer, entry))
    return [[entry for _, entry in group] for group in groups.values() if len({answer for answer, _ in group}) > 1]


def applied(recalled: Iterable[Recalled]) -> set[int]:
    return {each.entry for each in recalled if each.entry and each.applied}


def standings(entries: Sequence[Entry], scene: Scene) -> dict[int, Standing]:
    contradicted = {entry.id for group in contradictions(entries, scene) for entry in group}

    def standing(entry: Entry) -> Standing:
        if not entry.enabled:
            return Standing.DISABLED
        if is_gone(entry, scene):
            return Standing.GONE
        return Standing.CONTRADICTED if entry.id in contradicted else Standing.ACTIVE

    return {entry.id: standing(entry) for entry in entries}


class Banks:
    """One operator's view of one building's entries, for one decision. It notes what was made of them."""

    def __init__(self, database: Database, name: str, scene: Scene, operator: str) -> None:
        self.database, self.name, self.scene, self.operator = database, name, scene, operator
        self._said: dict[Hashable, Recalled] = {}
        self.used: set[Lesson] = set()
        self._standings: dict[int, Standing] = {}

    @property
    def recalled(self) -> tuple[Recalled, ...]:
        return tuple(self._said.values())

    def cued(self, cues: Collection[str]) -> list[Entry]:
        """The enabled entries with these cues. A personal one hides the building's answer to the same question."""
        with self.database.read() as connection:
            return self._mine(stored.cued(connection, self.name, cues))

    def homes(self) -> list[Entry]:
        with self.database.read() as connection:
            return self._mine(stored.cued_by_prefix(connection, self.name, lessons.HOMES))

    def phrasings(self, limit: int) -> list[Entry]:
        with self.database.read() as connection:
            return self._mine(stored.latest_phrasings(connection, self.name, limit))

    def is_for(self, operator: str) -> bool:
        return operator.casefold() == self.operator.casefold()

    def is_active(self, entry: Entry) -> bool:
        return self._standings[entry.id] is Standing.ACTIVE

    def applies(self, entry: Entry) -> bool:
        """For an entry that bears on the decision. If it may not be applied, the operator is told why."""
        if self._standings[entry.id] is Standing.GONE:
            self.set_aside(entry, "That is no longer in the building, so I did not use it.")
        elif self._standings[entry.id] is Standing.CONTRADICTED:
            self.set_aside(entry, "Another entry contradicts it, so I did not use it. Choose one on the Memory page.")
        return self.is_active(entry)

    def use(self, entry: Entry, so: str = "", settled: tuple[str, ...] | None = None) -> None:
        self.used.add(entry.lesson)
        text = f"{lessons.described(entry.lesson, self.scene)} {so}".strip()
        self._said[entry.id] = Recalled(text, entry.id, settled=settled)

    def set_aside(self, entry: Entry, why: str) -> None:
        self._said[entry.id] = Recalled(f"{entry.text} {why}", entry.id, applied=False)

    def tell(self, text: str) -> None:
        self._said[text] = Recalled(text)

    def _mine(self, entries: list[Entry]) -> list[Entry]:
        own = [entry for entry in entries if entry.owner and self.is_for(entry.owner)]
        answered = {lessons.claim(entry.lesson)[0] for entry in own}
        shared = [entry for entry in entries if not entry.owner]
        found = own + [entry for entry in shared if not answered or lessons.claim(entry.lesson)[0] not in answered]
        self._standings |= standings(found, self.scene)
        return found
