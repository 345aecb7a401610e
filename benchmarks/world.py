"""The world model: its closure beside owlrl's, and how a tell and an instruction grow with the building."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from statistics import median
from time import process_time

from msgspec.structs import replace

from backend.agents.context import Context
from backend.agents.orchestrator import respond
from backend.agents.shared import SharedMemory
from backend.messages.change import Change
from backend.messages.reply import Kind
from backend.messages.scene import Affordance, Placement, Scene, Thing
from backend.world.facts import difference, facts_of
from backend.world.generator import generate
from backend.world.model import World
from backend.world.naming import Names
from backend.world.nouns import singular
from benchmarks import owl_reference, report

SIZES = (1_200, 12_000)
TELLS = 400
INSTRUCTIONS = 40
ASK = "SELECT ?thing ?space { ?thing :isInSpace ?space }"

Call = Callable[[], object]


def main() -> None:
    seed = report.parser(__doc__).parse_args().seed
    scenes = [generate(seed, objects=size) for size in SIZES]
    ours, theirs = _closure_times(scenes[0])
    report.table(["Closure of 1,200 objects", "ms"], [["Forethought", ours], ["owlrl", theirs]])
    worlds = [World(facts_of(scene)) for scene in scenes]
    for world in worlds:
        world.ask("ASK {}")  # from now on each tell keeps the closure and the store up
    times = {name: _medians([calls(world, Random(seed)) for world in worlds]) for name, calls in WORKLOADS.items()}
    growths = {name: large / small for name, (small, large) in times.items()}
    report.table(
        ["Median ms", *(f"{size:,} objects" for size in SIZES), "growth"],
        [[name, *times[name], growths[name]] for name in times],
    )
    report.figures(
        {
            "speedup": theirs / ours,
            "growth": max(growths.values()),
            "closure_ms": ours,
            "owlrl_ms": theirs,
            **{f"{name.replace(' ', '_')}_growth": growth for name, growth in growths.items()},
        }
    )


def _closure_times(scene: Scene) -> tuple[float, float]:
    """Ours includes checking and indexing the facts; owlrl starts from a loaded graph."""
    facts, graph = facts_of(scene), owl_reference.graph_of(scene)
    ours = median(_milliseconds(lambda: World(facts).closure()) for _ in range(5))
    theirs = _milliseconds(partial(owl_reference.expand, graph))
    if World(facts).closure() != owl_reference.facts_in(graph):
        raise SystemExit("The two closures differ.")
    return ours, theirs


def _medians(workloads: Sequence[Iterator[Call]]) -> list[float]:
    """The sizes take turns, so that a change in the machine's load falls on all alike."""
    rounds = [[_milliseconds(call) for call in calls] for calls in zip(*workloads, strict=True)]
    return [median(times) for times in zip(*rounds, strict=True)]


def _milliseconds(call: Call) -> float:
    start = process_time()
    call()
    return (process_time() - start) * 1000


def _moves(scene: Scene, random: Random) -> Iterator[Change]:
    """A movable thing goes, with all that it holds, to some room, and back."""
    movable, spaces = [thing for thing in scene.things.values() if thing.is_movable], list(scene.spaces)
    for thing in random.sample(movable, TELLS // 2):
        moved = replace(thing, placement=Placement.FLOOR, parent=random.choice(spaces))
        change = difference(scene, scene.updated([moved]))
        yield from (change, change.inverse())


def _tells(world: World, random: Random) -> Iterator[Call]:
    return iter([partial(world.tell, change) for change in _moves(world.scene, random)])


def _tells_with_snapshots(world: World, random: Random) -> Iterator[Call]:
    def tell_and_look(change: Change) -> Scene:
        world.tell(change)
        return world.scene

    return iter([partial(tell_and_look, change) for change in _moves(world.scene, random)])


def _asks(world: World, random: Random) -> Iterator[Call]:
    return (partial(world.ask, ASK, thing=id) for id in random.sample(list(world.scene.things), TELLS))


def _instructions(world: World, random: Random) -> Iterator[Call]:
    """As in "Bring a mug from kitchen 2 (Floor A) to the study": between any two rooms of the building."""
    scene, names = world.scene, Names(world.scene)
    for load in random.sample(_loads(scene), INSTRUCTIONS):
        here = scene.place_of(load.id)
        there = random.choice([space for space in scene.spaces if space != here])
        article = "an" if load.category[0] in "aeiou" else "a"
        yield partial(_plan, world, f"Bring {article} {load.category} from {names.of(here)} to {names.of(there)}.")


def _long_instructions(world: World, random: Random) -> Iterator[Call]:
    """One particular thing to one particular surface, each named with all that it is in or on."""
    scene, names = world.scene, Names(world.scene)
    furniture = [thing for thing in scene.things.values() if thing.placement is Placement.FLOOR]
    surfaces = [thing for thing in furniture if Affordance.SUPPORT in thing.affordances]
    for load in random.sample(_loads(scene), INSTRUCTIONS):
        surface = random.choice(surfaces)
        noun = load.category.split()[-1]
        it = "it" if singular(noun) == noun else "them"
        yield partial(_plan, world, f"Take {names.full(load.id)} and put {it} on {names.full(surface.id)}.")


def _loads(scene: Scene) -> list[Thing]:
    return [thing for thing in scene.things.values() if Affordance.UNIMANUAL in thing.affordances]


def _plan(world: World, instruction: str) -> None:
    """Only plans are timed: a question or a refusal would be quicker."""
    reply, memory = respond(instruction, SharedMemory(), Context(world))
    if reply.kind is Kind.QUESTION:
        reply, _ = respond("You choose.", memory, Context(world))
    if reply.kind is not Kind.PLAN:
        raise SystemExit(f"No plan for: {instruction}\n{reply.text}")


WORKLOADS: dict[str, Callable[[World, Random], Iterator[Call]]] = {
    "tell": _tells,
    "tell and snapshot": _tells_with_snapshots,
    "ask": _asks,
    "instruction": _instructions,
    "long instruction": _long_instructions,
}

if __name__ == "__main__":
    main()
