import re
from collections import Counter

import pytest
import rdflib

from backend.messages.scene import Affordance
from backend.world.concepts import KNOWLEDGE
from backend.world.nouns import plural, singular, words
from backend.world.taxonomy import Match, taxonomy

SAME, SYNONYM, NARROWER, RELATED = Match
CONCEPTS = taxonomy().concepts
SHAPES = {"block", "ball", "cylinder", "rod", "cup", "tray", "table", "shelves", "cabinet", "drawer", "seat", "bed"}


@pytest.fixture(scope="module")
def graph():
    graph = rdflib.Graph()
    for path in (KNOWLEDGE / "concepts").glob("*.ttl"):
        graph.parse(path)
    return graph


def term(name):
    return rdflib.URIRef("urn:forethought:knowledge#" + name.replace(" ", "_"))


def test_ancestors_are_the_transitive_closure_that_rdflib_finds(graph):
    for subject in set(graph.subjects()):
        name = subject.fragment.replace("_", " ")
        assert set(map(term, taxonomy().ancestors(name))) == set(graph.transitive_objects(subject, term("kindOf")))


def test_no_concept_is_defined_twice(graph):
    text = "".join(path.read_text() for path in (KNOWLEDGE / "concepts").glob("*.ttl"))
    names = [name.replace("_", " ") for name in re.findall(r"^:(\w+)", text, re.MULTILINE)]
    names += [str(name) for _, name in graph.subject_objects(term("includes"))]
    assert [name for name, times in Counter(names).items() if times > 1] == []
    assert set(names) == set(CONCEPTS)


def test_no_property_is_misspelt(graph):
    known = "kindOf aka includes affords cm kg friction shape mounted rooms near uses related"
    assert {predicate.fragment for predicate in graph.predicates()} == set(known.split())


def test_every_concept_is_complete_and_points_at_concepts():
    for concept in CONCEPTS.values():
        assert all(CONCEPTS[room].is_room for room in concept.rooms), concept.name
        assert {*concept.near, *concept.related} <= CONCEPTS.keys(), concept.name
        assert concept.shape in SHAPES, concept.name
        assert min(concept.size) > 0, concept.name
        assert ("room" if concept.is_room else "thing") in taxonomy().ancestors(concept)


def test_what_one_hand_lifts_is_light():
    assert [each.name for each in CONCEPTS.values() if Affordance.UNIMANUAL in each.affordances and each.mass > 8] == []


def test_every_label_finds_its_concept_however_it_is_written():
    for concept in CONCEPTS.values():
        for label in (concept.name, *concept.synonyms):
            for spelt in (label, label.upper(), label.replace(" ", "_"), label.title().replace(" ", "-")):
                assert concept in taxonomy().lookup(spelt), spelt


def test_every_name_is_found_in_the_plural():
    names = (name for name in CONCEPTS if " of " not in name)
    assert [name for name in names if CONCEPTS[name] not in taxonomy().lookup(plural(name))] == []


def test_a_concept_inherits_what_it_does_not_state():
    recliner, armchair = CONCEPTS["recliner"], CONCEPTS["armchair"]
    assert recliner.size != armchair.size
    assert (recliner.rooms, recliner.uses, recliner.fixed) == (armchair.rooms, ("sit",), True)
    assert CONCEPTS["cheddar"].size == CONCEPTS["cheese"].size


@pytest.mark.parametrize(
    ("one", "many"),
    [
        *(("box", "boxes"), ("glass", "glasses"), ("knife", "knives"), ("bookshelf", "bookshelves"), ("toy", "toys")),
        *(("battery", "batteries"), ("cookie", "cookies"), ("tomato", "tomatoes"), ("shoe", "shoes"), ("pie", "pies")),
        *(("mouse", "mice"), ("vase", "vases"), ("glove", "gloves"), ("canvas", "canvases"), ("watch", "watches")),
    ],
)
def test_number(one, many):
    assert (singular(many), singular(one), plural(one), plural(many)) == (one, one, many, many)


def test_words():
    assert words("TVStand") == words("tv_stand") == words(" TV-stand ") == ["tv", "stand"]
    assert words("Zoë's crêpe") == ["zoe", "crepe"]
    assert words("чашка") == ["чашка"]


def test_number_tells_senses_apart():
    assert [concept.name for concept in taxonomy().lookup("glass")] == ["glass"]
    assert [concept.name for concept in taxonomy().lookup("glasses")] == ["spectacles", "glass"]


@pytest.mark.parametrize(
    ("category", "concept"),
    {
        "telly": "television",
        "CounterTop": "counter",
        "sho": "shoes",
        "garage_shelve": "shelf",
        "oat_cooky": "biscuit",
        "big_cactu": "cactus",
        "woodenchair": "chair",
        "lamp_brass_tall": "lamp",
        "sieve_kitchen": "sieve",
        "egg_cup_set": "egg cup",
        "mug 12": "mug",
        "box of crayons": "crayon",
        "honey_jar_large": "honey",
        "atlas book": "atlas",
        "toy_parts_bin": "storage box",
        "pedal_bin_small": "pedal bin",
        "table lamp": "table lamp",
        "lamp table": "side table",
        "staff kitchen": "kitchen",
    }.items(),
)
def test_classify(category, concept):
    assert taxonomy().classify(category).name == concept


@pytest.mark.parametrize("category", ["", "  ", "flux capacitor", "mug warmerator", "large", "чашка", "x " * 5000])
def test_an_unknown_head_is_not_guessed(category):
    assert taxonomy().classify(category) is None


def test_a_name_may_be_a_room_or_a_thing():
    assert taxonomy().classify("toilet", room=True).is_room
    assert not taxonomy().classify("closet", room=False).is_room
    assert taxonomy().match("bathroom", ["toilet"], room=False) == {}
    assert taxonomy().match("bathroom", ["toilet"], room=True) == {"toilet": SYNONYM}


@pytest.mark.parametrize(
    ("phrase", "category", "fit"),
    [
        ("nightstand", "night stand", SAME),
        ("Scissors", "scissor", SAME),
        ("metal ruler", "ruler_metal", SAME),
        ("bottle of wine", "wine bottle", SAME),
        ("widgets", "widget", SAME),
        ("brolly", "umbrella", SYNONYM),
        ("island", "island table", SYNONYM),
        ("leather settee", "leather sofa", SYNONYM),
        ("pair of jeans", "jeans", SYNONYM),
        ("carton of milk", "milk", SYNONYM),
        ("table", "dining table", NARROWER),
        ("book", "biography book", NARROWER),
        ("book", "encyclopedia", NARROWER),
        ("couch", "leather sofa", NARROWER),
        ("dishes", "tea_cup_set", NARROWER),
        ("drinks", "lemonade bottle", NARROWER),
        ("bottle", "lemonade bottle", NARROWER),
        ("widget", "blue widget", NARROWER),
        ("cup", "travel mug", RELATED),
        ("mug", "cup", RELATED),
        ("towel", "paper towel", RELATED),
        ("cheddar", "cheese", RELATED),
        ("side table", "table", RELATED),
        ("table", "table lamp", None),
        ("keys", "key hook", None),
        ("wine", "wine glass", None),
        ("bread", "bread box", None),
        ("red mug", "mug", None),
        ("leather sofa", "velvet sofa", None),
        ("coffee table", "dining table", None),
        ("cheddar", "brie", None),
        ("trash can", "lego bin", None),
        ("tap", "tape", None),
        ("", "mug", None),
    ],
)
def test_match(phrase, category, fit):
    assert taxonomy().match(phrase, [category, "zzz"]).get(category) == fit


def test_matches_come_best_first():
    found = taxonomy().match("sofa", ["armchair", "bed", "corner sofa", "couch", "sofas"])
    assert list(found.items()) == [
        ("sofas", SAME),
        ("couch", SYNONYM),
        ("corner sofa", NARROWER),
        ("armchair", RELATED),
    ]


def test_uses():
    writing = {concept.name for concept in taxonomy().used_for("write")}
    assert {"pen", "pencil", "highlighter"} <= writing
    assert "notebook" not in writing
