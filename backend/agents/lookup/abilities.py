"""What can be done with a thing, and where it can go."""

from typing import NamedTuple

from backend.messages.geometry import Point3
from backend.messages.goal import Atom, Condition, Not
from backend.messages.request import Link, State
from backend.messages.scene import Affordance, Placement, PortalKind, Scene, Thing
from backend.planning.domain import domain
from backend.world.processes import Process, processes
from backend.world.taxonomy import taxonomy

SKILLS = "move about, carry things, open and close them, switch them on and off, and run appliances"
HOLDING = ("pick", "pick up", "hold", "lift", "grasp", "raise", "grip", "hang onto")
EMPTYING = ("empty", "unload", "unpack", "clean out")
# Shortest side first. Typical sizes are rough, a thing may fold or lie askew, and the rehearsal judges a doubtful fit.
_ASSUMED_SLACK = (1.35, 1.755, 2.025)
_VESSELS = ("cup", "tray")


class Spot(NamedTuple):
    """A destination. With no placement: anywhere in the room."""

    holder: str
    placement: Placement | None = None

    @classmethod
    def of(cls, thing: Thing) -> "Spot":
        return cls(thing.parent, thing.placement)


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
        return Spot.of(thing) if is_raised else Spot(scene.place_of(id), Placement.FLOOR)
    if _goes_inside(thing, link):
        return Spot(id, Placement.INSIDE)
    if Affordance.SUPPORT in thing.affordances:
        return Spot(id, Placement.ON_TOP)
    return Spot(scene.place_of(id)) if link in (Link.TO, Link.AT) else None


def _goes_inside(holder: Thing, link: Link) -> bool:
    supports, closes = Affordance.SUPPORT in holder.affordances, Affordance.OPENABLE in holder.affordances
    if Affordance.CONTAINMENT not in holder.affordances:
        return False
    if link in (Link.ON, Link.ONTO):
        return not supports and not closes
    if link in (Link.IN, Link.INTO) or not supports:
        return True
    concept = taxonomy().classify(holder.category, room=False)
    is_a_table = any(
        taxonomy().is_a(holder.category, kind)
        for kind in ("table", "desk", "counter", "dresser", "sideboard", "nightstand")
    )
    return (closes and not is_a_table) or bool(concept and concept.shape in _VESSELS)


def is_at(scene: Scene, id: str, where: Spot) -> bool:
    thing = scene.things[id]
    return scene.place_of(id) == where.holder if where.placement is None else (thing.parent, thing.placement) == where


def has_room(scene: Scene, where: Spot, id: str) -> bool:
    thing = scene.things[id]
    is_enclosed = where.placement == Placement.INSIDE and thing.parent != where.holder
    return not is_enclosed or fits_in(thing, scene.things[where.holder])


def serves(scene: Scene, where: Spot, ids: list[str]) -> bool:
    """Whether the things could go there, and are not all there already."""
    is_idle = ids and all(is_at(scene, id, where) for id in ids)
    return not is_idle and all(has_room(scene, where, id) for id in ids)


def fits_in(thing: Thing, container: Thing) -> bool:
    """A long thing may stick out of what has no lid."""
    inner, outer = _size(thing), _size(container)
    if inner is None or outer is None:
        return True
    is_measured = all((it.size or it.box) and "size" not in it.assumed for it in (thing, container))
    has_a_lid = Affordance.OPENABLE in container.affordances
    if not is_measured and _is_made_for(container, thing):
        return True
    slack = (1.0, 1.0, 1.0) if is_measured else _ASSUMED_SLACK if has_a_lid else _ASSUMED_SLACK[:1] * 2
    bounds = sorted(outer)[0 if has_a_lid else 1 :]
    return all(side <= bound * give for side, bound, give in zip(sorted(inner), bounds, slack, strict=False))


def _is_made_for(container: Thing, thing: Thing) -> bool:
    """A guitar goes in a guitar case, and flowers in a vase, whatever their typical sizes."""
    kind, is_open = taxonomy().classify(thing.category, room=False), Affordance.OPENABLE not in container.affordances
    is_its_place = is_open and kind and any(taxonomy().is_a(container.category, usual) for usual in kind.near[:1])
    return bool(is_its_place) or container.category.split()[:-1] == thing.category.split()[-1:]


def is_loose(thing: Thing) -> bool:
    """Whether it is the kind of thing that gets tidied away, rather than furniture."""
    size = _size(thing)
    return thing.is_movable and (size is None or max(size) < 0.7) and not taxonomy().is_a(thing.category, "furniture")


def clutter(scene: Scene, holder: str, verb: str) -> list[str]:
    """What is taken away when a room is tidied, a table cleared or a box emptied."""
    things = [scene.things[id] for id in scene.children(holder)]
    if holder in scene.spaces:
        return [thing.id for thing in things if is_loose(thing)]
    side = Placement.INSIDE if verb in EMPTYING else Placement.ON_TOP
    movable = [thing for thing in things if thing.is_movable]
    return [thing.id for thing in [thing for thing in movable if thing.placement == side] or movable]


def process_named(verb: str) -> Process | None:
    return next((process for process in processes() if verb in process.verbs), None)


def taught(verb: str, id: str) -> Condition | None:
    """What an action of the user's own, named by this verb, makes true of a thing."""
    actions = (action for action in domain().added if action.name.split("-")[0] == verb.split()[0])
    literals = (effect.literal for action in actions for effect in action.effects if len(effect.literal.args) == 1)
    if (literal := next(literals, None)) is None:
        return None
    atom = Atom(literal.predicate, (id,))
    return atom if literal.positive else Not(atom)


def can_run(process: Process, category: str) -> bool:
    """Whether an operator who names this appliance for the process may be taken at their word."""
    kin = [other for other in processes() if other is process or (process.heats and other.heats)]
    return any(taxonomy().is_a(category, appliance) for other in kin for appliance in other.appliances)


def _size(thing: Thing) -> Point3 | None:
    if size := thing.size or (thing.box and thing.box.size):
        return size
    concept = taxonomy().classify(thing.category, room=False)
    return concept.size if concept else None
