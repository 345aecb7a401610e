"""Installed outside the checkout, it plans and serves. Dependencies are borrowed from this environment."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from backend.settings import ROOT
from tests.waiting import until

SOURCES = ("app", "backend", "frontend_assets", "migrations", "scenes")
FILES = ("pyproject.toml", "hatch_build.py", "README.md", "LICENSE", ".gitignore")


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture
def checkout(tmp_path):
    """A repository of today's files, without anything that was built."""
    for program in ("git", "npm"):
        if not shutil.which(program):
            pytest.skip(f"{program} is not on PATH")
    folder = tmp_path / "checkout"
    for name in SOURCES:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("vendor", "__pycache__"))
    for name in FILES:
        shutil.copy(ROOT / name, folder)
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for words in (["init"], ["add", "."], [*identity, "commit", "-m", "All"]):
        run("git", *words, cwd=folder)
    return folder


def wheel(checkout):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", checkout.parent, checkout)
    return next(checkout.parent.glob("*.whl"))


def git_url(checkout):
    return f"git+{checkout.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_plans_and_serves_when_installed(source, checkout, tmp_path):
    environment, elsewhere = tmp_path / "environment", tmp_path / "elsewhere"
    venv.create(environment)
    (packages,) = environment.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    install = ("-m", "pip", "install", "--no-deps", "--no-build-isolation", "--ignore-installed", source(checkout))
    run(environment / "bin" / "python", *install, cwd=tmp_path)
    shutil.rmtree(checkout)
    (elsewhere / "scenes").mkdir(parents=True)
    (elsewhere / "app.py").write_text("raise SystemExit('The user has an app.py too.')")
    forethought, options = (
        environment / "bin" / "forethought",
        {"cwd": elsewhere, "env": {**os.environ, "PYTHONPATH": ""}},
    )

    plan = json.loads(run(forethought, "plan", "Put a mug on the sofa", "--scene", "flat", "--json", **options))
    assert plan["plan"][-1].startswith("(place-on-one-hand")
    token = run(forethought, "token", "create", "Ann", **options).strip()
    with subprocess.Popen(
        [forethought, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True, **options
    ) as server:
        try:
            url = next(word for word in server.stdout.readline().split() if word.startswith("http://"))

            def fetch(path, body=None):
                request = Request(url + path, body and json.dumps(body).encode(), {"Authorization": f"Bearer {token}"})
                with build_opener(ProxyHandler({})).open(request, timeout=120) as answer:
                    return answer.read()

            assert b"<html" in fetch("/")
            assert b"WebGLRenderer" in fetch("/assets/vendor/three/three.module.js")
            assert b"scatter3d" in fetch("/assets/vendor/plotly-gl3d/plotly-gl3d.min.js")
            approval = {"digest": plan["digest"], "robot": "Simulated robot"}
            started = json.loads(fetch(f"/api/plans/{plan['plan_id']}/approve", approval))
            until(lambda: json.loads(fetch(f"/api/runs/{started['id']}"))["run"]["done"])
        finally:
            server.terminate()


def test_the_pinned_requirements_meet_the_project_and_name_no_index_or_path():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lines = [line for line in (ROOT / "requirements.txt").read_text().splitlines() if line and not line.startswith("#")]
    assert not [line for line in lines if set(line) & set("/@+") or line.startswith("-")]
    pins = dict(line.split("==") for line in lines)
    extras = [text for extra in project["optional-dependencies"].values() for text in extra]
    for wanted in map(Requirement, project["dependencies"] + extras):
        name = canonicalize_name(wanted.name)
        assert name == project["name"] or (name in pins and pins[name] in wanted.specifier), "Run `make requirements`."
