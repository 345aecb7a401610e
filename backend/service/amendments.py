"""The edits that the audit view offers for a pending plan."""

import math
from collections.abc import Sequence

from msgspec import Struct

from backend.messages.goal import atoms
from backend.messages.plan import Plan
from backend.messages.records import PlanRecord
from backend.messages.reply import Amendment, Assumption, Avoid, Drop, Reorder, UseInstead
from backend.messages.scene import Scene
from backend.service.audit import Aim
from backend.world.naming import Names
from backend.world.prose import capitalised
from backend.world.routes import Router

MOST_ALTERNATIVES = 12


class Offer(Struct, frozen=True):
    label: str
    amendment: Amendment


def for_aim(aims: Sequence[Aim], position: int) -> list[Offer]:
    """Only what does something: a plan's one subgoal is neither moved nor left out."""
    offers = []
    for label, other in (("Do this earlier", position - 1), ("Do this later", position + 1)):
        if 0 <= other < len(aims):
            order = [aim.subgoal for aim in aims]
            order[position], order[other] = order[other], order[position]
            offers.append(Offer(label, Reorder(tuple(order))))
    return [*offers, Offer("Leave this out", Drop(aims[position].subgoal))] if offers else []


def for_assumption(scene: Scene, assumption: Assumption) -> list[Offer]:
    names, others = Names(scene), assumption.alternatives[:MOST_ALTERNATIVES]
    return [Offer(capitalised(names.full(other)), UseInstead(assumption.chosen, other)) for other in others]


def other_instances(scene: Scene, record: PlanRecord) -> list[Offer]:
    """For each thing that the words settled on, the nearest others of its kind."""
    names = Names(scene)
    named = dict.fromkeys(
        arg for aim in record.plan.goal.subgoals for atom in atoms(aim.condition) for arg in atom.args
    )
    settled = [thing for thing in named if thing in scene.things and all(a.chosen != thing for a in record.assumptions)]
    far = Router(scene).distances(scene.robot.place)
    offers = []
    for thing in settled:
        others = (other for other in scene.by_category[scene.things[thing].category] if other not in named)
        for other in sorted(others, key=lambda other: far.get(scene.place_of(other), math.inf))[:MOST_ALTERNATIVES]:
            label = f"{capitalised(names.full(other))}, instead of {names.full(thing)}"
            offers.append(Offer(label, UseInstead(thing, other)))
    return offers


def avoidable(scene: Scene, plan: Plan) -> list[Offer]:
    """The rooms, doors and stairs on the route, in its order."""
    names = Names(scene)
    passed = dict.fromkeys(arg for step in plan.steps for arg in step.args if _is_place(scene, arg))
    return [Offer(capitalised(names.of(place)), Avoid(place)) for place in passed if place != scene.robot.place]


def _is_place(scene: Scene, entity: str) -> bool:
    return entity in scene.spaces or entity in scene.portals
