"""What the agents work out about a scene: once for each of its states, and once for each turn."""

from backend.agents.lookup.matching import Catalogue, Matcher
from backend.agents.lookup.plausibility import Plausibility
from backend.language.words.vocabulary import Vocabulary
from backend.messages.scene import Scene

_KEPT = 8
_known: list[tuple[Scene, Vocabulary, Catalogue]] = []  # latest first


class Survey:
    """Its matchers hold routers, so it is for one thread."""

    def __init__(self, vocabulary: Vocabulary, catalogue: Catalogue, operator: str) -> None:
        self.scene, self.vocabulary = catalogue.scene, vocabulary
        self.matcher = Matcher(catalogue, operator)
        self.lenient = Matcher(catalogue, operator, lenient=True)
        self.names = self.matcher.names
        self.plausibility = Plausibility(self.matcher, self.lenient)


def survey(scene: Scene, operator: str = "") -> Survey:
    known = next((known for known in tuple(_known) if known[0] is scene), None)
    if known is None:
        known = scene, Vocabulary(scene), Catalogue(scene)
        _known[:] = [known, *_known[: _KEPT - 1]]
    return Survey(known[1], known[2], operator)
