import base64
import io

import pytest
from msgspec import json, to_builtins
from PIL import Image
from starlette.testclient import TestClient

from app.api.application import application
from backend.messages.observation import Order
from backend.models import vision
from backend.navigation.detector import PERFECT
from backend.navigation.parameters import Parameters
from backend.navigation.simulator import Simulator
from backend.navigation.site import Site, Spot
from backend.navigation.staging import Hidden, Staging
from backend.service import robots, scenes, searches, tokens
from tests.navigation.bungalow import bungalow, look_at


@pytest.fixture
def callers(service):
    scenes.store(service, "bungalow", bungalow())
    robots.add(service, "bungalow", "Tiago")
    secrets = tokens.for_operator(service, "Ann"), tokens.for_robot(service, "bungalow", "Tiago")
    operator, robot = (TestClient(application(service), headers={"Authorization": f"Bearer {s}"}) for s in secrets)
    search = operator.post("/scenes/bungalow/searches", json={"request": {"target": "keys"}}).json()["id"]
    return operator, robot, search


def test_a_robot_is_led_to_the_target_over_http(callers):
    operator, robot, search = callers
    assert robot.post("/robot/next", json={"request": "1"}).json()["run"] == search
    staging = Staging(hidden=Hidden("keys", "ground", (9, 0.5, 0.92), "dresser"))
    simulator = Simulator(Site(bungalow()), staging, Spot("ground", 1.5, 2), "keys", PERFECT, Parameters())
    assert operator.post(f"/searches/{search}/hint", json={"text": "try the bedroom"}).json() == ["bedroom", "nursery"]
    observation, posted = simulator.look(), 1
    while (answer := robot.post(f"/robot/searches/{search}/observations", content=json.encode(observation))).json()[
        "order"
    ] == "go":
        observation, posted = simulator.follow(json.decode(answer.content, type=Order)), posted + 1
    assert answer.json()["position"] == pytest.approx([9, 0.5, 0.92])
    state = operator.get(f"/searches/{search}").json()
    assert state["search"]["candidate"]["place"] == "on the dresser in the bedroom"
    assert operator.get(f"/searches/{search}/beliefs/{state['beliefs']}").json()["judgements"][0]["verdict"] == "accept"
    assert len(operator.get(f"/searches/{search}/log").text.splitlines()) == posted
    found = operator.post(f"/searches/{search}/answer", json={"object": answer.json()["object"], "is_it": True}).json()
    assert operator.get("/scenes/bungalow").json()["scene"]["things"][found["thing"]]["parent"] == "dresser"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"scan": None}, "needs a `scan` or a `patch`"),
        ({"pose": {"x": 1e300, "y": 0}}, "within 1,000 km"),
        ({"patch": {"origin": [0, 0], "resolution": 0.1, "rows": ["..x"]}}, "rows[0]"),
        ({"detections": [{"label": "keys", "score": 7, "position": [0, 0, 0]}]}, "score"),
        ({"detections": [{"label": "keys", "score": 1, "position": [0, 0, 0], "crop": "AAAA"}]}, "not a readable"),
    ],
)
def test_a_bad_observation_is_explained_and_not_kept(service, callers, change, message):
    _, robot, search = callers
    answer = robot.post(f"/robot/searches/{search}/observations", json=to_builtins(look_at((5, 2, 0), 0)) | change)
    assert answer.status_code == 400
    assert message in answer.json()["detail"]
    assert searches.observations(service, search) == []


def test_crops_are_embedded_so_that_like_ones_are_near(service, callers):
    def detection(x, image):
        image.save(file := io.BytesIO(), "PNG")
        return {"label": "cup", "score": 0.5, "position": [x, 2, 0], "crop": base64.b64encode(file.getvalue()).decode()}

    _, robot, search = callers
    if not vision.installed():
        pytest.skip("`forethought setup` has not fetched the weights")
    fractal = Image.effect_mandelbrot((96, 96), (-2, -1.2, 0.6, 1.2), 40)
    crops = [
        detection(x, each)
        for x, each in enumerate((fractal, fractal.crop((4, 4, 92, 92)), Image.linear_gradient("L")), 4)
    ]
    robot.post(
        f"/robot/searches/{search}/observations", json=to_builtins(look_at((5, 2, 0), 0)) | {"detections": crops}
    )
    one, like, unlike = (each.embedding for each in searches.observations(service, search)[0].detections)
    assert len(one) == 384
    assert sum(a * b for a, b in zip(one, like, strict=True)) > 0.3 + sum(
        a * b for a, b in zip(one, unlike, strict=True)
    )
