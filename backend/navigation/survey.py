"""All that a search has learnt about one storey."""

import math
from collections import Counter

from backend.messages.geometry import Point2, Pose
from backend.messages.observation import Observation
from backend.navigation.briefing import Floor
from backend.navigation.graph import GroupCache
from backend.navigation.objects import OTHER, Look, Node, ObjectLayer, viewpoint
from backend.navigation.occupancy import OccupancyMap
from backend.navigation.parameters import Parameters
from backend.navigation.priors import priors


class Survey:
    def __init__(self, floor: Floor, target: str, start: Pose, parameters: Parameters, first_id: int) -> None:
        self.floor, self.target, self.parameters, self.pose = floor, target, parameters, start
        self.chart = OccupancyMap(parameters, start, floor.plan)
        self.objects = ObjectLayer(parameters, first_id)
        self.candidates: list[Node] = []  # objects that were ever called the target, and are not on the map
        self.trail: list[list[Point2]] = []  # one leg for each visit
        self.wing = floor.wing_at(start.x, start.y)
        self.visited: list[Point2] = []  # where the robot has stopped to look round
        self.groups: GroupCache = {}
        self._poses: Counter[tuple[int, int, int]] = Counter()
        for thing in floor.things:
            self.objects.know(priors().label(thing.category, target), thing.position, thing.extent)

    def integrate(self, observation: Observation, *, arrives: bool) -> list[Node]:
        """Returns the candidates that this look bears on. With `arrives`, the robot has come from elsewhere."""
        pose, detections = observation.pose, observation.detections
        stance = round(pose.x / 0.4), round(pose.y / 0.4), round(pose.yaw % math.tau / 0.8)
        self.chart.integrate(observation, self.parameters.repeat ** self._poses[stance])
        self._poses[stance] += 1
        self.pose = pose
        wing = self.floor.wing_at(pose.x, pose.y)
        self.wing = wing if wing.space else self.wing  # a doorway may belong to no room
        if arrives:
            self.trail.append([(pose.x, pose.y)])
        elif math.dist(self.trail[-1][-1], (pose.x, pose.y)) > self.parameters.resolution:
            self.trail[-1].append((pose.x, pose.y))
        labels = [priors().label(detection.label, self.target) for detection in detections]
        sighted = self.objects.sight(pose, detections, labels)
        for node, label in zip(sighted, labels, strict=True):
            if label == self.target and not node.known and node not in self.candidates:
                self.candidates.append(node)
        return [node for node in self.candidates if node in sighted or self._missed(node)]

    def _missed(self, node: Node) -> bool:
        clarity = self.chart.view_of(*node.position[:2])
        if clarity:
            node.note(Look(viewpoint(node.position, self.pose), OTHER, clarity))
        return bool(clarity)
