"""A real detector's errors: the banks are filled from half of the photos, and judge the boxes of the rest."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.sparse.csgraph import connected_components

from backend.memory.calibration import Calibration
from backend.messages.errors import InputError
from backend.messages.evidence import Evidence, Memory
from backend.models import vision
from backend.navigation.parameters import Parameters

RECALL = 0.9
RIGHT = 0.5  # IoU with a true box of the same label
GRAZING = 0.1
NEAR_IDENTICAL = 0.85  # cosine of two whole photos
STEPS = (0, 25, 50, 100, 150, 200, None)  # annotations; None for all of the half

Box = tuple[float, float, float, float]
Vectors = NDArray[np.float32]


class Detected(NamedTuple):
    photo: int
    label: str
    score: float
    box: Box
    overlap: float  # its best IoU with a true box of its label
    evidence: Evidence = Evidence()

    @property
    def is_true(self) -> bool:
        return self.overlap >= RIGHT


class Point(NamedTuple):
    annotations: float  # the mean over the splits, as are the false accepts
    false_accepts: float
    plain: float
    ratio: float
    lowest: float  # of one split's ratio
    highest: float


def load(folder: Path, cache: Path) -> tuple[list[Detected], NDArray[np.int32]]:
    """The boxes, and for each photo its group of near-identical frames."""
    photos = sorted((folder / "images").glob("*.jpg"))
    if not photos:
        raise InputError(f"{folder} needs images/*.jpg, detection-results/*.txt and ground-truth/*.txt.")
    found = [each for number, photo in enumerate(photos) for each in _detected(folder, number, photo.stem)]
    crops, wholes = _embedded(photos, found, cache)
    found = [
        each._replace(evidence=Evidence(tuple(v.tolist()), _beside(each, found)))
        for each, v in zip(found, crops, strict=True)
    ]
    return found, connected_components(wholes @ wholes.T > NEAR_IDENTICAL)[1]


def curve(
    found: Sequence[Detected], groups: NDArray[np.int32], seed: int, splits: int, steps: Sequence[int | None] = STEPS
) -> list[Point]:
    halves = [_halves(found, groups, np.random.default_rng([abs(seed), split])) for split in range(splits)]
    plain = np.array([_false_accepts(tested, [each.score for each in tested]) for _, tested in halves])
    points = []
    for step in steps:
        ours = np.array([_false_accepts(tested, _scores(marked[:step], tested)) for marked, tested in halves])
        count, ratios = np.mean([len(marked[:step]) for marked, _ in halves]), ours / plain
        figures = count, ours.mean(), plain.mean(), ours.sum() / plain.sum(), ratios.min(), ratios.max()
        points.append(Point(*(round(float(figure), 3) for figure in figures)))
    return points


def without_loose_boxes(found: Sequence[Detected]) -> list[Detected]:
    """Leaves out the boxes that are on an object of the right kind, but too large or small to count as right."""
    return [each for each in found if not GRAZING < each.overlap < RIGHT]


def _halves(
    found: Sequence[Detected], groups: NDArray[np.int32], dice: np.random.Generator
) -> tuple[list[Detected], list[Detected]]:
    """The boxes to annotate, photo by photo in a random order, and those to test on."""
    order = dice.permutation(groups.max() + 1)
    chosen = order[np.cumsum(np.bincount(groups)[order]) <= (len(groups) + 1) // 2]
    rank = {int(photo): n for n, photo in enumerate(dice.permutation(np.flatnonzero(np.isin(groups, chosen))))}
    marked = sorted((each for each in found if each.photo in rank), key=lambda each: rank[each.photo])
    return marked, [each for each in found if each.photo not in rank]


def _scores(marked: Sequence[Detected], tested: Sequence[Detected]) -> list[float]:
    """The detector's score and the stop rule's terms for memory, with the search's default weights."""
    p, memories = Parameters(), defaultdict(list)
    for number, each in enumerate(marked):
        memories[each.label].append(Memory(number, each.label, each.is_true, each.evidence))
    banks = {label: Calibration(memories[label], p.weights) for label in {each.label for each in tested}}
    return [
        each.score
        + p.memory * sum(recall.effect for recall in banks[each.label].recalls(each.evidence))
        + p.typical * banks[each.label].lean(each.evidence)
        for each in tested
    ]


def _false_accepts(tested: Sequence[Detected], scores: Sequence[float]) -> int:
    """At the highest threshold that keeps the recall, which is the best one."""
    truth, values = np.array([each.is_true for each in tested]), np.array(scores)
    threshold = np.sort(values[truth])[::-1][int(np.ceil(RECALL * truth.sum())) - 1]
    return int((values[~truth] >= threshold).sum())


def _detected(folder: Path, number: int, stem: str) -> list[Detected]:
    def rows(kind: str) -> list[list[str]]:
        file = folder / kind / f"{stem}.txt"
        return [line.split() for line in file.read_text().splitlines() if line.strip()] if file.exists() else []

    def box(words: Sequence[str]) -> Box:
        left, top, right, bottom = map(float, words[:4])
        return left, top, right, bottom

    true, found = [(label, box(rest)) for label, *rest in rows("ground-truth")], []
    for label, score, *rest in rows("detection-results"):
        overlap = max((_iou(box(rest), other) for kind, other in true if kind == label), default=0.0)
        found.append(Detected(number, label, float(score), box(rest), overlap))
    return found


def _iou(one: Box, other: Box) -> float:
    """Edges are inclusive, as in PASCAL VOC."""

    def area(left: float, top: float, right: float, bottom: float) -> float:
        return max(right - left + 1, 0) * max(bottom - top + 1, 0)

    shared = area(*map(max, one[:2], other[:2]), *map(min, one[2:], other[2:]))
    return shared / (area(*one) + area(*other) - shared)


def _beside(one: Detected, found: Sequence[Detected]) -> tuple[tuple[str, float], ...]:
    """Its group is what else was detected in the photo. A photo says nothing of the room."""
    labels = Counter(each.label for each in found if each.photo == one.photo and each is not one)
    return tuple((label, count / labels.total()) for label, count in labels.most_common())


def _embedded(photos: Sequence[Path], found: Sequence[Detected], cache: Path) -> tuple[Vectors, Vectors]:
    key = hashlib.sha256(repr((vision.MODEL, [each[:4] for each in found])).encode())
    for photo in photos:
        key.update(photo.read_bytes())
    file = cache / f"detections-{key.hexdigest()[:16]}.npy"
    if not file.exists():
        images = [Image.open(photo).convert("RGB") for photo in photos]
        cache.mkdir(parents=True, exist_ok=True)
        np.save(file, vision.embed([*(images[each.photo].crop(each.box) for each in found), *images]))
    vectors = np.load(file)
    return vectors[: len(found)], vectors[len(found) :]
