"""What commands cost as whole processes."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from msgspec import json

from backend.storage.schema import new_id
from benchmarks.waits.workload import SCENE, TARGET, Wait, Workload

# A child's peak memory starts at its parent's, so a small process in between does the measuring.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
print([status, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024])
"""


def waits(workload: Workload, instruction: str) -> Iterator[Wait]:
    home, scratch, scene = workload.home, workload.home / new_id(), ("--scene", SCENE)
    scratch.mkdir()
    seconds, megabytes = _run(scratch / "empty", "plan", instruction, "--scene", workload.file("turtle"))
    yield from (("plan, from a Turtle file", seconds), ("plan, from a Turtle file: MB", megabytes))
    yield "plan", _run(home, "plan", instruction, *scene)[0]
    yield "chat, one message", _run(home, "chat", *scene, typed=instruction)[0]
    yield "rehearse", _run(home, "rehearse", instruction, *scene)[0]
    yield "search", _run(home, "search", TARGET, *scene, "--picture", scratch / "search.png", may_fail=True)[0]
    for kind in ("yaml", "turtle", "csv"):
        yield f"scene import, {kind}", _run(scratch / kind, "scene", "import", workload.file(kind), "--name", SCENE)[0]
    for words in (("scene", "check", SCENE), ("scene", "export", SCENE)):
        yield " ".join(words[:2]), _run(home, *words)[0]
    for action in ("list", "inbox"):
        yield f"memory {action}", _run(home, "memory", action, *scene)[0]
    yield "backup", _run(home, "backup", scratch / "backup")[0]
    yield "restore", _run(scratch / "restored", "restore", scratch / "backup")[0]


def _run(home: Path, *words: str | Path, typed: str = "", may_fail: bool = False) -> tuple[float, float]:
    """Seconds and peak MB. A search that finds nothing has still done its work."""
    command = [sys.executable, "-c", MEASURE, sys.executable, "-P", "-m", "app.cli", *words]
    environment = {**os.environ, "FORETHOUGHT_HOME": str(home)}
    ran = subprocess.run(command, env=environment, input=typed, capture_output=True, text=True, check=True)
    status, seconds, megabytes = json.decode(ran.stdout)
    if status not in (0, may_fail) or "Traceback" in ran.stderr:
        raise RuntimeError(f"{words} ended with status {status}:\n{ran.stderr}")
    return seconds, megabytes
