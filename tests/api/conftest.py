import pytest
from starlette.testclient import TestClient

from app.api.application import application
from backend.execution.robot import ABLE
from backend.service import robots, tokens


@pytest.fixture
def client(service):
    api = application(service)
    return lambda secret: TestClient(api, headers={"Authorization": f"Bearer {secret}"} if secret else {})


@pytest.fixture
def operator(service, client):
    return client(tokens.for_operator(service, "Ann"))


@pytest.fixture
def robot(service, cottage, client):
    robots.add(service, cottage.name, "Tiago", ABLE)
    return client(tokens.for_robot(service, cottage.name, "Tiago"))
