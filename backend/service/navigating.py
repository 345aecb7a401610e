"""One search under way: each observation goes to the navigator, and what comes of it to the database."""

import threading
import time
from collections.abc import Sequence

from msgspec.structs import replace

from backend.messages.evidence import Memory
from backend.messages.observation import Find, GiveUp, Observation, Order, Waypoint
from backend.messages.run import Wish
from backend.messages.scene import Scene
from backend.messages.search import (
    Candidate,
    Corrected,
    Hinted,
    Hold,
    Input,
    Paused,
    Saw,
    Search,
    SearchRequest,
    SearchStatus,
)
from backend.navigation.mission import Mission
from backend.navigation.snapshot import belief_of
from backend.service import runs, searches
from backend.service.core import Service
from backend.storage import searches as stored

PATIENCE = 1800.0  # seconds that the robot waits for an answer to "is this it?"
_BELIEF_EVERY, _BELIEF_AT_MOST = 4.0, 1.0  # seconds of the robot's time: between decisions, and at one


class Session:
    """One search's navigator, with its simulator if the robot is not real."""

    def __init__(
        self,
        service: Service,
        scene: Scene,
        request: SearchRequest,
        no_go: frozenset[str],
        memories: Sequence[Memory],
        *,
        simulated: bool,
    ) -> None:
        self.service, self._lock = service, threading.Lock()
        self._mission = Mission(scene, request, no_go, simulated=simulated)
        self.navigator = self._mission.navigator(searches.common_sense(service), memories, supervised=True)
        self.simulator = self._mission.simulator() if simulated else None
        self._applied = 0
        self._last: Input | None = None
        self._drawn = -_BELIEF_EVERY, 0  # the time and the decision of the last belief map
        self._asked = 0.0

    def step(self, search: Search, wish: Wish, observation: Observation | None) -> Order | Hold:
        """Catch up with the operator, take in the observation if the robot may move, and keep what follows."""
        with self._lock:
            navigator, steered = self.navigator, self._catch_up(search.id)
            if why := self._reason_to_stop(search, wish):
                return self._end(search, SearchStatus.STOPPED, why)
            fresh = Paused() if wish is Wish.PAUSE else Saw(observation) if observation else None
            if fresh is None or fresh == self._last or isinstance(navigator.order, Find | GiveUp):
                fresh = None  # nothing, a retry, or a look while it waits for an answer
            else:
                self._apply(fresh)
            if fresh or steered:
                self._keep(search, fresh, steered)
            if isinstance(navigator.order, GiveUp):
                why = f"I did not find the {search.request.target}. {navigator.order.why}"
                return self._end(search, SearchStatus.NOT_FOUND, why)
            return Hold("The operator has paused the search.") if wish is Wish.PAUSE else navigator.order

    def _catch_up(self, search: str) -> bool:
        with self.service.database.read() as connection:
            inputs = stored.inputs_after(connection, search, self._applied)
        for each in inputs:
            self._apply(each)
            self._applied += 1
        return bool(inputs)

    def _apply(self, each: Input) -> None:
        match each:
            case Saw(observation):
                self.navigator.observe(observation)
            case Hinted(spaces, kind):
                self.navigator.hint(spaces, kind)
            case Corrected(identifier, label, memory):
                if memory:
                    self.navigator.rule.remember(memory)
                self.navigator.correct(identifier, label)
            case Paused():
                self.navigator.pause()
        self._last, self._asked = each, time.monotonic()

    def _reason_to_stop(self, search: Search, wish: Wish) -> str | None:
        if wish is Wish.CANCEL:
            return "The search was stopped."
        if isinstance(self.navigator.order, Find) and time.monotonic() - self._asked > PATIENCE:
            return "Nobody answered whether the find was right."
        if not searches.forbidden(self.service, self.service.worlds.open(search.scene)) <= search.no_go:
            return "A new rule closes a place that the search was approved for."
        return None

    def _keep(self, search: Search, fresh: Input | None, steered: bool) -> None:
        navigator, order = self.navigator, self.navigator.order
        waited, decided = navigator.elapsed - self._drawn[0], navigator.decisions > self._drawn[1]
        due = steered or not isinstance(order, Waypoint) or waited >= (_BELIEF_AT_MOST if decided else _BELIEF_EVERY)
        belief = belief_of(navigator) if due and navigator.surveys else None
        candidate = self._candidate(order) if isinstance(order, Find) else None
        with runs.changing(self.service, search.id) as runner:
            connection = runner.connection
            if runner.run.status.has_ended:
                return
            missed = stored.inputs_after(connection, search.id, self._applied)
            if fresh:
                self._applied = stored.add_input(connection, search.id, fresh)
            if belief:
                stored.add_belief(connection, search.id, belief)
                self._drawn = navigator.elapsed, navigator.decisions
            if not missed:
                status = SearchStatus.ASKING if candidate else SearchStatus.SEARCHING
                stored.update(connection, search.id, status=status, candidate=candidate, place=self._place(search))
        if fresh and missed:  # the operator spoke while the navigator was thinking
            for each in missed:
                self._apply(each)
            self._keep(search, None, steered=True)

    def _candidate(self, find: Find) -> Candidate:
        mission, navigator = self._mission, self.navigator
        node, parent = navigator.survey.objects.get(find.object), mission.under(find.storey, find.position)
        truth = (self.simulator.really_at(find.position) or "nothing") if self.simulator else ""
        place, evidence = mission.place(parent, find.position), navigator.evidence(find.object)
        return Candidate(
            find.object, find.storey, find.position, parent, place, evidence, node.crop if node else b"", truth
        )

    def _place(self, search: Search) -> str | None:
        if not self.navigator.surveys:
            return None
        pose = self.navigator.survey.pose
        return self._mission.room_at(self.navigator.storey, (pose.x, pose.y)) or search.place

    def _end(self, search: Search, status: SearchStatus, why: str) -> GiveUp:
        summary = f"{why} {self._mission.account(self.navigator)}"
        if status is SearchStatus.NOT_FOUND:
            summary += self._mission.hiding_place(self.simulator)
        with runs.changing(self.service, search.id) as runner:
            if not runner.run.status.has_ended:
                searches.finish(runner, replace(search, place=self._place(search)), status, summary, runner.run.robot)
        return GiveUp(why)
