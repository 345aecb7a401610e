"""A branch that passed is run again from scratch, in worlds that differ from the twin."""

from collections.abc import Callable, Sequence
from contextlib import closing

from msgspec import Struct

from backend.messages.rehearsal import Confirmation
from backend.physics.items import Site
from backend.physics.moves import Move
from backend.physics.perturbation import CONFIRMING, perturbed
from backend.physics.staging import stage
from backend.physics.tree import Result, simulate

TRIALS = 10
NEEDED = 9


class Confirmed(Struct, frozen=True):
    confirmation: Confirmation
    setback: tuple[int, Result] | None  # the first move that failed in any trial, by its place in the branch

    @property
    def holds(self) -> bool:
        return self.confirmation.held >= NEEDED


def run_through(site: Site, moves: Sequence[Move], noise: float = 0.0, seed: int = 0) -> tuple[int, Result] | None:
    """Run moves in a fresh world, as far as the first that fails."""
    with closing(stage(site, noise=noise, seed=seed)) as twin:
        results = enumerate(simulate(twin, move) for move in moves)
        return next(((index, result) for index, result in results if result.failure), None)


def confirm(site: Site, moves: Sequence[Move], each: Callable[[int], None]) -> Confirmed:
    """Stops as soon as too many trials have failed."""
    setbacks: list[tuple[int, Result]] = []
    trial = 0
    while trial < TRIALS and len(setbacks) <= TRIALS - NEEDED:
        trial += 1
        each(trial)
        if setback := run_through(perturbed(site, CONFIRMING, trial), moves, CONFIRMING.sight, trial):
            setbacks.append(setback)
    return Confirmed(Confirmation(trial - len(setbacks), trial), setbacks[0] if setbacks else None)
