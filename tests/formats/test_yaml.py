import math
import re

import pytest

from backend.formats.reading import read_scene
from backend.messages.errors import InputError
from backend.messages.scene import Affordance, PortalKind
from backend.service.scenes import bundled
from backend.settings import ROOT
from tests.formats.samples import examined, where, written

EXAMPLES = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/scene-format.md").read_text(), re.DOTALL)


def test_the_short_example_takes_its_defaults_from_the_taxonomy(tmp_path):
    scene, warnings = read_scene(written(tmp_path, "a.yaml", EXAMPLES[0]))
    assert warnings == []
    assert where(scene).count(("egg", "INSIDE", "fridge")) == 6
    assert where(scene).count(("chair", "FLOOR", "kitchen")) == 4
    fridge = scene.things["fridge_1"]
    assert fridge.is_shut and not fridge.is_movable and fridge.assumed == {"affordances", "size"}
    assert scene.things["mug_1"].owner == "Zoë"
    assert not scene.portals["door_1"].is_open


def test_positions_rest_on_floors_and_holders(tmp_path):
    scene = read_scene(written(tmp_path, "a.yaml", EXAMPLES[1])).scene
    table, plates = scene.things["table_1"], [scene.things[f"plate_{n}"].box for n in (1, 2, 3)]
    assert table.box.centre == (4, 2, 0.375) and table.stand.yaw == pytest.approx(math.pi / 2)
    assert [plate.centre[:2] for plate in plates] == [(3.5, 2), (4, 2), (4.5, 2)]
    assert plates[0].centre[2] - plates[0].size[2] / 2 == pytest.approx(0.75)
    clock = scene.things["clock_1"].box
    assert clock.centre == pytest.approx((4, 3.9, 1.8 + clock.size[2] / 2))
    assert scene.portals["door_1"].box.yaw == pytest.approx(math.pi / 2)
    assert [portal.kind for portal in scene.portals.values()] == list(PortalKind)


def test_an_offset_turns_with_its_holder(tmp_path):
    text = (
        "rooms: [{room: hall, things: [{thing: desk, at: [1, 1], turn: 90, on_top: [{thing: pen, offset: [0.5, 0]}]}]}]"
    )
    pen = examined(tmp_path, "a.yaml", text).scene.things["pen_1"].box
    assert (*pen.centre[:2], pen.yaw) == pytest.approx((1, 1.5, math.pi / 2))


@pytest.mark.parametrize("name", bundled())
def test_bundled_scenes_have_no_problem(name):
    assert read_scene(bundled()[name]).warnings == []


def test_words_that_yaml_would_convert_stay_as_written(tmp_path):
    text = "rooms: [{room: office, name: 007, owner: No, things: [{thing: lamp, name: 1.10, state: on}]}]"
    scene = examined(tmp_path, "a.yaml", text).scene
    assert (scene.spaces["007"].label, scene.spaces["007"].owner) == ("007", "No")
    assert scene.things["lamp_1"].label == "1.10" and scene.things["lamp_1"].is_on


def test_anchors_and_merges(tmp_path):
    text = """
        rooms:
          - {room: hall, things: [&mug {thing: mug, colour: red, owner: Al}, {<<: *mug, colour: blue}, *mug]}
    """
    things = examined(tmp_path, "a.yaml", text).scene.things.values()
    assert [(thing.colour, thing.owner) for thing in things] == [("red", "Al"), ("blue", "Al"), ("red", "Al")]


def test_every_problem_is_reported_at_once_with_its_line(tmp_path):
    text = """\
        robot: atic
        rooms:
          - room: attic
            things:
              - {thing: mug, id: m, color: red}
              - {thing: box, size: [1, -1, 1]}
              - {thing: lamp, state: lit}
          - room: hall
            things:
              - {thing: mug, id: m}
              - {thing: pen, id: hall}
              - {colour: red}
            id: hall
        doors:
          - [hall, cellar]
    """
    report = examined(tmp_path, "a.yaml", text)
    errors = {problem.where: f"{problem.cause} {problem.fix}" for problem in report.errors}
    assert report.scene is None
    assert sorted(int(place.split()[1]) for place in errors) == [1, 5, 6, 7, 10, 11, 12, 15]
    assert "Did you mean “attic”?" in errors["line 1"] and "Did you mean “colour”?" in errors["line 5"]
    assert "two places" in errors["line 10"] and "line 5" in errors["line 10"]
    with pytest.raises(InputError, match=r"(?s)line 5.*line 15"):
        read_scene(tmp_path / "a.yaml")


def test_what_can_be_used_loads_with_warnings(tmp_path):
    report = examined(tmp_path, "hall.yaml", "rooms:\n- hall\n- {room: cellar, things: [zorblat]}\n")
    assert sorted(problem.topic for problem in report.problems) == ["category", "reach", "robot"]
    assert report.scene.things["zorblat_1"].affordances == {Affordance.UNIMANUAL}
    assert not report.scene.portals and report.scene.building not in report.scene.spaces


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"", "empty"),
        (b"just words", "not a scene"),
        (b"building: x", "no rooms"),
        (b"rooms: [a]\nrooms: [b]", "line 2: The key “rooms” is given twice"),
        (b"rooms:\n\t- a", "line 2: This is not valid YAML"),
        (b"rooms: [a]\n---\nrooms: [b]", "line 3: A second YAML document"),
        (b"rooms:\n- caf\xe9\n- b", "line 2: This is not UTF-8"),
        (b"rooms: &a [*a]", "No anchor"),
        (b"rooms: [{room: a, rect: [nan, 0, 1, 1]}]", "“rect”"),
        (b"rooms: [{room: a, things: [{thing: b, offset: [0, 0]}]}]", "has no position"),
        (b"rooms: [a, a]\nrobot: A", "2 rooms are called"),
        (b"rooms: [a]\ndoors: [[a, a]]", "does not join different rooms"),
    ],
)
def test_bad_files_are_explained(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_scene(written(tmp_path, "a.yaml", text))
