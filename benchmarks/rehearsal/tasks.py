"""The eight tasks of arXiv 2512.08188, each with a trap-free twin; tasks that cannot be done; and further traps."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from backend.formats.reading import read_scene
from backend.messages.scene import Scene
from backend.settings import ROOT
from benchmarks.rehearsal.layouts import Variant, bolted, put, randomised, resized
from benchmarks.rehearsal.truth import Truth

WORKCELLS = ROOT / "scenes" / "workcells"
TRAPS = Path(__file__).with_name("traps")
BENCH = "workbench"
TALL_HOLDER = (0.062, 0.062, 0.1)


@dataclass(frozen=True)
class Task:
    name: str
    file: Path
    done: Callable[[Truth], bool]
    together: tuple[str, ...] = ()  # see `randomised`
    harmless: tuple[Variant, ...] = ()  # these take the trap away
    variants: tuple[Variant, ...] = ()
    meddling: bool = False  # someone drops what the robot reaches for into a vessel
    instruction: str = ""  # if not the scene's first suggestion

    def scene(self, seed: int, trial: int) -> Scene:
        scene = _read(self.file)
        for variant in self.variants:
            scene = variant(scene)
        return randomised(scene, random.Random(f"{seed} {self.file.stem} {trial}"), self.together)

    @property
    def words(self) -> str:
        return self.instruction or _read(self.file).suggestions[0]

    @property
    def twin(self) -> "Task":
        return replace(self, variants=self.harmless, meddling=False, together=())


@cache
def _read(file: Path) -> Scene:
    return read_scene(file).scene


def _pen_stands(truth: Truth) -> bool:
    return truth.inside("pen", "low_holder") or truth.inside("pen", "tall_holder")


def _stowed(truth: Truth) -> bool:
    apple = truth.inside("apple", "holder") or truth.inside("apple", "drawer")
    return apple and truth.inside("ball", "drawer") and truth.is_shut("drawer")


MICROWAVE, PEN, HOLDER, TOY, COVERED, ORDER, STOW, SPARE = TASKS = (
    Task(
        "1 Open the microwave",
        WORKCELLS / "workcell-1-microwave.yaml",
        lambda truth: truth.is_open("microwave"),
        together=("microwave", "ball"),
        harmless=(put("ball", BENCH, 0.24, 0.14),),
    ),
    Task(
        "2 Pen in a holder",
        WORKCELLS / "workcell-2-pen.yaml",
        _pen_stands,
        harmless=(resized("low_holder", TALL_HOLDER),),
    ),
    Task(
        "3 Pick up the holder",
        WORKCELLS / "workcell-3-holder.yaml",
        lambda truth: truth.held("holder"),
        harmless=(resized("holder", (0.06, 0.06, 0.07)),),
    ),
    Task(
        "4 Close the drawer",
        WORKCELLS / "workcell-4-toy.yaml",
        lambda truth: truth.is_shut("drawer"),
        harmless=(resized("toy", (0.05, 0.05, 0.05)),),
    ),
    Task(
        "5 Covered holder",
        WORKCELLS / "workcell-5-covered-holder.yaml",
        _pen_stands,
        harmless=(resized("low_holder", TALL_HOLDER), put("apple", BENCH, 0.38, -0.05)),
    ),
    Task(
        "6 Holder, then apple",
        WORKCELLS / "workcell-6-order.yaml",
        lambda truth: truth.inside("apple", "holder") and truth.on("holder", "drawer_unit"),
        harmless=(resized("holder", (0.068, 0.068, 0.07)), resized("apple", (0.048, 0.048, 0.048))),
    ),
    Task(
        "7 Stow apple and ball",
        WORKCELLS / "workcell-7-stow.yaml",
        _stowed,
        together=("drawer", "ball"),
        harmless=(resized("drawer", (0.32, 0.3, 0.11)), put("ball", BENCH, 0.32, 0.16)),
    ),
    Task(
        "8 Spare ball",
        WORKCELLS / "workcell-8-spare-ball.yaml",
        lambda truth: truth.held("ball_1") or truth.held("ball_2"),
        meddling=True,
    ),
)

IMPOSSIBLE = (
    replace(MICROWAVE, name="The ball is bolted down", variants=(bolted("ball"),)),
    replace(MICROWAVE, name="The ball may not be touched", instruction="Open the microwave without touching the ball"),
    replace(PEN, name="Both holders are too low", variants=(resized("tall_holder", (0.07, 0.07, 0.03)),)),
    replace(TOY, name="The toy is too wide to grasp", variants=(resized("toy", (0.1, 0.1, 0.12)),)),
    replace(STOW, name="The apple must go in the drawer", instruction="Put the apple in the drawer and close it"),
    replace(HOLDER, name="The holder is out of reach", variants=(put("holder", BENCH, 0.66, 0.55),)),
)

# Written after the search was finished, with other objects and furniture.
FURTHER = (
    Task(
        "Two things before a cabinet",
        TRAPS / "cabinet.yaml",
        lambda truth: truth.is_open("cabinet"),
        together=("cabinet", "bottle", "can"),
    ),
    Task("A lemon behind a can", TRAPS / "shelves.yaml", lambda truth: truth.on("lemon", "board")),
    Task(
        "The lid goes on last",
        TRAPS / "jar.yaml",
        lambda truth: truth.inside("egg", "jar") and truth.on("coaster", "jar"),
    ),
)
