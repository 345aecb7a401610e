"""What is worked out from a survey for one decision: terrain, scene graph and landmarks."""

from functools import cached_property

import numpy as np

from backend.navigation.graph import SceneGraph
from backend.navigation.grid import Floats
from backend.navigation.landmarks import Landmarks
from backend.navigation.objects import Node
from backend.navigation.sense import CommonSense
from backend.navigation.survey import Survey
from backend.navigation.terrain import Terrain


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
