"""Turns of phrase that are easily misread as something else, judged by what their plans change."""

import random

import pytest

from backend.agents.lookup.abilities import can_lift
from backend.world.generator import generate
from backend.world.naming import Names
from tests.agents.talk import Talk


@pytest.mark.parametrize(
    ("message", "changes"),
    [
        ("kettle and tv both on", {"kettle": "on", "tv": "on"}),
        ("Umbrella: desk. Towel: sofa.", {"umbrella": "desk", "towel": "sofa"}),
        ("Put the pen on the sofa, no wait, on the bench, and the stapler too", {"pen": "bench", "stapler": "bench"}),
        ("I need two things on the bench: the pen and the towel.", {"pen": "bench", "towel": "bench"}),
        (
            "The pen is on the desk. I want it on the bench. Put the towel on the sofa.",
            {"pen": "bench", "towel": "sofa"},
        ),
        ("Fire the towel into the sink", {"towel": "sink"}),
        (
            "Put the pen on the bench, then come back for the stapler and put it there too",
            {"pen": "bench", "stapler": "bench"},
        ),
        ("That floor lamp is giving me a headache. off please", {"floor_lamp": "off"}),
        ("Put the kettle on while I do the plate", {"kettle": "on"}),
        ("Put the towel on the bench where she'll find it", {"towel": "bench"}),
        ("Take the umbrella to the bedroom where is the ladder", {"umbrella": "small_bedroom"}),
        ("Leave the plate where it lives, but put the apple on the desk", {"apple": "desk"}),
        ("Someone is coming to tea, so could you switch on the kettle in advance?", {"kettle": "on"}),
    ],
)
def test_wording(message, changes):
    assert Talk().say(message).changes == changes


@pytest.mark.parametrize(
    ("message", "changes"),
    [
        ("if the tv is off turn it on and if its on turn the kettle on", {"tv": "on"}),
        ("If the floor lamp has been left on, switch it off. If it has not, turn on the tv.", {"floor_lamp": "off"}),
        ("If the floor lamp is on, turn it off. If it is off, do nothing.", {"floor_lamp": "off"}),
        ("In case the kettle is on, switch on the tv. When not, open the oven.", {"oven": "open"}),
    ],
)
def test_only_the_branch_that_holds_is_planned(message, changes):
    assert Talk().say(message).changes == changes


@pytest.mark.parametrize(
    "restriction",
    [
        "Treat the door between the hall and the living room as blocked.",
        "The door between the hall and the living room is stiff, so it is forbidden to go through it.",
        "Don't use the door between the hall and the living room; go round through the kitchen.",
    ],
)
def test_a_door_that_is_ruled_out_is_not_used(restriction):
    assert "living_door" in Talk().say("Put the umbrella on the sofa.").places
    assert "living_door" not in Talk().say(f"Put the umbrella on the sofa. {restriction}").places


def test_after_before_a_bare_verb_means_afterwards():
    talk = Talk().say("Switch on the desk lamp, and after switch on the kettle")
    assert talk.first(lambda scene: scene.things["desk_lamp"].is_on) < talk.first(
        lambda scene: scene.things["kettle"].is_on
    )


@pytest.mark.parametrize(
    ("message", "missing"),
    [
        ("Take the umbrella up to floor D", "floor d"),
        ("Take the umbrella down to the basement", "basement"),
        ("Pick up the chair in the bathroom and bring it to the hall", "chair"),
        ("Fetch me my walking stick, would you, and leave it by the sofa", "walking stick"),
    ],
)
def test_what_the_scene_lacks_is_not_read_away(message, missing):
    reply = Talk().say(message).reply
    assert reply.kind == "infeasible"
    assert missing in reply.text.lower()


def test_the_names_in_replies_can_be_said_back():
    scene, chance = generate(3, objects=400), random.Random(0)
    names, portable = Names(scene), [id for id in scene.things if can_lift(scene, id)]
    for thing in chance.sample(portable, 10):
        room = chance.choice(list(scene.spaces))
        talk = Talk(scene).say(f"Take {names.full(thing)} to {names.full(room)}")
        assert talk.history[-1].place_of(thing) == room


@pytest.mark.parametrize("order", ["Put both on the bench so that I can find them.", "Both belong on the bench."])
def test_both_stands_for_two_things(order):
    changes = Talk().say(f"The pen and the stapler are on the desk. {order}").changes
    assert changes == {"pen": "bench", "stapler": "bench"}


def test_two_limits_on_the_hands_both_hold():
    talk = Talk().say(
        "Bring the pen and the stapler to the sofa, carrying them one at a time with your right hand only."
    )
    picks = [step for step in talk.reply.plan.steps if step.action.startswith("pick")]
    assert [step.args[1] for step in picks] == ["right_hand", "right_hand"]
