"""What cannot be done is said with its cause, and the nearest thing that can be is only ever offered."""

import pytest

from tests.agents.talk import Talk


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("Take the skateboard to the study", "no skateboard in the building"),
        ("Take the umbrella in the kitchen to the study", "no umbrella in the kitchen"),
        ("Take the umbrella to the garage", "no garage"),
        ("Take the umbrella to the fifth floor", "no fifth floor"),
        ("Put four forks on the dining table", "only two forks"),
        ("Take the sink to the study", "fixed"),
        ("Turn on the apple", "cannot be switched"),
        ("Put the ladder in the microwave", "too big"),
        ("Peel the apple", "no such skill"),
        ("Put Zoë's book on the desk", "no book of Zoë's"),
        ("I left a towel in the study. Take it to the hall.", "no towel in the study"),
    ],
)
def test_the_cause_is_named(message, cause):
    reply = Talk().say(message).reply
    assert reply.kind in ("infeasible", "question")
    assert cause in reply.text


@pytest.mark.parametrize(
    ("message", "offer", "changes"),
    [
        ("Take the umbrella in the kitchen to the study", "umbrella on the bench", {"umbrella": "study"}),
        ("Put four forks on the dining table", "those two", {"fork_1": "dining_table", "fork_2": "dining_table"}),
        ("Put the green mug in the sink", "blue mug", {"blue_mug": "sink"}),
        ("Peel the apple and turn on the kettle", "the rest", {"kettle": "on"}),
        ("Take the pen to the hall without using the stairs", "stairs", {"pen": "hall"}),
        ("Take the ladder to the landing, and keep one hand free", "one hand", {"ladder": "landing"}),
    ],
)
def test_the_offer_has_a_plan(message, offer, changes):
    talk = Talk().say(message)
    assert talk.reply.plan is None
    assert talk.press(offer).changes == changes


def test_only_the_restrictions_that_conflict_are_blamed():
    message = "Take the umbrella to the dining room. Avoid the kitchen, avoid the living room, and avoid the study."
    reply = Talk().say(message).reply
    assert reply.kind == "infeasible"
    assert "study" not in reply.text
    assert [("kitchen" in choice.label, "living" in choice.label) for choice in reply.choices] == [(1, 0), (0, 1)]


def test_a_standing_rule_is_not_offered_up():
    rules = Talk().say("From now on, stay off the stairs").reply.rules
    reply = Talk(rules=rules).say("Take the pen to the hall").reply
    assert (reply.kind, reply.choices) == ("infeasible", ())
    assert "standing rule" in reply.text


def test_what_is_missing_can_be_searched_for():
    assert Talk().say("Bring my keys to the hall").reply.missing.category == "key"
    assert Talk().say("Find my wallet").reply.missing.category == "wallet"


def test_what_may_be_a_step_is_never_dropped():
    talk = Talk().say("Turn on the kettle, and put the plate betwixt sofa unless frobnicated with mug.")
    assert talk.reply.plan is None
    assert talk.say("you choose").reply.plan is None


@pytest.mark.parametrize(
    "message", ["Apporte la tasse rouge dans la cuisine", "Stell die Tasse auf den Tisch", "把杯子拿到厨房"]
)
def test_another_language_is_said_to_need_a_model(message):
    assert "language model" in Talk().say(message).reply.text
