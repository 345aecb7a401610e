"""Reflective branching: from a failure's cause to the changes that may cure it. Nothing here knows a thing by name."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from backend.messages.body import Manner
from backend.messages.goal import Atom, atoms
from backend.messages.rehearsal import Cause, Failure
from backend.messages.reply import Assumption
from backend.messages.scene import Affordance, Placement
from backend.physics.branches import Branch
from backend.physics.edits import Clear, Edit, Lower, Order, Regrasp, Respot, Swap
from backend.physics.items import Site
from backend.physics.moves import Move, Skill
from backend.physics.priors import other_instances
from backend.physics.twin import State


class Done(Struct, frozen=True):
    """A move of a branch, as it was simulated."""

    step: int
    subgoal: int | None
    move: Move
    manner: Manner


class Setback(Struct, frozen=True):
    """A branch that failed at the last of `done`."""

    branch: Branch
    done: tuple[Done, ...]
    failure: Failure
    before: State

    @property
    def last(self) -> Done:
        return self.done[-1]

    @property
    def pending(self) -> frozenset[int]:
        """The subgoals that still had steps to go."""
        later = {step.subgoal for step in self.branch.plan.steps[self.last.step :]} | {self.last.subgoal}
        return frozenset(subgoal for subgoal in later if subgoal is not None)

    def handling(self, thing: str) -> Done | None:
        """The latest earlier move that put the thing where it was, or opened it."""
        earlier = reversed(self.done[:-1])
        return next((d for d in earlier if d.move.thing == thing and d.move.skill is not Skill.PICK_UP), None)


def diagnosed(setback: Setback) -> Setback:
    """What is in the way only because the plan put it there, for another subgoal, is a matter of order."""
    failure = setback.failure
    if failure.cause in (Cause.BLOCKED, Cause.STRUCK) and failure.culprit not in setback.last.move.things:
        cause = setback.handling(failure.culprit)
        if cause and cause.subgoal != setback.last.subgoal and not _clears(setback.branch, cause):
            return replace(setback, failure=replace(failure, cause=Cause.WRONG_ORDER))
    return setback


def remedies(setback: Setback, site: Site, assumptions: Sequence[Assumption]) -> list[Edit]:
    """Changes that deal with the culprit come before other ways to make the failed move."""
    edits: list[Edit] = []
    if setback.failure.culprit not in setback.last.move.things:
        edits += _for_culprit(setback, site, assumptions)
    edits += _other_ways(setback, setback.last, site, assumptions)
    edits += _to_the_floor(setback, site)
    return list(dict.fromkeys(edits))


def _for_culprit(setback: Setback, site: Site, assumptions: Sequence[Assumption]) -> Iterator[Edit]:
    culprit, failed = setback.failure.culprit, setback.last.subgoal
    if cause := setback.handling(culprit):
        if cause.subgoal is not None and failed not in (None, cause.subgoal) and not _clears(setback.branch, cause):
            assert failed is not None
            yield Order(failed, cause.subgoal)
        if cause.manner.spot and setback.failure.cause is not Cause.DOES_NOT_FIT:
            yield Respot(culprit, cause.manner.spot)
        yield from other_instances(setback.branch, site, assumptions, cause.subgoal, cause.move.things)
    elif clearing := clear(setback, site, culprit):
        yield clearing


def clear(setback: Setback, site: Site, obstacle: str) -> Clear | None:
    if not site.items[obstacle].is_loose:
        return None
    onto = refuges(site, obstacle)[0]
    reached = frozenset(done.subgoal for done in setback.done if done.subgoal is not None) - setback.pending
    return Clear(obstacle, setback.before.frames[obstacle].position, onto, setback.pending, reached)


def _other_ways(setback: Setback, done: Done, site: Site, assumptions: Sequence[Assumption]) -> Iterator[Edit]:
    move, cause = done.move, setback.failure.cause
    yield from other_instances(setback.branch, site, assumptions, done.subgoal, move.things)
    if move.puts and done.manner.spot and cause is not Cause.SLIPPED:
        yield Respot(move.thing, done.manner.spot)
    picks = (d for d in reversed(setback.done) if d.move.skill is Skill.PICK_UP and d.move.thing == move.thing)
    regrasped = any(isinstance(edit, Regrasp) and edit.thing == move.thing for edit in setback.branch.edits)
    # Without a grasp in its manner, both were planned for and neither could be made.
    if (pick := next(picks, None)) and pick.manner.grasp and not regrasped:
        yield Regrasp(move.thing, pick.manner.grasp.other)
    if move.target and _clears(setback.branch, done):
        tried = {move.target, *(edit.old for edit in setback.branch.edits if isinstance(edit, Swap))}
        spare = [other for other in refuges(site, move.thing) if other not in tried and other in site.scene.things]
        if move.target in site.scene.things:
            yield from (Swap(move.target, other, done.subgoal) for other in spare[:2])


def _to_the_floor(setback: Setback, site: Site) -> Iterator[Edit]:
    """Where only the room was asked for, the surface was the planner's choice."""
    move, subgoal = setback.last.move, setback.last.subgoal
    if move.puts and move.target and move.target in site.scene.things and subgoal is not None:
        room = site.scene.place_of(move.target)
        if Atom("isInSpace", (move.thing, room)) in atoms(setback.branch.plan.goal.subgoals[subgoal].condition):
            yield Lower(subgoal, move.thing, room)


def _clears(branch: Branch, done: Done) -> bool:
    """Whether a move only serves to get an obstacle out of the way."""
    cleared = any(isinstance(edit, Clear) and edit.obstacle == done.move.thing for edit in branch.edits)
    return cleared and done.subgoal is not None and not branch.plan.goal.subgoals[done.subgoal].lasting


def refuges(site: Site, obstacle: str) -> list[str]:
    """Where an obstacle might go: the furniture under it, then other furniture that is near, then the floor."""
    scene, item = site.scene, site.items[obstacle]
    room, under = scene.place_of(obstacle), [holder.id for holder in scene.holders(obstacle)]
    furniture = [
        other
        for other in site.items.values()
        if (thing := scene.things.get(other.id))
        and Affordance.SUPPORT in thing.affordances
        and thing.placement is not Placement.INSIDE
        and other.measured
        and not other.is_loose
        and scene.place_of(other.id) == room
    ]

    def rank(other: str) -> tuple[bool, bool, float]:
        offset = site.items[other].frame.inverse().point(item.frame.position)
        return other not in under, site.items[other].form.joint is not None, abs(offset[0]) + abs(offset[1])

    if scene.things[obstacle].placement is Placement.FLOOR:
        return [room]
    return [*sorted((other.id for other in furniture), key=rank), room]
