"""A person's side of `forethought chat`: replies with numbered choices, and a search that is followed to its end."""

import contextlib
import importlib
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from app.terminal import show
from backend.memory.lessons import described
from backend.messages.errors import InputError
from backend.messages.events import Emit
from backend.messages.memory import Lesson
from backend.messages.records import Conversation, Turn
from backend.messages.reply import Missing, Reply
from backend.messages.search import Candidate, Search, SearchStatus, Simulation
from backend.service import chat, conversations, memory, robots, scenes
from backend.service.core import Service

POLL_SECONDS = 0.1
UNWATCHED = Simulation(speed=1000)  # there is no map to keep pace with


class Option(NamedTuple):
    label: str
    take: Callable[[], None]


class Dialogue:
    def __init__(self, service: Service, conversation: Conversation, emit: Emit | None) -> None:
        self._service, self._conversation, self._scene, self._emit = service, conversation.id, conversation.scene, emit
        self._options: dict[str, Option] = {}

    def run(self) -> None:
        if sys.stdin.isatty():
            self._greet()
        while (text := _typed()) is not None:
            try:
                self._options.get(text, Option(text, partial(self._say, text))).take()
            except InputError as error:
                show(f"{error}\n")

    def _greet(self) -> None:
        with contextlib.suppress(ImportError):
            importlib.import_module("readline")  # gives `input` editing and history
        scene = scenes.open_scene(self._service, self._scene).scene
        show(f"{self._scene}: {len(scene.spaces)} rooms, {len(scene.things):,} objects.")
        for suggestion in scene.suggestions[:3]:
            show(f"  Try: {suggestion}")
        show("Nothing real moves from here: plans wait for approval on the console's Overview page.")
        show("Type a number to pick a choice, and “quit” or Ctrl+D to leave.\n")

    def _say(self, text: str) -> None:
        self._show(chat.say(self._service, self._conversation, text, self._emit))

    def _show(self, turn: Turn) -> None:
        assert turn.reply
        show(turn.reply.text)
        self._options = {str(number): option for number, option in enumerate(self._offered(turn.reply), 1)}
        show("".join(f"  [{number}] {option.label}\n" for number, option in self._options.items()))

    def _offered(self, reply: Reply) -> Iterator[Option]:
        for choice in reply.choices:
            yield Option(choice.label, partial(self._say, choice.say))
        for lesson in reply.lessons:
            if not memory.holding(self._service, self._scene, lesson):
                words = described(lesson, scenes.open_scene(self._service, self._scene).scene)
                yield Option(f"Remember: {words}", partial(self._remember, lesson))
        if reply.missing and (robot := robots.robots_of(self._service, self._scene)[0]).is_real:
            show(f"{robot.name} can search for it: open this chat in the console, and approve the search there.")
        elif reply.missing:
            label = f"Search for “{reply.missing.phrase}” with the simulated robot"
            yield Option(label, partial(self._search, reply.missing))

    def _remember(self, lesson: Lesson) -> None:
        entry = memory.teach(self._service, self._scene, lesson)
        show(f"Kept as memory {entry.id}.")
        for rival in memory.rivals(self._service, entry):
            show(f"It contradicts memory {rival.id}: {rival.text} Neither is used until one is disabled.")
        show("")

    def _search(self, missing: Missing) -> None:
        from backend.service import searches, searching, steering  # SciPy takes a while to import

        service = self._service
        simulated = next(robot.name for robot in robots.robots_of(service, self._scene) if not robot.is_real)
        request = replace(searches.request_for(missing, service.actor.name), robot=simulated, simulation=UNWATCHED)
        search = searching.approve(service, self._scene, request, self._conversation)
        show("The simulator hides one for the robot to find. Ctrl+C stops the search.")
        self._options, is_stopping = {}, False
        while search.status.is_live:
            try:
                time.sleep(POLL_SECONDS)
                search = searches.get(service, search.id)
                if search.candidate and not is_stopping:
                    answer = steering.confirm if _is_it(search, search.candidate) else steering.refuse
                    answer(service, search.id, search.candidate.object)
            except (KeyboardInterrupt, EOFError):
                if is_stopping:
                    raise KeyboardInterrupt from None
                steering.stop(service, search.id)
                is_stopping = True
        show(f"{search.summary}\n")
        if search.status is SearchStatus.FOUND:
            self._show(conversations.turns(service, self._conversation, last=1)[0])


def _is_it(search: Search, candidate: Candidate) -> bool:
    show(f"The robot has stopped at what it takes for the {search.request.target}, {candidate.place}.")
    show(f"What is really there, in the simulator: {candidate.truth}. Is this it? (yes or no)")
    while (text := _typed()) is not None:
        if text.lower() in ("y", "yes", "n", "no"):
            return text.lower().startswith("y")
        show("Type “yes” or “no”.")
    raise EOFError


def _typed() -> str | None:
    """The next line that is not empty, or None once the person has had enough."""
    with contextlib.suppress(EOFError):
        while not (text := input("> " if sys.stdin.isatty() else "").strip()):
            pass
        return None if text.lower() in ("quit", "exit") else text
    return None
