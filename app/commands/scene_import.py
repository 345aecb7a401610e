"""`forethought scene import`."""

import argparse
import math
import shlex
import sys
from pathlib import Path

from msgspec.structs import replace

from app.imported import imported
from app.terminal import show, show_json
from backend.formats.check import cut_off_rooms
from backend.formats.corrections import Corrections, Link, room_called
from backend.formats.files import Options
from backend.formats.problems import Report, Topic, listed
from backend.formats.summary import counts
from backend.messages.errors import InputError
from backend.messages.scene import PortalKind, Scene
from backend.service import importing
from backend.service.core import Service
from backend.world.naming import Names
from backend.world.plane import Rect


def add_file_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("what a file does not say")
    group.add_argument("--index", type=int, metavar="N", help="which of several ProcTHOR houses, from 0")
    group.add_argument("--assets", type=Path, metavar="FILE", help="ProcTHOR's asset database, if not beside the file")
    group.add_argument("--labels", type=Path, metavar="FILE", help="names for a Hydra graph's label numbers")
    group.add_argument("--encoding", default=Options().encoding, help="of a CSV file (default: %(default)s)")
    widest = "the widest gap in a ROS map that parts two rooms (default: %(default)s)"
    group.add_argument("--widest-door", type=_metres, default=Options().widest_door, metavar="METRES", help=widest)


def file_options(arguments: argparse.Namespace) -> Options:
    names = ("index", "assets", "labels", "encoding", "widest_door")
    return Options(**{name: getattr(arguments, name) for name in names})


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a building, inventories, or both")
    target = parser.add_mutually_exclusive_group()
    target.add_argument("--name", help="of the new scene (default: the building's)")
    target.add_argument("--into", metavar="SCENE", help="merge inventories into this scene")
    parser.add_argument("--dry-run", action="store_true", help="show the rooms and problems, and store nothing")
    add_file_options(parser)
    group = parser.add_argument_group("corrections", "Rooms are given by name or id. All but --robot may be repeated.")
    for flag, words, summary in (
        ("--room", ("ROOM", "NAME"), "name a room"),
        ("--join", ("ROOM", "OTHER"), "make two rooms one"),
        ("--door", ("ROOM", "OTHER"), "connect two rooms by a door, or by stairs between floors"),
        ("--opening", ("ROOM", "OTHER"), "connect two rooms without a door"),
    ):
        group.add_argument(flag, nargs=2, action="append", default=[], metavar=words, help=summary)
    line = ("X1", "Y1", "X2", "Y2")
    group.add_argument("--split", nargs=4, type=_metres, action="append", default=[], metavar=line, help="cut a room")
    group.add_argument("--leave-out", action="append", default=[], metavar="ID", help="drop a room or a doorway")
    group.add_argument("--robot", default="", metavar="ROOM", help="where the robot is")


def run(service: Service, arguments: argparse.Namespace) -> None:
    source = importing.read(service, arguments.files, file_options(arguments), arguments.into)
    corrections = _corrections(arguments)
    report = importing.preview(source, corrections)
    if report.scene and not (arguments.json or arguments.dry_run) and sys.stdin.isatty() and sys.stdout.isatty():
        report = importing.preview(source, _asked(report, report.scene, corrections))
    if report.scene is None:
        raise InputError(f"Nothing was imported:\n{listed(report.problems)}")
    name = arguments.into or arguments.name or importing.suggested_name(service, report)
    if not arguments.dry_run:
        name = importing.accept(service, source, report, name).name
    if arguments.json:
        show_json(imported(name, report, stored=not arguments.dry_run))
    else:
        _tell(name, report, report.scene, arguments)


def _metres(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise argparse.ArgumentTypeError(f"{text} is not a number of metres")
    return value


def _corrections(arguments: argparse.Namespace) -> Corrections:
    doors = [Link(first, second) for first, second in arguments.door]
    openings = [Link(first, second, PortalKind.OPENING) for first, second in arguments.opening]
    return Corrections(
        cuts=tuple(((x1, y1), (x2, y2)) for x1, y1, x2, y2 in arguments.split),
        joins=tuple(map(tuple, arguments.join)),
        left_out=tuple(arguments.leave_out),
        names=tuple(map(tuple, arguments.room)),
        links=(*doors, *openings),
        robot=arguments.robot,
    )


def _asked(report: Report, scene: Scene, corrections: Corrections) -> Corrections:
    """The corrections, with what the operator says of the connections and the robot that the files do not give."""
    names, links = Names(scene), list(corrections.links)
    cut_off = cut_off_rooms(scene)
    if cut_off:
        show(f"The files do not say how all rooms connect. They are: {', '.join(map(names.short, scene.spaces))}.")
    for room in cut_off:
        for other in _rooms(scene, f"Which rooms does {names.of(room)} lead to? (commas; Enter for none) "):
            if other != room and not any({link.first, link.second} == {room, other} for link in links):
                links.append(Link(room, other))
    robot = corrections.robot
    if any(problem.topic is Topic.ROBOT for problem in report.problems):
        robot = next(iter(_rooms(scene, f"Which room is the robot in? ({names.short(scene.robot.place)}) ")), "")
    return replace(corrections, links=tuple(links), robot=robot)


def _rooms(scene: Scene, question: str) -> list[str]:
    while True:
        try:
            show(question)
            return [room_called(scene, words.strip()) for words in input("> ").split(",") if words.strip()]
        except InputError as error:
            show(str(error))
        except EOFError:
            return []


def _tell(name: str, report: Report, scene: Scene, arguments: argparse.Namespace) -> None:
    if arguments.dry_run:
        show("\n".join([*(_room_line(scene, room) for room in scene.spaces), *_way_lines(scene)]))
    verb = "Would import" if arguments.dry_run else "Merged into" if arguments.into else "Imported"
    show(f"{verb} “{name}”: {counts(scene)}.")
    if report.warnings:
        show(listed(report.warnings))
    if topics := {problem.topic for problem in report.problems} & {Topic.REACH, Topic.ROBOT}:
        flags = {Topic.REACH: "--door ROOM OTHER", Topic.ROBOT: "--robot ROOM"}
        show(f"Say so with {' and '.join(flags[t] for t in flags if t in topics)}, or in the console's editor.")
    if not arguments.dry_run:
        show(f"Next: forethought chat --scene {shlex.quote(name)}")


def _room_line(scene: Scene, room: str) -> str:
    space, extent = scene.spaces[room], ""
    if space.outline:
        left, front, right, back = Rect.around(space.outline.points)
        extent = f", x {left:.1f} to {right:.1f}, y {front:.1f} to {back:.1f}"
    return f"  {room}: {space.label or space.category}{extent}; objects {sum(1 for _ in scene.contents(room))}"


def _way_lines(scene: Scene) -> list[str]:
    return [f"  {id}: {way.kind.lower()}, {' to '.join(way.spaces)}" for id, way in scene.portals.items()]
