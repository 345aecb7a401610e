"""Breadth-first search of the planning tree (Embodied Tree of Thoughts, arXiv 2512.08188).

Branches are taken in generations, by how many changes they make to the plan, and each generation is advanced a step at
a time. So the plan as given is never changed without need, and the first branch to hold is the shortest of those that
change least. A branch that would meet a known failure again waits until nothing else is left.
"""

import heapq
import itertools
import math
from collections.abc import Callable, Sequence
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from backend.messages.rehearsal import Confirmation, Failure, Origin
from backend.messages.reply import Assumption
from backend.physics.branches import Branch, Brancher
from backend.physics.confirmation import TRIALS, confirm
from backend.physics.dead_ends import DeadEnds
from backend.physics.edits import Edit
from backend.physics.experience import Experience
from backend.physics.moves import Move
from backend.physics.priors import prior_branches
from backend.physics.reflection import Done, Setback, diagnosed, remedies
from backend.physics.tree import Result, Tree, TreeNode

MOST_CHANGES = 6
MOST_STEPS = 200  # simulated, beyond those of the plan as given
MOST_CONFIRMATIONS = 8
SAME_PLACE = 0.04  # m: a failure this close to an earlier one of its kind is that one again


class Options(Struct, frozen=True):
    priors: bool = True
    reflection: bool = True
    confirm: bool = True


class Adviser(Protocol):
    tokens: int
    notes: list[str]

    def advise(self, tree: Tree, setback: Setback, result: Result) -> list[tuple[Edit, str]]:
        """More changes to try, each with its reason."""


class Winner(Struct, frozen=True):
    branch: Branch
    path: list[TreeNode]
    confirmation: Confirmation | None


class Search:
    def __init__(
        self,
        tree: Tree,
        brancher: Brancher,
        assumptions: Sequence[Assumption],
        options: Options,
        report: Callable[[str], None],
        adviser: Adviser | None = None,
        experience: Experience | None = None,
    ) -> None:
        self.experience = experience or Experience()
        self.tree, self.brancher, self.site = tree, brancher, tree.twin.site
        self.assumptions, self.options, self.report, self.adviser = assumptions, options, report, adviser
        self.paths: list[list[TreeNode]] = []  # of every branch, the given plan's first
        self.first_failure: TreeNode | None = None
        self.cut_short = False
        self._queue: list[tuple[int, int, int, Branch, list[TreeNode]]] = []
        self._order = itertools.count()
        self._ends: set[TreeNode] = set()
        self._dead_ends = DeadEnds()
        self._confirmations = 0

    def run(self, root: Branch) -> Winner | None:
        self._offer(root)
        self._offer(self.experience.first_branch(root, self.brancher, self.site, self.assumptions))
        budget = len(self.paths[0]) + MOST_STEPS
        while self._queue:
            if self.tree.simulated >= budget or self._confirmations >= MOST_CONFIRMATIONS:
                self.cut_short = True
                break
            changes, depth, _, branch, path = heapq.heappop(self._queue)
            if depth == 0 and changes <= MOST_CHANGES and self._dead_ends.lie_ahead([n.move for n in path]):
                heapq.heappush(self._queue, (changes + MOST_CHANGES + 1, 0, next(self._order), branch, path))
                continue
            while depth + 1 < len(path) and (known := path[depth].result) and not known.failure:
                depth += 1  # what other branches have been through costs nothing
            if path[depth].result is None:
                self.report(f"Trying: {self.brancher.words.move(path[depth].move)}")
            if self.tree.result(path[depth]).failure:
                self._learn(branch, path[: depth + 1])
            elif depth + 1 < len(path):
                heapq.heappush(self._queue, (changes, depth + 1, next(self._order), branch, path))
            elif winner := self._confirm(branch, path):
                return winner
        return None

    def _offer(self, branch: Branch | None) -> None:
        """A branch is dropped if it handles something that the twin lacks, or repeats another."""
        if branch is None or len(branch.edits) > MOST_CHANGES:
            return
        moves = list(branch.moves.values())
        lacking = (thing not in self.site.items for move in moves if move.skill for thing in move.things)
        if branch.edits and (not moves or any(lacking)):
            return
        if branch.edits and self.experience.rules_out(branch):
            return
        path = self.tree.add(moves, branch.origin)
        if path[-1] not in self._ends:
            self._ends.add(path[-1])
            self.paths.append(path)
            rank = -1 if branch.origin is Origin.MEMORY else len(branch.edits)
            heapq.heappush(self._queue, (rank, 0, next(self._order), branch, path))

    def _confirm(self, branch: Branch, path: list[TreeNode]) -> Winner | None:
        results = [self.tree.result(node) for node in path]
        if not self.options.confirm or all(result.illustrative or result.attempt.skipped for result in results):
            return Winner(branch, path, None)
        self._confirmations += 1
        # What is confirmed is what will run: a repair fixes its grasps and spots; a plan that passed stays as it is.
        moves = [settled(n.move, result) if branch.edits else n.move for n, result in zip(path, results, strict=True)]
        confirmed = confirm(self.site, moves, lambda n: self.report(f"Confirming: {n} of {TRIALS}"))
        if confirmed.holds:
            return Winner(branch, path, confirmed.confirmation)
        assert confirmed.setback is not None
        index, result = confirmed.setback
        shaky = self.tree.graft(path[index].parent, path[index].move, branch.origin)
        shaky.result = result
        shaky.remark = f"With poses and friction varied, the branch {confirmed.confirmation} runs."
        self._learn(branch, [*path[:index], shaky])
        return None

    def _learn(self, branch: Branch, path: list[TreeNode]) -> None:
        """Grow the tree from the failure at the end of `path`."""
        setback = self._setback(branch, path)
        move, failure, result = path[-1].move, setback.failure, self.tree.result(path[-1])
        self._dead_ends.add([node.move for node in path], failure)
        if any(_same(move, failure, *earlier) for earlier in branch.met):
            return
        parent = replace(branch, met=(*branch.met, (move, failure)))
        reason = self.brancher.words.failure(move, failure)
        if self.first_failure is None and not branch.edits:
            self.first_failure = path[-1]
            if self.options.priors:
                for prior in prior_branches(parent, self.brancher, self.site, self.assumptions, reason):
                    self._offer(prior)
        if self.options.reflection:
            for edit in remedies(setback, self.site, self.assumptions):
                self._offer(self.brancher.branch(parent, edit, Origin.REFLECTIVE, reason))
        for edit, advice in self.adviser.advise(self.tree, setback, result) if self.adviser else ():
            self._offer(self.brancher.branch(parent, edit, Origin.MODEL, f"{reason} {advice}"))

    def _setback(self, branch: Branch, path: list[TreeNode]) -> Setback:
        done, subgoal = [], None
        for step, node in zip(branch.moves, path, strict=False):
            # A step that only tidies up counts towards the subgoal before it.
            subgoal = served if (served := branch.plan.steps[step].subgoal) is not None else subgoal
            done.append(Done(step, subgoal, node.move, self.tree.result(node).attempt.manner))
        failure = self.tree.result(path[-1]).failure
        assert failure is not None
        setback = diagnosed(Setback(branch, tuple(done), failure, self.tree.before(path[-1])))
        path[-1].diagnosis = setback.failure
        return setback


def settled(move: Move, result: Result) -> Move:
    """The move with the grasp or spot that it was found to work with."""
    manner = result.attempt.manner
    return move if result.illustrative else replace(move, grasp=manner.grasp, spot=manner.spot, shunned=())


def _same(move: Move, failure: Failure, earlier_move: Move, earlier: Failure) -> bool:
    alike = (move.skill, move.things, failure.cause, failure.culprit)
    if alike != (earlier_move.skill, earlier_move.things, earlier.cause, earlier.culprit):
        return False
    return math.dist(failure.point, earlier.point) < SAME_PLACE
