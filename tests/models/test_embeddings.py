import os
import subprocess
import sys

import pytest

from backend.models import embeddings

CATEGORIES = ["Dining_Table", "bicycle", "saucepan", "trousers"]
needs_weights = pytest.mark.skipif(not embeddings.installed(), reason="no weights: run `forethought setup`")


def run(script, **environment):
    """In a fresh process, which fails if it tries to open a connection."""
    prelude = (
        "import os, sys\n"
        "sys.addaudithook(lambda event, _: event in ('socket.connect', 'socket.getaddrinfo') and os._exit(9))\n"
        "from backend.models.embeddings import *\n"
    )
    command = [sys.executable, "-c", prelude + script]
    return subprocess.check_output(command, env=os.environ | environment, text=True).strip()


@needs_weights
def test_it_works_offline_and_a_later_process_needs_no_model():
    ask = f"found = nearest('unicycle', {CATEGORIES}, 2); "
    first = run("before = ready(); warm().join(); print(before, ready()); " + ask + "print(found)").splitlines()
    assert first[0] == "False True"
    assert first[1].startswith("[('bicycle', 0.")
    assert first[1].count("(") == 2
    assert run(ask + "print('torch' in sys.modules, found)") == f"False {first[1]}"
    same = run(f"print(nearest('dining table', {CATEGORIES}, 1)[0][1])")
    assert float(same) == pytest.approx(1, abs=1e-5)


def test_without_weights_it_suggests_nothing_and_fetches_nothing(tmp_path):
    script = f"warm().join(); print(installed(), ready(), nearest('cup', {CATEGORIES}, 2), 'torch' in sys.modules)"
    assert run(script, HF_HUB_CACHE=str(tmp_path)) == "False False [] False"


def test_a_failed_download_is_a_plain_message(tmp_path):
    script = "try: fetch()\nexcept InputError as error: print(error)"
    assert "could not be downloaded" in run(script, HF_HUB_CACHE=str(tmp_path), HF_HUB_OFFLINE="1")


def test_no_candidates():
    assert embeddings.nearest("cup", [], 3) == []
