"""`forethought restore`: a backup becomes the stored data."""

import argparse
from pathlib import Path

from app.terminal import show, show_json
from backend.service import backups
from backend.service.core import Service


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="as `forethought backup` wrote it")
    parser.add_argument("--replace", action="store_true", help="replace what is stored now, after backing that up")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(arguments: argparse.Namespace) -> None:
    with Service.open() as service:
        restored = backups.restore(service, arguments.file, replace=arguments.replace)
    if arguments.json:
        show_json(restored)
        return
    show(f"Restored {restored.rows:,} rows from {arguments.file}.")
    if restored.before:
        show(f"What was stored until now is in {restored.before}.")
    if restored.interrupted:
        show(f"Runs that were under way at the backup are now unknown ({restored.interrupted}). See the Overview page.")
