import itertools
import math

import pytest

from backend.messages.body import Grasp
from backend.messages.rehearsal import Cause
from backend.physics.frames import X
from backend.physics.moves import Move, Skill
from backend.physics.skills import perform
from backend.physics.trust import with_arm
from tests.physics.cells import bench, pick, put_into, put_on, twin_of, workcell

CUBE = "{thing: toy, id: cube, at: [0, 0.15], size: [0.04, 0.04, 0.04], body: {%s}}"


def succeed(twin, *moves):
    for move in moves:
        attempt = perform(twin, move)
        assert (attempt.failure, attempt.skipped) == (None, ""), move


@pytest.mark.parametrize("arm", ["panda", "xarm6"])
def test_all_five_skills_work_and_nothing_jumps(arm):
    with twin_of(with_arm(workcell(7), arm)) as twin:
        track = []
        twin.watchers.append(lambda: track.append((twin.frame("ball").position, twin.arm.hand().position)))
        gears = twin.engine.getNumConstraints()
        succeed(twin, pick("ball"))
        assert twin.engine.getNumConstraints() == gears  # nothing ties the ball to the hand
        succeed(twin, put_on("ball", "workbench"), Move(Skill.OPEN, "drawer"))
        assert twin.joint("drawer") == pytest.approx(0.21, abs=0.01)
        succeed(twin, pick("ball"), put_into("ball", "drawer"), Move(Skill.CLOSE, "drawer"))
        x, y, z = twin.frame("ball").position
        assert abs(x) < 0.16 and 0.29 < y < 0.59 and 0.76 < z < 0.83
        assert twin.joint("drawer") < 0.005
        leaps = (math.dist(a, b) for one, two in itertools.pairwise(track) for a, b in zip(one, two, strict=True))
        assert max(leaps) < 0.07  # in 1/30 s


@pytest.mark.parametrize(("mass", "friction"), [(0.5, 0.6), (0.5, 0.05), (1.5, 0.5), (1.5, 0.2), (0.05, 0.05)])
def test_a_grasp_holds_when_coulomb_friction_says_so(tmp_path, mass, friction):
    with twin_of(bench(tmp_path, CUBE % f"mass: {mass}, friction: {friction}")) as twin:
        holds = 2 * friction * twin.arm.gripper.effort > mass * 9.81
        failure = perform(twin, pick("cube")).failure
        assert (failure and failure.cause) == (None if holds else Cause.SLIPPED)
        assert (twin.frame("cube").position[2] > 0.8) == holds


def test_a_pen_is_stood_on_end_to_go_into_a_holder():
    with twin_of(workcell(2)) as twin:
        succeed(twin, pick("pen"), put_into("pen", "tall_holder"))
        assert abs(twin.frame("pen").axis(X)[2]) > 0.85
        assert twin.rest("pen").parent == "tall_holder"


def test_a_thing_goes_through_an_open_door_but_not_a_shut_one():
    with twin_of(workcell(1)) as twin:
        succeed(twin, pick("ball"))
        assert perform(twin, put_into("ball", "microwave")).failure
        succeed(twin, put_on("ball", "workbench"), Move(Skill.OPEN, "microwave"))
        succeed(twin, pick("ball"), put_into("ball", "microwave"), Move(Skill.CLOSE, "microwave"))
        assert twin.rest("ball").parent == "microwave"


def test_the_arm_goes_round_what_is_in_its_way(tmp_path):
    pillar = "{thing: toy, id: pillar, at: [0, 0.12], size: [0.05, 0.05, 0.3]}"
    tray = "{thing: tray, id: tray, at: [0.28, 0.08], size: [0.2, 0.2, 0.03]}"
    with twin_of(bench(tmp_path, CUBE.replace("[0, 0.15]", "[-0.28, 0.08]") % "", pillar, tray)) as twin:
        before = twin.frame("pillar").position
        succeed(twin, pick("cube"), put_on("cube", "tray"))
        assert math.dist(twin.frame("pillar").position, before) < 0.001


def test_the_force_limit_stops_a_jammed_drawer():
    with twin_of(workcell(4)) as twin:
        failure = perform(twin, Move(Skill.CLOSE, "drawer")).failure
        assert (failure.cause, failure.culprit) == (Cause.DOES_NOT_FIT, "toy")
        assert twin.arm.model.force_limit < failure.force < 100


def test_a_swept_ball_is_reported_with_the_contact():
    with twin_of(workcell(1)) as twin:
        ball = twin.frame("ball").position
        failure = perform(twin, Move(Skill.OPEN, "microwave")).failure
        assert (failure.cause, failure.culprit, failure.other, failure.fell) == (
            Cause.STRUCK,
            "ball",
            "microwave",
            True,
        )
        assert math.dist(failure.point, ball) == pytest.approx(0.033, abs=0.012)


def test_displacement_counts_as_harm_even_if_nothing_falls(tmp_path):
    drawer = "{thing: drawer, id: drawer, at: [0, 0.44], size: [0.32, 0.3, 0.1]}"
    with twin_of(bench(tmp_path, drawer, CUBE.replace("[0, 0.15]", "[0.12, 0.2]") % "")) as twin:
        failure = perform(twin, Move(Skill.OPEN, "drawer")).failure
        assert (failure.cause, failure.culprit, failure.fell) == (Cause.STRUCK, "cube", False)


def test_a_saved_state_in_mid_grasp_gives_the_same_future():
    with twin_of(workcell(6)) as twin:
        succeed(twin, pick("holder", Grasp.TOP))
        saved, ends = twin.save(), []
        for detour in (put_on("holder", "workbench"), None):
            succeed(twin, put_on("holder", "drawer_unit"))
            ends.append(twin.frame("holder").position)
            twin.restore(saved)
            if detour:
                succeed(twin, detour)
                twin.restore(saved)
        assert math.dist(*ends) < 0.002


def test_fresh_twins_are_identical():
    ends = []
    for _ in range(2):
        with twin_of(workcell(2)) as twin:
            succeed(twin, pick("pen"), put_into("pen", "tall_holder"))
            ends.append(twin.save())
    assert ends[0] == ends[1]
