"""Routes that keep to a goal's constraints, remembered for as long as the doors stay as they are."""

from __future__ import annotations

from collections.abc import Mapping

from msgspec.structs import replace

from backend.planning.state import State
from backend.world.routes import Router

Path = tuple[str, ...]
FAR = 10**6
NOWHERE: frozenset[str] = frozenset()


class Roads:
    def __init__(self, state: State, no_go: frozenset[str], *, unlocked: bool = False) -> None:
        self.no_go = no_go
        self._portals = state.portals
        self._scene = state.origin.updated(portals=state.changed_portals())
        if unlocked or "isLocked" in state.domain.fluents:  # an action of the user's may unlock them
            self._scene = self._scene.updated(portals=[replace(p, is_locked=False) for p in state.portals.values()])
        self._routers: dict[frozenset[str], Router] = {}

    def at(self, state: State) -> Roads:
        return self if state.portals is self._portals else Roads(state, self.no_go)

    def path(self, start: str, end: str, avoid: frozenset[str] = NOWHERE) -> Path | None:
        return self._router(avoid).path(start, end)

    def distance(self, start: str, end: str) -> int:
        found = self._router(NOWHERE).distance(start, end)
        return FAR if found is None else found

    def distances(self, start: str) -> Mapping[str, int]:
        return self._router(NOWHERE).distances(start)

    def closed(self, path: Path) -> list[str]:
        """The doors that must be opened to follow a path."""
        return [place for place in path[:-1] if place in self._portals and not self._portals[place].is_open]

    def closed_doors(self) -> frozenset[str]:
        return frozenset(portal.id for portal in self._portals.values() if not portal.is_open)

    def _router(self, avoid: frozenset[str]) -> Router:
        if avoid not in self._routers:
            self._routers[avoid] = Router(self._scene, self.no_go | avoid)
        return self._routers[avoid]
