"""Approving a search, and the two kinds of robot that carry one out.

A process keeps the navigators that it has met. Any other process rebuilds one from the search's stored inputs.
"""

import logging
import threading
import time

from msgspec.structs import replace

from backend.messages.access import Role
from backend.messages.errors import Conflict, InputError, NotFound
from backend.messages.history import Happening
from backend.messages.observation import Climb, GiveUp, Observation, Order, Waypoint
from backend.messages.robot import RobotRecord
from backend.messages.run import Wish
from backend.messages.search import (
    SEARCH,
    Hold,
    Search,
    SearchRequest,
    SearchStatus,
)
from backend.navigation.log import prepared
from backend.navigation.scope import checked, listed
from backend.service import conversations, link, runs, scenes, searches, tasks
from backend.service.core import Service
from backend.service.navigating import Session
from backend.storage import history
from backend.storage import searches as stored
from backend.world.naming import Names

_BEAT, _POLL = 0.4, 0.1  # seconds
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
    memories = searches.banks(service, request, simulated=not robot.is_real)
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
    _launch(search, session)
    return search


def _launch(search: Search, session: Session) -> None:
    """A simulated robot sets off at once. A real one begins when it posts its first observation."""
    if session.simulator:
        threading.Thread(target=_Simulation(search, session).run, name="search", daemon=True).start()
    else:
        _hold(search.id, session)


def observe(service: Service, robot: RobotRecord, search_id: str, observation: Observation) -> Order | Hold:
    """A real robot's call. It counts as a heartbeat, and may be repeated safely."""
    link.heartbeat(service, robot, search_id)
    search = searches.get(service, search_id)
    if not search.status.is_live:
        _sessions.pop(search_id, None)
        return GiveUp(search.summary)
    wish = tasks.beat(service, search_id)
    if not (session := _sessions.get(search_id)):
        scene = scenes.scene_at(service, search.world, search.revision)
        session = _hold(
            search_id, Session(service, scene, search.request, search.no_go, search.memories, simulated=False)
        )
    return session.step(search, wish, prepared(observation))


def _hold(search: str, session: Session) -> Session:
    for old in list(_sessions)[:-_KEPT]:
        _sessions.pop(old, None)
    return _sessions.setdefault(search, session)


class _Simulation:
    """The simulated robot. Its heartbeat has a thread of its own, since a language model may think for long."""

    def __init__(self, search: Search, session: Session) -> None:
        self._search, self._session, self._service = search, session, session.service
        self._wish, self._over = Wish.GO, threading.Event()

    def run(self) -> None:
        try:
            self._wish = tasks.beat(self._service, self._search.id)
            threading.Thread(target=self._beat, name="search-heartbeat", daemon=True).start()
            self._drive()
        except NotFound:  # the scene was deleted
            pass
        except Exception as error:
            log.exception("A simulated search failed")
            why = str(error) if isinstance(error, InputError) else "Something went wrong on my side. The log says what."
            with runs.changing(self._service, self._search.id) as runner:
                if not runner.run.status.has_ended:
                    searches.finish(runner, self._search, SearchStatus.STOPPED, why, runner.run.robot)
        finally:
            self._over.set()

    def _drive(self) -> None:
        simulator = self._session.simulator
        assert simulator
        observation: Observation | None = simulator.look()
        while (search := searches.get(self._service, self._search.id)).status.is_live:
            began, clock = time.monotonic(), simulator.time
            order = self._session.step(search, self._wish, observation)
            if isinstance(order, Waypoint | Climb):
                observation = simulator.follow(order)
                pace = (simulator.time - clock) / search.request.simulation.speed
                time.sleep(max(0.0, min(pace, 2.0) - (time.monotonic() - began)))
            else:
                time.sleep(_POLL)

    def _beat(self) -> None:
        while not self._over.wait(_BEAT):
            self._wish = tasks.beat(self._service, self._search.id)
