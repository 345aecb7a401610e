import json

from playwright.sync_api import expect

from benchmarks.browser import Server
from tests.model_server import KEY


def test_without_a_model_there_is_nothing_to_test(server, page):
    page.goto(server.url("model"))
    expect(page.get_by_text("Nothing leaves this machine")).to_be_visible()
    expect(page.get_by_role("button", name="Test the connection")).to_have_count(0)


def test_the_connection_test_reports_a_fault_and_then_success(model_server, home, page):
    with Server(home, FORETHOUGHT_MODEL="org/**tiny**:1b", HF_HUB_CACHE=str(home / "no models")) as server:
        page.goto(server.url("model"))
        button = page.get_by_role("button", name="Test the connection")
        model_server.will_send(401, json.dumps({"error": {"message": f"Bad key {KEY}"}}))
        button.click()
        expect(page.get_by_text("refused the key")).to_be_visible()
        assert KEY not in page.content()
        model_server.will_answer({"ok": True})
        button.click()
        expect(page.get_by_text("org/**tiny**:1b answered in")).to_contain_text("using 100 tokens")
    assert len(model_server.requests) == 2
    assert KEY not in server.log.read_text()
