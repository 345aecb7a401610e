"""Words that lean on other words: pronouns, shortened nouns, and what a remark leaves for an order to refer to."""

import pytest

from tests.agents.talk import Talk

CHANGES = {
    "what a remark is about": [
        ("I keep bumping into the ladder. Take it to the hall.", {"ladder": "hall"}),
        ("I spilled milk on the towel in the bathroom. Put it in the sink.", {"towel": "sink"}),
        ("The plate does not belong on the counter. Put it in the dishwasher.", {"plate": "dishwasher"}),
        ("The ladder would be of more use in the hall. Take it there.", {"ladder": "hall"}),
        (
            "There is a book in the living room and another in a bedroom. Put both on the bench.",
            {"novel": "bench", "atlas": "bench"},
        ),
    ],
    "a noun cut short": [
        ("The floor lamp is too bright. Switch the lamp off.", {"floor_lamp": "off"}),
        (
            "The pen is on the desk. Pick it up, switch on the kettle and put the pen on the bench.",
            {"pen": "bench", "kettle": "on"},
        ),
        ("I need the pen and the towel. Put these two things on the bench.", {"pen": "bench", "towel": "bench"}),
    ],
    "its": [
        ("The bedroom with the book is dark. Put the pen on its nightstand.", {"pen": "nightstand"}),
        (
            "Open the oven. Switch on the kettle, and then put the plate in the dishwasher and close its door.",
            {"oven": "open", "kettle": "on", "plate": "dishwasher"},
        ),
    ],
    "the exception": [
        (
            "Put all the mugs in the sink, apart from the white mug. That one goes on the bench.",
            {"red_mug": "sink", "blue_mug": "sink", "white_mug": "bench"},
        ),
        ("Switch on the kettle and the tv. Actually, forget the tv.", {"kettle": "on"}),
    ],
    "one move in two halves": [
        ("Bring me the apple. Leave it on the desk.", {"apple": "desk"}),
        ("Put the pen on the bench, and bring the stapler as well.", {"pen": "bench", "stapler": "bench"}),
        (
            "Put the pen on the sofa, and then bring in the towel from the bathroom.",
            {"pen": "sofa", "towel": "coffee_table"},
        ),
        ("Put the apple on the desk, with the plate from the counter.", {"apple": "desk", "plate": "desk"}),
        ("Go to the study with the umbrella.", {"umbrella": "study"}),
    ],
    "a source with no destination after it": [
        (
            "We need a seat in the study. Could you bring the white chair from the room connected to the kitchen?",
            {"chair_3": "study"},
        ),
    ],
    "a heading": [
        ("Please get the study ready. Put the towel on the desk.", {"towel": "desk"}),
        ("Swap two things for me: the pen and the umbrella.", {"pen": "bench", "umbrella": "desk"}),
        ("Put the pen where the umbrella is, and vice versa.", {"pen": "bench", "umbrella": "desk"}),
    ],
    "a time, not a step": [
        ("Put the milk on the desk before it goes off.", {"milk": "desk"}),
        ("Put the plate in the dishwasher, and close it once the plate is inside.", {"plate": "dishwasher"}),
    ],
    "what the scene cannot check": [
        ("Switch off the lamp that somebody forgot about in the living room.", {"floor_lamp": "off"}),
    ],
}


@pytest.mark.parametrize(("message", "changes"), [case for cases in CHANGES.values() for case in cases])
def test_what_is_referred_to(message, changes):
    assert Talk().say(message).changes == changes


def test_what_is_moved_and_switched_on_is_moved_first():
    talk = Talk().say("Take the kettle to the study and switch it on.")
    switched_on = talk.first(lambda scene: scene.things["kettle"].is_on)
    assert talk.history[switched_on].place_of("kettle") == "study"


def test_a_thing_is_left_in_the_state_asked_for():
    after = Talk().say("Take the kettle to the desk, switched on.").history[-1].things["kettle"]
    assert (after.parent, after.is_on) == ("desk", True)


@pytest.mark.parametrize(
    "restriction",
    [
        "The door between those two rooms sticks, so don't use it.",
        "The door between the hall and the living room is freshly painted and has to stay closed.",
        "Go round through the kitchen, since the door between the hall and the living room is blocked by boxes.",
    ],
)
def test_a_door_is_ruled_out_in_other_words(restriction):
    assert "living_door" not in Talk().say(f"Take the umbrella from the hall to the living room. {restriction}").places


def test_a_remark_about_a_hand_is_no_antecedent():
    talk = Talk().say("Put the pen on the bench. Your right gripper is sticky, so please don't use it.")
    assert [step.args[1] for step in talk.reply.plan.steps if step.action.startswith("pick")] == ["left_hand"]


def test_several_things_that_only_the_operator_can_pick_out_are_asked_about():
    assert Talk().say("Put the mugs that I used in the sink.").reply.kind == "question"


def test_otherwise_with_no_condition_is_asked_about():
    assert Talk().say("Switch on the kettle; otherwise switch on the tv.").reply.kind == "question"
