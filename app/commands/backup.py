"""`forethought backup`: all stored data, as one file."""

import argparse
from pathlib import Path

from app.terminal import show, show_json
from backend.service import backups
from backend.service.core import Service


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "path", nargs="?", type=Path, default=Path(), help="a new file, or a folder for a dated one (default: here)"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(arguments: argparse.Namespace) -> None:
    path = arguments.path / backups.name_for("forethought") if arguments.path.is_dir() else arguments.path
    with Service.open() as service:
        rows = backups.back_up(service, path)
    if arguments.json:
        show_json({"path": str(path), "rows": rows})
        return
    show(f"Wrote {rows:,} rows to {path}.")
    if (actions := service.settings.home / "domain.pddl").exists():
        show(f"Your own actions are not in the database: keep a copy of {actions} too.")
