"""Searching and inspecting a scene, and what a reply points out in it."""

from backend.messages.reply import Choice, Kind, Reply
from backend.service import inspection, scenes
from backend.service.drawing.emphasis import Pin, emphasis_of
from backend.service.drawing.picture import Picture
from backend.service.inspection import Link
from backend.world.generator import generate


def test_search_by_meaning_id_and_part_of_a_word(cottage):
    def found(phrase, storey=None):
        return set(inspection.find(cottage.opened, phrase, storey).matches)

    assert found("Mugs") == {"white_mug", "red_mug"}
    assert found("red_mug") == found("red mug") == {"red_mug"}
    assert found("chick") == {"chicken"}
    assert found("mug", cottage.scene.storey_of("desk")) == set()


def test_stated_links_are_told_from_inferred_ones(cottage):
    links = inspection.inspect(cottage.opened, "chicken").links
    assert Link("chicken", "fridge", ("isInsideOf",), inferred=False) in links
    assert [link.inferred for link in links if link.object == "kitchen"] == [True]


def test_a_crowded_room_shows_some_neighbours_and_counts_the_rest(service):
    opened = scenes.store(service, "crowded", generate(0, objects=600))
    room = max(opened.scene.spaces, key=lambda space: len(list(opened.scene.contents(space))))
    found = inspection.inspect(opened, room)
    shown = {end for link in found.links for end in (link.subject, link.object)} - {room}
    assert len(shown) == inspection.MOST_NEIGHBOURS
    assert len(shown) + found.left_out > len(list(opened.scene.contents(room)))


def test_every_kind_of_entity_can_be_inspected(cottage):
    scene = cottage.scene
    for entity in (*scene.things, *scene.spaces, *scene.portals, *scene.storeys, "robot", "left", scene.building):
        assert dict(inspection.inspect(cottage.opened, entity).details)["Id"] == entity


def test_candidates_carry_the_numbers_of_their_buttons(cottage):
    mugs = ("white_mug", "red_mug")
    choices = (*(Choice(mug, mug, (mug,)) for mug in mugs), Choice("Both", "both", mugs))
    emphasis = emphasis_of(Reply(Kind.QUESTION, "Which?", choices=choices), Picture(cottage.scene))
    assert set(emphasis.pins) == {Pin("white_mug", "1"), Pin("red_mug", "2")}


def test_an_answer_that_is_a_way_is_drawn_from_room_to_room(cottage):
    picture = Picture(cottage.scene)
    emphasis = emphasis_of(Reply(Kind.ANSWER, "Upstairs.", route=("hall", "stairs", "bedroom")), picture)
    assert (emphasis.way[0][2], emphasis.way[-1][2]) == (picture.level("hall"), 2.8)
