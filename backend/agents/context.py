"""What the agents are given for one turn, besides the message and their memory."""

from dataclasses import dataclass

from backend.messages.events import Emit
from backend.messages.goal import Constraint
from backend.world.model import World


@dataclass(frozen=True)
class Context:
    world: World
    operator: str = ""
    rules: tuple[Constraint, ...] = ()  # of the building and the robot
    engine: str = "pyperplan"
    emit: Emit = lambda _event: None
