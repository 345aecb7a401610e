"""What a reply or a search points out in the scene graph."""

from collections.abc import Iterable

from msgspec import Struct

from backend.messages.geometry import Point3
from backend.messages.plan import Plan
from backend.messages.reply import Reply
from backend.messages.scene import Scene
from backend.planning.audit import no_go
from backend.service.drawing.beats import beats_of, start_of, way_through
from backend.service.drawing.picture import Picture

MOST_STOREYS = 4
MOST_PINS = 12  # more labels than this hide the building


class Pin(Struct, frozen=True):
    entity: str
    label: str


class Emphasis(Struct, frozen=True):
    pins: tuple[Pin, ...] = ()
    marked: tuple[str, ...] = ()  # things, doors and rooms that stand out
    way: tuple[Point3, ...] = ()
    visited: frozenset[str] = frozenset()  # places
    no_go: frozenset[str] = frozenset()


def pointing_at(entities: Iterable[str], picture: Picture) -> Emphasis:
    marked = tuple(entity for entity in dict.fromkeys(entities) if _is_drawn(entity, picture.scene))
    pins = (Pin(entity, picture.names.short(entity)) for entity in marked if len(marked) <= MOST_PINS)
    return Emphasis(tuple(pins), marked)


def storeys_concerned(scene: Scene, emphasis: Emphasis) -> frozenset[str] | None:
    """None for all. A tall building is cut down to where something happens, so that it can be made out."""
    if len(scene.storeys) <= MOST_STOREYS:
        return None
    return frozenset(scene.storey_of(entity) for entity in (scene.robot.id, *emphasis.visited, *emphasis.marked))


def emphasis_of(reply: Reply, picture: Picture) -> Emphasis:
    """`picture` shows the building as it was when the reply was given."""
    if reply.plan:
        return of_plan(reply.plan, picture)
    numbered = [
        Pin(entity, str(number))
        for number, choice in enumerate(reply.choices, 1)
        for entity in choice.entities
        if _is_drawn(entity, picture.scene)
    ]
    shown = pointing_at((*(pin.entity for pin in numbered), *reply.highlight), picture)
    pins = _one_each(numbered) if 0 < len(numbered) <= 2 * MOST_PINS else shown.pins
    way = way_through(picture, reply.route) if reply.route else ()
    return Emphasis(pins, shown.marked, tuple(way), frozenset(reply.route))


def _one_each(pins: list[Pin]) -> tuple[Pin, ...]:
    """A thing that two choices share, as "the red one" and "both" do, shows the first one's number."""
    return tuple({pin.entity: pin for pin in reversed(pins)}.values())[::-1]


def of_plan(plan: Plan, picture: Picture) -> Emphasis:
    beats = beats_of(picture, plan.steps)
    shown = pointing_at(
        (beat.subject for beat in beats if beat.subject in picture.scene.things and beat.subject), picture
    )
    way = (start_of(picture), *(point for beat in beats for point in beat.path[1:]))
    visited = frozenset((picture.scene.robot.place, *(beat.after.robot.place for beat in beats)))
    return Emphasis(shown.pins, shown.marked, way, visited, no_go(picture.source, plan.goal))


def _is_drawn(entity: str, scene: Scene) -> bool:
    return entity in scene.things or entity in scene.spaces or entity in scene.portals
