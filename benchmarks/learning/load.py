"""What a large memory adds to the time of a request, through the service."""

import random
import statistics
import time
from collections.abc import Iterator
from itertools import cycle, islice
from typing import NamedTuple

from backend.agents.lookup.abilities import is_loose
from backend.memory import lessons
from backend.messages.body import Grasp
from backend.messages.memory import Entry, Home, Lesson, Misfit, Name, Phrasing, Slips, Word
from backend.messages.scene import Scene
from backend.service import chat, conversations, memory, scenes
from backend.service.core import Service
from backend.storage.schema import now
from backend.world.generator import generate
from backend.world.naming import Names

ENTRIES, REQUESTS, REPEATS = 10_000, 40, 3


class Added(NamedTuple):
    """Milliseconds of CPU time."""

    request: float  # the median, with no entries
    median: float
    p95: float
    used: int  # requests whose reply drew on memory


def added(service: Service, seed: int) -> Added:
    """A request that uses a remembered name is compared with one that spells the thing out."""
    scene, dice = generate(seed), random.Random(seed)
    empty, full = (scenes.store(service, name, scene).name for name in ("empty", "full"))
    taught = fill_memory(service, full, dice)
    names, base, extra, used = Names(scene), [], [], 0
    for name in dice.sample([lesson for lesson in taught if isinstance(lesson, Name)], REQUESTS):
        room = names.full(dice.choice(list(scene.spaces)))
        plain, short = (f"Take {thing} to {room}" for thing in (name.entities[0], name.phrase))
        runs = [(_timed(service, empty, plain), _timed(service, full, short)) for _ in range(REPEATS)]
        base.append(min(before[0] for before, _ in runs))
        extra.append(min(after[0] for _, after in runs) - base[-1])
        used += runs[0][1][1]
    return Added(statistics.median(base), statistics.median(extra), statistics.quantiles(extra, n=20)[-1], used)


def fill_memory(service: Service, name: str, dice: random.Random) -> list[Lesson]:
    scene = scenes.open_scene(service, name).scene
    taught = list(islice(_lessons(scene, dice), ENTRIES))
    with service.database.write() as connection:
        for lesson in taught:
            kinds = lessons.kinds(lesson, scene)
            memory.keep(connection, Entry(id=0, scene=name, lesson=lesson, text="", kinds=kinds, author="", at=now()))
    return taught


def _timed(service: Service, scene: str, words: str) -> tuple[float, bool]:
    conversation, began = conversations.start(service, scene).id, time.process_time()
    reply = chat.say(service, conversation, words).reply
    return 1000 * (time.process_time() - began), bool(reply and reply.plan and reply.recalled)


def _lessons(scene: Scene, dice: random.Random) -> Iterator[Lesson]:
    """All different."""
    loose = [thing for thing in scene.things.values() if is_loose(thing)]
    fixed = [thing.id for thing in scene.things.values() if not thing.is_movable]

    def word() -> str:
        return "".join(dice.choice("bdfgklmnprtvz") + dice.choice("aiou") for _ in range(4))

    for number, thing in enumerate(cycle(loose)):
        yield Name(f"the {word()} {thing.category}", (thing.id,))
        yield Word(word(), thing.category)
        yield Phrasing(f"{word()} the {thing.category}", f"pick up the {thing.category}", (thing.category,))
        yield Misfit(thing.id, fixed[(number + number // len(loose)) % len(fixed)])
        if number < len(loose):
            yield from (Home(thing.id, scene.place_of(thing.id)), Slips(thing.id, Grasp.SIDE))
