"""Memory in the planning tree: remembered repairs make the first branch, and remembered failures are never tried."""

import math
from collections.abc import Iterator, Sequence

from backend.memory import lessons
from backend.messages.goal import Atom, atoms
from backend.messages.memory import Entry, Lesson, Misfit, Obstructs, Precedes, Recalled, Slips
from backend.messages.rehearsal import Origin
from backend.messages.reply import Assumption
from backend.messages.scene import Scene
from backend.physics.branches import Branch, Brancher
from backend.physics.edits import Clear, Edit, Exclude, Order, Regrasp, Swap
from backend.physics.items import Site
from backend.physics.moves import Move, Skill
from backend.physics.priors import other_instances
from backend.physics.reflection import refuges

AS_IT_STOOD = 0.06  # m: an obstacle that has moved further than this may no longer be one
_ORDER = (Misfit, Precedes, Obstructs, Slips)  # each may bring in things that the next is about


class Experience:
    def __init__(self, entries: Sequence[Entry] = ()) -> None:
        self._entries = [entry for kind in _ORDER for entry in entries if isinstance(entry.lesson, kind)]
        self._used: dict[Edit | int, Entry] = {}  # by the edit that it gave, or by its id if it pruned

    def first_branch(
        self, root: Branch, brancher: Brancher, site: Site, assumptions: Sequence[Assumption]
    ) -> Branch | None:
        """The plan with every remembered repair that applies to it."""
        branch = root
        for entry in self._entries:
            reason = str(_recalled(entry, site.scene))
            for edit in _remedies(entry.lesson, branch, site, assumptions):
                if repaired := brancher.branch(branch, edit, Origin.MEMORY, reason):
                    branch, self._used[edit] = repaired, entry
                    break
        return None if branch is root else branch

    def rules_out(self, branch: Branch) -> bool:
        for entry in self._entries:
            if any(_is_known_to_fail(move, entry.lesson) for move in branch.moves.values()):
                self._used[entry.id] = entry
                return True
        return False

    def recalled(self, winner: Branch | None, scene: Scene) -> tuple[Recalled, ...]:
        """The entries that pruned the tree or are in the winning branch, then those whose repair did not hold."""
        held = {e.id for key, e in self._used.items() if isinstance(key, int) or (winner and key in winner.edits)}
        return tuple(
            _recalled(entry, scene)
            if entry.id in held
            else Recalled(f"{entry.text} The repair that this suggests did not hold here.", entry.id, applied=False)
            for entry in {entry.id: entry for entry in self._used.values()}.values()
        )


def learnt(branch: Branch, scene: Scene) -> tuple[Lesson, ...]:
    """What the repairs of a branch that held would teach."""
    return tuple(dict.fromkeys(lesson for edit in branch.edits for lesson in _taught_by(edit, branch, scene)))


def _recalled(entry: Entry, scene: Scene) -> Recalled:
    return Recalled(lessons.described(entry.lesson, scene), entry.id)


def _is_known_to_fail(move: Move, lesson: Lesson) -> bool:
    match lesson:
        case Slips(thing, grasp):
            return (move.skill, move.thing, move.grasp) == (Skill.PICK_UP, thing, grasp)
        case Misfit(thing, holder):
            return move.puts and move.things == (thing, holder)
    return False


def _remedies(lesson: Lesson, branch: Branch, site: Site, assumptions: Sequence[Assumption]) -> Iterator[Edit]:
    moves, steps = branch.moves, branch.plan.steps
    picks = {move.thing: index for index, move in reversed(moves.items()) if move.skill is Skill.PICK_UP}
    match lesson:
        case Slips(thing, grasp) if thing in picks and moves[picks[thing]].grasp is not grasp.other:
            yield Regrasp(thing, grasp.other)
        case Misfit():
            for index, move in moves.items():
                if _is_known_to_fail(move, lesson):
                    yield from other_instances(branch, site, assumptions, steps[index].subgoal, move.things)
        case Precedes(first, second) if picks.get(first, -1) > picks.get(second, math.inf):
            sooner, later = steps[picks[first]].subgoal, steps[picks[second]].subgoal
            if sooner is not None and later is not None and sooner != later:
                yield Order(sooner, later)
        case Obstructs(obstacle, thing, _, skill) if _still_stands(lesson, site):
            hindered = (i for i, move in moves.items() if move.things[-1] == thing and skill in ("", move.skill))
            if (at := next(hindered, None)) is not None and picks.get(obstacle, math.inf) > at:
                yield _clearing(obstacle, at, branch, site)


def _still_stands(lesson: Obstructs, site: Site) -> bool:
    if lesson.obstacle not in site.items or not site.items[lesson.obstacle].is_loose:
        return False
    now = lessons.offset(lesson, site.scene)
    return now is not None and lesson.offset is not None and math.dist(now, lesson.offset) <= AS_IT_STOOD


def _clearing(obstacle: str, at: int, branch: Branch, site: Site) -> Clear:
    served = [step.subgoal for step in branch.plan.steps]
    current = next((subgoal for subgoal in reversed(served[: at + 1]) if subgoal is not None), None)
    pending = frozenset(subgoal for subgoal in (current, *served[at:]) if subgoal is not None)
    reached = frozenset(subgoal for subgoal in served[:at] if subgoal is not None) - pending
    return Clear(obstacle, site.items[obstacle].frame.position, refuges(site, obstacle)[0], pending, reached)


def _taught_by(edit: Edit, branch: Branch, scene: Scene) -> Iterator[Lesson]:
    match edit:
        case Regrasp(thing, grasp) if any(move.thing == thing for move, _ in branch.met):
            yield Slips(thing, grasp.other)
        case Clear(obstacle):
            for move, failure in branch.met:
                if failure.culprit == obstacle and move.things[-1] in scene.things.keys() - {obstacle}:
                    lesson = Obstructs(obstacle, move.things[-1], skill=move.skill or "")
                    yield Obstructs(obstacle, lesson.thing, lessons.offset(lesson, scene), lesson.skill)
        case Swap(old, new, None):
            given_up = (m for m in branch.moves.values() if m.puts and m.target == new)
            yield from (Misfit(move.thing, old) for move in given_up if _failed(move.thing, branch))
        case Exclude(_, option):
            placed = (atom.args for atom in atoms(option) if _is_a_placement(atom))
            yield from (Misfit(thing, holder) for thing, holder in placed if _failed(thing, branch))
        case Order(first, second):
            picks = {branch.plan.steps[i].subgoal: m.thing for i, m in branch.moves.items() if m.skill is Skill.PICK_UP}
            if first in picks and second in picks and picks[first] != picks[second]:
                yield Precedes(picks[first], picks[second])


def _is_a_placement(atom: Atom) -> bool:
    return atom.predicate in ("isInsideOf", "isOntopOf")


def _failed(thing: str, branch: Branch) -> bool:
    """Whether the thing itself was at fault, and not something in its way."""
    return any(failure.culprit == thing for _, failure in branch.met)
