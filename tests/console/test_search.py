from playwright.sync_api import expect

from backend.messages.run import PLAN, RunStatus
from backend.messages.search import SearchRequest
from backend.service import robots, runs, scenes, searches, searching, steering
from benchmarks.browser import say, settled
from tests.browser import MARKUP
from tests.navigation.bungalow import bungalow, look_at
from tests.waiting import until


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_keys_that_are_not_on_the_map_are_found_confirmed_and_delivered(server, page):
    service = server.service
    scenes.store(service, "keyless", bungalow())
    page.goto(server.url(scene="keyless", operator="Ann"))
    say(page, "bring me my keys")
    page.get_by_text("Rooms, time and robot").click()
    for label, value in (("Times as fast as life", "1000"), ("Seed", "3")):
        page.get_by_label(label).fill(value)
        page.keyboard.press("Enter")
        settled(page)
    press(page, "Approve the search")
    (search,) = until(lambda: searches.recent(service, "keyless"))
    while (candidate := until(lambda: searches.get(service, search.id).candidate)).truth != "keys":
        steering.refuse(service, search.id, candidate.object)
    expect(page.get_by_text("What is really there: keys")).to_be_visible()
    assert "keys" not in scenes.open_scene(service, "keyless").scene.by_category
    press(page, "Yes, that is it")
    press(page, "Go on in the chat")
    expect(page.get_by_text("Where are you?")).to_be_visible()
    say(page, "in the hallway")
    page.goto(page.url.replace("/?", "/audit?"))
    press(page, "Approve")
    until(lambda: any(run.kind == PLAN and run.status is RunStatus.FINISHED for run in runs.recent(service, "keyless")))
    scene = scenes.open_scene(service, "keyless").scene
    (keys,) = scene.by_category["keys"]
    assert (scene.things[keys].owner, scene.place_of(keys)) == ("Ann", "hall")


def test_the_operator_inspects_corrects_hints_scrubs_and_stops(server, page):
    service, times = server.service, iter(range(0, 10_000, 5))
    scenes.store(service, "steered", bungalow())
    robot = robots.add(service, "steered", "Tiago")
    page.goto(server.url("search", scene="steered"))
    expect(page.get_by_label("What should the robot look for?")).to_be_visible()
    search = searching.approve(service, "steered", SearchRequest("keys", minutes=120))

    def report(*labels, angle=0):
        return searching.observe(service, robot, search.id, look_at((5, 2, 0.5), angle, *labels, time=next(times)))

    def alive_until(condition):
        until(lambda: searching.beat(service, search.id) and (page.wait_for_timeout(200) or condition()))

    def shows(text):
        alive_until(page.get_by_text(text).first.is_visible)

    report("toilet")
    report(MARKUP[:100], angle=90)
    page.goto(server.url("search", scene="steered"))
    alive_until(page.locator(".point.plotly-customdata").is_visible)
    # The map may still be settling into its column, so the click is repeated until it takes.
    vetoed = page.get_by_text("toilet, in the kitchen")
    alive_until(lambda: vetoed.is_visible() or page.locator(".point.plotly-customdata").click(force=True, delay=100))
    page.get_by_placeholder("It is really a…").fill("stool")
    press(page, "Correct")
    alive_until(lambda: not page.get_by_placeholder("It is really a…").input_value())
    page.get_by_placeholder("Try the bedroom").fill("try the nursery")
    press(page, "Hint")
    shows("Your hint: the nursery.")
    assert report().why == "Looking round the nursery"
    shows("corrected by the operator")
    page.get_by_role("tab", name="Sampled worlds").click()
    shows("World 3")
    page.locator(".st-key-stop-search button").click()
    shows("Cancel requested")
    report()
    expect(page.get_by_text("The search was stopped.")).to_be_visible()
    page.get_by_role("slider").press("Home")
    expect(page.get_by_text("0:00 of 120 min")).to_be_visible()
    assert searches.belief(service, search.id).objects[0].votes == (("stool", 1.0),)
