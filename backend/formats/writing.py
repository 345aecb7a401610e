"""The formats that a scene is exported in."""

from collections.abc import Callable
from typing import NamedTuple

from backend.formats.inventory_writer import write_csv
from backend.formats.rdf_writer import write_json_ld, write_turtle
from backend.formats.yaml_writer import write_yaml
from backend.messages.scene import Scene


class Format(NamedTuple):
    title: str
    suffixes: tuple[str, ...]
    media_type: str
    write: Callable[[Scene], str]


FORMATS = {
    "yaml": Format("YAML", (".yaml", ".yml"), "application/yaml", write_yaml),
    "turtle": Format("Turtle", (".ttl",), "text/turtle", write_turtle),
    "jsonld": Format("JSON-LD", (".jsonld",), "application/ld+json", write_json_ld),
    "csv": Format("CSV", (".csv",), "text/csv", write_csv),
}
