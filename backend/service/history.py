"""A building's history: searched, added to by hand-over notes, and written out as a report."""

from collections.abc import Sequence
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from msgspec import Struct

from backend.messages.access import Role
from backend.messages.errors import InputError
from backend.messages.history import Entry, Happening
from backend.messages.records import PlanRecord
from backend.planning.explain import say
from backend.service import runs, scenes
from backend.service.core import Service
from backend.settings import ROOT
from backend.storage import conversations
from backend.storage import history as stored
from backend.storage.schema import now
from backend.world.naming import Names

MAX_NOTE = 2000
MAX_WORDS = 20
_DECISIONS = (Happening.APPROVED, Happening.OVERRODE, Happening.REJECTED)


class Account(Struct, frozen=True):
    """A plan, and what became of each of its steps."""

    plan: PlanRecord
    decisions: list[Entry]
    steps: tuple[tuple[str, str], ...]  # in words, with its outcome


def search(service: Service, scene: str, words: str = "", before: int | None = None, limit: int = 100) -> list[Entry]:
    """The newest entries that hold every word."""
    with service.database.read() as connection:
        return stored.search(connection, scene, words.split()[:MAX_WORDS], before, limit)


def of_plan(service: Service, plan_id: str) -> list[Entry]:
    with service.database.read() as connection:
        return stored.of_plan(connection, plan_id)


def note(service: Service, scene: str) -> Entry | None:
    """The hand-over note that stands."""
    with service.database.read() as connection:
        latest = stored.latest(connection, scene, Happening.NOTED)
    return latest if latest and latest.text else None


def leave_note(service: Service, scene: str, text: str) -> None:
    """Replace the hand-over note; an empty one clears it. Earlier ones stay in the history."""
    service.require(Role.OPERATOR)
    if len(text) > MAX_NOTE:
        raise InputError(f"The note has {len(text):,} characters and the limit is {MAX_NOTE:,}.")
    with service.database.write() as connection:
        stored.append(connection, scene, service.actor.name, Happening.NOTED, text.strip())


def account(service: Service, plan: PlanRecord) -> Account:
    names = Names(scenes.scene_at(service, plan.scene, plan.revision))
    run = next((run for run in runs.of_plan(service, plan.id) if not run.on_copy), None)
    outcomes = {dispatch.number: str(dispatch.status) for dispatch in runs.dispatches(service, run.id)} if run else {}
    decisions = [entry for entry in of_plan(service, plan.id) if entry.what in _DECISIONS]
    steps = enumerate(plan.plan.steps, 1)
    return Account(
        plan, decisions, tuple((say(names, step), outcomes.get(number, "not sent")) for number, step in steps)
    )


def report(service: Service, scene: str, entries: Sequence[Entry], subject: str = "") -> str:
    """One HTML page that needs no other file: the entries, and each plan that they show as approved or rejected."""
    entries = sorted(entries, key=lambda entry: entry.id)
    decided = {e.plan_id for e in entries if e.plan_id and e.what is not Happening.PLANNED}
    with service.database.read() as connection:
        plans = conversations.plans_among(connection, decided)
    accounts = [account(service, plan) for plan in plans]
    return _template().render(
        scene=scene, subject=subject, entries=entries, accounts=accounts, by=service.actor.name, at=now()
    )


@cache
def _template() -> Template:
    loader = FileSystemLoader(ROOT / "frontend_assets")
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined).get_template("report.html.jinja")
