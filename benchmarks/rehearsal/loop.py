"""The closed loop without a person: plan, rehearse, execute in a separate world, and begin again after a mismatch."""

from contextlib import closing
from dataclasses import dataclass

from backend.execution.pybullet_robot import PyBulletRobot
from backend.execution.sightings import seen
from backend.messages.plan import Plan
from backend.messages.rehearsal import Rehearsal
from backend.messages.reply import Assumption
from backend.messages.robot import Faults, Result
from backend.messages.scene import Scene
from backend.physics.moves import Skill, move_of
from backend.physics.rehearsal import rehearse
from backend.physics.search import Options
from backend.planning.planner import solve
from backend.planning.progress import remaining
from backend.planning.replay import apply
from benchmarks.rehearsal.tasks import Task
from benchmarks.rehearsal.truth import Truth

ROUNDS = 3  # plans that any method may try


@dataclass(frozen=True)
class Trial:
    task: Task
    seed: int  # of the robot's world
    scene: Scene
    plan: Plan
    assumptions: tuple[Assumption, ...]


def fault_of(trial: Trial, options: Options | None, first: Rehearsal | None = None) -> str:
    """Why a trial did not succeed; empty if it did. Without `options`, nothing is rehearsed.

    `first` is the rehearsal of the first plan, if that was done already.
    """
    scene, plan, trouble = trial.scene, trial.plan, ""
    handled: set[str] = set()
    with closing(PyBulletRobot(Faults(float(trial.task.meddling), trial.seed))) as robot:
        truth = Truth(robot.enter(scene))
        for _ in range(ROUNDS):
            if options is not None:
                rehearsal, first = first or rehearse(scene, plan, trial.assumptions, options), None
                if rehearsal.blocks:
                    return f"not approved: {rehearsal.summary}"
                plan = rehearsal.plan
            after, done, trouble = _execute(robot, scene, plan, handled)
            if harm := truth.harm(handled) or ("the arm jammed" if robot.jams else ""):
                return harm
            if not trouble:
                return "" if trial.task.done(truth) else "the goal does not hold"
            outcome = solve(after, remaining(scene, plan, done))
            if not isinstance(outcome, Plan):
                break
            scene, plan = after, outcome
    return trouble


def _execute(robot: PyBulletRobot, scene: Scene, plan: Plan, handled: set[str]) -> tuple[Scene, int, str]:
    """The scene as observed, the steps done, and what stopped the run."""
    for done, step in enumerate(plan.steps):
        if (move := move_of(step)) and move.skill is Skill.PICK_UP:
            handled.add(move.thing)
        report = robot.do(step, scene)
        if report.result is not Result.DONE:
            return seen(scene, report.observed), done, report.detail
        scene = seen(apply(scene, step), report.observed)
        if report.mismatch:
            return scene, done + 1, report.detail
    return scene, len(plan.steps), ""
