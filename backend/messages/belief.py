"""What a navigator believes at one moment, for people to look at."""

from enum import StrEnum

from msgspec import Struct

from backend.messages.evidence import Distribution, Recall
from backend.messages.geometry import Point2, Point3, Pose


class Raster(Struct, frozen=True):
    """One byte a cell, row by row from the lowest y, compressed with zlib."""

    origin: Point2
    step: float
    shape: tuple[int, int]
    data: bytes


class Setting(Struct, frozen=True):
    """A place as common sense hears of it. The room is empty where its kind is not known."""

    room: str
    things: tuple[str, ...]


class Verdict(StrEnum):
    ACCEPT = "accept"
    LOOK = "look again"
    REJECT = "pass over"


class Term(Struct, frozen=True):
    name: str
    value: float
    why: str


class Judgement(Struct, frozen=True, omit_defaults=True):
    """The stop rule on one candidate. The terms sum to the score."""

    object: int
    verdict: Verdict
    score: float
    threshold: float
    terms: tuple[Term, ...] = ()
    recalls: tuple[Recall, ...] = ()


class ObjectBelief(Struct, frozen=True, omit_defaults=True):
    """An empty label stands for "something else, or nothing"."""

    id: int
    position: Point3
    votes: Distribution
    pruned: Distribution  # after common sense
    entropy: float  # of the votes, in bits
    sightings: int
    room: int
    vetoed: tuple[Setting, ...] = ()
    known: bool = False  # from the world model
    corrected: bool = False


class RoomBelief(Struct, frozen=True, omit_defaults=True):
    number: int
    name: str
    centre: Point2
    kinds: Distribution
    covered: float  # the chance that a target in plain view there would have been detected by now
    chance: float  # its share of this storey's heat map
    searched: bool = True


class Landmark(Struct, frozen=True, omit_defaults=True):
    kind: str  # "Voronoi", "frontier" or "here"
    position: Point2
    room: int  # 0 if it looks mostly into the unknown
    distance: float
    spatial: float  # I_spa
    semantic: float  # I_sem
    gain: float  # U
    win_rate: float = 0.0  # S
    score: float = 0.0


class SampledWorld(Struct, frozen=True):
    """One consistent reading of the map, and how each landmark looks and fares in it."""

    rooms: dict[int, str]
    labels: dict[int, str]
    settings: tuple[Setting, ...]
    win_rates: tuple[float, ...]


class Belief(Struct, frozen=True, omit_defaults=True):
    time: float  # seconds since the search began
    travelled: float
    storey: str
    doing: str
    pose: Pose
    cells: Raster  # 0 unknown, 1 floor, 2 furniture, 3 wall; 4 more where seen; 8 where the robot may not go
    heat: Raster  # 255 where the target is likeliest
    trail: tuple[tuple[Point2, ...], ...]  # one leg for each visit to the storey
    route: tuple[Point2, ...]
    frontier: tuple[Point2, ...]
    objects: tuple[ObjectBelief, ...]
    rooms: tuple[RoomBelief, ...]
    sense: str  # where common sense comes from
    landmarks: tuple[Landmark, ...] = ()  # best first
    worlds: tuple[SampledWorld, ...] = ()
    judgements: tuple[Judgement, ...] = ()  # best first
