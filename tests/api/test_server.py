"""The test's own server, asked on its loopback port with the headers that a browser would send from elsewhere."""

import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import psutil
import pytest
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.testclient import TestClient

from app.console import assets

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}
DOORS = [("/", {}, 200), ("/assets/icon.svg", {}, 200), ("/api/scenes", {}, 401), ("/_stcore/stream", UPGRADE, 101)]


def status(server, path, headers):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status


@pytest.mark.parametrize(("path", "headers", "usual"), DOORS)
def test_only_its_own_host_and_origin_are_answered(server, path, headers, usual):
    own = f"localhost:{server.port}"
    assert status(server, path, headers) == usual
    assert status(server, path, {**headers, "Host": own, "Origin": f"http://{own}"}) == usual
    for foreign in (
        {"Host": f"other.test:{server.port}"},
        {"Host": "localhost.other.test", "Origin": "http://localhost.other.test"},
        {"Origin": "http://other.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ):
        assert status(server, path, {**headers, **foreign}) == 403, foreign


def test_scripts_are_compressed_only_for_other_machines():
    client = TestClient(Starlette(routes=assets.routes(), middleware=[Middleware(GZipMiddleware)]))
    answers = [client.get("/assets/chart.js", headers={"Host": host}) for host in ("localhost:8501", "robots.test")]
    assert [answer.headers["Content-Encoding"] for answer in answers] == ["identity", "gzip"]
    assert {answer.text for answer in answers} == {(assets.FOLDER / "chart.js").read_text()}


def test_it_listens_on_loopback_alone(server):
    listening = [each.laddr for each in psutil.Process(server.process.pid).net_connections() if each.status == "LISTEN"]
    assert listening == [("127.0.0.1", server.port)]


def test_a_port_in_use_is_named(server):
    command = [sys.executable, "-P", "-m", "app.cli", "serve", "--port", str(server.port)]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 2
    assert result.stderr.startswith(f"forethought: Port {server.port} cannot be used")
