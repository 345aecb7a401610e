"""What an operator adds to a file before it is imported: names, corrections, inventories, doors and the robot."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from backend.formats import edits
from backend.formats.check import check, check_scene
from backend.formats.defaults import loosely, named_room
from backend.formats.files import Options
from backend.formats.inventory import read_inventory
from backend.formats.problems import Problem, Report, Severity, Topic, Unreadable, choose_from, quoted
from backend.messages.errors import InputError
from backend.messages.geometry import Point2
from backend.messages.scene import PortalKind, Scene


class Link(Struct, frozen=True, forbid_unknown_fields=True):
    first: str
    second: str
    kind: PortalKind | None = None  # a door, or stairs between floors


class Corrections(Struct, frozen=True, forbid_unknown_fields=True):
    """Applied in the order of the fields. Rooms are given by id or name."""

    cuts: tuple[tuple[Point2, Point2], ...] = ()
    joins: tuple[tuple[str, str], ...] = ()  # the second room becomes part of the first
    left_out: tuple[str, ...] = ()  # rooms, and doorways that are really walls
    names: tuple[tuple[str, str], ...] = ()
    kinds: tuple[tuple[str, PortalKind], ...] = ()  # of doorways
    links: tuple[Link, ...] = ()  # these and the robot may name rooms that only an inventory has
    robot: str = ""


def corrected(report: Report, corrections: Corrections, inventories: Sequence[Path], options: Options) -> Report:
    """The report on a scene once it is corrected and the inventories are merged into it."""
    if report.scene is None or (corrections == Corrections() and not inventories):
        return report
    problems = list(report.problems)
    try:
        scene = reshaped(report.scene, corrections)
        for path in inventories:
            merged = check(read_inventory(path, options, scene))
            problems += (_in_file(problem, path) for problem in merged.problems)
            if merged.scene is None:
                return Report(None, _current(problems, corrections))
            scene = merged.scene
        scene = _connected(scene, corrections)
    except Unreadable as error:
        return Report(None, error.problems)
    except InputError as error:
        return Report(None, (Problem(Severity.ERROR, "", str(error), ""),))
    cut_off = (problem for problem in check_scene(scene).problems if problem.topic is Topic.REACH)
    return Report(scene, (*_current(problems, corrections), *cut_off))


def reshaped(scene: Scene, corrections: Corrections) -> Scene:
    """With the corrections to its own rooms and doorways."""
    if corrections.cuts or corrections.joins:
        from backend.formats.room_shapes import join_rooms, split_room  # Shapely is slow to import

        for start, end in corrections.cuts:
            scene = split_room(scene, start, end)
        for kept, absorbed in corrections.joins:
            scene = join_rooms(scene, room_called(scene, kept), room_called(scene, absorbed))
    for doorway in [name for name in corrections.left_out if name in scene.portals]:
        scene = edits.remove_portal(scene, doorway)
        corrections = replace(corrections, left_out=tuple(name for name in corrections.left_out if name != doorway))
    for room in corrections.left_out:
        scene = _without_room(scene, room_called(scene, room))
    named = [(scene.spaces[room_called(scene, room)], name) for room, name in corrections.names if name.strip()]
    scene = replace(scene, spaces=scene.spaces | {space.id: named_room(space, name) for space, name in named})
    for doorway, kind in corrections.kinds:
        scene = edits.change_portal(scene, doorway, kind=kind)
    return scene


def room_called(scene: Scene, words: str) -> str:
    """By name, id or category."""
    key = loosely(words)
    named = [id for id, space in scene.spaces.items() if loosely(space.label or space.category) == key]
    if words in scene.spaces and len(named) != 1:
        return words
    found = named or [id for id, space in scene.spaces.items() if space.category == key]
    if len(found) > 1:
        raise InputError(f"{len(found)} rooms are called {quoted(words)}. Use an id: {', '.join(found[:20])}.")
    if not found:
        known = (space.label or space.category for space in scene.spaces.values())
        raise InputError(f"There is no room {quoted(words)}. {choose_from(words, known)}")
    return words if words in scene.spaces else found[0]


def _without_room(scene: Scene, room: str) -> Scene:
    others = [space for space in scene.spaces if space != room]
    if not others:
        raise InputError("Keep at least one room.")
    return edits.remove_room(edits.place_robot(scene, others[0]) if scene.robot.place == room else scene, room)


def _connected(scene: Scene, corrections: Corrections) -> Scene:
    for link in corrections.links:
        scene = edits.add_portal(scene, room_called(scene, link.first), room_called(scene, link.second), link.kind)
    return edits.place_robot(scene, room_called(scene, corrections.robot)) if corrections.robot else scene


def _in_file(problem: Problem, path: Path) -> Problem:
    return problem if problem.where.startswith(path.name) else replace(problem, where=f"{path.name}, {problem.where}")


def _current(problems: list[Problem], corrections: Corrections) -> tuple[Problem, ...]:
    """Errors first, without what a later step has put right or said again."""
    settled = {Topic.REACH, Topic.ROBOT} if corrections.robot else {Topic.REACH}
    distinct: dict[object, Problem] = {}
    for problem in problems:
        if problem.topic not in settled:
            distinct.setdefault(problem.cause if problem.topic is Topic.CATEGORY else problem, problem)
    return tuple(sorted(distinct.values(), key=lambda problem: problem.severity))
