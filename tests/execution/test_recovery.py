import pytest

from backend.messages.annotation import Occasion, Source
from backend.messages.errors import Conflict, InputError
from backend.messages.goal import Goal
from backend.messages.records import PlanStatus
from backend.messages.reply import Kind
from backend.messages.robot import DoorSeen, Idle, Result, ThingMissing
from backend.messages.run import RunStatus, StepStatus
from backend.service import chat, conversations, incidents, overview, recovery, runs
from tests.cottage import FETCH, cook, put, stay_out

BY_THE_DOOR = Goal(FETCH.subgoals, (stay_out("lounge"),))


def left(service, run):
    return [leftover.text for leftover in recovery.left_by(service, runs.get(service, run.id))]


def test_a_locked_door_is_learnt_and_the_way_round_needs_approval(service, cottage):
    run = cottage.approve()
    failed = cottage.report(cottage.work(until="open-door"), Result.FAILED, DoorSeen("kitchen_door", is_locked=True))
    assert cottage.scene.portals["kitchen_door"].is_locked
    assert cottage.scene.robot.place == "hall"
    assert [call.run.id for call in overview.calls_for_help(service)] == [run.id]
    assert isinstance(cottage.take(), Idle)
    again = recovery.offered(service, failed)
    assert again.status is PlanStatus.PENDING
    assert not any("kitchen_door" in step.args for step in again.plan.steps)
    cottage.approve(again)
    cottage.work()
    assert cottage.scene.things["white_mug"].parent == "table"
    assert runs.unsettled(service) == []


def test_the_operators_constraints_outlive_a_failure(service, cottage):
    plan = cottage.offer(BY_THE_DOOR)
    cottage.approve(plan)
    cottage.report(cottage.work(until="open-door"), Result.FAILED, DoorSeen("kitchen_door", is_locked=True))
    assert conversations.turns(service, plan.conversation)[-1].reply.kind is Kind.INFEASIBLE


def test_a_missing_thing_leaves_the_map_and_the_rest_is_offered_with_a_search(service, cottage):
    plan = cottage.offer(Goal((put("white_mug", "table"), put("red_mug", "sofa"))))
    cottage.approve(plan)
    order = cottage.work(until="pick")
    lost = order.step.args[-1]
    cottage.report(order, Result.FAILED, ThingMissing(lost))
    reply = conversations.turns(service, plan.conversation)[-1].reply
    assert lost not in cottage.scene.things
    assert reply.missing.category == "mug"
    assert reply.plan.goal.subgoals == tuple(s for s in plan.plan.goal.subgoals if lost not in s.condition.args)
    assert f"leave out: Put the {lost}" in reply.plan.warnings[0]
    assert incidents.of(service, Source(Occasion.EXECUTION, order.run)).suggested == ()  # no grasp was at fault


def test_another_stands_in_for_a_missing_thing_where_any_would_do(service, cottage):
    turn = chat.say(service, conversations.start(service, cottage.name).id, "Put a mug on the table")
    cottage.approve(conversations.plan(service, turn.plan_id))
    order = cottage.work(until="pick")
    failed = cottage.report(order, Result.FAILED, ThingMissing(order.step.args[-1]))
    cottage.approve(again := recovery.offered(service, failed))
    cottage.work()
    (other,) = {"white_mug", "red_mug"} - {order.step.args[-1]}
    assert (cottage.scene.things[other].parent, again.assumptions[0].chosen) == ("table", other)


def test_after_a_cancel_what_is_left_is_listed_and_can_be_made_safe(service, cottage):
    start, run = cottage.scene, cottage.approve(cottage.offer(cook()))
    cottage.report(cottage.work(until="pick"))
    runs.cancel(service, run.id)
    assert {"The robot holds the chicken", "The fridge is open"} <= set(left(service, run))
    cottage.approve(conversations.plan(service, recovery.make_safe(service, runs.get(service, run.id)).plan_id))
    cottage.work()
    for thing in ("chicken", "fridge", "oven"):
        assert cottage.scene.things[thing] == start.things[thing]
    assert cottage.scene.portals == start.portals
    assert overview.calls_for_help(service) == []


def test_what_an_earlier_run_left_is_not_forgotten_when_its_recovery_stops(service, cottage):
    first = cottage.approve(cottage.offer(cook()))
    cottage.report(cottage.work(until="pick"), Result.FAILED)
    second = cottage.approve(recovery.offered(service, first))
    runs.cancel(service, second.id)
    assert "The fridge is open" in left(service, second)


@pytest.mark.parametrize("cooked", [True, False])
def test_the_rest_repeats_a_process_only_if_it_was_cut_short(service, cottage, cooked):
    run = cottage.approve(cottage.offer(cook()))
    cottage.work()
    if cooked:
        runs.process_done(service, run.id, runs.get(service, run.id).done)
    stopped = runs.cancel(service, run.id)
    assert left(service, run)[0] == "The oven is on"
    rest = recovery.plan_rest(service, stopped).reply.plan
    assert any(step.wait for step in rest.steps) is not cooked
    assert "power-off" in [step.action for step in rest.steps]


@pytest.mark.parametrize(
    ("happened", "load", "parent"), [(True, ("white_mug",), "robot"), (True, (), "kitchen"), (False, (), "counter")]
)
def test_after_an_unknown_step_nothing_runs_until_a_person_confirms(service, cottage, happened, load, parent):
    run = cottage.approve()
    order = cottage.work(until="pick")
    assert isinstance(cottage.take(), Idle)  # the robot has forgotten its step
    assert runs.dispatches(service, run.id)[-1].status is StepStatus.UNKNOWN
    with pytest.raises(Conflict, match="Nothing runs until someone confirms"):
        cottage.approve()
    with pytest.raises(Conflict):
        runs.dismiss(service, run.id)
    with pytest.raises(InputError, match="cannot be holding “oven”"):
        runs.confirm_state(service, run.id, "kitchen", ("oven",), happened=happened)
    confirmed = runs.confirm_state(service, run.id, "kitchen", load, happened=happened)
    assert (confirmed.done, cottage.scene.things["white_mug"].parent) == (order.number - 1 + happened, parent)
    cottage.approve(conversations.plan(service, recovery.plan_rest(service, confirmed).plan_id))
    cottage.work()
    assert cottage.scene.things["white_mug"].parent == "table"


def test_a_report_that_comes_after_silence_counts_but_starts_nothing(service, cottage):
    run = cottage.approve()
    order = cottage.work(until="pick")
    runs.give_up(service, run.id)
    late = cottage.report(order)
    assert (late.status, late.done, late.holds_robot) == (RunStatus.UNKNOWN, order.number, True)
    assert cottage.scene.things["white_mug"].parent == "robot"
    assert isinstance(cottage.take(), Idle)


def test_a_step_done_on_a_map_that_was_edited_meanwhile_is_unknown(cottage):
    cottage.approve()
    order = cottage.work(until="pick")
    cottage.edit("white_mug", affordances=frozenset())
    assert cottage.report(order).status is RunStatus.UNKNOWN
