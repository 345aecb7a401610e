import json

import pytest
from PIL import Image

from app.cli import main
from backend.service import scenes
from tests.navigation.bungalow import bungalow


@pytest.fixture
def search(service, capfd):
    scenes.store(service, "bungalow", bungalow())
    return lambda *words: (main(["search", "--scene", "bungalow", *map(str, words)]), *capfd.readouterr())


def test_a_recorded_search_replays_to_the_same_find_and_changes_nothing(service, search, tmp_path):
    log, picture = tmp_path / "run.jsonl", tmp_path / "run.png"
    status, out, progress = search("keys", "--hide-in", "dresser", "--persistence", 0, "--record", log, "--json")
    simulated, replayed = json.loads(out), json.loads(search("keys", "--log", log, "--picture", picture, "--json")[1])
    assert (status, simulated["parent"], simulated["correct"]) == (0, "dresser", True)
    assert "Looking round the kitchen" in progress
    assert (replayed["position"], replayed["judgement"]) == (simulated["position"], simulated["judgement"])
    assert Image.open(picture).tobytes() == Image.open(simulated["picture"]).tobytes()
    assert scenes.open_scene(service, "bungalow").revision == 0


def test_a_search_that_fails_says_where_the_simulator_hid_the_thing(search):
    out = search("keys", "--hide-in", "dresser", "--minutes", 0.05)[1]
    assert "I did not find the keys" in out
    assert "hiding place was on the dresser" in out


def test_a_log_that_ends_early_says_so(search, tmp_path):
    line = {
        "time": 0,
        "pose": {"x": 1, "y": 1},
        "scan": {"angle_min": 0, "angle_increment": 1, "range_max": 3, "ranges": [1]},
    }
    (log := tmp_path / "short.jsonl").write_text(f"\ufeff{json.dumps(line)}\r\n\r\n")
    assert "I did not find the keys. The log ended." in search("keys", "--log", log)[1]
    log.write_text(f"{json.dumps(line)}\n\n{{}}\n")
    assert "short.jsonl, line 3: Object missing required field `time`" in search("keys", "--log", log)[2]
    assert "would be overwritten" in search("keys", "--log", log, "--record", log)[2]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((), "Say what to search for"),
        (("keys", "--room", "observatory"), "No room is called “observatory”"),
        (("keys", "--set", "worlds=0"), "worlds"),
        (("keys", "--minutes", "nan"), "minutes"),
        (("keys", "--log", "/no/such.jsonl"), "cannot be read"),
    ],
)
def test_bad_input_gets_one_message(search, words, message):
    status, out, error = search(*words)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert message in error
