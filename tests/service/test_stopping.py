import pytest

from backend.agents import orchestrator
from backend.messages.access import Role
from backend.messages.errors import Forbidden
from backend.messages.records import PlanStatus
from backend.messages.reply import Kind
from backend.messages.robot import Profile
from backend.messages.run import RunStatus, Wish
from backend.service import chat, conversations, robots, runs, scenes, searching
from tests.navigation.bungalow import bungalow, request
from tests.service.test_simultaneous_messages import held_up

NEXT = "Put the bowl on the sofa"


@pytest.fixture
def run(cottage):
    """With a step under way."""
    run = cottage.approve()
    cottage.take()
    return run


@pytest.fixture
def talk(service, run):
    return conversations.plan(service, run.plan_id).conversation


def wish(service, run):
    return runs.get(service, run.id).wish


@pytest.mark.both_databases
@pytest.mark.parametrize("text", ["stop", "cancel"])
def test_a_stop_waits_for_no_earlier_message(service, run, talk, text, monkeypatch):
    monkeypatch.setattr(conversations, "PATIENCE_SECONDS", 3600)
    with held_up(service, talk, NEXT) as (slow, threads):
        turn = threads.submit(chat.say, service, talk, text).result(timeout=15)
        assert wish(service, run) is Wish.CANCEL
    assert "not yet confirmed" in turn.reply.text
    assert (slow.result().reply.kind, slow.result().plan_id) == (Kind.ERROR, None)
    assert conversations.turns(service, talk, last=2) == [slow.result(), turn]


@pytest.mark.parametrize(
    "text",
    ["STOP!!", "stop it", "stop stop stop", "Halt", "no, stop moving!", "stop what you’re doing", "cancel the run"],
)
def test_a_stop_ends_the_run_and_the_plan_that_waits(service, run, talk, text):
    pending = chat.say(service, talk, NEXT).plan_id
    assert "not yet confirmed" in chat.say(service, talk, text).reply.text
    assert (wish(service, run), conversations.plan(service, pending).status) == (Wish.CANCEL, PlanStatus.WITHDRAWN)


@pytest.mark.parametrize(
    "text",
    [
        "don't stop",
        "Stop the oven",
        "stop at the kitchen",
        "If the door is locked, stop",
        "the robot",
        "?",
        "wait, the other bowl",
        "Wait in the kitchen",
        "hold it",
        "don't pause",
    ],
)
def test_other_uses_of_the_word_leave_the_run_alone(service, run, talk, text):
    chat.say(service, talk, text)
    assert wish(service, run) is Wish.GO


def test_what_follows_a_stop_is_read_too(service, run, talk):
    reply = chat.say(service, talk, f"Stop! {NEXT}").reply
    assert (wish(service, run), reply.kind) == (Wish.CANCEL, Kind.PLAN)
    assert "not yet confirmed" in reply.text


def test_a_stop_does_not_depend_on_the_agents(service, run, talk, monkeypatch):
    monkeypatch.setattr(orchestrator, "respond", lambda *_: 1 / 0)
    assert "not yet confirmed" in chat.say(service, talk, "stop").reply.text
    assert wish(service, run) is Wish.CANCEL


def test_a_new_chat_can_stop_the_buildings_robot_but_cancels_only_its_own(service, cottage, run):
    other = conversations.start(service, cottage.name).id
    chat.say(service, other, "cancel")
    with pytest.raises(Forbidden):
        chat.say(service.acting_as("Vi", Role.VIEWER), other, "stop")
    assert wish(service, run) is Wish.GO
    chat.say(service, other, "stop")
    assert wish(service, run) is Wish.CANCEL


@pytest.mark.parametrize("text", ["stop", "cancel"])
def test_a_search_is_stopped_like_a_plan(service, text):
    scenes.store(service, "bungalow", bungalow())
    robots.add(service, "bungalow", "Tiago", Profile())
    talk = conversations.start(service, "bungalow").id
    search = searching.approve(service, "bungalow", request(), talk)
    assert "Cancelled “Search" in chat.say(service, talk, text).reply.text
    assert runs.get(service, search.id).status is RunStatus.CANCELLED


@pytest.mark.parametrize("text", ["pause", "Wait!", "hold on a second", "pause the robot, please"])
def test_a_pause_holds_the_run_and_keeps_the_plan_that_waits(service, run, talk, text):
    pending = chat.say(service, talk, NEXT).plan_id
    assert "Resume" in chat.say(service, talk, text).reply.text
    assert (wish(service, run), conversations.plan(service, pending).status) == (Wish.PAUSE, PlanStatus.PENDING)
