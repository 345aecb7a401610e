import pytest
from msgspec.structs import replace

from backend.messages.errors import InputError
from backend.messages.goal import And, Goal, Or, Subgoal, Wait
from backend.messages.plan import OutOfTime
from backend.planning.planner import solve
from backend.planning.replay import check, holds, states
from tests.planning.building import (
    atom,
    end_of,
    goal_of,
    holding,
    house,
    planned,
    process,
    rule,
    thing,
    visited,
    want,
    work,
)

MUG, BOOK = thing("mug", "1C", "on counter"), thing("book", "1", "on counter")
CHICKEN, CHAIR = thing("chicken", "1", "in fridge"), thing("chair", "2S", "at kitchen")


def first_true(scene, plan, text):
    return next(i for i, state in enumerate(states(scene, plan.steps)) if holds(state, atom(text)))


def test_the_steps_are_the_published_actions():
    assert list(map(str, planned(house(MUG, at="kitchen"), "isInsideOf mug sink").steps)) == [
        "(access robot mug kitchen)",
        "(pick-one-hand robot left_hand mug)",
        "(access robot sink kitchen)",
        "(place-in-one-hand robot left_hand mug sink)",
    ]


def test_a_goal_that_holds_needs_no_steps():
    assert planned(house(MUG), "isInSpace mug kitchen", "not isOpen oven").steps == ()


def test_two_things_share_a_trip():
    plan = planned(house(MUG, BOOK), "isOntopOf mug desk", "isOntopOf book desk")
    assert [step.split()[0] for step in work(plan)] == ["pick", "pick", "place-on", "place-on"]
    assert plan.cost == 2 + 1 + 6 + 4 + 1 + 6


def test_many_things_go_in_pairs_and_none_is_stacked():
    things = [thing(f"cup_{n}", "1CS", "on counter") for n in range(7)]
    plan = planned(house(*things), *(f"isOntopOf {cup.id} desk" for cup in things))
    assert visited(plan).count("study") == 4
    assert all(step.endswith(" desk") for step in work(plan) if step.startswith("place"))


def test_things_near_each_other_are_paired_whatever_the_order_given():
    things = [thing(f"cup_{n}", "1", ["on counter", "on bed"][n % 2]) for n in range(4)]
    plan = planned(house(*things), *(f"isOntopOf {cup.id} desk" for cup in things))
    assert visited(plan).count("bedroom") == 1


def test_a_closed_door_is_opened_ahead_of_a_two_handed_load():
    plan = planned(house(CHAIR, closed=["hall_bedroom"]), "isInSpace chair bedroom")
    assert work(plan) == ["open-door hall_bedroom", "pick chair", "place-to-location chair bedroom"]


def test_a_one_handed_robot_opens_before_it_lifts():
    plan = planned(house(MUG, hands=["left_hand"], at="kitchen"), "isInsideOf mug fridge")
    assert work(plan) == ["open fridge", "pick mug", "place-in mug fridge", "close fridge"]


def test_what_is_put_down_for_a_moment_is_not_left_there():
    scene = house(CHICKEN, hands=["left_hand"])
    plan = planned(scene, "isOntopOf chicken bed", "robotIsInSpace robot bedroom")
    assert work(plan) == [
        "open fridge",
        "pick chicken",
        "place-on chicken counter",
        "close fridge",
        "pick chicken",
        "place-on chicken bed",
    ]


def test_nested_containers_are_opened_and_closed_in_turn():
    scene = house(thing("tin", "1CO", "in fridge"), thing("cheese", "1", "in tin"))
    assert work(planned(scene, "isOntopOf cheese desk")) == [
        "open fridge",
        "open tin",
        "pick cheese",
        "close tin",
        "close fridge",
        "place-on cheese desk",
    ]


def test_a_container_stays_open_for_the_next_trip_only():
    things = [thing(f"egg_{n}", "1", "on counter") for n in range(5)]
    plan = planned(house(*things), *(f"isInsideOf {egg.id} fridge" for egg in things))
    assert [step for step in work(plan) if "egg" not in step] == ["open fridge", "close fridge"]


def test_what_lies_on_a_load_goes_on_a_surface_nearby():
    scene = house(CHAIR, thing("tray", "1S", "on chair"), thing("apple", "1", "on tray"))
    plan = planned(scene, "isInSpace chair study")
    end = end_of(scene, plan)
    assert (end.things["apple"].parent, end.things["tray"].parent, end.place_of("chair")) == (
        "counter",
        "counter",
        "study",
    )
    assert "The apple is put aside: at the end the apple is on the counter." in plan.warnings


def test_a_thing_that_must_stay_on_a_load_is_put_back_on_it():
    scene = house(thing("tray", "1S", "on counter"), thing("apple", "1", "on tray"))
    end = end_of(scene, planned(scene, "isOntopOf tray desk", "isOntopOf apple tray"))
    assert [holder.id for holder in end.holders("apple")] == ["tray", "desk"]


def test_a_support_is_moved_before_it_is_laden():
    plan = planned(house(MUG, thing("tray", "1S", "on counter")), "isOntopOf mug tray", "isOntopOf tray desk")
    assert work(plan)[2:] == ["place-on tray desk", "place-on mug tray"]


def test_contents_go_with_a_container():
    scene = house(MUG, thing("knife", "1", "on desk"))
    plan = planned(scene, "isInsideOf knife mug", want("isInsideOf mug sink", after=(0,)))
    assert work(plan).count("pick knife") == 1
    assert [holder.id for holder in end_of(scene, plan).holders("knife")] == ["mug", "sink"]


def test_a_thing_that_is_to_stay_is_not_carried_off_inside_a_load():
    scene = house(MUG, thing("spoon", "1", "in mug"))
    assert end_of(scene, planned(scene, "isOntopOf mug desk", "isInSpace spoon kitchen")).place_of("spoon") == "kitchen"


def test_swaps():
    scene = house(MUG, thing("book", "1", "on desk"))
    assert len(work(planned(scene, "isOntopOf mug desk", "isOntopOf book counter"))) == 4
    stack = house(thing("box", "1S", "on desk"), thing("book", "1S", "on box"))
    assert [holder.id for holder in end_of(stack, planned(stack, "isOntopOf box book")).holders("box")] == [
        "book",
        "desk",
    ]
    nest = house(thing("bag", "1C", "on desk"), thing("box", "1C", "in bag"))
    assert end_of(nest, planned(nest, "isInsideOf bag box")).things["bag"].parent == "box"


def test_clearing_a_surface_or_a_room():
    scene = house(thing("table", "S", "at kitchen"), MUG, BOOK)
    end = end_of(scene, planned(scene, "not isOntopOf mug counter", "not isInSpace book kitchen"))
    assert end.things["mug"].parent == "table"
    assert end.place_of("book") in ("hall", "pantry")


def test_the_cheapest_alternative_that_is_possible_is_taken():
    scene = house(thing("cup_1", "1", "on counter"), thing("cup_2", "1", "on bed"), thing("cup_3", "", "on bed"))
    any_cup = Or(tuple(atom(f"isOntopOf cup_{n} desk") for n in (3, 1, 2)))
    assert work(planned(replace(scene, robot=replace(scene.robot, place="bedroom")), want(any_cup)))[0] == "pick cup_2"
    assert work(planned(scene, want(any_cup), rule("not robotIsInSpace robot bedroom")))[0] == "pick cup_1"


def test_two_choices_from_the_same_things_do_not_collide():
    scene = house(thing("cup_1", "1", "on counter"), thing("cup_2", "1", "at nursery"))
    one_on = [want(Or(tuple(atom(f"isOntopOf cup_{n} {top}") for n in (1, 2)))) for top in ("desk", "bed")]
    end = end_of(scene, planned(scene, *one_on))
    assert {end.things[cup].parent for cup in ("cup_1", "cup_2")} == {"desk", "bed"}


def test_a_process_loads_closes_runs_waits_and_stops():
    plan = planned(house(CHICKEN), "isOntopOf chicken counter", process("chicken"))
    assert work(plan) == [
        *("open fridge", "pick chicken", "close fridge"),
        *("open oven", "place-in chicken oven", "close oven", "power-on oven", "power-off oven"),
        *("open oven", "pick chicken", "close oven", "place-on chicken counter"),
    ]
    assert [(step.action, step.wait, step.subgoal) for step in plan.steps if step.wait] == [
        ("power-on", Wait("cook", 600), 1)
    ]
    assert plan.warnings == ()


def test_nothing_stands_open_during_a_wait():
    scene = house(CHICKEN, thing("milk", "1", "in fridge"), thing("egg", "1", "in fridge"))
    plan = planned(scene, process("chicken"), "isOntopOf milk counter", "isOntopOf egg desk")
    (waiting,) = (state for step, state in zip(plan.steps, states(scene, plan.steps), strict=True) if step.wait)
    assert not any(thing.is_open for thing in waiting.things.values())


def test_things_share_a_process_only_if_it_is_the_same():
    scene = house(CHICKEN, MUG, BOOK)
    assert work(planned(scene, process("chicken"), process("mug"), process("book"))).count("power-on oven") == 1
    plan = planned(scene, process("chicken"), process("mug", wait=Wait("cook", 60)))
    assert [step.wait.seconds for step in plan.steps if step.wait] == [600, 60]
    assert work(plan).index("place-in mug oven") > work(plan).index("power-off oven")


def test_a_fridge_stays_on_and_its_wait_follows_the_closing():
    plan = planned(house(MUG), process("mug", "fridge", Wait("chill")))
    assert work(plan) == ["pick mug", "open fridge", "place-in mug fridge", "close fridge"]
    assert plan.steps[-1].wait == Wait("chill")


@pytest.mark.parametrize("near", [frozenset(), frozenset({"oven"})])
def test_a_process_that_is_under_way_is_waited_for_and_stopped(near):
    scene = house(thing("pie", "1", "in oven"), at="kitchen")
    scene = scene.updated([replace(scene.things["oven"], is_on=True)], robot=replace(scene.robot, near=near))
    plan = planned(scene, process("pie"))
    assert plan.steps[-2].wait
    assert plan.steps[-1].action == "power-off"


def test_a_running_appliance_is_stopped_before_it_is_opened():
    scene = house(thing("pie", "1", "in oven"))
    plan = planned(scene.updated([replace(scene.things["oven"], is_on=True)]), "isOntopOf pie counter")
    assert work(plan)[:2] == ["power-off oven", "open oven"]
    assert "running now" in plan.warnings[0]


def test_what_is_asked_for_stands_against_the_house_rules_with_a_warning():
    scene = house(MUG)
    plan = planned(scene, "isSwitchedOn oven", "isInsideOf mug oven")
    assert work(plan)[-2:] == ["close oven", "power-on oven"]
    assert plan.warnings == ("The oven will be left on, as you asked; it gets hot.",)
    assert planned(scene, "isInsideOf mug fridge", "isOpen fridge").warnings == (
        "The fridge will be left open, as you asked.",
    )
    assert "run while it is open" in planned(scene, "isOpen oven", "isSwitchedOn oven").warnings[0]


def test_open_it_then_close_it():
    plan = planned(house(), want("isOpen oven", lasting=False), want("not isOpen oven", after=(0,)))
    assert work(plan) == ["open oven", "close oven"]
    assert [step.subgoal for step in plan.steps[-2:]] == [0, 1]


def test_a_passing_state_stays_until_its_end_is_due():
    light_on, light_off = want("isSwitchedOn lamp", lasting=False), want("not isSwitchedOn lamp", after=(1, 2, 3))
    things = [thing(f"cup_{n}", "1", "on counter") for n in range(3)]
    steps = work(
        planned(house(*things), light_on, *(want(f"isOntopOf {t.id} desk", after=(0,)) for t in things), light_off)
    )
    assert [step for step in steps if not step.startswith("pick")] == [
        "power-on lamp",
        *(step for step in steps if step.startswith("place")),
        "power-off lamp",
    ]


def test_a_later_subgoal_does_not_come_true_early():
    scene = house(MUG, BOOK)
    plan = planned(scene, want("isInSpace mug study", after=(1,)), "isInSpace book bedroom")
    assert first_true(scene, plan, "isInSpace book bedroom") < first_true(scene, plan, "isInSpace mug study")
    plan = planned(house(at="kitchen"), "isSwitchedOn lamp", want("robotIsInSpace robot hall", after=(0,)))
    assert visited(plan).count("hall") == 1


def test_a_later_subgoal_comes_true_early_only_if_it_must():
    plan = planned(house(at="bedroom"), "isSwitchedOn lamp", want("robotIsInSpace robot hall", after=(0,)))
    assert visited(plan).count("hall") == 2


def test_a_must_pass_place():
    plan = planned(house(), want("robotIsInSpace robot pantry", lasting=False), want("isSwitchedOn lamp", after=(0,)))
    assert "pantry" in visited(plan)
    assert plan.steps[-1].action == "power-on"


def test_a_thing_is_lifted_and_put_back_if_the_order_says_so():
    plan = planned(house(MUG), want("carries robot mug", lasting=False), want("isOntopOf mug counter", after=(0,)))
    assert work(plan) == ["pick mug", "place-on mug counter"]


def test_hands_end_empty_unless_the_goal_says_otherwise():
    assert work(planned(house(MUG), want("carries robot mug", lasting=False))) == ["pick mug", "place-on mug counter"]
    scene = house(MUG, BOOK)
    end = end_of(scene, planned(scene, "holds right_hand mug", "isOntopOf book desk"))
    assert [hand.holds for hand in end.robot.hands] == [None, "mug"]


def test_a_robot_may_start_with_something_in_hand():
    scene = holding(house(MUG, CHAIR, at="study"), left_hand="mug")
    assert work(planned(scene, "isOntopOf mug bed")) == ["place-on mug bed"]
    assert work(planned(scene, "isInSpace chair hall"))[0] == "place-on mug desk"
    laden = holding(house(CHAIR, at="hall_bedroom"), left_hand="chair", right_hand="chair")
    assert work(planned(laden, "isInSpace chair bedroom")) == ["place-to-location chair bedroom"]


def test_the_robot_ends_where_it_is_told_with_the_door_closed():
    scene = house(MUG, closed=["hall_bedroom"])
    plan = planned(scene, "robotIsInSpace robot study", "not doorIsOpen hall_bedroom", "isOntopOf mug bed")
    end = end_of(scene, plan)
    assert (end.robot.place, end.portals["hall_bedroom"].is_open) == ("study", False)
    assert work(plan) == ["pick mug", "open-door hall_bedroom", "place-on mug bed", "close-door hall_bedroom"]


@pytest.mark.parametrize(
    ("scene", "constraint"),
    [
        (house(MUG, at="kitchen"), rule("not robotIsInSpace robot hall")),
        (house(MUG, at="kitchen"), rule("not isInSpace mug hall")),
        (house(MUG, at="kitchen"), rule(Or((atom("not carries robot mug"), atom("not robotIsInSpace robot hall"))))),
        (house(MUG, at="kitchen", closed=["hall_study"]), rule("not doorIsOpen hall_study")),
        (house(MUG, at="kitchen", locked=["hall_study"]), rule(And(()))),
    ],
)
def test_barred_ways_are_gone_round(scene, constraint):
    scene = scene.updated(
        portals=[replace(scene.portals[d], is_open=False) for d in ("kitchen_pantry", "pantry_study")]
    )
    assert "hall" not in visited(planned(scene, "isOntopOf mug desk", constraint))


def test_a_hand_limit_means_one_thing_a_trip():
    plan = planned(house(MUG, BOOK), "isOntopOf mug desk", "isOntopOf book desk", rule("isEmpty left_hand"))
    assert visited(plan).count("study") == 2
    assert not any("left_hand" in step.args for step in plan.steps)


def test_the_robot_leaves_a_no_go_place_with_its_first_step():
    assert (
        planned(house(MUG, at="bedroom"), "isOntopOf mug desk", rule("not robotIsInSpace robot bedroom"))
        .steps[0]
        .action
        == "move"
    )


def test_a_constraint_can_call_for_work_of_its_own():
    lit = rule(Or((atom("not robotIsInSpace robot bedroom"), atom("isSwitchedOn lamp"))))
    assert work(planned(house(MUG), "isOntopOf mug bed", lit)) in (
        ["pick mug", "power-on lamp", "place-on mug bed", "power-off lamp"],
        ["power-on lamp", "pick mug", "place-on mug bed", "power-off lamp"],
    )


def test_running_out_of_time_is_not_a_refusal():
    assert isinstance(solve(house(MUG), goal_of("isOntopOf mug desk"), seconds=0), OutOfTime)


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        (goal_of("isShiny mug"), "no predicate “isShiny”"),
        (goal_of("isOpen hall_study"), "is about .Artifact."),
        (goal_of("isOntopOf mug"), "is about .Artifact, Artifact."),
        (goal_of(want("isOpen oven", after=(3,))), "comes after"),
        (Goal((Subgoal(atom("isOpen oven")),) * 401), "at most 400"),
    ],
)
def test_a_malformed_goal_is_bad_input(goal, cause):
    with pytest.raises(InputError, match=cause):
        solve(house(MUG), goal)


def test_an_unknown_engine_is_bad_input():
    with pytest.raises(InputError, match="pyperplan and fast-downward"):
        solve(house(), Goal(()), engine="oracle")


def test_fast_downward_keeps_the_same_rules():
    scene = house(CHICKEN, closed=["hall_study"])
    rules = rule("not robotIsInSpace robot pantry"), rule("isEmpty left_hand")
    parts = (process("chicken"), want("isOntopOf chicken desk", after=(0,)), *rules)
    ours, theirs = planned(scene, *parts), planned(scene, *parts, engine="fast-downward")
    check(scene, theirs)
    assert theirs.engine == "fast-downward"
    assert sorted(work(theirs)) == sorted(work(ours))
    assert [step.action for step in theirs.steps if step.wait] == ["power-on"]
