"""Names for the label numbers in a Hydra scene graph."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from backend.formats.files import TABLES, Options, contents, load_json, suffix_of
from backend.formats.problems import Unreadable
from backend.formats.sheets import sheets
from backend.formats.yaml_tree import load_tree

NUMBER_KEYS = ("label", "id", "semantic_label", "number", "index")
NAME_KEYS = ("name", "category", "class", "label")


def read_label_names(path: Path, options: Options) -> dict[int, str]:
    """From a table of numbers and names, a Hydra label space in YAML, or a mapping or list in YAML or JSON."""
    if suffix_of(path) in TABLES:
        rows = [line.cells for sheet in sheets(path, options.encoding, lambda cells: len(cells) > 1) for line in sheet]
        header = [cell.lower() for cell in rows[0]] if rows else []
        named = any(key in header for key in NUMBER_KEYS) and any(key in header for key in NAME_KEYS)
        document: Any = [dict(zip(header, row, strict=False)) for row in rows[1:]] if named else rows
    else:
        document = load_json(path) if suffix_of(path) == ".json" else load_tree(contents(path))
    if names := label_names(document):
        return names
    raise Unreadable(path.name, "No label numbers with names were found.", "Use two columns: label, name.")


def label_names(document: Any) -> dict[int, str]:
    if isinstance(document, dict):
        document = document.get("label_names", document)
    if isinstance(document, dict):
        document = list(document.items())
    return dict(_pairs(document)) if isinstance(document, list) else {}


def _pairs(entries: list[Any]) -> Iterator[tuple[int, str]]:
    for position, entry in enumerate(entries):
        if isinstance(entry, dict):
            entry = [entry[key] for key in (*NUMBER_KEYS, *NAME_KEYS) if key in entry]
        cells = [str(cell) for cell in entry] if isinstance(entry, list | tuple) else [str(position), str(entry)]
        numbers = [cell for cell in cells if cell.isdecimal() and len(cell) < 10]
        words = [cell for cell in cells if cell and not cell.isdecimal()]
        if numbers and words:
            yield int(numbers[0]), words[0]
