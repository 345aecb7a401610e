"""Questions, their answers, and changes of mind."""

import pytest

from backend.messages.reply import Avoid, Drop, Reorder, UseInstead
from backend.world.generator import generate
from tests.agents.talk import Talk

WHICH_MUG = "Put the mug in the sink"


def test_candidates_are_buttons_that_say_what_tells_them_apart():
    talk = Talk().say(WHICH_MUG)
    assert talk.reply.kind == "question"
    assert set(talk.reply.highlight) == {"red_mug", "blue_mug", "white_mug"}
    assert talk.press("white").changes == {"white_mug": "sink"}


@pytest.mark.parametrize(
    ("answer", "moved"),
    [
        ("the blue one", {"blue_mug"}),
        ("Blue.", {"blue_mug"}),
        ("the one upstairs", {"white_mug"}),
        ("in the study", {"white_mug"}),
        ("Omar's", {"white_mug"}),
        ("the third one", {"white_mug"}),
        ("3", {"white_mug"}),
        ("red_mug", {"red_mug"}),
        ("the one on the counter, but not the red one", {"blue_mug"}),
        ("the red one and the white one", {"red_mug", "white_mug"}),
        ("all of them", {"red_mug", "blue_mug", "white_mug"}),
        ("no, the plate", {"plate"}),
    ],
)
def test_any_natural_answer_will_do(answer, moved):
    assert Talk().say(WHICH_MUG, answer).changes == dict.fromkeys(moved, "sink")


def test_you_choose_is_an_assumption():
    talk = Talk().say(WHICH_MUG, "you choose")
    assert list(talk.changes) == [talk.reply.assumptions[0].chosen]


def test_a_partial_answer_narrows_the_question():
    talk = Talk().say(WHICH_MUG, "the one in the kitchen")
    assert set(talk.reply.highlight) == {"red_mug", "blue_mug"}
    assert talk.say("both").changes == {"red_mug": "sink", "blue_mug": "sink"}


def test_one_message_asks_everything_and_one_may_answer_it():
    talk = Talk().say("Take the mug to the bedroom")
    assert {"red_mug", "big_bedroom", "small_bedroom"} <= set(talk.reply.highlight)
    assert talk.say("The blue mug, and the bedroom with the ladder").changes == {"blue_mug": "small_bedroom"}


def test_nothing_is_asked_twice():
    talk = Talk()
    replies = [talk.say(message).reply.text for message in (WHICH_MUG, "hmm", "hmm", "hmm")]
    assert len(set(replies)) == 4


@pytest.mark.parametrize("message", ["cancel", "never mind"])
def test_cancelling_forgets_the_request(message):
    assert Talk().say(WHICH_MUG, message, "the blue one").reply.plan is None


def test_neither_asks_for_another_description():
    assert Talk().say(WHICH_MUG, "neither", "the plate").changes == {"plate": "sink"}


def test_a_new_instruction_replaces_the_question():
    assert Talk().say(WHICH_MUG, "Turn on the kettle").changes == {"kettle": "on"}


def test_a_question_of_the_operator_s_leaves_the_robot_s_open():
    talk = Talk().say(WHICH_MUG, "Where is Omar's mug?")
    assert "desk" in talk.reply.text
    assert talk.say("the white one").changes == {"white_mug": "sink"}


def test_private_knowledge_is_asked_for():
    talk = Talk().say("Take the umbrella to my room")
    assert set(talk.reply.highlight) == {"big_bedroom", "small_bedroom"}
    assert Talk().say("Bring me the umbrella", "I'm in the study").changes == {"umbrella": "study"}
    assert Talk().say("Put the apple back where it was", "on the desk").changes == {"apple": "desk"}


def test_my_means_the_operator_s_where_the_scene_knows_them():
    assert Talk(operator="Omar").say("Put my mug in the sink").changes == {"white_mug": "sink"}
    assert Talk().say("Put my mug in the sink", "This is Zoë").changes == {"red_mug": "sink"}


def test_many_candidates_are_split_by_a_feature():
    talk = Talk(generate(3, objects=1200)).say("Take the chair to a kitchen")
    assert talk.reply.kind == "question"
    assert max(len(choice.entities) for choice in talk.reply.choices) > 1
    for _ in range(4):
        talk = talk.say(talk.reply.choices[0].say) if talk.reply.kind == "question" else talk
    assert talk.reply.kind == "plan"


@pytest.mark.parametrize(
    ("change", "changes"),
    [
        ("no, the apple", {"apple": "dining_table"}),
        ("Actually, put it on the desk", {"plate": "desk"}),
        ("and the apple too", {"plate": "dining_table", "apple": "dining_table"}),
        ("Also turn on the kettle", {"plate": "dining_table", "kettle": "on"}),
        ("Turn on the kettle", {"kettle": "on"}),
    ],
)
def test_words_amend_the_pending_plan(change, changes):
    assert Talk().say("Put the plate on the table in the dining room", change).changes == changes


def test_the_other_one_is_not_the_one_in_the_plan():
    talk = Talk().say("Put the towel on the bed in the room with the ladder", "Actually use the other bed")
    assert talk.changes == {"towel": "big_bed"}


def test_a_restriction_amends_the_pending_plan():
    assert "kitchen" not in Talk().say("Take the umbrella to the dining room", "but avoid the kitchen").places


def test_pronouns_reach_across_turns():
    assert Talk().say("Where is the stapler?", "Put it on the bench").changes == {"stapler": "bench"}


def test_clicks_amend_the_pending_plan():
    talk = Talk().say("Put a mug on the dining table and turn on the desk lamp")
    chosen = talk.reply.assumptions[0].chosen
    assert talk.amend(UseInstead(chosen, "white_mug")).changes == {"white_mug": "dining_table", "desk_lamp": "on"}
    assert "kitchen" not in talk.amend(Avoid("kitchen")).places
    talk.amend(Reorder((0, 1)))
    assert talk.first(lambda s: s.things["white_mug"].parent == "dining_table") < talk.first(
        lambda s: s.things["desk_lamp"].is_on
    )
    assert talk.amend(UseInstead("dining_table", "bench")).amend(Drop(1)).changes == {"white_mug": "bench"}


def test_a_standing_rule_is_handed_over_and_then_kept():
    (rule,) = Talk().say("Never enter the kitchen").reply.rules
    assert "kitchen" not in Talk(rules=(rule,)).say("Take the umbrella to the dining room").places
    assert Talk().say("Take the umbrella to the dining room. Never enter the kitchen.").reply.rules == ()


def test_news_is_an_edit_to_confirm():
    talk = Talk().say("The stapler is on the bench now")
    talk.world.tell(talk.reply.edit.change)
    assert talk.world.scene.things["stapler"].parent == "bench"
    talk.world.tell(talk.say("I left my wallet on the desk").reply.edit.change)
    assert talk.say("Put the wallet on the sofa").changes == dict.fromkeys(
        talk.world.scene.by_category["wallet"], "sofa"
    )
