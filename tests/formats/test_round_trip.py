"""Export, then import, gives the same scene."""

import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from backend.formats.check import check
from backend.formats.defaults import category_of, completed
from backend.formats.files import Options
from backend.formats.inventory import read_inventory
from backend.formats.reading import read_scene
from backend.formats.writing import FORMATS
from backend.messages.body import Body
from backend.messages.geometry import Box, Outline, Pose, Provenance
from backend.messages.scene import Affordance, Hand, Placement, Portal, PortalKind, Robot, Scene, Space, Storey, Thing
from backend.service.scenes import bundled
from backend.world.consistency import MAX_NESTING
from backend.world.facts import facts_of
from backend.world.generator import generate
from backend.world.model import World
from tests.formats.samples import written
from tests.world.cottage import cottage, thing

AWKWARD = [
    "null",
    "~",
    "no",
    "1.10",
    "007",
    "<<",
    "a: b",
    "- x",
    "'",
    '"',
    " a ",
    "a\nb",
    "#",
    "*a",
    "4 x b",
    "é",
    "冷蔵庫",
]
texts = st.just("") | st.sampled_from(AWKWARD) | st.text(st.characters(exclude_categories=["Cs"]), max_size=8)
categories = st.sampled_from(["mug", "fridge", "table", "lamp"]) | texts.map(category_of).filter(
    lambda text: text and category_of(text) == text
)
numbers, lengths, provenances = st.floats(-100, 100), st.floats(0.001, 10), st.sampled_from(Provenance)
sizes = st.tuples(lengths, lengths, lengths)
boxes = st.none() | st.builds(Box, st.tuples(numbers, numbers, numbers), sizes, numbers, provenances)
poses = st.none() | st.builds(Pose, numbers, numbers, numbers, provenances)
corners = st.lists(st.tuples(numbers, numbers), min_size=3, max_size=5, unique=True).map(tuple)
outlines = st.none() | st.builds(Outline, corners, provenances)
bodies = st.none() | st.builds(Body, mass=st.none() | lengths, shape=st.sampled_from([None, "ball"]))


@st.composite
def things(draw, name, placement, parent):
    box = draw(boxes)
    words = {field: draw(texts) for field in ("label", "description", "owner", "colour", "material")}
    thing = Thing(name, draw(categories), placement, parent, box=box, stand=draw(poses), body=draw(bodies), **words)
    if draw(st.booleans()):
        return completed(thing)
    return replace(
        thing,
        affordances=draw(st.frozensets(st.sampled_from(Affordance))),
        is_open=draw(st.booleans()),
        is_on=draw(st.booleans()),
        size=None if box else draw(st.none() | sizes),
        assumed=draw(st.frozensets(st.sampled_from(["size", "affordances"]))),
    )


@st.composite
def scenes(draw):
    names = []
    for number in range(16):
        name = draw(texts)
        names.append(name if name and name not in names else f"{name}№{number}")

    def some(least, most):
        return [names.pop() for _ in range(draw(st.integers(least, most)))]

    def one(options):
        return draw(st.sampled_from(list(options)))

    storeys = {id: Storey(id, draw(texts), draw(st.none() | numbers)) for id in some(1, 2)}
    spaces = {
        id: Space(id, draw(categories), one(storeys), draw(texts), draw(texts), draw(texts), draw(outlines))
        for id in some(2, 3)
    }
    ends = st.lists(st.sampled_from(list(spaces)), min_size=1, max_size=3, unique=True).map(tuple)
    portals = {
        id: Portal(
            id, one(PortalKind), draw(ends), one([True, False]), one([True, False]), draw(texts), box=draw(boxes)
        )
        for id in some(0, 2)
    }
    robot, hands, made = names.pop(), [Hand(id) for id in some(1, 2)], {}
    for id in some(0, 5):
        parent = one([*spaces, *portals, *made, *([] if hands[0].holds else [robot])])
        placement = one([Placement.INSIDE, Placement.ON_TOP]) if parent in made else Placement.FLOOR
        if parent == robot:
            placement, hands[0] = Placement.HELD, Hand(hands[0].id, id)
        made[id] = draw(things(id, placement, parent))
    near = frozenset(id for id in made if draw(st.booleans()))
    robot = Robot(robot, one([*spaces, *portals]), tuple(hands), near, draw(texts), draw(poses), one(["", "panda"]))
    extra = frozenset(("isDirty", id) for id in near)
    return Scene(
        names.pop(), storeys, spaces, portals, made, robot, draw(texts), tuple(draw(st.lists(texts, max_size=2))), extra
    )


def again(scene, format, folder):
    _, suffixes, _, write = FORMATS[format]
    return read_scene(written(folder, f"export{suffixes[0]}", write(scene).encode())).scene


@pytest.mark.parametrize("format", ["yaml", "turtle", "jsonld"])
@settings(max_examples=40, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(scene=scenes())
def test_any_scene(format, tmp_path, scene):
    read = again(scene, format, tmp_path)
    assert read == scene
    assert list(read.storeys) == list(scene.storeys)


@pytest.mark.parametrize("format", ["yaml", "turtle"])
@pytest.mark.parametrize("seed", range(2))
def test_generated_buildings(format, seed, tmp_path):
    scene = generate(seed, objects=150, geometry=bool(seed))
    assert again(scene, format, tmp_path) == scene


def test_csv_keeps_what_is_where_and_merges_back_unchanged(tmp_path):
    scene = read_scene(bundled()["house"]).scene
    read = again(scene, "csv", tmp_path)

    def said(scene):
        return {
            id: (t.category, t.placement, t.parent in scene.things and t.parent, t.colour, t.owner, t.is_open, t.is_on)
            for id, t in scene.things.items()
        }

    assert said(read) == said(scene)
    assert (len(read.spaces), len(read.portals)) == (
        len(scene.spaces),
        sum(len(p.spaces) > 1 for p in scene.portals.values()),
    )
    assert check(read_inventory(tmp_path / "export.csv", Options(), scene)).scene == scene


@pytest.mark.parametrize("text", ["=1+1", "+cmd", "-2+3", "@SUM(A1)", " =1", "\t=1", "a;=1+1", "＝1", "'=1", 'a;"=1'])
def test_no_exported_cell_becomes_a_formula(text, tmp_path):
    scene = generate(0, objects=30)
    thing = replace(next(iter(scene.things.values())), label=text, owner=text, description=text)
    exported = FORMATS["csv"].write(scene.updated(things=[thing]))
    for separator in ",;\t":
        cells = [cell.lstrip() for row in csv.reader(io.StringIO(exported), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@", "＝"))]
    assert again(scene.updated(things=[thing]), "csv", tmp_path).things[thing.id].label == text.strip()


@pytest.mark.parametrize("name", FORMATS)
def test_the_deepest_nesting_that_a_world_allows_can_be_imported_again(name, tmp_path):
    boxes = [thing(f"box_{n}", "box", Placement.INSIDE, f"box_{n - 1}") for n in range(1, MAX_NESTING)]
    scene = World(facts_of(cottage().updated([thing("box_0", "box", Placement.FLOOR, "hall"), *boxes]))).scene
    path = written(tmp_path, f"deep{FORMATS[name].suffixes[0]}", FORMATS[name].write(scene))
    assert len(list(read_scene(path).scene.holders(boxes[-1].id))) == MAX_NESTING - 1
