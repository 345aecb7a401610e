"""What every benchmark shares: a seed, a table for people, then one JSON line of figures."""

import argparse
import json
from collections.abc import Iterable, Mapping, Sequence


def parser(description: str | None) -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument("--seed", type=int, default=0, help="chooses the generated inputs (default: 0)")
    return arguments


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print rows in columns: the first to the left, the others to the right."""
    lines = [list(header), *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    for first, *others in lines:
        print(first.ljust(widths[0]), *map(str.rjust, others, widths[1:]), sep="  ")
    print()


def figures(values: Mapping[str, object]) -> None:
    """Print the last line of a benchmark."""
    print(json.dumps(values, allow_nan=False), flush=True)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return "-" if value is None else str(value)
