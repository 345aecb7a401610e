"""Approving a search, and the two kinds of robot that carry one out.

A process keeps the navigators that it has met. Any other process rebuilds one from the search's stored inputs.
"""

import logging
import threading
import time
from contextlib import suppress

from msgspec.structs import replace

from backend.jobs.interface import JobFailed, Report
from backend.messages.access import Role
from backend.messages.errors import Conflict, InputError, NotFound, StorageError
from backend.messages.history import Happening
from backend.messages.observation import Climb, GiveUp, Observation, Order, Waypoint
from backend.messages.robot import RobotRecord
from backend.messages.run import RunStatus, Wish
from backend.messages.search import (
    SEARCH,
    Hold,
    Search,
    SearchRequest,
    SearchStatus,
)
from backend.navigation.log import prepared
from backend.navigation.scope import checked
from backend.service import conversations, link, runs, scenes, searches
from backend.service.core import Service, service_of_worker
from backend.service.navigating import Session
from backend.settings import Settings
from backend.storage import history
from backend.storage import searches as stored
from backend.world.naming import Names
from backend.world.prose import listed

_BEAT, _POLL = 0.4, 0.1  # seconds
_LONGEST = 24 * 3600.0  # seconds, pauses included
_KEPT = 8  # navigators of real robots

log = logging.getLogger(__name__)
_sessions: dict[str, Session] = {}


def approve(service: Service, scene: str, request: SearchRequest, conversation: str | None = None) -> Search:
    """Take the robot and begin. After a confirmed find, the conversation's request is planned."""
    service.require(Role.OPERATOR)
    if conversation and conversations.get(service, conversation).scene != scene:
        raise InputError(f"That conversation is not about “{scene}”.")
    (robot, _, no_go), opened = searches.offer(service, scene, request.robot), scenes.open_scene(service, scene)
    request = replace(
        checked(opened.scene, searches.valid(request), no_go, simulated=not robot.is_real), robot=robot.name
    )
    memories = searches.banks(service, request, simulated=not robot.is_real, scene=scene)
    session = Session(service, opened.scene, request, no_go, memories, simulated=not robot.is_real)
    rooms = listed(map(Names(opened.scene).of, request.spaces), most=4)
    title = f"Search for the {request.target} in {rooms}, for up to {request.minutes:g} min"
    with service.database.write() as connection:
        run = runs.begin(service, connection, robot, kind=SEARCH, title=title)
        if service.worlds.open(scene).revision != opened.revision:
            raise Conflict(f"“{scene}” was changed in the meantime. Approve the search again.")
        search = Search(
            **{field: getattr(run, field) for field in ("id", "scene", "world", "revision", "approved_by", "at")},
            request=request,
            no_go=no_go,
            simulated=not robot.is_real,
            memories=memories,
            conversation=conversation,
        )
        stored.add(connection, search)
        history.append(connection, scene, service.actor.name, Happening.APPROVED, f"For {robot.name}: {title}")
    if search.simulated:  # it sets off at once; a real robot begins when it posts its first observation
        launch(service, search.id)
    else:
        _hold(search.id, session)
    return search


def launch(service: Service, search_id: str) -> None:
    """Hand a simulated search to a worker. It may be repeated: only the first worker to arrive carries it out."""
    job = service.executor.submit(_simulate, service.settings, search_id, seconds=_LONGEST, lasting=True)
    if job.wait(0):
        try:
            job.result()
        except JobFailed as error:
            _stop(service, search_id, str(error))


def _simulate(_report: Report, settings: Settings, search_id: str) -> None:
    service = service_of_worker(settings)
    with suppress(NotFound):  # the scene was deleted
        with runs.changing(service, search_id) as runner:
            if runner.run.status is not RunStatus.READY:
                return
            runner.update(status=RunStatus.SENT)
            wish = runner.hear()
        _Simulation(service, search_id, wish).run()


def _stop(service: Service, search_id: str, why: str) -> None:
    search = searches.get(service, search_id)
    with runs.changing(service, search_id) as runner:
        if not runner.run.status.has_ended:
            searches.finish(runner, search, SearchStatus.STOPPED, why, runner.run.robot)


def _session(service: Service, search: Search) -> Session:
    scene = scenes.scene_at(service, search.world, search.revision)
    return Session(service, scene, search.request, search.no_go, search.memories, simulated=search.simulated)


def observe(service: Service, robot: RobotRecord, search_id: str, observation: Observation) -> Order | Hold:
    """A real robot's call. It counts as a heartbeat, and may be repeated safely."""
    link.heartbeat(service, robot, search_id)
    search = searches.get(service, search_id)
    if not search.status.is_live:
        _sessions.pop(search_id, None)
        return GiveUp(search.summary)
    wish = beat(service, search_id)
    session = _sessions.get(search_id) or _hold(search_id, _session(service, search))
    try:
        return session.step(search, wish, prepared(observation))
    except StorageError:
        _sessions.pop(search_id, None)  # it is ahead of what is stored, and would take the robot's retry for a repeat
        raise


def beat(service: Service, run_id: str) -> Wish:
    """Say that the search is under way, and learn what the operator wants. After silence it is unknown."""
    with runs.changing(service, run_id) as runner:
        if runner.run.status is RunStatus.READY:
            runner.update(status=RunStatus.SENT)
        return runner.hear()


def _hold(search: str, session: Session) -> Session:
    for old in list(_sessions)[:-_KEPT]:
        _sessions.pop(old, None)
    return _sessions.setdefault(search, session)


class _Simulation:
    """The simulated robot. Its heartbeat has a thread of its own, since a language model may think for long."""

    def __init__(self, service: Service, search_id: str, wish: Wish) -> None:
        self._service, self._search = service, searches.get(service, search_id)
        self._wish, self._over = wish, threading.Event()

    def run(self) -> None:
        try:
            threading.Thread(target=self._beat, name="search-heartbeat", daemon=True).start()
            self._drive(_session(self._service, self._search))
        except NotFound:  # the scene was deleted
            pass
        except Exception as error:
            log.exception("A simulated search failed")
            why = str(error) if isinstance(error, InputError) else "Something went wrong on my side. The log says what."
            _stop(self._service, self._search.id, why)
        finally:
            self._over.set()

    def _drive(self, session: Session) -> None:
        simulator = session.simulator
        assert simulator
        observation: Observation | None = simulator.look()
        while (search := searches.get(self._service, self._search.id)).status.is_live:
            began, clock = time.monotonic(), simulator.time
            order = session.step(search, self._wish, observation)
            if isinstance(order, Waypoint | Climb):
                observation = simulator.follow(order)
                pace = (simulator.time - clock) / search.request.simulation.speed
                time.sleep(max(0.0, min(pace, 2.0) - (time.monotonic() - began)))
            else:
                time.sleep(_POLL)

    def _beat(self) -> None:
        while not self._over.wait(_BEAT):
            with suppress(StorageError):  # an outage that lasts makes the search unknown
                self._wish = beat(self._service, self._search.id)
