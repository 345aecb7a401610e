"""A plan in an operator's words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec import Struct

from backend.messages.goal import Condition, Goal, Wait
from backend.messages.plan import Plan, Step
from backend.messages.scene import Placement, PortalKind, Scene
from backend.planning.domain import domain
from backend.planning.formula import formula_of
from backend.planning.replay import trace
from backend.planning.state import RESTING, State
from backend.planning.wording import Wording, waiting
from backend.world.naming import Names
from backend.world.prose import capitalised, listed

MOST_ROOMS = 4  # named on one route
UNASKED = "Put down what the robot is holding"


class Line(Struct, frozen=True):
    """One thing that the robot does. A route is one line, and so is going up to a thing and handling it."""

    text: str  # an order, without a full stop
    reason: str
    steps: tuple[int, ...]  # indices into the plan's steps
    wait: Wait | None = None  # after its last step; `text` mentions it


class Section(Struct, frozen=True):
    """Work on one subgoal, or on several whose things share a trip."""

    title: str
    subgoals: tuple[int, ...]
    lines: tuple[Line, ...]


def say(names: Names, step: Step) -> str:
    """As in "Put the white mug on the desk"."""
    return capitalised(Wording(domain(), names).order(step))


def describe(names: Names, condition: Condition) -> str:
    """As in "the white mug is on the desk"."""
    return Wording(domain(), names).statement(formula_of(condition))


def subject_of(step: Step) -> str:
    """The thing or place that a step is done at: for putting down, the target."""
    return step.args[1] if step.action == "access" else step.args[-1]


def outline(scene: Scene, plan: Plan) -> tuple[Section, ...]:
    """The steps by subgoal, with routes folded. `scene` is the one that the plan starts in."""
    words = Wording(domain(), Names(scene))
    history = trace(State(scene, words.domain), plan.steps)
    sections = []
    for span in _spans(plan.steps, history):
        subgoals = _served(plan.goal, [plan.steps[index] for index in span])
        title = "; ".join(_title(plan.goal, index, words) for index in subgoals) or UNASKED
        lines = (_line(fold, plan.steps, history, words) for fold in _folds(span, plan.steps))
        sections.append(Section(title, subgoals, tuple(lines)))
    return tuple(sections)


def outline_text(scene: Scene, plan: Plan) -> str:
    """The outline as numbered lines of plain text."""
    lines = (line.text for section in outline(scene, plan) for line in section.lines)
    return "\n".join(f"{number}. {text}." for number, text in enumerate(lines, 1))


def _title(goal: Goal, index: int, words: Wording) -> str:
    subgoal = goal.subgoals[index]
    return subgoal.label or f"See that {words.statement(formula_of(subgoal.condition))}"


def _served(goal: Goal, steps: Sequence[Step]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(s.subgoal for s in steps if s.subgoal is not None and s.subgoal < len(goal.subgoals)))


def _spans(steps: Sequence[Step], history: Sequence[State]) -> Iterator[range]:
    """A section ends where the subgoal changes and the hands are empty."""
    start = 0
    for index in range(1, len(steps)):
        if steps[index].subgoal != steps[index - 1].subgoal and not history[index].held():
            yield range(start, index)
            start = index
    if steps:
        yield range(start, len(steps))


def _folds(span: range, steps: Sequence[Step]) -> Iterator[list[int]]:
    fold: list[int] = []
    for index in span:
        fold.append(index)
        if index + 1 not in span or not _runs_on(steps, index):
            yield fold
            fold = []


def _runs_on(steps: Sequence[Step], index: int) -> bool:
    """Whether the step after this one belongs to the same line."""
    step, following = steps[index], steps[index + 1]
    if step.wait or step.subgoal != following.subgoal:
        return False
    if step.action == "access":
        return following.action not in ("move", "access")
    if step.action == "move" and following.action == "open-door":
        return _passes_through(steps, index + 1)
    if step.action == "open-door":
        return _passes_through(steps, index)
    return step.action == following.action == "move" and step.reason == following.reason


def _passes_through(steps: Sequence[Step], index: int) -> bool:
    """Whether a door is opened on the way somewhere, and not for its own sake or ahead of a load."""
    around = steps[max(index - 1, 0) : index + 2 : 2]
    return [step.action for step in around] == ["move", "move"] and around[0].reason == around[1].reason


def _line(fold: list[int], steps: Sequence[Step], history: Sequence[State], words: Wording) -> Line:
    last, before = steps[fold[-1]], history[fold[-1]]
    text = _route([steps[index] for index in fold], before, words) if last.action == "move" else words.order(last)
    if last.action.startswith("pick-") and (thing := before.thing(last.args[-1])).placement in RESTING:
        text += f" from {'inside ' * (thing.placement is Placement.INSIDE)}{words.names.of(thing.parent)}"
    if last.wait:
        text += f", and {waiting(last.wait)}"
    return Line(capitalised(text), last.reason, tuple(fold), last.wait)


def _route(steps: Sequence[Step], state: State, words: Wording) -> str:
    """The stairs and rooms on the way, and the doors that are opened."""
    name, passed = words.names.of, [step.args[2] for step in steps[:-1] if step.action == "move"]
    flights = [state.portals[place] for place in passed if state.kind(place) == PortalKind.STAIRS]
    stairs = list(dict.fromkeys(name(flight.id) if flight.label else "the stairs" for flight in flights))
    rooms = [name(place) for place in passed if place not in state.portals]
    if len(rooms) > MOST_ROOMS:
        rooms[MOST_ROOMS - 1 :] = [f"{len(rooms) - MOST_ROOMS + 1} more rooms"]
    doors = [name(step.args[1]) for step in steps if step.action == "open-door"]
    if len(doors) > 1:
        doors = [f"{len(doors)} doors"]
    ways = (
        f", {word} {listed(items)}" for word, items in (("by", stairs), ("through", rooms), ("opening", doors)) if items
    )
    return words.order(steps[-1]) + "".join(ways)
