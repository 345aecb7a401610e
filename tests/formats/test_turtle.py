import json
import socket
from random import Random

import pytest
import rdflib

from backend.formats import turtle
from backend.formats.rdf_writer import write_json_ld, write_turtle
from backend.formats.turtle import read_rdf
from backend.messages.errors import InputError
from backend.messages.scene import Affordance, Placement
from backend.world.ontology import ontology
from tests.world.cottage import cottage, history

HEADER = "@prefix : <http://example.org/OntoPlan#> .\n@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .\n"
STATIC = """
:Mill a :Building .
:Floor_B a :Storey ; :storeyIsInBuilding :Mill .
:Floor_A a :Storey ; :storeyIsInBuilding :Mill .
:den_1 a :Space ; :category "Living_Room" ; :spaceIsInStorey :Floor_A .
:loft_2 a :Space ; :category "bedroom" ; :spaceIsInStorey :Floor_B .
:door_1 a :Door ; :isDoorOf :den_1, :loft_2 .
:door_2 a :Door ; :isDoorOf :den_1, :loft_2 .
:stairs_1 a :Stairs ; :isStairsOf :den_1, :loft_2 .
"""
DYNAMIC = """
:robot a :Robot ; :robotIsInSpace :den_1 ; :hasHand :left_hand, :right_hand .
:left_hand a :Hand . :right_hand a :Hand .
:door_2 :doorIsOpen "true"^^xsd:boolean .
:oven_1 a :Artifact ; :category "oven" ; :isOnFloorOf :den_1 ; :affords :Openable, :Switchable .
:egg_cup_2 a :Artifact ; :category "egg_cup" ; :isInsideOf :oven_1 ;
    :description "Robin's small, light green egg_cup made of clay." .
"""


def read_turtle(path):
    return read_rdf(path).scene


def saved(folder, text, name="scene.ttl"):
    (folder / name).write_text(text, "utf-8")
    return folder / name


def test_an_ontoplan_folder_loads_as_it_is(tmp_path):
    saved(tmp_path, HEADER + STATIC, "static.ttl")
    saved(tmp_path, "\ufeff" + (HEADER + DYNAMIC).replace("\n", "\r\n"), "dynamic.TTL")
    scene, warnings, states_affordances = read_rdf(tmp_path)
    oven, cup = scene.things["oven_1"], scene.things["egg_cup_2"]
    assert (warnings, states_affordances) == ((), True)
    assert list(scene.storeys) == ["Floor_A", "Floor_B"]
    assert scene.spaces["den_1"].category == "living room"
    assert [portal.is_open for portal in scene.portals.values()] == [False, True, True]
    assert (oven.is_open, oven.is_on, oven.affordances) == (False, False, {Affordance.OPENABLE, Affordance.SWITCHABLE})
    assert (cup.category, cup.owner, cup.colour, cup.material) == ("egg cup", "Robin", "green", "clay")
    assert (cup.placement, cup.parent, cup.affordances) == (Placement.INSIDE, "oven_1", frozenset())


def test_a_file_without_affordances_says_so(tmp_path):
    text = HEADER + STATIC + DYNAMIC.replace("; :affords :Openable, :Switchable", "")
    assert not read_rdf(saved(tmp_path, text)).states_affordances


def test_an_ontology_is_passed_over_and_what_is_left_out_is_reported(tmp_path):
    plain = read_turtle(saved(tmp_path, HEADER + STATIC + DYNAMIC))
    saved(tmp_path, ontology().turtle, "ontology.ttl")
    saved(tmp_path, HEADER + ":oven_1 a :Cooker ; :watts 2000 . :egg_cup_2 :isInSpace :den_1 .", "more.ttl")
    scene, warnings, _ = read_rdf(tmp_path)
    assert scene == plain
    assert len(warnings) == 2
    assert "isInSpace" in warnings[0] and "watts" in warnings[1]


@pytest.mark.parametrize(("write", "name"), [(write_turtle, "scene.ttl"), (write_json_ld, "scene.jsonld")])
@pytest.mark.parametrize("seed", range(6))
def test_what_is_written_reads_back_the_same(tmp_path, write, name, seed):
    *_, (_, scene) = history(cottage(), Random(seed), 80)
    read = read_turtle(saved(tmp_path, write(scene), name))
    assert (read, list(read.storeys)) == (scene, list(scene.storeys))


def test_json_ld_written_by_another_program_gives_the_same_scene(tmp_path):
    path = saved(tmp_path, HEADER + STATIC + DYNAMIC)
    converted = rdflib.Graph().parse(path).serialize(format="json-ld")
    assert read_turtle(saved(tmp_path, converted, "scene.json")) == read_turtle(path)


def test_a_remote_context_is_not_fetched(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        document = {"@context": f"http://127.0.0.1:{listener.getsockname()[1]}/context", "@id": "x"}
        with pytest.raises(InputError, match="fetch"):
            read_turtle(saved(tmp_path, json.dumps(document), "scene.jsonld"))
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no building"),
        (HEADER + ":a :b .", r"scene\.ttl.*line 3"),
        (HEADER + STATIC, "no robot"),
        (HEADER + STATIC + DYNAMIC + ":door_9 :doorIsOpen true .", "door_9 has no type"),
        (HEADER + STATIC + DYNAMIC + ':oven_1 :isOpen "ajar" .', "oven_1 has 'ajar' as its isOpen"),
        (HEADER + STATIC + DYNAMIC + "<http://example.org/other#oven_1> a :Artifact .", "both have the id oven_1"),
    ],
    ids=["empty", "syntax", "robot", "untyped", "state", "clash"],
)
def test_a_broken_scene_names_the_cause_and_place(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_turtle(saved(tmp_path, text))


@pytest.mark.parametrize(
    ("name", "opening", "closing", "message"),
    [
        ("scene.jsonld", '{"urn:p":', "}", "nested too deeply"),
        ("scene.ttl", "<<( <urn:a> <urn:p> ", " )>>", "statements about"),
    ],
)
def test_deep_nesting_is_refused(tmp_path, name, opening, closing, message):
    start = "<urn:a> <urn:p> " if name == "scene.ttl" else ""
    with pytest.raises(InputError, match=message):
        read_turtle(saved(tmp_path, start + opening * 50_000 + "1" + closing * 50_000, name))


def test_files_that_cannot_be_read(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="no Turtle"):
        read_turtle(tmp_path)
    with pytest.raises(InputError, match="does not exist"):
        read_turtle(tmp_path / "scene.ttl")
    (tmp_path / "scene.ttl").write_bytes(b"\xff\xfe\x00")
    with pytest.raises(InputError, match="cannot be read"):
        read_turtle(tmp_path)
    monkeypatch.setattr(turtle, "MAX_BYTES", 2)
    with pytest.raises(InputError, match="larger than"):
        read_turtle(tmp_path)
