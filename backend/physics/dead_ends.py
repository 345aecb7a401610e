"""The failures that a search has met, so that it can tell a branch that would only meet one again."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from backend.messages.rehearsal import Cause, Failure
from backend.physics.moves import Move


class DeadEnd(Struct, frozen=True):
    things: frozenset[str]  # those of the move that failed, and the culprit
    any_grasp: bool

    def story(self, moves: Sequence[Move]) -> tuple[Move, ...]:
        """The moves that bear on it."""
        bearing = (move for move in moves if self.things.intersection(move.things))
        return tuple(replace(move, grasp=None) if self.any_grasp else move for move in bearing)


class DeadEnds:
    def __init__(self) -> None:
        self._stories: set[tuple[DeadEnd, tuple[Move, ...]]] = set()

    def add(self, moves: Sequence[Move], failure: Failure) -> None:
        """The last of `moves` failed."""
        move = moves[-1]
        # How a thing was held seldom matters once it is let go, or where it is the thing itself that collides.
        any_grasp = move.puts and (failure.cause is Cause.UNSTABLE or failure.other == move.thing)
        end = DeadEnd(frozenset((*move.things, failure.culprit)), any_grasp)
        self._stories.add((end, end.story(moves)))

    def lie_ahead(self, moves: Sequence[Move]) -> bool:
        """Whether the moves lead up to a known failure in the same way. This is a guess, never a verdict."""
        return any(end.story(moves)[: len(story)] == story for end, story in self._stories)
