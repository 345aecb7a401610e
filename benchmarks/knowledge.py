"""How quick the taxonomy and the schematic layout are, and how much of outside scenes they account for."""

import time
from collections.abc import Callable, Iterable
from itertools import combinations
from pathlib import Path
from statistics import median

from shapely import Polygon

from backend.formats.reading import read_scene
from backend.messages.scene import Scene
from backend.world.floorplan import DOORWAY
from backend.world.generator import generate
from backend.world.layout import laid_out
from backend.world.taxonomy import taxonomy
from benchmarks import report

SIZES = (1_200, 12_000)


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - start)


def taxonomy_times() -> dict[str, float]:
    load = milliseconds(taxonomy)
    names = sorted(taxonomy().concepts)
    categories = [f"spare_{name}_large" for name in names[:1500]]
    first = milliseconds(taxonomy().match, "table", categories)
    later = median(milliseconds(taxonomy().match, name, categories) for name in names[::10])
    return {"load_ms": load, "first_match_ms": first, "match_ms": later}


def layout_times(scene: Scene) -> dict[str, float]:
    size = len(scene.things)
    return {
        f"first_layout_{size}_ms": milliseconds(laid_out, scene),
        f"layout_{size}_ms": milliseconds(laid_out, scene),
    }


def touching(scenes: Iterable[Scene]) -> float:
    """The share of joined rooms on one storey that have a doorway's length of wall in common."""
    walls = []
    for scene in map(laid_out, scenes):
        floors = {key: Polygon(space.outline.points) for key, space in scene.spaces.items() if space.outline}
        pairs = (pair for portal in scene.portals.values() for pair in combinations(portal.spaces, 2))
        walls += [
            floors[a].intersection(floors[b]).length for a, b in pairs if scene.storey_of(a) == scene.storey_of(b)
        ]
    return sum(1 for wall in walls if wall >= DOORWAY) / len(walls) if walls else 1.0


def coverage(scenes: list[Scene]) -> dict[str, float]:
    categories = {category for scene in scenes for category in scene.by_category}
    known = sum(taxonomy().classify(category) is not None for category in categories)
    return {"categories": len(categories), "classified": known, "touching_outside": touching(scenes)}


def main() -> None:
    parser = report.parser(__doc__)
    parser.add_argument("--scenes", type=Path, nargs="+", default=[], help="outside scenes, in any supported format")
    arguments = parser.parse_args()
    figures = taxonomy_times()
    scenes = [generate(arguments.seed, size) for size in SIZES]
    for scene in scenes:
        figures |= layout_times(scene)
    figures["touching"] = touching(scenes)
    if arguments.scenes:
        figures |= coverage([read_scene(path).scene for path in arguments.scenes])
    report.table(("Figure", "Value"), figures.items())
    report.figures(figures)


if __name__ == "__main__":
    main()
