"""`forethought chat`: a conversation in the terminal, for people or for programs."""

import argparse
import sys
from collections.abc import Iterator
from typing import Annotated

from msgspec import DecodeError, Meta, Struct, json

from app.commands.dialogue import Dialogue
from app.replies import Answer, answer_of
from app.terminal import add_scene_option, named_scene, show_event, show_json
from backend.messages.errors import InputError, StorageError
from backend.messages.events import Emit
from backend.messages.reply import Kind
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
        opened, emit = named_scene(service, arguments.scene), show_event if arguments.verbose else None
        if arguments.json:
            _serve_program(service, opened, arguments.session, emit)
        else:
            Dialogue(service, conversations.start(service, opened.name, arguments.session), emit).run()


def _serve_program(service: Service, opened: OpenScene, usual: str | None, emit: Emit | None) -> None:
    begun: dict[str | None, str] = {}
    for number, raw in enumerate(_lines(), 1):
        try:
            line = _parsed(raw)
            session = usual if line.session is None else str(line.session)
            if session not in begun:
                begun[session] = conversations.start(service, opened.name, session).id
            answer = answer_of(chat.say(service, begun[session], line.say, emit))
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
