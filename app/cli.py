"""The `forethought` command. Only the subcommand that is asked for is imported."""

import argparse
import gc
import importlib
import os
import sys
from collections.abc import Sequence

from backend.messages.errors import InputError, StorageError

# Each is a module of app.commands with `configure(parser)` and `run(arguments)`, which may return an exit status.
COMMANDS = {
    "serve": "open the console and the HTTP API",
    "chat": "talk to the agents in the terminal",
    "plan": "plan one instruction",
    "scene": "list, check, import and export buildings",
    "rehearse": "try a plan in the physics twin, and repair it",
    "search": "look for something that is not on the map, in the simulator or a recorded log",
    "memory": "list, export, import and check what annotations have taught",
    "robot": "list, add and remove robots",
    "account": "add, list, change and remove the accounts that may sign in",
    "token": "make, list and revoke tokens for the HTTP API",
    "backup": "write all stored data to one file, even while serving",
    "restore": "make a backup the stored data",
    "setup": "download the weights of the embedding models",
}


def main(words: Sequence[str] | None = None) -> int:
    gc.set_threshold(100_000)  # modules and scenes are many values that last: scanning them took a quarter of the time
    words = (sys.argv[1:] if words is None else words) or ["--help"]
    try:
        arguments = _parser(words[0]).parse_args(words)
        status: int | None = arguments.run(arguments)
        sys.stdout.flush()
    except (InputError, StorageError) as error:
        print(f"forethought: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # the reader has had enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        print(f"forethought: {error.filename or 'error'}: {error.strerror or error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status or 0


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="forethought", description="The console between you and a service robot.")
    if chosen == "--version":  # looking it up would slow every command down
        print(f"forethought {importlib.import_module('importlib.metadata').version('forethought')}")
        parser.exit()
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name == chosen:
            module = importlib.import_module(f"app.commands.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser


if __name__ == "__main__":
    sys.exit(main())
