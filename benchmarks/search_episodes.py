"""Buildings and episodes for the search benchmark, and the running of one episode."""

import math
import random
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

import yaml
from msgspec import Struct, convert, structs

from backend.formats.defaults import completed
from backend.messages.evidence import Memory
from backend.messages.geometry import Point3
from backend.messages.observation import Climb, Find, Waypoint
from backend.messages.scene import Affordance, Placement, Scene, Thing
from backend.navigation.briefing import Brief, Floor, mapped_floor
from backend.navigation.detector import Noise
from backend.navigation.navigator import Navigator
from backend.navigation.priors import priors
from backend.navigation.simulator import Simulator
from backend.navigation.site import STEP, Site, Spot
from backend.navigation.staging import Staging, hide, way_to
from backend.world.generator import generate
from backend.world.layout import laid_out
from benchmarks.search_policies import POLICIES, Policy

SECONDS = 250.0  # the paper's 500 steps
SUCCESS = 1.0  # metres
KINDS = ("usual",) * 7 + ("odd",) * 2 + ("absent",)
_NEAREST_START = 2.0  # metres of travel


class Furnishing(Struct):
    rooms: dict[str, dict[str, list[str]]]
    same_as: dict[str, str]
    targets: list[str]


@dataclass(frozen=True)
class Episode:
    source: str
    kind: str
    site: Site
    start: Spot
    target: str
    staging: Staging
    goals: tuple[tuple[str, Point3], ...]  # the storey and position of each real target
    shortest: float
    seed: int


class Result(NamedTuple):
    success: bool
    spl: float
    false_stop: bool
    seconds: float  # of CPU time


@cache
def furnishing() -> Furnishing:
    return convert(yaml.safe_load((Path(__file__).with_name("data") / "furnishing.yaml").read_text()), Furnishing)


def building(seed: int) -> Scene:
    """A generated floor plan with its doors open, furnished from the benchmark's own table."""
    dice, table = random.Random(seed), furnishing()
    shell = generate(seed, objects=dice.choice((80, 120, 160)), storeys=dice.choice((1, 1, 1, 2)))
    things, ids = [], map("thing {}".format, count())
    for space in shell.spaces.values():
        for piece, loads in table.rooms.get(
            table.same_as.get(space.category, space.category), table.rooms["other"]
        ).items():
            if dice.random() < 0.85:
                support = completed(Thing(next(ids), piece, Placement.FLOOR, space.id))
                things.append(
                    structs.replace(support, affordances=support.affordances | {Affordance.SUPPORT})
                    if loads
                    else support
                )
                things += [
                    completed(Thing(next(ids), load, Placement.ON_TOP, support.id))
                    for load in loads
                    if dice.random() < 0.5
                ]
    robot = structs.replace(shell.robot, near=frozenset())
    return opened(structs.replace(shell, things={thing.id: thing for thing in things}, robot=robot))


def opened(scene: Scene) -> Scene:
    doors = [structs.replace(portal, is_open=True, is_locked=False) for portal in scene.portals.values()]
    return laid_out(scene.updated(portals=doors))


def episodes(source: str, scenes: Sequence[Scene], number: int, seed: int) -> list[Episode]:
    """A usual target stays where the building has it. An odd one is in a kind of room where none of these has one."""
    dice, sites = random.Random(f"{source} {seed}"), [Site(scene) for scene in scenes]
    usual_rooms = defaultdict(set)
    for scene in scenes:
        for thing in scene.things.values():
            usual_rooms[priors().label(thing.category, "")].add(scene.spaces[scene.place_of(thing.id)].category)
    made: list[Episode] = []
    for attempt in range(50 * number):
        target = dice.choice(furnishing().targets)
        kind, site = KINDS[len(made) % len(KINDS)], sites[attempt % len(sites)]
        if episode := episode_in(source, kind, site, target, usual_rooms[priors().label(target, "")], dice):
            made.append(episode)
        if len(made) == number:
            break
    return made


def run(episode: Episode, policy: Policy, noise: Noise, memories: Sequence[Memory] = ()) -> Result:
    """Nobody confirms: the first stop ends the episode."""
    began = time.process_time()
    navigator, simulator = _set_up(episode, policy, noise, memories)
    stopped = next(_finds(navigator, simulator), None) is not None
    success = stopped and _at_target(episode, simulator)
    spl = success * episode.shortest / max(episode.shortest, simulator.travelled) if success else 0.0
    return Result(success, spl, stopped and not success, time.process_time() - began)


def practise(practice: Sequence[Episode], noise: Noise) -> dict[str, list[Memory]]:
    """Fill the banks as an operator would, in other buildings, answering "is this it?" at a lenient threshold."""
    banks: dict[str, list[Memory]] = defaultdict(list)
    policy = Policy("practice", structs.replace(POLICIES["full"].parameters, stop=0, least_views=0))
    for episode in practice:
        navigator, simulator = _set_up(episode, policy, noise, ())
        for find in _finds(navigator, simulator):
            is_true = any(storey == find.storey and math.dist(at, find.position) < 0.3 for storey, at in episode.goals)
            bank = banks[episode.target]
            bank.append(Memory(len(bank), episode.target, is_true, navigator.evidence(find.object)))
            if is_true:
                break
            navigator.correct(find.object, "")
    return banks


def episode_in(source: str, kind: str, site: Site, target: str, usual: set[str], dice: random.Random) -> Episode | None:
    scene = site.scene
    space = dice.choice(list(scene.spaces.values()))
    if not space.outline or not site.level(space.storey).standing(space.id, 0, 0):
        return None
    xs, ys = zip(*space.outline.points, strict=True)
    start = site.stand(space.id, (dice.uniform(min(xs), max(xs)), dice.uniform(min(ys), max(ys))))
    real = {
        thing.id: (storey, position)
        for storey in scene.storeys
        for thing, position in site.level(storey).things
        if priors().label(thing.category, target) == target
    }
    staging, goals = Staging(), tuple(real.values())
    if kind != "usual":
        odd_rooms = {room.id for room in scene.spaces.values() if room.category not in usual}
        hidden = hide(target, site, start, odd_rooms, dice) if kind == "odd" else None
        staging, goals = Staging(frozenset(real), hidden), ((hidden.storey, hidden.position),) if hidden else ()
    reached = site.reach(start)

    def way(within: float) -> float:
        ways = (way_to(site.level(s), reached[s], at, within) for s, at in goals if s in reached)
        return min(ways, default=math.inf)

    if kind != "absent" and not (way(SUCCESS) >= _NEAREST_START and math.isfinite(way(0.75 * SUCCESS))):
        return None
    return Episode(source, kind, site, start, target, staging, goals, way(SUCCESS), dice.randrange(1 << 30))


def _set_up(episode: Episode, policy: Policy, noise: Noise, memories: Sequence[Memory]) -> tuple[Navigator, Simulator]:
    scene = episode.site.scene
    if policy.mapped:  # the world model knows the rooms and the furniture, and nothing that stands on it
        furniture = {
            id: thing
            for id, thing in scene.things.items()
            if thing.placement is Placement.FLOOR and priors().label(thing.category, episode.target) != episode.target
        }
        known = structs.replace(scene, things=furniture)
        floors = tuple(mapped_floor(known, s, frozenset(scene.spaces), frozenset(), STEP) for s in scene.storeys)
    else:
        floors = tuple(map(Floor, scene.storeys))
    navigator = policy.navigator(Brief(episode.target, floors, episode.start.storey, SECONDS), memories, episode.seed)
    return navigator, Simulator(
        episode.site,
        episode.staging,
        episode.start,
        episode.target,
        policy.noise or noise,
        policy.parameters,
        episode.seed,
    )


def _finds(navigator: Navigator, simulator: Simulator) -> Iterator[Find]:
    navigator.observe(simulator.look())
    while True:
        if isinstance(navigator.order, Waypoint | Climb):
            navigator.observe(simulator.follow(navigator.order))
        elif isinstance(navigator.order, Find):
            yield navigator.order
        else:
            return


def _at_target(episode: Episode, simulator: Simulator) -> bool:
    """Within a metre of a real target, and in its room."""
    pose, plan = simulator.pose, episode.site.level(simulator.storey).plan
    return any(
        storey == simulator.storey
        and math.dist((pose.x, pose.y), at[:2]) <= SUCCESS
        and plan.room_at(pose.x, pose.y) == plan.room_at(*at[:2])
        for storey, at in episode.goals
    )
