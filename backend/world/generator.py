"""Seeded buildings of any size, for tests and benchmarks. What they contain is in `generator.toml`."""

import math
import random
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import count, islice
from pathlib import Path

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from backend.messages.errors import InputError
from backend.messages.geometry import Box, Provenance
from backend.messages.scene import Affordance, Hand, Placement, Robot, Scene, Space, Storey, Thing
from backend.world.blueprint import Numbering, Shell, Wanted
from backend.world.layout import STOREY_HEIGHT, laid_out, standing_point
from backend.world.stowing import SHELF_GAP, size_of
from backend.world.taxonomy import Concept, taxonomy

_THINGS_PER_ROOM = 27
_MOST_FURNITURE = 0.45  # as a share of all things
_ODD = 0.03  # the share of small things that are somewhere they do not belong
_FULL = 0.55  # the share of a surface that things may cover
_PERSONAL = ("clothes", "shoes", "belongings", "bag", "mobile phone", "laptop", "tablet", "mug", "toy", "notebook")
_COLOURLESS = ("supplies", "fixture", "plant", "keys", "money")


class Loads(Struct, frozen=True, kw_only=True):
    """What may be in and on each category of holder."""

    inside: dict[str, tuple[str, ...]] = field(name="in", default_factory=dict)
    on: dict[str, tuple[str, ...]] = {}


class RoomTable(Loads, frozen=True, kw_only=True):
    width: float = 0.0
    furniture: tuple[str, ...] = ()
    loose: tuple[str, ...] = ()


class Tables(Struct, frozen=True):
    owners: tuple[str, ...]
    colours: tuple[str, ...]
    suites: tuple[tuple[str, ...], ...]
    rooms: dict[str, RoomTable]
    anywhere: Loads


class Site(Struct):
    """Somewhere that small things can go."""

    placement: Placement
    parent: str
    categories: tuple[str, ...]
    space: Space
    area: float  # still free, in square metres
    sides: tuple[float, float, float]  # the largest thing that fits: its short side, long side and height


def generate(seed: int, objects: int = 1200, storeys: int | None = None, geometry: bool = False) -> Scene:
    """A connected building with exactly `objects` things. `geometry` adds measurements, and changes nothing else."""
    if objects < 0 or (storeys is not None and storeys < 1):
        raise InputError("A building needs at least one storey, and cannot have fewer than no objects.")
    chance, number = random.Random(seed), Numbering()
    rooms = max(3, math.ceil(objects / _THINGS_PER_ROOM))
    names = [_storey_name(n) for n in range(storeys or min(8, math.ceil(math.sqrt(rooms / 6))))]
    levels = {name.replace(" ", "_"): name for name in names}
    wanted = _wanted_rooms(chance)
    shell = Shell({key: list(islice(wanted, max(2, math.ceil(rooms / len(levels))))) for key in levels}, chance, number)
    spaces = {key: _with_owner(space, chance) for key, space in shell.spaces.items()}
    robot = Robot("robot", next(iter(spaces)), (Hand("left_hand"), Hand("right_hand")))
    floors = {key: Storey(key, name, n * STOREY_HEIGHT) for n, (key, name) in enumerate(levels.items())}
    things = _Stock(chance, number).fill(list(spaces.values()), objects)
    scene = Scene(f"building_{seed}", floors, spaces, shell.portals, things, robot)
    return _measured(scene) if geometry else _unmeasured(scene)


@cache
def _tables() -> Tables:
    return msgspec.toml.decode(Path(__file__).with_suffix(".toml").read_bytes(), type=Tables)


@cache
def _concept(category: str) -> Concept:
    return next(concept for concept in taxonomy().lookup(category) if not concept.is_room)


def _is_any(category: str, names: tuple[str, ...]) -> bool:
    return not taxonomy().ancestors(_concept(category)).isdisjoint(names)


def _storey_name(level: int) -> str:
    return f"Floor {chr(ord('A') + level) if level < 26 else level + 1}"


def _wanted_rooms(chance: random.Random) -> Iterator[Wanted]:
    """A kitchen and a living room first, so that the smallest building has them; then each round in a new order."""
    suites = list(_tables().suites)
    for kept in count(2, -2):
        later = suites[max(0, kept) :]
        for suite in suites[: max(0, kept)] + chance.sample(later, len(later)):
            yield from (Wanted(room, _tables().rooms[room].width, n > 0) for n, room in enumerate(suite))


def _with_owner(space: Space, chance: random.Random) -> Space:
    return replace(space, owner=chance.choice(_tables().owners)) if space.category in ("bedroom", "office") else space


class _Stock:
    def __init__(self, chance: random.Random, number: Numbering) -> None:
        self.chance, self.number = chance, number
        self.things: dict[str, Thing] = {}
        self.sites: list[Site] = []
        self.held: Counter[tuple[str, str]] = Counter()
        loads = [load for room in _tables().rooms.values() for load in (*room.on.values(), *room.inside.values())]
        self.strays = sorted({category for load in loads for category in load if max(_concept(category).size) < 0.3})

    def fill(self, spaces: list[Space], objects: int) -> dict[str, Thing]:
        lists = [(space, _tables().rooms[space.category]) for space in spaces]
        ranked = [(n, space, piece) for space, table in lists for n, piece in enumerate(table.furniture)]
        ranked.sort(key=lambda entry: entry[0] + 2 * (entry[1].category == "hallway"))
        kept = [entry for entry in ranked if entry[0] < 4 or self.chance.random() < 0.8]
        for _, space, piece in kept[: math.ceil(objects * _MOST_FURNITURE)]:
            self.add(piece, Placement.FLOOR, space.id, space)
        floors = [Site(Placement.FLOOR, space.id, table.loose, space, 0.5, (2, 2, 2)) for space, table in lists]
        self.sites += [site for site in floors if site.categories]
        failures = 0
        while len(self.things) < objects:
            failures = 0 if self.add_at(self.chance.choice(self.sites), crowd=failures > 200) else failures + 1
        return self.things

    def add_at(self, site: Site, crowd: bool) -> bool:
        category = self.chance.choice(self.strays if self.chance.random() < _ODD else site.categories)
        width, depth, height = _concept(category).size
        fits = all(side <= most for side, most in zip((*sorted((width, depth)), height), site.sides, strict=True))
        repeated = self.held[site.parent, category] >= max(1, site.categories.count(category))
        unwanted = repeated and (_is_any(category, ("appliance", "electronics", "light")) or self.chance.random() < 0.8)
        if not fits or (not crowd and (unwanted or width * depth > site.area)):
            return False
        site.area -= width * depth
        self.held[site.parent, category] += 1
        self.add(category, site.placement, site.parent, site.space)
        return True

    def add(self, category: str, placement: Placement, parent: str, space: Space) -> None:
        chance, affordances = self.chance, _concept(category).affordances
        owned = _is_any(category, _PERSONAL) and chance.random() < 0.6
        thing = Thing(
            self.number(category),
            category,
            placement,
            parent,
            affordances,
            is_open=Affordance.OPENABLE in affordances
            and not _is_any(category, ("appliance",))
            and chance.random() < 0.15,
            is_on=_is_any(category, ("light", "television")) and chance.random() < 0.3,
            owner=(space.owner or chance.choice(_tables().owners)) if owned else "",
            colour="" if _is_any(category, _COLOURLESS) else chance.choice(_tables().colours),
        )
        self.things[thing.id] = thing
        self.sites += self.sites_of(thing, space)

    def sites_of(self, holder: Thing, space: Space) -> Iterator[Site]:
        width, depth, height = size_of(holder)
        short, long = sorted((width, depth))
        shelves = max(1, int(height / SHELF_GAP)) if _concept(holder.category).fixed else 1
        for loads in (_tables().rooms[space.category], _tables().anywhere):
            if load := loads.on.get(holder.category):
                site = Site(Placement.ON_TOP, holder.id, load, space, _FULL * width * depth, (short * 2, long, 1.0))
                yield from [site] * math.ceil(len(load) / 3)
            if load := loads.inside.get(holder.category):
                sides = short * 0.9, long * 0.9, height / shelves * 0.9
                site = Site(Placement.INSIDE, holder.id, load, space, _FULL * width * depth * shelves, sides)
                yield from [site] * math.ceil(len(load) / 3)


def _unmeasured(scene: Scene) -> Scene:
    storeys = {key: replace(storey, elevation=None) for key, storey in scene.storeys.items()}
    return replace(
        scene, storeys=storeys, spaces={key: replace(each, outline=None) for key, each in scene.spaces.items()}
    )


def _measured(scene: Scene) -> Scene:
    """In a building that we make up, the layout is the truth."""
    scene = laid_out(scene)
    pose = replace(standing_point(scene, scene.robot.id), provenance=Provenance.MEASURED)
    return replace(
        scene,
        portals={key: replace(portal, box=_as_measured(portal.box)) for key, portal in scene.portals.items()},
        things={key: replace(thing, box=_as_measured(thing.box)) for key, thing in scene.things.items()},
        robot=replace(scene.robot, pose=pose),
    )


def _as_measured(box: Box | None) -> Box | None:
    return box and replace(box, provenance=Provenance.MEASURED)
