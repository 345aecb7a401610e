"""The rows of an inventory, found under a header whose columns may have any of their usual names."""

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from backend.formats.draft import Draft
from backend.formats.problems import Unreadable, quoted
from backend.formats.sheets import HEADER_WITHIN, Line, sheets

HEADINGS = {
    "object": ("object", "objects", "item", "items", "thing", "article", "object type", "item type"),
    "room": ("room", "room name", "space", "location", "area"),
    "floor": ("floor", "storey", "story", "level"),
    "holder": ("in or on", "in or on what", "in on", "on or in", "in on what", "container", "holder", "place", "where"),
    "inside": ("in", "inside", "in what"),
    "on_top": ("on", "on top", "on top of", "on what"),
    "colour": ("colour", "color"),
    "owner": ("owner", "belongs to", "whose", "owned by"),
    "count": ("count", "quantity", "qty", "how many"),
    "name": ("name", "label", "object name", "item name"),
    "material": ("material",),
    "state": ("state",),
    "description": ("description", "notes", "note", "comment", "comments"),
    "id": ("id", "object id", "item id"),
    "connects": ("connects to", "connected to", "leads to", "door to", "doors to"),
    "category": ("category", "type", "kind"),
}
_FIELDS = {heading.replace(" ", ""): field for field, headings in HEADINGS.items() for heading in headings}
_BLANKS = frozenset({"-", "--", "–", "—", "n/a", "#n/a", "na", "none", "null", "nan", "?", "\\n"})
_SPREADSHEET_ERRORS = frozenset({"#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"})
_TOTAL = re.compile(r"(grand |sub-? ?)?totals?:?|sum:?", re.IGNORECASE)


class Row(Struct, frozen=True):
    where: str
    object: str = ""
    room: str = ""
    floor: str = ""
    holder: str = ""
    inside: str = ""
    on_top: str = ""
    colour: str = ""
    owner: str = ""
    count: str = ""
    name: str = ""
    material: str = ""
    state: str = ""
    description: str = ""
    id: str = ""
    connects: str = ""


def read_rows(path: Path, encoding: str, draft: Draft) -> list[Row]:
    """From every sheet that has a header. What is left out is noted in `draft`."""
    tables = [table for sheet in sheets(path, encoding, _is_header) if (table := _from_header(sheet))]
    if not tables:
        fix = "Name the columns, as the template does: object, room, floor, in or on, colour, owner."
        raise Unreadable(path.name, f"No header with “object” and “room” is in the first {HEADER_WITHIN} rows.", fix)
    draft.make_room(sum(len(table) - 1 for table in tables), path.name)
    if len(tables) > 1:
        draft.warn(path.name, f"{len(tables)} sheets have an inventory, and all were read.", "Hide any copies.")
    rows = [row for header, *lines in tables for row in _rows(header, lines, draft)]
    if not rows and not draft.problems:
        raise Unreadable(path.name, "There are no rows under the header.", "Add a row for each object.")
    return rows


def _field(heading: str) -> str:
    return _FIELDS.get(re.sub(r"\(.*?\)|[\W_]", "", heading[:100].lower()), "")


def _is_header(cells: list[str]) -> bool:
    fields = set(map(_field, cells))
    return "room" in fields and bool(fields & {"object", "name", "category", "connects"})


def _from_header(sheet: list[Line]) -> list[Line]:
    return next((sheet[at:] for at, line in enumerate(sheet[:HEADER_WITHIN]) if _is_header(line.cells)), [])


def _columns(header: Line, draft: Draft) -> dict[str, int]:
    """The index of each field."""
    columns: dict[str, int] = {}
    for index, heading in enumerate(header.cells):
        if (field := _field(heading)) in columns:
            cause = f"The columns {quoted(header.cells[columns[field]])} and {quoted(heading)} mean the same."
            draft.error(header.where, cause, "Rename or remove one.")
        elif field:
            columns[field] = index
    if "object" not in columns and (standing_in := next((f for f in ("category", "name") if f in columns), None)):
        columns["object"] = columns.pop(standing_in)
    columns.pop("category", None)
    if unread := [quoted(name) for at, name in enumerate(header.cells) if name and at not in columns.values()]:
        fix = "The columns that are read are: " + ", ".join(names[0] for names in list(HEADINGS.values())[:-1]) + "."
        draft.warn(header.where, f"Columns left out: {', '.join(unread)}.", fix)
    return columns


def _rows(header: Line, lines: list[Line], draft: Draft) -> Iterator[Row]:
    columns = _columns(header, draft)
    for where, cells in lines:
        values = {field: cells[at] for field, at in columns.items() if at < len(cells) and cells[at]}
        if all(_field(text) == _field(header.cells[columns[field]]) for field, text in values.items()):
            continue  # the header again, as at the top of each printed page
        if any(cells[len(header.cells) :]):
            draft.error(where, "The row has more cells than the header.", "Put quotes round text with a separator.")
        elif broken := _SPREADSHEET_ERRORS.intersection(values.values()):
            draft.error(where, f"A cell shows the error {min(broken)}.", "Correct its formula.")
        elif _TOTAL.fullmatch(next(filter(None, cells))):
            draft.warn(where, "This looks like a total, and was left out.", "")
        else:
            yield Row(where, **{field: text for field, text in values.items() if text.lower() not in _BLANKS})
