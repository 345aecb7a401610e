import re
import sqlite3
from contextlib import closing

import pytest
from jsonschema import Draft202012Validator

from backend.execution.robot import ABLE
from backend.messages.access import Role
from backend.service import robots, tokens
from tests.cottage import SIMULATED, Cottage


def routes(caller):
    paths = caller.get("/openapi.json").json()["paths"]
    return [(method, re.sub(r"\{\w+\}", "1", path)) for path, methods in paths.items() for method in methods]


def test_every_route_refuses_a_missing_wrong_or_other_kind_of_token(client, operator, robot):
    listed = routes(operator)
    assert {("get", "/scenes"), ("post", "/robot/next"), ("post", "/plans/1/approve")} <= set(listed)
    for stranger in (client(None), client("ft_guess")):
        for method, path in [*listed, ("get", "/openapi.json"), ("get", "/no/such/route")]:
            assert stranger.request(method, path).status_code == 401, path
    for method, path in listed:
        wrong = operator if path.startswith("/robot/") else robot
        assert wrong.request(method, path).status_code == 403, path


def test_every_route_that_changes_something_refuses_a_viewer(service, client):
    viewer = client(tokens.for_operator(service, "Vic", Role.VIEWER))
    for method, path in routes(viewer):
        is_allowed = method == "get" and not path.startswith("/robot/")
        assert (viewer.request(method, path).status_code == 403) != is_allowed, path


def test_a_token_is_kept_only_as_a_hash_and_can_be_revoked(service, client, home):
    secret = tokens.for_operator(service, "Ann")
    assert client(secret).get("/scenes").status_code == 200
    with closing(sqlite3.connect(home / "forethought.db")) as raw:
        assert secret[3:] not in "".join(raw.iterdump())
    tokens.revoke(service, tokens.listed(service)[0].id)
    assert client(secret).get("/scenes").status_code == 401


def test_a_removed_robots_token_does_not_serve_the_next_of_that_name(service, cottage, robot):
    robots.remove(service, cottage.name, "Tiago")
    robots.add(service, cottage.name, "Tiago")
    assert robot.post("/robot/next", json={"request": "a"}).status_code == 401


def test_a_viewer_reads_and_changes_nothing(service, cottage, client):
    viewer, plan = client(tokens.for_operator(service, "Vic", Role.VIEWER)), cottage.offer()
    assert viewer.get(f"/plans/{plan.id}").json()["digest"] == plan.plan.digest
    approval = {"digest": plan.plan.digest, "robot": SIMULATED}
    assert viewer.post(f"/plans/{plan.id}/approve", json=approval).status_code == 403
    assert viewer.post(f"/conversations/{plan.conversation}/messages", json={"say": "hello"}).status_code == 403


def test_from_a_sentence_to_a_finished_run_with_answers_as_documented(cottage, operator, robot):
    document = operator.get("/openapi.json").json()

    def post(caller, route, body=None, **parameters):
        answer = caller.post(route.format(**parameters), json=body)
        assert answer.status_code == 200, answer.text
        schema = document["paths"][route]["post"]["responses"]["200"]["content"]["application/json"]["schema"]
        Draft202012Validator({**schema, "components": document["components"]}).validate(answer.json())
        return answer.json()

    chat = post(operator, "/scenes/{scene}/conversations", scene="cottage")["id"]
    said = {"say": "Put the white mug on the table"}
    plan = post(operator, "/conversations/{conversation}/messages", said, conversation=chat)
    approval = {"digest": plan["digest"], "robot": "Tiago"}
    run = post(operator, "/plans/{plan}/approve", approval, plan=plan["plan_id"])
    assert operator.post(f"/plans/{plan['plan_id']}/approve", json=approval).status_code == 409
    for number, step in enumerate(plan["plan"], 1):
        order = post(robot, "/robot/next", {"request": str(number)})
        assert step == f"({order['step']['action']} {' '.join(order['step']['args'])})"
        assert post(robot, "/robot/runs/{run}/heartbeat", run=run["id"]) == {"wish": "go"}
        receipt = post(robot, "/robot/runs/{run}/steps/{number}", {"result": "done"}, run=run["id"], number=number)
    assert (receipt["status"], run["approved_by"]) == ("finished", "Ann")
    assert operator.get("/scenes/cottage").json()["scene"]["things"]["white_mug"]["parent"] == "table"


def test_an_operator_stops_waiting_for_a_robot(cottage, operator, robot):
    run = cottage.approve()
    robot.post("/robot/next", json={"request": "a"})
    assert operator.post(f"/runs/{run.id}/give-up").json()["status"] == "unknown"


def test_a_robot_cannot_touch_another_buildings_run(service, robot):
    other = Cottage(service, "next door")
    robots.add(service, other.name, "Tiago", ABLE)
    run = other.approve()
    other.take()
    assert robot.post("/robot/next", json={"request": "a"}).json()["order"] == "idle"
    assert robot.post(f"/robot/runs/{run.id}/steps/1", json={"result": "done"}).status_code == 404


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{", "truncated"),
        (b"\xff", "malformed"),
        (b'{"observed": [{"saw": "door", "door": "kitchen_door", "locked": true}]}', "unknown field `locked`"),
        (b'{"observed": [{"saw": "thing", "thing": "ghost"}]}', "no object with the id “ghost”"),
        (b'{"observed": [{"saw": "robot", "place": "sofa"}]}', "no room, door or staircase"),
        (b'{"observed": [{"saw": "thing", "thing": "counter", "placement": "isOntopOf", "parent": "bowl"}]}', "itself"),
        (b'{"observed": [{"saw": "robot", "holding": ["bowl", "red_mug", "white_mug"]}]}', "too few"),
    ],
)
def test_a_bad_body_is_explained_and_changes_nothing(cottage, robot, body, cause):
    answer = robot.post("/robot/observations", content=body)
    assert answer.status_code == 400
    assert cause in answer.json()["detail"]
    assert cottage.opened.revision == 0


def test_a_scene_is_never_read_by_path(operator, monkeypatch):
    from tests.cottage import FILE

    monkeypatch.chdir(FILE.parent)
    assert operator.get(f"/scenes/{FILE.name}").status_code == 404
