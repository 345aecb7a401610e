"""From a scene and a checked request to a navigator and, if the robot is not real, its simulator."""

import random
from collections.abc import Sequence

from msgspec.structs import replace

from backend.messages.errors import InputError
from backend.messages.evidence import Memory
from backend.messages.geometry import Point2, Point3, Provenance
from backend.messages.scene import Affordance, Scene
from backend.messages.search import SearchRequest
from backend.navigation.briefing import Brief, Floor, in_plain_view, mapped_floor
from backend.navigation.detector import Noise
from backend.navigation.navigator import Navigator
from backend.navigation.parameters import adjusted
from backend.navigation.priors import priors
from backend.navigation.scope import MOST_NAMED, is_mapped, is_measured, robot_room, scope
from backend.navigation.sense import CommonSense
from backend.navigation.simulator import Simulator
from backend.navigation.site import Site
from backend.navigation.snapshot import coverage
from backend.navigation.staging import Staging, hide
from backend.world.layout import laid_out, standing_point
from backend.world.naming import Names
from backend.world.plane import bottom, encloses, offset_from, top
from backend.world.prose import listed

_WELL, _PARTLY = 0.6, 0.15  # of a room covered
_OVERHANG, _ABOVE = 0.12, 0.5  # metres by which a find may miss the top of its support


class Mission:
    def __init__(self, scene: Scene, request: SearchRequest, no_go: frozenset[str], *, simulated: bool) -> None:
        self.request, self.names, self.parameters = request, Names(scene), adjusted(request.settings)
        self._scene, self._no_go, self._simulated = scene, no_go, simulated
        self._laid = laid_out(scene)
        self._gone = frozenset((request.lost, *scene.contents(request.lost))) if request.lost else frozenset()
        # A real robot is guided by nothing that was invented.
        known = {
            id: thing
            for id, thing in self._laid.things.items()
            if id not in self._gone and thing.box and (simulated or thing.box.provenance is Provenance.MEASURED)
        }
        self._known = replace(self._laid, things=known)

    def navigator(self, sense: CommonSense, memories: Sequence[Memory], *, supervised: bool = False) -> Navigator:
        """Under supervision a wrong stop costs only a question, so the navigator stops more readily."""
        scene, request, parameters = self._scene, self.request, self.parameters
        parameters = replace(parameters, stop=parameters.stop - supervised * parameters.leniency)
        start = scene.spaces[robot_room(scene)].storey
        storeys = {start, *(scene.spaces[space].storey for space in request.spaces)}
        floors = tuple(self._floor(storey) for storey in scene.storeys if storey in storeys)
        target, expected, no_go = priors().target(request.target), frozenset(request.expected), sorted(self._no_go)
        brief = Brief(target, floors, start, request.minutes * 60, expected, tuple(no_go))
        return Navigator(brief, parameters, sense, memories, request.simulation.seed)

    def simulator(self) -> Simulator:
        simulation, target = self.request.simulation, self.request.target
        site, pose = (
            Site(self._laid, self._no_go, self.parameters.radius),
            standing_point(self._laid, self._scene.robot.id),
        )
        start, hidden = site.stand(robot_room(self._scene), (pose.x, pose.y)), None
        if not simulation.absent:
            places = self.request.spaces if simulation.hide_in is None else (simulation.hide_in,)
            hidden = hide(target, site, start, places, random.Random(simulation.seed))
            if not hidden:
                raise InputError("The simulator finds no spot there that the robot can see and reach. Choose another.")
        noise = Noise(simulation.persistence)
        return Simulator(site, Staging(self._gone, hidden), start, target, noise, self.parameters, simulation.seed)

    def storey_name(self, storey: str) -> str:
        return self.names.short(storey)

    def room_at(self, storey: str, point: Point2) -> str | None:
        if not (self._simulated or is_measured(self._scene, storey)):
            return None
        spaces = (space for space in self._laid.spaces.values() if space.storey == storey)
        return next((space.id for space in spaces if space.outline and encloses(space.outline, point)), None)

    def under(self, storey: str, position: Point3) -> str | None:
        """The furniture that a find rests on, or else its room."""
        room, gaps = self.room_at(storey, position[:2]), {}
        for thing in in_plain_view(self._known, storey) if room else ():
            if thing.box and Affordance.SUPPORT in thing.affordances and self._scene.place_of(thing.id) == room:
                offsets = zip(offset_from(thing.box, position[:2]), thing.box.size[:2], strict=True)
                over = all(abs(offset) <= side / 2 + _OVERHANG for offset, side in offsets)
                if over and bottom(thing.box) < position[2] < top(thing.box) + _ABOVE:
                    gaps[thing.id] = abs(position[2] - top(thing.box)) + _OVERHANG * thing.is_movable
        return min(gaps, key=gaps.__getitem__, default=room)

    def place(self, parent: str | None, position: Point3) -> str:
        """For a sentence: "on the desk in the study"."""
        if parent is None:
            return f"at x = {position[0]:.1f} m, y = {position[1]:.1f} m"
        return f"on {self.names.full(parent)}" if parent in self._scene.things else f"in {self.names.of(parent)}"

    def account(self, navigator: Navigator) -> str:
        """Where it has looked, and where it has not."""
        covered, sentences = dict.fromkeys(self.request.spaces, 0.0), []
        for storey, rooms in coverage(navigator).items():
            if named := navigator.brief.floor(storey).rooms:
                covered |= {named[room.number - 1].id: room.covered for room in rooms if room.searched}
            else:
                covered = {
                    space: share for space, share in covered.items() if self._scene.spaces[space].storey != storey
                }
                chart = navigator.surveys[storey].chart
                area = chart.seen.sum() * chart.frame.step**2
                seen = f": {listed((room.name for room in rooms), most=MOST_NAMED)}" if rooms else ""
                sentences.append(f"On {self.storey_name(storey)} I mapped {area:.0f} m²{seen}.")
        within = scope(self._scene, self._no_go)
        parts = {
            "I looked round {}.": [space for space, share in covered.items() if share >= _WELL],
            "I saw only part of {}.": [space for space, share in covered.items() if _PARTLY <= share < _WELL],
            "I did not get to {}.": [space for space, share in covered.items() if share < _PARTLY],
            "The way was closed to {}.": list(within.shut),
            "A rule kept me out of {}.": list(within.no_go),
        }
        clauses = {words: listed(map(self.names.of, spaces), most=MOST_NAMED) for words, spaces in parts.items()}
        sentences += [words.format(rooms) for words, rooms in clauses.items() if rooms]
        return " ".join([*sentences, *self._passed_over(navigator), "I opened no cupboards or drawers."])

    def hiding_place(self, simulator: Simulator | None) -> str:
        """To follow the account of a search that failed, where the truth is known."""
        hidden = simulator and simulator.hidden
        return f" The simulator's hiding place was {self.place(hidden.parent, hidden.position)}." if hidden else ""

    def _passed_over(self, navigator: Navigator) -> list[str]:
        doubtful = [
            (navigator.judgements[node.id].score, storey, node.position)
            for storey, survey in navigator.surveys.items()
            for node in survey.candidates
            if node.corrected is None and node.votes.get(survey.target, 0) > 1
        ]
        if not doubtful:
            return []
        _, storey, position = max(doubtful)
        return [
            f"Something {self.place(self.under(storey, position), position)} came closest, but I was not sure of it."
        ]

    def _floor(self, storey: str) -> Floor:
        if not is_mapped(self._scene, storey, self.request, simulated=self._simulated):
            return Floor(storey)
        return mapped_floor(
            self._known, storey, frozenset(self.request.spaces), self._no_go, self.parameters.resolution
        )
