"""Puts the pinned npm package `three` into frontend_assets/vendor/, so that a wheel needs neither Node nor a CDN."""

import base64
import hashlib
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGE = "three@0.188.0"
SHA512 = "GaivmqgAanchd5Jcw3qV2BY6HwWjkJsYDIuG7MHFNAiVFqrJJjgUtZR+wfCNNIfoWb7pFGcI5nywzfeyvCamYg=="
MEMBERS = ("LICENSE", "build/three.core.js", "build/three.module.js", "examples/jsm/controls/OrbitControls.js")


class ThreeHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        vendor_three(Path(self.root, "frontend_assets", "vendor", "three"))


def vendor_three(folder: Path) -> None:
    stamp, contents = folder / "VERSION", "\n".join((PACKAGE, *MEMBERS, ""))
    if stamp.exists() and stamp.read_text() == contents:
        return
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(download(Path(scratch))) as archive:
        for member in MEMBERS:
            source = archive.extractfile(f"package/{member}").read()
            # Add-ons import the bare name, which a browser resolves only through an import map.
            (folder / Path(member).name).write_bytes(source.replace(b"from 'three';", b"from './three.module.js';"))
    stamp.write_text(contents)


def download(folder: Path) -> Path:
    npm = shutil.which("npm")
    if npm is None:
        raise RuntimeError(f"Building Forethought needs npm, to fetch {PACKAGE}. Install Node.js and try again.")
    subprocess.run(
        [npm, "pack", "--loglevel=error", "--prefer-offline", PACKAGE],
        cwd=folder,
        check=True,
        stdout=subprocess.DEVNULL,
    )
    (tarball,) = folder.glob("*.tgz")
    if base64.b64encode(hashlib.sha512(tarball.read_bytes()).digest()).decode() != SHA512:
        raise RuntimeError(f"The download of {PACKAGE} does not match its pinned checksum.")
    return tarball
