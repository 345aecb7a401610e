import contextlib
import dataclasses
import json
import signal

import psutil
import pytest
from msgspec.structs import replace

from app.cli import main
from backend.messages.errors import InputError
from backend.messages.history import Happening
from backend.messages.records import PlanStatus
from backend.messages.robot import Faults
from backend.messages.run import RunStatus
from backend.service import approval, chat, conversations, driver, history, rehearsals, robots, runs, scenes
from backend.service.rehearsals import Stage
from tests.waiting import until

ROBOT = "PyBullet arm"
MICROWAVE = "workcell-1-microwave"


@pytest.fixture
def service(service):
    return dataclasses.replace(service, settings=replace(service.settings, step_seconds=0))


def ask(service, scene, words):
    turn = chat.say(service, conversations.start(service, scene).id, words)
    return conversations.plan(service, turn.plan_id)


def ended(service, plan):
    return until(lambda: (status := rehearsals.status(service, plan)).stage is not Stage.RUNNING and status)


def rehearsed(service, plan):
    """The plan to approve."""
    rehearsals.start(service, plan)
    status = ended(service, plan)
    assert status.stage is Stage.DONE, status.text
    return conversations.plan(service, status.successor or plan.id)


def execute(service, plan, override=""):
    run = approval.approve(service, plan.id, plan.plan.digest, ROBOT, override)
    driver.drive(service, run.id)
    return runs.get(service, run.id)


def workers():
    """Only children that are past `exec`: stopping one before that would freeze the thread that starts it."""
    found = set()
    for child in psutil.Process().children():
        with contextlib.suppress(psutil.NoSuchProcess):
            if "backend.jobs.worker" in child.cmdline():
                found.add(child)
    return found


def test_a_repair_replaces_the_plan_and_runs_without_harm(service):
    plan = ask(service, MICROWAVE, "Open the microwave")
    with pytest.raises(InputError, match="has not been rehearsed"):
        execute(service, plan)
    repaired = rehearsed(service, plan)
    assert (conversations.plan(service, plan.id).status, repaired.previous) == (PlanStatus.SUPERSEDED, plan.id)
    assert robots.robots_of(service, MICROWAVE)[0].name == ROBOT
    assert execute(service, repaired).status is RunStatus.FINISHED
    things = scenes.open_scene(service, MICROWAVE).scene.things
    (spot,) = (step.manner.spot for step in repaired.plan.steps if step.action.startswith("place"))
    assert things["microwave"].is_open and things["ball"].parent == "workbench"
    assert things["ball"].box.centre[:2] == pytest.approx(spot[:2], abs=0.03)


def test_a_failed_rehearsal_takes_a_recorded_override_and_the_robot_sees_the_harm(service):
    plan = rehearsed(service, ask(service, MICROWAVE, "Open the microwave without touching the ball"))
    with pytest.raises(InputError, match="failed its rehearsal"):
        execute(service, plan)
    run = execute(service, plan, "It is only a ball")
    overrides = [entry.text for entry in history.of_plan(service, plan.id) if entry.what is Happening.OVERRODE]
    assert len(overrides) == 1 and "It is only a ball" in overrides[0]
    assert run.status is RunStatus.FAILED
    assert scenes.open_scene(service, MICROWAVE).scene.things["ball"].parent == "workshop"


def test_a_mismatch_becomes_the_root_of_a_new_tree(service):
    cell = "workcell-8-spare-ball"
    scenes.open_scene(service, cell)
    robots.configure(service, cell, ROBOT, faults=Faults(rate=1))
    plan = rehearsed(service, ask(service, cell, "Pick up a ball"))
    first = plan.assumptions[0].chosen
    assert "not where the plan expects" in execute(service, plan).note
    assert scenes.open_scene(service, cell).scene.things[first].parent == "vase"
    again = rehearsed(service, conversations.latest_plan(service, plan.conversation))
    assert execute(service, again).status is RunStatus.FINISHED
    assert {first, scenes.open_scene(service, cell).scene.robot.hands[0].holds} == {"ball_1", "ball_2"}
    assert again.assumptions[0].chosen != first


def test_a_held_thing_is_put_down_by_a_later_plan(service):
    cell = "workcell-3-holder"
    for words in ("Pick up the holder", "Put the holder on the workbench"):
        assert execute(service, rehearsed(service, ask(service, cell, words))).status is RunStatus.FINISHED
    assert scenes.open_scene(service, cell).scene.things["holder"].box.centre[2] == pytest.approx(0.785, abs=0.003)


def test_an_illustrative_preview_needs_no_override(service):
    plan = ask(service, "house", "Put the chicken on the island table")
    assert rehearsals.objection(service, plan) is None


def test_a_cancelled_rehearsal_takes_an_override(service):
    plan = ask(service, MICROWAVE, "Open the microwave")
    rehearsals.start(service, plan)
    assert "not finished" in rehearsals.objection(service, plan)
    rehearsals.cancel(service, plan)
    assert ended(service, plan).stage is Stage.CANCELLED
    assert "cancelled" in rehearsals.objection(service, plan)


@pytest.mark.parametrize(("blow", "message"), [(signal.SIGSEGV, "crashed"), (signal.SIGSTOP, "time limit")])
def test_a_crashed_or_hung_worker_gives_a_clear_message_and_leaves_no_process(service, monkeypatch, blow, message):
    plan = ask(service, MICROWAVE, "Open the microwave")
    before = workers()
    if blow == signal.SIGSTOP:
        monkeypatch.setattr(rehearsals, "SECONDS", 2.0)
    rehearsals.start(service, plan)
    (worker,) = until(lambda: workers() - before)
    worker.send_signal(blow)
    status = ended(service, plan)
    assert status.stage is Stage.BROKEN and message in status.text
    assert not worker.is_running()
    assert rehearsals.objection(service, plan) == status.text


def test_the_command_prints_one_line_of_json(capfd):
    assert main(["rehearse", "--scene", "workcell-3-holder", "--arm", "xarm6", "--json"]) == 0
    out, err = capfd.readouterr()
    found = json.loads(out)
    assert (found["verdict"], found["arm"], found["confirmation"]["trials"], err) == ("repaired", "xArm6", 10, "")


def test_the_command_refuses_an_unknown_arm(capfd):
    assert main(["rehearse", "--arm", "tentacle"]) == 2
    assert "no arm “tentacle”" in capfd.readouterr().err
