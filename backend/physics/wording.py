"""Moves, failures and repairs in plain words."""

from backend.messages.body import Grasp
from backend.messages.goal import Goal, atoms
from backend.messages.rehearsal import Cause, Failure
from backend.physics.edits import Clear, Edit, Exclude, Order, Regrasp, Respot, Swap
from backend.physics.moves import Move, Skill
from backend.world.naming import Names

_GRASPS = {Grasp.TOP: "from above", Grasp.SIDE: "from the side"}


def say_move(names: Names, move: Move, grasp: Grasp | None = None) -> str:
    thing = names.of(move.thing)
    if move.skill is None:
        return _sentence(f"{move.action.replace('-door', '').replace('power', 'switch').replace('-', ' ')} {thing}")[
            :-1
        ]
    if move.target:
        on = "on the floor of" if move.target in names.scene.spaces else "on" if move.skill is Skill.PUT_ON else "into"
        return f"Put {thing} {on} {names.of(move.target)}"
    way = grasp or move.grasp
    return f"{move.skill.capitalize()} {thing}" + (f" {_GRASPS[way]}" if way else "")


def say_edit(names: Names, goal: Goal, edit: Edit) -> str:
    match edit:
        case Clear(obstacle):
            return f"Move {names.of(obstacle)} out of the way first."
        case Swap(old, new):
            return f"Use {names.of(new)} instead of {names.of(old)}."
        case Exclude(_, option):
            return f"Do not use {names.of(next(atoms(option)).args[-1])} for “{goal.subgoals[edit.subgoal].label}”."
        case Order(first, second):
            return f"“{goal.subgoals[first].label}” comes before “{goal.subgoals[second].label}”."
        case Regrasp(thing, grasp):
            return f"Grasp {names.of(thing)} {_GRASPS[grasp]}."
        case Respot(thing):
            return f"Put {names.of(thing)} down on another spot."


def say_failure(names: Names, move: Move, failure: Failure) -> str:
    culprit = names.of(failure.culprit)
    if failure.culprit in names.scene.spaces and failure.cause is not Cause.OUT_OF_REACH:
        culprit = f"the floor or a wall of {culprit}"
    stop = f", and the arm stops at {failure.force:.0f} N" if failure.force else ""
    match failure.cause:
        case Cause.STRUCK:
            return _sentence(_struck(names, failure))
        case Cause.BLOCKED:
            return _sentence(f"{culprit} is in the way of {_mover(names, failure)}{stop}")
        case Cause.WRONG_ORDER:
            return _sentence(f"an earlier step leaves {culprit} in the way of {_mover(names, failure)}")
        case Cause.DOES_NOT_FIT:
            hollow = move.target or (move.thing if move.skill is Skill.CLOSE else None)
            where = f"{'on' if move.skill is Skill.PUT_ON else 'in'} {names.of(hollow)}" if hollow else "in the gripper"
            return _sentence(f"{culprit} does not fit {where}{stop}")
        case Cause.UNSTABLE if failure.culprit == move.thing and move.target:
            stays = "upright on" if move.skill is Skill.PUT_ON else "in"
            return _sentence(f"{culprit} does not stay {stays} {names.of(move.target)}")
        case Cause.UNSTABLE:
            return _sentence(f"{culprit} {'falls' if failure.fell else 'tips over or slides away'}")
        case Cause.SLIPPED:
            handle = "the handle of " if move.skill in (Skill.OPEN, Skill.CLOSE) else ""
            return _sentence(f"{handle}{culprit} slips out of the gripper")
        case Cause.OUT_OF_REACH:
            return _sentence(f"the arm cannot reach {culprit}")


def _struck(names: Names, failure: Failure) -> str:
    mover, culprit = _mover(names, failure), names.of(failure.culprit)
    if failure.fell:
        holder = names.scene.things[failure.culprit].parent
        return f"{mover} knocks {culprit} off {names.of(holder) if holder in names.scene.things else 'its place'}"
    if failure.toppled:
        return f"{mover} knocks {culprit} over"
    return f"{mover} pushes {culprit} {failure.moved * 100:.0f} cm"


def _mover(names: Names, failure: Failure) -> str:
    return "the arm" if failure.other is None else names.of(failure.other)


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
