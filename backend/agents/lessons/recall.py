"""Where the memory banks may speak during a turn. This one remembers nothing."""

from backend.agents.lookup.abilities import Spot
from backend.agents.survey import Survey
from backend.messages.request import Request


class Recall:
    def reworded(self, message: str, survey: Survey) -> str:
        """The message, with any wording that an operator has explained put the way that they explained it."""
        return message

    def examples(self, message: str) -> list[tuple[str, str]]:
        """For a language model: a few messages like this one, each with what it turned out to mean."""
        return []

    def named(self, request: Request, survey: Survey) -> Request:
        """The request, with the descriptions that have a remembered meaning settled: "my room"."""
        return request

    def home(self, thing: str, verb: str) -> Spot | None:
        """Where a thing belongs or, if `verb` asks for it back, where it was."""
        return None
