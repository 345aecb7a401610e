import math
import random

import pytest
from msgspec.structs import replace
from shapely import Point

from backend.messages.geometry import Box, Outline, Pose, Provenance
from backend.messages.scene import Affordance, Hand, Placement, Portal, PortalKind, Robot, Scene, Space, Storey, Thing
from backend.world.generator import generate
from backend.world.layout import laid_out, standing_point
from tests.world import soundness

PORTABLE = frozenset({Affordance.UNIMANUAL})


def storey(links, things=(), rooms=None, outlines=()):
    """Rooms are numbered from 0."""
    kinds = ("hallway", "kitchen", "bedroom", "bathroom", "office")
    count = rooms or 1 + max((room for link in links for room in link), default=0)
    spaces = [Space(f"r{n}", kinds[n % 5], "s", outline=dict(outlines).get(n)) for n in range(count)]
    doors = [Portal(f"d{n}", PortalKind.DOOR, tuple(f"r{room}" for room in link)) for n, link in enumerate(links)]
    by_id = ({each.id: each for each in group} for group in (spaces, doors, things))
    return Scene("b", {"s": Storey("s")}, *by_id, Robot("robot", "r0", (Hand("hand"),)))


@pytest.mark.parametrize("seed", range(5))
def test_a_topology_becomes_a_sound_plan(seed):
    scene = laid_out(generate(seed, 120 + 110 * seed))
    assert soundness.overlapping_rooms(scene) == []
    assert [key for key in soundness.stranded_portals(scene) if not key.startswith("stairs")] == []
    assert soundness.misplaced_things(scene) == []
    assert soundness.collisions(scene) == []
    drawn = [space.outline for space in scene.spaces.values()]
    drawn += [each.box for each in (*scene.portals.values(), *scene.things.values())]
    assert {each.provenance for each in drawn} == {Provenance.SCHEMATIC}


def test_stairs_arrive_in_the_room_above():
    scene = laid_out(generate(0, 100, storeys=3))
    assert soundness.stranded_portals(scene) == []
    flights = [portal.box for portal in scene.portals.values() if portal.kind is PortalKind.STAIRS]
    assert sorted(map(soundness.heights, flights)) == [(0, 3), (3, 6)]


@pytest.mark.parametrize(
    "links",
    [
        [(0, n) for n in range(1, 40)],
        [(n, n + 1) for n in range(25)],
        [(n, (n + 1) % 6) for n in range(6)],
        [(0, 1), (1, 2), (2, 0), (0, 1)],
    ],
    ids=["hotel", "chain", "ring", "triangle with two doors"],
)
def test_joined_rooms_touch(links):
    scene = laid_out(storey(links))
    assert soundness.overlapping_rooms(scene) == soundness.stranded_portals(scene) == []


@pytest.mark.parametrize("seed", range(6))
def test_any_topology_is_drawn_without_overlap(seed):
    """Even one that is not planar or not connected, or has doors to outside."""
    chance = random.Random(seed)
    links = [chance.sample(range(12), chance.choice((1, 2, 2, 2, 3))) for _ in range(6 * seed)]
    scene = laid_out(storey(links, rooms=12))
    assert soundness.overlapping_rooms(scene) == []
    for portal in scene.portals.values():
        assert soundness.footprint(portal.box).intersects(soundness.floor(scene, portal.spaces[0]))


def test_moving_a_thing_disturbs_only_movable_things_where_it_was_and_where_it_goes():
    scene, chance = generate(3, 300), random.Random(0)
    before = laid_out(scene)
    small = [thing for thing in scene.things.values() if thing.is_movable and not scene.children(thing.id)]
    for thing in chance.sample(small, 10):
        moved = replace(thing, placement=Placement.ON_TOP, parent=chance.choice(scene.by_category["dining table"]))
        after = laid_out(scene.updated([moved]))
        assert (after.spaces, after.portals) == (before.spaces, before.portals)
        disturbed = {key for key, each in after.things.items() if each != before.things[key]}
        assert all(scene.things[key].is_movable for key in disturbed)
        assert disturbed <= {*scene.contents(thing.parent), *scene.contents(moved.parent)}


def test_the_order_of_a_scene_does_not_matter():
    scene = generate(4, 200)
    backwards = {name: dict(reversed(getattr(scene, name).items())) for name in ("spaces", "portals", "things")}
    assert laid_out(replace(scene, **backwards)) == laid_out(scene)


def test_only_what_is_missing_is_filled_in():
    measured, chance = generate(5, 300, geometry=True), random.Random(0)
    assert laid_out(measured) == measured
    leaves = [thing for thing in measured.things.values() if not measured.children(thing.id)]
    lost = {thing.id: replace(thing, box=None) for thing in chance.sample(leaves, 60)}
    scene = laid_out(measured.updated(lost.values()))
    assert all(thing == measured.things[key] for key, thing in scene.things.items() if key not in lost)
    assert {scene.things[key].box.provenance for key in lost} == {Provenance.SCHEMATIC}
    assert soundness.misplaced_things(scene) == soundness.collisions(scene) == []


def test_a_new_room_adjoins_a_measured_one():
    outline = Outline(((10, 10), (15, 10), (15, 14), (10, 14)))
    scene = laid_out(storey([(0, 1), (0, 2)], outlines={0: outline}))
    assert scene.spaces["r0"].outline == outline
    assert soundness.overlapping_rooms(scene) == soundness.stranded_portals(scene) == []


@pytest.mark.parametrize("turn", [0, 0.5])
def test_furniture_stays_inside_a_clockwise_l_shaped_room(turn):
    corners = [(0, 0), (0, 7), (3, 7), (3, 3), (7, 3), (7, 0)]
    cos, sin = math.cos(turn), math.sin(turn)
    outline = Outline(tuple((x * cos - y * sin, x * sin + y * cos) for x, y in corners))
    kinds = ("sofa", "dining table", "bookcase", "desk", "wardrobe", "gizmo")
    scene = laid_out(storey([], [Thing(kind, kind, Placement.FLOOR, "r0") for kind in kinds], outlines={0: outline}))
    assert soundness.misplaced_things(scene) == soundness.collisions(scene) == []
    stand = standing_point(scene, "r0")
    assert soundness.floor(scene, "r0").contains(Point(stand.x, stand.y))


def test_a_room_and_a_table_form_round_a_measured_mug():
    mug = Thing("mug", "mug", Placement.ON_TOP, "table", PORTABLE, box=Box((20, 30, 0.65), (0.1, 0.1, 0.1)))
    scene = laid_out(storey([(0, 1)], [Thing("table", "table", Placement.FLOOR, "r1"), mug]))
    assert scene.things["mug"] == mug
    assert soundness.misplaced_things(scene) == soundness.stranded_portals(scene) == []


def test_a_known_size_is_kept_and_a_typical_one_shrinks_to_fit():
    things = [
        Thing("box", "shoe box", Placement.FLOOR, "r0", PORTABLE),
        Thing("typical", "guitar", Placement.INSIDE, "box", PORTABLE),
        Thing("known", "guitar", Placement.INSIDE, "box", PORTABLE, size=(0.4, 0.1, 1.0)),
    ]
    scene = laid_out(storey([], things))
    assert scene.things["known"].box.size == (0.4, 0.1, 1.0)
    assert scene.things["typical"].box.size[2] < scene.things["box"].box.size[2]


def test_a_load_goes_with_its_holder_into_the_hand():
    tray = Thing("tray", "tray", Placement.FLOOR, "r1", PORTABLE)
    before = laid_out(storey([(0, 1)], [tray, Thing("mug", "mug", Placement.ON_TOP, "tray", PORTABLE)]))
    held = replace(tray, placement=Placement.HELD, parent="robot")
    after = laid_out(before.updated([held], robot=replace(before.robot, pose=Pose(1, 1))))
    assert math.dist(after.things["mug"].box.centre[:2], (1, 1)) < 0.8
    assert after.things["mug"].box.size == before.things["mug"].box.size
    assert standing_point(after, "mug") == Pose(1, 1)


def test_a_crowd_is_still_in_its_room():
    scene = laid_out(storey([], [Thing(f"chair{n}", "chair", Placement.FLOOR, "r0", PORTABLE) for n in range(450)]))
    room = soundness.floor(scene, "r0")
    assert all(room.contains(Point(thing.box.centre[:2])) for thing in scene.things.values())


def test_missing_elevations_fit_the_known_ones():
    storeys = {key: Storey(key, elevation=level) for key, level in zip("asbcd", (None, 0, None, 5, None), strict=True)}
    scene = laid_out(replace(storey([]), storeys=storeys))
    assert [each.elevation for each in scene.storeys.values()] == [-3, 0, 2.5, 5, 8]


def test_the_robot_stands_on_free_floor_facing_the_thing():
    scene = generate(6, 200, geometry=True)
    for key, thing in scene.things.items():
        stand, room = standing_point(scene, key), scene.place_of(key)
        assert soundness.floor(scene, room).contains(Point(stand.x, stand.y).buffer(0.2))
        assert not soundness.obstacles(scene, room).intersects(Point(stand.x, stand.y).buffer(0.2))
        reach = math.dist(thing.box.centre[:2], (stand.x, stand.y))
        assert reach < 2
        faced = stand.x + reach * math.cos(stand.yaw), stand.y + reach * math.sin(stand.yaw)
        assert faced == pytest.approx(thing.box.centre[:2])


def test_an_operators_standing_point_serves_for_what_is_on_the_thing_too():
    table = Thing("table", "table", Placement.FLOOR, "r0", stand=Pose(1, 2, 3))
    scene = laid_out(storey([], [table, Thing("mug", "mug", Placement.ON_TOP, "table", PORTABLE)]))
    assert standing_point(scene, "table") == standing_point(scene, "mug") == Pose(1, 2, 3)
