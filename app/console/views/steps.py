"""A plan's steps and constraints, tied to the viewer: the current step stands out, and a click plays one."""

from collections.abc import Mapping
from itertools import count

from msgspec import Struct

from app.console.assets import mount
from backend.service.audit import Audit


class Mark(Struct, frozen=True):
    """A word beside a step, such as a verdict."""

    text: str
    colour: str = "muted"  # a name from the palette in console.css
    detail: str = ""


def step_list(audit: Audit, marks: Mapping[int, list[Mark]], *, clock: str, done: int | None = None) -> None:
    """`marks` are by the index of the plan's step. As a robot gets more steps `done`, the viewer keeps up with it."""
    numbers = count()
    sections = [
        {
            "title": section.title,
            "lines": [
                {
                    "number": (number := next(numbers)) + 1,
                    "text": line.text,
                    "reason": line.reason,
                    "span": audit.span(number),
                    "marks": list(dict.fromkeys(mark for step in line.steps for mark in marks.get(step, ()))),
                }
                for line in section.lines
            ],
        }
        for section in audit.sections
    ]
    reached = None if done is None else audit.moments[done]
    mount("viewer/steps", {"sections": sections, "clock": clock, "reached": reached}, key="steps")


def check_list(audit: Audit, *, clock: str) -> None:
    checks = [{"check": check, "spans": [audit.span(line) for line in check.lines]} for check in audit.checks]
    mount("viewer/checks", {"checks": checks, "clock": clock}, key="checks")
