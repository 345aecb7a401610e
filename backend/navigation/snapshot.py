"""A navigator's state as a frozen `Belief`."""

import zlib

import numpy as np
from scipy import ndimage

from backend.messages.belief import Belief, ObjectBelief, Raster, RoomBelief, Verdict
from backend.messages.evidence import Distribution
from backend.messages.observation import Climb, Find, GiveUp, Waypoint
from backend.navigation.grid import UNKNOWN, Cells, Floats, Frame
from backend.navigation.navigator import Navigator
from backend.navigation.occupancy import OccupancyMap
from backend.navigation.outlook import Outlook
from backend.navigation.priors import priors
from backend.navigation.sense import BESIDE

SEEN, BARRED = 4, 8  # added to a cell's kind
_SMALLEST_ROOM = 1.5  # square metres
_NEAR = 0.5  # metres over which a neighbour or a candidate warms the heat map
_CANDIDATE = 4.0  # a candidate at the stop threshold is as hot as this many square metres of unseen furniture


def belief_of(navigator: Navigator) -> Belief:
    survey, order, choice = navigator.survey, navigator.order, navigator.choice
    outlook = Outlook(survey, navigator.sense)
    terrain, heat = outlook.terrain, _heat(navigator, outlook)
    judgements = (navigator.judgements[node.id] for node in survey.candidates)
    frontier = np.column_stack(terrain.frame.centres(*np.nonzero(terrain.frontier)))
    return Belief(
        time=navigator.elapsed,
        travelled=navigator.travelled,
        storey=navigator.storey,
        doing=doing(navigator),
        pose=survey.pose,
        cells=_raster(survey.chart.frame, _cells(survey.chart)),
        heat=_raster(terrain.frame, _shades(heat)),
        trail=tuple(tuple((round(x, 2), round(y, 2)) for x, y in leg) for leg in survey.trail),
        route=order.path if isinstance(order, Waypoint) else (),
        frontier=tuple(map(tuple, frontier.round(2).tolist())),
        objects=_objects(outlook),
        rooms=_rooms(outlook, heat),
        sense=navigator.sense.source,
        landmarks=choice.landmarks if choice else (),
        worlds=choice.worlds if choice else (),
        judgements=tuple(sorted(judgements, key=lambda each: (each.verdict is Verdict.REJECT, -each.score))),
    )


def unpacked(raster: Raster) -> Cells:
    return np.frombuffer(zlib.decompress(raster.data), np.uint8).reshape(raster.shape)


def coverage(navigator: Navigator) -> dict[str, tuple[RoomBelief, ...]]:
    """The rooms of each storey that the robot has been on."""
    outlooks = {storey: Outlook(survey, navigator.sense) for storey, survey in navigator.surveys.items()}
    return {storey: _rooms(outlook, outlook.wanted) for storey, outlook in outlooks.items()}


def doing(navigator: Navigator) -> str:
    match navigator.order:
        case Waypoint(why=why) | GiveUp(why=why):
            return why
        case Climb():
            return "Going to another storey"
        case Find():
            return f"Stopped at what it takes for the {navigator.brief.target}"


def _raster(frame: Frame, cells: Cells) -> Raster:
    return Raster(frame[:2], frame.step, (cells.shape[0], cells.shape[1]), zlib.compress(cells.tobytes(), 3))


def _shades(heat: Floats) -> Cells:
    """The hottest few cells are clipped, or one candidate would black out the rest of the map."""
    warm = heat[heat > heat.max() / 1e4]
    shades: Cells = (255 * np.minimum(1, heat / (np.percentile(warm, 95) if len(warm) else 1))).astype(np.uint8)
    return shades


def _cells(chart: OccupancyMap) -> Cells:
    cells: Cells = (chart.cells + SEEN * chart.seen + BARRED * chart.barred).astype(np.uint8)
    return cells


def _heat(navigator: Navigator, outlook: Outlook) -> Floats:
    """Where the target probably is: the priors, times the chance of having missed it, plus the candidates."""
    terrain, graph, target = outlook.terrain, outlook.graph, navigator.brief.target
    fits = np.array([_fit(target, graph.kinds(room)) for room in range(terrain.rooms.max() + 1)])
    indoors = (terrain.cells != UNKNOWN) | (ndimage.distance_transform_cdt(~terrain.frontier) * terrain.frame.step < 1)
    beside, peaks = np.zeros(terrain.cells.shape), np.zeros(terrain.cells.shape)
    (rows, columns), (height, width) = terrain.frame.cells(*graph.positions[:, :2].T), terrain.cells.shape
    cells = zip(rows.clip(0, height - 1), columns.clip(0, width - 1), strict=True)
    for node, cell in zip(graph.nodes, cells, strict=True):
        beside[cell] += sum(share for label, share in node.distribution if priors().belong_together(target, label))
        judgement = navigator.judgements.get(node.id)
        if judgement and judgement.verdict is not Verdict.REJECT:
            peaks[cell] += _CANDIDATE * max(0.1, judgement.score / (judgement.threshold or 1)) ** 3
    spread = _NEAR / terrain.frame.step
    near = np.minimum(1, ndimage.gaussian_filter(beside, spread) * 2 * np.pi * spread**2)
    heat = outlook.wanted * (indoors if terrain.frontier.any() else terrain.cells != UNKNOWN) * fits[terrain.rooms]
    candidates: Floats = ndimage.gaussian_filter(peaks, spread / 2) / terrain.frame.step**2
    total: Floats = heat * (1 + (BESIDE - 1) * near) + candidates
    return total


def _fit(target: str, kinds: Distribution) -> float:
    rest = 1 - sum(share for _, share in kinds)
    return sum(share * priors().fit(target, kind) for kind, share in (*kinds, ("", rest)))


def _objects(outlook: Outlook) -> tuple[ObjectBelief, ...]:
    graph = outlook.graph
    graph.prune(graph.rooms)
    pruned = {key: value for room in set(graph.rooms) for key, value in graph.pruned(room).items()}
    return tuple(
        ObjectBelief(
            node.id,
            (round(node.position[0], 2), round(node.position[1], 2), round(node.position[2], 2)),
            _rounded(node.distribution),
            _rounded(pruned[node.id][0]),
            round(node.entropy, 2),
            node.sightings,
            room,
            pruned[node.id][1],
            bool(node.known),
            node.corrected is not None,
        )
        for node, room in zip(graph.nodes, graph.rooms, strict=True)
        if node.sightings or node.corrected is not None
    )


def _rooms(outlook: Outlook, heat: Floats) -> tuple[RoomBelief, ...]:
    terrain, named = outlook.terrain, outlook.survey.floor.rooms
    count, indoors = terrain.rooms.max() + 1, terrain.cells != UNKNOWN
    rows, columns = np.mgrid[: indoors.shape[0], : indoors.shape[1]]

    def total(grid: np.ndarray) -> Floats:
        return np.bincount(terrain.rooms[indoors], grid[indoors], count).astype(float)

    cells, worth, unseen, warmth = total(indoors), total(terrain.worth), total(terrain.unseen), total(heat)
    down, across = total(rows) / np.maximum(cells, 1), total(columns) / np.maximum(cells, 1)
    rooms = []
    for number in range(1, count):
        if named or cells[number] * terrain.frame.step**2 >= _SMALLEST_ROOM:
            kinds = outlook.graph.kinds(number)
            rooms.append(
                RoomBelief(
                    number,
                    named[number - 1].name if named else f"what may be a {kinds[0][0]}" if kinds else "a room",
                    terrain.frame.centre(down[number], across[number]),
                    _rounded(kinds),
                    float(1 - unseen[number] / worth[number]) if worth[number] else 0.0,
                    float(warmth[number] / (heat.sum() or 1)),
                    not named or named[number - 1].searched,
                )
            )
    return tuple(rooms)


def _rounded(distribution: Distribution) -> Distribution:
    return tuple((label, round(share, 3)) for label, share in distribution)
