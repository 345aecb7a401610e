import pytest

from backend.formats.reading import read_scene
from backend.messages.geometry import Provenance
from backend.settings import ROOT
from backend.world.layout import laid_out
from backend.world.routes import Router, find_path
from backend.world.taxonomy import taxonomy
from tests.world import soundness


def read(name):
    return read_scene(ROOT / "scenes" / f"{name}.yaml")


@pytest.fixture(scope="module")
def house():
    return read("house").scene


@pytest.mark.parametrize("name", ["flat", "house"])
def test_it_is_measured_throughout_and_physically_possible(name):
    reading = read(name)
    scene = reading.scene
    assert not reading.warnings
    assert laid_out(scene) == scene
    assert all(
        each.box.provenance is Provenance.MEASURED and "size" not in each.assumed for each in scene.things.values()
    )
    assert soundness.overlapping_rooms(scene) == soundness.stranded_portals(scene) == []
    assert soundness.misplaced_things(scene) == soundness.collisions(scene) == []
    assert soundness.impassable_rooms(scene) == []
    assert scene.spaces.keys() <= Router(scene).distances(scene.robot.place).keys()


@pytest.mark.parametrize("name", ["flat", "house"])
def test_it_has_mugs_to_ask_about_and_keys_to_search_for(name):
    scene = read(name).scene
    assert len({scene.things[mug].colour for mug in scene.by_category["mug"]}) >= 3
    assert taxonomy().match("keys", scene.by_category) == {}
    assert len(scene.suggestions) >= 5


def test_the_house_has_three_storeys_and_about_400_things(house):
    assert [storey.label for storey in house.storeys.values()] == ["Floor A", "Floor B", "Floor C"]
    assert 380 <= len(house.things) <= 420


def test_the_house_has_another_way_round(house):
    direct = find_path(house, "workshop", "dining_room", frozenset())
    assert "entrance_hall" in direct
    assert find_path(house, "workshop", "dining_room", frozenset({"entrance_hall"}))


def test_the_house_suits_cooking_the_chicken(house):
    (chicken,), (oven,), (island,) = (house.by_category[name] for name in ("chicken", "oven", "island table"))
    assert [holder.category for holder in house.holders(chicken)] == ["refrigerator"]
    assert {house.place_of(thing) for thing in (chicken, oven, island)} == {"kitchen"}
    assert house.storeys[house.storey_of("kitchen")].label == "Floor B"
