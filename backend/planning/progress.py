"""What is left to do when a run stops part of the way through."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from backend.messages.goal import Goal, Subgoal, atoms
from backend.messages.plan import Plan
from backend.messages.scene import Scene
from backend.planning.conflict import only
from backend.planning.domain import domain
from backend.planning.formula import condition_of, fact
from backend.planning.replay import is_lasting, reached, trace
from backend.planning.state import State
from backend.world.naming import Names

VERBS = {"isOpen": "Close", "isSwitchedOn": "Switch off"}


def remaining(scene: Scene, plan: Plan, done: int) -> Goal:
    """The goal after the first `done` steps of a plan that started in `scene`.

    Passing subgoals that were reached are dropped. A process counts as done only once the step after its wait is.
    What the run has opened or switched on, and was going to put back, is added, as is what it has borrowed.
    """
    goal, history = plan.goal, trace(State(scene, domain()), plan.steps)
    moments = reached(goal, history[: done + 1], range(len(goal.subgoals)))
    met = {i for i, moment in moments.items() if moment is not None and not (goal.subgoals[i].wait and moment == done)}
    subgoals = tuple(
        replace(subgoal, after=() if index in met else tuple(i for i in subgoal.after if i not in met))
        for index, subgoal in enumerate(goal.subgoals)
    )
    left = [index for index in range(len(subgoals)) if index not in met or is_lasting(goal, index)]
    rest = only(Goal(subgoals, goal.constraints), left, range(len(goal.constraints)))
    return Goal((*rest.subgoals, *_loose_ends(rest, history, done)), rest.constraints)


def _loose_ends(goal: Goal, history: Sequence[State], done: int) -> Iterator[Subgoal]:
    start, now, end = history[0], history[done], history[-1]
    names = Names(start.origin)
    lasting = [subgoal for index, subgoal in enumerate(goal.subgoals) if is_lasting(goal, index)]
    settled = {(atom.predicate, *atom.args) for subgoal in lasting for atom in atoms(subgoal.condition)}
    for thing in now.changed:
        for predicate, verb in VERBS.items():
            key = (predicate, thing)
            disturbed = now.holds(key) and not all(state.holds(key) for state in history[:done])
            if disturbed and not end.holds(key) and key not in settled:
                yield Subgoal(condition_of(fact(*key).negated()), f"{verb} {names.of(thing)}")
        spot = end.spot(thing)
        if spot and spot == start.spot(thing) != now.spot(thing) and not any(thing in key[1:] for key in settled):
            yield Subgoal(condition_of(spot), f"Put {names.of(thing)} back")
