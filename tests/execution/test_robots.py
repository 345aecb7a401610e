from contextlib import closing

import pytest
from msgspec.structs import replace

from backend.execution.robot import ABLE
from backend.execution.simulated import SimulatedRobot
from backend.messages.errors import Conflict, NotFound, StorageError
from backend.messages.goal import Goal
from backend.messages.records import PlanStatus
from backend.messages.robot import Fault, Faults, Idle, Profile, Report, Result
from backend.messages.run import RunStatus
from backend.planning.replay import states
from backend.service import approval, conversations, driver, link, overview, robots, runs, scenes
from backend.service.core import Service
from backend.service.supervisor import Supervisor
from tests.cottage import SIMULATED, cook, put
from tests.waiting import until


@pytest.fixture
def service(home, monkeypatch):
    monkeypatch.setenv("FORETHOUGHT_STEP_SECONDS", "0")
    monkeypatch.setenv("FORETHOUGHT_HEARTBEAT_SECONDS", "0.5")
    with Service.open() as opened:
        yield opened


def ended(service, run):
    return until(lambda: (now := runs.get(service, run.id)).status.has_ended and now)


def asked_of_people(cottage, goal):
    plan = cottage.offer(goal)
    asked = approval.for_people(cottage.service, plan, cottage.robot)
    return plan, {plan.plan.steps[index].action: why for index, why in asked.items()}


def test_a_real_robot_goes_round_a_door_that_it_cannot_open(service, cottage):
    assert "open-door" in [step.action for step in cottage.offer().plan.steps]
    robots.add(service, cottage.name, "Tiago")
    plan, asked = asked_of_people(cottage, Goal((put("white_mug", "table"),)))
    assert asked == {}
    assert any("lounge" in step.args for step in plan.plan.steps)


def test_stairs_heat_and_weight_go_to_a_person(service, cottage):
    robots.add(service, cottage.name, "Tiago", Profile(payload=3))
    assert asked_of_people(cottage, Goal((put("white_mug", "desk"),)))[1] == {"move": "Tiago does not take stairs"}
    assert set(asked_of_people(cottage, cook())[1]) == {"power-on", "power-off"}
    heavy = asked_of_people(cottage, Goal((put("bowl", "table"),)))[1]
    assert heavy["pick-one-hand"] == heavy["place-on-one-hand"] == "Tiago lifts 3 kg, and this weighs about 6 kg"


def test_a_one_handed_robot_makes_two_trips(service, cottage):
    robots.add(service, cottage.name, "Stretch", Profile(hands=1, skills=ABLE.skills))
    plan, asked = asked_of_people(cottage, Goal((put("white_mug", "table"), put("red_mug", "table"))))
    assert asked == {}
    assert all(scene.robot.hands[1].holds is None for scene in states(cottage.scene, plan.plan.steps))


def test_a_persons_step_is_never_given_to_the_robot(service, cottage):
    robots.add(service, cottage.name, "Tiago")
    run = cottage.approve(cottage.offer(cook()))
    cottage.work()
    number = runs.get(service, run.id).done + 1
    assert runs.next_step(service, runs.get(service, run.id)) == "Switch on the oven"
    with pytest.raises(NotFound):
        link.report(service, cottage.robot, run.id, number, Report(Result.DONE))
    with pytest.raises(Conflict, match="busy"):
        robots.configure(service, cottage.name, "Tiago", ABLE)
    assert not cottage.scene.things["oven"].is_on
    assert runs.person_did(service, run.id, number).status is RunStatus.WAITING
    assert cottage.scene.things["oven"].is_on


def test_beside_a_real_robot_the_simulator_works_on_a_copy(service, cottage):
    robots.add(service, cottage.name, "Tiago")
    plan = cottage.offer()
    run = cottage.approve(plan, SIMULATED)
    driver.drive(service, run.id)
    assert runs.get(service, run.id).status is RunStatus.FINISHED
    assert scenes.open_scene(service, run.world).scene.things["white_mug"].parent == "table"
    assert (cottage.opened.revision, conversations.plan(service, plan.id).status) == (0, PlanStatus.PENDING)
    assert run.world not in scenes.names(service)
    assert not cottage.approve(plan).on_copy


def test_faults_strike_at_their_rate_and_the_same_seed_strikes_the_same_way(service, cottage):
    cottage.approve()
    order, scene = cottage.work(until="pick"), cottage.scene

    def outcome(seed):
        record = replace(cottage.robot, faults=Faults(0.3, seed))
        return SimulatedRobot(record, scene, service.settings).perform(order, scene, lambda: False)

    reports = [outcome(seed) for seed in range(200)]
    assert reports[:20] == [outcome(seed) for seed in range(20)]
    assert 40 <= sum(report.result is Result.FAILED for report in reports) <= 80
    assert {report.detail for report in reports} == {"", "It is not there.", "The grasp slipped."}


def test_a_worker_that_was_too_slow_to_start_takes_no_step(service, cottage):
    run = cottage.approve()
    with runs.changing(service, run.id) as runner:
        runner.update(worker="the second server")
    driver.drive(service, run.id, "the first server")
    assert isinstance(link.take_from(service, run.id, "late", "the first server"), Idle)
    assert runs.dispatches(service, run.id) == []


def test_with_two_servers_one_worker_runs_the_plan(service, cottage, monkeypatch):
    monkeypatch.setenv("FORETHOUGHT_HEARTBEAT_SECONDS", "15")  # each judges the other's worker by the clock
    with Service.open() as one, Service.open() as other, Supervisor(one), Supervisor(other):
        run = ended(service, cottage.approve())
    assert run.status is RunStatus.FINISHED
    assert [dispatch.number for dispatch in runs.dispatches(service, run.id)] == list(range(1, run.steps + 1))


def test_a_simulated_robot_that_falls_silent_is_not_tried_again(service, cottage):
    robots.configure(service, cottage.name, SIMULATED, faults=Faults(1, kinds=frozenset({Fault.SILENCE})))
    with Supervisor(service):
        run = ended(service, cottage.approve())
    assert (run.status, len(runs.dispatches(service, run.id))) == (RunStatus.UNKNOWN, 1)


def test_a_lost_heartbeat_makes_the_step_unknown(service, cottage):
    robots.add(service, cottage.name, "Tiago")
    run = cottage.approve()
    cottage.take()
    with Supervisor(service):
        assert "Nothing was heard from Tiago" in ended(service, run).note


def test_a_robot_that_does_not_come_for_its_step_is_announced(service, cottage):
    robots.add(service, cottage.name, "Tiago")
    cottage.approve()
    assert "Is it connected?" in until(lambda: overview.calls_for_help(service))[0].text


def test_heartbeats_and_the_watch_for_a_cancel_outlast_a_storage_error(service, cottage, monkeypatch):
    run, beat, beats = cottage.approve(), link.heartbeat, []
    cottage.take()

    def failing_once(*arguments):
        beats.append(arguments)
        if len(beats) == 1:
            raise StorageError("The database is restarting.")
        return beat(*arguments)

    monkeypatch.setattr(link, "heartbeat", failing_once)
    with closing(driver._Pulse(service, cottage.robot, run.id)) as pulse:
        until(lambda: len(beats) > 1 or not pulse._thread.is_alive())
        assert len(beats) > 1
        runs.cancel(service, run.id)
        until(pulse.cancelled.is_set)
