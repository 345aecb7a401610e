"""`forethought plan`: one instruction, one answer."""

import argparse
from pathlib import Path

from msgspec.structs import asdict, replace

from app.replies import answer_of
from app.terminal import add_scene_option, named_scene, show, show_event, show_json
from backend.messages.errors import InputError
from backend.messages.reply import Kind
from backend.planning.export import Pddl, export
from backend.service import chat, conversations
from backend.service.core import Service
from backend.settings import ENGINES, Settings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 for a plan or an answer, 1 for a question or a refusal, 2 for bad input."
    parser.add_argument("instruction", nargs="+", help="what the robot should do")
    add_scene_option(parser)
    parser.add_argument("--json", action="store_true", help="print the result as one line of JSON")
    parser.add_argument(
        "--pddl", type=Path, metavar="FOLDER", help="write domain.pddl, problem.pddl and plan.pddl there"
    )
    parser.add_argument("--engine", choices=ENGINES, help="default: FORETHOUGHT_ENGINE, else pyperplan")
    parser.add_argument("--verbose", action="store_true", help="show the agents' work on standard error")


def run(arguments: argparse.Namespace) -> int:
    text, settings = chat.checked_message(" ".join(arguments.instruction)), Settings.from_environment()
    with Service.open(replace(settings, engine=arguments.engine or settings.engine)) as service:
        opened = named_scene(service, arguments.scene)
        turn = chat.say(
            service, conversations.start(service, opened.name).id, text, show_event if arguments.verbose else None
        )
    answer = answer_of(turn)
    if answer.kind is Kind.ERROR and not arguments.json:
        raise InputError(answer.text)
    if arguments.pddl and turn.reply and turn.reply.plan:
        _write(export(opened.scene, turn.reply.plan), arguments.pddl, settings)
    if arguments.json:
        show_json(answer)
    else:
        show("\n".join([answer.text, *(f"  - {choice.label}" for choice in answer.choices)]))
    return {Kind.PLAN: 0, Kind.ANSWER: 0, Kind.ERROR: 2}.get(answer.kind, 1)


def _write(pddl: Pddl, folder: Path, settings: Settings) -> None:
    if folder.resolve() == settings.home:
        raise InputError(f"{folder} is the data folder, where domain.pddl holds your own actions. Choose another.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in asdict(pddl).items():
        (folder / f"{name}.pddl").write_text(text, encoding="utf-8")
