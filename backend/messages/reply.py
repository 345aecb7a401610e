"""What the agents answer, and the edits to a pending plan that they accept."""

from enum import StrEnum

from msgspec import Struct

from backend.messages.change import Change
from backend.messages.goal import Constraint
from backend.messages.memory import Lesson, Recalled
from backend.messages.plan import Plan


class Kind(StrEnum):
    PLAN = "plan"
    QUESTION = "question"
    INFEASIBLE = "infeasible"
    ANSWER = "answer"
    ERROR = "error"


class Choice(Struct, frozen=True, omit_defaults=True):
    """A button. Pressing it sends `say` as the operator's next message."""

    label: str
    say: str
    entities: tuple[str, ...] = ()  # to highlight in the scene


class Assumption(Struct, frozen=True, omit_defaults=True):
    """A choice that the words left open. `UseInstead` changes it."""

    text: str  # "For “a chair” I took the nearest: the oak chair in the study."
    chosen: str
    alternatives: tuple[str, ...] = ()  # ids, nearest first
    picked: bool = False  # by the operator, so only they may change it


class Missing(Struct, frozen=True, omit_defaults=True):
    """A thing that was asked for and is not on the map, or not where the operator said: worth a search."""

    category: str
    phrase: str
    spaces: tuple[str, ...] = ()  # where the operator expects it


class SceneEdit(Struct, frozen=True):
    """A change that the operator described in chat. Nothing changes until they confirm it."""

    summary: str
    change: Change


class Reply(Struct, frozen=True, omit_defaults=True):
    """`text` is plain text, never markup, and is all that a person needs to read."""

    kind: Kind
    text: str
    plan: Plan | None = None
    assumptions: tuple[Assumption, ...] = ()
    choices: tuple[Choice, ...] = ()
    highlight: tuple[str, ...] = ()
    route: tuple[str, ...] = ()  # places, where the answer is a way
    missing: Missing | None = None
    edit: SceneEdit | None = None
    rules: tuple[Constraint, ...] = ()  # standing rules that the operator stated, for the service to keep
    withdraws: bool = False  # the operator cancelled the pending plan
    agrees: bool = False  # the operator said yes to nothing that the agents asked, so perhaps to an edit
    continues: bool = False  # it is about the same request as the reply before
    recalled: tuple[Recalled, ...] = ()  # what memory had to do with it, which `text` says too
    lessons: tuple[Lesson, ...] = ()  # what memory could keep of the operator's answer
    interpreter: str = "embedded"
    tokens: int = 0


class UseInstead(Struct, frozen=True, tag=True):
    old: str
    new: str


class Avoid(Struct, frozen=True, tag=True):
    place: str


class Drop(Struct, frozen=True, tag=True):
    subgoal: int


class Reorder(Struct, frozen=True, tag=True):
    """Reach the subgoals in this order, by index."""

    order: tuple[int, ...]


Amendment = UseInstead | Avoid | Drop | Reorder
