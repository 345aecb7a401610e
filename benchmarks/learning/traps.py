"""Rehearsals of traps that were annotated once, in other layouts of the same workcell."""

from collections.abc import Iterator
from typing import NamedTuple

from backend.messages.annotation import Occasion, Source
from backend.messages.records import PlanRecord
from backend.messages.rehearsal import Rehearsal
from backend.messages.scene import Scene
from backend.physics.rehearsal import rehearse
from backend.physics.search import Options
from backend.service import annotations, chat, conversations, incidents, precautions, rehearsals, scenes
from backend.service.core import Service
from benchmarks.rehearsal.tasks import FURTHER, TASKS, Task


class Cost(NamedTuple):
    nodes: int
    needed: int  # the steps of the plan that held, each of which has to be simulated
    held: int

    def __add__(self, other: "Cost") -> "Cost":  # type: ignore[override]
        return Cost(self.nodes + other.nodes, self.needed + other.needed, self.held + other.held)


NOTHING = Cost(0, 0, 0)
_TREE_ONLY = Options(confirm=False)  # the perturbed runs of the winning plan are no nodes, and memory spares none


def traps(service: Service, seed: int, layouts: int) -> Iterator[tuple[str, Cost, Cost]]:
    """Each trap that rehearsal can foresee, with its cost when unknown and when known."""
    for number, task in enumerate(task for task in (*TASKS, *FURTHER) if not task.meddling):
        name, others = f"trap {number}", [task.scene(seed, trial + 1) for trial in range(layouts)]
        unknown = sum((_cost(_rehearsed(service, name, task, scene)[1]) for scene in others), NOTHING)
        plan, first = _rehearsed(service, name, task, task.scene(seed, 0))
        rehearsals.keep(service, plan, first)
        source = Source(Occasion.REHEARSAL, plan.id)
        annotations.annotate(service, source, incidents.of(service, source).suggested, first.summary)
        yield task.name, unknown, sum((_cost(_rehearsed(service, name, task, scene)[1]) for scene in others), NOTHING)


def _rehearsed(service: Service, name: str, task: Task, scene: Scene) -> tuple[PlanRecord, Rehearsal]:
    """The layout is stored under the same name each time, so that it has the same memory."""
    if name in scenes.names(service):
        scenes.delete(service, name)
    scenes.store(service, name, scene)
    turn = chat.say(service, conversations.start(service, name).id, task.words)
    plan = conversations.plan(service, turn.plan_id or "")
    known = precautions.experience(service, plan, scene)
    return plan, rehearse(scene, plan.plan, plan.assumptions, _TREE_ONLY, entries=known)


def _cost(rehearsal: Rehearsal) -> Cost:
    return Cost(sum(node.reached for node in rehearsal.nodes), len(rehearsal.steps), int(not rehearsal.blocks))
