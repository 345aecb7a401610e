"""The console as an operator uses it, in Chromium."""

import re

from msgspec.structs import replace
from playwright.sync_api import expect

from backend.formats.reading import read_scene
from backend.messages.reply import Kind
from backend.service import chat, conversations, rules
from backend.world.generator import generate
from benchmarks.browser import say, settled
from tests.browser import MARKUP
from tests.cottage import FILE

CHICKEN = (
    "Cook the chicken from the refrigerator in the kitchen on Floor B in the oven, then serve it on the island table"
)
COTTAGE = read_scene(FILE).scene
VIEWER = ".st-key-plan-viewer"
STAGE = f"{VIEWER} .ft-stage[data-drawn]"
ROUTE = '.ft-chart[aria-label*="route"]'


def review(page):
    page.get_by_role("link", name="Review the plan").click()
    page.locator(STAGE).wait_for()
    settled(page)


def edit(page, menu, option):
    settled(page)
    page.get_by_role("button", name=menu).first.click()
    page.get_by_role("menuitem", name=option).click()


def steps(page):
    return page.locator(".ft-step-text")


def test_the_chicken_is_planned_drawn_and_kept_across_a_restart(page, own_server):
    page.goto(own_server.url())
    page.get_by_role("button", name=CHICKEN).click()
    agents = ["Flow Orchestrator", "Scene Explorer", "Task Formalizer", "Planning Manager"]
    expect(page.locator(".ft-trace dt")).to_contain_text(agents)
    expect(page.get_by_text("embedded interpreter · 0 tokens")).to_be_visible()
    expect(page.locator(ROUTE)).to_be_visible()
    assert page.locator(ROUTE).evaluate("chart => chart._fullData.some(t => t.line?.width == 7 && t.x.length > 5)")

    review(page)
    cooking = ["Put the chicken in the oven", "Close the oven", "Switch on the oven", "Switch off the oven"]
    expect(steps(page)).to_contain_text([*cooking, "Open the oven", "Put the chicken on the island table"])
    expect(page.get_by_role("row", name="Chicken")).to_contain_text(re.compile("refrigerator.*island table"))
    page.get_by_text("PDDL: the plan").click()
    expect(page.get_by_test_id("stCode").first).to_contain_text("(power-on ")

    own_server.stop()
    own_server.start()
    page.goto(own_server.url())
    page.get_by_role("button", name="Earlier chats").click()
    page.get_by_test_id("stPopoverBody").get_by_role("button", name="Cook the chicken").click()
    expect(page.locator(".st-key-reply-1")).to_contain_text("Switch on the oven")


def test_earlier_chats_open_at_the_first_click_and_close_on_a_choice(page, server, house):
    page.goto(server.url(scene=house))
    say(page, "Where is the robot?")
    page.get_by_role("button", name="Earlier chats").click()
    page.get_by_test_id("stPopoverBody").get_by_role("button", name="Where is the robot").click()
    expect(page.get_by_test_id("stPopoverBody")).to_have_count(0)


def test_on_a_phone_the_header_covers_nothing(page, server, house):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(server.url("rules", scene=house))
    settled(page)
    bottom, top = (
        f"document.querySelector('{part}').getBoundingClientRect()" for part in ("[data-testid=stHeader]", "h1")
    )
    page.wait_for_function(f"{bottom}.bottom <= {top}.top")


def test_a_question_is_answered_by_a_click_and_the_plan_scrubbed_edited_and_reloaded(page, server, house):
    page.goto(server.url(scene=house))
    say(page, "Put the mug on the island table")
    candidates = page.locator('[class*="st-key-choice-"] button')
    expect(page.locator(".ft-chart")).to_have_attribute("aria-label", re.compile(f"{candidates.count()} highlighted"))
    candidates.filter(has_text="yellow mug").click()
    review(page)

    pick_up = page.locator(".ft-step", has_text="Pick up the yellow mug from")
    expect(page.locator(f"{STAGE} .ft-floor")).to_have_text("Floor B")
    start = page.locator(STAGE).screenshot()
    page.locator(VIEWER).get_by_role("button", name="Next step").click(click_count=2)
    expect(pick_up).to_have_attribute("aria-current", "step")
    expect(page.locator(f"{VIEWER} .ft-caption")).to_contain_text("Pick up the yellow mug")
    expect(page.locator(f"{STAGE} .ft-floor")).to_have_text("Floor C")
    assert page.locator(STAGE).screenshot() != start

    edit(page, "Use another", "The pink mug")
    expect(page.locator(".st-key-comparison")).to_contain_text("Changed from the plan before")
    expect(steps(page).filter(has_text="Pick up the pink mug")).to_contain_text("new")
    edit(page, "Avoid a place", re.compile("^The garden corridor"))
    expect(page.locator(".ft-check")).to_contain_text("garden corridor")
    expect(steps(page).filter(has_text="garden corridor")).to_have_count(0)
    expect(page.locator(".ft-marker", has_text="No-go: garden corridor")).to_have_count(1)

    edited = page.locator(".ft-step small").all_inner_texts()
    page.reload()
    expect(page.locator(".ft-step small")).to_have_text(edited)
    page.get_by_test_id("stSidebar").get_by_role("link", name="Chat").click()
    expect(page.locator('[class*="st-key-reply-"]')).to_have_count(4)


def test_scrubbing_needs_no_server(page, server, stored):
    passing = [True]

    def relay(socket):
        upstream = socket.connect_to_server()
        socket.on_message(lambda message: passing and upstream.send(message))

    conversation = conversations.start(server.service, stored(COTTAGE)).id
    chat.say(server.service, conversation, "Put the white mug on the desk")
    page.route_web_socket("**/_stcore/stream", relay)
    page.goto(server.url("audit", chat=conversation))
    page.locator(STAGE).wait_for()
    passing.clear()
    page.locator(VIEWER).get_by_role("slider", name="Position in the replay").press("End")
    expect(page.locator(f"{VIEWER} .ft-caption")).to_have_text("Put the white mug on the desk")
    expect(page.locator(f"{STAGE} .ft-floor")).to_have_text("first floor")


def test_subgoals_are_reordered_and_dropped_and_a_hopeless_edit_keeps_the_plan(page, server, stored):
    conversation = conversations.start(server.service, stored(COTTAGE)).id
    chat.say(server.service, conversation, "Put the white mug on the table and put the chicken on the desk")
    page.goto(server.url("audit", chat=conversation))
    aims = page.locator(".st-key-understood [data-testid=stMarkdown] strong")
    expect(aims).to_have_count(2)
    first, second = aims.all_inner_texts()
    edit(page, re.compile("^Edit"), "Do this later")
    expect(aims).to_have_text([second, first])
    edit(page, re.compile("^Edit"), "Leave this out")
    expect(aims).to_have_text([first])
    edit(page, "Avoid a place", re.compile("^The kitchen$"))
    expect(page.get_by_text("That edit gave no plan")).to_be_visible()
    expect(aims).to_have_text([first])


def test_a_candidate_can_be_clicked_in_the_scene(page, server, stored):
    page.goto(server.url(scene=stored(COTTAGE)))
    say(page, "Put the mug on the desk")
    second = re.search(r"(white|red) mug", page.locator(".st-key-choice-1-2").inner_text())[0]
    page.locator(".ft-chart .annotation-text-g", has_text="2").click()
    expect(page.locator(".st-key-reply-2")).to_contain_text(f"Pick up the {second}")


def test_a_standing_rule_binds_later_plans_until_it_is_removed(page, server, stored):
    name = stored(COTTAGE)
    page.goto(server.url("rules", scene=name))
    page.get_by_role("combobox", name="Never enter").fill("Kitchen")
    page.get_by_role("option", name="Kitchen", exact=True).click()
    page.get_by_role("button", name="Add rule").click()
    expect(page.get_by_text("Never enter the kitchen")).to_be_visible()

    def plan():
        conversation = conversations.start(server.service, name).id
        return chat.say(server.service, conversation, "Put the red mug on the desk").reply.kind

    assert plan() is Kind.INFEASIBLE
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_text("No rules yet")).to_be_visible()
    assert rules.rules_of(server.service, name) == []
    assert plan() is Kind.PLAN


def test_a_schematic_scene_is_filtered_clicked_and_queried(page, server, stored):
    scene = generate(0, objects=200, storeys=2)
    page.goto(server.url("scene", scene=stored(scene)))
    chart, labels = page.locator(".ft-chart[aria-label]"), page.locator(".ft-chart .annotation-text-g")
    expect(chart).to_contain_text("Schematic floor plan")
    expect(labels.filter(has_text="Floor B")).to_have_count(1)
    page.get_by_role("combobox", name="Floor").click()
    page.get_by_role("option", name="Floor A").click()
    expect(labels.filter(has_text="Floor B")).to_have_count(0)

    pin = labels.filter(has_text="robot").bounding_box()
    page.mouse.move(pin["x"] + pin["width"] / 2, pin["y"] + pin["height"] / 2 + 22, steps=3)  # the foot of its stalk
    expect(chart.locator(".hovertext")).to_have_text("Robot")
    page.mouse.down()
    page.mouse.up()
    expect(page.get_by_role("row", name="Holds")).to_contain_text("nothing")
    page.locator(".ft-graph canvas").wait_for()
    dashes = page.locator(".ft-graph").evaluate("graph => graph.network.body.data.edges.map(edge => edge.dashes)")
    assert set(dashes) == {True, False}

    page.get_by_text("Query with SPARQL").click()
    page.get_by_role("textbox", name="Query").fill("SELECT ?room { ?room a :Space }")
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_text(f"{len(scene.spaces)} rows")).to_be_visible()
    page.get_by_role("textbox", name="Query").fill("DELETE WHERE { ?s ?p ?o }")
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_test_id("stAlertContentError")).to_be_visible()


def test_a_message_that_is_too_long_is_refused_and_the_chat_goes_on(page, server, stored):
    page.goto(server.url(scene=stored(COTTAGE), chat="no such chat"))
    settled(page)
    page.get_by_test_id("stChatInputTextArea").fill("go " * 1000)
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("stAlertContentError")).to_contain_text("the limit is 2,000")
    say(page, "Where is the sofa?")
    expect(page.locator(".st-key-reply-1")).to_contain_text("living room")


def test_markup_stays_text_everywhere(page, server, stored):
    label = f"{MARKUP} http://localhost/leak.png www.leak.png a@leak.png -> :streamlit: :material/home: `x` &amp;"
    things = [replace(COTTAGE.things[id], label=f"{label} {id}", description=label) for id in ("red_mug", "desk")]
    spaces = COTTAGE.spaces | {"bedroom": replace(COTTAGE.spaces["bedroom"], label=label)}
    name = stored(replace(COTTAGE.updated(things=things), spaces=spaces, description=label, suggestions=(label,)))
    main = page.get_by_test_id("stMain")

    def shows_it(where):
        expect(where.first).to_contain_text(label, ignore_case=True)
        assert main.locator("img, b, .katex, a[href*=leak]").count() == 0
        assert page.evaluate("window.leak") is None

    page.goto(server.url(scene=name))
    shows_it(page.locator(".st-key-try-0"))
    shows_it(page.locator(".ft-chart"))
    say(page, label)
    shows_it(page.locator('[class*="st-key-said-"]'))
    say(page, "Put the mug on the desk")
    shows_it(page.locator('[class*="st-key-choice-"]', has_text="red_mug"))
    page.locator('[class*="st-key-choice-"]', has_text="red_mug").get_by_role("button").click()
    shows_it(page.locator(".st-key-reply-3"))
    shows_it(page.locator(".st-key-log .ft-trace").last)

    review(page)
    for part in (".st-key-understood", ".ft-steps", ".ft-overlay", ".st-key-differences"):
        shows_it(page.locator(part))

    page.get_by_test_id("stSidebar").get_by_role("link", name="Scene").click()
    page.get_by_placeholder("Find an object").fill("red_mug")
    page.keyboard.press("Enter")
    shows_it(page.get_by_role("row", name="Description"))
    page.locator(".ft-graph canvas").wait_for()
    page.wait_for_function("() => !document.querySelector('.ft-graph').network.physics.options.enabled")
    spot = page.locator(".ft-graph").evaluate("({network}) => network.canvasToDOM(network.getPosition('red_mug'))")
    page.locator(".ft-graph").hover(position=spot)
    shows_it(page.locator(".vis-tooltip"))
