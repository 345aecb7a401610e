"""Things to try saying in a building."""

from collections.abc import Iterator

from backend.agents import orchestrator
from backend.agents.context import Context
from backend.agents.shared import SharedMemory
from backend.messages.scene import Affordance, Placement, Scene, Thing
from backend.service.worlds import OpenScene
from backend.world.naming import Names


def suggestions(scene: Scene) -> tuple[str, ...]:
    """The building's own, or else some about things that it has only one of."""
    return scene.suggestions or (*_made_up(scene), "What can you do?")


def warm_agents(opened: OpenScene) -> None:
    """Has the agents load all that they need, on a message that is not kept and that no language model sees."""
    orchestrator.respond(suggestions(opened.scene)[0], SharedMemory(), Context(opened.world))


def _made_up(scene: Scene) -> Iterator[str]:
    names = Names(scene)
    single = sorted(ids[0] for ids in scene.by_category.values() if len(ids) == 1)
    things = [scene.things[id] for id in single if scene.things[id].placement is not Placement.HELD]
    loose = [thing for thing in things if Affordance.UNIMANUAL in thing.affordances]
    surfaces = [thing for thing in things if _is_surface(thing)]
    if loose and (elsewhere := [s for s in surfaces if scene.place_of(s.id) != scene.place_of(loose[0].id)]):
        yield f"Put {names.of(loose[0].id)} on {names.of(elsewhere[0].id)}"
    if off := [thing for thing in things if Affordance.SWITCHABLE in thing.affordances and not thing.is_on]:
        yield f"Switch on {names.of(off[0].id)}"
    if loose:
        yield f"Where is {names.of(loose[-1].id)}?"


def _is_surface(thing: Thing) -> bool:
    return Affordance.SUPPORT in thing.affordances and thing.placement is Placement.FLOOR and not thing.is_movable
