"""What one part of a message means, given the rest of it."""

import pytest

from tests.agents.talk import Talk

CHANGES = {
    "a room inside a compound noun": [
        ("Put the pen on the lounge table", {"pen": "coffee_table"}),
        ("Turn on the office lamp", {"desk_lamp": "on"}),
    ],
    "the most and the fewest": [
        ("Take the umbrella to the room with the most chairs", {"umbrella": "dining_room"}),
        ("Take the umbrella to the bedroom with the fewest books", {"umbrella": "small_bedroom"}),
    ],
    "a position in a list": [
        (
            "The pen and the stapler are on the desk. Put the first on the bench. Put the second on the sofa.",
            {"pen": "bench", "stapler": "sofa"},
        ),
        ("The pen and the stapler are on the desk. Put the latter on the sofa.", {"stapler": "sofa"}),
    ],
    "the rest": [
        (
            "Put the red mug in the sink and the remaining mugs on the bench",
            {"red_mug": "sink", "blue_mug": "bench", "white_mug": "bench"},
        ),
        (
            "Put the milk on the counter. Then put the two things in the fridge on the dining table.",
            {"milk": "counter", "soup": "dining_table", "chicken": "dining_table"},
        ),
    ],
    "a room or a thing named before": [
        ("Put the blue book on the nightstand in the same bedroom", {"atlas": "nightstand"}),
        (
            "Take the towel to the room with the television, and put the umbrella in that room too",
            {"towel": "coffee_table", "umbrella": "living_room"},
        ),
        (
            "Put the pen from the study on the sofa, and bring the towel into that room too",
            {"pen": "sofa", "towel": "coffee_table"},
        ),
        ("The bedroom with the book is a mess. Put the book on the bench.", {"atlas": "bench"}),
        (
            "The bedroom with the ladder is bare. Bring it the book and the lamp from the other bedroom.",
            {"atlas": "small_bedroom", "bed_lamp": "small_bedroom"},
        ),
    ],
    "things spoken of one by one": [
        ("The oven is dirty. The dishwasher smells. Open them both.", {"oven": "open", "dishwasher": "open"}),
    ],
    "what stays where it is": [
        ("Leave the plate where it lives, but put the pen on the bench.", {"pen": "bench"}),
        ("Put the pen on the bench. The stapler must stay on the desk.", {"pen": "bench"}),
    ],
    "a summary or a purpose": [
        (
            "The pen and the towel belong on the sofa. The umbrella goes in the study. Put them away.",
            {"pen": "sofa", "towel": "sofa", "umbrella": "study"},
        ),
        ("Clear the coffee table. The book goes on the bench.", {"novel": "bench"}),
        ("Clear everything off the sofa. It can all go on the bench.", {"grey_cushion": "bench"}),
        ("Let's make a salad. Put the apple on the plate.", {"apple": "plate"}),
    ],
    "fragments": [
        ("Take the apple to the kitchen. Straight in the fridge.", {"apple": "fridge"}),
        ("If we have milk, it goes on the counter. No milk, use the soup.", {"milk": "counter"}),
        ("If we have cheese, it goes on the counter. No cheese, use the soup.", {"soup": "counter"}),
        ("Pen, stapler, towel. Dining table.", dict.fromkeys(("pen", "stapler", "towel"), "dining_table")),
        ("the towel in the dishwasher, thank you very much", {"towel": "dishwasher"}),
        ("All the cushions. Not the black one. Onto the bench.", {"grey_cushion": "bench", "pink_cushion": "bench"}),
        ("Umbrella, living room sofa.", {"umbrella": "sofa"}),
    ],
}


@pytest.mark.parametrize(("message", "changes"), [case for cases in CHANGES.values() for case in cases])
def test_the_parts_of_a_message_are_read_together(message, changes):
    assert Talk().say(message).changes == changes


def test_a_second_move_says_where_in_the_room():
    talk = Talk().say("Carry the pen to the living room and put it on the table")
    assert talk.changes == {"pen": "coffee_table"}
    assert len(talk.reply.plan.goal.subgoals) == 1


def test_a_way_said_in_its_own_sentence_is_taken_with_the_load():
    talk = Talk().say("Put the plate on the bench. Pass through the living room.")
    assert talk.first(lambda s: s.robot.place == "living_room" and s.things["plate"].parent == s.robot.id)


def test_the_other_one_in_a_restriction_is_of_the_kind_just_named():
    talk = Talk().say(
        "Take the umbrella to the dining room. Use the living room door and stay away from the other one."
    )
    assert "living_door" in talk.places
    assert "kitchen_door" not in talk.places


def test_the_other_room_is_the_one_that_no_task_needs():
    talk = Talk().say("Put the pen on the nightstand. Don't go into the other bedroom.")
    assert talk.changes == {"pen": "nightstand"}
    assert "Stay out of bedroom 2" in talk.reply.text


def test_that_room_may_be_one_that_is_to_be_avoided():
    end = Talk().say("Stay out of the bedroom with the ladder and close the door to that room").history[-1]
    assert not end.portals["small_door"].is_open
    assert end.portals["kitchen_door"].is_open


def test_a_door_may_be_told_by_the_robot():
    assert not Talk().say("Go to the study and close the door behind you").history[-1].portals["study_door"].is_open


def test_each_item_of_a_list_is_settled_on_its_own():
    talk = Talk().say("The mug and the pen are in the way. Put them on the bench.")
    assert talk.reply.kind == "question"
    assert talk.say("the blue one").changes == {"blue_mug": "bench", "pen": "bench"}


@pytest.mark.parametrize(
    ("answer", "book"),
    [("the blue one, should be in the bedroom", "atlas"), ("The one in there with the TV.", "novel")],
)
def test_an_answer_may_say_where_it_is(answer, book):
    assert Talk().say("Put the book on the bench", answer).changes == {book: "bench"}


def test_you_choose_takes_what_is_called_by_the_very_word():
    assert Talk().say("Put the lamp on the bench", "you choose").changes.keys() < {"desk_lamp", "bed_lamp"}


def test_tidying_up_asks_which_room():
    talk = Talk().say("Tidy up")
    assert talk.reply.text == "Which room shall I tidy?"
    assert talk.say("the living room", "on the sofa").changes == {"pink_cushion": "sofa", "black_cushion": "sofa"}


def test_my_thing_is_not_taken_to_be_somebody_elses():
    assert Talk(operator="Ann").say("Put my yellow book on the bench").reply.kind == "question"
