"""What the agents work out once for each state of a scene."""

from functools import cached_property

from backend.agents.matching import Matcher
from backend.agents.plausibility import Plausibility
from backend.language.vocabulary import Vocabulary
from backend.messages.scene import Scene

_KEPT = 8


class Survey:
    def __init__(self, scene: Scene, operator: str, vocabulary: Vocabulary) -> None:
        self.scene, self.vocabulary = scene, vocabulary
        self.matcher = Matcher(scene, operator)
        self.lenient = Matcher(scene, operator, lenient=True)
        self.names = self.matcher.names

    @cached_property
    def plausibility(self) -> Plausibility:
        return Plausibility(self.matcher, self.lenient)


_vocabularies: list[tuple[Scene, Vocabulary]] = []


def survey(scene: Scene, operator: str = "") -> Survey:
    """The vocabulary is shared between turns. The matchers cache within one turn, so no two threads share them."""
    vocabulary = next((known for other, known in tuple(_vocabularies) if other is scene), None)
    if vocabulary is None:
        vocabulary = Vocabulary(scene)
        _vocabularies[:] = [(scene, vocabulary), *_vocabularies[: _KEPT - 1]]
    return Survey(scene, operator, vocabulary)
