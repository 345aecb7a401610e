"""Sensible places for a thing that only has to be put down, or brought to a room."""

from collections.abc import Iterable, Iterator

from backend.messages.scene import Affordance, Placement, Thing
from backend.planning.assumptions import Assumptions
from backend.planning.formula import Literal, fact, literals
from backend.planning.limits import Limits
from backend.planning.state import State
from backend.world.surfaces import for_delivering, for_putting_aside


class Parking:
    def __init__(self, limits: Limits, loads: Iterable[str], lasting: Iterable[Literal]) -> None:
        self._limits = limits
        self._loads = frozenset(loads)
        unwanted = [part for part in lasting if not part.positive]
        self._ruled_out = Assumptions(limits.start).given(unwanted)
        watched = (*literals(limits.always), *(part for part in unwanted if part.predicate == "isOntopOf"))
        self._spared = {arg for part in watched for arg in part.args}  # being cleared, or to be left alone
        self._surfaces: dict[str, list[str]] = {}

    def spot(self, state: State, thing: str, wanted: Literal) -> Literal | None:
        """The nearest place that makes `wanted` true and does not go against the goal. None leaves it to the floor."""
        if wanted.positive:
            return self._delivery(state, thing, wanted.args[1]) if wanted.predicate == "isInSpace" else None
        ruled_out = self._ruled_out.given([wanted])
        for space in self._spaces(state, state.place_of(thing)):
            if not ruled_out.against(fact("isInSpace", thing, space)):
                for spot in (*self._familiar(state, thing, space), *self.spots(thing, space)):
                    if not ruled_out.against(spot) and self._limits.allow(spot):
                        return spot
        return None

    def spots(self, thing: str, space: str) -> list[Literal]:
        """In one space, the best first. What takes two hands goes on the floor."""
        surfaces = self._surfaces_in(space) if self._limits.width(thing) == 1 else []
        spots = [*(fact("isOntopOf", thing, s) for s in surfaces if s != thing), fact("isOnFloorOf", thing, space)]
        return spots if self._limits.allow(fact("isInSpace", thing, space)) else []

    def _delivery(self, state: State, thing: str, space: str) -> Literal | None:
        free = [each for each in self._free_in(space) if Affordance.UNIMANUAL not in each.affordances]
        suited = for_delivering(state.thing(thing), free) if self._limits.width(thing) == 1 else []
        spots = (fact("isOntopOf", thing, surface.id) for surface in suited if surface.id not in self._spared)
        return next(filter(self._limits.allow, spots), None)

    def _spaces(self, state: State, place: str) -> Iterator[str]:
        roads = self._limits.roads
        if place in state.origin.spaces and place not in roads.no_go:
            yield place
        yield from (other for other in roads.distances(place) if other in state.origin.spaces and other != place)

    def _familiar(self, state: State, thing: str, space: str) -> Iterator[Literal]:
        """Where a held thing came from; for what lies on a load, the surface that the load stands on."""
        if state.thing(thing).placement is Placement.HELD:
            origin = self._limits.start.spot(thing)
            if origin and origin.args[1] not in self._loads and state.place_of(origin.args[1]) == space:
                yield origin
        elif state.place_of(thing) == space and self._limits.width(thing) == 1:
            holders = list(state.holders(thing))[1:]
            yield from (fact("isOntopOf", thing, holder.id) for holder in holders[-1:] if self._is_free(holder))

    def _surfaces_in(self, space: str) -> list[str]:
        if space not in self._surfaces:
            self._surfaces[space] = [thing.id for thing in for_putting_aside(self._free_in(space))]
        return self._surfaces[space]

    def _free_in(self, space: str) -> list[Thing]:
        scene = self._limits.start.origin
        return [thing for x in scene.children(space) if self._is_free(thing := scene.things[x])]

    def _is_free(self, thing: Thing) -> bool:
        affords = thing.affordances
        return Affordance.SUPPORT in affords and Affordance.SWITCHABLE not in affords and thing.id not in self._loads
