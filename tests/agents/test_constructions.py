"""Wordings whose logic changes the plan: shares, exceptions, prerequisites, negations and second thoughts."""

import pytest
from msgspec.structs import replace

from backend.agents import orchestrator
from tests.agents.talk import Talk

CHANGES = {
    "shares": [
        (
            "The gray, pink and black cushions are in the living room. Put them on the bench.",
            {"grey_cushion": "bench", "pink_cushion": "bench", "black_cushion": "bench"},
        ),
        (
            "I will rest on the sofa. Fetch the umbrella from the bench and the pen from the desk, and put both on it.",
            {"umbrella": "sofa", "pen": "sofa"},
        ),
        (
            "Put the pen from the desk on the bench and the rest on the sofa.",
            {"pen": "bench", "white_mug": "sofa", "desk_lamp": "sofa", "stapler": "sofa"},
        ),
        ("On the desk lie a mug and a pen. Put the two of them on the bench.", {"white_mug": "bench", "pen": "bench"}),
        ("The pen belongs on the bench. Put it where it belongs.", {"pen": "bench"}),
        ("Put the pen and the apple on the bench and the sofa, respectively.", {"pen": "bench", "apple": "sofa"}),
        (
            "Take the white dining room chair to the hall and the rest to the living room.",
            {"chair_3": "hall", "chair_1": "living_room", "chair_2": "living_room"},
        ),
    ],
    "what is spared": [
        ("Put the mugs from the counter in the sink, but leave Zoë's where it is.", {"blue_mug": "sink"}),
        ("Put the milk and the soup on the counter. Actually, the soup can stay where it is.", {"milk": "counter"}),
    ],
    "descriptions": [
        ("Put the pen on the bed in the ensuite bedroom.", {"pen": "big_bed"}),
        ("Put the towel from the en suite on the bench.", {"towel": "bench"}),
        ("Put the cushion that isn't on the sofa and isn't black on the bench.", {"pink_cushion": "bench"}),
        ("Take the ladder to the room that is next to the kitchen and has no bench.", {"ladder": "dining_room"}),
        ("Put the pen on the bed in the bedroom where there's no ladder.", {"pen": "big_bed"}),
        ("Put the pen on the bed in the bedroom whose lamp is on.", {"pen": "big_bed"}),
        ("Take the ladder out and leave it outside the study.", {"ladder": "landing"}),
    ],
    "people": [
        ("I'm on the sofa, bring me the ladder.", {"ladder": "living_room"}),
        ("The guest in the study needs a ladder. Bring him one from the bedroom.", {"ladder": "study"}),
        ("My aunt is in the bedroom with the ladder. Put the pen on her bed.", {"pen": "small_bed"}),
        ("I am working in the study. Put the apple on the desk here.", {"apple": "desk"}),
    ],
    "conditions": [
        ("If there's no banana in the fridge, put the apple on the bench.", {"apple": "bench"}),
        ("Put a banana on the bench, or failing that, an apple.", {"apple": "bench"}),
        ("Put the pen on the sofa, unless it's on the desk, in which case put it on the bench.", {"pen": "bench"}),
    ],
    "compound conditions": [
        ("If the fridge is open or the TV is off, put the pen on the bench.", {"pen": "bench"}),
        ("If the fridge is open and the TV is off, put the pen on the bench; otherwise on the sofa.", {"pen": "sofa"}),
        ("Put the pen on the bench if the TV is off and the fridge is open.", {}),
        ("Put the pen on the bench unless the TV is on or the fridge is closed.", {}),
        ("If the floor lamp or the TV is on, turn it off.", {"floor_lamp": "off"}),
    ],
    "numbers and places in conditions": [
        ("If there are at least two chairs in the dining room, put the pen on the bench.", {"pen": "bench"}),
        ("If there are fewer than three chairs in the dining room, put the pen on the bench.", {}),
        ("Take the ladder to the hall unless it's already there.", {"ladder": "hall"}),
        ("If the ladder isn't in the hall, take it there.", {"ladder": "hall"}),
        ("If there's anything in the cabinet, put it in the sink.", {"fork_1": "sink", "fork_2": "sink"}),
        ("If we're out of eggs, put the chicken in the oven.", {"chicken": "oven"}),
        ("If the TV is on turn it off, then open the fridge regardless.", {"fridge": "open"}),
    ],
    "contrasts": [
        (
            "Put the pen on the bed in the bedroom that has a ladder and the apple on the bed in the one that doesn't.",
            {"pen": "small_bed", "apple": "big_bed"},
        ),
        ("Put the pen on the bed in the bedroom that has neither a ladder nor a sofa.", {"pen": "big_bed"}),
        ("Put all the mugs except those in the kitchen in the sink.", {"white_mug": "sink"}),
        ("Put the kitchen mugs in the sink but leave the ceramic one.", {"blue_mug": "sink"}),
    ],
    "exceptions": [
        ("Turn off all the lamps, but leave the floor lamp on.", {"bed_lamp": "off"}),
        ("Don't turn on the oven, just the TV.", {"tv": "on"}),
        ("Put the milk in the microwave and don't close the door.", {"milk": "microwave", "microwave": "open"}),
    ],
    "what is said once for several": [
        ("Put Omar and Zoë's mugs in the sink.", {"white_mug": "sink", "red_mug": "sink"}),
        ("Turn off the lamp in the living room. Do the same upstairs.", {"floor_lamp": "off", "bed_lamp": "off"}),
        (
            "Bring these to the hall: the pen, the ladder and the towel.",
            {"pen": "hall", "ladder": "hall", "towel": "hall"},
        ),
    ],
    "references": [
        ("Put the apple on the plate and take it to the desk.", {"apple": "plate", "plate": "desk"}),
        ("The desk is a mess. Put the mug in the sink.", {"white_mug": "sink"}),
        ("Turn on the TV, and don't forget to open the fridge.", {"tv": "on", "fridge": "open"}),
    ],
    "second thoughts": [
        ("Turn on the TV and open the fridge. No, cancel that.", {"tv": "on"}),
        ("Put Omar's mug in the sink. No, I tell a lie, Zoë's.", {"red_mug": "sink"}),
        ("Take the umbrella to the study. Sorry, my back hurts.", {"umbrella": "study"}),
    ],
}


@pytest.mark.parametrize(("message", "changes"), [case for cases in CHANGES.values() for case in cases])
def test_what_changes(message, changes):
    assert Talk().say(message).changes == changes


@pytest.mark.parametrize(
    ("message", "ends"),
    [
        ("In each bedroom, put a fork on the bed.", ["big_bed", "small_bed"]),
        ("Move all but one of the chairs to the hall.", ["hall", "hall"]),
        ("Put a fork on each of the beds.", ["big_bed", "small_bed"]),
        ("Put the two green chairs in different bedrooms.", ["big_bedroom", "small_bedroom"]),
        ("Move all the chairs except one to the hall.", ["hall", "hall"]),
        ("Put half of the forks in the sink.", ["sink"]),
        ("Take three chairs to the hall. No, two will be enough.", ["hall", "hall"]),
    ],
)
def test_how_many_go_where(message, ends):
    assert sorted(Talk().say(message).changes.values()) == ends


def test_too_few_to_go_round():
    reply = Talk().say("Put two forks on each bed.").reply
    assert reply.kind == "infeasible"
    assert "not four" in reply.text


@pytest.mark.parametrize(
    "message",
    [
        "Turn on the kettle, but not until the apple is on the bench.",
        "Don't turn on the kettle until the apple is on the bench.",
        "The kettle is to be switched on once the apple has been put on the bench.",
        "By the time you switch on the kettle, the apple needs to be on the bench.",
        "Step 1: put the apple on the bench. Step 2: turn on the kettle.",
    ],
)
def test_a_state_that_must_come_first_is_brought_about(message):
    talk = Talk().say(message)
    assert talk.changes == {"apple": "bench", "kettle": "on"}
    assert talk.first(lambda s: s.things["apple"].parent == "bench") < talk.first(lambda s: s.things["kettle"].is_on)


@pytest.mark.parametrize(
    ("message", "place"),
    [
        ("Close the study door but don't go in.", "study"),
        ("Take the umbrella to the dining room. The kitchen floor is wet, so avoid it.", "kitchen"),
        ("Omar is asleep in the kitchen, so don't disturb him. Take the umbrella to the dining room.", "kitchen"),
        ("Omar is in the kitchen. Take the umbrella to the dining room. Don't go in that room.", "kitchen"),
        ("Turn on the kettle. I have mopped the kitchen doorway, so go through the dining room.", "kitchen_door"),
        ("Take the umbrella to the dining room by any route except through the kitchen.", "kitchen"),
    ],
)
def test_a_place_is_kept_out_of(message, place):
    talk = Talk().say(message)
    assert talk.places[-1:]
    assert place not in talk.places


@pytest.mark.parametrize(
    "message",
    [
        "Turn on the TV, then the kettle. No, do it the other way round.",
        "Turn on the TV and the kettle. Ignore the bit about the kettle.",
        "Put the milk in the bin if it's expired.",
        "Put the pen on the bench. If you can't, put it on the sofa.",
        "Put the pen and the apple on the bench and the sofa.",
    ],
)
def test_a_change_that_was_not_understood_is_asked_about(message):
    assert Talk().say(message).reply.kind == "question"


def test_a_request_taken_back_in_the_same_breath():
    reply = Talk().say("Turn on the TV. Actually don't.").reply
    assert (reply.plan, reply.withdraws) == (None, True)


def test_a_thing_that_the_reading_lost_is_asked_about(monkeypatch):
    def forgetful(*arguments, **options):
        request = interpret(*arguments, **options)
        return replace(request, statements=request.statements[:1])

    interpret = orchestrator.interpret
    monkeypatch.setattr(orchestrator, "interpret", forgetful)
    talk = Talk().say("Turn on the TV and put the pen on the bench.")
    assert "the pen" in talk.reply.text
    assert talk.press("Go on without").changes == {"tv": "on"}


def test_each_hand_has_its_own_load():
    talk = Talk().say(
        "Carry the pen to the hall with your left hand. Then carry the apple to the study with your right hand."
    )
    held = {(hand.id, hand.holds) for scene in talk.history for hand in scene.robot.hands if hand.holds}
    assert {("left" in hand, thing) for hand, thing in held} == {(True, "pen"), (False, "apple")}


@pytest.mark.parametrize("ending", ["I want you back here afterwards.", "Then come back via the kitchen."])
def test_the_robot_comes_back(ending):
    talk = Talk().say(f"Put the umbrella on the sofa. {ending}")
    assert (talk.changes, talk.places[-1]) == ({"umbrella": "sofa"}, "hall")


def test_the_other_of_two_is_not_the_one_already_taken():
    talk = Talk().say("There are two forks in the cabinet. Put one of them on the bench and the other on the desk.")
    assert {talk.changes["fork_1"], talk.changes["fork_2"]} == {"bench", "desk"}


def test_a_room_answers_where_here_is():
    assert Talk().say("come here").say("study").places[-1] == "study"


def test_the_remaining_one_is_not_among_those_taken():
    talk = Talk().say(
        "The dining room has three chairs. Take two of them to the hall and the remaining one to the study."
    )
    assert sorted(talk.changes.values()) == ["hall", "hall", "study"]


@pytest.mark.parametrize(
    ("message", "changes"),
    [
        ("lamps off upstairs", {"bed_lamp": "off"}),
        ("lamps on upstairs", {"desk_lamp": "on"}),
        ("any lights still burning, off they go", {"bed_lamp": "off", "floor_lamp": "off"}),
        ("Turn on the lamp on the desk and the TV.", {"desk_lamp": "on", "tv": "on"}),
    ],
)
def test_on_and_off_are_told_from_places(message, changes):
    assert Talk().say(message).changes == changes


def test_a_thing_put_there_instead_takes_the_place_that_was_cleared():
    talk = Talk().say("Move the umbrella to the desk, and put the apple there instead.")
    assert talk.changes == {"umbrella": "desk", "apple": "bench"}
