import math
import random

import pytest

from backend.formats import edits, spots
from backend.formats.check import check_scene
from backend.formats.reading import read_scene
from backend.formats.summary import summarise
from backend.messages.errors import InputError
from backend.messages.geometry import Provenance
from backend.messages.scene import Placement
from backend.world.facts import difference, facts_of
from backend.world.generator import generate
from backend.world.layout import laid_out
from backend.world.model import World
from tests.formats.samples import written

COTTAGE = """
    robot: {in: hall, hands: [{id: hand, holds: pen}], near: [pen], carries: [{thing: pen, id: pen}]}
    rooms:
      - room: hall
        rect: [0, 0, 3, 3]
        things:
          - thing: table
            at: [1, 1]
            size: [1, 1, 0.7]
            on_top: [{thing: tray, offset: [0.2, 0], on_top: [{thing: mug, offset: [0, 0], stand: [2, 2]}]}]
      - {room: kitchen, rect: [3, 0, 3, 3], things: [fridge, {thing: statue, affords: []}]}
      - shed
    doors: [{between: [hall, kitchen], at: [3, 1]}]
"""


@pytest.fixture
def scene(tmp_path):
    return read_scene(written(tmp_path, "cottage.yaml", COTTAGE)).scene


def test_a_moved_thing_takes_its_load_and_forgets_its_position(scene):
    after = edits.move_thing(scene, "tray_1", "fridge_1")
    mug = after.things["mug_1"]
    assert after.things["tray_1"].placement is Placement.INSIDE and after.place_of("mug_1") == "kitchen"
    assert (mug.box, mug.stand, mug.size) == (None, None, scene.things["mug_1"].box.size)
    assert summarise(scene, after) == "Moved the tray: now in the fridge in the kitchen"


def test_what_is_taken_from_the_robot_leaves_its_hand(scene):
    for after in (edits.move_thing(scene, "pen", "table_1"), edits.remove_thing(scene, "pen")):
        assert after.robot.hands[0].holds is None and not after.robot.near


def test_removing_a_holder_leaves_what_it_held(scene):
    assert edits.remove_thing(scene, "tray_1").things["mug_1"].parent == "table_1"
    assert "mug_1" not in edits.remove_thing(scene, "tray_1", with_contents=True).things


def test_removing_a_room_takes_its_doors_and_objects(scene):
    after = edits.remove_room(scene, "kitchen")
    assert not after.portals and "fridge_1" not in after.things
    assert summarise(scene, after) == "Removed the kitchen, and 3 more"


def test_locking_closes_a_door_and_opening_unlocks_it(scene):
    locked = edits.set_state(scene, "door_1", is_locked=True)
    assert locked.portals["door_1"].is_barred
    assert edits.set_state(locked, "door_1", is_open=True) == scene


def test_assumed_values_follow_a_corrected_category(scene):
    after = edits.describe(scene, "fridge_1", category="Apple").things["fridge_1"]
    assert after.is_movable and not after.is_shut and max(after.size) < 0.2


def test_spots_on_the_map(scene):
    stand = spots.stand_at(scene, "table_1", (1, 2.5)).things["table_1"].stand
    assert (stand.yaw, stand.provenance) == (pytest.approx(-math.pi / 2), Provenance.MEASURED)
    assert spots.thing_at(scene, "table_1", (2, 1.5)).things["mug_1"].box.centre[:2] == pytest.approx((2.2, 1.5))
    assert spots.portal_at(scene, "door_1", (2.8, 2)).portals["door_1"].box.centre[:2] == pytest.approx((3, 2))
    assert spots.robot_at(scene, "ground_floor", (4, 1)).robot.place == "kitchen"


def test_a_spot_in_a_schematic_room_is_never_called_measured(scene):
    xs, ys = zip(*laid_out(scene).spaces["shed"].outline.points, strict=True)
    robot = spots.robot_at(scene, "ground_floor", (sum(xs) / len(xs), sum(ys) / len(ys))).robot
    assert (robot.place, robot.pose.provenance) == ("shed", Provenance.SCHEMATIC)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda s: edits.move_thing(s, "table_1", "mug_1"), "itself or something it holds"),
        (lambda s: edits.move_thing(s, "mug_1", "statue_1"), "The statue cannot have things on it"),
        (lambda s: edits.move_thing(s, "ghost", "hall"), "no object “ghost”"),
        (lambda s: edits.set_state(s, "statue_1", is_on=True), "has no switch"),
        (lambda s: edits.remove_room(s, "hall"), "The robot is in the hall"),
        (lambda s: edits.add_thing(s, " ", "hall"), "what kind"),
        (lambda s: edits.add_portal(s, "hall", "hall"), "another room"),
        (lambda s: edits.rename(s, "hall", "x" * 20_000), "longer than"),
        (lambda s: spots.stand_at(s, "mug_1", (4, 1)), "outside the hall"),
        (lambda s: spots.thing_at(s, "tray_1", (2.5, 2.5)), "off the table"),
        (lambda s: spots.portal_at(s, "door_1", (0, 1)), "Click on a wall"),
    ],
)
def test_refusals(scene, edit, message):
    with pytest.raises(InputError, match=message):
        edit(scene)


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_keep_the_world_consistent_and_can_be_undone(seed):
    rng, start = random.Random(seed), generate(seed, objects=60, geometry=True)
    world, scene, changes = World(facts_of(start)), start, []
    for _ in range(150):
        thing, other = (rng.choice(sorted(scene.things)) for _ in range(2))
        room, far = (rng.choice(sorted(scene.spaces)) for _ in range(2))
        way, storey = rng.choice([*sorted(scene.portals), "none"]), rng.choice(list(scene.storeys))
        edit, *arguments = rng.choice(
            [
                (edits.add_thing, "box", rng.choice([room, thing])),
                (edits.move_thing, thing, rng.choice([room, other])),
                (edits.remove_thing, thing),
                (edits.rename, rng.choice([thing, room, storey]), "«Ünï» 名"),
                (edits.place_robot, rng.choice([room, way])),
                (edits.add_room, "pantry", storey),
                (edits.move_room, room, storey),
                (edits.remove_room, room if len(scene.things) > 50 else "none"),
                (edits.add_portal, room, far),
                (edits.remove_portal, way),
            ]
        )
        try:
            after = edit(scene, *arguments)
        except InputError:
            continue
        changes.append(world.tell(difference(scene, after)))
        assert world.scene == after and not check_scene(after).errors
        scene = after
    assert len(changes) > 80
    for change in reversed(changes):
        world.tell(change.inverse())
    assert world.scene == start
