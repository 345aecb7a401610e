from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from backend.messages.goal import Goal, Subgoal, atoms
from backend.messages.plan import NoPlan, Plan, Step
from backend.messages.scene import Placement
from backend.planning.conflict import only
from backend.planning.export import export
from backend.planning.planner import solve
from backend.planning.replay import Illegal, check, holds, states
from backend.world.generator import generate
from benchmarks.planning import random_goal as deliveries
from tests.planning.building import atom, goal_of, house, planned, rule, thing, want
from tests.planning.chance import random_goal, random_scene
from tests.planning.validator import value_by_val


def cases(batch, count=25):
    for seed in range(batch * count, (batch + 1) * count):
        rng = Random(seed)
        scene = random_scene(rng)
        goal = random_goal(rng, scene)
        yield scene, goal, solve(scene, goal, seconds=120)


def plans(batch):
    found = [(scene, outcome) for scene, _, outcome in cases(batch) if isinstance(outcome, Plan) and outcome.steps]
    assert len(found) >= 10
    return found


@pytest.mark.parametrize("batch", range(8))
def test_val_accepts_the_plans_for_random_goals_and_constraints(batch, tmp_path):
    for scene, plan in plans(batch):
        assert value_by_val(export(scene, plan, whole=True), tmp_path) == plan.cost


@pytest.mark.parametrize("seed", range(3))
def test_val_accepts_plans_in_generated_buildings(seed, tmp_path):
    scene = generate(seed, objects=150)
    plan = solve(scene, deliveries(scene, 6, Random(seed)), seconds=120)
    assert value_by_val(export(scene, plan), tmp_path) == plan.cost


def test_val_and_replay_agree_on_damaged_plans(tmp_path):
    rng, verdicts = Random(0), set()
    for scene, plan in (case for batch in range(3) for case in plans(batch)):
        steps, index = list(plan.steps), rng.randrange(len(plan.steps))
        steps.insert(rng.randrange(len(steps)), steps.pop(index) if rng.random() < 0.7 else steps[index])
        lines = "".join(f"{step}\n" for step in steps)
        pddl = replace(export(scene, Plan(Goal(()), ()), whole=True), plan=lines)
        try:
            legal = bool(list(states(scene, steps)))
        except Illegal:
            legal = False
        assert (value_by_val(pddl, tmp_path) is not None) == legal
        verdicts.add(legal)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    "extra",
    [
        rule("not robotIsInSpace robot kitchen"),
        rule("isEmpty left_hand"),
        want("robotIsInSpace robot bedroom", lasting=False),
        want("isSwitchedOn lamp"),
    ],
)
def test_val_and_check_both_reject_a_plan_for_a_goal_that_it_misses(extra, tmp_path):
    scene = house(thing("mug", "1", "on counter"))
    plan = replace(planned(scene, "isOntopOf mug desk"), goal=goal_of("isOntopOf mug desk", extra))
    assert value_by_val(export(scene, plan), tmp_path) is None
    with pytest.raises(Illegal):
        check(scene, plan)


@pytest.mark.parametrize("batch", range(8))
def test_random_plans_keep_the_house_rules(batch):
    for scene, plan in plans(batch):
        course = [scene, *states(scene, plan.steps)]
        named = {(a.predicate, a.args[-1]) for subgoal in plan.goal.subgoals for a in atoms(subgoal.condition)}
        for before, after in zip(scene.things.values(), course[-1].things.values(), strict=True):
            assert after.is_open <= before.is_open or ("isOpen", after.id) in named
            assert after.is_on <= before.is_on or ("isSwitchedOn", after.id) in named
            assert after.placement is not Placement.HELD or not named.isdisjoint(
                {("carries", after.id), ("holds", after.id)}
            )
        if any(state.things["oven"].is_open and state.things["oven"].is_on for state in course):
            assert {("isOpen", "oven"), ("isSwitchedOn", "oven")} <= named
        assert all(step.reason.endswith(".") for step in plan.steps)
        for subgoal in (subgoal for subgoal in plan.goal.subgoals if subgoal.wait):
            waits = [state for step, state in zip(plan.steps, course[1:], strict=True) if step.wait]
            assert any(holds(state, subgoal.condition) for state in waits)


@pytest.mark.parametrize("batch", range(4))
def test_a_conflict_has_no_plan_and_no_part_to_spare(batch):
    refusals = [(scene, goal, outcome) for scene, goal, outcome in cases(batch) if isinstance(outcome, NoPlan)]
    assert refusals
    for scene, goal, refusal in refusals:
        subgoals, constraints = set(refusal.subgoals), set(refusal.constraints)
        assert isinstance(solve(scene, only(goal, subgoals, constraints), seconds=120), NoPlan)
        smaller = [(subgoals - {i}, constraints) for i in subgoals] + [
            (subgoals, constraints - {i}) for i in constraints
        ]
        assert all(isinstance(solve(scene, only(goal, *parts), seconds=120), Plan) for parts in smaller)


def test_ids_that_are_not_pddl_stay_text(tmp_path):
    odd = ["Mug (1)", "mug_1", "?x", "and", "7; up", "Support", "tasse à café"]
    scene = house(*(replace(thing("mug", "1", "on counter"), id=id) for id in odd))
    goal = [Subgoal(replace(atom("isOntopOf x desk"), args=(id, "desk"))) for id in odd]
    plan = planned(scene, *goal)
    assert value_by_val(export(scene, plan), tmp_path) == plan.cost


def test_val_accepts_a_start_in_a_no_go_place_and_rejects_a_return(tmp_path):
    scene = house(at="kitchen")
    plan = planned(scene, "isSwitchedOn lamp", rule("not robotIsInSpace robot kitchen"))
    assert value_by_val(export(scene, plan), tmp_path) == plan.cost
    back = (
        Step("move", ("robot", *way)) for way in pairwise(["study", "hall_study", "hall", "hall_kitchen", "kitchen"])
    )
    assert value_by_val(export(scene, replace(plan, steps=(*plan.steps, *back))), tmp_path) is None


def test_fast_downward_agrees_on_which_random_goals_have_a_plan(tmp_path):
    for scene, goal, ours in cases(0, count=8):
        theirs = solve(scene, goal, engine="fast-downward", seconds=120)
        assert type(theirs) is type(ours)
        if isinstance(theirs, Plan) and theirs.steps:
            assert value_by_val(export(scene, theirs), tmp_path) == theirs.cost
