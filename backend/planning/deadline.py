"""The time limit of one request."""

from time import monotonic


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._end = monotonic() + seconds
        self.subgoal: int | None = None  # the one being worked on

    def left(self) -> float:
        """Raise `TimeoutError` once there is no time left."""
        seconds = self._end - monotonic()
        if seconds <= 0:
            raise TimeoutError
        return seconds
