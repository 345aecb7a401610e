"""YAML as text, lists and mappings that know their lines.

Every scalar stays text until a schema asks for a number, so a room called `101`, `no` or `1.10` keeps its name.
"""

from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec
import yaml

from backend.formats.problems import Problem, Severity, Unreadable, choose_from, quoted

MAX_DEPTH = 100
MAX_VALUES = 4_000_000  # with aliases expanded
NOTHING = frozenset({"", "~", "null", "Null", "NULL"})
PLAIN_TYPES = {"array": "a list", "object": "keys and values", "str": "text", "float": "a number", "int": "a count"}

Schema = TypeVar("Schema", bound=msgspec.Struct)


class Fields(dict[str, Any]):
    __slots__ = ("lines", "start")
    lines: dict[str, int]
    start: int


class Items(list[Any]):
    __slots__ = ("lines",)
    lines: list[int]


def numbered(items: Any, line: int) -> Iterator[tuple[Any, int]]:
    """The items of a list with their lines. A single value counts as a list of one."""
    if isinstance(items, Items):
        yield from zip(items, items.lines, strict=True)
    elif items is not None:
        yield items, line


def load_tree(data: bytes) -> Any:
    try:
        return _Reader(data).document()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        if "nesting depth" in str(error.problem):
            raise _too_much(line) from error
        fix = "Indent with spaces, and put quotes round text that has a colon or starts with a symbol."
        raise Unreadable(f"line {line}", f"This is not valid YAML: {error.problem}.", fix) from error
    except yaml.reader.ReaderError as error:
        line = data.count(b"\n", 0, error.position) + 1
        raise Unreadable(f"line {line}", f"This is not UTF-8 text: {error.reason}.", "Save it as UTF-8.") from error


def convert(fields: Any, schema: type[Schema], line: int) -> tuple[Schema | None, list[Problem]]:
    """`fields` as a `schema`, without the keys that are wrong, and a problem for each of those."""
    if not isinstance(fields, dict):
        return None, [Problem(Severity.ERROR, f"line {line}", "Expected keys and values here.", _keys_of(schema))]
    faults: list[Problem] = []
    lines = fields.lines if isinstance(fields, Fields) else {}
    while len(faults) < 50:
        try:
            return msgspec.convert(fields, schema, strict=False), faults
        except msgspec.ValidationError as error:
            key, cause, fix = _explain(str(error), fields, schema)
            if key in fields or not faults:
                faults.append(Problem(Severity.ERROR, f"line {lines.get(key, line)}", cause, fix))
            if key not in fields:
                break
            fields = {name: value for name, value in fields.items() if name != key}
    return None, faults


def _keys_of(schema: type[msgspec.Struct]) -> str:
    return f"The keys are: {', '.join(schema.__struct_encode_fields__)}."


def _explain(message: str, fields: dict[str, Any], schema: type[msgspec.Struct]) -> tuple[str, str, str]:
    """The key, cause and fix behind one of msgspec's messages."""
    cause, _, path = message.partition(" - at `$.")
    known = schema.__struct_encode_fields__
    if path:
        key = path.rstrip("`").split("[")[0].split(".")[0]
        for name, plain in PLAIN_TYPES.items():
            cause = cause.replace(f"`{name} | null`", plain).replace(f"`{name}`", plain)
        value = f" ({quoted(fields[key])})" if isinstance(fields.get(key), str) else ""
        return key, f"The value of {quoted(key)}{value} does not fit. {cause[:200]}.", "Correct it."
    if "unknown field" in cause:
        key = next(key for key in fields if key not in known)
        return key, f"The key {quoted(key)} is not known here.", choose_from(key, known)
    return "", cause.replace("Object missing required field", "This needs the key") + ".", "Add it."


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.next: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)(data).get_event
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.values = 0

    def document(self) -> Any:
        documents = []
        while not isinstance(event := self.next(), yaml.StreamEndEvent):
            if isinstance(event, yaml.NodeEvent) and (value := self.value(event, 0)) is not None:
                documents.append(value)
                if len(documents) > 1:
                    raise _at(event, "A second YAML document starts here.", "Keep one scene in a file.")
        return documents[0] if documents else None

    def value(self, event: Any, depth: int) -> Any:
        before = self.values
        self.values += 1
        value: Any
        if type(event) is yaml.ScalarEvent:
            value = None if not event.style and event.value in NOTHING else event.value
        elif type(event) is yaml.AliasEvent:
            return self.alias(event)
        elif depth > MAX_DEPTH or self.values > MAX_VALUES:
            raise _too_much(event.start_mark.line + 1)
        else:
            value = self.items(depth) if type(event) is yaml.SequenceStartEvent else self.fields(event, depth)
        if event.anchor:
            self.anchors[event.anchor] = value, self.values - before
        return value

    def alias(self, event: Any) -> Any:
        if event.anchor not in self.anchors:
            raise _at(event, f"No anchor {quoted(event.anchor)} is defined before this.", "Define it, or add quotes.")
        value, size = self.anchors[event.anchor]
        self.values += size
        if self.values > MAX_VALUES:
            raise _too_much(event.start_mark.line + 1)
        return value

    def items(self, depth: int) -> Items:
        items = Items()
        items.lines = []
        while type(event := self.next()) is not yaml.SequenceEndEvent:
            if (value := self.value(event, depth + 1)) is not None:
                items.append(value)
                items.lines.append(event.start_mark.line + 1)
        return items

    def fields(self, start: Any, depth: int) -> Fields:
        fields = Fields()
        fields.lines, fields.start = {}, start.start_mark.line + 1
        while type(event := self.next()) is not yaml.MappingEndEvent:
            key = self.value(event, depth + 1)
            if not isinstance(key, str):
                raise _at(event, "A key must be text.", "Put quotes round it.")
            if key in fields.lines:
                raise _at(event, f"The key {quoted(key)} is given twice.", f"Merge it with line {fields.lines[key]}.")
            fields.lines[key] = event.start_mark.line + 1
            if (value := self.value(self.next(), depth + 1)) is not None:
                fields[key] = value
        for merged, _ in numbered(fields.pop("<<", None), 0):
            if not isinstance(merged, Fields):
                raise _at(start, "Only keys and values can be merged with <<.", "Refer to a mapping.")
            fields.update({key: value for key, value in merged.items() if key not in fields})
        return fields


def _at(event: Any, cause: str, fix: str) -> Unreadable:
    return Unreadable(f"line {event.start_mark.line + 1}", cause, fix)


def _too_much(line: int) -> Unreadable:
    cause = f"The file is nested more than {MAX_DEPTH} levels deep or has more than {MAX_VALUES:,} values."
    return Unreadable(f"line {line}", cause, "Flatten it or split it.")
