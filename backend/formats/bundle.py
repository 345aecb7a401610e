"""Several files given together: which is the building, and what the others add to it."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from msgspec.structs import replace

from backend.formats.files import TABLES, Options, suffix_of
from backend.formats.problems import Report
from backend.formats.reading import JSON, RDF, YAML, examine
from backend.messages.errors import InputError

IMAGES = (".pgm", ".png", ".bmp", ".jpg", ".jpeg", ".pnm", ".ppm", ".tif", ".tiff")


class Bundle(NamedTuple):
    buildings: list[Path]  # one file, several of RDF, or none
    inventories: list[Path]
    options: Options

    @classmethod
    def of(cls, paths: Sequence[Path], options: Options) -> "Bundle":
        """An image is a map's. Beside a JSON file, "asset" or "label" in a name says what that file is."""
        rest = list(paths)

        def taken(*candidates: Path) -> Path | None:
            if not candidates or len(rest) == 1:
                return None
            rest.remove(candidates[0])
            return candidates[0]

        image = options.image or taken(*(path for path in rest if suffix_of(path) in IMAGES))
        options = replace(options, image=image)
        if any(suffix_of(path) in JSON for path in rest):
            assets = options.assets or taken(*(path for path in rest if "asset" in path.name.lower()))
            tables = (path for path in rest if "label" in path.name.lower() or suffix_of(path) in YAML)
            options = replace(options, assets=assets, labels=options.labels or taken(*tables))
        buildings = [path for path in rest if suffix_of(path) not in TABLES]
        if len(buildings) > 1 and any(suffix_of(path) not in RDF for path in buildings):
            names = ", ".join(path.name for path in buildings)
            raise InputError(f"These are different buildings: {names}. Import one at a time.")
        return cls(buildings, [path for path in rest if path not in buildings], options)

    def examined(self) -> tuple[Report, list[Path]]:
        """The report on the building, and the inventories that are still to be merged into it."""
        if not self.buildings:
            return examine(self.inventories[0], self.options), self.inventories[1:]
        if len(self.buildings) == 1:
            return examine(self.buildings[0], self.options), self.inventories
        with TemporaryDirectory() as folder:
            if len({path.name for path in self.buildings}) < len(self.buildings):
                raise InputError("Two of the files have the same name. Rename one.")
            for path in self.buildings:
                shutil.copyfile(path, Path(folder, path.name))
            return examine(Path(folder), self.options), self.inventories
