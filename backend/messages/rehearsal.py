"""What a rehearsal in the physics twin found."""

from enum import StrEnum

from msgspec import Struct

from backend.messages.geometry import Point3
from backend.messages.memory import Lesson, Recalled
from backend.messages.plan import Plan
from backend.messages.timeline import Actor, Key


class Verdict(StrEnum):
    PASSED = "passed"
    REPAIRED = "repaired"
    FAILED = "failed"
    NOT_SIMULATED = "not simulated"


class Cause(StrEnum):
    STRUCK = "swept or struck"
    BLOCKED = "blocked"
    DOES_NOT_FIT = "does not fit"
    UNSTABLE = "unstable"
    SLIPPED = "slipped"
    WRONG_ORDER = "wrong order"
    OUT_OF_REACH = "out of reach"


class Failure(Struct, frozen=True, omit_defaults=True):
    cause: Cause
    culprit: str  # the thing that was struck, is in the way, does not fit, fell or slipped
    point: Point3  # of the offending contact
    time: float | None = None  # on the twin's clock; None if it was foreseen before moving
    other: str | None = None  # what touched it, unless that was the arm
    force: float = 0.0  # N, where the force limit stopped the arm
    moved: float = 0.0  # m
    fell: bool = False
    support: str | None = None  # what it rested on
    toppled: bool = False


class Track(Struct, frozen=True, array_like=True):
    actor: str
    keys: tuple[Key, ...]


class Clip(Struct, frozen=True):
    """What moved during one step, on the twin's clock."""

    start: float
    end: float
    tracks: tuple[Track, ...]


class Origin(StrEnum):
    PLANNER = "the planner's plan"
    PRIOR = "prior branch"
    REFLECTIVE = "reflective branch"
    MODEL = "proposed by the model"
    MEMORY = "from memory"


class Node(Struct, frozen=True, omit_defaults=True):
    """One step of the planning tree. Nodes are numbered by their place in `Rehearsal.nodes`."""

    parent: int | None
    label: str
    origin: Origin  # of the first branch that had it
    verdict: Verdict  # not simulated, if the search never needed it
    reason: str = ""
    failure: Failure | None = None
    clip: Clip | None = None
    reached: bool = True  # by the search


class StepVerdict(Struct, frozen=True, omit_defaults=True):
    step: int  # its index in the plan
    label: str
    verdict: Verdict
    reason: str = ""
    illustrative: bool = False  # some of its geometry is not measured, so it only advises
    node: int | None = None


class Repair(Struct, frozen=True):
    change: str
    reason: str


class Confirmation(Struct, frozen=True):
    """Fresh runs of the whole plan under perturbed poses and friction."""

    held: int
    trials: int

    def __str__(self) -> str:
        return f"held in {self.held} of {self.trials}"


class Rehearsal(Struct, frozen=True, omit_defaults=True):
    """`plan` is the one to run: repaired if need be, and else the one that was given."""

    verdict: Verdict
    summary: str
    plan: Plan
    steps: tuple[StepVerdict, ...] = ()
    given: tuple[StepVerdict, ...] = ()  # the same for the plan as given, if it was repaired
    illustrative: bool = False  # no step had measured geometry
    repairs: tuple[Repair, ...] = ()
    swaps: tuple[tuple[str, str], ...] = ()  # each instance that a repair gave up, and the one that it took
    refused: tuple[Repair, ...] = ()  # changes that the planner would not make, and why
    notes: tuple[str, ...] = ()
    recalled: tuple[Recalled, ...] = ()  # the entries of memory that ordered or pruned the tree
    lessons: tuple[Lesson, ...] = ()  # what memory could keep of the repairs
    confirmation: Confirmation | None = None
    nodes: tuple[Node, ...] = ()
    first_failure: int | None = None  # the node where the plan as given went wrong
    last: int | None = None  # the node where `plan` ends
    cast: tuple[Actor, ...] = ()  # every body, as it stands at the start
    arm: str = ""
    seconds: float = 0.0
    tokens: int = 0

    @property
    def blocks(self) -> bool:
        """Whether approval needs an override."""
        return self.verdict is Verdict.FAILED and not self.illustrative

    def path(self, node: int) -> list[int]:
        """The nodes from the root down to `node`."""
        parent = self.nodes[node].parent
        return [node] if parent is None else [*self.path(parent), node]
