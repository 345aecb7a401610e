"""What the commands share: the scene argument, and replies as text or JSON."""

import argparse
import sys
from pathlib import Path

from msgspec import json

from backend.messages.events import Event, Note
from backend.service import scenes
from backend.service.core import Service
from backend.service.worlds import OpenScene

SCENE_HELP = "a bundled or stored scene's name, a file in any supported format, or a folder of Turtle files"
# Text from a scene or a model must not move the cursor or retitle the window.
_CONTROLS = {code: "\N{REPLACEMENT CHARACTER}" for code in (*range(32), *range(127, 160)) if chr(code) not in "\n\t"}


def add_scene_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scene", default="house", help=f"{SCENE_HELP} (default: %(default)s)")


def named_scene(service: Service, argument: str) -> OpenScene:
    opened = scenes.resolve(service, argument)
    if opened.name == argument and Path(argument).exists():
        print(f"Using the scene named “{argument}”. For the file or folder, write ./{argument}", file=sys.stderr)
    return opened


def show(text: str) -> None:
    print(text.translate(_CONTROLS), flush=True)


def show_json(value: object) -> None:
    """One line, in UTF-8 whatever the locale."""
    sys.stdout.flush()
    sys.stdout.buffer.write(json.encode(value) + b"\n")
    sys.stdout.buffer.flush()


def show_event(event: Event) -> None:
    text = event.text if isinstance(event, Note) else f"{event.tool}({event.arguments}) → {event.result}"
    print(f"{event.agent}: {text}".translate(_CONTROLS), file=sys.stderr)
