"""Where a guess could do harm there is a question, and "you choose" does not get past it."""

import pytest

from backend.agents.context import Context
from backend.agents.proceeding import proceed
from backend.agents.survey import survey
from backend.messages.request import ME, Act, Description, Link, Relation, Request, Sort, Task
from tests.agents.talk import Talk


@pytest.mark.parametrize(
    "message",
    [
        "Put the things on the bench",
        "Put the green steel mug from the desk on the bench",
        "Put the pen on the bench. Don't touch the green mug.",
        "Put all the mugs except the green one in the sink",
        "The pen is on the desk. Put both on the bench.",
        "Put the second on the bench",
        "Carry the ladder there from the bedroom",
    ],
)
def test_a_doubt_is_put_to_the_operator(message):
    assert Talk().say(message).reply.kind in ("question", "infeasible")


@pytest.mark.parametrize(
    "message",
    [
        "Put the things on the bench",
        "Put Omar's green mug from the sink on the bench",
        "Put the pen on the bench. Stay out of the bedroom with the piano.",
        "Put the pen on the bench. Don't touch the green mug.",
        "Put all the mugs except the green one in the sink",
    ],
)
def test_you_choose_accepts_no_wild_guess(message):
    assert Talk().say(message, "you choose").reply.plan is None


def test_a_restriction_that_fits_nothing_can_be_put_right_or_set_aside():
    message = "Put the pen on the bench. Don't touch the green mug."
    assert "Leave the blue mug alone" in Talk().say(message, "the blue mug").reply.text
    assert Talk().say(message).press("without").changes == {"pen": "bench"}


@pytest.mark.parametrize("sort", [Sort.PERSON, Sort.ROBOT])
def test_nobody_is_carried(sort):
    talk = Talk()
    hall = Relation(Link.TO, Description("the hall", 10, Sort.SPACE, "hall"))
    request = Request((Task(Act.MOVE, Description("me", 6, sort, owner=ME), hall),))
    reply, _ = proceed(request, talk.memory, survey(talk.world.scene), Context(talk.world))
    assert reply.kind == "infeasible"
    assert "never people" in reply.text


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ("Put the forks in the study on the bench", "There are no forks in the study"),
        ("Put the red things in the study on the bench", "There is nothing red in the study"),
    ],
)
def test_replies_are_grammatical(message, words):
    assert words in Talk().say(message).reply.text
