"""Importing a building: read its files, preview it with corrections, then store it. Only the last step writes."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from msgspec.structs import replace

from backend.formats.bundle import Bundle
from backend.formats.corrections import Corrections, corrected
from backend.formats.files import Options
from backend.formats.problems import Report
from backend.messages.access import Role
from backend.messages.errors import Forbidden, InputError
from backend.service import scenes
from backend.service.core import MAX_NAME, Service
from backend.service.worlds import OpenScene
from backend.world.facts import difference
from backend.world.prose import count


class Upload(NamedTuple):
    name: str
    data: bytes


@dataclass(frozen=True)
class Source:
    """Files that have been read. `report` is on the building before corrections and inventories."""

    files: tuple[str, ...]
    report: Report
    inventories: tuple[Path, ...]
    options: Options
    into: OpenScene | None = None
    uploads: TemporaryDirectory[str] | None = None  # removed when this value is


def read(service: Service, paths: Sequence[Path], options: Options, into: str | None = None) -> Source:
    """Files on this machine, as a new scene or as inventories to merge `into` a stored one."""
    if not service.actor.reads_files:
        raise Forbidden(f"{service.actor.name} may not open files by path. Upload them instead.")
    return _read(service, paths, options, into)


def read_uploads(service: Service, uploads: Sequence[Upload], options: Options, into: str | None = None) -> Source:
    service.require(Role.OPERATOR)
    folder = TemporaryDirectory(prefix="forethought-")
    paths = [Path(folder.name, _file_name(upload.name)) for upload in uploads]
    if len(set(paths)) < len(paths):
        raise InputError("Two of the files have the same name. Remove one.")
    for path, upload in zip(paths, uploads, strict=True):
        path.write_bytes(upload.data)
    return _read(service, paths, replace(options, confined=True), into, folder)


def preview(source: Source, corrections: Corrections) -> Report:
    return corrected(source.report, corrections, source.inventories, source.options)


def suggested_name(service: Service, report: Report) -> str:
    """The building's own name, made fit for a scene and unlike any other's."""
    words = "".join(c if c.isprintable() and c != "/" else " " for c in report.scene.building) if report.scene else ""
    stem = " ".join(words.split()).strip(".")[: MAX_NAME - 5].strip() or "My building"
    taken = set(scenes.names(service))
    return next(name for name in (stem, *(f"{stem} {n}" for n in range(2, len(taken) + 3))) if name not in taken)


def accept(service: Service, source: Source, report: Report, name: str = "") -> OpenScene:
    """Store a previewed scene under `name`, or commit a merge as one revision, which can be undone."""
    files = ", ".join(source.files)
    scene = report.usable(files)
    if source.into is None:
        return scenes.store(service, name, scene)
    added = len(scene.things) - len(source.into.scene.things)
    summary = f"Merged {files}, adding {count(added, 'object')}"
    return scenes.commit(service, source.into, difference(source.into.scene, scene), summary)


def _read(
    service: Service,
    paths: Sequence[Path],
    options: Options,
    into: str | None,
    uploads: TemporaryDirectory[str] | None = None,
) -> Source:
    if not paths:
        raise InputError("Choose a file to import.")
    bundle, names = Bundle.of(paths, options), tuple(path.name for path in paths)
    if into is None:
        report, inventories = bundle.examined()
        return Source(names, report, tuple(inventories), bundle.options, None, uploads)
    if bundle.buildings:
        raise InputError(f"Only an inventory (CSV or XLSX) can be merged into a scene, not {bundle.buildings[0].name}.")
    opened = scenes.open_scene(service, into)
    return Source(names, Report(opened.scene), tuple(bundle.inventories), bundle.options, opened, uploads)


def _file_name(name: str) -> str:
    """A browser chooses the name, which must stay inside the folder."""
    last = "".join(filter(str.isprintable, name)).replace("\\", "/").rpartition("/")[2]
    return last[-60:] if last.strip(".") else "upload"
