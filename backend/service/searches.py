"""Searches, as operators meet them: the offer, steering, and the answer to "is this it?"."""

import re
from typing import NamedTuple

from msgspec import ValidationError, convert, to_builtins
from msgspec.structs import replace

from backend.execution.runner import Runner
from backend.formats import edits
from backend.memory.calibration import diverse
from backend.messages.belief import Belief
from backend.messages.errors import Conflict, InputError
from backend.messages.evidence import Memory
from backend.messages.geometry import Box
from backend.messages.goal import Goal
from backend.messages.history import Happening
from backend.messages.observation import Observation
from backend.messages.reply import Missing
from backend.messages.robot import RobotRecord, Skill
from backend.messages.run import Run, RunStatus
from backend.messages.scene import Placement, PortalKind, Scene
from backend.messages.search import Candidate, Corrected, Hinted, Saw, Search, SearchRequest, SearchStatus
from backend.navigation.parameters import adjusted
from backend.navigation.priors import priors
from backend.navigation.scope import Scope, listed, rooms_named, scope
from backend.planning.audit import no_go
from backend.service import chat, robots, rules, runs, scenes
from backend.service.core import Service
from backend.service.worlds import OpenScene
from backend.storage import evidence
from backend.storage import runs as stored_runs
from backend.storage import searches as stored
from backend.world.naming import Names
from backend.world.stowing import size_of

MAX_LABEL = 100
_LEAD_IN = re.compile(r"^\s*(please\s+)?((try|check|search|look)\s+)?(in\s+)?|[\s.!]+$", re.IGNORECASE)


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
    return SearchRequest(missing.category, expected=missing.spaces, owner=operator if is_own else "")


def valid(request: SearchRequest) -> SearchRequest:
    """The limits on its fields hold for one that was built in code, too."""
    try:
        return convert(to_builtins(request), SearchRequest)
    except ValidationError as error:
        raise InputError(f"The search cannot be used: {error}.") from None


def banks(service: Service, request: SearchRequest, *, simulated: bool) -> tuple[Memory, ...]:
    """The entries of the target's two banks, after diversity pruning."""
    with service.database.read() as connection:
        memories = evidence.of_category(connection, request.target, simulated=simulated)
    weights = adjusted(request.settings).weights
    return tuple(m for truth in (True, False) for m in diverse([m for m in memories if m.is_true == truth], weights))


def get(service: Service, search: str) -> Search:
    with service.database.read() as connection:
        return _as_known(stored.get(connection, search), stored_runs.get(connection, search))


def recent(service: Service, scene: str, conversation: str | None = None, limit: int = 20) -> list[Search]:
    with service.database.read() as connection:
        found = stored.recent(connection, scene, conversation, limit)
        return [_as_known(search, stored_runs.get(connection, search.id)) for search in found]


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


def hint(service: Service, search: str, words: str) -> tuple[str, ...]:
    """Send the robot to a room next: "try the bedroom". Returns the rooms that the words name."""
    with runs.changing(service, get(service, search).id) as runner:
        spaces = _live(runner).request.spaces
        named = rooms_named(runner.scene, _LEAD_IN.sub("", words[:MAX_LABEL]))
        if not (within := tuple(space for space in named if space in spaces)):
            raise InputError(f"This search was not approved for {listed(map(Names(runner.scene).of, named))}.")
        kind = priors().kind(runner.scene.spaces[within[0]].category)
        stored.add_input(runner.connection, search, Hinted(frozenset(within), kind))
        runner.record(service.actor.name, Happening.NOTED, f"Try {listed(map(Names(runner.scene).of, within))}")
    return within


def correct(service: Service, search: str, identifier: int, label: str, seen_in: int | None = None) -> None:
    """Say what an object of belief map `seen_in`, or of the latest, really is. An empty label says "nothing"."""
    label = " ".join(label.split())
    if len(label) > MAX_LABEL or not label.isprintable():
        raise InputError(f"A label has at most {MAX_LABEL} printable characters.")
    if all(each.id != identifier for each in belief(service, search, seen_in).objects):
        raise InputError(f"The belief map has no object {identifier}.")
    with runs.changing(service, search) as runner:
        record = _live(runner)
        if record.candidate and record.candidate.object == identifier:
            if priors().label(label, record.request.target) != record.request.target:
                _refuse(service, runner, record, label)
        else:
            stored.add_input(runner.connection, search, Corrected(identifier, label))
            runner.record(service.actor.name, Happening.NOTED, f"Corrected a label to “{label or 'nothing'}”")


def refuse(service: Service, search: str, identifier: int) -> Search:
    """No, this is not it. The false-positive bank learns it, and the search goes on."""
    with runs.changing(service, get(service, search).id) as runner:
        _refuse(service, runner, _asking(runner, identifier), "")
    return get(service, search)


def confirm(service: Service, search: str, identifier: int, parent: str | None = None) -> Search:
    """Yes, this is it, and it is in or on `parent` if not where the robot thinks. Only now does it become a fact."""
    with runs.changing(service, get(service, search).id) as runner:
        record = _asking(runner, identifier)
        assert record.candidate
        if not (parent := parent or record.candidate.parent):
            raise InputError("The map is not measured, so say which room or furniture the find is in or on.")
        scene, thing = _with_find(runner.scene, record, record.candidate, parent)
        found = f"Found {Names(scene).full(thing)}."
        _remember(service, runner, record, is_true=True)
        runner.tell(scene, found, service.actor.name)
        record = replace(record, place=record.place or scene.place_of(thing), thing=thing)
        finish(runner, record, SearchStatus.FOUND, found, service.actor.name)
    if record.conversation and record.world == record.scene:
        chat.resume(service, record.conversation, found)
    return get(service, search)


def stop(service: Service, search: str) -> None:
    runs.cancel(service, get(service, search).id)


def finish(runner: Runner, search: Search, status: SearchStatus, summary: str, who: str) -> None:
    """Tell the world model where the robot has got to, and free it."""
    robot = runner.scene.robot
    place = search.place if search.place in runner.scene.spaces else robot.place
    moved = runner.scene.updated(robot=replace(robot, place=place, near=frozenset(), pose=None))
    runner.tell(moved, f"{runner.run.robot} searched for the {search.request.target}", runner.run.robot)
    runner.end(RunStatus.CANCELLED if status is SearchStatus.STOPPED else RunStatus.FINISHED, summary, who)
    outcome = {"status": status, "summary": summary, "place": place, "thing": search.thing, "candidate": None}
    stored.update(runner.connection, search.id, **outcome)


def _as_known(search: Search, run: Run) -> Search:
    """A run can end without its search's knowing: it was cancelled before it began, or the robot fell silent."""
    if search.status.is_live and run.status.has_ended:
        return replace(search, status=SearchStatus.STOPPED, candidate=None, summary=run.note)
    return search


def _live(runner: Runner) -> Search:
    search = _as_known(stored.get(runner.connection, runner.run.id), runner.run)
    if not search.status.is_live:
        raise Conflict("This search has ended.")
    return search


def _asking(runner: Runner, identifier: int) -> Search:
    search = _live(runner)
    if not search.candidate or search.candidate.object != identifier:
        raise Conflict("The robot is not asking about that object, or someone has answered already.")
    return search


def _refuse(service: Service, runner: Runner, search: Search, label: str) -> None:
    assert search.candidate
    memory = _remember(service, runner, search, is_true=False)
    stored.add_input(runner.connection, search.id, Corrected(search.candidate.object, label, memory))
    stored.update(runner.connection, search.id, status=SearchStatus.SEARCHING, candidate=None)
    text = f"What the robot saw {search.candidate.place} is not the {search.request.target}"
    runner.record(service.actor.name, Happening.NOTED, text)


def _remember(service: Service, runner: Runner, search: Search, *, is_true: bool) -> Memory | None:
    if runner.run.on_copy or not (candidate := search.candidate):
        return None
    memory = Memory(0, search.request.target, is_true, candidate.evidence, candidate.place, service.actor.name)
    identifier = evidence.add(runner.connection, memory, search.scene, candidate.crop, simulated=search.simulated)
    return replace(memory, id=identifier)


def _with_find(scene: Scene, search: Search, candidate: Candidate, parent: str) -> tuple[Scene, str]:
    request = search.request
    placement = Placement.ON_TOP if parent == candidate.parent and parent in scene.things else None
    if request.lost in scene.things and (thing := request.lost):
        scene = edits.move_thing(scene, thing, parent, placement)
    else:
        scene = edits.add_thing(scene, request.target, parent, placement, owner=request.owner)
        thing = next(reversed(scene.things))
    if not search.simulated and parent == candidate.parent:
        scene = edits.position_thing(scene, thing, Box(candidate.position, size_of(scene.things[thing])))
    return scene, thing
