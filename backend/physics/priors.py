"""Prior branching: the other plans that the instruction allows, by instance, order and grasp."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from backend.messages.goal import And, Condition, Or, atoms
from backend.messages.rehearsal import Origin
from backend.messages.reply import Assumption
from backend.physics.branches import Branch, Brancher, earlier_than
from backend.physics.edits import Edit, Exclude, Order, Regrasp, Swap
from backend.physics.grasps import preferred
from backend.physics.items import Site
from backend.physics.moves import Skill

MOST_INSTANCES = 3  # alternatives tried for one open choice
MOST_PRIORS = 16


def prior_branches(
    root: Branch, brancher: Brancher, site: Site, assumptions: Sequence[Assumption], reason: str
) -> list[Branch]:
    """Those with the fewest changes first: another goal, another grasp, then both."""

    def grown(parent: Branch, edits: Iterator[Edit]) -> Iterator[Branch]:
        return filter(None, (brancher.branch(parent, edit, Origin.PRIOR, reason) for edit in edits))

    others = list(islice(grown(root, _other_goals(root, site, assumptions)), MOST_PRIORS // 2))
    regrasped = (branch for parent in (root, *others) for branch in grown(parent, other_grasps(parent, site)))
    return [*others, *islice(regrasped, MOST_PRIORS - len(others))]


def _other_goals(root: Branch, site: Site, assumptions: Sequence[Assumption]) -> Iterator[Edit]:
    moves = [(root.plan.steps[index].subgoal, move) for index, move in root.moves.items()]
    choices = (edit for goal, move in moves for edit in other_instances(root, site, assumptions, goal, move.things))
    yield from dict.fromkeys(choices)
    served = list(dict.fromkeys(subgoal for subgoal, _ in moves if subgoal is not None))
    for first, second in pairwise(served):
        if first not in earlier_than(root.plan.goal, second):
            yield Order(second, first)


def other_instances(
    branch: Branch, site: Site, assumptions: Sequence[Assumption], subgoal: int | None, things: Sequence[str]
) -> Iterator[Edit]:
    """Ways to do without one of `things`. Only what the operator's words left open is changed."""
    goal = branch.plan.goal
    named = {arg for part in goal.subgoals for atom in atoms(part.condition) for arg in atom.args}
    tried = {edit.old for edit in branch.edits if isinstance(edit, Swap)}
    for assumption in assumptions:
        if not assumption.picked and (thing := _in_use(assumption, branch)) in things and thing in named:
            spare = (other for other in assumption.alternatives if other in site.handled and other not in named | tried)
            yield from (Swap(thing, other) for other in spare)
    if subgoal is not None:
        for choice in choices_in(goal.subgoals[subgoal].condition):
            using = [option for option in choice.parts if {*things} <= {a for atom in atoms(option) for a in atom.args}]
            if len(using) == 1:
                yield Exclude(subgoal, using[0])


def _in_use(assumption: Assumption, branch: Branch) -> str:
    """What stands for an open choice in this branch. Its alternatives may be in the goal too, named outright."""
    thing = assumption.chosen
    for edit in branch.edits:
        if isinstance(edit, Swap) and edit.subgoal is None and edit.old == thing:
            thing = edit.new
    return thing


def choices_in(condition: Condition) -> Iterator[Or]:
    match condition:
        case Or(parts) if len(parts) > 1:
            yield condition
        case And(parts):
            for part in parts:
                yield from choices_in(part)


def other_grasps(branch: Branch, site: Site) -> Iterator[Edit]:
    picks = {move.thing: move.grasp for move in branch.moves.values() if move.skill is Skill.PICK_UP}
    for thing, grasp in picks.items():
        if (item := site.items.get(thing)) and item.measured:
            yield Regrasp(thing, (grasp or preferred(item.form)[0]).other)
