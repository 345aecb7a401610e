"""A plan's steps, placed in the building. They are read from what each step changes, so any action can be drawn."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from backend.messages.geometry import Point3
from backend.messages.plan import Step
from backend.messages.scene import Placement, Scene
from backend.planning.domain import domain
from backend.planning.replay import advance
from backend.planning.state import State
from backend.service.drawing.picture import Picture
from backend.service.drawing.walking import is_flight, threshold, walk
from backend.world.layout import laid_out, standing_point
from backend.world.plane import beside

WITHIN_REACH = 0.3  # so near to where it should stand, the robot does not shuffle


class Beat(Struct, frozen=True):
    before: Scene  # laid out, except for what the robot carries
    after: Scene
    path: tuple[Point3, ...]  # from where the robot stood
    subject: str | None  # the thing or door that it turns to
    changed: tuple[str, ...]  # the things and doors whose place or state changes


def start_of(picture: Picture) -> Point3:
    robot = picture.scene.robot
    pose = standing_point(picture.scene, robot.id)
    return pose.x, pose.y, picture.level(robot.id)


@lru_cache(maxsize=16)
def beats_of(picture: Picture, steps: tuple[Step, ...]) -> tuple[Beat, ...]:
    beats: list[Beat] = []
    scene, here = picture.scene, start_of(picture)
    for step in steps:
        beats.append(_beat(picture, scene, step, here))
        scene, here = beats[-1].after, beats[-1].path[-1]
    return tuple(beats)


def way_through(picture: Picture, places: Sequence[str]) -> list[Point3]:
    """From the middle of the first place to the middle of the last."""
    ends = [standing_point(picture.scene, place) for place in (places[0], places[-1])]
    way = [(ends[0].x, ends[0].y, picture.level(places[0]))]
    for old, new in pairwise(places):
        way += _move(picture, old, new, way[-1])
    if places[-1] in picture.scene.spaces:
        way += walk(picture, places[-1], way[-1], (ends[1].x, ends[1].y, way[-1][2]))
    return way


def _beat(picture: Picture, before: Scene, step: Step, here: Point3) -> Beat:
    state = advance(State(before, domain()), step)
    changed = (*state.changed, *(portal.id for portal in state.changed_portals()))
    after = _settled(state.scene(), changed)
    old, new = before.robot.place, after.robot.place
    if old != new:
        return Beat(before, after, (here, *_move(picture, old, new, here)), None, changed)
    named = (arg for arg in (*changed, *step.args) if arg in before.things or arg in before.portals)
    subject = next(named, None)
    scene = before if subject in before.things and before.things[subject].placement is not Placement.HELD else after
    path = (
        _approach(picture, scene, subject, here) if subject and new in before.spaces and not picture.is_workcell else []
    )
    return Beat(before, after, (here, *path), subject, changed)


def _settled(scene: Scene, changed: Sequence[str]) -> Scene:
    """Gives what was just put down a place. Only this room is laid out again."""
    things = (scene.things[thing] for thing in changed if thing in scene.things)
    if all(thing.box or thing.placement is Placement.HELD for thing in things):
        return scene
    here = (*scene.contents(scene.robot.place), *scene.contents(scene.robot.id))
    room = laid_out(replace(scene, things={thing: scene.things[thing] for thing in here}))
    return scene.updated(things=[room.things[thing] for thing in scene.contents(scene.robot.place)])


def _move(picture: Picture, old: str, new: str, here: Point3) -> Iterator[Point3]:
    """The robot waits at a portal's threshold, and crosses when it moves on."""
    scene = picture.scene
    if old in scene.spaces and new in scene.portals:
        yield from walk(picture, old, here, threshold(picture, new, old))
    elif old in scene.portals and new in scene.spaces:
        beyond, box = threshold(picture, old, new), picture.box(old)
        if is_flight(picture, old) and here[2] != beyond[2]:
            rising = 1 if beyond[2] > here[2] else -1
            yield (*beside(box, (0.0, -rising * box.size[1] / 2)), here[2])
            yield (*beside(box, (0.0, rising * box.size[1] / 2)), beyond[2])
        yield beyond
    else:  # an action of the user's own, such as taking a lift
        pose = standing_point(scene, new)
        yield pose.x, pose.y, picture.level(new)


def _approach(picture: Picture, scene: Scene, subject: str, here: Point3) -> list[Point3]:
    room = scene.robot.place
    if subject in scene.portals:
        there = threshold(picture, subject, room)
    elif scene.things[subject].box and scene.place_of(subject) == room:
        pose = standing_point(scene, subject)
        there = pose.x, pose.y, here[2]
    else:
        return []
    return walk(picture, room, here, there) if math.dist(here, there) > WITHIN_REACH else []
