"""How long an operator waits in the console, timed inside Chromium against the real server."""

import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from unittest.mock import patch

from playwright.sync_api import Browser, Page

from backend.messages.scene import Affordance
from backend.service import chat, conversations, scenes
from backend.service.core import Service
from backend.service.worlds import OpenScene
from backend.world.generator import generate
from backend.world.naming import Names
from benchmarks import report
from benchmarks.browser import Server, chromium, settled

SIZES = (1_200, 12_000)
CHART = ".ft-chart[aria-label]"
DRAWN = {
    "Plan": ".st-key-plan-viewer .ft-stage[data-drawn]",
    "Scene": f".st-key-scene-graph {CHART}",
    "Chat": f".st-key-chat-scene {CHART}",
}
# Seconds from the next key or click until the frame in which each selector first matches.
STOPWATCH = """selectors => {
  const pressed = new Promise(resolve => {
    for (const type of ["keydown", "pointerdown"]) addEventListener(type, event => resolve(event.timeStamp), true);
  });
  const seen = selector => new Promise(function look(resolve) {
    if (document.querySelector(selector)) resolve(performance.now());
    else requestAnimationFrame(() => look(resolve));
  });
  window.times = pressed.then(start => Promise.all(selectors.map(async s => (await seen(s) - start) / 1000)));
}"""
SCRUB = """async () => {
  const slider = document.querySelector(".ft-controls input"), start = performance.now(), moves = 30;
  for (let move = 1; move <= moves; move++) {
    slider.value = slider.max * move / moves;
    slider.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
  }
  return (performance.now() - start) / moves / 1000;
}"""


def main() -> None:
    arguments = report.parser(__doc__)
    arguments.add_argument("--repeats", type=int, default=5, help="instructions for each building (default: 5)")
    arguments.add_argument("--pause", type=float, default=40, help="seconds for the server to load its word model")
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        with patch.dict("os.environ", FORETHOUGHT_HOME=folder), Service.open() as service:
            stored = {size: scenes.store(service, str(size), generate(options.seed, objects=size)) for size in SIZES}
            said = {
                size: [*islice(_instructions(service, stored[size], options.seed), options.repeats)] for size in SIZES
            }
        started = time.perf_counter()
        with Server(Path(folder)) as server:
            start_up = time.perf_counter() - started
            time.sleep(options.pause)
            times = {size: _session(browser, server.url(scene=str(size)), said[size]) for size in SIZES}
    medians = {size: {name: statistics.median(each) for name, each in taken.items()} for size, taken in times.items()}
    report.table(
        ("Seconds", *(f"{kind} at {size:,}" for size in SIZES for kind in ("median", "worst"))),
        (
            (name, *(f for size in SIZES for f in (medians[size][name], max(times[size][name]))))
            for name in times[SIZES[0]]
        ),
    )
    report.figures({"start_up_s": start_up, **{str(size): taken for size, taken in medians.items()}})


def _instructions(service: Service, opened: OpenScene, seed: int) -> Iterator[str]:
    """Only those that get a plan, as a question leaves no route to wait for."""
    scene, chance, names = opened.scene, random.Random(seed), Names(opened.scene)
    loads = [id for id, thing in scene.things.items() if Affordance.UNIMANUAL in thing.affordances]
    tables = [id for id, thing in scene.things.items() if thing.category.endswith(("table", "desk"))]
    for _ in range(1000):
        words = f"Put {names.full(chance.choice(loads))} on {names.full(chance.choice(tables))}"
        reply = chat.say(service, conversations.start(service, opened.name).id, words).reply
        if reply and reply.plan and reply.plan.steps:
            yield words


def _session(browser: Browser, url: str, instructions: list[str]) -> dict[str, list[float]]:
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        context.set_default_timeout(120_000)
        page = context.new_page()
        page.goto(url)
        page.wait_for_selector(CHART)
        times = {"first_visit": [page.evaluate("performance.now() / 1000")]}
        for instruction in instructions:
            for name, seconds in _round(page, instruction):
                times.setdefault(name, []).append(seconds)
        return times


def _round(page: Page, instruction: str) -> Iterator[tuple[str, float]]:
    page.get_by_role("button", name="New chat").click()
    page.wait_for_selector(f"{CHART}:not([aria-label*=route])")
    settled(page)
    page.get_by_test_id("stChatInputTextArea").fill(instruction)
    page.evaluate(STOPWATCH, [".ft-trace", '[class*="st-key-reply-"]', f"{CHART}[aria-label*=route]"])
    page.keyboard.press("Enter")
    page.wait_for_selector(f"{CHART}[aria-label*=route]")
    yield from zip(("first_event", "reply", "drawn_plan"), page.evaluate("times"), strict=True)
    for title, drawn in DRAWN.items():
        settled(page)
        page.evaluate(STOPWATCH, [drawn])
        page.get_by_test_id("stSidebar").get_by_role("link", name=title).click()
        yield f"{title.lower()}_page", page.evaluate("times")[0]
        if title == "Plan":
            yield "scrub_frame", page.evaluate(SCRUB)
        if title == "Scene":
            page.get_by_placeholder("Find an object").fill("mug")
            page.evaluate(STOPWATCH, [f"{CHART}[aria-label*=highlighted]"])
            page.keyboard.press("Enter")
            yield "search", page.evaluate("times")[0]


if __name__ == "__main__":
    main()
