"""Opening the files that importers read, within the limits on size and nesting."""

import gzip
import json
import zlib
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec

from backend.formats.draft import Draft
from backend.formats.problems import MAX_BYTES, MAX_METRES, Unreadable

TABLES = (".csv", ".tsv", ".xlsx")
Value = TypeVar("Value")
Number = Annotated[float, msgspec.Meta(ge=-MAX_METRES, le=MAX_METRES)]  # which also rules out NaN


class Options(msgspec.Struct, frozen=True):
    """What a file does not say about itself."""

    index: int | None = None  # which of several houses, from 0
    assets: Path | None = None  # ProcTHOR's asset database
    labels: Path | None = None  # names for Hydra's label numbers
    image: Path | None = None  # a ROS map's, instead of the one that it names
    widest_door: float = 1.6  # metres: a wider gap in a ROS map does not part two rooms
    encoding: str = "utf-8"  # of a CSV file
    confined: bool = False  # an upload, which may not lead to other files on this machine


def suffix_of(path: Path) -> str:
    """In lower case; that of `train.jsonl.gz` is `.jsonl`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def contents(path: Path) -> bytes:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise Unreadable(path.name, f"The file cannot be read: {cause}.", "Check its path and contents.") from error
    if len(data) > MAX_BYTES:
        raise Unreadable(path.name, f"The file is larger than {MAX_BYTES >> 20} MB.", "Split it.")
    if not data.strip():
        raise Unreadable(path.name, "The file is empty.", "Check that it was saved.")
    return data


def load_json(path: Path) -> Any:
    """The document; for JSON Lines, a list of them."""
    data = contents(path)
    if suffix_of(path) != ".jsonl":
        return _decoded(data, path, 0)
    return [_decoded(line, path, before) for before, line in enumerate(data.splitlines()) if line.strip()]


def _decoded(data: bytes, path: Path, lines_before: int) -> Any:
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        where = f"{path.name}, line {lines_before + error.lineno}, column {error.colno}"
        raise Unreadable(where, f"This is not valid JSON: {error.msg}.", "Export it again, or correct it.") from error
    except ValueError as error:
        raise Unreadable(path.name, f"This cannot be read as JSON: {error}.", "Save it as UTF-8.") from error
    except RecursionError as error:
        raise Unreadable(path.name, "The JSON is nested too deeply.", "Flatten it.") from error


def typed(value: Any, kind: type[Value], where: str) -> Value:
    """Part of a JSON document as a `kind`."""
    try:
        return msgspec.convert(value, kind, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Unreadable(where, f"{str(error)[:300]}.", "Correct that value.") from error


def each_typed(items: list[Any], kind: type[Value], name: str, draft: Draft) -> list[tuple[Value, str]]:
    """The items that are a `kind`, each with its place. The others become the draft's errors."""
    draft.make_room(len(items), name)
    found = []
    for number, item in enumerate(items):
        try:
            found.append((typed(item, kind, where := f"{name}[{number}]"), where))
        except Unreadable as error:
            draft.problems += error.problems
    return found
