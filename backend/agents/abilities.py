"""What can be done with a thing, and where it can go."""

from typing import NamedTuple

from backend.messages.geometry import Point3
from backend.messages.goal import Atom, Condition, Not
from backend.messages.request import Link, State
from backend.messages.scene import Affordance, Placement, PortalKind, Scene, Thing
from backend.planning.domain import domain
from backend.world.processes import Process, processes
from backend.world.taxonomy import taxonomy

_ASSUMED_SLACK = 1.35  # typical sizes are rough, and a doubtful fit is for the rehearsal to judge
_VESSELS = ("cup", "tray")


class Spot(NamedTuple):
    """A destination. With no placement: anywhere in the room."""

    holder: str
    placement: Placement | None = None


def can_be(scene: Scene, id: str, state: State) -> bool:
    if state in (State.ON, State.OFF):
        return id in scene.things and Affordance.SWITCHABLE in scene.things[id].affordances
    if id in scene.portals:
        return scene.portals[id].kind == PortalKind.DOOR
    return id in scene.things and Affordance.OPENABLE in scene.things[id].affordances


def can_lift(scene: Scene, id: str) -> bool:
    return id in scene.things and scene.things[id].is_movable


def spot(scene: Scene, link: Link, id: str) -> Spot | None:
    """Where "in", "on", "to" or "next to" this is, or nothing if it cannot take things so."""
    thing = scene.things.get(id)
    if thing is None:
        return Spot(id) if id in scene.spaces else None
    if link in (Link.NEAR, Link.UNDER):
        is_raised = link == Link.NEAR and thing.placement in (Placement.INSIDE, Placement.ON_TOP)
        return Spot(thing.parent, thing.placement) if is_raised else Spot(scene.place_of(id), Placement.FLOOR)
    contains, supports = (a in thing.affordances for a in (Affordance.CONTAINMENT, Affordance.SUPPORT))
    closes = Affordance.OPENABLE in thing.affordances
    if link in (Link.ON, Link.ONTO):
        inside = contains and not supports and not closes
    elif link in (Link.IN, Link.INTO):
        inside = contains
    else:
        concept = taxonomy().classify(thing.category, room=False)
        is_a_table = any(taxonomy().is_a(thing.category, kind) for kind in ("table", "desk", "counter"))
        inside = contains and (
            not supports or (closes and not is_a_table) or bool(concept and concept.shape in _VESSELS)
        )
    if inside or supports:
        return Spot(id, Placement.INSIDE if inside else Placement.ON_TOP)
    return Spot(scene.place_of(id)) if link in (Link.TO, Link.AT) else None


def is_at(scene: Scene, id: str, where: Spot) -> bool:
    thing = scene.things[id]
    return scene.place_of(id) == where.holder if where.placement is None else (thing.parent, thing.placement) == where


def fits_in(thing: Thing, container: Thing) -> bool:
    """A long thing may stick out of what has no lid."""
    inner, outer = _size(thing), _size(container)
    if inner is None or outer is None:
        return True
    is_measured = all((it.size or it.box) and "size" not in it.assumed for it in (thing, container))
    compared = 3 if Affordance.OPENABLE in container.affordances else 2
    slack = 1.0 if is_measured else _ASSUMED_SLACK
    bounds = sorted(outer)[-compared:]
    if compared == 3 and not is_measured:  # it may lie on the diagonal, or fold
        return (
            sorted(inner)[0] <= bounds[0] * slack
            and sorted(inner)[1] <= bounds[1] * slack * 1.3
            and max(inner) <= bounds[2] * slack * 1.5
        )
    return all(side <= bound * slack for side, bound in zip(sorted(inner), bounds, strict=False))


def is_loose(thing: Thing) -> bool:
    """Whether it is the kind of thing that gets tidied away, rather than furniture."""
    size = _size(thing)
    return thing.is_movable and (size is None or max(size) < 0.7) and not taxonomy().is_a(thing.category, "furniture")


def process_named(verb: str) -> Process | None:
    return next((process for process in processes() if verb in process.verbs), None)


def taught(verb: str, id: str) -> Condition | None:
    """What an action of the user's own, named by this verb, makes true of a thing."""
    actions = (action for action in domain().added if action.name.split("-")[0] == verb.split()[0])
    literals = (effect.literal for action in actions for effect in action.effects if len(effect.literal.args) == 1)
    literal = next(literals, None)
    return literal and (Atom(literal.predicate, (id,)) if literal.positive else Not(Atom(literal.predicate, (id,))))


def can_run(process: Process, category: str) -> bool:
    """Whether an operator who names this appliance for the process may be taken at their word."""
    kin = [other for other in processes() if other is process or (process.heats and other.heats)]
    return any(taxonomy().is_a(category, appliance) for other in kin for appliance in other.appliances)


def _size(thing: Thing) -> Point3 | None:
    if size := thing.size or (thing.box and thing.box.size):
        return size
    concept = taxonomy().classify(thing.category, room=False)
    return concept.size if concept else None
