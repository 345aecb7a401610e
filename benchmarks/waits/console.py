"""How long an operator waits in the console, timed inside Chromium from a key or click to the frame with the result."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from playwright.sync_api import Browser, Page

from app.console.navigation import PAGES
from benchmarks.browser import IDLE, Server, settled
from benchmarks.waits.workload import SCENE, TARGET, Wait, Workload

CHART = ".ft-chart[aria-label]"
REPLY = '[class*="st-key-reply-"]'
EARLIER_CHAT = '[class*="st-key-open-"]'
CHAT_INPUT = '[data-testid="stChatInputTextArea"]'
# A page is usable when its script has ended, no placeholder or part of the last page is left, and this is drawn.
USABLE = f'{IDLE}:not(:has([data-testid="stSkeleton"], [data-stale="true"]))'
DRAWN = {
    "chat": f".st-key-chat-scene {CHART}",
    "audit": ".st-key-plan-viewer .ft-stage[data-drawn]",
    "scene": f".st-key-scene-graph {CHART}",
    "edit_scene": f".st-key-edit-map {CHART}",
    "history": '[data-testid="stDataFrame"] canvas',
}
# The moment of the frame in which a selector first matches, on a page whose title begins so.
SEEN = """window.seen = (selector, title = "") => new Promise(function look(resolve) {
  if (document.title.startsWith(title) && document.querySelector(selector)) resolve(performance.now());
  else requestAnimationFrame(() => look(resolve));
})"""
FROM_LOADING = f"{SEEN}; window.times = Promise.all({[CHAT_INPUT, CHART]}.map(async s => await seen(s) / 1000))"
FROM_PRESSING = """([selectors, title]) => {
  const pressed = new Promise(resolve => {
    for (const type of ["keydown", "pointerdown", "change"]) addEventListener(type, e => resolve(e.timeStamp), true);
  });
  pressed.then(start => window.pressedAt = start);
  window.times = pressed.then(start => Promise.all(selectors.map(async s => (await seen(s, title) - start) / 1000)));
}"""
TIMES = """Promise.race([times, new Promise((_, reject) => setTimeout(reject, 60_000, "It was never drawn."))])"""
SCRUB = """async () => {
  const slider = document.querySelector(".ft-controls input"), start = performance.now(), moves = 30;
  for (let move = 1; move <= moves; move++) {
    slider.value = slider.max * move / moves;
    slider.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
  }
  return (performance.now() - start) / moves / 1000;
}"""


def start_up(browser: Browser, server: Server, instruction: str) -> Iterator[Wait]:
    """For a server that has only just begun to listen."""
    yield "`serve`, to listening", time.monotonic() - server.started
    with _tab(browser) as page:
        yield from _visit(page, server, "`serve`", already=time.monotonic() - server.started)
        page.locator(CHAT_INPUT).fill(instruction)
        yield "Then a first message, to its reply", _timed(page, partial(page.keyboard.press, "Enter"), REPLY)[0]


def waits(browser: Browser, server: Server, workload: Workload, instruction: str) -> Iterator[Wait]:
    """In a browser with an empty cache, which opens each page for the first time."""
    with _tab(browser) as page:
        for visit in ("First visit", "Next visit"):
            yield from _visit(page, server, visit)
        yield from _chat(page, instruction)
        for entry in (*PAGES[1:], PAGES[0]):
            link = page.get_by_test_id("stSidebar").get_by_role("link", name=entry.title)
            drawn = f"{USABLE} {DRAWN.get(entry.name, '.st-key-heading')}"
            yield f"Open {entry.title}", _timed(page, link.click, drawn, title=entry.title)[0]
            if use := USES.get(entry.name):
                yield from use(page, workload)


@contextmanager
def _tab(browser: Browser) -> Iterator[Page]:
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        context.set_default_timeout(60_000)
        context.add_init_script(FROM_LOADING)
        yield context.new_page()


def _visit(page: Page, server: Server, name: str, already: float = 0.0) -> Iterator[Wait]:
    page.goto(server.url(scene=SCENE))
    for mark, seconds in zip(("the message box", "the drawn scene"), page.evaluate(TIMES), strict=True):
        yield f"{name}, to {mark}", already + seconds
    settled(page)


def _timed(page: Page, act: Callable[[], object], *selectors: str, title: str = "") -> list[float]:
    page.evaluate(FROM_PRESSING, [selectors, title])
    act()
    seconds: list[float] = page.evaluate(TIMES)
    settled(page)
    return seconds


def _chat(page: Page, instruction: str) -> Iterator[Wait]:
    earlier = page.get_by_role("button", name="Earlier chats")
    yield "List earlier chats", _timed(page, earlier.click, EARLIER_CHAT)[0]
    page.keyboard.press("Escape")
    page.wait_for_selector(EARLIER_CHAT, state="hidden")
    settled(page)
    page.locator(CHAT_INPUT).fill(instruction)
    marks = {
        "first agent event": ".ft-trace",
        "reply": REPLY,
        "drawn route": f"{CHART}[aria-label*=route]",
    }
    seconds = _timed(page, partial(page.keyboard.press, "Enter"), *marks.values())
    yield from zip((f"A message, to the {name}" for name in marks), seconds, strict=True)


def _audit(page: Page, _workload: Workload) -> Iterator[Wait]:
    page.evaluate("window.times = seen('.ft-graph canvas').then(end => (end - pressedAt) / 1000); null")
    yield "Open Plan, to its rehearsal's tree", page.evaluate(TIMES)
    settled(page)
    yield "One frame of scrubbing", page.evaluate(SCRUB)


def _search(page: Page, _workload: Workload) -> Iterator[Wait]:
    if (again := page.get_by_role("button", name="New search")).count():
        again.click()
    page.get_by_placeholder("keys").fill(TARGET)
    page.keyboard.press("Enter")
    settled(page)
    approve = page.get_by_role("button", name="Approve the search")
    yield "Approve a search, to its belief map", _timed(page, approve.click, f".st-key-belief-map {CHART}")[0]
    page.locator(".st-key-stop-search button").click()
    again.wait_for()


def _find(page: Page, workload: Workload) -> Iterator[Wait]:
    page.get_by_placeholder("Find an object").fill(max(workload.scene.by_category.items(), key=lambda c: len(c[1]))[0])
    yield "Find in Scene", _timed(page, partial(page.keyboard.press, "Enter"), f"{CHART}[aria-label*=highlighted]")[0]


def _import(page: Page, workload: Workload) -> Iterator[Wait]:
    choose = partial(page.locator("input[type=file]").set_input_files, workload.file("yaml"))
    yield "Upload YAML, to its preview", _timed(page, choose, f"{USABLE} .st-key-import-map {CHART}")[0]


USES: dict[str, Callable[[Page, Workload], Iterator[Wait]]] = {
    "audit": _audit,
    "search": _search,
    "scene": _find,
    "import_scene": _import,
}
