import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from backend.messages.records import PlanStatus
from backend.messages.reply import Avoid, Kind
from backend.service import chat, conversations
from backend.service.core import Service
from tests.waiting import PATIENCE_SECONDS, until

FETCH = "Put the white mug on the table"

pytestmark = pytest.mark.both_databases


@pytest.fixture
def talk(service, cottage):
    return conversations.start(service, cottage.name).id


@contextmanager
def held_up(service, talk, text):
    """Another server is at work on this message until the block ends."""
    begun, released = threading.Event(), threading.Event()

    def dawdle(_event):
        begun.set()
        released.wait(PATIENCE_SECONDS)

    with Service.open() as other, ThreadPoolExecutor(2) as threads:
        slow = threads.submit(chat.say, other, talk, text, dawdle)
        try:
            until(begun.is_set)
            yield slow, threads
        finally:
            released.set()


def behind(service, talk, text, call, *arguments):
    """The turn of a call that is made while `text` is being answered."""
    with held_up(service, talk, text) as (_, threads):
        kept = conversations.get(service, talk).turns
        later = threads.submit(call, service, *arguments)
        until(lambda: conversations.get(service, talk).turns > kept)
    return later.result()


def test_a_message_builds_on_the_one_that_is_still_being_answered(service, talk):
    second = behind(service, talk, FETCH, chat.say, talk, "Also put the bowl on the sofa")
    third = chat.say(service, talk, "And stay out of the pantry")
    for turn in (second, third):
        assert {part.condition.args for part in turn.reply.plan.goal.subgoals} == {
            ("white_mug", "table"),
            ("bowl", "sofa"),
        }


def test_a_cancel_withdraws_the_plan_that_was_being_made(service, talk):
    behind(service, talk, FETCH, chat.say, talk, "cancel")
    assert conversations.latest_plan(service, talk).status is PlanStatus.WITHDRAWN


def test_an_amendment_does_not_fall_on_the_plan_that_came_in_between(service, talk):
    plan = chat.say(service, talk, FETCH).plan_id
    turn = behind(service, talk, "Put the bowl on the sofa", chat.amend, plan, Avoid("kitchen_door"))
    assert turn.reply.kind is Kind.ERROR and "superseded" in turn.reply.text
    assert conversations.latest_plan(service, talk).plan.goal.constraints == ()


def test_a_message_that_hangs_is_given_up_and_overwrites_nothing(service, talk, monkeypatch):
    monkeypatch.setattr(conversations, "PATIENCE_SECONDS", 0)
    with held_up(service, talk, FETCH) as (slow, _):
        asked = chat.say(service, talk, "Put the mug on the sofa")
    assert (slow.result().reply.kind, asked.reply.kind) == (Kind.ERROR, Kind.QUESTION)
    assert conversations.turns(service, talk) == [slow.result(), asked]
    assert chat.say(service, talk, "the red one").reply.plan.goal.subgoals[0].condition.args == ("red_mug", "sofa")
