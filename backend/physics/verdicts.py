"""What a finished search means for the operator."""

from collections import Counter

from msgspec.structs import replace

from backend.messages.plan import Plan
from backend.messages.rehearsal import Node, Rehearsal, StepVerdict, Verdict
from backend.physics.edits import Regrasp, Respot, Swap
from backend.physics.experience import learnt
from backend.physics.moves import Move, moves_of
from backend.physics.search import Search, Winner
from backend.physics.tree import TreeNode
from backend.physics.wording import Words
from backend.world.prose import count

NOT_REACHED = "An earlier step failed."
NOT_NEEDED = "The search ended before it got here."


def findings(search: Search, given: Plan, winner: Winner | None) -> Rehearsal:
    words, failed = search.brancher.words, search.first_failure
    nodes = tuple(_node(words, node) for node in search.tree.nodes)
    as_given = _steps(given, [failed if failed and _twins(n, failed) else n for n in search.paths[0]], nodes)
    repaired = winner is not None and bool(winner.branch.edits)
    plan = _settled(winner) if winner and repaired else given
    steps = _marked(_steps(plan, winner.path, nodes), given, winner) if winner and repaired else as_given
    counted = [step for step in steps if step.verdict is not Verdict.NOT_SIMULATED]
    illustrative = bool(counted) and all(step.illustrative for step in counted)
    verdict = _overall(counted, winner, illustrative)
    return Rehearsal(
        verdict,
        _summary(verdict, steps, winner, search, illustrative),
        plan,
        tuple(steps),
        tuple(as_given) if repaired else (),
        illustrative,
        repairs=winner.branch.repairs if winner else (),
        swaps=tuple((e.old, e.new) for e in winner.branch.edits if isinstance(e, Swap)) if winner else (),
        refused=tuple(search.brancher.refused.values()),
        recalled=search.experience.recalled(winner.branch if winner else None, search.site.scene),
        lessons=learnt(winner.branch, search.site.scene) if winner else (),
        confirmation=winner.confirmation if winner else None,
        nodes=nodes,
        first_failure=failed.number if failed else None,
        last=winner.path[-1].number if winner else None,
    )


def _twins(a: TreeNode, b: TreeNode) -> bool:
    """Whether two nodes are the same step, as a node and its run under perturbation are."""
    return a.parent is b.parent and a.move == b.move


def _node(words: Words, node: TreeNode) -> Node:
    parent, result = node.parent.number if node.parent else None, node.result
    label = words.move(node.move, result.attempt.manner.grasp if result else None)
    if result is None:
        return Node(parent, label, node.origin, Verdict.NOT_SIMULATED, NOT_NEEDED, reached=False)
    if result.attempt.skipped:
        return Node(parent, label, node.origin, Verdict.NOT_SIMULATED, result.attempt.skipped)
    if failure := node.diagnosis or result.attempt.failure:
        reason = f"{words.failure(node.move, failure)} {node.remark}".strip()
        return Node(parent, label, node.origin, Verdict.FAILED, reason, failure, result.clip)
    return Node(parent, label, node.origin, Verdict.PASSED, clip=result.clip)


def _settled(winner: Winner) -> Plan:
    """The winning plan, with the grasps and spots that held. Unmeasured geometry changes nothing."""
    steps = list(winner.branch.plan.steps)
    for index, node in zip(winner.branch.moves, winner.path, strict=True):
        if node.result and not node.result.illustrative and (manner := node.result.attempt.manner):
            steps[index] = replace(steps[index], manner=manner if manner.grasp or manner.spot else None)
    return replace(winner.branch.plan, steps=tuple(steps))


def _steps(plan: Plan, path: list[TreeNode], nodes: tuple[Node, ...]) -> list[StepVerdict]:
    steps, stopped = [], False
    for index, tree_node in zip(moves_of(plan.steps), path, strict=True):
        node, result = nodes[tree_node.number], tree_node.result
        if stopped or result is None:
            steps.append(StepVerdict(index, node.label, Verdict.NOT_SIMULATED, NOT_REACHED if stopped else NOT_NEEDED))
            continue
        illustrative = result.illustrative and not result.attempt.skipped
        steps.append(StepVerdict(index, node.label, node.verdict, node.reason, illustrative, tree_node.number))
        stopped = result.failure is not None
    return steps


def _marked(steps: list[StepVerdict], given: Plan, winner: Winner) -> list[StepVerdict]:
    """A step counts as repaired if it is new, is done another way, or is one that had failed."""

    def gist(move: Move) -> tuple[object, ...]:
        return move.skill, move.things

    branch = winner.branch
    known = Counter(gist(move) for move in moves_of(given.steps).values())
    restyled = {edit.thing for edit in branch.edits if isinstance(edit, Regrasp | Respot)}
    mended = {gist(move) for move, _ in branch.met}
    reason = " ".join(repair.change for repair in branch.repairs)
    marked = []
    for step, node in zip(reversed(steps), reversed(winner.path), strict=True):
        known[gist(node.move)] -= 1
        changed = known[gist(node.move)] < 0 or gist(node.move) in mended or node.move.thing in restyled
        repaired = changed and step.verdict is Verdict.PASSED and not step.illustrative
        marked.append(replace(step, verdict=Verdict.REPAIRED, reason=reason) if repaired else step)
    return marked[::-1]


def _overall(counted: list[StepVerdict], winner: Winner | None, illustrative: bool) -> Verdict:
    if winner is None or (illustrative and any(step.verdict is Verdict.FAILED for step in counted)):
        return Verdict.FAILED
    if not counted:
        return Verdict.NOT_SIMULATED
    return Verdict.REPAIRED if winner.branch.edits else Verdict.PASSED


def _summary(
    verdict: Verdict, steps: list[StepVerdict], winner: Winner | None, search: Search, illustrative: bool
) -> str:
    failures = [step for step in steps if step.verdict is Verdict.FAILED]
    if winner is None and not failures:
        return "The search reached its limit before any plan had held."
    if winner is None:
        others = len(search.paths) - 1
        ending = ", and then the search reached its limit" * search.cut_short
        tried = f"I tried {count(others, 'other way')} without success{ending}." if others else ""
        return f"{failures[-1].reason} {tried or 'No change that the instruction allows would help.'}"
    if verdict is Verdict.NOT_SIMULATED:
        return "None of the plan's steps could be simulated."
    if illustrative:
        outcome = failures[0].reason if failures else "Nothing went wrong."
        words = [outcome, _why_illustrative(search)]
    else:
        words = list(dict.fromkeys(part for repair in winner.branch.repairs for part in (repair.reason, repair.change)))
        words.append(f"{'The repaired' if words else 'The'} plan {winner.confirmation or 'passed'}")
        words[-1] += " runs with poses and friction varied." if winner.confirmation else "."
        words += [f"Advice from unmeasured geometry: {step.reason}" for step in failures[:1]]
    if skipped := sum(step.verdict is Verdict.NOT_SIMULATED for step in steps):
        words.append(f"{count(skipped, 'step was', 'steps were')} not simulated.")
    return " ".join(words)


def _why_illustrative(search: Search) -> str:
    if search.site.arm_rooms:
        return "Sizes, positions or the arm here are assumed, so this only advises."
    return f"The scene names no arm, so a {search.tree.twin.arm.model.name} arm is assumed and this only advises."
