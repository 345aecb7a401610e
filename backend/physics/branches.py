"""Branches of the planning tree. Every change to the steps goes through the symbolic planner."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from backend.messages.body import Grasp
from backend.messages.geometry import Point3
from backend.messages.goal import And, Atom, Condition, Goal, Or, Subgoal, swapped
from backend.messages.plan import NoPlan, Outcome, OutOfTime, Plan
from backend.messages.rehearsal import Failure, Origin, Repair
from backend.messages.scene import Scene
from backend.physics.edits import Clear, Edit, Exclude, Lower, Order, Regrasp, Respot, Swap
from backend.physics.moves import Move, Skill, moves_of
from backend.physics.wording import Words
from backend.planning.planner import solve
from backend.world.prose import listed

PLANNING_SECONDS = 3.0
CLEARING = "In rehearsal it was in the way."


class Branch(Struct, frozen=True):
    plan: Plan
    origin: Origin = Origin.PLANNER
    edits: tuple[Edit, ...] = ()
    repairs: tuple[Repair, ...] = ()  # the edits in words
    met: tuple[tuple[Move, Failure], ...] = ()  # the failures that led here

    @property
    def moves(self) -> dict[int, Move]:
        """By the index of their step."""
        return {index: self._styled(move) for index, move in moves_of(self.plan.steps).items()}

    def _styled(self, move: Move) -> Move:
        if move.skill is Skill.PICK_UP:
            return replace(move, grasp=self._grasp(move.thing) or move.grasp)
        if move.puts and (shunned := tuple(self._shunned(move.thing))):
            return replace(move, spot=None, shunned=shunned)
        return move

    def _grasp(self, thing: str) -> Grasp | None:
        return next((e.grasp for e in reversed(self.edits) if isinstance(e, Regrasp) and e.thing == thing), None)

    def _shunned(self, thing: str) -> Iterator[Point3]:
        for edit in self.edits:
            if isinstance(edit, Respot) and edit.thing == thing:
                yield edit.spot
            elif isinstance(edit, Clear) and edit.obstacle == thing:
                yield edit.place


class Brancher:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.words = scene, Words(scene)
        self.refused: dict[str, Repair] = {}
        self._outcomes: dict[Goal, Outcome] = {}

    def branch(self, parent: Branch, edit: Edit, origin: Origin, reason: str) -> Branch | None:
        """None if the planner finds no plan with the edit that keeps the operator's goals and constraints."""
        change, plan = self.words.edit(parent.plan.goal, edit), parent.plan
        if (goal := self._edited(plan.goal, edit)) != plan.goal:
            outcome = self._solve(goal)
            if not isinstance(outcome, Plan):
                if origin is not Origin.PRIOR:
                    self.refused[change] = Repair(change, _why_not(goal, outcome))
                return None
            plan = self._explained(outcome, (*parent.edits, edit))
        return Branch(plan, origin, (*parent.edits, edit), (*parent.repairs, Repair(change, reason)), parent.met)

    def _explained(self, plan: Plan, edits: tuple[Edit, ...]) -> Plan:
        """The planner takes every subgoal for the operator's wish. Those that clear the way come last in the goal."""
        own = len(plan.goal.subgoals) - 2 * sum(isinstance(edit, Clear) for edit in edits)
        clearing = {i for i, m in moves_of(plan.steps).items() if m.hands and (plan.steps[i].subgoal or 0) >= own}
        steps = (replace(step, reason=CLEARING) if i in clearing else step for i, step in enumerate(plan.steps))
        return replace(plan, steps=tuple(steps))

    def _solve(self, goal: Goal) -> Outcome:
        if any(index in earlier_than(goal, index) for index in range(len(goal.subgoals))):
            return NoPlan("The steps have to come in the other order.")
        if goal not in self._outcomes:
            self._outcomes[goal] = solve(self.scene, goal, seconds=PLANNING_SECONDS)
        return self._outcomes[goal]

    def _edited(self, goal: Goal, edit: Edit) -> Goal:
        subgoals = list(goal.subgoals)
        match edit:
            case Clear():
                subgoals = self._cleared(subgoals, edit)
            case Swap(old, new, only):
                for index in range(len(subgoals)) if only is None else (only,):
                    subgoal = subgoals[index]
                    label = subgoal.label.replace(self.words.name(old), self.words.name(new))
                    subgoals[index] = replace(subgoal, condition=swapped(subgoal.condition, old, new), label=label)
            case Exclude(index, option):
                subgoals[index] = replace(subgoals[index], condition=_without(subgoals[index].condition, option))
            case Lower(index):
                subgoals[index] = replace(subgoals[index], condition=_lowered(subgoals[index].condition, edit))
            case Order(first, second):
                subgoals[second] = replace(subgoals[second], after=(*subgoals[second].after, first))
        return replace(goal, subgoals=tuple(subgoals))

    def _cleared(self, subgoals: list[Subgoal], edit: Clear) -> list[Subgoal]:
        """Symbolically the obstacle may end where it began, so having held it is a subgoal of its own."""
        lifted, name = len(subgoals), self.words.name(edit.obstacle)
        resting = "isOnFloorOf" if edit.onto in self.scene.spaces else "isOntopOf"
        return [
            *(replace(s, after=(*s.after, lifted + 1)) if i in edit.before else s for i, s in enumerate(subgoals)),
            Subgoal(
                Atom("carries", (self.scene.robot.id, edit.obstacle)),
                f"Pick up {name}",
                False,
                tuple(sorted(edit.after)),
            ),
            Subgoal(Atom(resting, (edit.obstacle, edit.onto)), f"Put {name} out of the way", False, (lifted,)),
        ]


def _why_not(goal: Goal, outcome: NoPlan | OutOfTime) -> str:
    if isinstance(outcome, OutOfTime):
        return "The planner ran out of time."
    broken = [f"“{label}”" for index in outcome.constraints if (label := goal.constraints[index].label)]
    return f"That would break {listed(list(dict.fromkeys(broken)))}." if broken else outcome.reason


def earlier_than(goal: Goal, subgoal: int) -> set[int]:
    """The subgoals that have to be reached before this one."""
    found: set[int] = set()
    fresh = set(goal.subgoals[subgoal].after)
    while fresh:
        found |= fresh
        fresh = {earlier for index in fresh for earlier in goal.subgoals[index].after} - found
    return found


def _lowered(condition: Condition, edit: Lower) -> Condition:
    match condition:
        case Atom("isInSpace", args) if args == (edit.thing, edit.room):
            return Atom("isOnFloorOf", args)
        case And(parts) | Or(parts):
            return type(condition)(tuple(_lowered(part, edit) for part in parts))
    return condition


def _without(condition: Condition, option: Condition) -> Condition:
    match condition:
        case Or(parts) if option in parts:
            others = tuple(part for part in parts if part != option)
            return others[0] if len(others) == 1 else Or(others)
        case And(parts):
            return And(tuple(_without(part, option) for part in parts))
    return condition
