"""Goals of 1 to 20 objects, beside Fast Downward as the OntoPlan paper runs it.

Fast Downward gets the whole goal on the slice that it concerns, under the same house rules, through its own driver:
lazy weighted A* with the FF heuristic, w = 2. Its time is that of writing the PDDL and running the driver. Ours is that
of `solve`, which also slices, replays and words the plan. Times are CPU times, child processes included. `speedup`
(a geometric mean) and `cost_ratio` are over the goals that both finish, so Fast Downward's slowest goals do not count.
"""

import os
import random
from collections.abc import Callable, Sequence
from functools import partial
from statistics import geometric_mean, median
from time import process_time
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from backend.messages.goal import And, Atom, Constraint, Goal, Not, Subgoal, Wait
from backend.messages.plan import NoPlan, Plan, Step
from backend.messages.scene import Affordance, Scene, Thing
from backend.planning.choice import Chooser
from backend.planning.deadline import Deadline
from backend.planning.domain import domain
from backend.planning.downward import fast_downward
from backend.planning.limits import Limits
from backend.planning.planner import solve
from backend.planning.replay import check
from backend.planning.staging import Attempt
from backend.planning.state import State
from backend.planning.wording import Wording
from backend.world.generator import generate
from backend.world.naming import Names
from backend.world.processes import runs_a_cycle
from backend.world.routes import Router
from benchmarks import report

SIZES = (1, 2, 3, 5, 8, 12, 20)
OBJECTS = 1200
NEAR_ROOMS = 20
T = TypeVar("T")


class Run(NamedTuple):
    seconds: float
    cost: int | None  # None without a plan


class Trial(NamedTuple):
    size: int
    ours: Run
    theirs: Run


def random_goal(scene: Scene, size: int, rng: random.Random) -> Goal:
    """Things from all over the building go to a few rooms, surfaces and containers; some goals run an appliance."""
    fixed = [thing for thing in scene.things.values() if not thing.is_movable and thing.parent in scene.spaces]
    movable = [
        thing
        for thing in scene.things.values()
        if thing.is_movable and all(scene.things[inner].is_movable for inner in scene.contents(thing.id))
    ]
    small = [thing for thing in movable if Affordance.UNIMANUAL in thing.affordances]
    loads = rng.sample(small, size - (heavy := sum(rng.random() < 0.15 for _ in range(size))))
    loads += rng.sample([thing for thing in movable if Affordance.UNIMANUAL not in thing.affordances], heavy)
    targets = [_target(scene, fixed, rng) for _ in range(1 + size // 3)]
    subgoals = [Subgoal(_delivery(scene, load, rng.choice(targets))) for load in loads]
    appliances = [t.id for t in fixed if runs_a_cycle(t.category) and Affordance.CONTAINMENT in t.affordances]
    if appliances and heavy < size and rng.random() < 0.25:
        appliance = (rng.choice(appliances),)
        running = (Atom("isInsideOf", (loads[0].id, *appliance)), Not(Atom("isOpen", appliance)))
        subgoals.append(Subgoal(And((*running, Atom("isSwitchedOn", appliance))), lasting=False, wait=Wait("run")))
    return Goal(tuple(subgoals))


def _target(scene: Scene, fixed: list[Thing], rng: random.Random) -> tuple[str, str]:
    kinds = {"isOntopOf": Affordance.SUPPORT, "isInsideOf": Affordance.CONTAINMENT}
    predicate = rng.choice(["isInSpace", *kinds])
    if predicate not in kinds:
        return predicate, rng.choice(list(scene.spaces))
    return predicate, rng.choice([thing.id for thing in fixed if kinds[predicate] in thing.affordances])


def _delivery(scene: Scene, load: Thing, target: tuple[str, str]) -> Atom:
    predicate, where = target
    if Affordance.UNIMANUAL not in load.affordances:
        return Atom("isInSpace", (load.id, scene.place_of(where)))
    return Atom(predicate, (load.id, where))


def run_ours(scene: Scene, goal: Goal, limit: float) -> Run:
    seconds, outcome = _timed(lambda: solve(scene, goal, seconds=limit))
    return Run(seconds, outcome.cost if isinstance(outcome, Plan) else None)


def run_theirs(scene: Scene, goal: Goal, limit: float) -> Run:
    limits = Limits(State(scene, domain()), goal.constraints)
    words, deadline = Wording(limits.start.domain, Names(scene)), Deadline(limit)
    choice = next(Chooser(goal, limits, words, deadline).choices())
    attempt = Attempt(goal, choice, limits, words, fast_downward, deadline)
    piece = attempt.slice(attempt.whole())

    def search() -> list[Step] | None:
        try:
            return fast_downward(piece, deadline)
        except TimeoutError:
            return None

    seconds, steps = _timed(search)
    if steps is None:
        return Run(seconds, None)
    plan = Plan(goal, tuple(steps))
    check(scene, plan)
    return Run(seconds, plan.cost)


def _timed(work: Callable[[], T]) -> tuple[float, T]:
    def clock() -> float:
        times = os.times()
        return process_time() + times.children_user + times.children_system

    start = clock()
    result = work()
    return clock() - start, result


def summary(trials: Sequence[Trial]) -> dict[str, float | None]:
    both = [trial for trial in trials if trial.ours.cost is not None and trial.theirs.cost is not None]
    ours, theirs = sum(trial.ours.cost or 0 for trial in both), sum(trial.theirs.cost or 0 for trial in both)
    return {
        "goals": len(trials),
        "median_ms": round(1000 * median(trial.ours.seconds for trial in trials), 1),
        "fast_downward_median_ms": round(1000 * median(trial.theirs.seconds for trial in both)) if both else None,
        "speedup": round(geometric_mean(t.theirs.seconds / t.ours.seconds for t in both), 1) if both else None,
        "cost_ratio": round(ours / theirs, 3) if theirs else None,
        "unsolved": sum(trial.ours.cost is None for trial in trials),
        "fast_downward_unsolved": sum(trial.theirs.cost is None for trial in trials),
    }


def small_goals(seed: int, objects: int, limit: float) -> list[float]:
    """The median milliseconds and plan cost for one or two objects: near the robot, then anywhere in the building."""
    scene, rng = generate(seed, objects), random.Random(seed)
    places = Router(scene).distances(scene.robot.place)
    near = {place: scene.spaces[place] for place in [place for place in places if place in scene.spaces][:NEAR_ROOMS]}
    things = {thing: scene.things[thing] for space in near for thing in scene.contents(space)}
    figures = []
    for part in (replace(scene, spaces=near, things=things), scene):
        runs = [run_ours(scene, random_goal(part, 1 + n % 2, rng), limit) for n in range(61)]
        figures += [round(1000 * median(run.seconds for run in runs), 1), median(run.cost or 0 for run in runs)]
    return figures


def slowest_refusal(scene: Scene, rng: random.Random, limit: float) -> float:
    """Milliseconds to find the conflict in a goal of five objects that is made impossible in three common ways."""
    goal, robot = random_goal(scene, 5, rng), scene.robot
    here, there = rng.sample([space for space in scene.spaces if space != robot.place], 2)
    heavy = rng.choice(
        [t.id for t in scene.things.values() if t.is_movable and Affordance.UNIMANUAL not in t.affordances]
    )
    moved = [Subgoal(Atom("isInSpace", (heavy, space))) for space in (here, there) if space != scene.place_of(heavy)]
    cut = [Constraint(Not(Atom("robotIsInSpace", (robot.id, portal.id)))) for portal in scene.portals_of(there)]
    impossible = [
        Goal((*goal.subgoals, Subgoal(Atom("robotIsInSpace", (robot.id, there)))), tuple(cut)),
        Goal((*goal.subgoals, moved[0]), (Constraint(Atom("isEmpty", (robot.hands[0].id,))),)),
        Goal((*goal.subgoals, *(Subgoal(Atom("isInSpace", (heavy, space))) for space in (here, there)))),
    ]
    runs = [_timed(partial(solve, scene, each, seconds=limit)) for each in impossible]
    if not all(isinstance(outcome, NoPlan) for _, outcome in runs):
        raise SystemExit(f"An impossible goal was not refused: {[outcome for _, outcome in runs]}")
    return round(1000 * max(seconds for seconds, _ in runs), 1)


def main() -> None:
    parser = report.parser(__doc__)
    parser.add_argument("--goals", type=int, default=3, help="goals of each size (default: 3)")
    parser.add_argument("--limit", type=float, default=30.0, help="seconds for each goal and side (default: 30)")
    options = parser.parse_args()
    scene, rng = generate(options.seed, OBJECTS), random.Random(options.seed)
    run_ours(scene, random_goal(scene, 2, rng), options.limit)  # reads the domain and the taxonomy
    goals = [(size, random_goal(scene, size, rng)) for size in SIZES for _ in range(options.goals)]
    trials = [
        Trial(n, run_ours(scene, goal, options.limit), run_theirs(scene, goal, options.limit)) for n, goal in goals
    ]
    figures = summary(trials)
    rows = [[size, *summary([trial for trial in trials if trial.size == size]).values()] for size in SIZES]
    report.table(["objects", *figures], [*rows, ["all", *figures.values()]])
    small = {objects: small_goals(options.seed, objects, options.limit) for objects in (OBJECTS, 10 * OBJECTS)}
    header = ["objects in the building", "near_ms", "near_cost", "anywhere_ms", "anywhere_cost"]
    report.table(header, [[objects, *row] for objects, row in small.items()])
    usual, large = small.values()
    timings = {"growth_near": round(large[0] / usual[0], 2), "growth_anywhere": round(large[2] / usual[2], 2)}
    report.figures({**figures, **timings, "refusal_ms": slowest_refusal(scene, rng, options.limit)})


if __name__ == "__main__":
    main()
