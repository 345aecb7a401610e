"""A viewer is offered nothing that the service would refuse."""

from playwright.sync_api import expect

from app.console.navigation import PAGES
from backend.execution.robot import ABLE
from backend.messages.access import Role
from backend.messages.memory import Name
from backend.messages.robot import Result
from backend.messages.search import SearchRequest
from backend.service import accounts, chat, conversations, memory, queue, robots, rules, searching
from benchmarks.browser import settled
from tests.cottage import Cottage

FOR_READING = {"Earlier chats", "Earlier searches", "Export", "Report", "Replay", "Review", "Open", "Show me", "Live"}
LABELS = "all => all.filter(each => each.checkVisibility()).map(each => each.querySelector('p')?.innerText)"
BUTTONS = '[data-testid="stMain"] :is([data-testid$="Button"], [data-testid="stPopover"]) button'


def offered(page, address):
    page.goto(address)
    settled(page)
    page.wait_for_load_state("networkidle")  # each kind of widget is a script of its own
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)
    return set(filter(None, page.locator(BUTTONS).evaluate_all(LABELS))) - FOR_READING


def busy_day(service):
    """Addresses of pages that have something for an operator to do."""
    stopped, searched = Cottage(service, "stopped"), Cottage(service, "searched")
    for cottage in (stopped, searched):
        robots.add(service, cottage.name, "Tiago", ABLE)
    rules.never_enter(service, "stopped", "bedroom")
    memory.teach(service, "stopped", Name("the doohickey", ("bowl",)))
    stale = stopped.offer()
    stopped.approve(failing := stopped.offer())
    stopped.report(stopped.work(until="pick"), Result.FAILED)
    queue.add(service, "stopped", "Put the bowl on the table")
    searching.approve(service, "searched", SearchRequest("keys"))
    yield from ((entry.name if entry is not PAGES[0] else "", {"scene": "stopped"}) for entry in PAGES)
    yield from (("audit", {"chat": plan.conversation}) for plan in (stale, failing))
    yield from ((name, {"scene": "searched"}) for name in ("search", "overview"))
    for said in ("Put the mug on the table", "Fetch my keys", "The bowl is on the sofa now"):
        yield "", {"chat": chat.say(service, conversations.start(service, "stopped").id, said).conversation}


def test_no_page_offers_a_viewer_an_action(team, page):
    addresses = [team.url(name, **parameters) for name, parameters in busy_day(team.service)]
    accounts.add(team.service, "Vic", Role.VIEWER, team.password)
    page.request.post(team.url("sign-in"), form={"name": "Vic", "password": team.password}, max_redirects=0)
    assert {address: found for address in addresses if (found := offered(page, address))} == {}
    expect(page.get_by_test_id("stChatInputTextArea")).to_be_disabled()
    expect(page.get_by_role("link", name="Import")).to_have_count(0)
    page.request.post(team.url("sign-in"), form={"name": "Ann", "password": team.password}, max_redirects=0)
    assert {"Update the scene", "New chat"} <= offered(page, addresses[-1])
