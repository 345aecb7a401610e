"""What the agents tell an onlooker while they work."""

from collections.abc import Callable
from enum import StrEnum

from msgspec import Struct


class Agent(StrEnum):
    ORCHESTRATOR = "Flow Orchestrator"
    EXPLORER = "Scene Explorer"
    FORMALIZER = "Task Formalizer"
    MANAGER = "Planning Manager"


class Note(Struct, frozen=True, tag=True):
    """Something that an agent is doing or has decided."""

    agent: Agent
    text: str


class ToolCall(Struct, frozen=True, tag=True):
    agent: Agent
    tool: str
    arguments: str
    result: str
    seconds: float = 0.0


Event = Note | ToolCall
Emit = Callable[[Event], None]
