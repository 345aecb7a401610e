import socket

import pytest

from backend.messages.access import Role
from backend.service import accounts
from backend.service.core import Service
from backend.settings import Settings
from benchmarks.browser import Server
from tests.access.identity_provider import identity_provider


@pytest.fixture(scope="session")
def team(tmp_path_factory):
    """A server with both kinds of sign-in, an API port, and an OpenID Connect provider, all on loopback."""
    home = tmp_path_factory.mktemp("team")
    with identity_provider() as environment, Service.open(Settings.at(home)) as service:
        accounts.allow(service, "kim@example.org", Role.OPERATOR)
        server = Server(home, HF_HUB_CACHE=str(home / "no models"), **environment)
        server.service, server.password = service, "correct horse battery"
        accounts.add(service, "Ann", Role.ADMIN, server.password)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            server.api_port = probe.getsockname()[1]
        server.options = ["--url", server.url(), "--api-host", "127.0.0.1", "--api-port", str(server.api_port)]
        with server:
            yield server
