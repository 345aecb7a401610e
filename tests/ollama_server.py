"""A real Ollama on loopback, with a small model imported from its published weights."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

from huggingface_hub import snapshot_download

from tests.waiting import until

WEIGHTS = "HuggingFaceTB/SmolLM2-360M-Instruct"
MODEL = "smollm2"
MODELFILE = '''FROM ./weights
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER num_thread 1
'''


@contextmanager
def ollama(home):
    """Gives the base URL. All that Ollama keeps goes into `home`, so the user's own models are left alone."""
    cached = snapshot_download(WEIGHTS, allow_patterns=["*.json", "model.safetensors"], ignore_patterns=["*/*"])
    shutil.copytree(cached, home / "weights")  # Ollama takes plain files, and the cache holds links
    (home / "Modelfile").write_text(MODELFILE)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = probe.getsockname()
    host = "{}:{}".format(*address)
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "OLLAMA_HOST": host, "OLLAMA_NO_CLOUD": "1"}
    with (
        (home / "ollama.log").open("w") as log,
        subprocess.Popen(["ollama", "serve"], env=environment, stdout=log, stderr=log) as server,
    ):
        try:
            until(lambda: server.poll() is not None or _listens(address))
            assert server.poll() is None, (home / "ollama.log").read_text()
            made = subprocess.run(["ollama", "create", MODEL], cwd=home, env=environment, capture_output=True)
            assert made.returncode == 0, made.stderr[-500:]
            yield f"http://{host}/v1"
        finally:
            server.terminate()


def _listens(address):
    with socket.socket() as probe:
        return probe.connect_ex(address) == 0
