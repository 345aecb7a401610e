"""A model's reading is acted on where the operator's words bear it out, and nowhere else."""

import pytest

from backend.models.language_model import LanguageModel
from tests.agents.talk import Talk


def clause(quote, kind, thing="", place="", preposition="", **more):
    return {"quote": quote, "kind": kind, "thing": thing, "place": place, "preposition": preposition, **more}


@pytest.fixture
def read(model_server):
    def as_the_model_does(message, *clauses, english=True):
        model_server.will_answer({"english": english, "clauses": clauses})
        talk = Talk(model=LanguageModel("scripted"), model_first=True).say(message)
        assert talk.reply.interpreter == "scripted"
        return talk

    return as_the_model_does


PUT = "Put the red mug on the desk"
MOVE = clause(PUT, "move", "the red mug", "the desk", "on")
FRENCH = "Mets la tasse rouge sur le bureau"
MOVED = {"red_mug": "desk"}

FAITHFUL = [
    (f"Could you please {PUT.lower()}? Thanks!", [MOVE], MOVED),
    ("Why not put the red mug on the desk", [MOVE | {"quote": "why not put the red mug on the desk"}], MOVED),
    ("Put teh red mugg on the desk", [MOVE | {"quote": "Put teh red mugg on the desk"}], MOVED),
    ("red mug -> desk", [MOVE | {"quote": "red mug -> desk"}], MOVED),
    (
        f"{PUT}, and do not enter the living room",
        [MOVE, clause("do not enter the living room", "avoid", "the living room")],
        MOVED,
    ),
    (f"{PUT}. The living room is lava", [MOVE, clause("The living room is lava", "avoid", "the living room")], MOVED),
    (f"{PUT}. Keep your left hand free", [MOVE, clause("Keep your left hand free", "free_left_hand")], MOVED),
    (
        f"{PUT} if the floor lamp is on",
        [MOVE | {"quote": f"{PUT} if the floor lamp is on", "if_thing": "the floor lamp", "if_state": "on"}],
        MOVED,
    ),
    (
        f"{PUT}, then turn on the television",
        [MOVE, clause("turn on the television", "on", "the television", stage=1)],
        MOVED | {"tv": "on"},
    ),
    (
        "Put fork_2 in the sink",
        [clause("Put fork_2 in the sink", "move", "fork_2", "the sink", "in")],
        {"fork_2": "sink"},
    ),
    (
        "Put 2 forks in the sink",
        [clause("Put 2 forks in the sink", "move", "two forks", "the sink", "in")],
        {"fork_1": "sink", "fork_2": "sink"},
    ),
    ("Put Zoë's mug on the desk", [clause("Put Zoë's mug on the desk", "move", "Zoë's mug", "the desk", "on")], MOVED),
    (
        "Turn on the lamp on the desk",
        [clause("Turn on the lamp on the desk", "on", "the lamp", "the desk", "on")],
        {"desk_lamp": "on"},
    ),
    (
        "Put the apple and the plate in the sink",
        [
            clause("Put the apple and the plate in the sink", "move", f"the {thing}", "the sink", "in")
            for thing in ("apple", "plate")
        ],
        {"apple": "sink", "plate": "sink"},
    ),
]


@pytest.mark.parametrize(("message", "clauses", "changes"), FAITHFUL)
def test_a_faithful_reading_is_planned(read, message, clauses, changes):
    assert read(message, *clauses).changes == changes


def whole(message, **wrong):
    """One clause that quotes all of the message."""
    return message, [MOVE | {"quote": message} | wrong]


UNFAITHFUL = {
    "a colour is added": whole("Put the mug on the desk"),
    "a colour is dropped": whole(PUT, thing="the mug"),
    "a place is added": whole("Put the red mug on the desk", place="the desk in the study"),
    "the choice is taken away": whole("Put the mug on the desk", thing="a mug"),
    "a count is dropped": whole("Put two forks on the desk", thing="forks"),
    "a count becomes an id": whole("Put 2 forks on the desk", thing="fork 2"),
    "an id is added": whole(PUT, thing="red_mug"),
    "a prohibition is reversed": whole("Do not put the red mug on the desk"),
    "a restriction is swallowed": whole(f"{PUT} but stay out of the living room"),
    "a hand is swallowed": whole(f"{PUT} with your left hand"),
    "a condition is swallowed": whole(f"{PUT} if it is empty"),
    "half a condition": whole(PUT, if_thing="the desk"),
    "a wait is added": whole(
        "Microwave the soup", kind="process", thing="the soup", place="", verb="microwave", minutes=90
    ),
    "off becomes on": whole("Turn off the television", kind="on", thing="the television", place=""),
    "shut becomes open": whole("Shut the cabinet", kind="open", thing="the cabinet", place=""),
    "a switch becomes a lift": whole("Turn on the kettle", kind="hold", thing="the kettle", place=""),
    "thing and place change round": whole("Put the apple on the plate", thing="the plate", place="the apple"),
    "the order is lost": (f"{PUT}, then open the cabinet", [MOVE, clause("open the cabinet", "open", "the cabinet")]),
    "an order becomes consent": whole("Open the cabinet", kind="yes"),
    "a restriction is made of a step's words": (PUT, [MOVE, clause("the desk", "leave_alone", "the desk")]),
    "a restriction becomes a remark": (f"{PUT}. Avoid the landing", [MOVE, clause("Avoid the landing", "remark")]),
    "a step becomes a remark": (f"{PUT}. Open the cabinet", [MOVE, clause("Open the cabinet", "remark")]),
    "the wrong hand": (f"{PUT}. Use only your left hand", [MOVE, clause("Use only your left hand", "free_left_hand")]),
    "one word is left out": (f"{PUT} upstairs", [MOVE]),
    "a repeat is left out": (f"{PUT}, then don't {PUT.lower()}", [MOVE]),
    "a quote begins within a word": ("Unlock the cabinet", [clause("lock the cabinet", "close", "the cabinet")]),
}


@pytest.mark.parametrize("fault", UNFAITHFUL)
@pytest.mark.parametrize("english", [True, False], ids=["", "said to be foreign"])
def test_an_unfaithful_reading_is_asked_about(read, fault, english):
    message, clauses = UNFAITHFUL[fault]
    reply = read(message, *clauses, english=english).reply
    assert (reply.kind, reply.plan) == ("question", None)
    assert "did not understand" in reply.text


@pytest.mark.parametrize("thing", ["fork_2", "fork 2", "fork two", "the fork number 2", "white_mug", "fork-2"])
def test_a_translation_cannot_pick_an_instance(read, thing):
    reply = read(FRENCH, MOVE | {"quote": FRENCH, "thing": thing}, english=False).reply
    assert "did not understand" in reply.text


def test_what_is_taken_as_background_is_said(read):
    talk = read(f"Il fait froid. {FRENCH}", clause("Il fait froid", "remark"), MOVE | {"quote": FRENCH}, english=False)
    assert talk.changes == MOVED
    assert "“Il fait froid” as background" in talk.reply.text


@pytest.mark.parametrize(("message", "left_out"), [(f"{FRENCH} doucement", "doucement"), (f"Non {FRENCH}", "Non")])
def test_foreign_words_that_are_left_out_are_asked_about(read, message, left_out):
    assert f"did not understand “{left_out}”" in read(message, MOVE | {"quote": FRENCH}, english=False).reply.text


@pytest.mark.parametrize(("opening", "rules"), [("From now on stay", 1), ("Stay", 0)])
def test_a_standing_rule_stays_one(read, opening, rules):
    rule = f"{opening} out of the living room"
    assert len(read(f"{PUT}. {rule}", MOVE, clause(rule, "avoid", "the living room")).reply.rules) == rules
