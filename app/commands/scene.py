"""`forethought scene`: look at, check, import and export buildings."""

import argparse
import sys
from pathlib import Path

from msgspec.structs import asdict

from app.commands import scene_import
from app.terminal import SCENE_HELP, show, show_json
from backend.formats.check import check_scene
from backend.formats.corrections import Corrections
from backend.formats.inventory_writer import template_csv, template_xlsx
from backend.formats.problems import Report, listed
from backend.formats.summary import counts
from backend.formats.writing import FORMATS
from backend.messages.errors import InputError, NotFound
from backend.service import importing, scenes
from backend.service.core import Service
from backend.world.naming import Names


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    added = {}
    for name, action, summary in (
        ("list", _list, "list the stored and bundled scenes"),
        ("info", _info, "count a scene's floors, rooms, doors and objects"),
        ("check", _check, "list every problem in a scene; the exit status is 2 if it cannot be used"),
        ("import", scene_import.run, "store a building, or merge an inventory into one"),
        ("export", _export, "write a scene as YAML, Turtle, JSON-LD or CSV"),
        ("template", _template, "write an inventory to fill in"),
        ("undo", _undo, "undo the last edit or merge"),
        ("delete", _delete, "delete a stored scene with its conversations; a bundled one starts afresh"),
    ):
        added[name] = actions.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        added[name].set_defaults(action=action)
    for name in ("info", "check", "export"):
        added[name].add_argument("scene", help=SCENE_HELP)
        scene_import.add_file_options(added[name])
    for name in ("undo", "delete"):
        added[name].add_argument("scene", help="a stored or bundled scene's name")
    for name in ("list", "info", "check", "import", "undo"):
        added[name].add_argument("--json", action="store_true", help="print the result as JSON")
    for name in ("export", "template"):
        added[name].add_argument("-o", "--output", type=Path, metavar="FILE", help="default: standard output")
        added[name].add_argument("--force", action="store_true", help="replace the file if there is one")
    added["export"].add_argument("--format", choices=FORMATS, help="default: by the file's suffix, else yaml")
    scene_import.configure(added["import"])


def run(arguments: argparse.Namespace) -> None:
    with Service.open() as service:
        arguments.action(service, arguments)


def _report(service: Service, arguments: argparse.Namespace) -> Report:
    """On a stored scene, or on a file, which is not stored."""
    path, names = Path(arguments.scene).expanduser(), scenes.names(service)
    if arguments.scene in names:
        if path.exists():
            print(f"Using the scene named “{arguments.scene}”. For the file, write ./{path}", file=sys.stderr)
        return check_scene(scenes.open_scene(service, arguments.scene).scene)
    if not arguments.scene or not path.exists():
        raise NotFound(f"“{arguments.scene}” is no scene, file or folder. The scenes are: {', '.join(names)}.")
    return importing.preview(importing.read(service, [path], scene_import.file_options(arguments)), Corrections())


def _list(service: Service, arguments: argparse.Namespace) -> None:
    names, bundled = scenes.names(service), scenes.bundled()
    if arguments.json:
        show_json([{"name": name, "bundled": name in bundled} for name in names])
    else:
        show("\n".join(name + "  (bundled)" * (name in bundled) for name in names))


def _info(service: Service, arguments: argparse.Namespace) -> None:
    report = _report(service, arguments)
    scene = report.usable(arguments.scene)
    figures = asdict(counts(scene))
    if arguments.json:
        show_json({"building": scene.building, **figures, "robot": scene.robot.place, "warnings": report.warnings})
        return
    show("\n".join(filter(None, (scene.building, scene.description))))
    show("\n".join(f"  {name.replace('_', ' '):<24}{number:>7,}" for name, number in figures.items()))
    show(f"The robot is {Names(scene).where(scene.robot.id)}.")
    if scene.suggestions:
        show("\n  ".join(("Try:", *scene.suggestions)))
    if report.warnings:
        show(listed(report.warnings))


def _check(service: Service, arguments: argparse.Namespace) -> None:
    report = _report(service, arguments)
    if arguments.json:
        show_json({"usable": report.scene is not None, "problems": report.problems})
    if report.scene is None:
        raise InputError(f"{arguments.scene} cannot be used:\n{listed(report.problems)}")
    if not arguments.json:
        show(
            f"{arguments.scene} can be used"
            + (f", with warnings:\n{listed(report.problems)}" if report.problems else ".")
        )


def _export(service: Service, arguments: argparse.Namespace) -> None:
    suffix = arguments.output.suffix.lower() if arguments.output else ".yaml"
    name = arguments.format or next((name for name, format in FORMATS.items() if suffix in format.suffixes), None)
    if name is None:
        raise InputError(f"The suffix “{suffix}” names no format. Add --format with one of: {', '.join(FORMATS)}.")
    report = _report(service, arguments)
    _write(FORMATS[name].write(report.usable(arguments.scene)).encode(), arguments)
    if report.warnings:
        print(listed(report.warnings), file=sys.stderr)


def _template(_service: Service, arguments: argparse.Namespace) -> None:
    is_workbook = arguments.output and arguments.output.suffix.lower() == ".xlsx"
    _write(template_xlsx() if is_workbook else template_csv().encode(), arguments)


def _write(data: bytes, arguments: argparse.Namespace) -> None:
    if arguments.output is None:
        sys.stdout.buffer.write(data)
        return
    try:
        with arguments.output.open("wb" if arguments.force else "xb") as file:
            file.write(data)
    except FileExistsError:
        raise InputError(f"{arguments.output} exists already. Add --force to replace it.") from None


def _undo(service: Service, arguments: argparse.Namespace) -> None:
    opened = scenes.undo(service, scenes.open_scene(service, arguments.scene))
    summary = scenes.revisions(service, opened.name, opened.revision - 1)[0].summary
    if arguments.json:
        show_json({"name": opened.name, "revision": opened.revision, "summary": summary})
    else:
        show(f"{summary}.")


def _delete(service: Service, arguments: argparse.Namespace) -> None:
    scenes.delete(service, arguments.scene)
    show(f"Deleted “{arguments.scene}”.")
