"""A robot on a grid, with a camera that has a field of view and cannot see through walls or tall furniture."""

import math
from itertools import pairwise

import numpy as np

from backend.messages.geometry import Point2, Point3, Pose, Provenance
from backend.messages.observation import Climb, Observation, Patch, Waypoint
from backend.navigation.detector import PHANTOM_SPOTS, Detector, Noise, Source
from backend.navigation.errand import turn
from backend.navigation.grid import FLOOR, SYMBOLS, WALL, Ints, sample
from backend.navigation.parameters import Parameters
from backend.navigation.priors import priors
from backend.navigation.site import STEP, Level, Site, Spot
from backend.navigation.staging import Staging

SPEED, TURN_RATE = 0.5, math.radians(60)  # a second is two steps of the paper's robot: 0.25 m or 30° each
STRIDE = 0.7  # metres between observations
_SHARP_TURN = math.radians(60)  # after a sharper one the robot looks before it drives
_HIDDEN_SIZE, _SAME_SPOT = 0.15, 0.25  # metres
_SYMBOLS = SYMBOLS.ljust(256)


class Simulator:
    def __init__(
        self,
        site: Site,
        staging: Staging,
        start: Spot,
        target: str,
        noise: Noise,
        parameters: Parameters,
        seed: int = 0,
    ) -> None:
        self._staging, self.hidden = staging, staging.hidden
        self.site, self.storey, self.pose = site, start.storey, Pose(start.x, start.y, 0.0, Provenance.SCHEMATIC)
        self.time = self.travelled = 0.0
        self._target, self._noise, self._sight, self._seed = target, noise, parameters.sight, seed
        self._cameras: dict[str, tuple[Detector, Ints, Ints]] = {}
        half = math.radians(parameters.field_of_view) / 2
        self._angles = np.linspace(-half, half, math.ceil(2 * half * parameters.sight / STEP * 1.1), dtype=np.float32)
        self._radii = np.arange(0, parameters.sight / STEP, 0.8, dtype=np.float32)

    def look(self, blocked: bool = False) -> Observation:
        level, pose = self.site.level(self.storey), self.pose
        frame, cells = level.plan.frame, level.plan.cells
        angles = self._angles[:, None] + np.float32(pose.yaw)
        rows = (np.sin(angles) * self._radii + (pose.y - frame.y) / STEP).astype(np.intp)
        columns = (np.cos(angles) * self._radii + (pose.x - frame.x) / STEP).astype(np.intp)
        kinds = sample(cells, rows, columns)
        lit = np.ones(kinds.shape, bool)
        lit[:, 1:] = ~np.logical_or.accumulate(kinds == WALL, axis=1)[:, :-1]
        rows, columns = rows[lit], columns[lit]
        view = np.zeros(cells.shape, np.uint8)
        view[rows, columns] = kinds[lit]
        detector, source_rows, source_columns = self._camera(level)
        detections = detector.detect(pose, np.flatnonzero(view[source_rows, source_columns]))
        top, left = int(rows.min()), int(columns.min())
        window = view[top : rows.max() + 1, left : columns.max() + 1]
        text, width = window.tobytes().translate(_SYMBOLS).decode(), window.shape[1]
        patch = Patch(frame.moved(top, left)[:2], STEP, tuple(text[i : i + width] for i in range(0, len(text), width)))
        return Observation(self.time, pose, None, patch, detections, self.storey, blocked)

    def follow(self, order: Waypoint | Climb) -> Observation:
        """Carry out the order as far as the next observation."""
        if isinstance(order, Climb):
            return self.look(blocked=not self._climb(order))
        if not order.path:
            self._face(order.yaw)
            return self.look()
        return self.look(blocked=not self._drive(order.path))

    def really_at(self, position: Point3, storey: str | None = None) -> str | None:
        """The category of the nearest real thing, if one is there at all."""
        real = self._real(storey or self.storey)
        near = [source for source in real if math.dist(source.position, position) < _SAME_SPOT]
        near.sort(key=lambda source: (source.category != self._target, math.dist(source.position, position)))
        return near[0].category if near else None

    def _drive(self, path: tuple[Point2, ...]) -> bool:
        here, plan = (self.pose.x, self.pose.y), self.site.level(self.storey).plan
        ahead = path[min(2, len(path) - 1)]
        heading = math.atan2(ahead[1] - here[1], ahead[0] - here[0])
        if abs(turn(self.pose.yaw, heading)) > _SHARP_TURN + 0.01:
            self._face(heading)
            return True
        self._face(heading)
        gone = 0.0
        for start, end in pairwise((here, *path)):
            middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
            if any(plan.cells[plan.frame.cell(*point)] != FLOOR for point in (middle, end)):
                return False
            gone += self._move(*end)
            if gone >= STRIDE:
                break
        return True

    def _climb(self, order: Climb) -> bool:
        level = self.site.level(order.storey)
        for head, distances in self.site.arrivals(Spot(self.storey, self.pose.x, self.pose.y)):
            if head.storey == order.storey and (
                not order.space or np.isfinite(distances[level.in_room(order.space)]).any()
            ):
                way = float(distances[level.plan.frame.cell(head.x, head.y)])
                self.storey, self.pose = head.storey, Pose(head.x, head.y, self.pose.yaw, self.pose.provenance)
                self.travelled += way
                self.time += way / SPEED
                return way > 0
        return False

    def _face(self, yaw: float) -> None:
        """A turn ends at the edge of the field of view, so that nothing is swept past unseen."""
        widest = max(2 * float(self._angles[-1]), _SHARP_TURN)
        angle = min(widest, max(-widest, turn(self.pose.yaw, yaw)))
        self.time += max(0.1, abs(angle) / TURN_RATE)
        self.pose = Pose(self.pose.x, self.pose.y, turn(0, self.pose.yaw + angle), self.pose.provenance)

    def _move(self, x: float, y: float) -> float:
        distance = math.dist((self.pose.x, self.pose.y), (x, y))
        self.pose = Pose(x, y, self.pose.yaw, self.pose.provenance)
        self.travelled += distance
        self.time += distance / SPEED
        return distance

    def _real(self, storey: str) -> list[Source]:
        gone, hidden = self._staging
        real = [
            Source(priors().label(thing.category, self._target), position, max(thing.box.size))
            for thing, position in self.site.level(storey).things
            if thing.box and thing.id not in gone
        ]
        if hidden and hidden.storey == storey:
            real.append(Source(hidden.category, hidden.position, _HIDDEN_SIZE))
        return real

    def _camera(self, level: Level) -> tuple[Detector, Ints, Ints]:
        if self.storey not in self._cameras:
            seed = self._seed * 1000 + list(self.site.scene.storeys).index(self.storey)
            real = self._real(self.storey)
            sources = real + _phantoms(level, real, np.random.default_rng([seed, 1]))
            x, y, _ = np.array([source.position for source in sources]).reshape(-1, 3).T
            height, width = level.plan.cells.shape
            rows, columns = level.plan.frame.cells(x, y)
            detector = Detector(sources, self._target, self._noise, self._sight, seed)
            self._cameras[self.storey] = detector, rows.clip(0, height - 1), columns.clip(0, width - 1)
        return self._cameras[self.storey]


def _phantoms(level: Level, real: list[Source], dice: np.random.Generator) -> list[Source]:
    """Spots that look like something: a reflection, a pattern, a shadow. They are commonest on furniture."""
    plan, count = level.plan, PHANTOM_SPOTS * len(real)
    rows, columns = np.nonzero((plan.cells != WALL) & (plan.rooms > 0))
    if not count or not len(rows):
        return []
    weights = np.where(plan.cells[rows, columns] == FLOOR, 1.0, 5.0)
    chosen = dice.choice(len(rows), count, p=weights / weights.sum())
    x, y = plan.frame.centres(rows[chosen], columns[chosen])
    z = level.ground + np.where(weights[chosen] > 1, dice.uniform(0.4, 1.0, count), 0.05)
    sizes = dice.choice([source.size for source in real], count)
    return [Source("", (a, b, c), size) for a, b, c, size in np.column_stack([x, y, z, sizes]).tolist()]
