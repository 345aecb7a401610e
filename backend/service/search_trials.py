"""Searches that move no robot and change nothing: a trial in the simulator, or the replay of a log."""

from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from backend.messages.belief import Belief, Judgement
from backend.messages.errors import InputError
from backend.messages.geometry import Point3, Provenance
from backend.messages.observation import Climb, Find, GiveUp, Observation, Waypoint
from backend.messages.search import SearchRequest
from backend.navigation.log import read_log
from backend.navigation.mission import Mission
from backend.navigation.picture import picture
from backend.navigation.scope import checked
from backend.navigation.snapshot import belief_of, doing
from backend.service import searches
from backend.service.core import Service
from backend.service.worlds import OpenScene

Watch = Callable[[Observation, float, str], None]  # what was seen, the seconds so far, and what the robot does next


class Outcome(Struct, frozen=True, kw_only=True):
    target: str
    found: bool
    text: str
    seconds: float  # of the robot's time
    metres: float
    observations: int
    storey: str | None = None
    position: Point3 | None = None
    parent: str | None = None
    judgement: Judgement | None = None
    correct: bool | None = None  # whether the find is the real target, which only a simulator knows


class Trial:
    def __init__(self, service: Service, opened: OpenScene, request: SearchRequest, log: Path | None = None) -> None:
        """A log is taken for a real robot's, unless its poses are marked as the simulator's are."""
        self._log = log
        simulated = log is None or _is_simulated(log)
        scene, no_go = opened.scene, searches.forbidden(service, opened)
        self.request = checked(scene, searches.valid(request), no_go, simulated=simulated)
        self._mission = Mission(scene, self.request, no_go, simulated=simulated)
        memories = searches.banks(service, self.request, simulated=simulated, scene=opened.name)
        self._navigator = self._mission.navigator(searches.common_sense(service), memories)
        self._simulator = None if log else self._mission.simulator()
        self._beliefs: dict[str, Belief] = {}

    def run(self, watch: Watch) -> Outcome:
        navigator, count = self._navigator, 0
        for line, observation in self._observations():
            count += 1
            if navigator.surveys and observation.storey not in (None, navigator.storey):
                self._beliefs[navigator.storey] = belief_of(navigator)
            try:
                order = navigator.observe(observation)
            except InputError as error:
                raise InputError(f"{self._log}, line {line}: {error}") from error
            watch(observation, navigator.elapsed, doing(navigator))
            if isinstance(order, Find | GiveUp):
                break
        self._beliefs[navigator.storey] = belief_of(navigator)
        return self._outcome(count)

    def picture(self) -> bytes:
        storeys = [(self._mission.storey_name(storey), belief) for storey, belief in self._beliefs.items()]
        return picture(f"Search for the {self.request.target}", storeys)

    def _observations(self) -> Iterable[tuple[int, Observation]]:
        if self._log:
            yield from read_log(self._log)
        elif self._simulator:
            yield 0, self._simulator.look()
            while isinstance(order := self._navigator.order, Waypoint | Climb):
                yield 0, self._simulator.follow(order)

    def _outcome(self, observations: int) -> Outcome:
        navigator, mission, order, target = self._navigator, self._mission, self._navigator.order, self.request.target
        seconds, metres = round(navigator.elapsed, 1), round((self._simulator or navigator).travelled, 1)
        outcome = Outcome(
            target=target, found=False, text="", seconds=seconds, metres=metres, observations=observations
        )
        if not isinstance(order, Find):
            why = order.why if isinstance(order, GiveUp) else "The log ended."
            account = mission.account(navigator) + mission.hiding_place(self._simulator)
            return replace(outcome, text=f"I did not find the {target}. {why} {account}")
        parent = mission.under(order.storey, order.position)
        return replace(
            outcome,
            found=True,
            text=f"I stopped at what I take for the {target}, {mission.place(parent, order.position)}.",
            storey=order.storey,
            position=order.position,
            parent=parent,
            judgement=navigator.judgements[order.object],
            correct=self._simulator.really_at(order.position) == target if self._simulator else None,
        )


def _is_simulated(log: Path) -> bool:
    for _, observation in read_log(log):
        return observation.pose.provenance is not Provenance.MEASURED
    raise InputError(f"The log {log} has no observations.")
