import pytest
from msgspec.structs import replace

from backend.messages.geometry import Box
from backend.messages.plan import Step
from backend.messages.scene import Placement
from backend.planning.planner import solve
from backend.planning.progress import remaining
from backend.planning.replay import Illegal, apply, check, states
from tests.planning.building import end_of, holding, house, planned, process, thing, want

SCENE = house(
    thing("mug", "1C", "on counter", box=Box((1, 1, 1), (0.1, 0.1, 0.2))),
    thing("spoon", "1", "in mug", box=Box((1, 1, 1), (0.1, 0.1, 0.1))),
    thing("milk", "1", "in fridge"),
    thing("chair", "2S", "at kitchen"),
    thing("book", "1", "on chair"),
    at="kitchen",
    closed=["hall_kitchen"],
)


def steps(*texts):
    return [Step(action, ("robot", *args)) for action, *args in map(str.split, texts)]


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["move hall hall_study"], "the robot is not in the hall"),
        (["move kitchen study"], "Cannot go to the study: the kitchen does not lead to the study."),
        (["move kitchen hall_kitchen", "move hall_kitchen hall"], "the hall and the kitchen is closed"),
        (["pick-one-hand left_hand mug"], "Cannot pick up the mug: the mug is out of reach."),
        (["access fridge kitchen", "pick-one-hand left_hand milk"], "the milk is inside something closed"),
        (["access chair kitchen", "pick-one-hand left_hand chair"], "the chair cannot be lifted with one hand"),
        (["access chair kitchen", "pick-two-hands left_hand right_hand chair"], "something lies on the chair"),
        (["open-door mug"], "the mug is no door"),
        (["open ghost"], "the ghost is not in the building"),
        (["fly kitchen"], "There is no action “fly”"),
        (["open"], "takes 2 arguments, not 1"),
    ],
)
def test_an_illegal_step_names_its_unmet_precondition(texts, message):
    with pytest.raises(Illegal, match=message):
        list(states(SCENE, steps(*texts)))


def test_full_hands_open_nothing():
    scene = apply(holding(SCENE, left_hand="mug", right_hand="book"), *steps("access oven kitchen"))
    with pytest.raises(Illegal, match="the robot has no free hand"):
        apply(scene, *steps("open oven"))


def test_a_moved_thing_and_its_contents_lose_their_coordinates_and_keep_their_size():
    *_, after = states(SCENE, steps("access counter kitchen", "pick-one-hand right_hand mug"))
    mug, spoon = after.things["mug"], after.things["spoon"]
    assert (mug.placement, mug.box, mug.size, spoon.box) == (Placement.HELD, None, (0.1, 0.1, 0.2), None)
    assert after.robot.near == {"counter", "mug"}
    assert after.things["milk"] is SCENE.things["milk"]
    assert SCENE.things["mug"].parent == "counter"


def test_check_holds_a_plan_to_its_order():
    first, second = want("isOpen oven", lasting=False), want("isOpen fridge", lasting=False, after=(0,))
    plan = planned(SCENE, first, second)
    check(SCENE, plan)
    early = steps("access fridge kitchen", "open fridge", "close fridge", "access oven kitchen", "open oven")
    with pytest.raises(Illegal, match="does not reach “the fridge is open”"):
        check(SCENE, replace(plan, steps=tuple(early)))


def test_a_run_that_stops_anywhere_can_be_finished():
    plan = planned(SCENE, process("milk"), want("isOntopOf milk desk", after=(0,)), "isInSpace chair bedroom")
    cooked = next(index for index, step in enumerate(plan.steps) if step.wait) + 1
    for done, scene in enumerate(states(SCENE, plan.steps), 1):
        rest = solve(scene, remaining(SCENE, plan, done), seconds=120)
        end = end_of(scene, rest)
        waits = [state for step, state in zip(rest.steps, states(scene, rest.steps), strict=True) if step.wait]
        assert [state.things["fridge"].is_open for state in waits] == [False] * (done <= cooked)
        assert (end.things["milk"].parent, end.place_of("chair"), end.things["oven"].is_on) == (
            "desk",
            "bedroom",
            False,
        )
        assert not any(thing.is_open or thing.placement is Placement.HELD for thing in end.things.values())
