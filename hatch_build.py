"""Puts pinned npm packages into frontend_assets/vendor/, so that a wheel needs neither Node nor a CDN."""

import base64
import hashlib
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Package(NamedTuple):
    name: str  # with its version
    sha512: str
    members: tuple[str, ...]


# By folder. A browser starts either part of plotly.js in a third of the time of the whole, which plotly.py holds.
PACKAGES = {
    "three": Package(
        "three@0.188.0",
        "GaivmqgAanchd5Jcw3qV2BY6HwWjkJsYDIuG7MHFNAiVFqrJJjgUtZR+wfCNNIfoWb7pFGcI5nywzfeyvCamYg==",
        ("LICENSE", "build/three.core.js", "build/three.module.js", "examples/jsm/controls/OrbitControls.js"),
    ),
    "plotly-gl3d": Package(
        "plotly.js-gl3d-dist-min@4.1.1",
        "HNdhOi/mVr29u6BbzJvz1kAjEzCxwfaZNLipjNCxg33JE3RmRHhPDUd0LCuQMDcRR5LLFFfaSMMdtOWl0bERZA==",
        ("LICENSE", "plotly-gl3d.min.js"),
    ),
    "plotly-cartesian": Package(
        "plotly.js-cartesian-dist-min@4.1.1",
        "o8GrFeusncwBIxbBynRJpY4pkgVB6caM+JLpwrLYbbsO7dZ8FJ+SVN2Fr+L7kiG/Z6w4P5O0Jus/Qr5EefHVeg==",
        ("LICENSE", "plotly-cartesian.min.js"),
    ),
}


class VendorHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for folder, package in PACKAGES.items():
            vendor(package, Path(self.root, "frontend_assets", "vendor", folder))


def vendor(package: Package, folder: Path) -> None:
    stamp, contents = folder / "VERSION", "\n".join((package.name, *package.members, ""))
    if stamp.exists() and stamp.read_text() == contents:
        return
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(download(package, Path(scratch))) as archive:
        for member in package.members:
            source = archive.extractfile(f"package/{member}").read()
            # Add-ons of three.js import the bare name, which a browser resolves only through an import map.
            (folder / Path(member).name).write_bytes(source.replace(b"from 'three';", b"from './three.module.js';"))
    stamp.write_text(contents)


def download(package: Package, folder: Path) -> Path:
    npm = shutil.which("npm")
    if npm is None:
        raise RuntimeError(f"Building Forethought needs npm, to fetch {package.name}. Install Node.js and try again.")
    subprocess.run(
        [npm, "pack", "--loglevel=error", "--prefer-offline", package.name],
        cwd=folder,
        check=True,
        stdout=subprocess.DEVNULL,
    )
    (tarball,) = folder.glob("*.tgz")
    if base64.b64encode(hashlib.sha512(tarball.read_bytes()).digest()).decode() != package.sha512:
        raise RuntimeError(f"The download of {package.name} does not match its pinned checksum.")
    return tarball
