"""The cheapest ways through a building. Portals are places: the robot stands in one on its way through."""

from collections.abc import Mapping
from heapq import heappop, heappush

from backend.messages.scene import Scene

MOVE_COST = 1
OPEN_DOOR_COST = 2


class Router:
    """Routes that enter no place in `avoid` and no locked door. A closed door is opened to leave it.

    Among routes of equal cost, the one that opens fewest doors wins. A router keeps what it has found, and is
    for one thread.
    """

    def __init__(self, scene: Scene, avoid: frozenset[str] = frozenset()) -> None:
        self._scene = scene
        self._avoid = avoid
        self._searches: dict[str, _Dijkstra] = {}

    def path(self, start: str, end: str) -> tuple[str, ...] | None:
        """The places on the way, both ends included, or None if there is no way."""
        search = self._search(start, end)
        if end not in search.cost:
            return None
        places = [end]
        while places[-1] != start:
            places.append(search.previous[places[-1]])
        return tuple(reversed(places))

    def distance(self, start: str, end: str) -> int | None:
        """The cost of `path`. It looks no further from `start` than `end` is."""
        return self._search(start, end).cost.get(end)

    def distances(self, start: str) -> Mapping[str, int]:
        """The cost of reaching each place that can be reached, nearest first."""
        return self._search(start, None).cost

    def _search(self, start: str, end: str | None) -> "_Dijkstra":
        if start not in self._searches:
            self._searches[start] = _Dijkstra(self._scene, self._avoid, start)
        self._searches[start].settle(end)
        return self._searches[start]


class _Dijkstra:
    """A search from one place that stops at each target and goes on for the next."""

    def __init__(self, scene: Scene, avoid: frozenset[str], start: str) -> None:
        self.cost: dict[str, int] = {}
        self.previous: dict[str, str] = {}
        self._scene = scene
        self._avoid = avoid
        self._frontier = [(0, 0, start, start)]

    def settle(self, target: str | None) -> None:
        while self._frontier and target not in self.cost:
            cost, doors, place, before = heappop(self._frontier)
            if place in self.cost:
                continue
            self.cost[place], self.previous[place] = cost, before
            closed = place in self._scene.portals and not self._scene.portals[place].is_open
            cost += MOVE_COST + OPEN_DOOR_COST * closed
            for neighbour in self._exits(place):
                if neighbour not in self.cost and neighbour not in self._avoid:
                    heappush(self._frontier, (cost, doors + closed, neighbour, place))

    def _exits(self, place: str) -> list[str]:
        if portal := self._scene.portals.get(place):
            return [] if portal.is_barred else list(portal.spaces)
        return [portal.id for portal in self._scene.portals_of(place) if not portal.is_barred]


def find_path(scene: Scene, start: str, end: str, avoid: frozenset[str] = frozenset()) -> tuple[str, ...] | None:
    """The cheapest route between two places, or between the places of two things or the robot."""
    return Router(scene, avoid).path(scene.place_of(start), scene.place_of(end))
