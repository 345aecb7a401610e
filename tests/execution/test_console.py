"""Approval and execution as an operator meets them, in Chromium."""

import pytest
from playwright.sync_api import expect

from backend.messages.history import Happening
from backend.messages.robot import Fault, Faults, Result
from backend.messages.run import RunStatus
from backend.service import conversations, history, robots, runs, scenes, tokens
from backend.service.core import Service
from backend.settings import Settings
from benchmarks.browser import Server, say, settled
from tests.browser import MARKUP
from tests.cottage import SIMULATED, Cottage, cook
from tests.waiting import until

ASLEEP = "window.setInterval = () => 0"  # a tab that does not keep up by itself, as in the background


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("served"), FORETHOUGHT_STEP_SECONDS="0.05") as running:
        yield running


@pytest.fixture
def service(server):
    with Service.open(Settings.at(server.home)) as opened:
        yield opened


@pytest.fixture
def cottage(service):
    """Every page announces a robot in need, so none is left over for the next test."""
    yield Cottage(service)
    for run in runs.unsettled(service):
        if not run.status.has_ended:
            runs.cancel(service, run.id)
    scenes.delete(service, "cottage")


def visit(page, server, name, operator="Ann", **address):
    page.goto(server.url(name, scene="cottage", operator=operator, **address))
    settled(page)


def button(page, label):
    return page.get_by_test_id("stMain").locator('[data-testid^="stBaseButton"]:visible', has_text=label)


def test_from_an_ambiguous_instruction_through_a_failure_to_the_end(page, server, service, cottage):
    robots.configure(service, "cottage", SIMULATED, faults=Faults(1, kinds=frozenset({Fault.LOCKED})))
    visit(page, server, "")
    say(page, "Put the mug on the table")
    button(page, "red mug").click()
    page.get_by_role("link", name="Review the plan").click()
    viewer = page.locator(".st-key-plan-viewer")
    viewer.get_by_label("Position in the replay").press("End")
    expect(viewer.locator(".ft-caption")).to_contain_text("Put the red mug on the table")

    page.get_by_role("button", name="Avoid a place").wait_for()
    page.get_by_role("button", name="Use another").click()
    page.get_by_role("menuitem", name="white mug").click()
    expect(page.locator(".st-key-understood")).to_contain_text("white mug")
    settled(page)
    button(page, "Approve and run").click()

    expect(page.locator(".st-key-forerunner")).to_contain_text("The door is locked.")
    expect(page.locator(".st-key-banners")).to_contain_text("needs help")
    assert cottage.scene.robot.place == "hall"
    settled(page)
    button(page, "Approve and run").click()
    expect(page.locator('[class*="st-key-run-"]')).to_contain_text("Finished")
    expect(viewer.locator(".ft-caption")).to_contain_text("Put the white mug on the table")
    page.reload()
    expect(page.locator('[class*="st-key-run-"]')).to_contain_text("Finished")
    expect(page.locator(".st-key-banners")).not_to_contain_text("needs help")
    assert (cottage.scene.things["white_mug"].parent, cottage.scene.things["red_mug"].parent) == ("table", "counter")


def test_a_stale_approval_is_refused_with_what_changed_and_one_click_plans_again(page, server, service, cottage):
    page.add_init_script(ASLEEP)
    visit(page, server, "")
    say(page, "Put the white mug on the table")
    page.get_by_role("link", name="Review the plan").click()
    button(page, "Approve and run").wait_for()
    settled(page)
    cottage.edit("white_mug", parent="sofa")
    button(page, "Approve and run").click()
    expect(page.get_by_test_id("stToast")).to_contain_text("has changed since this plan was made")
    expect(page.locator(".st-key-approval")).to_contain_text("Changed the white_mug")
    assert runs.recent(service, "cottage") == []
    button(page, "Plan it again").click()
    expect(page.locator(".st-key-differences")).to_contain_text("on the sofa")
    button(page, "Approve and run").click()
    until(lambda: runs.recent(service, "cottage"))
    page.close()  # the run needs no page
    until(lambda: runs.recent(service, "cottage")[0].status is RunStatus.FINISHED)


def test_a_double_click_and_a_second_operator_do_not_run_it_twice(tabs, server, service, cottage):
    plan, first, second = cottage.offer(), tabs.new_page(), tabs.new_page()
    second.add_init_script(ASLEEP)
    visit(first, server, "audit", "Ann", chat=plan.conversation)
    visit(second, server, "audit", "Ben", chat=plan.conversation)
    button(first, "Approve and run").dblclick()
    until(lambda: [run for run in runs.recent(service, "cottage") if run.status is RunStatus.FINISHED])
    button(second, "Approve and run").click()
    expect(second.get_by_test_id("stToast")).to_contain_text("This plan was approved already.")
    assert [run.approved_by for run in runs.recent(service, "cottage")] == ["Ann"]


def test_pause_cancel_and_an_unknown_step_show_the_truth(page, server, service, cottage):
    robots.add(service, "cottage", "Tiago")
    run = cottage.approve()
    visit(page, server, "overview")
    panel = page.locator(f".st-key-run-{run.id}")
    expect(panel).to_contain_text("no emergency stop")
    button(page, "Pause").click()
    expect(panel).to_contain_text("Paused")
    button(page, "Resume").click()
    expect(panel).to_contain_text("Running")
    order = cottage.work(until="pick")
    button(page, "Cancel").click()
    expect(panel).to_contain_text("Cancel requested")
    button(page, "Stop waiting").click()
    expect(panel).to_contain_text("It is not known whether “Pick up the white mug” was done.")
    panel.get_by_text("Yes", exact=True).click()
    button(page, "Confirm").click()
    expect(panel).to_contain_text("The robot holds the white mug")
    assert runs.get(service, run.id).done == order.number
    button(page, "Plan to make it safe").click()
    expect(page.locator(".st-key-understood")).to_contain_text("Put the white mug back on the counter")


def test_a_person_is_called_from_any_page_for_a_step_and_for_a_process(page, server, service, cottage):
    robots.add(service, "cottage", "Tiago")
    run = cottage.approve(cottage.offer(cook()))
    visit(page, server, "rules")
    cottage.work()
    expect(page.locator(".st-key-banners")).to_contain_text("Switch on the oven")
    page.get_by_role("link", name="Show me").click()
    button(page, "I have done it").click()
    button(page, "It is done").click()
    expect(page.locator(f".st-key-run-{run.id}")).to_contain_text("Please do this for the robot: Switch off the oven")
    assert cottage.scene.things["oven"].is_on


def test_text_stays_text_in_the_overview_the_history_and_the_report(page, server, service, cottage, tmp_path):
    cottage.edit("white_mug", label=MARKUP)
    plan = cottage.offer(said=MARKUP)
    visit(page, server, "audit", chat=plan.conversation)
    page.get_by_role("button", name="Reject").click()
    page.get_by_label("What is wrong with it?").fill(MARKUP)
    page.get_by_role("button", name="Reject the plan").click()
    expect(page.locator(".st-key-approval")).to_contain_text(MARKUP)

    robots.add(service, "cottage", "**Tiago** <b>")
    cottage.approve(cottage.offer(said=MARKUP))
    cottage.report(cottage.work(until="pick"), Result.FAILED, detail=MARKUP)
    history.leave_note(service, "cottage", MARKUP)
    visit(page, server, "overview")
    page.get_by_label("A request for later", exact=True).fill(MARKUP)
    button(page, "Add to the queue").click()
    for part in ("banners", "run-", "note", "queued-"):
        expect(page.locator(f'[class*="st-key-{part}"]').first).to_contain_text(MARKUP)

    visit(page, server, "history")
    button(page, "Report").first.click()
    with page.expect_download() as download:
        page.get_by_role("dialog").get_by_role("button", name="Download").click()
    download.value.save_as(tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator("h3").first).to_have_text(f"“{MARKUP}”")
    assert page.locator("img, b").count() == 0
    assert history.search(service, "cottage", "rejected")[0].what is Happening.REJECTED


def test_a_real_robot_is_added_and_its_token_is_shown_once_and_revoked(page, server, service, cottage):
    visit(page, server, "robots")
    page.get_by_text("Connect a real robot").click()
    page.get_by_label("Name", exact=True).fill("Tiago")
    button(page, "Add the robot").click()
    secret = page.locator(".st-key-new-secret code").inner_text().strip()
    assert tokens.holder(service, secret).name == "Tiago"
    button(page, "Revoke").click()
    until(lambda: tokens.holder(service, secret) is None)
    expect(page.locator(".st-key-new-secret")).to_have_count(0)


def test_a_stop_can_be_typed_while_a_message_is_being_answered(page, server, service, cottage):
    robots.add(service, "cottage", "Tiago")
    visit(page, server, "")
    say(page, "Put the white mug on the table")
    (talk,) = conversations.recent(service, "cottage")
    run = cottage.approve(conversations.latest_plan(service, talk.id))
    with service.database.write() as connection:  # its server has died, so the next message waits
        conversations.begin_turn(connection, talk.id, "Ann", "Where is the bowl?")
    field = page.get_by_test_id("stChatInputTextArea")
    field.fill("Put the bowl on the sofa")
    field.press("Enter")
    until(lambda: conversations.get(service, talk.id).turns == 3)
    assert field.is_enabled()
    field.fill("stop")
    field.press("Enter")
    expect(page.locator(".st-key-reply-4")).to_contain_text("Cancelled “Put the white mug")
    assert runs.get(service, run.id).status is RunStatus.CANCELLED
