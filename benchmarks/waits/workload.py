"""A data folder with one generated building, and what an operator will say there."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

from msgspec.structs import replace

from backend.execution.robot import ABLE
from backend.formats.writing import FORMATS
from backend.messages.records import Conversation
from backend.messages.rehearsal import Verdict
from backend.messages.scene import Affordance, Scene
from backend.service import chat, conversations, rehearsals, robots, scenes, tokens
from backend.service.core import Service
from backend.settings import Settings
from backend.storage import conversations as stored
from backend.storage.schema import new_id, now
from backend.world.generator import generate
from backend.world.naming import Names
from benchmarks.learning.load import fill_memory

SCENE, ROBOT = "generated", "Tiago"
TARGET = "passport"  # of searches
CONVERSATIONS, DIFFERENT = 10_000, 100

Wait = tuple[str, float]  # what was waited for, and for how many seconds


@dataclass(frozen=True)
class Workload:
    home: Path
    scene: Scene
    instructions: list[str]  # each gets a plan at once, which holds in rehearsal
    token: str

    def file(self, kind: str) -> Path:
        """The building in one of `FORMATS`."""
        return self.home / f"building{FORMATS[kind].suffixes[0]}"

    @contextmanager
    def real_robot(self) -> Iterator[str]:
        """Its token. At other times the simulated robot is the first, and so does the searching."""
        with Service.open(Settings.at(self.home)) as service:
            robots.add(service, SCENE, ROBOT, ABLE)
            yield tokens.for_robot(service, SCENE, ROBOT)
            robots.remove(service, SCENE, ROBOT)


def prepare(home: Path, seed: int, objects: int, instructions: int, *, well_used: bool) -> Workload:
    """One that is `well_used` has 10,000 conversations and 10,000 entries in memory."""
    scene, chance = generate(seed, objects=objects), random.Random(seed)
    with Service.open(Settings.at(home)) as service:
        scenes.store(service, SCENE, scene)
        if well_used:
            _fill_conversations(service, scene, chance)
            fill_memory(service, SCENE, chance)
        said = [*islice((words for words in _errands(scene, chance) if _is_rehearsed(service, words)), instructions)]
        workload = Workload(home, scene, said, tokens.for_operator(service, "Operator"))
    for kind in ("yaml", "turtle", "csv"):
        workload.file(kind).write_text(FORMATS[kind].write(scene), encoding="utf-8")
    return workload


def _errands(scene: Scene, chance: random.Random) -> Iterator[str]:
    names = Names(scene)
    loads = [id for id, thing in scene.things.items() if Affordance.UNIMANUAL in thing.affordances]
    tables = [id for id, thing in scene.things.items() if thing.category.endswith(("table", "desk"))]
    for _ in range(1000):
        yield f"Put {names.full(chance.choice(loads))} on {names.full(chance.choice(tables))}"


def _is_rehearsed(service: Service, words: str) -> bool:
    """A question, or a plan that the twin cannot simulate, would be quicker."""
    plan = chat.say(service, conversations.start(service, SCENE).id, words).plan_id
    tried = plan and rehearsals.trial(service, conversations.plan(service, plan), None, lambda _progress: None)
    return bool(tried and tried.verdict in (Verdict.PASSED, Verdict.REPAIRED))


def _fill_conversations(service: Service, scene: Scene, chance: random.Random) -> None:
    """Copies of a hundred real ones, of which every tenth is refused and so waits in the inbox."""
    said = [*islice(_errands(scene, chance), DIFFERENT)]
    said[::10] = ["Fly to the roof"] * len(said[::10])
    turns = [chat.say(service, conversations.start(service, SCENE).id, words) for words in said]
    with service.database.write() as connection:
        for turn in islice(cycle(turns), CONVERSATIONS - DIFFERENT):
            copy = Conversation(new_id(), SCENE, turn.operator, "", 0, now())
            stored.add(connection, copy, None)
            begun = conversations.begin_turn(connection, copy.id, turn.operator, turn.said)
            conversations.complete_turn(
                connection, replace(begun, reply=turn.reply, events=turn.events), turn.said, None
            )
            stored.remember(connection, copy.id, stored.memory_of(connection, turn.conversation) or "")
