import pytest

from backend.agents import orchestrator
from backend.messages.errors import Conflict, InputError
from backend.messages.records import PlanStatus, Turn
from backend.messages.reply import Avoid, Drop, Kind, Reorder, UseInstead
from backend.messages.robot import Result, ThingMissing
from backend.messages.run import RunStatus, Wish
from backend.service import approval, chat, conversations, link, queue, recovery, robots, rules, runs
from backend.service.core import Service
from tests.waiting import until

FETCH = "Put the white mug on the table"
BOTH = "Put the white mug on the table. Put the bowl on the sofa."


@pytest.fixture
def talk(service, cottage):
    return conversations.start(service, cottage.name).id


def places(turn):
    return {step.args[-1] for step in turn.reply.plan.steps if step.action == "move"}


def test_a_question_is_answered_after_a_restart(service, cottage, talk):
    asked = chat.say(service, talk, "Put the mug on the table")
    assert asked.reply.kind is Kind.QUESTION
    with Service.open() as later:
        answered = chat.say(later, talk, "the red one")
        assert conversations.turns(later, talk) == [asked, answered]
    assert "red_mug" in answered.reply.plan.steps[-1].args
    assert conversations.plan(service, answered.plan_id).instruction == "Put the mug on the table → the red one"
    assert cottage.opened.revision == 0


def test_events_are_streamed_and_the_turn_is_kept_even_if_nobody_reads(service, talk):
    *events, turn = chat.stream(service, talk, FETCH)
    assert isinstance(turn, Turn)
    assert events == list(turn.events) != []
    chat.stream(service, talk, "Put the bowl on the sofa")
    until(lambda: [turn.reply is not None for turn in conversations.turns(service, talk)] == [True, True])
    assert conversations.plan(service, turn.plan_id).status is PlanStatus.SUPERSEDED


@pytest.mark.parametrize(("text", "cause"), [(" \n", "empty"), ("a" * 2001, "2,001 characters")])
def test_an_empty_or_huge_message_is_refused_and_not_kept(service, talk, text, cause):
    with pytest.raises(InputError, match=cause):
        chat.say(service, talk, text)
    assert conversations.turns(service, talk) == []


def test_a_fault_in_the_agents_leaves_the_conversation_intact(service, talk, monkeypatch):
    chat.say(service, talk, "Put the mug on the table")
    with monkeypatch.context() as patch:
        patch.setattr(orchestrator, "respond", lambda *_: 1 / 0)
        assert chat.say(service, talk, "the red one").reply.kind is Kind.ERROR
    assert chat.say(service, talk, "the red one").reply.kind is Kind.PLAN


def test_a_standing_rule_binds_other_conversations_until_it_is_removed(service, cottage, talk):
    chat.say(service, talk, "From now on, never enter the kitchen")
    other = conversations.start(service, cottage.name).id
    assert chat.say(service, other, FETCH).reply.kind is Kind.INFEASIBLE
    (rule,) = rules.rules_of(service, cottage.name)
    rules.remove(service, cottage.name, rule.id)
    assert chat.say(service, other, FETCH).reply.kind is Kind.PLAN


def test_a_rule_about_several_things_binds_the_rest_when_one_is_gone(service, cottage, talk):
    chat.say(service, talk, "From now on, never touch the mugs")
    assert chat.say(service, talk, FETCH).reply.kind is Kind.INFEASIBLE
    link.observe(service, cottage.robot, (ThingMissing("red_mug"),))
    assert chat.say(service, conversations.start(service, cottage.name).id, FETCH).reply.kind is Kind.INFEASIBLE
    link.observe(service, cottage.robot, (ThingMissing("white_mug"),))
    assert len(rules.in_force(service, cottage.opened)) == 0


def test_an_amendment_replaces_the_plan(service, talk):
    first = chat.say(service, talk, FETCH)
    second = chat.amend(service, first.plan_id, Avoid("kitchen_door"))
    assert "kitchen_door" in places(first) - places(second)
    assert conversations.plan(service, second.plan_id).previous == first.plan_id
    with pytest.raises(Conflict, match="superseded"):
        chat.amend(service, first.plan_id, Avoid("hall"))
    for unfit in (Avoid("moon"), Drop(7), Drop(-1), Reorder((0, 0)), UseInstead("white_mug", "ghost")):
        with pytest.raises(InputError, match="does not fit"):
            chat.amend(service, second.plan_id, unfit)


def test_a_plan_is_amended_rightly_while_another_request_is_in_question(service, talk):
    plan = chat.say(service, talk, BOTH).plan_id
    assert chat.say(service, talk, "Take the piano to the bedroom").reply.kind is not Kind.PLAN
    goal = chat.amend(service, plan, UseInstead("white_mug", "red_mug")).reply.plan.goal
    assert {subgoal.condition.args for subgoal in goal.subgoals} == {("red_mug", "table"), ("bowl", "sofa")}


def test_a_recovery_plan_can_be_reordered_and_cut(service, cottage, talk):
    run = cottage.approve(conversations.plan(service, chat.say(service, talk, BOTH).plan_id))
    cottage.report(cottage.take(), Result.FAILED)
    turn = chat.amend(service, recovery.offered(service, run).id, Reorder((1, 0)))
    assert [step.args[2] for step in turn.reply.plan.steps if step.action.startswith("place")] == ["bowl", "white_mug"]
    turn = chat.amend(service, turn.plan_id, Drop(0))
    assert [subgoal.condition.args for subgoal in turn.reply.plan.goal.subgoals] == [("bowl", "sofa")]
    assert recovery.offered(service, run).id == turn.plan_id


def test_a_stale_plan_is_planned_again_in_the_building_as_it_is(service, cottage, talk):
    stale = chat.say(service, talk, FETCH)
    cottage.edit("white_mug", parent="sofa")
    fresh = chat.replan(service, stale.plan_id)
    assert "kitchen" not in places(fresh)
    assert approval.changes_since(service, conversations.plan(service, fresh.plan_id)) == ()


def test_the_agents_plan_within_a_real_robots_means(service, cottage, talk):
    robots.add(service, cottage.name, "Tiago")
    turn = chat.say(service, talk, FETCH)
    assert "kitchen_door" not in places(turn)
    assert "pantry" in turn.reply.text


def test_news_changes_the_scene_only_on_a_yes(service, cottage, talk):
    chat.say(service, talk, "The bowl is on the sofa now")
    assert cottage.opened.revision == 0
    assert chat.say(service, talk, "yes").reply.text.startswith("Recorded")
    assert cottage.scene.things["bowl"].parent == "sofa"


def test_stop_calls_off_a_pending_plan_first_and_then_the_run(service, cottage, talk):
    run = cottage.approve(conversations.plan(service, chat.say(service, talk, FETCH).plan_id))
    cottage.take()
    pending = chat.say(service, talk, "Put the bowl on the sofa").plan_id
    assert "still at work" in chat.say(service, talk, "cancel").reply.text
    assert (conversations.plan(service, pending).status, runs.get(service, run.id).wish) == (
        PlanStatus.WITHDRAWN,
        Wish.GO,
    )
    assert "not yet confirmed" in chat.say(service, talk, "stop").reply.text
    assert runs.get(service, run.id).wish is Wish.CANCEL


def test_a_queued_request_is_planned_when_its_turn_comes_and_still_needs_approval(service, cottage):
    run = cottage.approve()
    for text in ("Put the white mug on the sofa", "Put the bowl on the sofa"):
        queue.add(service.acting_as("Ann"), cottage.name, text)
    queue.call_up(service)
    assert [request.conversation for request in queue.waiting(service)] == [None, None]
    cottage.work()
    for _ in range(3):
        queue.call_up(service)
    first, second = queue.waiting(service)
    plan = conversations.latest_plan(service, first.conversation)
    assert (plan.status, plan.asked_by, plan.revision) == (PlanStatus.PENDING, "Ann", run.steps)
    assert second.conversation is None
    assert cottage.approve(plan).status is RunStatus.READY
    queue.call_up(service)
    assert queue.waiting(service) == [second]
