"""Fixtures that drive the real server in Chromium. A test fails if a page reaches outside or a script throws."""

import re

import pytest

PATIENCE_MS = 90_000
LAPTOP = {"width": 1440, "height": 900}
OUTSIDE = re.compile(r"^(?:http|ws)s?://(?!127\.0\.0\.1[:/])")
# Each part would show itself, or fetch something, if it were read as markup.
MARKUP = "<img src=/leak.png onerror=window.leak=1> <b>bold</b> **bold** ![x](/leak.png) :red[red] :smile: $x$ href"


def _server(home):
    """Without the word-similarity model, which each server would spend seconds loading."""
    from benchmarks.browser import Server

    return Server(home, HF_HUB_CACHE=str(home / "no models"))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared between tests: store a scene of your own through `server.service`."""
    from backend.service.core import Service

    with _server(tmp_path_factory.mktemp("served")) as running:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("FORETHOUGHT_HOME", str(running.home))
            running.service = Service.open()
        with running.service:
            yield running


@pytest.fixture
def own_server(home):
    """A server on this test's `home`, which the `service` fixture shares. It may be stopped and started again."""
    with _server(home) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session, as Playwright keeps an event loop running that would trip other tests."""
    from playwright.sync_api import expect

    from benchmarks.browser import chromium, chromium_path

    if chromium_path() is None:
        pytest.skip("Chromium is not on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with chromium() as running:
        yield running


@pytest.fixture
def tabs(browser):
    """A browser context: `tabs.new_page()` opens another tab."""
    faults = []

    def refuse(route):
        faults.append(f"request to {route.request.url}")
        route.abort()

    def watch(page):
        page.on("websocket", lambda socket: OUTSIDE.match(socket.url) and faults.append(f"socket to {socket.url}"))
        page.on("pageerror", lambda error: faults.append(f"script error: {error.stack}"))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))

    context = browser.new_context(viewport=LAPTOP, reduced_motion="reduce")
    context.set_default_timeout(PATIENCE_MS)
    context.route(OUTSIDE, refuse)
    context.route(re.compile(r"^[^?]*/leak\.png"), refuse)
    context.on("page", watch)
    yield context
    context.close()
    assert not faults


@pytest.fixture
def page(tabs):
    return tabs.new_page()
