import json

import pytest

from app.api import bodies
from backend.formats.writing import FORMATS
from backend.messages.access import Role
from backend.service import scenes, tokens
from tests.formats.samples import INVENTORY, ros_map


def upload(caller, scene, files, **options):
    parts = [("file", file) for file in files.items()]
    return caller.post(f"/scenes/{scene}/import", files=parts, data={"options": json.dumps(options)})


@pytest.mark.parametrize("format", ["yaml", "turtle", "jsonld"])
def test_an_export_is_imported_as_the_same_scene(service, cottage, operator, format):
    file = operator.get("/scenes/cottage/export", params={"format": format})
    assert file.headers["Content-Type"].startswith(FORMATS[format].media_type)
    assert upload(operator, "copy", {f"a{FORMATS[format].suffixes[0]}": file.content}).json()["stored"]
    assert scenes.open_scene(service, "copy").scene == cottage.scene


def test_a_map_is_previewed_then_stored_with_names_and_an_inventory(service, operator, tmp_path):
    files = {path.name: path.read_bytes() for path in (ros_map(tmp_path), tmp_path / "map.pgm")}
    rooms = upload(operator, "lab", files, dry_run=True).json()["room_names"]
    assert "lab" not in scenes.names(service)
    corrections = {"names": list(zip(rooms, ("hall", "kitchen", "study"), strict=True)), "robot": "kitchen"}
    files["things.csv"] = "object;room;owner\nmug;study;Zoë\n".encode("cp1252")
    assert "not utf-8" in upload(operator, "lab", files, corrections=corrections).json()["detail"]
    assert upload(operator, "lab", files, corrections=corrections, encoding="cp1252").json()["rooms"] == 3
    scene = scenes.open_scene(service, "lab").scene
    assert (scene.things["mug_1"].owner, scene.spaces[scene.robot.place].category) == ("Zoë", "kitchen")


def test_an_import_replaces_nothing_and_a_merge_is_one_revision(cottage, operator):
    files = {"more.csv": b"object,room\nvase,pantry\n"}
    assert (upload(operator, "cottage", files).status_code, cottage.opened.revision) == (409, 0)
    assert (upload(operator, "cottage", files, merge=True).status_code, cottage.opened.revision) == (200, 1)
    assert "vase" in operator.get("/scenes/cottage/export?format=csv").text
    assert (operator.post("/scenes/cottage/undo").status_code, "vase" in cottage.scene.by_category) == (204, False)


def test_a_standing_rule_is_added_kept_to_and_removed(cottage, operator):
    (rule,) = operator.post("/scenes/cottage/rules", json={"never_enter": "kitchen_door"}).json()
    assert not any("kitchen_door" in step.args for step in cottage.offer().plan.steps)
    assert operator.get("/scenes/cottage/rules").json() == [rule]
    operator.delete(f"/scenes/cottage/rules/{rule['id']}")
    assert any("kitchen_door" in step.args for step in cottage.offer().plan.steps)


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"json": {}}, "Send multipart/form-data"),
        ({"content": b"x", "headers": {"Content-Type": "multipart/form-data"}}, "Missing boundary"),
        ({"files": {"upload": ("a.csv", INVENTORY)}}, "The part “upload” cannot be used"),
        ({"files": {"options": (None, "{}")}}, "Choose a file"),
        ({"files": {"file": ("a.csv", INVENTORY), "options": (None, '{"dryrun": true}')}}, "unknown field `dryrun`"),
        ({"files": {"file": ("a.csv", INVENTORY), "options": (None, '{"encoding": "\\u0000"}')}}, "no encoding"),
        ({"files": {"file": ("a.yaml", "rooms: [hall]\nrobot: attic")}}, "attic"),
    ],
)
def test_a_bad_upload_is_explained_and_stores_nothing(service, operator, parts, cause):
    answer = operator.post("/scenes/lab/import", **parts)
    assert (answer.status_code, "lab" in scenes.names(service)) == (400, False)
    assert cause in answer.json()["detail"]


def test_an_uploaded_map_cannot_name_an_image_on_the_server(operator, tmp_path):
    text = ros_map(tmp_path).read_text().replace("map.pgm", str(tmp_path / "map.pgm"))
    assert upload(operator, "lab", {"map.yaml": text}).status_code == 400


def test_an_upload_has_a_limit_and_a_strangers_is_not_read(client, operator, monkeypatch):
    monkeypatch.setattr(bodies, "MAX_BYTES", 100)
    assert [upload(each, "lab", {"a.csv": INVENTORY}).status_code for each in (operator, client(None))] == [413, 401]


def test_only_an_admin_deletes_a_scene(service, cottage, client, operator):
    assert operator.delete("/scenes/cottage").status_code == 403
    assert client(tokens.for_operator(service, "Ada", Role.ADMIN)).delete("/scenes/cottage").status_code == 204
    assert "cottage" not in scenes.names(service)
