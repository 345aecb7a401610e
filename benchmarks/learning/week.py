"""A simulated week of one operator's requests, with memory and without, and what it does to a second operator."""

import random
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from backend.agents.lessons.learning import homes_in
from backend.agents.lookup.abilities import is_loose
from backend.messages.annotation import Occasion, Source
from backend.messages.memory import Home, Lesson, Name, Phrasing, Word
from backend.messages.plan import Plan
from backend.messages.records import Turn
from backend.messages.reply import Kind
from backend.messages.scene import Affordance, Placement, Scene
from backend.service import annotations, chat, conversations, memory, scenes
from backend.service.core import Service
from backend.world.generator import generate
from backend.world.naming import Names

DAYS, A_DAY, MOST_TURNS = 7, 12, 4
OBJECTS = 300
PRAISE = ("good", "best", "favourite", "spare")
SLANG = ("doodah", "thingamajig", "whatsit", "gubbins", "oojah")
IDIOMS = (
    "{0} is wanted over in {1}",
    "{1} is crying out for {0}",
    "do a run to {1} for {0}",
    "{0} has a date with {1}",
)
MOVES = ("Take {0} to {1}", "Bring {0} to {1}", "Please carry {0} to {1}", "Could you move {0} to {1}?")


class Term(NamedTuple):
    """Words that the operator uses, what they mean by them, and what they would teach."""

    words: str
    meant: str
    lesson: Lesson | None = None


class Wish(NamedTuple):
    words: str
    thing: str
    holder: str
    lessons: tuple[Lesson, ...]


class Tally(NamedTuple):
    requests: int
    questions: int  # replies that were no plan
    wrong_plans: int
    unmet: int  # requests that ended with no plan
    entries: int


class Keeps(StrEnum):
    """Which answers the operator keeps. With any but the first, they also annotate what fails."""

    NOTHING = "without memory"
    HABITS = "keeping the answers that are habits"
    EVERYTHING = "keeping every answer"


def week(service: Service, seed: int) -> tuple[dict[Keeps, Tally], int, int]:
    """With how many of the second operator's replies changed, out of how many."""
    scene = generate(seed, objects=OBJECTS)
    wishes = list(_wishes(scene, random.Random(seed)))
    stored = {keeps: scenes.store(service, f"week {seed} {keeps}", scene).name for keeps in Keeps}
    first, second = service.acting_as("First"), service.acting_as("Second")
    tallies = {keeps: _lived(first, name, scene, wishes, keeps) for keeps, name in stored.items()}
    forgetful, learning = stored[Keeps.NOTHING], stored[Keeps.HABITS]
    own = [row.entry.lesson for row in memory.listed(first, learning) if row.entry.owner]
    probes = [
        f"Take {name.phrase} upstairs" for name in own if isinstance(name, Name) and name.entities[0] in scene.things
    ]
    probes += [f"Go to {name.phrase}" for name in own if isinstance(name, Name)]
    changed = sum(_ask(second, forgetful, probe).reply != _ask(second, learning, probe).reply for probe in probes)
    return tallies, changed, len(probes)


def _ask(service: Service, scene: str, words: str) -> Turn:
    return chat.say(service, conversations.start(service, scene).id, words)


def _lived(service: Service, name: str, scene: Scene, wishes: Sequence[Wish], keeps: Keeps) -> Tally:
    dialogues = [_dialogue(service, name, scene, wish, keeps) for wish in wishes]
    plans = [(turns[-1].reply and turns[-1].reply.plan, wish) for turns, wish in zip(dialogues, wishes, strict=True)]
    questions = sum(turn.plan_id is None for turns in dialogues for turn in turns)
    wrong = sum(not _is_right(plan, wish, scene) for plan, wish in plans if plan)
    return Tally(len(wishes), questions, wrong, sum(not plan for plan, _ in plans), len(memory.listed(service, name)))


def _dialogue(service: Service, name: str, scene: Scene, wish: Wish, keeps: Keeps) -> list[Turn]:
    """The operator answers questions, or says it again in full, once."""
    turns, in_full = [_ask(service, name, wish.words)], f"Take {wish.thing} to {Names(scene).full(wish.holder)}"
    while (reply := (turn := turns[-1]).reply) and len(turns) <= MOST_TURNS:
        answer = _answer(turn, wish, scene)
        for lesson in reply.lessons:
            if keeps is Keeps.EVERYTHING or (keeps is Keeps.HABITS and lesson in wish.lessons):
                memory.teach(service, name, lesson)
        has_failed = not _is_right(reply.plan, wish, scene) if reply.plan else answer is None
        if keeps is not Keeps.NOTHING and has_failed and wish.lessons:
            annotations.annotate(service, Source(Occasion.REPLY, turn.conversation, turn.number), wish.lessons)
        if reply.plan or (answer is None and turn.said == in_full):
            break
        turns.append(chat.say(service, turn.conversation, answer) if answer else _ask(service, name, in_full))
    return turns


def _is_right(plan: Plan, wish: Wish, scene: Scene) -> bool:
    """A twin of the thing, in the same place, will do."""

    def looks(id: str) -> tuple[str, ...]:
        thing = scene.things[id]
        return thing.category, thing.parent, thing.colour, thing.material, thing.owner

    return [(looks(home.thing), home.holder) for home in homes_in(plan)] == [(looks(wish.thing), wish.holder)]


def _answer(turn: Turn, wish: Wish, scene: Scene) -> str | None:
    """The button for what they mean, or where the thing goes; None if they have to say it all again."""
    assert turn.reply
    if turn.reply.kind is not Kind.QUESTION:
        return None
    right = next((c.say for c in turn.reply.choices if {wish.thing, wish.holder} & set(c.entities)), None)
    if right is None and "proper place" in turn.reply.text:
        return f"on {Names(scene).full(wish.holder)}"
    return right


def _wishes(scene: Scene, dice: random.Random) -> Iterator[Wish]:
    """Habits recur in new combinations: no sentence is said twice. A fifth of the requests are ambiguous one-offs."""
    names, (things, rooms, homes) = Names(scene), _habits(scene, dice)
    loose = [thing for thing in scene.things.values() if is_loose(thing) and not scene.children(thing.id)]
    idioms, said = dice.sample(IDIOMS, 2), set[str]()
    while len(said) < DAYS * A_DAY:
        any_thing, any_room, luck = dice.choice(loose), dice.choice(list(scene.spaces)), dice.random()
        thing = dice.choice(things) if dice.random() < 0.6 else Term(names.full(any_thing.id), any_thing.id)
        room = dice.choice(rooms) if dice.random() < 0.5 else Term(names.full(any_room), any_room)
        if luck < 0.2:
            thing = Term(f"the {any_thing.colour} {any_thing.category}".replace("  ", " "), any_thing.id)
        words, taught = dice.choice(MOVES).format(thing.words, room.words), [thing.lesson, room.lesson]
        if luck > 0.85:
            thing, home = dice.choice(homes)
            words = dice.choice(("Put {} away", "Put away {}", "Please put {} back", "Tidy away {}")).format(
                thing.words
            )
            room, taught = Term("", home.holder), [thing.lesson, home]
        elif luck > 0.7:
            plain, words = MOVES[0].format(thing.words, room.words), dice.choice(idioms).format(thing.words, room.words)
            taught.append(Phrasing(words, plain))
        if words not in said and scene.place_of(thing.meant) != room.meant:
            said.add(words)
            yield Wish(words, thing.meant, room.meant, tuple(filter(None, taught)))


def _habits(scene: Scene, dice: random.Random) -> tuple[list[Term], list[Term], list[tuple[Term, Home]]]:
    def named(words: str, meant: str) -> Term:
        return Term(words, meant, Name(words, (meant,)))

    small = {kind: ids for kind, ids in scene.by_category.items() if all(is_loose(scene.things[id]) for id in ids)}
    several = dice.sample(sorted(kind for kind, ids in small.items() if len(ids) > 1), 5)
    single = dice.sample(sorted(kind for kind, ids in small.items() if len(ids) == 1), 2)
    forms = ("my {}", "my {}", "my {}", *(f"the {praise} {{}}" for praise in dice.sample(PRAISE, 2)))
    things = [named(form.format(kind), dice.choice(small[kind])) for form, kind in zip(forms, several, strict=True)]
    things += [Term(f"the {w}", small[k][0], Word(w, k)) for w, k in zip(dice.sample(SLANG, 2), single, strict=True)]
    bedrooms = [space.id for space in scene.spaces.values() if "bedroom" in space.category] or list(scene.spaces)
    rooms = [named("my room", dice.choice(bedrooms)), named("the hideaway", dice.choice(list(scene.spaces)))]
    tops = [t.id for t in scene.things.values() if Affordance.SUPPORT in t.affordances and not t.is_movable]
    homes = [(term, Home(term.meant, dice.choice(tops), Placement.ON_TOP)) for term in dice.sample(things, 5)]
    return things, rooms, homes
