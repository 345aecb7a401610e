import pytest
from starlette.testclient import TestClient

from app.api.application import application
from backend.execution.robot import ABLE
from backend.service import chat, conversations, robots, tokens
from tests.waiting import until

CELL = "workcell-1-microwave"


@pytest.fixture
def client(service):
    api = application(service)
    return lambda secret: TestClient(api, headers={"Authorization": f"Bearer {secret}"})


def test_measured_poses_from_the_robot_decide_the_verdict(service, client):
    robots.add(service, CELL, "Franka", ABLE)
    operator, robot = client(tokens.for_operator(service, "Ann")), client(tokens.for_robot(service, CELL, "Franka"))

    def rehearse():
        plan = chat.say(service, conversations.start(service, CELL).id, "Open the microwave").plan_id
        assert operator.get(f"/plans/{plan}/rehearsal").json()["stage"] == "not started"
        assert operator.post(f"/plans/{plan}/rehearsal").json()["stage"] == "running"
        return until(lambda: (now := operator.get(f"/plans/{plan}/rehearsal").json())["stage"] != "running" and now)

    trapped = rehearse()
    assert trapped["findings"]["verdict"] == "repaired"
    assert operator.get(f"/plans/{trapped['successor']}").json()["digest"] == trapped["findings"]["digest"]

    ball = {"saw": "thing", "thing": "ball", "box": {"centre": [0.3, 0.1, 0.77], "size": [0.04, 0.04, 0.04]}}
    assert robot.post("/robot/observations", json={"observed": [ball]}).status_code == 200
    clear = rehearse()
    assert (clear["findings"]["verdict"], clear.get("successor")) == ("passed", None)
