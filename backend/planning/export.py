"""A plan as three PDDL files that any validator can read."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from backend.messages.goal import Goal, atoms
from backend.messages.plan import Plan
from backend.messages.scene import Scene
from backend.planning.domain import domain
from backend.planning.formula import formula_of
from backend.planning.grounding import Grounder
from backend.planning.replay import first, is_lasting, trace
from backend.planning.state import State
from backend.planning.writer import (
    Symbols,
    absentees,
    action_text,
    closure,
    declarations,
    document,
    facts,
    form,
    objects,
    section,
)


class Pddl(Struct, frozen=True):
    domain: str
    problem: str
    plan: str


def export(scene: Scene, plan: Plan, *, whole: bool = False) -> Pddl:
    """The problem has every place, and the things that bear on the plan; with `whole`, every thing."""
    start = State(scene, domain())
    symbols, goal = Symbols(start.domain), plan.goal
    conditions = [subgoal.condition for subgoal in goal.subgoals] + [rule.condition for rule in goal.constraints]
    named = [arg for condition in conditions for atom in atoms(condition) for arg in atom.args]
    handled = [arg for step in plan.steps for arg in step.args if start.is_thing(arg)]
    lifted = [step.args[-1] for step in plan.steps if step.action.startswith("pick-")]
    own = [arg for key in sorted(scene.extra) for arg in key[1:]]
    things = scene.things if whole else (*handled, *(x for load in lifted for x in start.contents(load)), *own)
    entities = closure(start, (*scene.spaces, *scene.portals, *named, *things))
    absent = absentees(start, map(formula_of, conditions), symbols)
    constraints = list(_constraints(goal, trace(start, plan.steps), symbols))
    ends = [symbols.formula(formula_of(s.condition)) for i, s in enumerate(goal.subgoals) if is_lasting(goal, i)]
    problem = [
        "  (:domain forethought)",
        section(":objects", objects(start, entities, symbols) + absent),
        section(":init", ["(= (total-cost) 0)", *map(symbols.atom, facts(start, entities))]),
        section(":goal (and", ends) + ")",
        *([section(":constraints (and", constraints) + ")"] if constraints else []),
        "  (:metric minimize (total-cost))",
    ]
    actions = map(action_text, start.domain.actions.values())
    return Pddl(
        document("(domain forethought)", [*declarations(start.domain, " :constraints"), *actions]),
        document("(problem request)", problem),
        "".join(f"{symbols.step(step)}\n" for step in plan.steps) + f"; cost = {plan.cost}\n",
    )


def _constraints(goal: Goal, history: Sequence[State], symbols: Symbols) -> Iterator[str]:
    for constraint in goal.constraints:
        formula = formula_of(constraint.condition)
        if Grounder(history[0]).holds(formula):
            yield form("always", symbols.formula(formula))
        else:  # PDDL's `always` includes the start: this says that, once kept, it is never broken again
            yield form("at-most-once", symbols.formula(formula.negated()))
    formulas = [formula_of(subgoal.condition) for subgoal in goal.subgoals]
    ordered = {i for index, subgoal in enumerate(goal.subgoals) if subgoal.after for i in (index, *subgoal.after)}
    moments = {index: first(formulas[index], history) or 0 for index in ordered}
    for index, subgoal in enumerate(goal.subgoals):
        text = symbols.formula(formulas[index])
        if not is_lasting(goal, index):
            yield form("sometime", text)
        for earlier in subgoal.after:
            if moments[earlier] < moments[index]:  # PDDL has no word for a later state that also held earlier
                yield form("sometime-before", text, symbols.formula(formulas[earlier]))
