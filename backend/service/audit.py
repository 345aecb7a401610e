"""Everything that the audit view shows about a plan, worked out in the building as it was when the plan was made."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from msgspec import Struct

from backend.messages.plan import Plan
from backend.messages.records import PlanRecord
from backend.messages.timeline import Timeline
from backend.planning import audit as replayed
from backend.planning.explain import Line, Section, describe, outline
from backend.planning.export import Pddl, export
from backend.service import conversations, scenes
from backend.service.core import Service
from backend.service.drawing.animation import timeline_of
from backend.service.drawing.beats import beats_of
from backend.service.drawing.motion import Motion
from backend.service.drawing.picture import Picture, picture_of
from backend.world.prose import capitalised


class Aim(Struct, frozen=True):
    """A subgoal, as the operator reads it."""

    subgoal: int
    label: str
    note: str


class Check(Struct, frozen=True):
    """A constraint, and the lines of the outline that could have broken it."""

    label: str
    standing: bool
    holds: bool
    evidence: str
    lines: tuple[int, ...]


class Comparison(Struct, frozen=True):
    """With the plan that this one replaces."""

    lines_before: int
    gone: tuple[str, ...]
    new: frozenset[int]  # lines of this outline


class Audit(Struct, frozen=True):
    """Lines are counted from 0 through all sections, and the timeline has a chapter for each."""

    aims: tuple[Aim, ...]
    checks: tuple[Check, ...]
    sections: tuple[Section, ...]
    differences: tuple[replayed.Difference, ...]
    timeline: Timeline
    moments: tuple[float, ...]  # when each of the plan's steps starts in the timeline, and when the last ends

    @property
    def lines(self) -> list[Line]:
        return _lines(self.sections)

    def span(self, line: int) -> tuple[float, float]:
        """When a line starts and ends in the timeline."""
        steps = self.lines[line].steps
        return self.moments[steps[0]], self.moments[steps[-1] + 1]


def audit_of(service: Service, record: PlanRecord) -> Audit:
    return _audit(picture_for(service, record), record.plan)


def picture_for(service: Service, record: PlanRecord) -> Picture:
    return picture_of(scenes.scene_at(service, record.scene, record.revision))


def comparison(service: Service, record: PlanRecord) -> Comparison | None:
    if record.previous is None:
        return None
    previous = conversations.plan(service, record.previous)
    old = [
        line.text
        for line in _lines(outline(scenes.scene_at(service, previous.scene, previous.revision), previous.plan))
    ]
    new = [line.text for line in audit_of(service, record).lines]
    edits = [edit[1:] for edit in SequenceMatcher(None, old, new, autojunk=False).get_opcodes() if edit[0] != "equal"]
    gone = (text for start, end, _, _ in edits for text in old[start:end])
    return Comparison(
        len(old), tuple(gone), frozenset(line for _, _, start, end in edits for line in range(start, end))
    )


def pddl_of(service: Service, record: PlanRecord) -> Pddl:
    return export(scenes.scene_at(service, record.scene, record.revision), record.plan)


@lru_cache(maxsize=8)
def _audit(picture: Picture, plan: Plan) -> Audit:
    sections = outline(picture.source, plan)
    lines, motion = _lines(sections), Motion(picture, beats_of(picture, plan.steps))
    return Audit(
        aims=tuple(_aims(picture, plan)),
        checks=tuple(_checks(picture, plan, lines)),
        sections=sections,
        differences=replayed.differences(picture.source, plan),
        timeline=timeline_of(picture, plan, motion, {line.steps[0]: line.text for line in lines}),
        moments=(*motion.starts, motion.time),
    )


def _lines(sections: Sequence[Section]) -> list[Line]:
    return [line for section in sections for line in section.lines]


def _aims(picture: Picture, plan: Plan) -> Iterator[Aim]:
    """In the order in which the plan finishes them."""
    finished = {step.subgoal: number for number, step in enumerate(plan.steps)}
    for index in sorted(range(len(plan.goal.subgoals)), key=lambda index: finished.get(index, -1)):
        subgoal = plan.goal.subgoals[index]
        label = subgoal.label or capitalised(describe(picture.names, subgoal.condition))
        passing = not subgoal.lasting and subgoal.wait is None
        yield Aim(index, label, "needs no step of its own" if index not in finished else "on the way" * passing)


def _checks(picture: Picture, plan: Plan, lines: Sequence[Line]) -> Iterator[Check]:
    for found in replayed.evidence(picture.source, plan):
        shown_by = tuple(number for number, line in enumerate(lines) if not set(line.steps).isdisjoint(found.steps))
        yield Check(found.label, plan.goal.constraints[found.constraint].standing, found.holds, found.text, shown_by)
