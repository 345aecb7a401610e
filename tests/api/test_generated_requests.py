"""Schemathesis makes valid and invalid requests from the OpenAPI document, and calls the API in this process."""

import json
import os
from collections import Counter

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from starlette.testclient import TestClient

from app.api.application import application
from backend.execution.robot import ABLE
from backend.messages.access import Role
from backend.messages.memory import Name
from backend.messages.search import SearchRequest
from backend.models import embeddings
from backend.service import memory, robots, searching, tokens
from backend.storage.schema import new_id
from tests.cottage import Cottage
from tests.formats.samples import INVENTORY

SEED = int(os.environ.get("FUZZ_SEED", "0"))
EACH_ROUTE = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", "5")),
    phases=[Phase.generate],
    deadline=None,
    database=None,
    suppress_health_check=HealthCheck,
)


def staged(service, path, scene):
    """A new building in which the route has something to act on, and the ids of those things."""
    cottage, ids = Cottage(service, scene), {"scene": scene, "number": 1}
    robots.add(service, scene, "Tiago", ABLE)
    if "{search}" in path:
        ids["search"] = searching.approve(service, scene, SearchRequest("keys"), None).id
        cottage.take()
    elif "{run}" in path or path.startswith("/robot/"):
        ids["run"] = cottage.approve().id
        cottage.take()
    elif "{entry}" in path:
        ids["entry"] = memory.teach(service, scene, Name("the doohickey", ("bowl",))).id
    elif "{plan}" in path or "{conversation}" in path:
        plan = cottage.offer()
        ids.update(plan=plan.id, conversation=plan.conversation)
    return ids


def outcomes(operation, ids, secret):
    """The status of each request, or what it raised."""
    found = []

    @seed(SEED)
    @EACH_ROUTE
    @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode), st.integers(0, 3))
    def ask(case, dice):
        if dice < 3:  # else nearly every answer is 404
            case.path_parameters = {name: ids.get(name, value) for name, value in case.path_parameters.items()}
        sent = {"headers": {"Authorization": f"Bearer {secret}"}}
        if dice < 3 and isinstance(case.body, dict) and "file" in case.body:  # else no upload is a scene
            options = json.dumps(case.body.get("options", {}), default=str)
            sent["files"] = {"file": ("things.csv", INVENTORY), "options": (None, options)}
            case.path_parameters = {"scene": new_id()}
        try:
            found.append(case.call(**sent).status_code)
        except Exception as error:
            found.append(f"{operation.label} {case.path_parameters} {case.query} {case.body!r}: {error!r}")

    ask()
    return found


@pytest.mark.both_databases
def test_no_request_gives_a_server_error(service, monkeypatch):
    monkeypatch.setattr(embeddings, "folder", lambda: None)  # loading the word model would take most of the time
    api, operator, seen = application(service), tokens.for_operator(service, "Ann", Role.ADMIN), Counter()
    document = TestClient(api).get("/openapi.json", headers={"Authorization": f"Bearer {operator}"}).json()
    for methods in document["paths"].values():
        for described in methods.values():
            del described["security"]  # else half of the invalid requests differ only in their token
    schema = schemathesis.openapi.from_dict({**document, "servers": [{"url": "/"}]})
    schema.app = api
    for number, result in enumerate(schema.get_all_operations()):
        operation = result.ok()
        ids = staged(service, operation.path, f"cottage {number}")
        secret = tokens.for_robot(service, ids["scene"], "Tiago") if operation.path.startswith("/robot/") else operator
        seen.update(outcomes(operation, ids, secret))
    print(seen)
    assert [outcome for outcome in seen if isinstance(outcome, str) or outcome >= 500] == []
    assert {200, 400, 404, 409} <= set(seen)
