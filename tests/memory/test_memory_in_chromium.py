"""Annotating and the memory pages, as an operator meets them."""

from playwright.sync_api import expect

from backend.messages.memory import Name
from backend.service import memory, scenes, searches
from backend.storage.schema import new_id
from benchmarks.browser import say, settled
from tests.browser import MARKUP
from tests.cottage import Cottage
from tests.memory.test_gallery import searched
from tests.navigation.bungalow import request
from tests.physics.cells import workcell


def choose(page, label, words):
    box = page.get_by_role("dialog").get_by_role("combobox", name=label)
    box.click()
    box.fill(words)
    page.get_by_role("option", name=words).first.click()
    settled(page)


def last_reply(page):
    return page.locator('[class*="st-key-reply-"]').last


def test_an_annotation_outlasts_a_restart_and_gives_its_reason(page, own_server, cottage):
    page.goto(own_server.url(scene=cottage.name, operator="Ann"))
    say(page, "Take the bowl to the den")
    page.get_by_role("button", name="That's wrong").click()
    form = page.get_by_role("dialog")
    expect(form).to_contain_text("Take the bowl to the den")
    choose(page, "Kind of failure", "I meant a particular thing or place")
    choose(page, "What they mean", "The pantry")
    form.get_by_role("textbox", name="Note").fill(MARKUP)
    form.get_by_role("button", name="Save").click()
    expect(form).to_contain_text("Kept as memory 1: “the den” means the pantry.")

    page.goto("about:blank")
    own_server.stop()
    own_server.start()
    page.goto(own_server.url(scene=cottage.name, operator="Bob"))
    say(page, "Take the red mug to the den")
    expect(last_reply(page)).to_contain_text("Take the red mug to the pantry")
    expect(last_reply(page)).to_contain_text("From memory 1: “the den” means the pantry.")
    page.get_by_role("link", name="Memory 1").click()
    entry = page.locator(".st-key-entry-1")
    expect(entry).to_contain_text("added by Ann")
    expect(entry).to_contain_text("helped 1 time")
    expect(entry).to_contain_text(MARKUP)
    page.get_by_role("radio", name="Progress").click()
    page.get_by_role("button", name="Replay the annotated failures").click()
    expect(page.get_by_text("1 fixed")).to_be_visible()


def test_an_answer_is_kept_with_one_click_and_its_entry_is_managed(page, server):
    name = Cottage(server.service, new_id()).name
    page.goto(server.url(scene=name, operator="Ann"))
    say(page, "Bring a piano to the hall")
    say(page, "Put my mug on the table")
    page.get_by_role("button", name="The red mug").click()
    page.get_by_role("button", name="Remember").click()
    expect(page.get_by_role("link", name="Kept as memory")).to_be_visible()
    other = memory.teach(server.service.acting_as("Ann"), name, Name("my mug", ("white_mug",)))
    page.get_by_role("link", name="Kept as memory").click()
    expect(page.get_by_text("These contradict each other.")).to_be_visible()
    page.locator(f".st-key-prefer-page-{other.id}").get_by_role("button").click()
    expect(page.get_by_text("These contradict each other.")).to_have_count(0)
    entry = page.locator(f".st-key-entry-{other.id}")
    entry.get_by_role("button", name="Edit").click()
    choose(page, "What they mean", "The bowl")
    page.get_by_role("dialog").get_by_role("button", name="Save").click()
    expect(entry).to_contain_text("“my mug” means the bowl.")
    entry.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Delete it").click()
    expect(entry).to_have_count(0)
    page.get_by_role("radio", name="Inbox (1)").click()
    expect(page.get_by_text("Bring a piano to the hall")).to_be_visible()
    page.get_by_role("button", name="No failure").click()
    expect(page.get_by_text("No failure is waiting")).to_be_visible()


def test_a_repair_is_kept_and_the_next_rehearsal_says_so(page, server):
    page.goto(server.url(scene=scenes.store(server.service, new_id(), workcell(1)).name))
    say(page, "Open the microwave")
    expect(last_reply(page)).to_contain_text("I rehearsed the plan and repaired it.")
    settled(page)
    last_reply(page).get_by_role("button", name="That's wrong").click()
    form = page.get_by_role("dialog")
    expect(form.get_by_role("button", name="Save")).to_be_visible()
    form.get_by_role("button", name="Save").click()
    form.get_by_role("button", name="Ask again").click()
    expect(last_reply(page)).to_contain_text("The tennis ball is in the way of the microwave.")
    page.get_by_role("link", name="Review the plan").click()
    expect(page.locator(".st-key-recalled")).to_contain_text("is in the way of the microwave")
    expect(page.locator(".st-key-planning-tree")).to_contain_text("3 steps simulated, 0 failed")
    page.get_by_role("button", name="A step is wrong").click()
    choose(page, "Step", "Pick up the tennis ball")
    expect(form.get_by_text("The grasp that fails")).to_be_visible()


def test_many_detections_are_marked_at_once(page, server):
    searched(server.service, 6, name := new_id())
    page.goto(server.url("detections", scene=name))
    cards = page.locator('[class*="st-key-sighting-"]')
    expect(cards.locator("img")).to_have_count(6)
    cards.first.get_by_role("radio", name="True").click()
    expect(page.get_by_role("button", name="Save 1 mark")).to_be_enabled()
    page.get_by_role("button", name="The rest are false").click()
    expect(page.get_by_role("button", name="Save 6 marks")).to_be_enabled()
    page.get_by_role("button", name="Save 6 marks").click()
    expect(page.get_by_text("6 detections, 6 marked.")).to_be_visible()
    kept = searches.banks(server.service, request(), simulated=False)
    assert [each.is_true for each in kept] == [True] + [False] * 5
