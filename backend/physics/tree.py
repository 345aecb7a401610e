"""The planning tree. Branches that begin alike share nodes, and each node is simulated once, from a saved state."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from backend.messages.rehearsal import Clip, Failure, Origin
from backend.physics.moves import Move
from backend.physics.recording import recording
from backend.physics.skills import Attempt, perform
from backend.physics.staging import assume_done
from backend.physics.twin import State, Twin


@dataclass(frozen=True)
class Result:
    attempt: Attempt
    illustrative: bool
    after: State
    clip: Clip | None

    @property
    def failure(self) -> Failure | None:
        """What rules the branch out. A failure in unmeasured geometry only advises."""
        return None if self.illustrative else self.attempt.failure


@dataclass(eq=False)
class TreeNode:
    number: int
    parent: "TreeNode | None"
    move: Move
    origin: Origin
    result: Result | None = None
    diagnosis: Failure | None = None  # the failure, seen in the light of the steps before it
    remark: str = ""
    children: dict[Move, "TreeNode"] = field(default_factory=dict)


def simulate(twin: Twin, move: Move) -> Result:
    """Make a move from the twin's present state. After one that cannot count, carry on as if it had worked."""
    before, known = twin.save(), [thing for thing in move.things if thing in twin.items]
    place = twin.place_of(known[-1]) if known else ""
    with recording(twin) as recorder:
        attempt = perform(twin, move)
        clip = None if attempt.skipped else recorder.clip()
    illustrative = not twin.site.decides(place, [*known, attempt.failure.culprit] if attempt.failure else known)
    if attempt.skipped or (attempt.failure and illustrative):
        twin.restore(before)
        if attempt.manner.grasp and not move.grasp:  # a preview has no branches, so it tries the other grasp here
            return simulate(twin, replace(move, grasp=attempt.manner.grasp.other))
        assume_done(twin, move)
    return Result(attempt, illustrative, twin.save(), clip)


class Tree:
    def __init__(self, twin: Twin) -> None:
        self.twin, self.start = twin, twin.save()
        self.nodes: list[TreeNode] = []
        self.simulated = 0
        self._first: dict[Move, TreeNode] = {}
        self._present = self.start  # the state that the twin is in

    def add(self, moves: Sequence[Move], origin: Origin) -> list[TreeNode]:
        """The nodes of a branch, merged with those that are there."""
        path: list[TreeNode] = []
        for move in moves:
            parent = path[-1] if path else None
            siblings = parent.children if parent else self._first
            if move not in siblings:
                siblings[move] = self.graft(parent, move, origin)
            path.append(siblings[move])
        return path

    def graft(self, parent: TreeNode | None, move: Move, origin: Origin) -> TreeNode:
        """A node that no other branch will share."""
        self.nodes.append(TreeNode(len(self.nodes), parent, move, origin))
        return self.nodes[-1]

    def before(self, node: TreeNode) -> State:
        return self.result(node.parent).after if node.parent else self.start

    def result(self, node: TreeNode) -> Result:
        if node.result is None:
            self.go_to(self.before(node))
            node.result = simulate(self.twin, node.move)
            self._present = node.result.after
            self.simulated += 1
        return node.result

    def go_to(self, state: State) -> None:
        if state is not self._present:
            self.twin.restore(state)
            self._present = state
