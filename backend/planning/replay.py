"""Steps applied to a whole scene, by the rules of domain.pddl."""

from collections.abc import Iterable, Iterator, Sequence
from graphlib import TopologicalSorter

from backend.messages.goal import Condition, Goal
from backend.messages.plan import Plan, Step
from backend.messages.scene import Scene
from backend.planning.domain import domain
from backend.planning.formula import Formula, Junction, Key, Literal, all_of, conjuncts, formula_of, literals
from backend.planning.grounding import Binding, Grounder, ground
from backend.planning.schema import Action
from backend.planning.state import PLACEMENTS, State
from backend.planning.wording import Wording
from backend.world.naming import Names
from backend.world.prose import listed

OF_THINGS = {*PLACEMENTS, "isInSpace", "carries", "isOpen", "isSwitchedOn"}


class Illegal(Exception):
    """A step cannot be taken, or a plan misses its goal. The message says why, in plain words."""


def apply(scene: Scene, step: Step) -> Scene:
    return advance(State(scene, domain()), step).scene()


def states(scene: Scene, steps: Iterable[Step]) -> Iterator[Scene]:
    """The scene after each step."""
    state = State(scene, domain())
    for step in steps:
        state = advance(state, step)
        yield state.scene()


def holds(scene: Scene, condition: Condition) -> bool:
    return Grounder(State(scene, domain())).holds(formula_of(condition))


def check(scene: Scene, plan: Plan) -> None:
    """Raise `Illegal` unless each step is legal and keeps the constraints, and the subgoals are reached in order."""
    check_goal(plan.goal, trace(State(scene, domain()), plan.steps))


def trace(start: State, steps: Iterable[Step]) -> list[State]:
    """The start, then the state after each step."""
    history = [start]
    for number, step in enumerate(steps, 1):
        try:
            history.append(advance(history[-1], step))
        except Illegal as illegal:
            raise Illegal(f"Step {number}: {illegal}") from None
    return history


def advance(state: State, step: Step) -> State:
    action = _action(state, step)
    binding, grounder = action.bind(step.args), Grounder(state)
    if not grounder.holds(action.precondition, binding):
        unmet = next(part for part in conjuncts(action.precondition) if not grounder.holds(part, binding))
        raise _refusal(state, step, _unmet(_wording(state), unmet, binding))
    deleted, added = changes = list[Key](), list[Key]()
    for effect in action.effects:
        changes[effect.literal.positive].extend([key for _, key in grounder.changes(effect, binding)])
    return state.after(added, deleted)


def check_goal(goal: Goal, history: Sequence[State]) -> None:
    words = _wording(history[0])
    for constraint in goal.constraints:
        formula = formula_of(constraint.condition)
        for number, state in enumerate(history[1:], 1):
            if not Grounder(state).holds(formula):
                raise Illegal(f"Step {number} breaks the constraint “{constraint.label or words.statement(formula)}”.")
    last, ordered = Grounder(history[-1]), {i for subgoal in goal.subgoals for i in subgoal.after}
    timed = [i for i, subgoal in enumerate(goal.subgoals) if i in ordered or subgoal.after or not is_lasting(goal, i)]
    missed = {i for i, moment in reached(goal, history, timed).items() if moment is None}
    for index, subgoal in enumerate(goal.subgoals):
        formula = formula_of(subgoal.condition)
        if index in missed or (is_lasting(goal, index) and not last.holds(formula)):
            raise Illegal(f"The plan does not reach “{subgoal.label or words.statement(formula)}” when it should.")


def is_lasting(goal: Goal, index: int) -> bool:
    """A process comes to an end, so it never lasts."""
    return goal.subgoals[index].lasting and goal.subgoals[index].wait is None


def reached(goal: Goal, history: Sequence[State], subgoals: Iterable[int]) -> dict[int, int | None]:
    """After how many steps each subgoal first holds in its turn. `subgoals` includes whatever they come after."""
    moments: dict[int, int | None] = {}
    for index in TopologicalSorter({i: goal.subgoals[i].after for i in subgoals}).static_order():
        subgoal = goal.subgoals[index]
        earlier = [moments[i] for i in subgoal.after]
        start = max((len(history) if moment is None else moment for moment in earlier), default=0)
        moments[index] = first(formula_of(subgoal.condition), history, start)
    return moments


def first(formula: Formula, history: Sequence[State], start: int = 0) -> int | None:
    """The first state from `start` on in which a formula holds."""
    predicates = {literal.predicate for literal in literals(formula)}
    for index in range(start, len(history)):
        state, before = history[index], history[index - 1]
        rearranged = index == start or state.changed is not before.changed or not predicates <= OF_THINGS
        carried_in = "isInSpace" in predicates and state.robot.place != before.robot.place and state.held()
        if (rearranged or carried_in) and Grounder(state).holds(formula):
            return index
    return None


def _action(state: State, step: Step) -> Action:
    action = state.domain.actions.get(step.action)
    if action is None:
        raise Illegal(f"There is no action “{step.action}”; there are {', '.join(state.domain.actions)}.")
    if len(step.args) != len(action.parameters):
        raise Illegal(f"“{step.action}” takes {len(action.parameters)} arguments, not {len(step.args)}.")
    for arg, parameter in zip(step.args, action.parameters, strict=True):
        if not state.is_a(arg, parameter.type):
            name = Names(state.origin).of(arg)
            fault = f"{name} is no {parameter.type.lower()}" if state.kind(arg) else f"{name} is not in the building"
            raise _refusal(state, step, fault)
    return action


def _refusal(state: State, step: Step, cause: str) -> Illegal:
    return Illegal(f"Cannot {_wording(state).order(step)}: {cause}.")


def _wording(state: State) -> Wording:
    return Wording(state.domain, Names(state.origin))


def _unmet(words: Wording, part: Formula, binding: Binding) -> str:
    """What is so instead of a precondition, as far as it speaks of the step's own arguments."""
    known = [
        Literal(literal.predicate, ground(literal, binding)[1:], not literal.positive)
        for literal in literals(part)
        if all(term in binding or term in words.domain.constants for term in literal.args)
    ]
    if known and (isinstance(part, Literal) or (isinstance(part, Junction) and part.any)):
        return words.statement(all_of(known))
    return f"its condition on {listed(sorted({literal.predicate for literal in literals(part)}))} is not met"
