from random import Random

import pytest
from msgspec.structs import replace

from backend.messages.change import Fact
from backend.messages.scene import Storey
from backend.world.consistency import InconsistentError
from backend.world.facts import difference, facts_of, scene_of
from backend.world.ordering import lowest_first
from tests.world.cottage import FLOOR, INSIDE, by_id, cottage, history, thing


@pytest.mark.parametrize("seed", range(5))
def test_facts_lose_nothing_and_differences_are_exact(seed):
    for before, after in history(cottage(), Random(seed), 60):
        assert scene_of(facts_of(after)) == after
        change = difference(before, after)
        assert change.add == facts_of(after) - facts_of(before)
        assert change.remove == facts_of(before) - facts_of(after)


def test_the_order_of_storeys_survives_though_names_and_elevations_say_otherwise():
    scene = cottage()
    upside_down = replace(scene, storeys=dict(reversed(scene.storeys.items())))
    assert list(scene_of(facts_of(upside_down)).storeys) == ["Floor_B", "ground"]


def test_a_scene_built_with_whole_numbers_has_the_facts_of_its_stored_copy():
    assert facts_of(scene_of(facts_of(cottage()))) == facts_of(cottage())


@pytest.mark.parametrize("seed", range(3))
def test_an_updated_scene_has_the_indexes_of_a_fresh_one(seed):
    for _, scene in history(cottage(), Random(seed), 80):
        fresh = replace(scene)
        for id in [*scene.things, *scene.spaces, scene.robot.id]:
            assert (scene.children(id), scene.portals_of(id)) == (fresh.children(id), fresh.portals_of(id))
        assert (scene.by_category, scene.spaces_by_category) == (fresh.by_category, fresh.spaces_by_category)


@pytest.mark.parametrize(
    "names",
    [
        ["Floor_A", "Floor_B", "Floor_C"],
        ["floor_1", "floor_2", "floor_10"],
        ["Basement", "Lower ground", "Ground floor", "First floor", "Second floor", "Attic"],
        ["basement_2", "basement_1", "ground", "level_1", "roof"],
        ["B2", "B1", "L1", "L2"],
        ["Level -1", "Level 0", "Level 1"],
        ["floor-1", "floor-2"],
        ["downstairs", "upstairs"],
    ],
)
def test_storeys_are_ordered_by_name(names):
    assert [storey.id for storey in lowest_first([Storey(name) for name in reversed(names)])] == names


def test_elevation_outranks_names():
    storeys = [Storey("Floor_A", elevation=3), Storey("Floor_B", elevation=0)]
    assert [storey.id for storey in lowest_first(storeys)] == ["Floor_B", "Floor_A"]


def test_every_fault_is_reported_at_once():
    broken = by_id(
        thing("a", "box", INSIDE, "b"),
        thing("b", "box", INSIDE, "a"),
        thing("lost", "key", FLOOR, "cellar"),
        thing("hall", "rug", FLOOR, "kitchen"),
    )
    facts = facts_of(replace(cottage(), things=cottage().things | broken)) - {Fact("sofa", "category", "sofa")}
    with pytest.raises(InconsistentError) as raised:
        scene_of(facts | {Fact("spoon", "isOnFloorOf", "lounge"), Fact("tray", "box", "[1]")})
    assert [(fault.subject, fault.cause) for fault in raised.value.faults] == [
        ("a", "rests in or on itself: a > b > a"),
        ("b", "rests in or on itself: b > a > b"),
        ("hall", "has several types: Artifact, Space"),
        ("lost", "isOnFloorOf cellar, which is not in the scene"),
        ("sofa", "has no category"),
        ("spoon", "is in more than one place: isInsideOf mug_1, isOnFloorOf lounge"),
        ("tray", "has '[1]' as its box"),
    ]
