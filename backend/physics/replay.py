"""A path through the planning tree as a timeline for the viewer. It needs no physics engine."""

import math
from collections import defaultdict

from msgspec.structs import replace

from backend.messages.rehearsal import Node, Rehearsal
from backend.messages.timeline import Chapter, Key, Marker, Timeline

BASE = "base"
CLOSE_UP = 3.2  # m
ILLUSTRATIVE = "Illustrative: the arm or the geometry is assumed"


def timeline_of(rehearsal: Rehearsal, node: int) -> Timeline:
    """From the first step to the end of `node`. Each step is a chapter, and each failure's contact is marked."""
    keys: dict[str, list[Key]] = defaultdict(list)
    chapters, markers, clock = [], [], 0.0
    for step in (rehearsal.nodes[index] for index in rehearsal.path(node)):
        if clip := step.clip:
            shift = clock - clip.start
            for track in clip.tracks:
                keys[track.actor] += _held(keys[track.actor], clock)
                keys[track.actor] += (replace(key, time=round(key.time + shift, 3)) for key in track.keys)
            chapters.append(Chapter(clock, step.label))
            markers += _marks(step, clock, shift)
            clock += clip.end - clip.start
    actors = (replace(actor, keys=tuple(keys[actor.id]) or actor.keys) for actor in rehearsal.cast)
    note = ILLUSTRATIVE if any(step.illustrative for step in rehearsal.steps) else ""
    follow = BASE if len({key.position for key in keys[BASE]}) > 1 else None
    timeline = Timeline(tuple(a for a in actors if a.keys), clock, tuple(chapters), tuple(markers), follow, note)
    return replace(timeline, heading=_beside(keys[BASE][0]) if keys[BASE] else None, close_up=CLOSE_UP)


def _beside(base: Key) -> float:
    """From the arm's right, where it does not hide its own work."""
    *_, z, w = base.rotation
    return 2 * math.atan2(z, w) - 1.75


def _held(keys: list[Key], until: float) -> list[Key]:
    return [replace(keys[-1], time=until)] if keys and keys[-1].time < until - 0.01 else []


def _marks(step: Node, start: float, shift: float) -> list[Marker]:
    if (failure := step.failure) is None:
        return []
    time = start if failure.time is None else failure.time + shift
    return [Marker(failure.cause.capitalize(), failure.point, start=max(start, time - 0.05), radius=0.012)]
