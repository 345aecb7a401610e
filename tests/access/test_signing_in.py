"""The test's own server and provider, on loopback."""

import html
import re

import httpx
import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from app.access.doorway import COOKIE
from backend.messages.access import Role
from backend.service import accounts, conversations, tokens
from benchmarks.browser import say, settled


@pytest.fixture
def visitor(team):
    with httpx.Client(base_url=team.url(), headers={"Accept": "text/html"}, timeout=60, trust_env=False) as client:
        yield client


def stream(port, secret="guess"):
    cookie = {"Cookie": f"{COOKIE}={secret}"}
    return connect(f"ws://127.0.0.1:{port}/_stcore/stream", additional_headers=cookie, proxy=None, open_timeout=60)


def sign_in(visitor, team, name="Ann", **form):
    return visitor.post("/sign-in", data={"name": name, "password": team.password, **form})


def test_a_stranger_reaches_only_the_sign_in_page(team, visitor):
    for path in (
        "/",
        "/history",
        "/media/1.png",
        "/_stcore/host-config",
        "/_stcore/metrics",
        "/_stcore/upload_file/1/1",
    ):
        for method in ("GET", "PUT"):
            answer = visitor.request(method, path, headers={"Cookie": f"{COOKIE}=guess; _streamlit_user=guess"})
            assert (answer.status_code, "Sign in to Forethought" in answer.text) == (401, True), path
    with pytest.raises(InvalidStatus, match="403"), stream(team.port):
        pass
    assert visitor.post("/sign-in", content=b"x" * 20_000).status_code == 413
    assert visitor.post("/sign-in", content=b"name=\xff%00").status_code == 401


def test_signing_in_leads_only_to_its_own_pages_and_is_no_token(team, visitor):
    assert sign_in(visitor, team, wanted="/history?scene=flat").headers["location"] == "/history?scene=flat"
    assert sign_in(visitor, team, wanted="//localhost").headers["location"] == "/"
    assert visitor.get("/history").status_code == 200
    assert visitor.get("/api/scenes").status_code == 401


def test_signing_out_closes_open_tabs_and_spoils_a_copied_cookie(team, visitor):
    secret = sign_in(visitor, team).cookies[COOKIE]
    with stream(team.port, secret) as tab:
        visitor.post("/sign-out")
        tab.send(b"")
        with pytest.raises(ConnectionClosed, match="1008"):
            tab.recv(60)
    assert visitor.get("/", headers={"Cookie": f"{COOKIE}={secret}"}).status_code == 401


def test_wrong_passwords_are_throttled_and_a_name_stays_text(team, visitor):
    answers = [sign_in(visitor, team, '"><b>Nobody') for _ in range(6)]
    assert [answer.status_code for answer in answers] == [401] * 5 + [429]
    assert "<b>" not in answers[0].text


@pytest.mark.parametrize(
    ("person", "status", "text"),
    [
        ("kim", 200, "<title>"),
        ("stranger", 403, "allow-list"),
        ("unverified", 403, "not verified"),
        ("misdirected", 401, "Sign in"),
    ],
)
def test_the_provider_admits_verified_addresses_on_the_allow_list(visitor, person, status, text):
    login = html.unescape(re.search(r'<a href="(.*?)"', visitor.get("/").text)[1])
    answer = visitor.post(visitor.get(login).headers["location"], data={"person": person}, follow_redirects=True)
    assert (answer.status_code, text in answer.text) == (status, True)
    visitor.post("/sign-out")
    assert visitor.get("/").status_code == 401


def test_the_apis_own_port_serves_nothing_else(team, visitor):
    api, secret = f"http://127.0.0.1:{team.api_port}", sign_in(visitor, team).cookies[COOKIE]
    token = {"Authorization": f"Bearer {tokens.for_operator(team.service, 'Robin')}", "Host": "robots.test"}
    assert visitor.get(f"{api}/api/scenes").status_code == 401
    assert visitor.get(f"{api}/api/scenes", headers=token).status_code == 200
    assert visitor.get(f"{api}/api/scenes", headers={**token, "Origin": api}).status_code == 403
    for path in ("/", "/assets/icon.svg", "/_stcore/health", "/auth/login"):
        assert visitor.get(api + path, headers={"Host": f"127.0.0.1:{team.port}"}).status_code == 404
    with pytest.raises(InvalidStatus, match="403"), stream(team.api_port, secret):
        pass


def test_an_operator_works_under_their_own_name_until_they_are_removed(team, page):
    accounts.add(team.service, "Olga", Role.OPERATOR, team.password)
    page.goto(team.url(scene="flat", operator="Ann"))
    page.get_by_label("Name").fill("olga")
    page.get_by_label("Password").fill(team.password)
    page.keyboard.press("Enter")
    say(page, "What is in the refrigerator?")
    assert [each.operator for each in conversations.recent(team.service, "flat")] == ["Olga"]
    accounts.remove(team.service, "Olga")
    expect(page.get_by_role("heading", name="Sign in to Forethought")).to_be_visible(timeout=20000)


def test_through_the_provider_and_out_again_in_a_browser(team, page):
    page.goto(team.url())
    page.get_by_role("link", name="organisation").click()
    page.get_by_role("button", name="Kim").click()
    settled(page)
    page.get_by_role("button", name="kim@example.org").click()
    expect(page.get_by_text("Signed in as operator")).to_be_visible()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in to Forethought")).to_be_visible()


def test_without_accounts_an_operator_chooses_their_name(server, page):
    page.goto(server.url(operator="Guest"))
    settled(page)
    page.get_by_role("button", name="Guest").click()
    expect(page.get_by_label("Your name", exact=True)).to_have_value("Guest")
    expect(page.get_by_role("button", name="Sign out")).to_have_count(0)
