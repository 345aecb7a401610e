"""Damaged files in every format give a scene that can be used or a message, never a crash. A hang times out.

For more: FUZZ_EXAMPLES=5000 FUZZ_SEED=1 pytest --timeout 0 tests/formats/test_fuzzing.py
"""

import copy
import io
import json
import os
import random
import re
import zipfile

import pytest
import yaml

from backend.formats.bundle import Bundle
from backend.formats.corrections import Corrections, corrected
from backend.formats.files import Options
from backend.formats.inventory_writer import template_csv, template_xlsx
from backend.formats.reading import read_scene
from backend.formats.writing import FORMATS
from backend.messages.errors import InputError
from backend.service.scenes import bundled
from backend.world.facts import facts_of
from backend.world.layout import laid_out
from backend.world.model import World
from tests import cottage
from tests.formats import samples
from tests.world.cottage import cottage as detailed

EXAMPLES, SEED = int(os.environ.get("FUZZ_EXAMPLES", "40")), os.environ.get("FUZZ_SEED", "0")
VALUES = [None, True, 0, -1, 0.5, 1e-12, 99_999, 1e308, 2**70, float("nan"), "", " ", "hall", "robot", "\x00", "\ud800"]
VALUES += ["a" * 300, "杯", [], [[]], [0, 0], [0, 0, 0], [[0, 0], [1, 1], [2, 2]], ["hall", "hall"], {}, {"x": 0}]
WORDS = [b"", b"0", b"-1", b"1e308", b"nan", b"9" * 30, b"\xff", b"\x00", b"\n", b"\r", b"\t", b"&a", b"*a", b"<<"]
WORDS += [*(bytes([mark]) for mark in b"\"'[]{}(),;:.#@|\\<>"), b"!!binary", b"_:b", b"^^", b"in", b"on", b"robot"]
TOKEN = re.compile(rb"[\w.+-]+|\s+|.", re.DOTALL)


def retyped(data, dice):
    """With a word, a mark or a line changed, as a slip of the hand would."""
    pieces = data.splitlines(keepends=True) if dice.random() < 0.25 else TOKEN.findall(data)
    at, other = dice.randrange(len(pieces)), dice.choice(pieces)
    if words := pieces[at].isalnum() and [piece for piece in pieces if piece.isalnum()]:
        other = dice.choice(words)
    pieces[at] = dice.choice([b"", other, other, pieces[at] * 2, dice.choice(WORDS), dice.randbytes(2)])
    return b"".join(pieces[: at + 1] if dice.random() < 0.05 else pieces) or data


def slots(tree):
    for key in list(tree) if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else ():
        yield tree, key
        yield from slots(tree[key])


def regrown(tree, dice):
    """With a value dropped or replaced. The file still parses, so this reaches the reader's own checks."""
    places = list(slots(tree))
    (holder, key), (other, other_key) = dice.choice(places), dice.choice(places)
    alike = [each[name] for each, name in places if name == key]
    if dice.random() < 0.2:
        del holder[key]
    else:
        holder[key] = copy.deepcopy(dice.choice([dice.choice(VALUES), dice.choice(alike), other[other_key]]))
    return tree


def repacked(data, dice):
    source, file = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    chosen = dice.choice([name for name in source.namelist() if re.search("sheet|Strings|workbook", name)])
    with zipfile.ZipFile(file, "w") as archive:
        for name in source.namelist():
            archive.writestr(name, retyped(source.read(name), dice) if name == chosen else source.read(name))
    return file.getvalue()


def damaged(name, data, dice):
    load, dump = (yaml.safe_load, yaml.safe_dump) if name.endswith(".yaml") else (json.loads, json.dumps)
    is_tree = name.endswith((".yaml", ".json", ".jsonld")) and dice.random() < 0.7
    change = regrown if is_tree else repacked if name.endswith(".xlsx") else retyped
    data = load(data) if is_tree else data
    for _ in range(dice.choice([1, 1, 2, 3])):
        data = change(data, dice) if data else data
    return dump(data).encode() if is_tree else data


def ros_map():
    samples.floor_plan().resize((120, 100), 0).save(image := io.BytesIO(), "PPM")
    settings = {"image": "map.pgm", "resolution": 0.1, "origin": [1, 2, 0.5], "negate": 0, "free_thresh": 0.196}
    return {
        "map.yaml": yaml.safe_dump({**settings, "occupied_thresh": 0.65, "mode": "trinary"}),
        "map.pgm": image.getvalue(),
    }


FILES = {
    "yaml": lambda: {"a.yaml": cottage.FILE.read_text()},
    "workcell": lambda: {"a.yaml": bundled()["workcell-5-covered-holder"].read_text()},
    "exported yaml": lambda: {"a.yaml": FORMATS["yaml"].write(detailed())},
    "turtle": lambda: {"a.ttl": FORMATS["turtle"].write(detailed())},
    "json-ld": lambda: {"a.jsonld": FORMATS["jsonld"].write(detailed())},
    "csv": lambda: {"a.csv": template_csv()},
    "xlsx": lambda: {"a.xlsx": template_xlsx()},
    "merge": lambda: {
        "a.yaml": cottage.FILE.read_text(),
        "b.csv": FORMATS["csv"].write(read_scene(cottage.FILE).scene) + "vase,hall\n",
    },
    "ros map": ros_map,
    "procthor": lambda: {
        "a.json": json.dumps(samples.procthor_house()),
        "asset-database.json": json.dumps(samples.procthor_assets()),
    },
    "hydra": lambda: {"a.json": json.dumps(samples.spark_graph()), "labels.csv": "label,name\n3,table\n8,mug\n"},
}


def is_usable(paths):
    """What is accepted can also be stored, drawn and exported."""
    try:
        bundle = Bundle.of(paths, Options())
        report, inventories = bundle.examined()
        scene = corrected(report, Corrections(), inventories, bundle.options).usable("the file")
    except InputError as error:
        assert str(error).encode()
        return False
    laid_out(World(facts_of(scene)).scene)
    assert all(format.write(scene).encode() for format in FORMATS.values())
    return True


@pytest.mark.parametrize("kind", FILES)
def test_a_damaged_file_gives_a_scene_or_a_message(kind, tmp_path):
    files = {name: data if isinstance(data, bytes) else data.encode() for name, data in FILES[kind]().items()}
    assert is_usable([samples.written(tmp_path, name, data) for name, data in files.items()])
    outcomes = {}
    for number in range(EXAMPLES):
        dice = random.Random(f"{SEED} {kind} {number}")
        chosen = dice.choice(list(files))
        changed = files | {chosen: damaged(chosen, files[chosen], dice)}
        try:
            outcomes[number] = is_usable([samples.written(tmp_path, name, data) for name, data in changed.items()])
        except Exception as error:
            kept = samples.written(tmp_path, f"{number}-{chosen}", changed[chosen])
            outcomes[number] = f"{kept}: {error!r}"
    assert [outcome for outcome in outcomes.values() if isinstance(outcome, str)] == []
    assert set(outcomes.values()) == {True, False}
