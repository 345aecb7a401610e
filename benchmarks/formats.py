"""Import time and memory at 1,200 and 12,000 objects, and how soon input past a limit is refused.

Each figure is of `forethought scene import` as a whole process: start-up, reading, checking and storing.
"""

import csv
import io
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from openpyxl import Workbook

from backend.formats.problems import MAX_BYTES, MAX_ENTITIES
from backend.formats.writing import FORMATS
from backend.messages.scene import Scene, Thing
from backend.world.generator import generate
from benchmarks import report

SIZES = (1200, 12000)
# A child's peak memory starts at its parent's, so a small process stands between this one and the command.
MEASURED = """
import os, subprocess, sys
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:]).pid, 0)
print(os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
"""


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def main() -> None:
    seed = report.parser(__doc__).parse_args().seed
    scenes = [generate(seed, objects=size, geometry=True) for size in SIZES]
    with TemporaryDirectory() as name:
        folder = Path(name)
        costs = {
            file: [_import(folder, file, write(s), len(s.things)) for s in scenes] for file, write in WRITERS.items()
        }
        refusals = {file: _import(folder, file, make(), None).cpu for file, make in TOO_MUCH.items()}
    header = ("file", "CPU s, 1,200", "CPU s, 12,000", "wall s", "MB, 1,200", "MB, 12,000", "µs an object")
    report.table(
        header,
        (
            (file, small.cpu, large.cpu, large.wall, small.megabytes, large.megabytes, _per_object(small, large))
            for file, (small, large) in costs.items()
        ),
    )
    report.table(("past a limit", "CPU s to refuse"), refusals.items())
    report.figures(
        {
            "seconds": max(large.cpu for _, large in costs.values()),
            "wall_seconds": max(large.wall for _, large in costs.values()),
            "time_growth": max(large.cpu / small.cpu for small, large in costs.values()),
            "memory_growth": max(large.megabytes / small.megabytes for small, large in costs.values()),
            "refusal_seconds": max(refusals.values()),
        }
    )


def _per_object(small: Cost, large: Cost) -> float:
    return (large.cpu - small.cpu) / (SIZES[1] - SIZES[0]) * 1e6


def _import(folder: Path, name: str, data: bytes, objects: int | None) -> Cost:
    """`objects` is how many must be imported, or None if the file must be refused."""
    (folder / name).write_bytes(data)
    command = [sys.executable, "-P", "-m", "app.cli", "scene", "import", str(folder / name), "--json"]
    environment = {**os.environ, "FORETHOUGHT_HOME": str(folder / "home"), "FORETHOUGHT_DATABASE_URL": ""}
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-c", MEASURED, *command], env=environment, capture_output=True, text=True)
    *printed, measured = done.stdout.splitlines()
    status, cpu, megabytes = map(float, measured.split())
    if (json.loads(printed[0])["objects"] if status == 0 else None) != objects or status not in (0, 2):
        raise RuntimeError(f"{name} ended with status {status}: {done.stderr[:1000]}")
    return Cost(cpu, time.perf_counter() - start, megabytes)


def _exported(format: str) -> Callable[[Scene], bytes]:
    return lambda scene: FORMATS[format].write(scene).encode()


def _workbook(scene: Scene) -> bytes:
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for row in csv.reader(io.StringIO(FORMATS["csv"].write(scene).removeprefix("\ufeff"))):
        sheet.append([cell or None for cell in row])
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def _centre(thing: Thing) -> tuple[float, float, float]:
    return thing.box.centre if thing.box else (0.0, 0.0, 0.0)


def _procthor(scene: Scene) -> bytes:
    def item(id: str) -> dict[str, Any]:
        position = dict(zip("xzy", _centre(thing := scene.things[id]), strict=True))
        return {
            "id": id,
            "assetId": f"{thing.category}_1",
            "position": position,
            "children": [*map(item, scene.children(id))],
        }

    rooms = [
        {
            "id": id,
            "roomType": room.category,
            "floorPolygon": [{"x": x, "y": 0, "z": y} for x, y in room.outline.points],
        }
        for id, room in scene.spaces.items()
        if room.outline
    ]
    return json.dumps(
        {"rooms": rooms, "objects": [item(id) for room in scene.spaces for id in scene.children(room)]}
    ).encode()


def _spark_dsg(scene: Scene) -> bytes:
    """A place beside each object."""
    rooms = {id: ord("R") << 56 | number for number, id in enumerate(scene.spaces)}
    nodes: list[dict[str, Any]] = [
        {"id": id, "layer": 4, "attributes": {"position": (0, 0, 0)}} for id in rooms.values()
    ]
    edges = []
    for number, thing in enumerate(scene.things.values()):
        place, item, at = ord("p") << 56 | number, ord("O") << 56 | number, _centre(thing)
        box = {"type": "AABB", "world_P_center": at, "dimensions": thing.box and thing.box.size}
        nodes.append({"id": place, "layer": 3, "attributes": {"position": at, "distance": 0.5}})
        nodes.append(
            {"id": item, "layer": 2, "attributes": {"position": at, "name": thing.category, "bounding_box": box}}
        )
        edges += [{"source": rooms[scene.place_of(thing.id)], "target": place}, {"source": place, "target": item}]
    return json.dumps({"nodes": nodes, "edges": edges}).encode()


def _aliases() -> bytes:
    levels = (f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12))
    return "\n".join(["a0: &a0 [x, x]", *levels]).encode()


WRITERS = {
    "scene.yaml": _exported("yaml"),
    "scene.ttl": _exported("turtle"),
    "scene.jsonld": _exported("jsonld"),
    "inventory.csv": _exported("csv"),
    "inventory.xlsx": _workbook,
    "procthor.json": _procthor,
    "spark-dsg.json": _spark_dsg,
}
TOO_MUCH: dict[str, Callable[[], bytes]] = {
    "large.json": lambda: b"1" * (MAX_BYTES + 1),
    "deep.json": lambda: b"[" * 1_000_000,
    "deep.yaml": lambda: b"rooms: " + b"[" * 1_000_000,
    "aliases.yaml": _aliases,
    "counts.yaml": lambda: b"rooms: [{room: a, things: [{thing: box, count: 1000, contains: [1000 x egg]}]}]",
    "objects.yaml": lambda: b"rooms:\n- room: a\n  things:\n" + b"  - thing: mug\n" * (MAX_ENTITIES + 1),
    "rows.csv": lambda: b"object,room\n" + b"mug,hall\n" * (MAX_ENTITIES + 1),
}

if __name__ == "__main__":
    main()
