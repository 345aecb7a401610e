"""A conversation with the agents, and what its plans would do."""

from functools import cache
from pathlib import Path

from msgspec import json

from backend.agents import orchestrator
from backend.agents.context import Context
from backend.agents.shared import SharedMemory
from backend.formats.reading import read_scene
from backend.planning.replay import states
from backend.world.facts import facts_of
from backend.world.model import World


@cache
def villa():
    return read_scene(Path(__file__).with_name("villa.yaml")).scene


class Talk:
    """The memory goes through JSON between turns, as it does in the database."""

    def __init__(self, scene=None, **options):
        self.world, self.memory, self.events = World(facts_of(scene or villa())), SharedMemory(), []
        self.options, self.reply = options, None

    def say(self, *messages):
        for message in messages:
            self._take(orchestrator.respond(message, self.memory, self._context()))
        return self

    def amend(self, amendment):
        return self._take(orchestrator.amend(amendment, self.memory, self._context()))

    def replan(self):
        return self._take(orchestrator.replan(self.memory, self._context()))

    def press(self, words):
        (choice,) = (choice for choice in self.reply.choices if words in choice.label)
        return self.say(choice.say)

    @property
    def history(self):
        assert self.reply.kind == "plan", self.reply.text
        return [self.world.scene, *states(self.world.scene, self.reply.plan.steps)]

    @property
    def changes(self):
        """Where each thing that moved ends up, and the last state of each that was opened, closed or switched."""
        before, *_, after = self.history[:1] + self.history
        changed = {}
        for id, thing in after.things.items():
            old = before.things[id]
            if thing.parent != old.parent:
                changed[id] = thing.parent
            elif thing.is_on != old.is_on:
                changed[id] = "on" if thing.is_on else "off"
            elif thing.is_open != old.is_open:
                changed[id] = "open" if thing.is_open else "closed"
        return changed

    @property
    def places(self):
        return [scene.robot.place for scene in self.history[1:]]

    def first(self, is_so):
        """The number of steps after which something is first so."""
        return next(step for step, scene in enumerate(self.history) if is_so(scene))

    def _context(self):
        return Context(self.world, emit=self.events.append, **self.options)

    def _take(self, turn):
        self.reply, memory = turn
        self.memory = json.decode(json.encode(memory), type=SharedMemory)
        return self
