import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from backend.messages.errors import InputError
from backend.planning.audit import differences
from backend.planning.domain import BUILT_IN, built_in, domain
from backend.planning.explain import outline_text
from backend.planning.export import export
from backend.world.facts import facts_of, scene_of
from tests.planning.building import end_of, house, planned, refused, thing, work
from tests.planning.validator import value_by_val

MANUAL = Path(__file__).parents[2] / "docs" / "actions.md"
WIPE = re.search(r"```lisp\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]

UNLOCK = """
(:predicates (fits ?k - Artifact ?d - Door))
(:action unlock
  :parameters (?r - Robot ?k - Artifact ?d - Door)
  :precondition (and (fits ?k ?d) (carries ?r ?k) (exists (?s - Space) (and (isDoorOf ?d ?s) (robotIsInSpace ?r ?s))))
  :effect (not (isLocked ?d)))
"""

PLUG = """
(:predicates (isPluggedIn ?x - Artifact))
(:action plug-in :parameters (?r - Robot ?x - Artifact) :precondition (isNear ?r ?x) :effect (isPluggedIn ?x))
(:action power-on :parameters (?r - Robot ?x - Artifact)
  :precondition (and (affords ?x Switchable) (isNear ?r ?x) (isPluggedIn ?x)) :effect (isSwitchedOn ?x))
"""


@pytest.fixture
def own(home):
    return (home / "domain.pddl").write_text


def test_there_are_sixteen_actions():
    assert len(built_in().actions) == 16


@pytest.mark.parametrize("engine", ["pyperplan", "fast-downward"])
def test_a_seventeenth_action_through_data_alone(own, engine, tmp_path):
    own(WIPE)
    scene = house(thing("sponge", "1", "in sink"), thing("mug", "1", "on desk"))
    plan = planned(scene, "isClean desk", engine=engine)
    assert work(plan) == ["pick sponge", "wipe sponge desk", "place-in sponge sink"]
    assert value_by_val(export(scene, plan), tmp_path) == plan.cost
    assert "Wipe the desk with the sponge." in outline_text(scene, plan)
    assert [(row.before, row.after) for row in differences(scene, plan) if row.entity == "desk"] == [
        ("the desk is dirty", "the desk is clean")
    ]
    assert scene_of(facts_of(end_of(scene, plan))).extra == {("isClean", "desk")}


def test_an_added_action_mixes_with_the_others(own):
    own(WIPE)
    scene = house(thing("sponge", "1", "in fridge"), thing("mug", "1", "on desk"))
    end = end_of(scene, planned(scene, "isClean desk", "isClean bed", "isOntopOf mug bed"))
    assert end.extra == {("isClean", "desk"), ("isClean", "bed")}
    assert (end.things["sponge"].parent, end.things["fridge"].is_open) == ("fridge", False)


def test_without_the_tool_or_the_action_there_is_no_plan(own):
    own(WIPE)
    assert refused(house(), "isClean desk").reason == "The desk is dirty, and nothing in reach lets “wipe” change that."
    own("(:predicates (isClean ?x - Artifact))")
    assert "none of the robot's actions can change that" in refused(house(), "isClean desk").reason


def test_an_added_action_can_open_a_way(own):
    own(UNLOCK)
    scene = house(thing("key_1", "1", "on desk"), thing("key_2", "1", "on counter"), locked=["hall_bedroom"])
    plan = planned(replace(scene, extra=frozenset({("fits", "key_2", "hall_bedroom")})), "robotIsInSpace robot bedroom")
    assert sorted(work(plan)) == [
        "open-door hall_bedroom",
        "pick key_2",
        "place-on key_2 counter",
        "unlock key_2 hall_bedroom",
    ]


def test_a_built_in_action_can_be_replaced(own):
    own(PLUG)
    assert work(planned(house(), "isSwitchedOn lamp")) == ["plug-in lamp", "power-on lamp"]


def test_a_copy_of_the_whole_domain_adds_nothing(own):
    own(BUILT_IN.read_text())
    assert domain() == built_in()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("(isNear ?r ?x)", "(isNeer ?r ?x)", "there is no predicate “isNeer”; there are affords"),
        ("(isNear ?r ?x)", "(isNear ?x)", "“isnear” takes 2 after it, not 1"),
        ("(isNear ?r ?x)", "(isNear ?r ?y)", "there is no variable or constant “?y”"),
        ("(isNear ?r ?x)", "(isNear ?r ?x", "never closed"),
        ("?s - Sponge", "?s - Mop", "there is no type “Mop”"),
        ("?r - Robot ", "", "must be the Robot"),
        (":effect", ":effects", "an action has :parameters, :precondition and :effect"),
        (":effect (and (isClean ?x)", ":effect (and (carries ?r ?x)", "no action can change “carries” directly"),
        ("(total-cost) 4", "(total-cost) -4", "a whole number"),
    ],
)
def test_a_mistake_is_named_with_its_line(own, old, new, cause):
    assert old in WIPE
    own(WIPE.replace(old, new))
    with pytest.raises(InputError, match=rf"domain\.pddl, line \d+: .*{re.escape(cause)}"):
        domain()
