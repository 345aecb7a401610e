"""What the planner answers."""

import hashlib

from msgspec import Struct, json

from backend.messages.body import Manner
from backend.messages.goal import Goal, Wait


class Step(Struct, frozen=True, omit_defaults=True):
    """One action of domain.pddl. The arguments are ids, the robot's first."""

    action: str
    args: tuple[str, ...]
    cost: int = 1
    subgoal: int | None = None  # the index of the subgoal that it serves
    reason: str = ""  # why it is needed, in plain words
    wait: Wait | None = None  # what must pass after this step, before the next
    manner: Manner | None = None  # the grasp or spot that rehearsal settled on

    def __str__(self) -> str:
        return f"({' '.join((self.action, *self.args))})"


class Plan(Struct, frozen=True, omit_defaults=True):
    """Steps that were replayed against the whole scene and reach the goal."""

    goal: Goal
    steps: tuple[Step, ...]
    engine: str = ""
    warnings: tuple[str, ...] = ()

    @property
    def cost(self) -> int:
        return sum(step.cost for step in self.steps)

    @property
    def digest(self) -> str:
        """What an approval is bound to."""
        return hashlib.sha256(json.encode(self, order="deterministic")).hexdigest()


class NoPlan(Struct, frozen=True, omit_defaults=True):
    """No plan exists. The indices are a smallest set of the goal's parts that cannot be met together."""

    reason: str
    subgoals: tuple[int, ...] = ()
    constraints: tuple[int, ...] = ()


class OutOfTime(Struct, frozen=True, omit_defaults=True):
    """The search stopped at its limit; a plan may still exist."""

    seconds: float
    subgoal: int | None = None


Outcome = Plan | NoPlan | OutOfTime
