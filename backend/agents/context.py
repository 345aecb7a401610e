"""What the agents are given for one turn, besides the message and their memory."""

from dataclasses import dataclass, field
from functools import cached_property

from backend.agents.advisor import Advisor
from backend.agents.lessons.recall import Recall
from backend.messages.events import Emit
from backend.messages.goal import Constraint
from backend.messages.scene import Scene
from backend.models.language_model import LanguageModel
from backend.world.model import World


@dataclass(frozen=True)
class Context:
    world: World
    operator: str = ""
    rules: tuple[Constraint, ...] = ()  # of the building and the robot
    engine: str = "pyperplan"
    emit: Emit = lambda _event: None
    recall: Recall = field(default_factory=Recall)
    model: LanguageModel | None = None
    model_first: bool = False  # it reads every message, not only those that the embedded interpreter cannot
    snapshot: Scene | None = None  # of the revision that the turn is recorded under

    @property
    def scene(self) -> Scene:
        """With a snapshot, it stays as it is while a robot at work moves `world` on."""
        return self.snapshot or self.world.scene

    @cached_property
    def advisor(self) -> Advisor | None:
        """It counts the tokens of this turn."""
        return Advisor(self.model, self.emit, reads_first=self.model_first) if self.model else None
