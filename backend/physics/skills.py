"""Perform one move in a twin, and say how it went."""

from collections.abc import Callable

from msgspec import Struct

from backend.messages.body import Grasp, Manner
from backend.messages.rehearsal import Cause, Failure
from backend.physics.inspection import Inspector
from backend.physics.motion import Obstructed
from backend.physics.moves import Move, Skill
from backend.physics.opening import Pull, plan_pull
from backend.physics.picking import Pick, can_grip, plan_pick
from backend.physics.placing import NoRoom, Put, plan_put
from backend.physics.twin import Twin
from backend.physics.watch import Jammed, watching

_PLANNERS: dict[Skill, Callable[[Twin, Move], Pick | Put | Pull]] = {
    Skill.PICK_UP: plan_pick,
    Skill.PUT_ON: plan_put,
    Skill.PUT_INTO: plan_put,
    Skill.OPEN: plan_pull,
    Skill.CLOSE: plan_pull,
}


class Attempt(Struct, frozen=True):
    failure: Failure | None = None
    manner: Manner = Manner()
    skipped: str = ""  # why it was not simulated


def why_not(twin: Twin, move: Move) -> str:
    """Why the twin cannot simulate a move; empty if it can."""
    if move.skill is None:
        return f"The twin has no skill for {'room doors' if move.thing in twin.site.scene.portals else 'this'}."
    if len(move.hands) > 1:
        return "It takes two hands, and the twin has one arm."
    if move.things[-1] not in twin.items or twin.place_of(move.things[-1]) not in twin.items:
        return "The twin has no model of doorways and stairs."
    if {*move.things} & twin.offstage() - ({move.thing} if move.puts else set()):
        return "An earlier step that was not simulated leaves its place unknown."
    item = twin.items[move.thing]
    if move.skill in (Skill.OPEN, Skill.CLOSE):
        return "" if item.form.joint else "The twin has no model of how it opens."
    if not item.is_loose:
        return "The twin cannot lift what hangs on a wall, or has a door or drawer of its own."
    if not can_grip(twin, move.thing, Grasp.TOP) and not twin.site.decides(
        twin.place_of(move.things[-1]), [move.thing]
    ):
        return f"It is too wide for the {twin.arm.model.name}'s gripper, but its size or the arm is only assumed."
    if move.target and not twin.form(move.target).surfaces:
        return "The twin knows no level surface there."
    return ""


def perform(twin: Twin, move: Move) -> Attempt:
    if skipped := why_not(twin, move):
        return Attempt(skipped=skipped)
    assert move.skill is not None
    try:
        motion = _PLANNERS[move.skill](twin, move)
    except Obstructed as obstruction:
        if obstruction.thing not in twin.loose and not twin.site.decides(twin.place_of(move.things[-1]), move.things):
            return Attempt(skipped="No clear motion was found, but the arm or the geometry is only assumed.")
        return Attempt(_foreseen(twin, move, obstruction))
    except NoRoom:
        return Attempt(_no_room(twin, move))
    twin.rest_the_distant()
    inspector, jam = Inspector(twin, move), None
    with watching(twin, move.thing) as watch:
        try:
            motion.run(twin)
            twin.settle()
        except Jammed as jammed:
            jam = jammed.touch
    if jam:
        _yield(twin)
    return Attempt(inspector.failure(watch, jam), motion.manner)


def _yield(twin: Twin) -> None:
    """Stop pushing, and let go of a handle."""
    twin.arm.drive(twin.arm.posture())
    if twin.load is None:
        twin.arm.grip(twin.arm.gripper.span / 2)
    twin.run(0.3)


def _foreseen(twin: Twin, move: Move, obstruction: Obstructed) -> Failure:
    """The failure of a move for which no clear motion was found."""
    if move.skill is Skill.PICK_UP and not can_grip(twin, move.thing, *Grasp):
        return Failure(Cause.DOES_NOT_FIT, move.thing, twin.frame(move.thing).position)
    if obstruction.thing in (None, move.thing):
        entity = move.target or move.thing
        return Failure(Cause.OUT_OF_REACH, entity, twin.frame(entity).position)
    assert obstruction.thing is not None
    if obstruction.by_load and obstruction.thing == move.target and move.skill is Skill.PUT_INTO:
        return Failure(Cause.DOES_NOT_FIT, move.thing, obstruction.point, other=move.target)
    return Failure(
        Cause.BLOCKED, obstruction.thing, obstruction.point, other=move.thing if obstruction.by_load else None
    )


def _no_room(twin: Twin, move: Move) -> Failure:
    """Blames the largest thing that takes up the room, if there is one."""
    assert move.target is not None
    there = [t for t in twin.present() if t != move.thing and (rest := twin.rest(t)) and rest.parent == move.target]
    if not there:
        return Failure(Cause.DOES_NOT_FIT, move.thing, twin.frame(move.target).position, other=move.target)
    largest = max(there, key=lambda thing: twin.form(thing).size[0] * twin.form(thing).size[1])
    return Failure(Cause.BLOCKED, largest, twin.frame(largest).position, other=move.thing)
