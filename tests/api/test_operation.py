"""What those who run a server rely on: its health, its log, and work that another server began."""

import json

import httpx
import pytest

from backend.messages.search import SearchStatus
from backend.service import scenes, searches, searching, tokens
from backend.service.core import Service
from backend.service.supervisor import Supervisor
from benchmarks.browser import Server
from tests.navigation.bungalow import bungalow, request
from tests.waiting import until


@pytest.mark.database("postgresql")
def test_health_follows_the_database_and_the_log_is_json(service, home, postgresql):
    secret = tokens.for_operator(service, "Ann")
    with (
        Server(home, FORETHOUGHT_LOG_JSON="true", HF_HUB_CACHE=str(home / "no models")) as server,
        httpx.Client(base_url=server.url(), timeout=100, trust_env=False) as client,
    ):
        assert client.get("/health").json() == {"status": "ok"}
        postgresql.stop()
        try:
            assert client.get("/health").status_code == 503
            refused = client.get("/api/scenes?private=words", headers={"Authorization": f"Bearer {secret}"})
        finally:
            postgresql.start()
        assert (refused.status_code, client.get("/health").status_code) == (503, 200)
    log = server.log.read_text()
    lines = [json.loads(line) for line in log.splitlines() if not line.startswith("Forethought is at")]
    [line] = [line for line in lines if line["event"] == "request"]
    assert (line["path"], line["status"], line["request"]) == ("/api/scenes", 503, refused.headers["X-Request-Id"])
    assert any(line["level"] == "error" and "cannot be used" in line["event"] for line in lines)
    assert not [word for word in (secret, "private", service.database.engine.url.password) if word in log]


def test_a_search_whose_server_stopped_on_approving_it_is_taken_up(service, home, monkeypatch):
    scenes.store(service, "bungalow", bungalow())
    with monkeypatch.context() as patch:
        patch.setattr(searching, "launch", lambda *_: None)
        search = searching.approve(service, "bungalow", request())
    monkeypatch.setenv("FORETHOUGHT_HEARTBEAT_SECONDS", "5")
    with Service.open() as other, Supervisor(other):
        until(lambda: searches.observations(service, search.id))
        assert searches.get(service, search.id).status in (SearchStatus.SEARCHING, SearchStatus.ASKING)
