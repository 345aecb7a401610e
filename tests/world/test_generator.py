import os
import re
import subprocess
import sys
from collections import Counter

import msgspec
import pytest

from backend.messages.errors import InputError
from backend.messages.geometry import Provenance
from backend.messages.scene import Affordance, Placement
from backend.world import furnishing, generator, layout, stowing
from backend.world.concepts import KNOWLEDGE, read_statements
from backend.world.facts import facts_of, scene_of
from backend.world.generator import generate
from backend.world.routes import Router
from backend.world.taxonomy import Taxonomy, taxonomy
from tests.world import soundness


@pytest.mark.parametrize(("objects", "storeys"), [(0, None), (1, 4), (20, None), (333, 2), (1200, 1), (3000, None)])
def test_a_building_is_consistent_connected_and_of_the_size_asked_for(objects, storeys):
    scene = generate(objects, objects, storeys)
    assert len(scene.things) == objects
    assert storeys in (None, len(scene.storeys))
    assert scene_of(facts_of(scene)) == scene
    assert scene.spaces.keys() <= Router(scene).distances(scene.robot.place).keys()


def test_the_seed_alone_decides_even_across_processes():
    script = "from backend.world.generator import generate; s = generate(7, 150, geometry=True); "
    script += "print([(t.id, t.parent, t.colour, t.box) for t in s.things.values()], s.portals)"
    runs = (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": salt})
        for salt in "12"
    )
    assert len(set(runs)) == 1
    assert generate(7, 150).things != generate(8, 150).things


def test_it_has_the_hard_cases():
    scene = generate(0)
    things = scene.things.values()
    assert len(scene.portals) >= len(scene.spaces) + 3  # loops
    assert {portal.kind for portal in scene.portals.values()} == {"Door", "Opening", "Stairs"}
    assert any(not portal.is_open for portal in scene.portals.values())
    assert any(sum(holder.is_shut for holder in scene.holders(key)) >= 2 for key in scene.things)
    assert any(Affordance.BIMANUAL in thing.affordances for thing in things)
    assert len({thing.owner for thing in things}) > 5
    assert len({scene.things[key].colour for key in scene.by_category["mug"]}) > 2
    assert len(scene.by_category) > 150
    assert all(re.fullmatch(thing.category.replace(" ", "_") + r"_\d+", thing.id) for thing in things)


def test_holders_afford_what_they_do():
    scene = generate(1, 6000)
    needs = {Placement.INSIDE: Affordance.CONTAINMENT, Placement.ON_TOP: Affordance.SUPPORT}
    held = [thing for thing in scene.things.values() if thing.placement in needs]
    holders = ((scene.things[thing.parent], needs[thing.placement]) for thing in held)
    assert {holder.category for holder, need in holders if need not in holder.affordances} == set()
    assert max(Counter(thing.parent for thing in held).values()) < 40


@pytest.mark.parametrize("seed", range(4))
def test_measured_buildings_can_be_walked_through(seed):
    scene = generate(seed, 100 + 300 * seed, geometry=True)
    assert soundness.overlapping_rooms(scene) == soundness.stranded_portals(scene) == []
    assert soundness.misplaced_things(scene) == soundness.collisions(scene) == []
    assert soundness.impassable_rooms(scene) == []
    assert {thing.box.provenance for thing in scene.things.values()} == {Provenance.MEASURED}


def test_geometry_changes_nothing_else():
    bare, measured = generate(2, 200), generate(2, 200, geometry=True)
    assert {key: msgspec.structs.replace(thing, box=None) for key, thing in measured.things.items()} == bare.things
    assert all(space.outline is None for space in bare.spaces.values())


def test_nothing_is_placed_by_the_priors_that_a_search_reads(monkeypatch):
    expected = generate(3, 300, geometry=True)
    blank = {name: msgspec.structs.replace(each, rooms=(), near=()) for name, each in taxonomy().concepts.items()}
    ignorant = Taxonomy(blank, read_statements([KNOWLEDGE / "words.ttl"]))
    for module in (generator, layout, furnishing, stowing):
        monkeypatch.setattr(module, "taxonomy", lambda: ignorant)
    monkeypatch.setattr(generator, "_concept", generator._concept.__wrapped__)
    for module in (furnishing, stowing):
        monkeypatch.setattr(module, "concept_for", lambda category: ignorant.classify(category, room=False))
    assert generate(3, 300, geometry=True) == expected


@pytest.mark.parametrize("arguments", [{"objects": -1}, {"storeys": 0}])
def test_impossible_sizes_are_refused(arguments):
    with pytest.raises(InputError):
        generate(0, **arguments)
