"""All that a search has learnt about one storey."""

import math
from collections import Counter
from functools import cached_property

import numpy as np

from backend.messages.geometry import Point2, Pose
from backend.messages.observation import Observation
from backend.navigation.briefing import Floor
from backend.navigation.graph import GroupCache, SceneGraph
from backend.navigation.grid import Floats
from backend.navigation.landmarks import Landmarks
from backend.navigation.objects import OTHER, Look, Node, ObjectLayer, viewpoint
from backend.navigation.occupancy import OccupancyMap
from backend.navigation.parameters import Parameters
from backend.navigation.priors import priors
from backend.navigation.sense import CommonSense
from backend.navigation.terrain import Terrain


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


class Outlook:
    """A survey as it stands at one decision. Each part is worked out when it is first needed."""

    def __init__(self, survey: Survey, sense: CommonSense) -> None:
        self.survey, self._sense = survey, sense

    @cached_property
    def terrain(self) -> Terrain:
        return Terrain(self.survey.chart, self.survey.pose, self.survey.parameters)

    @cached_property
    def graph(self) -> SceneGraph:
        survey, objects = self.survey, self.survey.objects
        rooms = self.terrain.rooms_at(objects.positions).tolist()
        named = {number: room.kind for number, room in enumerate(survey.floor.rooms, 1)}
        return SceneGraph(objects.nodes, objects.positions, rooms, named, self._sense, survey.parameters, survey.groups)

    @cached_property
    def wanted(self) -> Floats:
        """What it is worth to look at each cell: nothing outside the rooms that the search covers."""
        rooms = self.survey.floor.rooms
        if not rooms:
            return self.terrain.unseen
        searched = np.array([False, *(room.searched for room in rooms)])
        wanted: Floats = self.terrain.unseen * searched[self.terrain.rooms]
        return wanted

    @cached_property
    def landmarks(self) -> Landmarks:
        survey = self.survey
        return Landmarks(self.terrain, self.wanted, survey.objects, survey.visited, survey.parameters)

    def is_searched(self, node: Node) -> bool:
        """Whether the object is in a room that the search covers, or the operator pointed it out."""
        rooms = self.survey.floor.rooms
        if not rooms or node.corrected is not None:
            return True
        number = int(self.terrain.rooms_at(np.array([node.position]))[0])
        return bool(number) and rooms[number - 1].searched and rooms[number - 1].wing == self.survey.wing.space

    def purpose(self, landmark: int) -> str:
        """Why the robot goes to a landmark, in plain words."""
        rooms, number = self.survey.floor.rooms, int(self.landmarks.rooms[landmark]) if self.survey.floor.rooms else 0
        if number:
            return f"Looking round {rooms[number - 1].name}"
        return "Exploring beyond the edge of the map" if self.landmarks.is_frontier[landmark] else "Looking round"
