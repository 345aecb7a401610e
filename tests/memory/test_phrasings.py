import pytest

from backend.messages.errors import InputError
from backend.messages.memory import Name, Phrasing
from backend.messages.reply import Kind
from backend.service.core import Service
from tests.memory.conftest import Operator, aims

BANISH = Phrasing("The red mug is wanted over in the pantry!", "Take the red mug to the pantry")
TREATMENT = Phrasing("Please give the bowl the usual treatment", "put the bowl in the fridge")


def test_a_correction_teaches_the_wording_for_other_objects_and_places(ann, bob):
    entry = ann.teach(BANISH)
    assert entry.text == "“(1) is wanted over in (2)” means “Take (1) to (2)”."
    assert bob.aims("the bowl is wanted over in the living room") == {("bowl", "lounge")}
    assert bob.turn.reply.recalled[0].entry == entry.id


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Could you give the white mug the usual treatment?", {("white_mug", "fridge")}),
        ("give the mugs on the counter the usual treatment", {("white_mug", "fridge"), ("red_mug", "fridge")}),
        (
            "Give the red mug the usual treatment and put the bowl on the sofa",
            {("red_mug", "fridge"), ("bowl", "sofa")},
        ),
        (
            "Put the bowl on the sofa. Then give the red mug the usual treatment.",
            {("red_mug", "fridge"), ("bowl", "sofa")},
        ),
    ],
)
def test_it_works_within_a_longer_message(ann, message, expected):
    ann.teach(TREATMENT)
    assert ann.aims(message) == expected


def test_a_negation_or_restriction_is_never_swallowed(ann):
    ann.teach(TREATMENT)
    ann.teach(Phrasing("the bowl is thirsty", "put the bowl in the fridge"))
    for message in ("Do not give the red mug the usual treatment", "I doubt that the red mug is thirsty"):
        assert not ann.ask(message).recalled
    plan = ann.ask("Give the red mug the usual treatment without going through the pantry").plan
    assert [constraint.label for constraint in plan.goal.constraints] == ["Stay out of the pantry"]


def test_a_routine_may_have_no_slots_and_use_names(ann):
    ann.teach(Name("my mug", ("red_mug",)))
    ann.teach(Phrasing("Bedtime routine", "Put my mug on the desk and take the bowl to the pantry"))
    reply = ann.ask("bedtime routine, please")
    assert aims(reply) == {("red_mug", "desk"), ("bowl", "pantry")}
    assert len(reply.recalled) == 2


@pytest.mark.parametrize(
    ("said", "meant", "why"),
    [
        ("cancel", "open the fridge", "answering or stopping"),
        ("yes", "open the fridge", "answering or stopping"),
        ("open the fridge", "close the fridge", "opposite"),
        ("bring the bowl to the hall without entering the pantry", "bring the bowl to the hall", "restriction"),
        ("zap the bowl", "frobnicate blah", "do not understand"),
        ("the bowl", "pick up the bowl", "only names things"),
    ],
)
def test_an_unsafe_correction_is_refused(ann, said, meant, why):
    with pytest.raises(InputError, match=why):
        ann.teach(Phrasing(said, meant))


def test_two_corrections_of_one_wording_contradict(ann):
    ann.teach(TREATMENT)
    ann.teach(Phrasing("give the red mug the usual treatment", "put the red mug in the oven"))
    assert not any(each.applied for each in ann.ask("Give the bowl the usual treatment").recalled)


def test_the_language_model_is_shown_a_like_correction(ann, model_server, monkeypatch):
    ann.teach(TREATMENT)
    ann.teach(BANISH)
    monkeypatch.setenv("FORETHOUGHT_MODEL", "scripted")
    with Service.open() as service:
        reply = Operator(service, "Ann", ann.scene).ask("usual treatment qwxz blorp zzt, hmm")
    assert reply.kind is not Kind.PLAN
    prompt = str(model_server.requests[0]["messages"])
    assert "put the bowl in the fridge" in prompt
    assert "wanted over" not in prompt


def test_a_place_may_be_named_as_the_console_writes_it(ann):
    ann.teach(Phrasing("the hall (ground floor) craves the bowl", "Take the bowl to the hall (ground floor)"))
    assert ann.aims("The bedroom (first floor) craves the red mug") == {("red_mug", "bedroom")}
