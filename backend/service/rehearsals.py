"""Rehearsals of plans, in worker processes, and what they mean for approval."""

from collections.abc import Callable
from enum import StrEnum

from msgspec import Struct, json
from msgspec.structs import replace

from backend.jobs.interface import JobFailed, Report
from backend.memory.banks import applied
from backend.messages.errors import Conflict, InputError
from backend.messages.history import FORETHOUGHT, Happening
from backend.messages.jobs import JobRecord, JobStatus
from backend.messages.memory import Entry
from backend.messages.records import PlanRecord, PlanStatus
from backend.messages.rehearsal import Rehearsal, Verdict
from backend.messages.reply import Assumption, Kind, Reply
from backend.messages.scene import Scene
from backend.physics.arm_models import arm_model
from backend.physics.moves import moves_of
from backend.physics.trust import can_decide, with_arm
from backend.service import conversations, jobs, precautions, scenes
from backend.service.core import Service, service_of_worker
from backend.service.model import configured
from backend.settings import Settings
from backend.storage import conversations as plans
from backend.storage import history, memory
from backend.storage import rehearsals as stored
from backend.storage.scenes import lock
from backend.world.naming import Names

KIND = "rehearsal"
SECONDS = 180.0
UNFINISHED = "The rehearsal did not finish."


class Stage(StrEnum):
    NOT_STARTED = "not started"
    RUNNING = "running"
    DONE = "done"
    CANCELLED = "cancelled"
    BROKEN = "broken"  # its worker crashed, hung or met bad input


class Status(Struct, frozen=True, omit_defaults=True):
    stage: Stage
    text: str = ""  # the progress, the summary or the error
    rehearsed: str | None = None  # the plan that the rehearsal began from
    successor: str | None = None  # the repaired plan, which is the one to approve
    blocks: bool = False


def handles_anything(plan: PlanRecord) -> bool:
    return bool(moves_of(plan.plan.steps))


def decides(service: Service, plan: PlanRecord) -> bool:
    """Whether its rehearsal counts for approval, and does not merely advise."""
    return can_decide(scenes.scene_at(service, plan.scene, plan.revision), plan.plan)


def status(service: Service, plan: PlanRecord) -> Status:
    job = jobs.latest(service, KIND, plan.id)  # first, since a job that has ended has stored its finding
    with service.database.read() as connection:
        if finding := stored.finding(connection, plan.id):
            return Status(Stage.DONE, finding.summary, finding.plan_id, finding.successor, finding.blocks)
    return _status_of(job) if job else Status(Stage.NOT_STARTED, "The plan has not been rehearsed.")


def _status_of(job: JobRecord) -> Status:
    if job.status is JobStatus.RUNNING:
        progress = json.decode(job.progress, type=str) if job.progress else "Starting"
        return Status(Stage.RUNNING, "Cancelling" if job.cancel_requested else progress)
    if job.status is JobStatus.CANCELLED:
        return Status(Stage.CANCELLED, "The rehearsal was cancelled.")
    return Status(Stage.BROKEN, f"{UNFINISHED} {job.error}")


def result(service: Service, rehearsed: str) -> Rehearsal:
    """By `Status.rehearsed`."""
    with service.database.read() as connection:
        return stored.get(connection, rehearsed)


def start(service: Service, plan: PlanRecord) -> Status:
    """Does nothing if the plan's rehearsal is running or done."""
    if status(service, plan).stage not in (Stage.RUNNING, Stage.DONE):
        jobs.start(service, KIND, plan.id, work, service.settings, plan.id, seconds=_limit(service.settings))
    return status(service, plan)


def cancel(service: Service, plan: PlanRecord) -> Status:
    job = jobs.latest(service, KIND, plan.id)
    if job is None or job.status is not JobStatus.RUNNING:
        raise Conflict("This plan is not being rehearsed.")
    jobs.cancel(service, job.id)
    return status(service, plan)


def objection(service: Service, plan: PlanRecord) -> str | None:
    """Why approving the plan takes an override."""
    if not decides(service, plan):
        return None
    match status(service, plan):
        case Status(Stage.DONE, summary, blocks=blocks):
            return f"The plan failed its rehearsal. {summary}" if blocks else None
        case Status(Stage.RUNNING):
            return "The plan's rehearsal is not finished."
        case Status(text=text):
            return text


def trial(service: Service, plan: PlanRecord, arm: str | None, progress: Callable[[str], None]) -> Rehearsal:
    """Rehearse a plan and wait for the result, with another arm if one is named. Nothing is kept."""
    scene = scenes.scene_at(service, plan.scene, plan.revision)
    if arm is not None:
        arm_model(arm)
        scene = with_arm(scene, arm)
    known = precautions.experience(service, plan, scene)
    job = service.executor.submit(_rehearse, service.settings, scene, plan, known, seconds=_limit(service.settings))
    while not job.wait(0.1):
        progress(job.progress or "Starting")
    try:
        return job.result()
    except JobFailed as error:
        raise InputError(f"{UNFINISHED} {error}") from None


def _limit(settings: Settings) -> float:
    """Waiting for a vision model does not eat into the time for physics."""
    return SECONDS + (2 * settings.model_seconds if settings.model and settings.model_sees else 0)


def work(report: Report, settings: Settings, plan_id: str) -> None:
    service = service_of_worker(settings)
    plan = conversations.plan(service, plan_id)
    scene = scenes.scene_at(service, plan.scene, plan.revision)
    keep(service, plan, _rehearse(report, settings, scene, plan, precautions.experience(service, plan, scene)))


def _rehearse(report: Report, settings: Settings, scene: Scene, plan: PlanRecord, known: list[Entry]) -> Rehearsal:
    from backend.physics.advice import VisionAdviser  # only workers load the physics engine
    from backend.physics.rehearsal import rehearse

    model = configured(settings) if settings.model_sees else None
    adviser = VisionAdviser(model, plan.assumptions) if model else None
    return rehearse(scene, plan.plan, plan.assumptions, report=report, adviser=adviser, entries=known)


def keep(service: Service, plan: PlanRecord, rehearsal: Rehearsal) -> None:
    """Store a rehearsal. A repair is offered in the plan's place, if the plan still waits for a decision."""
    names = Names(scenes.scene_at(service, plan.scene, plan.revision))
    with service.database.write() as connection:
        lock(connection, plan.scene)
        if stored.finding(connection, plan.id):
            return
        text = f"{rehearsal.verdict.capitalize()}{', illustrative' * rehearsal.illustrative}. {rehearsal.summary}"
        history.append(connection, plan.scene, FORETHOUGHT, Happening.REHEARSED, text, plan.id)
        memory.count_help(connection, applied(rehearsal.recalled))
        successor = None
        if rehearsal.verdict is Verdict.REPAIRED and plans.get_plan(connection, plan.id).status is PlanStatus.PENDING:
            assumptions = tuple(_after(assumption, rehearsal, names) for assumption in plan.assumptions)
            words = f"I rehearsed the plan and repaired it. {rehearsal.summary}"
            reply = Reply(
                Kind.PLAN, words, rehearsal.plan, assumptions, recalled=rehearsal.recalled, tokens=rehearsal.tokens
            )
            turn = conversations.begin_turn(connection, plan.conversation, FORETHOUGHT, "")
            turn = replace(turn, reply=reply, revision=plan.revision)
            successor = conversations.complete_turn(connection, turn, plan.instruction, plan, derived=True).plan_id
        stored.add(connection, stored.Finding(plan.id, successor, rehearsal.blocks, rehearsal.summary), rehearsal)


def _after(assumption: Assumption, rehearsal: Rehearsal, names: Names) -> Assumption:
    """An open choice as the repair made it."""
    for old, new in rehearsal.swaps:
        if assumption.chosen == old and new in assumption.alternatives:
            others = (*(other for other in assumption.alternatives if other != new), old)
            assumption = Assumption(f"I took {names.of(new)}, since {names.of(old)} failed in rehearsal.", new, others)
    return assumption
