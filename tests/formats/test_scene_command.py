import json

import pytest

from app.cli import main
from backend.formats import edits
from backend.formats.corrections import Corrections
from backend.formats.files import Options
from backend.messages.access import Role
from backend.messages.errors import Conflict, Forbidden
from backend.service import editing, importing, scenes
from backend.service.importing import Upload
from tests.formats.samples import INVENTORY, json_file, procthor_house, ros_map, written


@pytest.fixture
def scene(capsys):
    def run(*words, status=0):
        assert main(["scene", *map(str, words)]) == status
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in words else out + err

    return run


@pytest.fixture
def inventory(tmp_path):
    return written(tmp_path, "ours.csv", INVENTORY)


def test_import_info_export(scene, inventory, tmp_path):
    doors = ["--door", "hall", "kitchen", "--door", "hall", "study"]
    assert scene("import", inventory, *doors, "--robot", "Kitchen", "--json")["warnings"] == []
    info = scene("info", "ours", "--json")
    assert [info[key] for key in ("storeys", "rooms", "doors", "stairs", "objects", "robot")] == [
        2,
        3,
        1,
        1,
        6,
        "kitchen",
    ]
    scene("export", "ours", "-o", tmp_path / "ours.ttl")
    assert scene("info", tmp_path / "ours.ttl", "--json") == info
    assert "--force" in scene("export", "flat", "-o", tmp_path / "ours.ttl", status=2)
    assert scene("info", tmp_path / "ours.ttl", "--json") == info


def test_missing_connections_are_asked_for_at_a_terminal(scene, inventory, monkeypatch):
    answers = iter(["hal", "hall", "hall", "study"])
    monkeypatch.setattr("builtins.input", lambda _: next(answers))
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    said = scene("import", inventory)
    assert "Which rooms does the kitchen lead to?" in said and "Did you mean “hall”?" in said
    info = scene("info", "ours", "--json")
    assert (info["doors"], info["stairs"], info["robot"], info["warnings"]) == (1, 1, "study", [])


def test_a_failed_import_or_a_dry_run_changes_nothing(scene, inventory, tmp_path, service):
    bad = written(tmp_path, "bad.csv", "object,room,in or on\nmug,hall,\npen,hall,on zorblat\n")
    before, flat = scene("list"), scenes.open_scene(service, "flat")
    assert "row 3" in scene("import", bad, status=2)
    assert "row 3" in scene("import", bad, "--into", "flat", status=2)
    assert "no room “attic”" in scene("import", inventory, "--robot", "attic", status=2)
    assert "Would import" in scene("import", inventory, "--dry-run")
    assert "bundled" in scene("import", inventory, "--name", "flat", status=2)
    assert scene("list") == before and scenes.open_scene(service, "flat") == flat


def test_a_merge_is_one_revision_that_can_be_undone(scene, tmp_path):
    before = scene("export", "flat")
    more = written(tmp_path, "more.csv", "object,room,count\nskateboard,kitchen,2\n")
    assert scene("import", more, "--into", "flat", "--json")["objects"] == before.count("thing:") + 2
    assert "Merged more.csv, adding 2 objects" in scene("undo", "flat")
    assert scene("export", "flat") == before


def test_check_lists_every_fault_of_a_turtle_file(scene, tmp_path):
    turtle = """
        @prefix : <http://example.org/OntoPlan#> .
        :home a :Building . :ground a :Storey ; :storeyIsInBuilding :home .
        :hall a :Space ; :category "hall" ; :spaceIsInStorey :ground .
        :box a :Artifact ; :category "box" ; :isInsideOf :bag . :bag a :Artifact ; :category "bag" ; :isInsideOf :box .
        :mug a :Artifact ; :category "mug" ; :isOnFloorOf :hall ; :isInsideOf :box .
        :pen a :Artifact ; :category "pen" ; :isOntopOf :desk .
    """
    result = scene("check", written(tmp_path, "a.ttl", turtle), "--json", status=2)
    assert not result["usable"] and all(problem["fix"] for problem in result["problems"])
    assert {problem["where"] for problem in result["problems"]} == {
        "the scene",
        "id “box”",
        "id “bag”",
        "id “mug”",
        "id “pen”",
    }


def test_a_file_with_several_houses_needs_an_index(scene, tmp_path):
    path = json_file(tmp_path, "houses.json", [procthor_house()] * 2)
    assert "--index" in scene("info", path, status=2)
    assert scene("import", path, "--index", 1, "--json")["name"] == "houses 1"


def test_an_upload_cannot_name_other_files(service, tmp_path):
    path = ros_map(tmp_path)
    text = path.read_text().replace("map.pgm", str(tmp_path / "map.pgm"))
    source = importing.read_uploads(service, [Upload("../../map.yaml", text.encode())], Options())
    assert source.files == ("map.yaml",) and "is not there" in source.report.errors[0].cause
    with pytest.raises(Forbidden):
        importing.read(service.acting_as("guest", Role.OPERATOR), [path], Options())


def test_a_merge_previewed_before_another_edit_is_refused(service):
    source = importing.read_uploads(service, [Upload("a.csv", b"object,room\nkite,kitchen\n")], Options(), "flat")
    report = importing.preview(source, Corrections())
    editing.edit(service, "flat", lambda scene: edits.add_thing(scene, "kite", scene.robot.place))
    with pytest.raises(Conflict):
        importing.accept(service, source, report)
