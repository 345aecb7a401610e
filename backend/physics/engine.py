"""A private PyBullet world."""

import ctypes
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

RATE = 240  # steps a second


@contextmanager
def quietly() -> Iterator[None]:
    """PyBullet prints from C, which would corrupt a command's JSON output."""
    saved = {stream: os.dup(stream) for stream in (1, 2)}
    with Path(os.devnull).open("wb") as sink:
        for stream in saved:
            os.dup2(sink.fileno(), stream)
    try:
        yield
    finally:
        ctypes.CDLL(None).fflush(None)
        for stream, copy in saved.items():
            os.dup2(copy, stream)
            os.close(copy)


with quietly():
    import pybullet as bullet

__all__ = ["RATE", "Engine", "bullet", "quietly"]


class Engine:
    """PyBullet's functions, bound to one world."""

    def __init__(self) -> None:
        self._client = bullet.connect(bullet.DIRECT)
        self.setGravity(0, 0, -9.81)
        self.setPhysicsEngineParameter(fixedTimeStep=1 / RATE, numSolverIterations=50, deterministicOverlappingPairs=1)

    def __getattr__(self, name: str) -> Callable[..., Any]:
        bound = partial(getattr(bullet, name), physicsClientId=self._client)
        setattr(self, name, bound)
        return bound

    def close(self) -> None:
        self.disconnect()
