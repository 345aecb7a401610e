"""Bringing a building in through the browser."""

from playwright.sync_api import expect

from backend.messages.records import PlanStatus
from backend.service import conversations, scenes
from benchmarks.browser import say, settled
from tests.browser import MARKUP
from tests.console.floor_plan import choose, click_at
from tests.formats.samples import INVENTORY, json_file, procthor_house, ros_map, written

FURNISHINGS = """\
object;room;in or on;colour;owner
counter;Kitchen;;;
mug;Kitchen;on counter;white;Zoë
mug;Kitchen;on counter;blue;
desk;Zoë’s study;;;
"""


def upload(page, server, *paths):
    page.goto(server.url("import_scene"))
    settled(page)
    page.locator("input[type=file]").set_input_files(paths)


def fill(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")


def test_from_a_ros_map_and_a_csv_to_an_approved_plan(page, server, tmp_path):
    upload(page, server, ros_map(tmp_path), tmp_path / "map.pgm", written(tmp_path, "things.csv", FURNISHINGS))
    expect(page.get_by_text("Which rooms on the map are these of the inventory")).to_be_visible()
    for room, name in (("Room 1", "hall"), ("Room 2", "kitchen"), ("Room 3", "Zoë's study")):
        fill(page, room, name)
        expect(page.locator(".ft-chart .annotation-text").filter(has_text=name)).to_be_visible()
    expect(page.get_by_text("1 floor · 3 rooms · 2 doors · 4 objects")).to_be_visible()
    page.get_by_role("button", name="Split a room").click()
    expect(page.get_by_text("where the cut starts")).to_be_visible()
    click_at(page, 1.2, 7.5, spot=True)
    expect(page.get_by_text("where the cut ends")).to_be_visible()
    click_at(page, 6.8, 7.5, spot=True)
    expect(page.get_by_text("4 rooms · 2 doors · 1 opening")).to_be_visible()
    choose(page, "Which room is the robot in?", "Hall")
    fill(page, "Name of the building", "Mapped")
    settled(page)
    page.get_by_role("button", name="Import", exact=True).click()
    page.get_by_test_id("stChatInputTextArea").wait_for()

    say(page, "Put Zoë's mug on the desk in Zoë's study")
    page.get_by_role("link", name="Review the plan").click()
    page.get_by_role("button", name="Approve").click()
    (chat,) = conversations.recent(server.service, "Mapped")
    expect(page.get_by_role("button", name="Approve")).to_have_count(0)
    approved = conversations.latest_plan(server.service, chat.id)
    assert approved.status is PlanStatus.APPROVED
    assert approved.plan.steps[-1].args[-2:] == ("mug_1", "desk_1")


def test_an_inventory_asks_for_its_connections(page, server, tmp_path):
    upload(page, server, written(tmp_path, "Listed.csv", INVENTORY + f"vase,hall,,,,{MARKUP}\n{MARKUP},hall,,,,\n"))
    choose(page, "Kitchen leads to", "Hall")
    expect(page.get_by_text("3 rooms · 1 door")).to_be_visible()
    expect(page.get_by_text("The robot cannot reach “study”")).to_be_visible()
    page.get_by_role("button", name="Import", exact=True).click()
    page.get_by_test_id("stChatInputTextArea").wait_for()
    (door,) = scenes.open_scene(server.service, "Listed").scene.portals.values()
    assert set(door.spaces) == {"hall", "kitchen"}


def test_a_file_from_excel_names_its_encoding_which_is_not_kept_for_the_next(page, server, tmp_path):
    upload(page, server, written(tmp_path, "plain.csv", FURNISHINGS.encode("cp1252")))
    expect(page.get_by_text("Excel's plain “CSV” takes")).to_be_visible()
    choose(page, "Encoding", "cp1252")
    expect(page.get_by_role("combobox", name="Zoë’s study leads to")).to_be_visible()
    page.get_by_role("button", name="Remove plain.csv").click()
    page.locator("input[type=file]").set_input_files(written(tmp_path, "next.csv", FURNISHINGS.replace("Zoë", "René")))
    expect(page.get_by_role("combobox", name="René’s study leads to")).to_be_visible()


def test_problems_are_listed_and_a_house_is_picked(page, server, tmp_path):
    upload(page, server, written(tmp_path, "bad.yaml", "rooms:\n- {room: hall, things: [{thng: mug}]}\nrobot: attic\n"))
    expect(page.get_by_text("2 problems to put right")).to_be_visible()
    expect(page.get_by_role("button", name="Import", exact=True)).to_have_count(0)
    upload(page, server, json_file(tmp_path, "a.json", [procthor_house(), {"rooms": procthor_house()["rooms"][:1]}]))
    expect(page.get_by_text("1 floor · 3 rooms")).to_be_visible()
    fill(page, "The file has 2 houses. Which one?", "1")
    expect(page.get_by_text("1 floor · 1 room", exact=True)).to_be_visible()
