import pytest
from msgspec.structs import replace

from backend.messages.errors import NotFound
from backend.messages.scene import Space
from backend.models import embeddings
from backend.world.facts import facts_of
from backend.world.model import World
from backend.world.search import SearchResult, semantic_search
from tests.world.cottage import FLOOR, by_id, cottage, thing


@pytest.fixture(autouse=True)
def asked(monkeypatch):
    """The phrases that embeddings were asked about. They take seconds to load, so a search must seldom need them."""
    phrases = []

    def nearest(phrase, candidates, k):
        phrases.append(phrase)
        return [("sofa", 0.7), ("spoon", 0.2)]

    monkeypatch.setattr(embeddings, "nearest", nearest)
    return phrases


@pytest.fixture(scope="module")
def world():
    return World(facts_of(cottage()))


@pytest.mark.parametrize(
    ("phrase", "matches"),
    [
        ("mug", ("mug_1", "mug_2")),
        ("the MUGS", ("mug_1", "mug_2")),
        ("couch", ("sofa",)),
        ("refrigerator", ("fridge",)),
        ("table", ("table",)),
        ("white ceramic mug", ("mug_1",)),
        ("Sam's blue mug", ("mug_2",)),
        ("grey sofa", ("sofa",)),
        ("orange juice", ("juice",)),
        ("sitting room", ("lounge",)),
        ("Sam's bedroom", ("bedroom_9",)),
        ("doors", ("door_1", "door_7", "door_8", "door_9")),
        ("main stairs", ("stairs",)),
    ],
)
def test_the_taxonomy_decides(world, asked, phrase, matches):
    assert semantic_search(world, phrase) == SearchResult(matches)
    assert not asked


def test_filters(world):
    assert semantic_search(world, "mug", space="kitchen").matches == ("mug_1",)
    assert semantic_search(world, "mug", storey="Floor_B").matches == ("mug_2",)
    assert semantic_search(world, "spoon", container="table").matches == ("spoon",)
    assert semantic_search(world, "door", space="hall").matches == ("door_1",)
    assert semantic_search(world, "stairs", storey="Floor_B").matches == ("stairs",)
    with pytest.raises(NotFound, match="no space with the id 'sofa'"):
        semantic_search(world, "mug", space="sofa")


def test_a_loose_name_counts_only_where_nothing_is_properly_so_called():
    world = World(facts_of(cottage().updated([thing("cup", "cup", FLOOR, "lounge")])))
    loose = semantic_search(world, "cup", storey="Floor_B")
    assert (loose.matches, len(loose.hints)) == (("mug_2",), 1)
    assert semantic_search(world, "cup", space="lounge") == SearchResult(("cup",))


def test_a_word_for_both_a_thing_and_a_room_has_its_closer_sense():
    scene = replace(cottage(), spaces=cottage().spaces | by_id(Space("bathroom", "bathroom", "ground")))
    assert semantic_search(World(facts_of(scene)), "toilet").matches == ("bathroom",)
    fitted = scene.updated([thing("wc", "toilet", FLOOR, "bathroom")])
    assert semantic_search(World(facts_of(fitted)), "toilet").matches == ("wc",)


def test_the_scope_widens_no_further_than_it_must(world):
    assert semantic_search(world, "mug", container="fridge").widened == ("mug_1",)
    assert semantic_search(world, "mug", space="bedroom_8").widened == ("mug_2",)
    assert semantic_search(world, "mug", space="kitchen", storey="Floor_B").widened == ("mug_1",)
    assert semantic_search(world, "sofa", space="bedroom_8") == SearchResult(
        (), ("sofa",), ("Nothing in bedroom 8 matches 'sofa'.", "Found elsewhere: the sofa in the living room.")
    )


def test_what_is_absent_gets_suggestions_and_never_a_match(world, asked):
    assert "the white mug" in semantic_search(world, "red mug").hints[1]
    assert semantic_search(world, "fork").suggestions == ("spoon",)
    assert semantic_search(world, "fridgge").suggestions == ("fridge",)
    assert semantic_search(world, " ").matches == ()
    assert not asked
    unknown = semantic_search(world, "zabuton")
    assert (unknown.matches, unknown.widened, unknown.suggestions, asked) == ((), (), ("sofa",), ["zabuton"])
