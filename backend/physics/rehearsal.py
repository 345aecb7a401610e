"""Rehearse a plan: build its twin, search the tree, and give each manipulation step a verdict."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing

from msgspec.structs import replace

from backend.messages.goal import atoms
from backend.messages.memory import Entry
from backend.messages.plan import Plan
from backend.messages.rehearsal import Rehearsal, Verdict
from backend.messages.reply import Assumption
from backend.messages.scene import Scene
from backend.messages.timeline import thing_actor
from backend.physics.branches import Branch, Brancher
from backend.physics.experience import Experience
from backend.physics.items import Site, site_of
from backend.physics.moves import moves_of
from backend.physics.priors import MOST_INSTANCES, choices_in
from backend.physics.recording import cast_of, highlighted
from backend.physics.search import Adviser, Options, Search
from backend.physics.staging import stage
from backend.physics.tree import Tree
from backend.physics.trust import is_measured
from backend.physics.verdicts import findings
from backend.world.naming import Names


def rehearse(
    scene: Scene,
    plan: Plan,
    assumptions: Sequence[Assumption] = (),
    options: Options | None = None,
    report: Callable[[str], None] = lambda _progress: None,
    adviser: Adviser | None = None,
    entries: Sequence[Entry] = (),
) -> Rehearsal:
    """`assumptions` are the choices that the instruction left open, which a repair may make differently.

    `entries` are what memory knows of handling these things.
    """
    if not moves_of(plan.steps):
        return Rehearsal(Verdict.NOT_SIMULATED, "The plan handles nothing, so there is nothing to rehearse.", plan)
    began, options, names = time.perf_counter(), options or Options(), Names(scene)
    report("Building the twin")
    with closing(stage(site_for(scene, plan, assumptions))) as twin:
        cast = cast_of(twin, names)
        search = Search(Tree(twin), Brancher(scene), assumptions, options, report, adviser, Experience(entries))
        found = findings(search, plan, search.run(Branch(plan)))
        culprits = {
            thing_actor(n.failure.culprit) for n in found.nodes if n.failure and n.failure.culprit in twin.loose
        }
        cast = tuple(highlighted(actor) if actor.id in culprits else actor for actor in cast)
        if adviser:
            found = replace(found, notes=tuple(adviser.notes), tokens=adviser.tokens)
        return replace(found, cast=cast, arm=twin.arm.model.name, seconds=round(time.perf_counter() - began, 2))


def site_for(scene: Scene, plan: Plan, assumptions: Sequence[Assumption] = ()) -> Site:
    """All that the plan handles, and the measured things that a repair might use instead."""
    handled = {thing for move in moves_of(plan.steps).values() if move.skill for thing in move.things}
    spare = {other for assumption in assumptions for other in assumption.alternatives[:MOST_INSTANCES]}
    choices = (choice for subgoal in plan.goal.subgoals for choice in choices_in(subgoal.condition))
    spare |= {arg for choice in choices for atom in atoms(choice) for arg in atom.args}
    return site_of(scene, handled | {thing for thing in spare if thing in scene.things and is_measured(scene, thing)})
