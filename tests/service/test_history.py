from html.parser import HTMLParser

from backend.messages.history import Happening
from backend.messages.memory import Word
from backend.messages.robot import Result
from backend.service import approval, history, memory
from tests.browser import MARKUP
from tests.cottage import SIMULATED


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


def test_the_record_says_who_asked_who_approved_and_what_happened(service, cottage):
    plan = cottage.offer(said="Bring the white mug")
    approval.approve(service.acting_as("Ben"), plan.id, plan.plan.digest, SIMULATED)
    cottage.work()
    entries = history.search(service, cottage.name)[::-1]
    steps = [Happening.SENT, Happening.DONE] * len(plan.plan.steps)
    assert [e.what for e in entries] == [
        Happening.ASKED,
        Happening.PLANNED,
        Happening.APPROVED,
        *steps,
        Happening.FINISHED,
    ]
    assert (entries[0].who, entries[0].text) == (service.actor.name, "Bring the white mug")
    assert history.search(service, cottage.name, "ben APPROVED") == [entries[2]]
    assert history.search(service, cottage.name, before=entries[1].id) == [entries[0]]


def test_the_report_stands_alone_and_keeps_text_as_text(service, cottage):
    cottage.edit("white_mug", label=MARKUP)
    cottage.approve(cottage.offer(said=MARKUP))
    cottage.report(cottage.work(until="pick"), Result.FAILED, detail=MARKUP)
    page = Page(history.report(service, cottage.name, history.search(service, cottage.name), MARKUP))
    assert not page.tags & {"img", "b", "script", "link", "iframe"}
    assert not page.attributes & {"src", "href", "onerror"}
    assert f"“{MARKUP}”" in page.text
    assert all(outcome in page.text for outcome in ("done", "failed", "not sent"))


def test_a_new_note_replaces_the_old_which_stays_in_the_record(service, cottage):
    history.leave_note(service, cottage.name, "The kitchen door sticks")
    assert history.note(service, cottage.name).text == "The kitchen door sticks"
    history.leave_note(service, cottage.name, "")
    assert history.note(service, cottage.name) is None
    assert history.search(service, cottage.name, "sticks")


def test_teaching_leaves_the_note(service, cottage):
    history.leave_note(service, cottage.name, "The kitchen door sticks")
    memory.teach(service, cottage.name, Word("slurper", "mug"))
    assert history.note(service, cottage.name).text == "The kitchen door sticks"
    assert history.search(service, cottage.name, "slurper")
