from starlette.testclient import TestClient

from app.api.application import application
from backend.messages.access import Role
from backend.service import tokens


def client(service, name, role=Role.OPERATOR):
    secret = tokens.for_operator(service, name, role)
    return TestClient(application(service), headers={"Authorization": f"Bearer {secret}"})


def test_a_failure_is_annotated_replayed_and_its_entry_managed_over_http(service, ann):
    ann.ask("Put the doohickey on the table")
    api, lesson = client(service, "Ann"), {"lesson": "name", "phrase": "the doohickey", "entities": ["bowl"]}
    (failure,) = api.get("/scenes/cottage/failures").json()
    annotation = {"source": failure["source"], "right": [lesson], "personal": True}
    assert client(service, "Vi", Role.VIEWER).post("/annotations", json=annotation).status_code == 403
    assert api.post("/annotations", json={**annotation, "right": [{"lesson": "spell"}]}).status_code == 400
    (entry,) = api.post("/annotations", json=annotation).json()
    assert [each["outcome"] for each in api.post("/scenes/cottage/annotations/replay").json()] == ["fixed"]
    other = client(service, "Bob")
    assert other.get("/scenes/cottage/memory").json() == []
    assert other.delete(f"/memory/{entry['id']}").status_code == 403
    assert api.post(f"/memory/{entry['id']}/disable").status_code == 204
    assert [row["standing"] for row in api.get("/scenes/cottage/memory?words=doohickey").json()] == ["disabled"]
    assert api.delete(f"/memory/{entry['id']}").status_code == 204
    assert api.delete(f"/memory/{10**30}").status_code == 404
