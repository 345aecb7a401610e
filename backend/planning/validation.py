"""Whether a goal can be planned for at all. An id that the scene lacks is no fault here: it is a reason for no plan."""

from backend.messages.errors import InputError
from backend.messages.goal import Atom, Goal, atoms
from backend.planning.domain import built_in
from backend.planning.formula import conjuncts, formula_of
from backend.planning.state import State

MOST_PARTS = 400
ACHIEVABLE = ("isInSpace", "carries")  # of the built-in derived predicates; the others serve preconditions


def validate(start: State, goal: Goal) -> None:
    parts = sum(len(conjuncts(formula_of(subgoal.condition))) for subgoal in goal.subgoals)
    if parts > MOST_PARTS:
        raise InputError(f"That asks for {parts} things at once, and one plan does at most {MOST_PARTS}.")
    for index, subgoal in enumerate(goal.subgoals):
        if not all(0 <= earlier < len(goal.subgoals) for earlier in subgoal.after):
            raise InputError(f"Subgoal {index} comes after {subgoal.after}, of {len(goal.subgoals)} subgoals.")
        for atom in atoms(subgoal.condition):
            _check(start, atom)
            if atom.predicate in built_in().derived and atom.predicate not in ACHIEVABLE:
                raise InputError(f"“{atom.predicate}” can be used in a constraint, but not in a subgoal.")
    for constraint in goal.constraints:
        for atom in atoms(constraint.condition):
            _check(start, atom)


def _check(start: State, atom: Atom) -> None:
    predicates = start.domain.predicates
    if atom.predicate not in predicates:
        raise InputError(f"There is no predicate “{atom.predicate}”; there are {', '.join(predicates)}.")
    types = [parameter.type for parameter in predicates[atom.predicate].parameters]
    fitting = (start.is_a(arg, kind) or not start.kind(arg) for arg, kind in zip(atom.args, types, strict=False))
    if len(types) != len(atom.args) or not all(fitting):
        raise InputError(f"“{atom.predicate}” is about ({', '.join(types)}), not ({', '.join(atom.args)}).")
