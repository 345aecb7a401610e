from random import Random

import pytest
from msgspec.structs import replace

from backend.messages.scene import Portal, Space, Storey
from backend.world.naming import Names
from tests.world.cottage import DOOR, FLOOR, ON_TOP, by_id, cottage, history, thing


@pytest.mark.parametrize(
    ("id", "name"),
    [
        ("sofa", "the sofa"),
        ("mug_1", "the white mug"),
        ("bowl_5", "bowl 5"),
        ("kitchen", "the kitchen"),
        ("hall", "the hall (ground floor)"),
        ("landing", "the hall (Floor B)"),
        ("bedroom_7", "bedroom 7"),
        ("bedroom_9", "Sam's bedroom"),
        ("arch_2", "the opening between the kitchen and the living room"),
        ("door_7", "the door between bedroom 7 and the hall (Floor B)"),
        ("stairs", "the main stairs"),
        ("ground", "the ground floor"),
        ("Floor_B", "Floor B"),
        ("robot", "the robot"),
        ("left_hand", "the left hand"),
    ],
)
def test_a_name_says_just_enough(id, name):
    assert Names(cottage()).of(id) == name


def test_full_and_short_names():
    names = Names(cottage())
    assert names.full("spoon") == "the spoon in the white mug on the tray on the dining table in the kitchen"
    assert names.full("book") == "the book held by the robot"
    assert names.full("kitchen") == "the kitchen (ground floor)"
    assert names.where("robot") == "in the hall (ground floor)"
    assert names.short("mug_1") == "white mug"


def test_owner_and_material_are_used_when_colour_is_not_enough():
    chairs = [
        thing("a", "chair", FLOOR, "kitchen", colour="brown", material="wood"),
        thing("b", "chair", FLOOR, "kitchen", colour="brown", material="steel"),
        thing("c", "chair", FLOOR, "kitchen", colour="brown", material="wood", owner="Zoë"),
        thing("d", "chair", FLOOR, "kitchen", owner="children"),
    ]
    names = Names(cottage().updated(chairs))
    assert [names.of(id) for id in "bcd"] == ["the steel chair", "Zoë's chair", "the children's chair"]


def test_abbreviations_are_in_capitals():
    assert Names(cottage().updated([thing("t", "tv stand", FLOOR, "hall")])).of("t") == "the TV stand"


def test_twins_without_numbers_in_their_ids_are_counted():
    names = Names(cottage().updated([thing(id, "plate", ON_TOP, "table") for id in ("left plate", "right plate")]))
    assert (names.of("left plate"), names.of("right plate")) == ("plate 1", "plate 2")


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("Rex", "Rex"),
        ("Big toy", "the big toy"),
        ("Sam's favourite", "Sam's favourite"),
        ("the dinosaur", "the dinosaur"),
    ],
)
def test_labels_get_an_article_only_where_english_does(label, name):
    assert Names(cottage().updated([thing("t", "toy", FLOOR, "hall", label=label)])).of("t") == name


@pytest.mark.parametrize(
    ("id", "name"),
    [
        ("2", "Floor 2"),
        ("level_3", "level 3"),
        ("Attic", "the attic"),
        ("First_Floor", "the first floor"),
        ("upstairs",) * 2,
    ],
)
def test_storeys(id, name):
    assert Names(replace(cottage(), storeys=cottage().storeys | by_id(Storey(id)))).of(id) == name


def test_a_room_is_told_from_its_twin_by_the_room_that_it_opens_off():
    scene = cottage()
    bathrooms = by_id(Space("x", "bathroom", "Floor_B"), Space("y", "bathroom", "Floor_B"))
    doors = by_id(Portal("dx", DOOR, ("bedroom_9", "x")), Portal("dy", DOOR, ("bedroom_7", "y")))
    names = Names(replace(scene, spaces=scene.spaces | bathrooms, portals=scene.portals | doors))
    assert (names.of("x"), names.of("y")) == ("the bathroom off Sam's bedroom", "bathroom 2")
    assert names.of("dx") == "the door between Sam's bedroom and the bathroom"


@pytest.mark.parametrize("seed", range(10))
def test_no_two_entities_have_the_same_full_name(seed):
    random = Random(seed)
    look = {"colour": ["", "red", "blue"], "owner": ["", "Sam"], "material": ["", "wood", "glass"]}
    boxes = [
        thing(f"crate_{n}", "crate", FLOOR, "hall", **{trait: random.choice(values) for trait, values in look.items()})
        for n in range(25)
    ]
    *_, (_, scene) = history(cottage().updated(boxes), random, 60)
    names, ids = Names(scene), [*scene.things, *scene.spaces, *scene.portals]
    assert len({names.full(id) for id in ids}) == len(ids)
