"""Which landmarks are in the running: hinted rooms first, then storey by storey, then once more for what is left."""

import numpy as np

from backend.messages.observation import Climb
from backend.navigation.briefing import Brief, Wing
from backend.navigation.grid import Mask
from backend.navigation.outlook import Outlook
from backend.navigation.parameters import Parameters


class Itinerary:
    def __init__(self, brief: Brief, parameters: Parameters) -> None:
        self._brief = brief
        self._sweeps = [parameters.least_gain, parameters.last_gain]
        self._hint_gain = (parameters.least_gain * parameters.last_gain) ** 0.5
        self._swept: set[Wing] = set()
        self._unreachable: set[Wing] = set()
        self.hinted, self.hinted_kind = brief.expected, ""

    @property
    def spent(self) -> float:
        """0 in the first sweep, a half in the second, and 1 after it."""
        return 1 - len(self._sweeps) / 2

    def hint(self, spaces: frozenset[str], kind: str) -> None:
        self.hinted, self.hinted_kind = spaces, kind

    def strike_off(self, wing: Wing) -> None:
        self._unreachable.add(wing)

    def next(self, outlook: Outlook) -> Mask | Climb | None:
        """The landmarks to choose from, or another wing, or nothing when the search is exhausted."""
        here, spatial = outlook.survey.wing, outlook.landmarks.spatial
        if (hinted := self._hinted(outlook)).any():
            return hinted
        self.hinted -= {room.id for room in outlook.survey.floor.rooms if room.wing == here.space}
        for wing in self._others(here, self.hinted):
            return Climb(*wing, self._brief.no_go)
        while self._sweeps:
            eligible: Mask = spatial >= self._sweeps[0]
            if eligible.any():
                return eligible
            self._swept.add(here)
            for wing in self._others(here):
                if wing not in self._swept:
                    return Climb(*wing, self._brief.no_go)
            self._swept.clear()
            del self._sweeps[0]
        return None

    def _hinted(self, outlook: Outlook) -> Mask:
        landmarks = outlook.landmarks
        numbers = [number for number, room in enumerate(outlook.survey.floor.rooms, 1) if room.id in self.hinted]
        if self.hinted_kind and not outlook.survey.floor.rooms:
            rooms = set(landmarks.rooms.tolist())
            numbers += [room for room in rooms if self.hinted_kind in dict(outlook.graph.kinds(room)[:1])]
        if not numbers:
            return np.zeros(0, bool)
        hinted: Mask = np.isin(landmarks.rooms, numbers) & (landmarks.spatial >= self._hint_gain)
        return hinted

    def _others(self, here: Wing, among: frozenset[str] | None = None) -> list[Wing]:
        """On the nearest storey first."""
        levels = {floor.storey: level for level, floor in enumerate(self._brief.floors)}
        wings = (wing for floor in self._brief.floors for wing in floor.wings(among))
        others = (wing for wing in wings if wing != here and wing not in self._unreachable)
        return sorted(others, key=lambda wing: abs(levels[wing.storey] - levels[here.storey]))
