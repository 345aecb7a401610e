from msgspec.structs import replace

from backend.messages.goal import Or, Wait
from backend.planning.audit import differences, evidence, no_go
from backend.planning.explain import describe, outline, outline_text
from backend.planning.wording import waiting
from backend.world.naming import Names
from tests.planning.building import atom, goal_of, house, planned, process, rule, thing, want

SCENE = house(
    thing("chicken", "1", "in fridge"),
    thing("mug", "1C", "on desk"),
    thing("spoon", "1", "in mug"),
    thing("chair", "2S", "at study"),
    at="bedroom",
    closed=["hall_kitchen", "hall_nursery"],
)
COOKING = process("chicken", label="Cook the chicken"), want("isOntopOf chicken counter", label="Serve it")


def test_the_outline_folds_routes_and_gives_reasons():
    plan = planned(SCENE, *COOKING)
    cook, serve = outline(SCENE, plan)
    assert (cook.title, serve.title, serve.subgoals) == ("Cook the chicken", "Serve it", (1,))
    assert [(line.text, line.reason) for line in cook.lines] == [
        (
            "Go to the kitchen, through the hall, opening the door between the hall and the kitchen",
            "To open the fridge.",
        ),
        ("Open the fridge", "To reach the chicken inside."),
        ("Pick up the chicken from inside the fridge", "To cook it."),
        ("Close the fridge", "So that it is not left open."),
        ("Open the oven", "To put the chicken in."),
        ("Put the chicken in the oven", "To cook it."),
        ("Close the oven", "It must be closed while it runs."),
        ("Switch on the oven, and wait 10 minutes", "To cook it."),
        ("Switch off the oven", "So that it is not left on."),
    ]
    assert [index for part in (cook, serve) for line in part.lines for index in line.steps] == [*range(len(plan.steps))]


def test_a_door_that_is_opened_ahead_has_its_own_line():
    plan = planned(SCENE, "isInSpace chair nursery")
    assert outline_text(SCENE, plan).splitlines()[1:3] == [
        "2. Open the door between the hall and the nursery.",
        "3. Go to the study, through the hall.",
    ]
    index = next(index for index, step in enumerate(plan.steps) if step.action == "open-door")
    assert "It cannot be opened later, with full hands." in plan.steps[index].reason


def test_a_step_has_its_reason_and_its_subgoal():
    plan = planned(SCENE, want("isOntopOf mug bed", label="Bring the mug"))
    index = next(index for index, step in enumerate(plan.steps) if step.action == "pick-one-hand")
    assert (plan.steps[index].reason, plan.steps[index].subgoal) == ("To put it on the bed.", 0)


def test_differences_list_all_that_changes_and_nothing_else():
    rows = differences(SCENE, planned(SCENE, "isInsideOf mug fridge"))
    assert {(row.name, row.before, row.after) for row in rows} == {
        ("Mug", "on the desk in the study", "in the fridge in the kitchen"),
        ("Spoon", "in the mug on the desk in the study", "in the mug in the fridge in the kitchen"),
        ("Robot", "in the bedroom", "in the kitchen"),
    }


def test_evidence_points_at_the_steps_that_could_break_a_constraint():
    rules = rule("not robotIsInSpace robot pantry"), rule("isEmpty left_hand"), rule("not carries robot chair")
    plan = planned(SCENE, "isOntopOf mug bed", *rules)
    route, hands, chair = evidence(SCENE, plan)
    assert route.text == "The robot enters only the hall, the study and the bedroom."
    assert {plan.steps[index].action for index in route.steps} == {"move"}
    assert hands.text == "The robot lifts only with the right hand."
    assert [plan.steps[index].action for index in hands.steps] == ["pick-one-hand", "place-on-one-hand"]
    assert chair.text == "No step moves, opens or switches the chair."
    assert no_go(SCENE, plan.goal) == {"pantry"}


def test_evidence_is_from_a_replay_and_can_fail():
    plan = replace(planned(SCENE, "isOntopOf mug bed"), goal=goal_of(rule("not robotIsInSpace robot hall")))
    assert [(found.holds, found.steps) for found in evidence(SCENE, plan)] == [(False, (1,))]


def test_conditions_and_waits_in_words():
    condition = Or((atom("not isOpen oven"), atom("not isInSpace mug hall")))
    assert describe(Names(SCENE), condition) == "the oven is closed or the mug is not in the hall"
    assert waiting(Wait("cook", 5460)) == "wait 1 hour and 31 minutes"
    assert waiting(Wait("cook")) == "wait until you say that it is done"
