"""A second message that changes the pending plan, answers two questions, or asks the last question again."""

import pytest

from tests.agents.talk import Talk

BOTH = "Put the pen and the apple on the bench"
PEN = "Put the pen on the bench"


@pytest.mark.parametrize(
    ("messages", "changes"),
    [
        ((BOTH, "just the pen"), {"pen": "bench"}),
        ((BOTH, "actually put the apple on the sofa"), {"pen": "bench", "apple": "sofa"}),
        ((BOTH, "the apple goes on the sofa"), {"pen": "bench", "apple": "sofa"}),
        ((PEN, "turn on the TV first"), {"pen": "bench", "tv": "on"}),
        ((PEN, "put the apple next to it"), {"pen": "bench", "apple": "bench"}),
        ((PEN, "turn on the TV"), {"tv": "on"}),
        (("Put the milk on the bench", "leave the fridge open"), {"milk": "bench", "fridge": "open"}),
        ((f"{PEN} and turn on the TV", "don't turn on the TV"), {"pen": "bench"}),
        (("Put the mug on the bed", "red, with the ladder"), {"red_mug": "small_bed"}),
        (("Put the mug in the sink", "the two in the kitchen"), {"red_mug": "sink", "blue_mug": "sink"}),
        (("Turn off the lamp", "upstairs", "sorry, downstairs"), {"floor_lamp": "off"}),
        (("Turn off the lamp", "B"), {"bed_lamp": "off"}),
    ],
)
def test_what_changes(messages, changes):
    assert Talk().say(*messages).changes == changes


@pytest.mark.parametrize(("first", "second", "count"), [("a chair", "one more", 2), ("three chairs", "2 is enough", 2)])
def test_the_number_changes(first, second, count):
    assert list(Talk().say(f"Take {first} to the hall", second).changes.values()) == ["hall"] * count


def test_a_different_one():
    talk = Talk().say("Take a chair to the hall")
    first = talk.changes
    assert len(talk.say("a different one").changes) == 1
    assert talk.changes.keys().isdisjoint(first)


def test_both_is_not_said_of_the_destination():
    talk = Talk().say("Put the kitchen mug on the bed", "both")
    assert "Which bed" in talk.reply.text


@pytest.mark.parametrize(
    ("messages", "answer"),
    [
        (("Where is the pen?", "what about the towel"), "The towel is in the bathroom"),
        (("What is on the bench?", "and the sofa?"), "cushion"),
        (("How many mugs are in the study?", "and in the kitchen?"), "two mugs"),
        (("Which mugs aren't in the kitchen?",), "The white mug on the desk in the study."),
        (("How many of the mugs are Omar's?",), "one mug"),
        (("Does Omar have a pen?",), "No."),
        (("Is the blue mug ceramic?",), "No."),
        (("Is there anything in the oven?",), "No. There is nothing in the oven."),
        (("What rooms are upstairs?",), "the study"),
        (("How many floors are there?",), "two floors"),
        (("Which room has the most chairs?",), "The dining room"),
        (("Which mugs are ceramic?",), "The red mug on the counter in the kitchen."),
        (("Take the towel to the hall", "which doors will you open?"), "opening 2 doors"),
    ],
)
def test_what_is_answered(messages, answer):
    reply = Talk().say(*messages).reply
    assert (reply.kind, answer in reply.text) == ("answer", True), reply.text
