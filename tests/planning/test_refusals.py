import pytest

from backend.messages.goal import Or
from backend.planning.relaxation import relaxations
from tests.planning.building import atom, goal_of, house, refused, rule, thing, want

THINGS = (thing("mug", "1", "on counter"), thing("chair", "2S", "at kitchen"), thing("milk", "1", "in fridge"))
SCENE = house(*THINGS, thing("box", "1C", "on desk"), thing("bag", "1C", "on desk"))


def keep_out(place, **fields):
    return rule(f"not robotIsInSpace robot {place}", **fields)


@pytest.mark.parametrize(
    ("parts", "reason"),
    [
        (["isInSpace desk hall"], "The desk is fixed in place or too heavy, so the robot cannot move it."),
        (["isInsideOf mug desk"], "The desk cannot have things put in it."),
        (["isSwitchedOn mug"], "The mug cannot be switched on or off."),
        (["isOntopOf cat desk"], "The cat is not in the building."),
        (
            ["isInSpace chair hall", rule("isEmpty left_hand")],
            "takes both hands to lift, and the robot may use only one",
        ),
        (
            ["isInSpace chair hall", rule(Or((atom("isEmpty left_hand"), atom("isEmpty right_hand"))))],
            "takes both hands",
        ),
        (["isOntopOf mug desk", keep_out("kitchen")], "The mug is in the kitchen, and the robot must keep out of"),
        (["isOntopOf mug bed", keep_out("hall")], "Every route from the mug to the bedroom passes through the hall,"),
        (
            ["isOntopOf milk desk", rule("not isOpen fridge")],
            "The milk is in the fridge, and the fridge must stay closed.",
        ),
        (["isOntopOf mug desk", rule("not carries robot mug")], "The robot may not pick up or move the mug."),
        (["isOntopOf mug desk", rule("not doorIsOpen hall_nursery")], "is open now, which already goes against"),
        (["isOntopOf mug desk", "isInSpace mug bedroom"], "contradict each other"),
        (["isOpen oven", "not isOpen oven"], "both that the oven is open and that the oven is closed"),
        (["isInsideOf box bag", "isInsideOf bag box"], "cannot each be in or on the other"),
        (["isOpen oven", "robotIsInSpace robot bedroom", keep_out("hall")], "may not come back through the hall"),
        (["isSwitchedOn lamp", rule("not isNear robot lamp")], "The robot must keep away from the lamp."),
        (["carries robot chair", "isEmpty left_hand"], "That takes 2 hands at once, and the robot can use 1."),
        (["carries robot mug", "carries robot chair"], "That takes 3 hands at once"),
        ([want("isOpen oven", after=(1,)), want("isOpen fridge", after=(0,))], "come before the other"),
    ],
)
def test_the_reason_names_the_cause_and_every_part_is_blamed(parts, reason):
    refusal, goal = refused(SCENE, *parts), goal_of(*parts)
    assert reason in refusal.reason
    assert (len(refusal.subgoals), len(refusal.constraints)) == (len(goal.subgoals), len(goal.constraints))


def test_a_locked_door_bars_the_way():
    assert refused(house(*THINGS, locked=["hall_bedroom"]), "isOntopOf mug bed").reason == (
        "Every route to the bed in the bedroom passes through "
        "the door between the hall and the bedroom, which is locked."
    )


def test_only_the_constraints_that_cut_every_route_are_blamed():
    rules = [keep_out("nursery"), keep_out("hall_kitchen"), rule("isEmpty left_hand"), keep_out("pantry")]
    refusal = refused(SCENE, "isSwitchedOn lamp", "isOntopOf mug desk", *rules)
    assert (refusal.subgoals, refusal.constraints) == ((1,), (1, 3))
    assert "the pantry, which is off limits" in refusal.reason


def test_one_constraint_is_blamed_rather_than_two():
    rules = [keep_out("kitchen"), keep_out("hall_kitchen"), keep_out("pantry")]
    assert refused(SCENE, "isOntopOf mug desk", *rules).constraints == (0,)


def test_constraints_may_contradict_each_other_whatever_the_goal():
    refusal = refused(SCENE, "isOpen oven", rule("isOpen fridge"), keep_out("study"), rule("not isOpen fridge"))
    assert (refusal.subgoals, refusal.constraints) == ((), (0, 2))


def test_each_relaxation_has_a_plan():
    parts = ("isSwitchedOn lamp", "isOntopOf mug desk", keep_out("hall_kitchen", standing=True), keep_out("pantry"))
    found = relaxations(SCENE, goal_of(*parts), refused(SCENE, *parts), seconds=60)
    assert [(option.subgoal, option.constraint) for option in found] == [(None, 1), (1, None)]
    assert [option.plan.goal for option in found] == [goal_of(*parts[:3]), goal_of(parts[0], *parts[2:])]


def test_a_standing_rule_that_suffices_is_blamed_and_never_offered():
    parts = ("isOntopOf mug desk", rule("not carries robot mug"), keep_out("kitchen", standing=True))
    refusal = refused(SCENE, *parts)
    assert refusal.constraints == (1,)
    assert relaxations(SCENE, goal_of(*parts), refusal, seconds=60) == ()
