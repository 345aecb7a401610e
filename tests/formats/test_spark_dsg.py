import math

import pytest

from backend.formats.files import Options
from backend.formats.reading import examine, read_scene
from backend.world.plane import encloses
from tests.formats.samples import json_file, spark_graph, where, written


@pytest.fixture
def graph(tmp_path):
    return json_file(tmp_path, "dsg.json", spark_graph())


def test_rooms_storeys_ways_and_robot(graph):
    scene = read_scene(graph).scene
    assert [storey.elevation for storey in scene.storeys.values()] == pytest.approx([0, 3], abs=0.15)
    assert [(way.kind, way.spaces) for way in scene.portals.values()] == [
        ("Opening", ("R0", "R1")),
        ("Stairs", ("R1", "R2")),
    ]
    assert encloses(scene.spaces["R0"].outline, (1, 0)) and not encloses(scene.spaces["R0"].outline, (5, 0))
    assert scene.robot.place == "R0" and scene.robot.pose.yaw == pytest.approx(math.pi / 2)
    assert (scene.things["O0"].box.centre, scene.things["O0"].box.size) == ((5, 0, 0.375), (1, 1, 0.75))


def test_labels_without_names_are_kept_and_flagged(graph):
    scene, warnings = read_scene(graph)
    assert [thing.is_movable for thing in scene.things.values()] == [False, True]
    assert "3, 8" in warnings[0].cause


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "3,table\n8,Mug\n"),
        ("a.csv", "name;red;id\ntable;255;3\nmug;0;8\n"),
        ("a.yaml", "label_names:\n  - {label: 3, name: table}\n  - {label: 8, name: mug}\n"),
        ("a.json", '{"3": "table", "8": "mug"}'),
    ],
)
def test_label_tables(graph, tmp_path, name, text):
    scene = read_scene(graph, Options(labels=written(tmp_path, name, text))).scene
    assert where(scene) == [("mug", "ON_TOP", "table"), ("table", "FLOOR", "room")]


def test_a_label_space_in_the_file_is_used(tmp_path):
    named = spark_graph() | {"metadata": {"labelspaces": {"_l2p0": [[3, "table"], [8, "mug"]]}}}
    assert read_scene(json_file(tmp_path, "a.json", named)).scene.by_category.keys() == {"table", "mug"}


def test_a_graph_without_rooms_is_refused(tmp_path):
    bare = {"nodes": [node for node in spark_graph()["nodes"] if node["layer"] != 4]}
    assert "no rooms" in examine(json_file(tmp_path, "a.json", bare)).errors[0].cause
