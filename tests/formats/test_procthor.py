import gzip
import json
import math

import pytest

from backend.formats.files import Options
from backend.formats.reading import examine, read_scene
from backend.messages.scene import PortalKind
from backend.world.plane import beside
from tests.formats.samples import json_file, procthor_assets, procthor_house, where, written


@pytest.fixture
def house(tmp_path):
    json_file(tmp_path, "asset-database.json", procthor_assets())
    return read_scene(json_file(tmp_path, "house.json", procthor_house())).scene


def test_objects_nest_and_take_their_rooms_from_the_polygons(house):
    assert where(house) == [
        ("apple", "INSIDE", "fridge"),
        ("dining table", "FLOOR", "bedroom"),
        ("fridge", "FLOOR", "kitchen"),
        ("mug", "ON_TOP", "fridge"),
    ]
    assert "size" in house.things["3|0"].assumed and "size" not in house.things["1|0"].assumed


def test_the_frame_is_not_mirrored(house):
    fridge = house.things["1|0"].box
    assert (fridge.centre, fridge.size) == ((0.4, 1, 0.9), (0.9, 0.7, 1.8))
    assert beside(fridge, (0, -1)) == pytest.approx((1.4, 1)), "turned by 90° in Unity, it faces +x"
    assert house.robot.place == "room|2" and house.robot.pose.yaw == pytest.approx(math.pi / 2)


def test_doors_and_open_plan_boundaries(house):
    inner, front, opening = house.portals.values()
    assert inner.box.centre == (1, 3, 1) and inner.is_open
    assert front.spaces == ("room|2",) and front.box.centre == (9, 2, 1) and front.is_barred
    assert (opening.kind, set(opening.spaces), opening.box.size[0]) == (PortalKind.OPENING, {"room|1", "room|2"}, 3)


def test_one_of_several_houses_is_chosen(tmp_path):
    small = {"rooms": procthor_house()["rooms"][:1]}
    lines = gzip.compress("\n".join(map(json.dumps, (procthor_house(), small))).encode())
    for path in (json_file(tmp_path, "a.json", [procthor_house(), small]), written(tmp_path, "a.jsonl.gz", lines)):
        for index in (None, 2, -1):
            report = examine(path, Options(index=index))
            assert report.scene is None and report.houses == 2 and "--index" in report.errors[0].fix
        assert [len(examine(path, Options(index=index)).scene.spaces) for index in (0, 1)] == [3, 1]


def test_faults_are_named_by_their_place(tmp_path):
    broken = procthor_house()
    broken["doors"][0]["room1"] = "room|9"
    broken["objects"][0]["children"][1]["position"]["x"] = "far"
    broken["objects"][1]["id"] = "room|1"
    errors = examine(json_file(tmp_path, "a.json", broken)).errors
    assert {problem.where for problem in errors} == {"doors[0]", "objects[0].children[1]", "objects[1]"}
