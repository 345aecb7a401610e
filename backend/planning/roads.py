"""Routes that keep to a goal's constraints, remembered from one stage to the next."""

from __future__ import annotations

from collections.abc import Mapping

from msgspec.structs import replace

from backend.planning.state import State
from backend.world.routes import Router

Path = tuple[str, ...]
FAR = 10**6
NOWHERE: frozenset[str] = frozenset()


class Roads:
    """Routes are chosen by the doors as they are at the start, so one search from a place serves a whole plan."""

    def __init__(self, start: State, no_go: frozenset[str], *, unlocked: bool = False) -> None:
        self.no_go = no_go
        self._scene = start.origin
        if unlocked or "isLocked" in start.domain.fluents:  # an action of the user's may unlock them
            self._scene = self._scene.updated(portals=[replace(p, is_locked=False) for p in start.portals.values()])
        self._routers: dict[frozenset[str], tuple[Router, set[str]]] = {}

    def path(self, start: str, end: str, avoid: frozenset[str] = NOWHERE) -> Path | None:
        router, backwards = self._router(start, end, avoid)
        path = router.path(end, start) if backwards else router.path(start, end)
        return path[::-1] if path and backwards else path

    def distance(self, start: str, end: str) -> int:
        router, backwards = self._router(start, end, NOWHERE)
        found = router.distance(end, start) if backwards else router.distance(start, end)
        return FAR if found is None else found

    def distances(self, start: str) -> Mapping[str, int]:
        return self._router(start, start, NOWHERE)[0].distances(start)

    def _router(self, start: str, end: str, avoid: frozenset[str]) -> tuple[Router, bool]:
        """Also whether to follow a search already made from the other end: between rooms, it costs the same."""
        if avoid not in self._routers:
            self._routers[avoid] = (Router(self._scene, self.no_go | avoid), set())
        router, searched = self._routers[avoid]
        if end in searched and start not in searched and self._is_room(start, avoid) and self._is_room(end, avoid):
            return router, True
        searched.add(start)
        return router, False

    def _is_room(self, place: str, avoid: frozenset[str]) -> bool:
        return place in self._scene.spaces and place not in self.no_go and place not in avoid


def closed_along(state: State, path: Path) -> list[str]:
    """The doors that must be opened to follow a path."""
    return [place for place in path[:-1] if place in state.portals and not state.portals[place].is_open]
