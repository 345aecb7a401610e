import math
import re

import pytest
from msgspec.structs import replace

from backend.formats.reading import read_scene
from backend.messages.body import Grasp
from backend.messages.geometry import Provenance
from backend.messages.goal import Constraint, Not, Or
from backend.messages.plan import Step
from backend.messages.rehearsal import Cause, Origin, Verdict
from backend.messages.reply import Assumption
from backend.messages.timeline import leaf_actor, thing_actor
from backend.physics.moves import move_of
from backend.physics.rehearsal import rehearse
from backend.physics.replay import timeline_of
from backend.physics.search import Options
from backend.physics.wording import Words
from backend.planning.replay import check
from backend.settings import ROOT
from benchmarks.rehearsal.layouts import put, resized
from tests.physics.cells import atom, bench, plan_for, workcell

QUICK = Options(confirm=False)
OPEN = atom("isOpen", "microwave")
ANY_HOLDER = [Assumption("", "low_holder", ("tall_holder",))]


def gist(rehearsal):
    steps = (step for step in rehearsal.plan.steps if step.action != "access")
    return [
        " ".join((step.action.removesuffix("-one-hand"), *(a for a in step.args[1:] if a != "gripper")))
        for step in steps
    ]


@pytest.fixture(scope="module")
def microwave():
    return rehearse(workcell(1), plan_for(workcell(1), OPEN))


def test_what_a_door_would_sweep_is_moved_first(microwave):
    assert gist(microwave) == ["pick ball", "place-on ball workbench", "open microwave"]
    assert [step.verdict for step in (*microwave.given, *microwave.steps)] == [Verdict.FAILED] + [Verdict.REPAIRED] * 3
    assert "knocks the tennis ball off the workbench" in microwave.repairs[0].reason
    assert str(microwave.confirmation) == "held in 10 of 10"
    check(workcell(1), microwave.plan)


def test_the_spot_for_an_obstacle_is_outside_the_sweep(microwave):
    (spot,) = (step.manner.spot for step in microwave.plan.steps if step.action.startswith("place"))
    assert math.dist(spot[:2], (-0.3, 0.28)) > 0.36 + 0.033


def test_a_failed_branch_replays_with_its_contact_marked(microwave):
    failed, repaired = timeline_of(microwave, microwave.first_failure), timeline_of(microwave, microwave.last)
    balls = [next(a for a in timeline.actors if a.id == thing_actor("ball")) for timeline in (failed, repaired)]
    assert balls[0].keys[-1].position[2] < 0.1 < 0.75 < balls[1].keys[-1].position[2]
    assert (len(failed.markers), len(repaired.markers), len(repaired.chapters)) == (1, 0, 3)
    for actor in repaired.actors:
        times = [key.time for key in actor.keys]
        assert times == sorted(times) and times[-1] <= repaired.duration + 0.01


def test_a_plan_without_a_trap_is_left_exactly_as_it_is():
    scene = put("ball", "workbench", 0.25, 0.15)(workcell(1))
    rehearsal = rehearse(scene, plan := plan_for(scene, OPEN))
    assert (rehearsal.verdict, rehearsal.plan, len(rehearsal.nodes)) == (Verdict.PASSED, plan, 1)


def test_a_repair_never_breaks_the_operators_constraint():
    hands_off = Constraint(Not(atom("carries", "robot", "ball")), "Leave the ball alone")
    plan = plan_for(workcell(1), OPEN, constraints=(hands_off,))
    rehearsal = rehearse(workcell(1), plan)
    assert (rehearsal.blocks, rehearsal.plan) == (True, plan)
    assert "Move the tennis ball" in rehearsal.refused[0].change
    assert rehearsal.refused[0].reason == "That would break “Leave the ball alone”."


def test_another_instance_is_used_only_if_the_words_left_it_open():
    plan = plan_for(workcell(2), atom("isInsideOf", "pen", "low_holder"))
    assert gist(rehearse(workcell(2), plan, ANY_HOLDER, QUICK)) == ["pick pen", "place-in pen tall_holder"]
    refused = rehearse(workcell(2), plan, options=QUICK)
    assert refused.blocks and refused.nodes[refused.first_failure].failure.cause is Cause.UNSTABLE


def test_a_named_instance_stays_though_it_would_have_done_for_an_open_choice(tmp_path):
    """As in "put the pencil in a holder, and the pen in the low one"."""
    scene = bench(
        tmp_path,
        "{thing: pen, id: pen, at: [-0.22, 0.08], turn: 70, size: [0.15, 0.012, 0.012]}",
        "{thing: pencil, id: pencil, at: [-0.3, -0.05], turn: 70, size: [0.15, 0.012, 0.012]}",
        "{thing: pen holder, id: low, at: [0.02, 0.16], size: [0.07, 0.07, 0.03], body: {mass: 0.05}}",
        "{thing: pen holder, id: tall, at: [0.24, 0.1], size: [0.062, 0.062, 0.1], body: {mass: 0.25}}",
        "{thing: pen holder, id: spare, at: [0.33, -0.06], size: [0.062, 0.062, 0.1], body: {mass: 0.25}}",
    )
    plan = plan_for(scene, atom("isInsideOf", "pen", "low"), atom("isInsideOf", "pencil", "tall"), ordered=True)
    rehearsal = rehearse(scene, plan, [Assumption("", "tall", ("low", "spare"))], QUICK)
    assert (rehearsal.blocks, rehearsal.swaps) == (True, ())


def test_an_instance_that_the_operator_picked_for_an_open_choice_stays():
    plan = plan_for(workcell(2), atom("isInsideOf", "pen", "low_holder"))
    assert rehearse(workcell(2), plan, [replace(ANY_HOLDER[0], picked=True)], QUICK).blocks


def test_branches_share_their_common_beginning():
    rehearsal = rehearse(workcell(2), plan_for(workcell(2), atom("isInsideOf", "pen", "low_holder")), ANY_HOLDER, QUICK)
    assert rehearsal.path(rehearsal.first_failure)[0] == rehearsal.path(rehearsal.last)[0]
    assert rehearsal.nodes[rehearsal.last].origin is Origin.PRIOR


def test_a_grasp_that_slips_is_changed():
    rehearsal = rehearse(workcell(3), plan_for(workcell(3), atom("carries", "robot", "holder")))
    assert rehearsal.nodes[rehearsal.first_failure].failure.cause is Cause.SLIPPED
    assert rehearsal.plan.steps[-1].manner.grasp is Grasp.TOP


def test_prior_branches_alone_cannot_clear_an_obstacle():
    plan = plan_for(workcell(5), atom("isInsideOf", "pen", "low_holder"))
    assert rehearse(workcell(5), plan, ANY_HOLDER, replace(QUICK, reflection=False)).blocks
    both = rehearse(workcell(5), plan, ANY_HOLDER, QUICK)
    assert gist(both) == ["pick apple", "place-on apple workbench", "pick pen", "place-in pen tall_holder"]


def test_steps_are_reordered_unless_the_operator_fixed_their_order():
    goals = (atom("isInsideOf", "apple", "holder"), atom("isOntopOf", "holder", "drawer_unit"))
    rehearsal = rehearse(workcell(6), plan_for(workcell(6), *goals), options=replace(QUICK, priors=False))
    assert gist(rehearsal) == ["pick holder", "place-on holder drawer_unit", "pick apple", "place-in apple holder"]
    assert Cause.WRONG_ORDER in {node.failure.cause for node in rehearsal.nodes if node.failure}
    assert rehearse(workcell(6), plan_for(workcell(6), *goals, ordered=True), options=QUICK).blocks


def test_what_does_not_fit_goes_to_the_other_place_that_was_allowed():
    scene = put("ball", "workbench", 0.32, 0.16)(workcell(7))
    either = Or((atom("isInsideOf", "apple", "drawer"), atom("isInsideOf", "apple", "holder")))
    into_drawer = plan_for(scene, either.parts[0])
    (subgoal,) = into_drawer.goal.subgoals
    plan = replace(into_drawer, goal=replace(into_drawer.goal, subgoals=(replace(subgoal, condition=either),)))
    rehearsal = rehearse(scene, plan, options=QUICK)
    assert "The apple does not fit in the drawer" in rehearsal.summary
    assert gist(rehearsal) == ["pick apple", "place-in apple holder"]


def test_a_plan_that_only_just_works_is_not_confirmed(tmp_path):
    """The grip is 2 × 25 N × 0.2 = 10 N, for a weight of 7 N that is lifted briskly."""
    cube = "{thing: toy, id: cube, at: [0, 0.15], size: [0.04, 0.04, 0.04], body: {mass: 0.72, friction: 0.2}}"
    scene = bench(tmp_path, cube)
    plan = plan_for(scene, atom("carries", "robot", "cube"))
    assert rehearse(scene, plan, options=QUICK).verdict is Verdict.PASSED
    rehearsal = rehearse(scene, plan)
    assert rehearsal.blocks and re.search(r"held in \d of \d+ runs", rehearsal.steps[0].reason)


def test_what_is_too_wide_to_move_leaves_the_plan_failed():
    scene = resized("toy", (0.1, 0.1, 0.12))(workcell(4))
    rehearsal = rehearse(scene, plan_for(scene, Not(atom("isOpen", "drawer"))))
    assert rehearsal.blocks and any("does not fit in the gripper" in node.reason for node in rehearsal.nodes)


def test_assumed_geometry_only_advises():
    oven = workcell(1).things["microwave"]
    scene = workcell(1).updated(things=[replace(oven, box=replace(oven.box, provenance=Provenance.ASSUMED))])
    rehearsal = rehearse(scene, plan := plan_for(scene, OPEN))
    assert (rehearsal.illustrative, rehearsal.blocks, rehearsal.plan) == (True, False, plan)
    assert [(step.verdict, step.illustrative) for step in rehearsal.steps] == [(Verdict.FAILED, True)]


def test_a_step_without_a_skill_is_never_shown_as_passed():
    rehearsal = rehearse(workcell(1), plan_for(workcell(1), atom("isSwitchedOn", "microwave")))
    assert [(step.verdict, bool(step.reason)) for step in rehearsal.steps] == [(Verdict.NOT_SIMULATED, True)]
    assert rehearsal.verdict is Verdict.NOT_SIMULATED


def test_steps_after_a_failure_are_not_simulated():
    plan = plan_for(workcell(1), atom("isInsideOf", "ball", "microwave"))
    verdicts = [step.verdict for step in rehearse(workcell(1), plan, options=Options(False, False, False)).steps]
    assert verdicts == [Verdict.FAILED] + [Verdict.NOT_SIMULATED] * 3


def test_fridge_to_table_in_the_house_previews_with_a_moving_arm_and_door():
    house = read_scene(ROOT / "scenes" / "house.yaml").scene
    rehearsal = rehearse(house, plan := plan_for(house, atom("isOntopOf", "chicken_1", "island_table_1")))
    handling = [step for step in rehearsal.steps if "chicken" in step.label or "refrigerator" in step.label]
    assert [step.verdict for step in handling] == [Verdict.PASSED] * 4
    assert rehearsal.illustrative and rehearsal.plan == plan
    keys = {actor.id: actor.keys for actor in timeline_of(rehearsal, rehearsal.last).actors}
    assert len({key.rotation for key in keys[leaf_actor("refrigerator_2")]}) > 20
    assert len({key.position for key in keys["link 6"]}) > 50


def test_a_scene_without_coordinates_gets_an_illustrative_preview(tmp_path):
    file = tmp_path / "sketch.yaml"
    file.write_text("robot: kitchen\nrooms:\n- room: kitchen\n  things: [table, {thing: fridge, contains: [lemon]}]")
    scene = read_scene(file).scene
    rehearsal = rehearse(scene, plan_for(scene, atom("isOntopOf", "lemon_1", "table_1")))
    assert rehearsal.illustrative and [step.verdict for step in rehearsal.steps] == [Verdict.PASSED] * 4


def test_a_mobile_robot_with_a_named_arm_gets_verdicts_that_count():
    scene = workcell(4)
    things = {id: thing for id, thing in scene.things.items() if thing.category != "arm mount"}
    scene = replace(scene, things=things, robot=replace(scene.robot, arm="panda"))
    rehearsal = rehearse(scene, plan_for(scene, Not(atom("isOpen", "drawer"))), options=QUICK)
    assert gist(rehearsal) == ["pick toy", "place-on toy workbench", "close drawer"]


def test_an_added_action_is_worded_as_its_domain_says(home):
    (home / "domain.pddl").write_text(
        "(:predicates (isClean ?x - Artifact))\n(:action wipe ;; Wipe ?x with ?s\n"
        ":parameters (?r - Robot ?s ?x - Artifact) :precondition (carries ?r ?s) :effect (isClean ?x))"
    )
    move = move_of(Step("wipe", ("robot", "ball", "microwave")))
    assert Words(workcell(1)).move(move) == "Wipe the microwave with the tennis ball"


FULL_DESK = """
robot: {in: study, hands: [gripper], arm: panda}
rooms:
  - room: study
    rect: [0, 0, 3, 3]
    things:
      - thing: desk
        id: desk
        at: [1.5, 1.5]
        size: [0.4, 0.4, 0.7]
        on_top: [{thing: printer, at: [1.5, 1.5], size: [0.39, 0.39, 0.3]}]
  - room: hall
    rect: [-3, 0, 3, 3]
    things:
      - thing: table
        at: [-1.5, 1.5]
        size: [0.6, 0.6, 0.7]
        on_top: [{thing: can, id: can, at: [-1.5, 1.3], size: [0.06, 0.06, 0.11]}]
doors:
  - {between: [hall, study], state: open, at: [0, 1.5]}
"""


def test_what_was_asked_for_in_a_room_goes_on_the_floor_if_the_surface_cannot_take_it(tmp_path):
    (file := tmp_path / "study.yaml").write_text(FULL_DESK)
    scene = read_scene(file).scene
    rehearsal = rehearse(scene, plan_for(scene, atom("isInSpace", "can", "study")))
    assert rehearsal.given[-1].label == "Put the can on the desk"
    assert (rehearsal.verdict, gist(rehearsal)[-1]) == (Verdict.REPAIRED, "place-to-location can study")
    assert "Put the can on the floor instead." in rehearsal.summary
    check(scene, rehearsal.plan)
    assert rehearse(scene, plan_for(scene, atom("isOntopOf", "can", "desk")), options=QUICK).blocks


def test_a_search_that_reaches_its_limit_before_the_given_plan_has_failed_says_so(monkeypatch):
    monkeypatch.setattr("backend.physics.search.MOST_CONFIRMATIONS", 0)
    found = rehearse(workcell(1), plan_for(workcell(1), OPEN))
    assert (found.verdict, found.summary) == (Verdict.FAILED, "The search reached its limit before any plan had held.")
