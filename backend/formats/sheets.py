"""The cells of CSV and XLSX files, as text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, time
from pathlib import Path
from typing import Any, NamedTuple

from backend.formats.defaults import tidy
from backend.formats.files import contents, suffix_of
from backend.formats.problems import MAX_BYTES, MAX_ENTITIES, Unreadable, quoted

MAX_ROWS = 2 * MAX_ENTITIES
MAX_COLUMNS = 200
HEADER_WITHIN = 50  # rows
# A spreadsheet may split a line at other separators than ours, so a formula could start after any of them.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s'\"]*[=+\-@＝＋－＠])")
_DEFUSED = re.compile(r"(^|[;\t\r\n])'(?=[\s'\"]*[=+\-@＝＋－＠])")
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff]")


class Line(NamedTuple):
    where: str
    cells: list[str]


def sheets(path: Path, encoding: str, is_header: Callable[[list[str]], bool]) -> list[list[Line]]:
    """The lines that are not empty, for each visible sheet. A CSV file's separator is the one that gives a header."""
    data = contents(path)
    if suffix_of(path) == ".xlsx":
        return _workbook(data, path.name)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        row = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        fix = "Save it as “CSV UTF-8”, or import it with its encoding. Excel's plain “CSV” takes --encoding cp1252."
        raise Unreadable(f"{path.name}, row {row}", f"This is not {encoding} text.", fix) from error
    except (LookupError, ValueError) as error:
        raise Unreadable(path.name, f"There is no encoding {quoted(encoding)}.", "Try utf-8 or cp1252.") from error
    if max(text.count("\n"), text.count("\r")) > MAX_ROWS:
        raise _too_long(path.name)
    head = text[:100_000].splitlines()[:HEADER_WITHIN]
    fitting = (s for line in head for s in ",;\t|" if is_header(next(csv.reader([line], delimiter=s), [])))
    return [list(_csv_lines(text, next(fitting, ",")))]


def csv_text(rows: Iterable[Sequence[str]]) -> str:
    """With a byte-order mark, so that Excel reads it as UTF-8, and with no cell that it would take for a formula."""
    text = io.StringIO()
    csv.writer(text).writerows([_FORMULA.sub(r"\1'", cell) for cell in row] for row in rows)
    return "\ufeff" + text.getvalue()


def _csv_lines(text: str, separator: str) -> Iterator[Line]:
    number = 0
    padded = re.sub(rf'" +(?={re.escape(separator)}|\r|$)', '"', text, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(padded, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for number, cells in enumerate(reader, 1):
            if any(cleaned := [_cleaned(_DEFUSED.sub(r"\1", cell)) if cell else "" for cell in cells[:MAX_COLUMNS]]):
                yield Line(f"row {number}", cleaned)
    except csv.Error as error:
        fix = "Close the quotation mark, and double any inside the cell."
        raise Unreadable(f"row {number + 1}", f"This is not valid CSV: {error}.", fix) from error


def _cleaned(cell: str) -> str:
    return tidy(_UNSEEN.sub("", cell))


def _workbook(data: bytes, name: str) -> list[list[Line]]:
    try:
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_BYTES:
            raise Unreadable(name, f"The workbook unpacks to more than {MAX_BYTES >> 20} MB.", "Save it as CSV.")
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which are not read
            written = list(_rows(data, results=False))
            formulas = any(cell.data_type == "f" for _, _, row in written for cell in row)
            shown = list(_rows(data, results=True)) if formulas else written
    except Unreadable:
        raise
    except Exception as error:  # openpyxl raises whatever a damaged archive or its XML leads to
        fix = "Save it again as an Excel workbook, without a password."
        raise Unreadable(name, "This is not a readable XLSX workbook.", fix) from error
    found: dict[str, list[Line]] = {title: [] for title, _, _ in shown}
    for (title, number, results), (_, _, formulae) in zip(shown, written, strict=True):
        where = f"sheet {quoted(title)}, row {number}" if len(found) > 1 else f"row {number}"
        if any(cells := [_text(result, source, where) for result, source in zip(results, formulae, strict=True)]):
            found[title].append(Line(where, cells))
    return [_squared(lines) for lines in found.values()]


def _squared(lines: list[Line]) -> list[Line]:
    """A sheet is a grid, so a note beside the table is in a column without a heading."""
    width = max((len(line.cells) for line in lines), default=0)
    return [Line(where, cells + [""] * (width - len(cells))) for where, cells in lines]


def _rows(data: bytes, *, results: bool) -> Iterator[tuple[str, int, Sequence[Any]]]:
    from openpyxl import load_workbook  # slow to import, and CSV does without it

    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=results).worksheets:
        sheet.reset_dimensions()  # some programs state them wrongly
        for number, row in enumerate(sheet.iter_rows() if sheet.sheet_state == "visible" else (), 1):
            if number > MAX_ROWS and any(cell.value is not None for cell in row):
                raise _too_long(f"sheet {quoted(sheet.title)}")
            if row and number <= MAX_ROWS:
                yield sheet.title, number, row[:MAX_COLUMNS]


def _text(cell: Any, source: Any, where: str) -> str:
    value = cell.value
    if value is None and source.data_type == "f" and cell.data_type != "str":
        fix = "Open the workbook in a spreadsheet program and save it."
        raise Unreadable(where, f"The formula in {source.coordinate} has no saved result.", fix)
    if isinstance(value, date | time):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, int) and re.fullmatch("0+", cell.number_format):  # room 007
        return str(value).zfill(len(cell.number_format))
    return "" if value is None else _cleaned(str(value))


def _too_long(where: str) -> Unreadable:
    return Unreadable(where, f"There are more than {MAX_ROWS:,} rows.", "Split the inventory.")
