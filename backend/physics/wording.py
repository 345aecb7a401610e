"""Moves, failures and repairs in plain words."""

from backend.messages.body import Grasp
from backend.messages.goal import Goal, atoms
from backend.messages.rehearsal import Cause, Failure
from backend.messages.scene import Scene
from backend.physics.edits import Clear, Edit, Exclude, Lower, Order, Regrasp, Respot, Swap
from backend.physics.moves import Move, Skill
from backend.planning.explain import say
from backend.world.naming import Names
from backend.world.prose import sentence

_GRASPS = {Grasp.TOP: "from above", Grasp.SIDE: "from the side"}


class Words:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.name = scene, Names(scene).of

    def move(self, move: Move, grasp: Grasp | None = None) -> str:
        thing = self.name(move.thing)
        if move.skill is None:
            assert move.step
            return say(Names(self.scene), move.step)
        if move.target:
            on = "on the floor of" if move.target in self.scene.spaces else move.skill.removeprefix("put ")
            return f"Put {thing} {on} {self.name(move.target)}"
        way = grasp or move.grasp
        return f"{move.skill.capitalize()} {thing}" + (f" {_GRASPS[way]}" if way else "")

    def edit(self, goal: Goal, edit: Edit) -> str:
        match edit:
            case Clear(obstacle):
                return f"Move {self.name(obstacle)} out of the way first."
            case Swap(old, new):
                return f"Use {self.name(new)} instead of {self.name(old)}."
            case Exclude(_, option):
                *things, last = map(self.name, next(atoms(option)).args)
                return f"Do not use {last}" + (f" for {things[0]}." if things else ".")
            case Lower(_, thing):
                return f"Put {self.name(thing)} on the floor instead."
            case Order(first, second):
                return f"Do “{goal.subgoals[first].label}” before “{goal.subgoals[second].label}”."
            case Regrasp(thing, grasp):
                return f"Grasp {self.name(thing)} {_GRASPS[grasp]}."
            case Respot(thing):
                return f"Put {self.name(thing)} down on another spot."

    def failure(self, move: Move, failure: Failure) -> str:
        stop = f", and the arm stops at {failure.force:.0f} N" if failure.force else ""
        return sentence(self._trouble(move, failure) + stop)

    def _trouble(self, move: Move, failure: Failure) -> str:
        culprit, mover = self._solid(failure.culprit), self._solid(failure.other)
        match failure.cause:
            case Cause.STRUCK:
                return f"{mover} {self._blow(failure)}"
            case Cause.BLOCKED:
                return f"{culprit} is in the way of {mover}"
            case Cause.WRONG_ORDER:
                return f"an earlier step leaves {culprit} in the way of {mover}"
            case Cause.DOES_NOT_FIT:
                hollow = move.target or (move.thing if move.skill is Skill.CLOSE else None)
                on = "on" if move.skill is Skill.PUT_ON else "in"
                return f"{culprit} does not fit {on} {self.name(hollow) if hollow else 'the gripper'}"
            case Cause.UNSTABLE if failure.culprit == move.thing and move.target:
                on = "upright on" if move.skill is Skill.PUT_ON else "in"
                return f"{culprit} does not stay {on} {self.name(move.target)}"
            case Cause.UNSTABLE:
                return f"{culprit} {'falls' if failure.fell else 'tips over or slides away'}"
            case Cause.SLIPPED:
                handle = "the handle of " if move.skill in (Skill.OPEN, Skill.CLOSE) else ""
                return f"{handle}{culprit} slips out of the gripper"
            case Cause.OUT_OF_REACH:
                return f"the arm cannot reach {culprit}"

    def _blow(self, failure: Failure) -> str:
        culprit = self.name(failure.culprit)
        if failure.fell:
            return f"knocks {culprit} off {self.name(failure.support) if failure.support else 'its place'}"
        return f"knocks {culprit} over" if failure.toppled else f"pushes {culprit} {failure.moved * 100:.0f} cm"

    def _solid(self, entity: str | None) -> str:
        if entity is None:
            return "the arm"
        return f"the floor or a wall of {self.name(entity)}" if entity in self.scene.spaces else self.name(entity)
