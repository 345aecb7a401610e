import pytest

from backend.world.concepts import KNOWLEDGE, read_statements
from backend.world.taxonomy import taxonomy
from tests.planning.building import end_of, house, planned, rule, thing, work

MILK = thing("milk", "1", "on counter")


def resting(scene, *goal, load="milk"):
    return end_of(scene, planned(scene, *goal)).things[load].parent


def test_the_data_names_concepts():
    stated = read_statements([KNOWLEDGE / "surfaces.ttl"]).values()
    named = {name for about in stated for key, names in about.items() if key != "cm" for name in names}
    assert named <= taxonomy().concepts.keys()


def test_a_small_thing_goes_on_the_desk_for_one_access_more_than_the_floor():
    scene = house(MILK)
    assert resting(scene, "isInSpace milk study") == "desk"
    assert planned(scene, "isInSpace milk study").cost == planned(scene, "isOnFloorOf milk study").cost + 1


def test_two_things_share_the_trip_and_the_desk():
    plan = planned(house(MILK, thing("book", "1S", "on counter")), "isInSpace milk study", "isInSpace book study")
    assert sorted(work(plan)[2:]) == ["place-on book desk", "place-on milk desk"]


@pytest.mark.parametrize(
    "load",
    [
        thing("stool", "1S", "at kitchen", size=(0.3, 0.3, 0.4)),
        thing("broom", "1", "at kitchen"),
        thing("shoes", "1", "at kitchen"),
        thing("box", "2", "at kitchen"),
        thing("vase", "1", "at kitchen", size=(0.3, 0.3, 0.9)),
    ],
    ids=lambda load: load.id,
)
def test_furniture_and_big_things_stay_on_the_floor(load):
    assert resting(house(load), f"isInSpace {load.id} study", load=load.id) == "study"


def test_only_a_table_or_the_like_will_do():
    unfit = [
        thing("washing_machine", "SCOW", "at nursery"),
        thing("sofa", "S", "at nursery"),
        thing("tray", "1S", "at nursery"),
        thing("changing_table", "S", "at nursery"),
    ]
    assert resting(house(MILK, *unfit), "isInSpace milk nursery") == "nursery"
    assert resting(house(MILK, *unfit, thing("shelf", "S", "at nursery")), "isInSpace milk nursery") == "shelf"


@pytest.mark.parametrize(
    "part",
    [
        "isOnFloorOf milk study",
        "not isOntopOf milk desk",
        rule("not isOntopOf milk desk"),
        rule("not isNear robot desk"),
    ],
)
def test_the_rest_of_the_goal_stands_against_the_desk(part):
    assert resting(house(MILK), "isInSpace milk study", part) == "study"


def test_a_table_that_is_to_be_moved_is_not_laden():
    scene = house(MILK, thing("table", "2S", "at nursery"))
    assert resting(scene, "isInSpace milk nursery", "isInSpace table hall") == "nursery"


def test_what_is_on_the_floor_of_the_room_already_is_left_there():
    assert planned(house(thing("milk", "1", "at study")), "isInSpace milk study").steps == ()


def test_nothing_is_put_on_a_desk_that_is_being_cleared_or_is_to_be_left_alone():
    scene = house(MILK, thing("book", "1", "on desk"))
    assert resting(scene, "isInSpace milk study", "not isOntopOf book desk") == "study"
    assert resting(scene, "isInSpace milk study", rule("not carries robot desk")) == "study"
