"""The search loop. Observations go in and orders come out; nothing here can see the world itself."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from backend.messages.belief import Judgement, Verdict
from backend.messages.errors import InputError
from backend.messages.evidence import Evidence, Memory
from backend.messages.observation import Climb, Find, GiveUp, Observation, Order, Waypoint
from backend.navigation.briefing import Brief, Wing
from backend.navigation.errand import Errand, to_new_angle, to_within
from backend.navigation.grid import Mask
from backend.navigation.itinerary import Itinerary
from backend.navigation.multiverse import Choice, Multiverse
from backend.navigation.objects import OTHER, Node
from backend.navigation.outlook import Outlook
from backend.navigation.parameters import Parameters
from backend.navigation.priors import priors
from backend.navigation.sense import CommonSense, EmbeddedSense
from backend.navigation.stopping import Context, StopRule
from backend.navigation.survey import Survey

OUT_OF_TIME = "The time limit ran out."
NOWHERE_LEFT = "There is nowhere left that I can reach and have not looked."
_IDS_PER_STOREY = 1_000_000
_RECONSIDER = 2.5  # metres: what was seen on the way may have made the landmark pointless
_IN_TIME = 0.8  # of the time limit: after this, there is just time to go back to a candidate
_STUCK = 100  # observations without progress


class Navigator:
    def __init__(
        self,
        brief: Brief,
        parameters: Parameters | None = None,
        sense: CommonSense | None = None,
        memories: Sequence[Memory] = (),
        seed: int = 0,
    ) -> None:
        self.brief, self.parameters, self.sense = brief, parameters or Parameters(), sense or EmbeddedSense()
        self.rule = StopRule(brief.target, self.sense, memories, self.parameters)
        self.itinerary = Itinerary(brief, self.parameters)
        self.surveys: dict[str, Survey] = {}
        self.storey = brief.start
        self.order: Order = Waypoint((), 0.0, "Waiting for the first observation")
        self.choice: Choice | None = None
        self.judgements: dict[int, Judgement] = {}
        self.elapsed = self.travelled = 0.0
        self.decisions = 0
        self._multiverse = Multiverse(brief.target, self.sense, self.parameters, seed)
        self._errand: Errand | None = None
        self._contexts: dict[int, Context] = {}
        self._looks: Counter[int] = Counter()
        self._clock: float | None = None

    @property
    def survey(self) -> Survey:
        return self.surveys[self.storey]

    def observe(self, observation: Observation) -> Order:
        """Take in one look, and say what to do now. A find stands until it is refused; giving up is final."""
        if isinstance(self.order, Find | GiveUp) or self._is_passing_through(observation):
            return self.order
        changed = self._take_in(observation)
        if self.elapsed > self.brief.seconds:
            self.order = GiveUp(OUT_OF_TIME)
        elif isinstance(self.order, Climb) and self.survey.wing != (wing := Wing(self.order.storey, self.order.space)):
            if observation.blocked:
                self.itinerary.strike_off(wing)
                self.decide()
        elif self._errand and self._carry_on(self._errand, observation) and not changed:
            self.order = self._errand.waypoint
        else:
            self.decide()
        return self.order

    def decide(self) -> Order:
        """A candidate comes before exploring, and this storey before the next."""
        self.decisions += 1
        outlook = Outlook(self.survey, self.sense)
        step = self._pursue(outlook) or self._explore(outlook)
        self._errand = step if isinstance(step, Errand) else None
        if isinstance(step, Errand):
            step.began = self.travelled
        elif isinstance(step, Find):
            self.pause()
        self.order = step.waypoint if isinstance(step, Errand) else step
        return self.order

    def pause(self) -> None:
        """The time until the next observation does not count against the limit."""
        self._clock = None

    def hint(self, spaces: frozenset[str] = frozenset(), kind: str = "") -> None:
        """Try these rooms next or, without a floorplan, any room that looks to be of this kind."""
        self.itinerary.hint(spaces, kind)
        if self.surveys and isinstance(self.order, Waypoint | Climb):
            self.decide()

    def correct(self, identifier: int, label: str) -> None:
        """The operator's label is final. An empty one means "not what it seems"."""
        survey, node = self._node(identifier)
        survey.objects.correct(node, priors().label(label, self.brief.target) if label else OTHER)
        if node.corrected == self.brief.target and node not in survey.candidates:
            survey.candidates.append(node)
        if node in survey.candidates:
            self._rejudge(node)
        if not isinstance(self.order, GiveUp):
            self.decide()

    def evidence(self, identifier: int) -> Evidence:
        """What the banks would keep of this object."""
        survey, node = self._node(identifier)
        return self.rule.context(node, Outlook(survey, self.sense).graph).evidence

    def judge(self, node: Node, outlook: Outlook | None) -> Judgement:
        """Between decisions there is no outlook, and the candidate's context is taken to be as it was."""
        if outlook:
            self._contexts[node.id] = self.rule.context(node, outlook.graph)
        may_look = self._looks[node.id] < self.parameters.most_looks
        spent = min(1.0, max(self.elapsed / (_IN_TIME * self.brief.seconds), self.itinerary.spent))
        return self.rule.judge(node, self._contexts.get(node.id, Context()), spent, may_look)

    def choose(self, outlook: Outlook, eligible: Mask) -> Choice:
        return self._multiverse.choose(outlook.landmarks, eligible, outlook.graph)

    def _is_passing_through(self, observation: Observation) -> bool:
        """On its way up or down, the robot may report from a storey that the search does not cover."""
        covered = (None, *(floor.storey for floor in self.brief.floors))
        return isinstance(self.order, Climb) and observation.storey not in covered and not observation.blocked

    def _take_in(self, observation: Observation) -> bool:
        """Whether the verdict on any candidate has changed."""
        storey, pose = observation.storey or self.storey, observation.pose
        if self._clock is not None and observation.time < self._clock:
            raise InputError(f"This observation is timed {observation.time:g}, before the last at {self._clock:g}.")
        floor = self.brief.floor(storey)
        survey = self.surveys.get(storey) or Survey(
            floor, self.brief.target, pose, self.parameters, len(self.surveys) * _IDS_PER_STOREY
        )
        moved = math.dist((survey.pose.x, survey.pose.y), (pose.x, pose.y))
        arrives = not survey.trail or storey != self.storey or isinstance(self.order, Climb)
        candidates = survey.integrate(observation, arrives=arrives)
        if arrives:
            self._errand = self.choice = None
        else:
            self.travelled += moved
        self.surveys[storey], self.storey = survey, storey
        self.elapsed += 0 if self._clock is None else observation.time - self._clock
        self._clock = observation.time
        return sum(self._rejudge(node) for node in candidates) > 0

    def _rejudge(self, node: Node, outlook: Outlook | None = None) -> bool:
        before = self.judgements[node.id].verdict if node.id in self.judgements else Verdict.REJECT
        self.judgements[node.id] = self.judge(node, outlook)
        return self.judgements[node.id].verdict != before

    def _carry_on(self, errand: Errand, observation: Observation) -> bool:
        survey = self.survey
        errand.advance(observation.pose)
        if survey.chart.obstructs(errand.path):
            return False
        if observation.blocked or errand.idle > _STUCK:
            if errand.path:
                survey.chart.bar(errand.path[0])
        elif not errand.is_done:
            if errand.subject:
                return not self._is_found(errand.subject)
            return self.travelled - errand.began < _RECONSIDER or not errand.path
        if errand.subject:
            self._looks[errand.subject.id] += 1
        else:
            survey.visited.append((observation.pose.x, observation.pose.y))
        return False

    def _is_found(self, node: Node) -> bool:
        pose, spot = self.survey.pose, node.position[:2]
        return (
            self.judgements[node.id].verdict is Verdict.ACCEPT
            and math.dist((pose.x, pose.y), spot) <= self.parameters.reach
            and bool(self.survey.chart.in_sight(np.array([pose.x]), np.array([pose.y]), spot)[0])
        )

    def _pursue(self, outlook: Outlook) -> Errand | Find | None:
        for node in self.survey.candidates:
            self._rejudge(node)
        live = [node for node in self.survey.candidates if self.judgements[node.id].verdict is not Verdict.REJECT]
        live = [node for node in live if outlook.is_searched(node)]
        for node in live:
            self._rejudge(node, outlook)
        # The candidate in hand comes first, or the robot could swing between two for ever.
        in_hand = self._errand and self._errand.subject
        for node in sorted(live, key=lambda node: (node is not in_hand, -self.judgements[node.id].score)):
            if step := self._close_in(node, outlook):
                return step
        return None

    def _close_in(self, node: Node, outlook: Outlook) -> Errand | Find | None:
        target, parameters = self.brief.target, self.parameters
        if self.judgements[node.id].verdict is Verdict.LOOK:
            if errand := to_new_angle(node, outlook.terrain, f"Looking again at what may be the {target}"):
                way = len(errand.path) * outlook.terrain.frame.step
                margin = self.judgements[node.id].score - parameters.worth_a_look
                return errand if margin >= parameters.detour * way else None
            self._looks[node.id] = parameters.most_looks
            self._rejudge(node)
        if self.judgements[node.id].verdict is not Verdict.ACCEPT:
            return None
        if not self._is_found(node) and self._looks[node.id] < parameters.most_looks + 3:
            errand = to_within(parameters.reach, node, outlook.terrain, f"Going up to the {target}")
            if errand and errand.path:
                return errand
        return Find(node.id, node.position, self.storey)

    def _explore(self, outlook: Outlook) -> Errand | Order:
        eligible = self.itinerary.next(outlook)
        if eligible is None:
            return self._pursue(outlook) or GiveUp(NOWHERE_LEFT)
        if isinstance(eligible, Climb):
            return eligible
        self.choice = self.choose(outlook, eligible)
        landmarks, index = outlook.landmarks, self.choice.chosen
        path = outlook.terrain.path_to(landmarks.rows[index], landmarks.columns[index])
        return Errand(path, landmarks.headings(index), outlook.purpose(index))

    def _node(self, identifier: int) -> tuple[Survey, Node]:
        for survey in self.surveys.values():
            if node := survey.objects.get(identifier):
                return survey, node
        raise InputError(f"The belief map has no object {identifier}.")
