"""Cooking, washing and waiting, however they are said: which processes run, on what, in which order, for how long."""

import pytest

from tests.agents.talk import Talk


def runs(talk):
    """At each wait: its process, its seconds, and the appliances that are on and were not."""
    before, *scenes = talk.history
    return [
        (
            step.wait.process,
            step.wait.seconds,
            [id for id, it in s.things.items() if it.is_on > before.things[id].is_on],
        )
        for step, s in zip(talk.reply.plan.steps, scenes, strict=True)
        if step.wait
    ]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Defrost the chicken, then cook it.", [("defrost", None, ["microwave"]), ("cook", None, ["oven"])]),
        ("Defrost and roast the chicken.", [("defrost", None, ["microwave"]), ("roast", None, ["oven"])]),
        ("Wash the apple before you chill it.", [("wash", None, []), ("chill", None, [])]),
        ("Cook the chicken, but not before you've washed it.", [("wash", None, []), ("cook", None, ["oven"])]),
        ("Put the soup in the microwave for 30 seconds.", [("run", 30, ["microwave"])]),
        ("Put the soup in the microwave to warm up.", [("warm", None, ["microwave"])]),
        ("Put the chicken on the dining table once it's cooked.", [("cook", None, ["oven"])]),
        ("Put the chicken in the oven. Cook for 30 minutes. Serve on the dining table.", [("cook", 1800, ["oven"])]),
        ("Turn on the TV and turn it off after 10 minutes.", [("run", 600, ["tv"])]),
        ("Warm up the soup, but not in the microwave.", [("warm", None, ["oven"])]),
        ("Heat the soup but don't use the microwave.", [("heat", None, ["oven"])]),
        ("Load the plate and then run the dishwasher.", [("run", None, ["dishwasher"])]),
        ("Put the apple in the fridge to cool.", []),
    ],
)
def test_what_runs(message, expected):
    assert runs(Talk().say(message)) == expected


def test_a_process_that_another_step_waits_for_comes_first():
    talk = Talk().say("Turn on the TV after you finish heating the soup.")
    assert talk.first(lambda s: s.things["microwave"].is_on) < talk.first(lambda s: s.things["tv"].is_on)


def test_it_is_not_the_appliance_that_nobody_named():
    talk = Talk().say("Turn on the TV. Heat the soup. When you finish, turn it off.")
    assert [scene.things["tv"].is_on for scene in talk.history if scene.things["microwave"].is_on] == [True]
    assert not talk.history[-1].things["tv"].is_on


def test_a_setting_that_the_robot_lacks_is_said_to_be_passed_over():
    talk = Talk().say("Cook the chicken in the oven at 200 degrees.")
    assert (talk.changes, "passed over “at 200 degrees”" in talk.reply.text) == ({"chicken": "oven"}, True)


def test_a_delay_is_refused_rather_than_dropped():
    talk = Talk().say("Turn off the floor lamp in 10 minutes.")
    assert talk.reply.kind == "infeasible"
    assert talk.press("without waiting").changes == {"floor_lamp": "off"}
