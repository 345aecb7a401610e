"""Which landmarks are in the running: hinted rooms first, then storey by storey, then once more for what is left."""

import numpy as np

from backend.messages.observation import Climb
from backend.navigation.briefing import Brief, Floor
from backend.navigation.grid import Mask
from backend.navigation.parameters import Parameters
from backend.navigation.survey import Outlook


class Itinerary:
    def __init__(self, brief: Brief, parameters: Parameters) -> None:
        self._brief = brief
        self._sweeps = [parameters.least_gain, parameters.last_gain]
        self._hint_gain = (parameters.least_gain * parameters.last_gain) ** 0.5
        self._swept: set[str] = set()
        self._unreachable: set[str] = set()
        self.hinted, self.hinted_kind = brief.expected, ""

    @property
    def spent(self) -> float:
        """0 in the first sweep, a half in the second, and 1 after it."""
        return 1 - len(self._sweeps) / 2

    def hint(self, spaces: frozenset[str], kind: str) -> None:
        self.hinted, self.hinted_kind = spaces, kind

    def strike_off(self, storey: str) -> None:
        self._unreachable.add(storey)

    def next(self, outlook: Outlook) -> Mask | Climb | None:
        """The landmarks to choose from, or another storey, or nothing when the search is exhausted."""
        here, spatial = outlook.survey.floor, outlook.landmarks.spatial
        if (hinted := self._hinted(outlook)).any():
            return hinted
        self.hinted -= {room.id for room in here.rooms}
        for floor in self._others(here):
            if any(room.id in self.hinted for room in floor.rooms):
                return Climb(floor.storey, self._brief.no_go)
        while self._sweeps:
            if (eligible := spatial >= self._sweeps[0]).any():
                return eligible
            self._swept.add(here.storey)
            for floor in self._others(here):
                if floor.storey not in self._swept:
                    return Climb(floor.storey, self._brief.no_go)
            self._swept.clear()
            del self._sweeps[0]
        return None

    def _hinted(self, outlook: Outlook) -> Mask:
        landmarks = outlook.landmarks
        numbers = [number for number, room in enumerate(outlook.survey.floor.rooms, 1) if room.id in self.hinted]
        if self.hinted_kind:
            rooms = set(landmarks.rooms.tolist())
            numbers += [room for room in rooms if self.hinted_kind in dict(outlook.graph.kinds(room)[:1])]
        if not numbers:
            return np.zeros(0, bool)
        return np.isin(landmarks.rooms, numbers) & (landmarks.spatial >= self._hint_gain)

    def _others(self, here: Floor) -> list[Floor]:
        """The other storeys that have something to search, nearest first."""
        floors = self._brief.floors
        level = floors.index(here)
        others = [floor for floor in floors if floor is not here and floor.storey not in self._unreachable]
        return sorted((floor for floor in others if floor.is_searched), key=lambda f: abs(floors.index(f) - level))
