"""Observations from outside: one at a time from a robot, or as a recorded JSON Lines log."""

import math
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec.structs import replace

from backend.messages.errors import InputError
from backend.messages.observation import Observation
from backend.models import vision

MAX_LINE = 16 << 20  # bytes
_DECODER = msgspec.json.Decoder(Observation)


def prepared(observation: Observation) -> Observation:
    """Checked, and with an embedding for each detection that has only a crop."""
    pose = observation.pose
    if not all(math.isfinite(value) and abs(value) <= 1e6 for value in (pose.x, pose.y, pose.yaw)):
        raise InputError("A pose must lie within 1,000 km of the origin.")
    if not (observation.scan or observation.patch):
        raise InputError("An observation needs a `scan` or a `patch`.")
    detections = list(observation.detections)
    crops = {index: vision.read_crop(each.crop) for index, each in enumerate(detections) if each.crop}
    if bare := [index for index in crops if not detections[index].embedding]:
        for index, vector in zip(bare, vision.embed([crops[index] for index in bare]), strict=True):
            detections[index] = replace(detections[index], embedding=tuple(vector.tolist()))
    return replace(observation, detections=tuple(detections))


def read_log(path: Path) -> Iterator[tuple[int, Observation]]:
    """Each observation with its line number. Empty lines are skipped."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE), ""), 1):
                if line.strip():
                    yield number, _read_line(line, f"{path}, line {number}")
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"The log {path} cannot be read: {getattr(error, 'strerror', 'it is not UTF-8')}.") from error


def _read_line(line: str, place: str) -> Observation:
    if len(line) >= MAX_LINE:
        raise InputError(f"{place}: a line may have at most {MAX_LINE >> 20} MB.")
    try:
        return prepared(_DECODER.decode(line))
    except (msgspec.DecodeError, InputError) as error:
        raise InputError(f"{place}: {error}") from error
