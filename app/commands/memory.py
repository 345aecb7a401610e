"""`forethought memory`: what is remembered of a building, and whether the annotated failures are fixed."""

import argparse
import sys
from collections import Counter
from functools import partial
from pathlib import Path

from app.remembered import shown
from app.terminal import add_scene_option, named_scene, show, show_json
from backend.messages.annotation import Outcome
from backend.messages.errors import InputError
from backend.messages.memory import Bank, Standing
from backend.service import annotations, memory, memory_files, regression
from backend.service.core import Service


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    listing = actions.add_parser("list", help="list the entries, newest first")
    listing.add_argument("words", nargs="*", help="only entries that hold these")
    listing.add_argument("--bank", choices=[str(bank) for bank in Bank])
    exporting = actions.add_parser("export", help="write the entries and annotations as JSON")
    exporting.add_argument("file", nargs="?", type=Path, help="default: standard output")
    exporting.add_argument("--force", action="store_true", help="replace the file if it exists")
    importing = actions.add_parser("import", help="add what an exported file has and memory lacks")
    importing.add_argument("file", type=Path)
    inbox = actions.add_parser("inbox", help="list the failures that nobody has annotated")
    checking = actions.add_parser("check", help="replay the annotated failures; exit with 1 if any still fails")
    for action, function in (
        (listing, _list),
        (exporting, _export),
        (importing, _import),
        (inbox, _inbox),
        (checking, _check),
    ):
        add_scene_option(action)
        action.add_argument("--json", action="store_true", help="print the result as JSON")
        action.set_defaults(action=function)
    for name, change in (
        ("enable", memory.enable),
        ("disable", partial(memory.enable, enabled=False)),
        ("delete", memory.delete),
    ):
        changing = actions.add_parser(name, help=f"{name} an entry")
        changing.add_argument("id", type=int, help="as `memory list` shows it")
        changing.set_defaults(change=change)


def run(arguments: argparse.Namespace) -> int | None:
    with Service.open() as service:
        if "change" in arguments:
            arguments.change(service, arguments.id)
            return None
        status: int | None = arguments.action(service, named_scene(service, arguments.scene).name, arguments)
        return status


def _list(service: Service, scene: str, arguments: argparse.Namespace) -> None:
    rows = memory.listed(service, scene, " ".join(arguments.words), arguments.bank and Bank(arguments.bank))
    if arguments.json:
        show_json([shown(row) for row in rows])
        return
    for row in rows:
        entry, standing = row.entry, row.standing
        whose = f"only for {entry.owner}" if entry.owner else f"by {entry.author}"
        state = "" if standing is Standing.ACTIVE else f"; {standing}"
        show(f"{entry.id:>5}  {entry.lesson.bank:<12}  {row.text} ({whose}; helped {entry.helped}{state})")
    if not rows:
        show("No entries.")


def _export(service: Service, scene: str, arguments: argparse.Namespace) -> None:
    data, file = memory_files.exported(service, scene), arguments.file
    if file is None:
        sys.stdout.buffer.write(data + b"\n")
        return
    if file.exists() and not arguments.force:
        raise InputError(f"{file} exists already. Add --force to replace it.")
    file.write_bytes(data + b"\n")
    if arguments.json:
        show_json({"file": str(file)})


def _import(service: Service, scene: str, arguments: argparse.Namespace) -> None:
    with arguments.file.open("rb") as file:
        result = memory_files.imported(service, scene, file.read(memory_files.MAX_BYTES + 1))
    if arguments.json:
        show_json(result)
    else:
        show(str(result))


def _inbox(service: Service, scene: str, arguments: argparse.Namespace) -> None:
    waiting = annotations.inbox(service, scene)
    if arguments.json:
        show_json(waiting)
        return
    for failure in waiting:
        show(f"{failure.at:%Y-%m-%d %H:%M}  {failure.source.occasion}  “{failure.said}”  {failure.happened}")
    if not waiting:
        show("No failure is waiting.")


def _check(service: Service, scene: str, arguments: argparse.Namespace) -> int:
    replays = list(regression.replay(service, scene))
    tally = Counter(each.outcome for each in replays)
    if arguments.json:
        show_json(replays)
    else:
        for each in replays:
            show(f"{each.outcome:<17}  “{each.annotation.said}” ({each.annotation.fault}). {each.why}")
        show(", ".join(f"{tally[outcome]} {outcome}" for outcome in Outcome))
    return int(Outcome.FAILING in tally)
