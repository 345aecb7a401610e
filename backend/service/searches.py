"""Searches as they are offered and as they are kept."""

from typing import NamedTuple

from msgspec import ValidationError, convert, to_builtins
from msgspec.structs import replace
from sqlalchemy import Connection

from backend.execution.runner import Runner
from backend.memory.calibration import diverse, is_general
from backend.messages.belief import Belief
from backend.messages.errors import InputError
from backend.messages.evidence import Memory
from backend.messages.goal import Goal
from backend.messages.observation import Observation
from backend.messages.reply import Missing
from backend.messages.robot import RobotRecord, Skill
from backend.messages.run import Run, RunStatus
from backend.messages.scene import PortalKind
from backend.messages.search import Saw, Search, SearchRequest, SearchStatus
from backend.navigation.model_sense import ModelSense
from backend.navigation.parameters import adjusted
from backend.navigation.priors import priors
from backend.navigation.scope import Scope, scope
from backend.navigation.sense import CommonSense, EmbeddedSense
from backend.planning.audit import no_go
from backend.service import robots, rules, scenes
from backend.service.core import Service
from backend.service.model import configured
from backend.service.worlds import OpenScene
from backend.storage import evidence, memory
from backend.storage import runs as stored_runs
from backend.storage import searches as stored


class Offer(NamedTuple):
    robot: RobotRecord
    scope: Scope
    no_go: frozenset[str]


def offer(service: Service, scene: str, robot: str | None = None) -> Offer:
    """Where this robot, or else the building's default one, could search now."""
    opened = scenes.open_scene(service, scene)
    record = robots.get(service, scene, robot) if robot else robots.robots_of(service, scene)[0]
    barred = forbidden(service, opened)
    if Skill.STAIRS not in record.profile.skills:
        barred |= {portal.id for portal in opened.scene.portals.values() if portal.kind is PortalKind.STAIRS}
    return Offer(record, scope(opened.scene, barred), barred)


def forbidden(service: Service, opened: OpenScene) -> frozenset[str]:
    return no_go(opened.scene, Goal((), rules.in_force(service, opened)))


def request_for(missing: Missing, operator: str) -> SearchRequest:
    is_own = "my" in missing.phrase.lower().split()
    return SearchRequest(
        priors().label(missing.category, ""), expected=missing.spaces, owner=operator if is_own else ""
    )


def valid(request: SearchRequest) -> SearchRequest:
    """The limits on its fields hold for one that was built in code, too."""
    try:
        return convert(to_builtins(request), SearchRequest)
    except ValidationError as error:
        raise InputError(f"The search cannot be used: {error}.") from None


def banks(service: Service, request: SearchRequest, *, simulated: bool, scene: str | None = None) -> tuple[Memory, ...]:
    """The entries of the target's two banks, after diversity pruning. Other buildings count once they are varied."""
    weights = adjusted(request.settings).weights
    with service.database.read() as connection:
        memories = evidence.of_category(connection, request.target, simulated=simulated)
        if scene is not None and not is_general(memories, weights):
            memories = evidence.of_category(connection, request.target, simulated=simulated, scene=scene)
    return tuple(m for truth in (True, False) for m in diverse([m for m in memories if m.is_true == truth], weights))


def common_sense(service: Service) -> CommonSense:
    model = configured(service.settings)
    return ModelSense(model) if model else EmbeddedSense()


def get(service: Service, search: str) -> Search:
    with service.database.read() as connection:
        return as_known(stored.get(connection, search), stored_runs.get(connection, search))


def recent(service: Service, scene: str, conversation: str | None = None, limit: int = 20) -> list[Search]:
    with service.database.read() as connection:
        found = stored.recent(connection, scene, conversation, limit)
        return [as_known(search, stored_runs.get(connection, search.id)) for search in found]


def belief_count(service: Service, search: str) -> int:
    with service.database.read() as connection:
        return stored.belief_count(connection, stored.get(connection, search).id)


def belief(service: Service, search: str, number: int | None = None) -> Belief:
    """Numbered from 1; the latest by default."""
    number = belief_count(service, search) if number is None else number
    with service.database.read() as connection:
        return stored.belief(connection, search, number)


def observations(service: Service, search: str) -> list[Observation]:
    with service.database.read() as connection:
        inputs = stored.inputs_after(connection, stored.get(connection, search).id, 0)
    return [each.observation for each in inputs if isinstance(each, Saw)]


def finish(runner: Runner, search: Search, status: SearchStatus, summary: str, who: str) -> None:
    """Tell the world model where the robot has got to, and free it."""
    robot = runner.scene.robot
    place = search.place if search.place in runner.scene.spaces else robot.place
    moved = runner.scene.updated(robot=replace(robot, place=place, near=frozenset(), pose=None))
    runner.tell(moved, f"{runner.run.robot} searched for the {search.request.target}", runner.run.robot)
    _count_help(runner.connection, search.id)
    runner.end(RunStatus.CANCELLED if status is SearchStatus.STOPPED else RunStatus.FINISHED, summary, who)
    outcome = {"status": status, "summary": summary, "place": place, "thing": search.thing, "candidate": None}
    stored.update(runner.connection, search.id, **outcome)


def _count_help(connection: Connection, search: str) -> None:
    """For the remembered finds that bore on the last belief map."""
    if count := stored.belief_count(connection, search):
        judgements = stored.belief(connection, search, count).judgements
        memory.count_help(connection, {recall.memory for judgement in judgements for recall in judgement.recalls})


def as_known(search: Search, run: Run) -> Search:
    """A run can end without its search's knowing: it was cancelled before it began, or the robot fell silent."""
    if search.status.is_live and run.status.has_ended:
        return replace(search, status=SearchStatus.STOPPED, candidate=None, summary=run.note)
    return search
