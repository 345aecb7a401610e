"""Everything in a building that waits for a person."""

from msgspec import Struct

from backend.messages.records import PlanRecord
from backend.messages.run import Run, RunStatus
from backend.messages.search import SEARCH
from backend.service import runs, scenes
from backend.service.core import Service
from backend.storage import conversations
from backend.storage.schema import now

PLANS_SHOWN = 10


class Call(Struct, frozen=True):
    run: Run
    text: str


def calls_for_help(service: Service) -> list[Call]:
    """In every building. A trial on a copy calls nobody."""
    return [Call(run, text) for run in runs.unsettled(service) if not run.on_copy and (text := _need(service, run))]


def awaiting_approval(service: Service, scene: str) -> tuple[list[PlanRecord], list[PlanRecord]]:
    """The newest pending plans that have steps: those that could run now, and those made before the last change."""
    revision = scenes.open_scene(service, scene).revision
    with service.database.read() as connection:
        pending = [plan for plan in conversations.pending_plans(connection, scene, PLANS_SHOWN) if plan.plan.steps]
    return [p for p in pending if p.revision == revision], [p for p in pending if p.revision != revision]


def _need(service: Service, run: Run) -> str | None:
    silence = service.settings.heartbeat_seconds
    match run.status:
        case RunStatus.READY if run.awaits_robot and (now() - run.heard_at).total_seconds() > silence:
            return "It has not asked for its next step. Is it connected?"
        case RunStatus.SENT if run.kind == SEARCH and _has_a_candidate(service, run):
            return "It has stopped at what may be the find, and asks whether that is it."
        case RunStatus.WITH_PERSON:
            return f"It waits for a person to do this: {runs.next_step(service, run)}."
        case RunStatus.WAITING if run.wait_until is None:
            return f"It waits for word that “{run.note}” is done."
        case RunStatus.UNKNOWN if run.holds_robot:
            return "Someone must confirm where it is and what it holds."
        case RunStatus.FAILED:
            return run.note
        case RunStatus.CANCELLED | RunStatus.UNKNOWN:
            return "Its last run stopped part of the way."
    return None


def _has_a_candidate(service: Service, run: Run) -> bool:
    from backend.service import searches  # brings in NumPy, which a page without a search does not need

    return searches.get(service, run.id).candidate is not None
