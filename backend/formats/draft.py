"""A scene as an importer found it: not yet checked, and with the origin of each entity."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from backend.formats.problems import MAX_ENTITIES, Backdrop, Problem, Severity, Topic, quoted, too_many
from backend.messages.scene import Hand, Portal, Robot, Scene, Space, Storey, Thing

Entity = Storey | Space | Portal | Thing | Robot


class Ids:
    """Hands out readable ids that are not taken."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self.taken = set(taken)
        self._last: Counter[str] = Counter()

    def named(self, words: str) -> str:
        """`living_room`, or `living_room_2` if there is one already."""
        stem = _stem(words)
        if stem in self.taken:
            self._last[stem] = max(self._last[stem], 1)
            return self.numbered(words)
        self.taken.add(stem)
        return stem

    def numbered(self, words: str) -> str:
        """`mug_1`, then `mug_2`."""
        stem = _stem(words)
        while True:
            self._last[stem] += 1
            if (fresh := f"{stem}_{self._last[stem]}") not in self.taken:
                self.taken.add(fresh)
                return fresh

    def robot(self, place: str) -> Robot:
        """A two-handed robot."""
        return Robot(self.named("robot"), place, (Hand(self.named("left hand")), Hand(self.named("right hand"))))


def _stem(words: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", words.lower().replace("'", "").replace("’", "")))[:60] or "item"


def ids_of(scene: Scene) -> Ids:
    own = (scene.building, scene.robot.id, *(hand.id for hand in scene.robot.hands))
    return Ids((*own, *scene.storeys, *scene.spaces, *scene.portals, *scene.things))


@dataclass
class Draft:
    building: str
    description: str = ""
    suggestions: tuple[str, ...] = ()
    extra: frozenset[tuple[str, ...]] = frozenset()
    entries: list[tuple[Entity, str]] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    ids: Ids = field(default_factory=Ids)
    backdrop: Backdrop | None = None

    @classmethod
    def of(cls, scene: Scene) -> "Draft":
        draft = cls(scene.building, scene.description, scene.suggestions, scene.extra, ids=ids_of(scene))
        for group in (scene.storeys, scene.spaces, scene.portals, scene.things):
            for entity in group.values():
                draft.add(entity)
        draft.add(scene.robot)
        return draft

    def add(self, entity: Entity, where: str = "") -> None:
        """`where` is a line or a row. Without one, problems name the entity's id."""
        self.make_room(1, where)
        self.entries.append((entity, where))
        self.ids.taken.add(entity.id)

    def make_room(self, more: int, where: str) -> None:
        if len(self.entries) + more > MAX_ENTITIES:
            raise too_many(where)

    def error(self, where: str, cause: str, fix: str) -> None:
        self.problems.append(Problem(Severity.ERROR, where, cause, fix))

    def warn(self, where: str, cause: str, fix: str, topic: Topic | None = None) -> None:
        self.problems.append(Problem(Severity.WARNING, where, cause, fix, topic))


def origin(entity: Entity, where: str) -> str:
    return where or f"id {quoted(entity.id)}"
