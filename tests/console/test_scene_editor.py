"""Editing a building in the browser."""

import pytest
from playwright.sync_api import expect

from backend.formats.reading import read_scene
from backend.service import scenes
from benchmarks.browser import say, settled
from tests.browser import MARKUP
from tests.console.floor_plan import choose, click_at
from tests.formats.samples import written

COTTAGE = """
    robot: hall
    rooms:
      - {room: hall, rect: [0, 0, 4, 4], things: [{thing: table, name: hall table, at: [1, 3]}]}
      - {room: kitchen, rect: [4, 0, 4, 4], things: [{thing: fridge, at: [7, 3]}, {thing: keys, at: [5, 0.5]}]}
    doors: [{between: [hall, kitchen], at: [4, 1.5]}]
"""


@pytest.fixture
def cottage(server, tmp_path, request):
    return scenes.store(server.service, request.node.name, read_scene(written(tmp_path, "a.yaml", COTTAGE)).scene)


def press(page, button, then):
    settled(page)
    page.get_by_role("button", name=button).first.click()
    expect(page.get_by_text(then).first).to_be_visible()
    settled(page)


def test_objects_doors_rooms_and_the_robot(page, server, cottage, tmp_path):
    def now():
        return scenes.open_scene(server.service, cottage.name).scene

    page.goto(server.url("edit_scene", scene=cottage.name))
    click_at(page, 7, 3)
    press(page, "Set where the robot stands", "Click where the robot should stand")
    click_at(page, 1, 1, spot=True)
    expect(page.get_by_text("outside the kitchen")).to_be_visible()
    click_at(page, 7, 2, spot=True)
    expect(page.get_by_test_id("stToast").get_by_text("Set where the robot stands for the fridge")).to_be_visible()
    stand = now().things["fridge_1"].stand
    assert (stand.x, stand.y, stand.yaw) == pytest.approx((7, 2, 1.57), abs=0.12)

    press(page, "New object", "Add an object")
    page.get_by_label("What is it?").fill("egg")
    page.get_by_label("Owner").fill(MARKUP)
    choose(page, "Where", "In the fridge")
    press(page, "Add object", "What it affords")
    assert (now().things["egg_1"].parent, now().things["egg_1"].owner) == ("fridge_1", MARKUP)

    click_at(page, 4, 1.5)
    page.get_by_text("Locked", exact=True).click()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_test_id("stToast").get_by_text("as locked")).to_be_visible()
    assert now().portals["door_1"].is_barred
    settled(page)
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_test_id("stToast").get_by_text("Undid")).to_be_visible()
    assert now().portals == cottage.scene.portals

    page.get_by_role("radio", name="Rooms").click()
    page.get_by_label("What kind of room?").fill("pantry")
    press(page, "Add room", "The robot cannot reach “pantry”")
    page.get_by_role("radio", name="Robot").click()
    press(page, "Put it in the pantry", "The robot is in the pantry")

    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()
    download.value.save_as(tmp_path / "export.yaml")
    assert read_scene(tmp_path / "export.yaml").scene == now()


def test_an_edit_told_in_chat_waits_for_confirmation(page, server, cottage):
    page.goto(server.url(scene=cottage.name))
    say(page, "The keys are on the hall table now")
    assert scenes.open_scene(server.service, cottage.name).revision == 0
    press(page, "Update the scene", "Scene updated")
    assert scenes.open_scene(server.service, cottage.name).scene.things["keys_1"].parent == "table_1"
    press(page, "Undo", "Undone")
    assert scenes.open_scene(server.service, cottage.name).scene == cottage.scene
