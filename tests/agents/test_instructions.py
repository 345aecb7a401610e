"""One message, one plan. Each is judged by what replaying it changes, so nothing else may change."""

import pytest

from tests.agents.talk import Talk

CHANGES = {
    "wording": [
        ("Put the red mug on the desk.", {"red_mug": "desk"}),
        ("red mug -> desk", {"red_mug": "desk"}),
        ("RED MUG ON THE DESK PLS", {"red_mug": "desk"}),
        ("Would you be so kind as to carry the umbrella to the study?", {"umbrella": "study"}),
        ("The umbrella needs to go in the study.", {"umbrella": "study"}),
        ("I'd like the towel on the sofa", {"towel": "sofa"}),
        ("put teh umbrela in the kitchn", {"umbrella": "kitchen"}),
        ("brolly on the settee, telly on", {"umbrella": "sofa", "tv": "on"}),
        ("Put the grey cushion on the bench", {"grey_cushion": "bench"}),
        ("schlep the umbrella to the study", {"umbrella": "study"}),
        ("Throw the apple away", {"apple": "trash"}),
        ("Put the red mug on the desk and the plate on the dining table", {"red_mug": "desk", "plate": "dining_table"}),
        ("1. open the oven 2. switch on the kettle", {"oven": "open", "kettle": "on"}),
        ("Take fork_2 to the study", {"fork_2": "desk"}),
    ],
    "background and pronouns": [
        ("It's going to rain. Could you put the umbrella on the desk? I'd hate to forget it.", {"umbrella": "desk"}),
        ("There's a book on the coffee table. Take it to the study.", {"novel": "desk"}),
        ("Take the milk out of the fridge and put it on the counter.", {"milk": "counter"}),
        ("Pick up the pen. Pick up the stapler. Put them on the bench.", {"pen": "bench", "stapler": "bench"}),
        ("Put the plate on the desk, then put the apple on it.", {"plate": "desk", "apple": "plate"}),
        ("We need a chair in the study. Bring the white one from the dining room.", {"chair_3": "study"}),
        ("I'm in the study. Bring me the umbrella.", {"umbrella": "study"}),
        ("Go to the study and turn on the lamp.", {"desk_lamp": "on"}),
        ("Jo doesn't like milk, so put the apple on the desk.", {"apple": "desk"}),
    ],
    "places": [
        ("Take the umbrella to the bedroom connected to the bathroom", {"umbrella": "big_bedroom"}),
        ("Take the umbrella to the bedroom that is not connected to the bathroom", {"umbrella": "small_bedroom"}),
        ("Take the umbrella to the room with the ladder", {"umbrella": "small_bedroom"}),
        ("Put the umbrella on the bed in the bedroom without a lamp", {"umbrella": "small_bed"}),
        ("Put the upstairs mug in the sink", {"white_mug": "sink"}),
        ("Put the mug on the second floor in the sink", {"white_mug": "sink"}),
        ("Put the Floor A book on the bench", {"novel": "bench"}),
        ("Put the book nearest to the bathroom on the bench", {"atlas": "bench"}),
        ("Put the mug on the desk in the study on the coffee table", {"white_mug": "coffee_table"}),
    ],
    "features and counts": [
        ("Put Zoë's mug in the sink", {"red_mug": "sink"}),
        ("put zoes mug in the sink", {"red_mug": "sink"}),
        ("Put the metal mug in the sink", {"blue_mug": "sink"}),
        ("Put both forks on the dining table", {"fork_1": "dining_table", "fork_2": "dining_table"}),
        ("Put all the mugs but the blue one in the sink", {"red_mug": "sink", "white_mug": "sink"}),
        ("Put the cushions on the floor back on the sofa", {"pink_cushion": "sofa", "black_cushion": "sofa"}),
        ("Turn off whichever lamps are on", {"floor_lamp": "off", "bed_lamp": "off"}),
        ("Bring something to write with to the hall", {"pen": "hall"}),
    ],
    "conditions, swaps and second thoughts": [
        ("If the tv is on, turn it off; otherwise turn on the kettle.", {"kettle": "on"}),
        ("If the floor lamp is on, turn it off. If not, turn on the kettle.", {"floor_lamp": "off"}),
        ("Put the milk on the counter unless the fridge is open", {"milk": "counter"}),
        ("If there is a towel in the kitchen, turn on the kettle.", {}),
        ("Swap the stapler and the umbrella", {"stapler": "bench", "umbrella": "desk"}),
        ("Put the red mug on the desk - no wait, the blue one", {"blue_mug": "desk"}),
        ("Take the umbrella to the study, sorry, I mean the kitchen", {"umbrella": "kitchen"}),
    ],
}


@pytest.mark.parametrize(("message", "changes"), [case for cases in CHANGES.values() for case in cases])
def test_a_plan_does_what_was_asked_and_no_more(message, changes):
    assert Talk().say(message).changes == changes


@pytest.mark.parametrize(
    "message",
    [
        "Heat the soup, then put it on the dining table.",
        "Microwave the soup and serve it on the dining table.",
        "Put the soup in the microwave, close the door and turn it on. Then take it out and put it on the "
        "dining table.",
        "Heat the soup in the microwave: put it in, close it and start it. After that, serve it on the dining table.",
    ],
)
def test_a_process_is_the_same_however_it_is_put(message):
    talk = Talk().say(message)
    running = [scene.things for scene in talk.history if scene.things["microwave"].is_on]
    assert running
    assert all(things["soup"].parent == "microwave" and not things["microwave"].is_open for things in running)
    assert talk.changes == {"soup": "dining_table"}
    assert [step.wait.seconds for step in talk.reply.plan.steps if step.wait] == [None]


def test_a_process_takes_the_time_that_was_given():
    plan = Talk().say("Bake the chicken for 45 minutes").reply.plan
    assert [step.wait.seconds for step in plan.steps if step.wait] == [2700]


@pytest.mark.parametrize(
    "message",
    [
        "Turn on the desk lamp, then the kettle.",
        "Before you turn on the kettle, turn on the desk lamp.",
        "Turn on the kettle after you turn on the desk lamp.",
        "Turn on the kettle, but first turn on the desk lamp.",
        "Turn on the kettle and the desk lamp. Desk lamp first.",
    ],
)
def test_order_is_kept_even_where_it_costs_more(message):
    talk = Talk().say(message)
    assert talk.first(lambda s: s.things["desk_lamp"].is_on) < talk.first(lambda s: s.things["kettle"].is_on)


def test_a_state_may_be_temporary():
    talk = Talk().say("Open the oven, then close it again")
    assert talk.first(lambda scene: scene.things["oven"].is_open)
    assert talk.changes == {}


@pytest.mark.parametrize(
    ("restriction", "shunned"),
    [
        ("Don't go through the kitchen.", "kitchen"),
        ("The kitchen is off limits.", "kitchen"),
        ("The kitchen is being mopped.", "kitchen"),
        ("Steer clear of the door between the hall and the kitchen.", "kitchen_door"),
        ("The kitchen door has just been painted, so don't use it.", "kitchen_door"),
    ],
)
def test_a_no_go_place_is_never_entered(restriction, shunned):
    assert shunned in Talk().say("Take the umbrella to the dining room.").places
    talk = Talk().say(f"Take the umbrella to the dining room. {restriction}")
    assert shunned not in talk.places
    assert talk.changes == {"umbrella": "dining_room"}


def test_a_must_pass_place_is_passed_with_the_load():
    talk = Talk().say("Take the umbrella to the dining room via the living room")
    assert talk.first(lambda s: s.robot.place == "living_room" and s.things["umbrella"].parent == s.robot.id)


@pytest.mark.parametrize(
    "limit", ["Use only your right hand.", "Keep your left hand free.", "Your left gripper is broken.", "No left hand!"]
)
def test_a_hand_limit_holds_throughout(limit):
    talk = Talk().say(f"Put both forks on the dining table. {limit}")
    assert len(talk.changes) == 2
    assert not any(hand.holds for scene in talk.history for hand in scene.robot.hands if "left" in hand.id)


def test_a_door_is_closed_from_the_outside():
    end = Talk().say("Put the umbrella on the desk and close the door on your way out.").history[-1]
    assert not end.portals["study_door"].is_open
    assert end.robot.place != "study"


def test_an_open_choice_is_the_nearest_and_is_listed():
    reply = Talk().say("Put a mug in the sink").reply
    (assumption,) = reply.assumptions
    assert {assumption.chosen, *assumption.alternatives} == {"red_mug", "blue_mug", "white_mug"}
    assert assumption.alternatives[-1] == "white_mug"


def test_things_that_cannot_be_told_apart_need_no_question():
    assert list(Talk().say("Put the fork on the dining table").changes.values()) == ["dining_table"]


def test_a_goal_that_holds_is_a_plan_with_no_steps():
    reply = Talk().say("Turn on the floor lamp").reply
    assert reply.plan.steps == ()
    assert "already" in reply.text


def test_all_four_agents_report():
    assert len({event.agent for event in Talk().say("Put the red mug on the desk").events}) == 4


def test_an_added_action_is_reached_by_its_name(home):
    (home / "domain.pddl").write_text(
        "(:predicates (isDusted ?x - Artifact))\n"
        "(:action dust :parameters (?r - Robot ?x - Artifact) :precondition (isNear ?r ?x) :effect (isDusted ?x))"
    )
    assert Talk().say("Please dust the desk").reply.plan.steps[-1].action == "dust"
