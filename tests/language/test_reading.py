"""The interpreter's parts, and that no message can break it."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from backend.agents.survey import survey
from backend.language.embedded import interpret
from backend.language.words.lexicon import lexicon
from backend.language.words.tokens import sentences
from tests.agents.talk import Talk, villa


def read(message):
    scene = survey(villa())
    return interpret(message, scene.vocabulary, scene.plausibility)


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ("Don't wake Zoë’s cat!", [["do", "not", "wake", "zoe", "'s", "cat"]]),
        ("mug_7 -> desk; 2.5 mins", [["mug", "7", "->", "desk"], ["2.5", "mins"]]),
        ("light-blue jug - the tall one", [["light", "blue", "jug", ",", "the", "tall", "one"]]),
        ("1) open it 2) shut it", [["then", "open", "it"], ["then", "shut", "it"]]),
    ],
)
def test_tokens(message, words):
    assert [[token.word for token in sentence.tokens] for sentence in sentences(message)] == words


@pytest.mark.parametrize(("typed", "word"), [("stapeler", "stapler"), ("kitchn", "kitchen"), ("stapled", "stapled")])
def test_a_slip_is_corrected_and_a_real_word_is_not(typed, word):
    assert survey(villa()).vocabulary.correct(typed) == word


def test_the_scene_decides_where_a_description_ends():
    (on_the_desk,) = read("put the mug on the desk on the counter").tasks
    (on_the_counter,) = read("put the apple on the plate on the counter").tasks
    assert (on_the_desk.theme.words, on_the_desk.target.other.words) == ("the mug on the desk", "the counter")
    assert (on_the_counter.theme.words, on_the_counter.target.other.words) == ("the apple", "the plate on the counter")


def test_every_word_is_accounted_for():
    request = read("I'm afraid people might bump into it. Put the ladder in the study, xyzzily.")
    assert request.background == ("I'm afraid people might bump into it",)
    assert "xyzzily" in " ".join((*request.notes, *request.background, *request.unclear))


def test_no_jumble_of_known_words_breaks_a_conversation():
    chance, talk = random.Random(0), Talk()
    nouns = sorted(survey(villa()).vocabulary.words)
    common = "put take the the it them a all in on to and , . then if not is open one which where other no 2 's".split()  # noqa: SIM905
    pools = [nouns, common, common, common, sorted(lexicon().words)]
    kinds = set()
    for _ in range(250):
        message = " ".join(chance.choice(chance.choice(pools)) for _ in range(chance.randint(1, 10)))
        kinds.add(talk.say(message).reply.kind)
    assert {"answer", "question"} <= kinds


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.text(min_size=1, max_size=60))
def test_any_text_gets_a_reply(message):
    assert Talk().say(message).reply.text
