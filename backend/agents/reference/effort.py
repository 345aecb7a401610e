"""Roughly what the planner would pay for each candidate, so that an open choice falls on the cheapest."""

from collections.abc import Sequence

from backend.agents.reference.needs import Need
from backend.agents.shared import Role, SharedMemory
from backend.messages.scene import Affordance, Placement, Scene
from backend.world.routes import Router

_OPENING = 4  # and closing again
_UNLOADING = 7  # of each thing that is in or on the one to be lifted
_BOTH_HANDS = 6
_FAR = 10**6


class Effort:
    def __init__(self, scene: Scene, memory: SharedMemory) -> None:
        self._scene, self._memory = scene, memory
        self.router = Router(scene)
        self.one_handed = False

    def nearest_first(self, ids: Sequence[str], need: Need) -> list[str]:
        """The operator's preferences, and being of any use, come before cost."""
        memory = self._memory

        def order(id: str) -> tuple[bool, bool, bool, int]:
            if id in self._scene.storeys:
                return False, False, False, 0
            cost = self._travel(id, need) + self._handling(id, need)
            return id not in memory.preferred, id in memory.shunned, not need.useful(id), cost

        return sorted(ids, key=order)

    def _travel(self, id: str, need: Need) -> int:
        place_of = self._scene.place_of
        way = self.router.distance(place_of(need.origin or self._scene.robot.id), place_of(id))
        onward = self.router.distance(place_of(need.onward), place_of(id)) if need.onward else 0
        return _FAR if way is None or onward is None else way + onward

    def _handling(self, id: str, need: Need) -> int:
        thing = self._scene.things.get(id)
        if thing is None:
            return 0
        around = zip(self._scene.holders(id), (thing, *self._scene.holders(id)), strict=False)
        shut = _OPENING * sum(holder.is_shut and load.placement == Placement.INSIDE for holder, load in around)
        if need.role != Role.THEME or not thing.is_movable:
            return shut + _OPENING * thing.is_shut
        is_heavy = Affordance.UNIMANUAL not in thing.affordances
        return shut + _UNLOADING * len(self._scene.children(id)) + is_heavy * (_FAR if self.one_handed else _BOTH_HANDS)
