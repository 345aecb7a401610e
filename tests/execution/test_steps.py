import pytest

from backend.execution.robot import ABLE
from backend.messages.errors import Conflict, InputError, NotFound
from backend.messages.geometry import Box, Provenance
from backend.messages.goal import Goal
from backend.messages.robot import DoorSeen, Idle, Report, Result, TaskOrder, ThingSeen
from backend.messages.run import RunStatus, StepStatus, Wish
from backend.messages.scene import Placement
from backend.messages.search import SearchRequest
from backend.planning.replay import states
from backend.service import link, robots, rules, runs, scenes, searching
from backend.world.facts import facts_of
from tests.cottage import FETCH, cook, stay_out
from tests.waiting import until


def test_a_step_is_recorded_before_it_is_sent_and_told_only_when_confirmed(service, cottage):
    plan = cottage.offer()
    run = cottage.approve(plan)
    before = cottage.scene
    for number, after in enumerate(states(before, plan.plan.steps), 1):
        order = cottage.take()
        assert (order.number, order.step) == (number, plan.plan.steps[number - 1])
        assert runs.dispatches(service, run.id)[-1].status is StepStatus.SENT
        assert facts_of(cottage.scene) == facts_of(before)
        cottage.report(order)
        assert facts_of(cottage.scene) == facts_of(after)
        before = after
    assert runs.get(service, run.id).status is RunStatus.FINISHED
    assert cottage.scene.things["white_mug"].parent == "table"
    assert scenes.undoable(service, cottage.name) is None


def test_taking_and_reporting_can_be_repeated(cottage):
    cottage.approve()
    order = cottage.take("a")
    assert cottage.take("a") == order
    assert cottage.report(order) == cottage.report(order)
    assert cottage.opened.revision == 1
    with pytest.raises(Conflict, match="recorded as done"):
        cottage.report(order, Result.FAILED)
    with pytest.raises(Conflict, match="which is over"):
        cottage.take("a")
    assert cottage.take("b").number == 2


def test_a_step_that_was_not_given_out_cannot_be_reported(service, cottage):
    run = cottage.approve()
    with pytest.raises(NotFound, match="Step 1 of this run was not given"):
        link.report(service, cottage.robot, run.id, 1, Report(Result.DONE))


def test_a_bad_observation_is_refused_and_the_report_can_be_sent_again(cottage):
    cottage.approve()
    order = cottage.take()
    with pytest.raises(InputError, match="no door with the id “trapdoor”"):
        cottage.report(order, Result.DONE, DoorSeen("trapdoor", is_open=True))
    assert cottage.opened.revision == 0
    assert cottage.report(order).done == 1


def test_pause_lets_the_step_finish_and_holds_the_next(service, cottage):
    run = cottage.approve()
    order = cottage.take()
    runs.pause(service, run.id)
    assert cottage.report(order).done == 1
    assert cottage.take() == Idle("The run is paused.")
    runs.resume(service, run.id)
    assert cottage.take().number == 2


@pytest.mark.parametrize(("result", "done"), [(Result.STOPPED, 0), (Result.DONE, 1)])
def test_cancel_is_a_request_until_the_robot_confirms(service, cottage, result, done):
    run = cottage.approve()
    order = cottage.take()
    assert runs.cancel(service, run.id).status is RunStatus.SENT
    assert link.heartbeat(service, cottage.robot, run.id) is Wish.CANCEL
    with pytest.raises(Conflict, match="cannot be taken back"):
        runs.resume(service, run.id)
    after = cottage.report(order, result)
    assert (after.status, after.done, cottage.opened.revision) == (RunStatus.CANCELLED, done, done)
    assert runs.unsettled(service) == []


def test_an_edit_during_the_run_stops_it_before_the_robot_goes_on(service, cottage):
    run = cottage.approve()
    cottage.report(cottage.take())
    cottage.edit("white_mug", parent="sofa")
    assert isinstance(cottage.take(), Idle)
    stopped = runs.get(service, run.id)
    assert (stopped.status, stopped.done) == (RunStatus.FAILED, 1)
    assert "white mug" in stopped.note


def test_a_rule_added_during_the_run_is_kept(service, cottage):
    run = cottage.approve()
    rules.never_enter(service, cottage.name, "kitchen")
    cottage.work()
    assert "Never enter the kitchen" in runs.get(service, run.id).note
    assert cottage.scene.robot.place != "kitchen"


def test_a_run_whose_goal_was_undone_is_not_called_finished(service, cottage):
    cottage.approve()
    fallen = ThingSeen("white_mug", Placement.FLOOR, "hall")
    assert cottage.report(cottage.work(until="place"), Result.DONE, fallen).status is RunStatus.FAILED


def test_a_process_waits_for_the_operators_word(service, cottage):
    run = cottage.approve(cottage.offer(cook()))
    cottage.work()
    waiting = runs.get(service, run.id)
    assert waiting.status is RunStatus.WAITING
    assert cottage.scene.things["oven"].is_on
    runs.process_done(service, run.id, waiting.done)
    with pytest.raises(Conflict):
        runs.process_done(service, run.id, waiting.done)
    cottage.work()
    assert runs.get(service, run.id).status is RunStatus.FINISHED
    assert not cottage.scene.things["oven"].is_on


def test_a_timed_process_lasts_as_long_as_was_said(service, cottage):
    run = cottage.approve(cottage.offer(cook(seconds=0.3)))
    cottage.report(cottage.work(until="power-on"))
    until(lambda: not isinstance(cottage.take("next"), Idle))
    switched_on, switching_off = runs.dispatches(service, run.id)[-2:]
    assert (switching_off.at - switched_on.at).total_seconds() >= 0.3


def test_an_order_carries_no_go_places_and_only_measured_geometry(cottage):
    cottage.approve(cottage.offer(Goal(FETCH.subgoals, (stay_out("bedroom"),))))
    targets = {}
    while not isinstance(order := cottage.take(), Idle):
        assert order.no_go == ("bedroom",)
        targets[order.step.action.split("-")[0]] = order.target
        cottage.report(order)
    assert targets["pick"] is None
    assert (targets["place"].stand.x, targets["place"].stand.y, targets["place"].units) == (1, 2.6, "metres, radians")


@pytest.mark.parametrize("provenance", Provenance)
def test_a_perceived_pose_is_sent_on_only_if_it_was_measured(service, cottage, provenance):
    box = Box((4, 3.5, 0.95), (0.1, 0.1, 0.1), provenance=provenance)
    assert [link.observe(service, cottage.robot, (ThingSeen("white_mug", box=box),)) for _ in "ab"] == [1, 1]
    cottage.approve()
    target = cottage.work(until="pick").target
    assert (target and target.box) == (box if provenance is Provenance.MEASURED else None)


def test_a_search_holds_the_robot_and_obeys_the_operator(service, cottage):
    robots.add(service, cottage.name, "Tiago", ABLE)
    plan, search = cottage.offer(), searching.approve(service, cottage.name, SearchRequest("keys"))
    assert isinstance(cottage.take(), TaskOrder)
    with pytest.raises(Conflict, match="busy with “Search for the keys"):
        cottage.approve(plan)
    runs.cancel(service, search.id)
    assert searching.beat(service, search.id) is Wish.CANCEL
