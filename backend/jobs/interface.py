"""What the rest of the program knows of long work, wherever it runs."""

from collections.abc import Callable
from typing import Any, Concatenate, Protocol, TypeVar

Result = TypeVar("Result")
Result_co = TypeVar("Result_co", covariant=True)
Report = Callable[[Any], None]
Work = Callable[Concatenate[Report, ...], Result]  # a module's function; its arguments and result are pickled


class JobFailed(Exception):
    """The work raised an error, its worker died, or it ran past its time limit. The message is for people."""


class JobCancelled(Exception):
    pass


class Job(Protocol[Result_co]):
    @property
    def progress(self) -> Any:
        """What the work last reported, or None."""

    def wait(self, seconds: float | None = None) -> bool:
        """Whether it has ended, after waiting at most that long."""

    def result(self) -> Result_co:
        """Wait for the end. Raises JobFailed or JobCancelled."""

    def cancel(self) -> None:
        """Stop it at once, wherever it is."""


class Executor(Protocol):
    def submit(self, work: Work[Result], *arguments: Any, seconds: float, lasting: bool = False) -> Job[Result]:
        """Run `work(report, *arguments)` in another process, for at most `seconds` once it has begun.

        Work that is `lasting` mostly waits, as a simulated robot does, and holds up no other work.
        """

    def close(self) -> None:
        """Cancel everything and leave no process behind."""
