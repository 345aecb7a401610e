"""Any supported file, or a folder of Turtle files, as a checked scene.

Each importer is loaded when its format turns up, since planning on a YAML scene must not wait for SciPy.
"""

from pathlib import Path
from typing import Any, NamedTuple

from backend.formats.check import check
from backend.formats.draft import Draft
from backend.formats.files import TABLES, Options, contents, load_json, suffix_of
from backend.formats.problems import MAX_ENTITIES, Problem, Report, Several, Unreadable, too_many
from backend.formats.yaml_tree import load_tree
from backend.messages.scene import Scene

RDF = (".ttl", ".jsonld")
YAML = (".yaml", ".yml")
JSON = (".json", ".jsonl")
SUFFIXES = (*RDF, *YAML, *TABLES, *JSON)


class Reading(NamedTuple):
    scene: Scene
    warnings: list[Problem]


def read_scene(path: Path, options: Options | None = None) -> Reading:
    """Raises `InputError`, with every problem, if the file cannot be used."""
    report = examine(path, options)
    return Reading(report.usable(path.name), report.warnings)


def examine(path: Path, options: Options | None = None) -> Report:
    """Every problem that the file has, and its scene unless one of them is an error."""
    try:
        return check(draft_of(path, options or Options()))
    except Unreadable as error:
        return Report(None, error.problems, error.count if isinstance(error, Several) else 1)


def draft_of(path: Path, options: Options) -> Draft:
    suffix = suffix_of(path)
    if path.is_dir() or suffix in RDF:
        from backend.formats.rdf import read_rdf_draft

        return read_rdf_draft(path)
    if suffix in YAML:
        if (data := contents(path)).count(b" thing:") + data.count(b"{thing:") > MAX_ENTITIES:  # before parsing it all
            raise too_many(path.name)
        return _from_tree(load_tree(data), path, options)
    if suffix in JSON:
        return _from_json(load_json(path), path, options)
    if suffix in TABLES:
        from backend.formats.inventory import read_inventory

        return read_inventory(path, options)
    fix = f"Use one of {', '.join(SUFFIXES)}; for a ROS map, its YAML file."
    raise Unreadable(path.name, f"Scenes are not read from {suffix or 'such'} files.", fix)


def _from_tree(tree: Any, path: Path, options: Options) -> Draft:
    if isinstance(tree, dict) and {"image", "resolution"} & tree.keys():
        from backend.formats.ros_map import read_ros_map

        return read_ros_map(tree, path, options)
    from backend.formats.yaml_reader import read_yaml

    return read_yaml(tree, path.stem, None if options.confined else path.resolve().parent)


def _from_json(document: Any, path: Path, options: Options) -> Draft:
    first = document[0] if isinstance(document, list) and document else document
    keys = first.keys() if isinstance(first, dict) else set()
    if keys & {"@context", "@graph", "@id"}:
        from backend.formats.rdf import read_rdf_draft

        return read_rdf_draft(path)
    if "nodes" in keys:
        from backend.formats.spark_dsg import read_spark_dsg

        return read_spark_dsg(document, path, options)
    if "rooms" in keys:
        from backend.formats.procthor import read_procthor

        return read_procthor(document, path, options)
    fix = "A ProcTHOR house has the key “rooms”, a Spark-DSG graph “nodes”, and JSON-LD “@context”."
    raise Unreadable(path.name, "This JSON is not a scene in a known format.", fix)
