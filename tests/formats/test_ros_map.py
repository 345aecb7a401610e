import math

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps
from shapely import Polygon

from backend.formats.corrections import Corrections, corrected
from backend.formats.files import Options
from backend.formats.reading import examine, read_scene
from backend.world.plane import Rect
from tests.formats.samples import FREE, OCCUPIED, UNKNOWN, floor_plan, ros_map, written

ROOMS = [(1.1, 2.05, 9.95, 3.95), (1.1, 4, 6.95, 8.9), (7.1, 4, 9.95, 6.9)]


def bounds(scene):
    return np.array(
        sorted((Rect.around(s.outline.points) for s in scene.spaces.values()), key=lambda r: round(r[0] + r[1]))
    )


def test_rooms_and_doors_are_where_the_map_has_them(tmp_path):
    scene = read_scene(ros_map(tmp_path)).scene
    assert bounds(scene) == pytest.approx(np.array(ROOMS), abs=0.11)
    doors = sorted((*door.box.centre[:2], door.box.size[0]) for door in scene.portals.values())
    assert np.array(doors) == pytest.approx(np.array([(2.45, 4, 0.9), (8.45, 4, 0.9)]), abs=0.13)


def test_the_origin_shifts_and_turns_the_map(tmp_path):
    scene = read_scene(ros_map(tmp_path, origin=[20, -5, math.pi / 2])).scene
    doors = sorted((door.box.centre[:2] for door in scene.portals.values()), key=lambda at: at[1])
    assert np.array(doors) == pytest.approx(np.array([(16, -2.55), (16, 3.45)]), abs=0.13)


def _transparent():
    image = floor_plan().point(lambda value: FREE if value == UNKNOWN else value).convert("LA")
    image.putalpha(floor_plan().point(lambda value: 0 if value == UNKNOWN else 255))
    return image


@pytest.mark.parametrize(
    ("image", "settings"),
    [
        (ImageOps.invert(floor_plan()), {"negate": 1}),
        (floor_plan().convert("RGB"), {"name": "map.png"}),
        (floor_plan().resize((480, 400), Image.Resampling.NEAREST), {"resolution": 0.025}),
        (floor_plan().point(lambda v: {FREE: 0, OCCUPIED: 100}.get(v, 255)), {"mode": "raw"}),
        (floor_plan().point(lambda v: {FREE: 160, UNKNOWN: 100}.get(v, 0)), {"free_thresh": 0.4}),
        (_transparent(), {"name": "map.png", "mode": "scale"}),
    ],
    ids=["negate", "colour", "finer", "raw", "threshold", "alpha"],
)
def test_the_same_map_saved_another_way(tmp_path, image, settings):
    assert bounds(read_scene(ros_map(tmp_path, image, **settings)).scene) == pytest.approx(np.array(ROOMS), abs=0.11)


def test_a_noisy_map_at_an_angle(tmp_path):
    pixels = np.array(floor_plan().rotate(27, expand=True, fillcolor=UNKNOWN))
    pixels[np.random.default_rng(0).random(pixels.shape) < 0.003] = OCCUPIED
    scene = read_scene(ros_map(tmp_path, Image.fromarray(pixels))).scene
    areas = sorted(Polygon(space.outline.points).area for space in scene.spaces.values())
    assert areas == pytest.approx([8.1, 16.4, 28.4], rel=0.08) and len(scene.portals) == 2


def test_wall_ends_that_face_each_other_part_an_open_plan(tmp_path):
    image = Image.new("L", (240, 160), UNKNOWN)
    draw = ImageDraw.Draw(image)
    draw.rectangle((10, 10, 230, 150), FREE, OCCUPIED, 2)
    draw.line((150, 10, 150, 40), OCCUPIED, 3)
    draw.line((150, 120, 150, 150), OCCUPIED, 3)
    (opening,) = read_scene(ros_map(tmp_path, image)).scene.portals.values()
    assert opening.kind == "Opening" and opening.box.size[0] == pytest.approx(4, abs=0.2)


def test_a_corridor_round_a_room_does_not_cover_it(tmp_path):
    image = Image.new("L", (220, 220), UNKNOWN)
    draw = ImageDraw.Draw(image)
    draw.rectangle((10, 10, 210, 210), FREE, OCCUPIED, 2)
    draw.rectangle((50, 50, 170, 170), FREE, OCCUPIED, 2)
    draw.rectangle((70, 50, 86, 52), FREE)
    rooms = [Polygon(space.outline.points) for space in read_scene(ros_map(tmp_path, image)).scene.spaces.values()]
    assert len(rooms) == 3 and max((a & b).area for a in rooms for b in rooms if a is not b) < 0.3


def test_the_operator_splits_joins_names_and_furnishes(tmp_path):
    report = examine(ros_map(tmp_path))
    by_area = sorted(report.scene.spaces.values(), key=lambda space: Polygon(space.outline.points).area)
    small, hall, large = (space.id for space in by_area)
    corrections = Corrections(
        cuts=(((1.3, 7.5), (6.8, 7.5)),),
        joins=((hall, small),),
        names=((hall, "Hall"), (large, "kitchen"), ("room_4", "Zoë's study")),
        robot="hall",
    )
    inventory = written(tmp_path, "a.csv", "object,room,floor\nmug,Kitchen,1\ndesk,Zoë's study,1\n")
    scene, problems = (result := corrected(report, corrections, [inventory], Options())).scene, result.problems
    assert problems == () and len(scene.storeys) == 1 and scene.robot.place == hall
    assert [thing.parent for thing in scene.things.values()] == [large, "room_4"]
    assert {frozenset(way.spaces) for way in scene.portals.values()} == {
        frozenset((large, x)) for x in (hall, "room_4")
    }
    assert Polygon(scene.spaces[hall].outline.points).area == pytest.approx(24.7, rel=0.05)
    assert Rect.around(scene.spaces["room_4"].outline.points).front == pytest.approx(7.5)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"image": "gone.pgm"}, "is not there"),
        ({"image": "map.yaml"}, "damaged"),
        ({"resolution": 0}, "line 2"),
        ({"free_thresh": 0}, "no free cells"),
        ({"free_thresh": 0.9}, "Swap"),
    ],
)
def test_bad_maps_are_explained(tmp_path, settings, message):
    path = ros_map(tmp_path)
    lines = dict(line.split(": ") for line in path.read_text().splitlines()) | settings
    path.write_text("".join(f"{key}: {value}\n" for key, value in lines.items()))
    assert message in str(examine(path).errors[0])
