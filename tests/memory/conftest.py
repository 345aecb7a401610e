import pytest

from backend.messages.access import Role
from backend.messages.annotation import Occasion, Source
from backend.service import annotations, chat, conversations, memory


class Operator:
    """Someone at the console of one building."""

    def __init__(self, service, name, scene="house"):
        self.service, self.scene = service.acting_as(name, Role.OPERATOR), scene

    def ask(self, message):
        """In a new conversation."""
        self.conversation = conversations.start(self.service, self.scene).id
        return self.say(message)

    def say(self, message):
        self.turn = chat.say(self.service, self.conversation, message)
        return self.turn.reply

    def teach(self, lesson, **options):
        return memory.teach(self.service, self.scene, lesson, **options)

    def correct(self, *lessons, **options):
        source = Source(Occasion.REPLY, self.conversation, self.turn.number)
        return annotations.annotate(self.service, source, lessons, **options)

    def aims(self, message):
        """The arguments of each subgoal, or the reply's kind if it is no plan."""
        reply = self.ask(message)
        return aims(reply) if reply.plan else reply.kind


def aims(reply):
    return {subgoal.condition.args for subgoal in reply.plan.goal.subgoals if hasattr(subgoal.condition, "args")}


@pytest.fixture
def ann(service, cottage):
    return Operator(service, "Ann", cottage.name)


@pytest.fixture
def bob(service, cottage):
    return Operator(service, "Bob", cottage.name)
