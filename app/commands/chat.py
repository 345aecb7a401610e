"""`forethought chat`: a conversation in the terminal, for people or for programs."""

import argparse
import contextlib
import importlib
import sys
from collections.abc import Iterator
from typing import Annotated

from msgspec import DecodeError, Meta, Struct, json

from app.replies import Answer, answer_of
from app.terminal import add_scene_option, named_scene, show, show_event, show_json
from backend.messages.errors import InputError, StorageError
from backend.messages.reply import Choice, Kind
from backend.service import chat, conversations
from backend.service.core import Service
from backend.service.worlds import OpenScene

MAX_LINE = 64 * 1024
SHAPE = '{"session": "a", "say": "bring me the mug"}'


class Line(Struct, frozen=True):
    say: str
    session: Annotated[str, Meta(max_length=200)] | int | None = None


def configure(parser: argparse.ArgumentParser) -> None:
    add_scene_option(parser)
    parser.add_argument("--json", action="store_true", help=f"answer each line, such as {SHAPE}, with one line")
    parser.add_argument("--session", help="carry on the conversation of this name, or begin it")
    parser.add_argument("--verbose", action="store_true", help="show the agents' work on standard error")


def run(arguments: argparse.Namespace) -> None:
    with Service.open() as service:
        opened = named_scene(service, arguments.scene)
        (_serve_program if arguments.json else _serve_person)(service, opened, arguments)


def _serve_program(service: Service, opened: OpenScene, arguments: argparse.Namespace) -> None:
    begun: dict[str | None, str] = {}
    for number, raw in enumerate(_lines(), 1):
        try:
            line = _parsed(raw)
            session = arguments.session if line.session is None else str(line.session)
            if session not in begun:
                begun[session] = conversations.start(service, opened.name, session).id
            answer = answer_of(chat.say(service, begun[session], line.say, show_event if arguments.verbose else None))
        except (InputError, StorageError) as error:
            answer = Answer(Kind.ERROR, f"Line {number}: {error}", tokens=0)
        show_json(answer)


def _lines() -> Iterator[bytes]:
    """Each line of standard input, cut off just past the limit."""
    while line := sys.stdin.buffer.readline(MAX_LINE + 1):
        rest = line
        while len(rest) > MAX_LINE and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(MAX_LINE + 1)
        yield line


def _parsed(raw: bytes) -> Line:
    if len(raw) > MAX_LINE:
        raise InputError(f"The line is too long. A message may have {chat.MAX_MESSAGE:,} characters.")
    try:
        return json.decode(raw.decode("utf-8-sig"), type=Line)
    except (DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{error}. Send one JSON object a line, such as {SHAPE}.") from None


def _serve_person(service: Service, opened: OpenScene, arguments: argparse.Namespace) -> None:
    conversation = conversations.start(service, opened.name, arguments.session).id
    choices: tuple[Choice, ...] = ()
    if sys.stdin.isatty():
        _greet(opened)
    for text in _typed():
        picked = {str(number): choice.say for number, choice in enumerate(choices, 1)}.get(text, text)
        try:
            answer = answer_of(chat.say(service, conversation, picked, show_event if arguments.verbose else None))
        except InputError as error:
            show(f"{error}\n")
            continue
        choices = answer.choices
        show("\n".join([answer.text, *(f"  [{n}] {choice.label}" for n, choice in enumerate(choices, 1)), ""]))


def _greet(opened: OpenScene) -> None:
    with contextlib.suppress(ImportError):
        importlib.import_module("readline")  # gives `input` editing and history
    scene = opened.scene
    show(f"{opened.name}: {len(scene.spaces)} rooms, {len(scene.things):,} objects. Nothing moves from here.")
    for suggestion in scene.suggestions[:3]:
        show(f"  Try: {suggestion}")
    show("Type a number to pick a choice, and “quit” or Ctrl+D to leave.\n")


def _typed() -> Iterator[str]:
    with contextlib.suppress(EOFError):
        while (text := input("> " if sys.stdin.isatty() else "").strip()).lower() not in ("quit", "exit"):
            if text:
                yield text
