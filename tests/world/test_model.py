from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from msgspec.structs import replace

from backend.messages.change import Change, Fact
from backend.messages.errors import InputError, NotFound
from backend.world.consistency import MAX_NESTING
from backend.world.facts import difference, facts_of
from backend.world.model import World
from benchmarks.owl_reference import expand, facts_in, graph_of
from tests.world.cottage import AWKWARD, FLOOR, INSIDE, cottage, history, thing


@pytest.fixture
def world():
    """With its closure and its store built, so that every tell has to keep them up."""
    world = World(facts_of(cottage()))
    world.ask("ASK {}")
    return world


def layers(world):
    return set(world.ask("SELECT ?g ?s ?p ?o { GRAPH ?g { ?s ?p ?o } FILTER(?g != :Ontology) }").rows)


@pytest.mark.parametrize("seed", range(6))
def test_the_closure_after_random_tells_is_owlrls(world, seed):
    for step, (before, after) in enumerate(history(cottage(), Random(seed), 60), start=1):
        world.tell(difference(before, after))
        if step % 20 == 0:
            graph = graph_of(after)
            expand(graph)
            assert world.closure() == facts_in(graph)


@pytest.mark.parametrize("seed", range(4))
def test_every_tell_leaves_the_world_as_if_built_afresh(world, seed):
    random = Random(seed)
    for before, after in history(cottage(), random, 80):
        world.tell(difference(before, after))
        fresh = World(facts_of(after))
        assert world.closure() == fresh.closure()
        assert layers(world) == layers(fresh)
        if random.random() < 0.5:  # a snapshot may have several tells to catch up with
            assert world.scene == after
            assert list(world.scene.things) == list(fresh.scene.things)


@pytest.mark.parametrize("seed", range(4))
def test_a_tell_of_arbitrary_facts_is_accepted_only_if_a_fresh_world_accepts_the_result(world, seed):
    random, accepted = Random(seed), 0
    pool = sorted({fact for _, scene in history(cottage(), random, 30) for fact in facts_of(scene)}, key=str)
    for _ in range(300):
        stated = world.stated()
        change = Change(*(frozenset(random.sample(pool, random.randint(0, 2))) for _ in "ar"))
        try:
            fresh = World((stated - change.remove) | change.add)
        except InputError:
            with pytest.raises(InputError):
                world.tell(change)
            assert world.stated() == stated
        else:
            accepted += bool(world.tell(change))
            assert (world.scene, world.closure()) == (fresh.scene, fresh.closure())
    assert accepted > 10


def test_location_follows_supports_containers_and_the_robot(world):
    def room_of_spoon():
        return world.ask("SELECT ?room { id:spoon :isInSpace ?room }").rows

    assert room_of_spoon() == (("kitchen",),)
    pick = {Fact("left", "holds", "tray"), Fact("left", "isEmpty", False)}
    world.tell(Change(frozenset(pick), frozenset({Fact("tray", "isOntopOf", "table"), Fact("left", "isEmpty", True)})))
    assert room_of_spoon() == (("hall",),)
    world.tell(difference(world.scene, world.scene.updated(robot=replace(world.scene.robot, place="stairs"))))
    assert room_of_spoon() == (("stairs",),)


@pytest.mark.parametrize(
    ("add", "remove", "message"),
    [
        ([("tray", "isInsideOf", "mug_1")], [("tray", "isOntopOf", "table")], "tray rests in or on itself"),
        ([("sofa", "isOnFloorOf", "shed")], [("sofa", "isOnFloorOf", "lounge")], "shed, which is not in the scene"),
        ([("sofa", "isInsideOf", "hall")], [("sofa", "isOnFloorOf", "lounge")], "hall, which is of type Space"),
        ([("sofa", "isOnFloorOf", "hall")], [], "sofa is in more than one place"),
        ([], [("right", "holds", "book")], "book is nowhere"),
        ([], [("tray", "type", "Artifact")], "mug_1 isOntopOf tray, which is not in the scene"),
        ([("fridge", "isOpen", True)], [], "fridge has more than one isOpen"),
        ([("sofa", "isInSpace", "hall")], [], "isInSpace cannot be stated"),
        ([("sofa", "affords", "Flight")], [], "unknown affordance Flight"),
        ([("twin", "type", "Robot"), ("twin", "robotIsInSpace", "hall")], [], "more than one robot"),
    ],
)
def test_an_inconsistent_tell_is_refused_and_changes_nothing(world, add, remove, message):
    before = (world.scene, world.stated(), world.closure(), layers(world))
    with pytest.raises(InputError, match=message):
        world.tell(Change(frozenset(map(Fact._make, add)), frozenset(map(Fact._make, remove))))
    assert (world.scene, world.stated(), world.closure(), layers(world)) == before


def test_a_stack_cannot_be_moved_to_where_its_contents_would_nest_too_deeply():
    boxes = [thing(f"box_{n}", "box", INSIDE, f"box_{n - 1}") for n in range(1, MAX_NESTING)]
    scene = cottage().updated([thing("box_0", "box", FLOOR, "hall"), *boxes])
    with pytest.raises(InputError, match="nested more than"):
        World(facts_of(scene)).tell(difference(scene, scene.updated([thing("box_0", "box", INSIDE, "mug_1")])))


def test_a_tell_reports_only_what_made_a_difference_and_leaves_snapshots_alone(world):
    snapshot, label = world.scene, Fact("sofa", "label", "Settee")
    told = world.tell(
        Change(frozenset({label, Fact("sofa", "type", "Artifact")}), frozenset({Fact("x", "label", "y")}))
    )
    assert told == Change(frozenset({label}))
    assert snapshot == cottage()
    assert world.scene.things["sofa"].label == "Settee"
    assert world.scene.things["tray"] is snapshot.things["tray"]


def test_a_check_answers_as_a_tell_would_and_changes_nothing(world):
    removal = difference(
        cottage(), replace(cottage(), things={id: t for id, t in cottage().things.items() if id != "sofa"})
    )
    assert world.check(removal) == removal
    with pytest.raises(InputError, match="sofa has no category"):
        world.check(Change(remove=frozenset({Fact("sofa", "category", "sofa")})))
    assert (world.scene, world.stated()) == (cottage(), facts_of(cottage()))


def test_about_tells_stated_facts_from_inferred_ones(world):
    around = world.about("mug_1")
    assert {Fact("mug_1", "isOntopOf", "tray"), Fact("spoon", "isInsideOf", "mug_1")} < set(around.stated)
    assert Fact("mug_1", "colour", "white") in around.stated
    assert set(around.inferred) == {
        Fact("mug_1", "isInSpace", "kitchen"),
        Fact("mug_1", "isInStorey", "ground"),
        Fact("mug_1", "isWithin", "table"),
        Fact("mug_1", "isWithin", "tray"),
        Fact("mug_1", "type", "Container"),
        Fact("mug_1", "type", "Movable"),
        Fact("spoon", "isWithin", "mug_1"),
    }
    with pytest.raises(NotFound):
        world.about("ghost")


def test_each_fact_is_in_its_layer(world):
    assert {
        ("Static", "door_1", "isDoorOf", "hall"),
        ("Dynamic", "door_1", "doorIsOpen", False),
        ("Dynamic", "sofa", "isOnFloorOf", "lounge"),
        ("Inferred", "robot", "carries", "book"),
    } < layers(world)
    assert world.ask("SELECT ?class FROM :Static { id:hall a ?class }").rows == (("Space",),)
    assert len(world.ask("SELECT ?from { id:hall a ?from }").rows) == 2
    assert world.ask("ASK { GRAPH :Ontology { :Door rdfs:subClassOf :Portal } }").rows == ((True,),)


@pytest.mark.parametrize("id", AWKWARD)
def test_any_text_is_safe_as_an_id(world, id):
    world.tell(difference(cottage(), cottage().updated([thing(id, "box", INSIDE, "fridge")])))
    assert world.ask("SELECT ?x ?room { ?x :isInSpace ?room }", x=id).rows == ((id, "kitchen"),)


def test_threads_see_each_tell_whole(world):
    scene = cottage()
    change = difference(scene, scene.updated([replace(scene.things["table"], parent="hall")]))

    def use(turn):
        world.tell(change if turn % 2 else change.inverse())
        return world.ask("SELECT ?a ?b { id:table :isInSpace ?a . id:spoon :isInSpace ?b }").rows

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(use, range(400))) <= {(("hall", "hall"),), (("kitchen", "kitchen"),)}
