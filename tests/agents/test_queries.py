"""Questions about the scene, the plan and the robot."""

import pytest

from tests.agents.talk import Talk


@pytest.mark.parametrize(
    ("question", "said", "unsaid"),
    [
        ("Where is the stapler?", ["desk", "study"], ["kitchen"]),
        ("any idea where the brolly's got to", ["bench"], []),
        ("Where are you?", ["hall"], []),
        ("How many mugs are there?", ["three"], []),
        ("how many mugs in the kitchen", ["two"], ["white"]),
        ("How many bedrooms are upstairs?", ["two"], []),
        ("What's in the fridge?", ["milk", "soup", "chicken"], ["apple"]),
        ("Is the floor lamp on?", ["Yes"], []),
        ("Is the oven on?", ["No", "off"], []),
        ("Is there any milk in the fridge?", ["Yes"], []),
        ("Is there a towel in the kitchen?", ["No", "bathroom"], []),
        ("Which lamps are on?", ["floor lamp", "nightstand"], ["desk"]),
        ("Which book is nearest?", ["coffee table"], ["bed"]),
        ("Whose is the yellow book?", ["Omar"], []),
        ("What colour is Zoë's mug?", ["red"], []),
        ("How do you get to the bathroom?", ["stairs", "landing", "bathroom"], ["kitchen"]),
        ("What are you holding?", ["empty"], []),
        ("What can you do?", ["carry", "approve"], []),
    ],
)
def test_the_answer(question, said, unsaid):
    reply = Talk().say(question).reply
    assert reply.kind == "answer"
    assert [word for word in said if word not in reply.text] == []
    assert [word for word in unsaid if word in reply.text] == []


def test_a_route_is_given_to_be_drawn():
    assert Talk().say("How do I get from the kitchen to the study?").reply.route == (
        *("kitchen", "kitchen_door", "hall", "stairs", "landing", "study_door", "study"),
    )


def test_why_explains_a_step_and_keeps_the_plan():
    talk = Talk().say("Put the milk on the desk")
    plan = talk.reply.plan
    opening = next(step for step in plan.steps if step.action == "open")
    assert opening.reason in talk.say("Why do you open the fridge?").reply.text
    assert talk.say("why step 2?").reply.text.startswith("2. Open")
    assert talk.memory.plan == plan
