"""Whether a move did what it should and nothing else, from contacts and every thing's pose before and after."""

import math

from backend.messages.rehearsal import Cause, Failure
from backend.physics.frames import Frame, Z
from backend.physics.moves import Move, Skill
from backend.physics.opening import goal_of
from backend.physics.shapes import Shape
from backend.physics.spots import surfaces_of
from backend.physics.twin import Twin
from backend.physics.watch import Touch, Watch

NUDGE = 0.025  # m: less than this is no harm
TOPPLE = 0.5  # rad
SLIP = 0.02  # m in the hand
FALL = 0.1
AJAR = 0.04  # of a joint's travel, when it counts as shut


class Inspector:
    """Made before the move."""

    def __init__(self, twin: Twin, move: Move) -> None:
        self.twin, self.move = twin, move
        self.frames = {thing: twin.frame(thing) for thing in twin.present()}
        self.rests = {thing: twin.rest(thing) for thing in self.frames}
        self.riders = dict(twin.load.riders) if twin.load else {}

    def failure(self, watch: Watch, jam: Touch | None) -> Failure | None:
        if jam:
            return self._resisted(jam, jam.force)
        harms = [harm for thing in self.frames if thing != self.move.thing and (harm := self._harm(thing, watch))]
        return self._miss(watch) or min(harms, key=lambda harm: harm.time or math.inf, default=None)

    def _miss(self, watch: Watch) -> Failure | None:
        twin, move = self.twin, self.move
        if move.skill is Skill.PICK_UP:
            return None if self._is_held() else self._of_subject(Cause.SLIPPED, watch.first.get(move.thing))
        if move.puts:
            return self._misplaced(watch)
        joint = twin.form(move.thing).joint
        assert joint is not None
        short = abs((twin.joint(move.thing) - goal_of(twin, move)) / joint.travel)
        if short <= (AJAR if move.skill is Skill.CLOSE else 0.15):
            return None
        if watch.strongest and watch.strongest.thing != move.thing and watch.strongest.force > 5:
            return self._resisted(watch.strongest, 0.0)
        return self._of_subject(Cause.SLIPPED, watch.first.get(move.thing))

    def _is_held(self) -> bool:
        twin, load = self.twin, self.twin.load
        if load is None:
            return False
        contacts = twin.engine.getContactPoints(twin.arm.body, twin.bodies[load.thing])
        pressing = {contact[3] for contact in contacts if contact[9] > 0}
        slid = math.dist((twin.arm.hand() @ load.grip).position, twin.frame(load.thing).position)
        return pressing >= set(twin.arm.pads) and slid < SLIP

    def _misplaced(self, watch: Watch) -> Failure | None:
        twin, thing, target = self.twin, self.move.thing, self.move.target
        assert target is not None
        rest, inside = twin.rest(thing), self.move.skill is Skill.PUT_INTO
        there = rest is not None and rest.parent == target and rest.surface in surfaces_of(twin, target, inside)
        upright = twin.frame(thing).axis(Z)[2] > math.cos(TOPPLE) or self.frames[thing].axis(Z)[2] < 0.9
        if there and (upright or not self._can_topple(thing) or (inside and twin.form(target).shape is Shape.CUP)):
            return None
        dropped = watch.dropped
        return self._of_subject(Cause.SLIPPED if dropped else Cause.UNSTABLE, watch.first.get(target))

    def _can_topple(self, thing: str) -> bool:
        return self.twin.form(thing).shape not in (Shape.BALL, Shape.ROD)

    def _of_subject(self, cause: Cause, touch: Touch | None) -> Failure:
        thing = self.move.thing
        point, time = (touch.point, touch.time) if touch else (self.twin.frame(thing).position, self.twin.time)
        return Failure(cause, thing, point, time, self.move.target)

    def _resisted(self, touch: Touch, force: float) -> Failure:
        if self._is_in_subject(touch.thing):
            cause, culprit = Cause.DOES_NOT_FIT, touch.thing
        elif touch.thing == self.move.target and touch.by and self.move.skill is Skill.PUT_INTO:
            cause, culprit = Cause.DOES_NOT_FIT, self.move.thing
        else:
            cause, culprit = Cause.BLOCKED, touch.thing
        return Failure(cause, culprit, touch.point, touch.time, touch.by, force)

    def _is_in_subject(self, thing: str) -> bool:
        rest = self.rests.get(thing)
        shutting = self.move.skill is Skill.CLOSE
        return shutting and rest is not None and rest.parent == self.move.thing and rest.surface.inside

    def _harm(self, thing: str, watch: Watch) -> Failure | None:
        """Being carried along, or jostled inside the same container, is no harm. Being toppled is."""
        twin = self.twin
        if thing in twin.offstage():
            return None
        before, after, was, now = self.frames[thing], twin.frame(thing), self.rests[thing], twin.rest(thing)
        moved = math.dist(before.position, after.position)
        stayed = was is not None and now is not None and was.parent == now.parent
        carried = thing in self.riders or (twin.load is not None and thing in dict(twin.load.riders))
        contained = stayed and was is not None and (was.surface.inside or carried)
        toppled = self._can_topple(thing) and _lean(before, after) > TOPPLE
        if (moved < NUDGE or contained) and not toppled:
            return None
        touch = watch.first.get(thing) or Touch(thing, None, before.position, twin.time, 0.0)
        cause = Cause.STRUCK
        if self._is_in_subject(thing):
            cause = Cause.DOES_NOT_FIT
        elif carried or thing == self.move.target:
            cause = Cause.UNSTABLE
        support = was.parent if was else None
        fell = before.position[2] - after.position[2] > FALL
        return Failure(cause, thing, touch.point, touch.time, touch.by, 0.0, moved, fell, support, toppled)


def _lean(before: Frame, after: Frame) -> float:
    """How far what pointed up has tipped."""
    return math.acos(max(-1.0, min(1.0, (after @ before.inverse()).axis(Z)[2])))
