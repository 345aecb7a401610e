"""How long a program waits for the HTTP API."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from typing import Any

import httpx

from backend.storage.schema import new_id
from benchmarks.browser import Server
from benchmarks.waits.workload import ROBOT, SCENE, TARGET, Wait, Workload

POLL_SECONDS, PATIENCE_SECONDS = 0.05, 200
HERE = f"scenes/{SCENE}"
READS = {
    "the scene": HERE,
    "conversations": f"{HERE}/conversations",
    "history, by a word that is not in it": f"{HERE}/history?words=zeppelin",
    "memory": f"{HERE}/memory",
    "failures": f"{HERE}/failures",
    "the rooms of a search": f"{HERE}/search-scope",
}


class Client:
    def __init__(self, server: Server, token: str, waits: list[Wait]) -> None:
        headers = {"Authorization": f"Bearer {token}"}
        self._http = httpx.Client(base_url=server.url("api/"), headers=headers, timeout=60, trust_env=False)
        self._waits = waits

    def close(self) -> None:
        self._http.close()

    def get(self, path: str) -> Any:
        return self._http.get(path).raise_for_status().json()

    def post(self, path: str, body: object = None) -> Any:
        return self._http.post(path, json=body).raise_for_status().json()

    def poll(self, path: str, is_ready: Callable[[Any], object]) -> Any:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_ready(answer := self.get(path)):
            if time.monotonic() > deadline:
                raise TimeoutError(f"{path} still answers {answer}")
            time.sleep(POLL_SECONDS)
        return answer

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self._waits.append((name, time.perf_counter() - start))


def while_warming(server: Server, workload: Workload) -> Wait:
    """Returns once the server is warm."""
    taken: list[Wait] = []
    with closing(Client(server, workload.token, taken)) as operator, ThreadPoolExecutor(1) as thread:
        warm = thread.submit(server.wait_until_warm)
        while wait([warm], 5 * POLL_SECONDS).not_done:
            with operator.timing("The slowest call while the server warms"):
                operator.get("scenes")
    return max(taken)


def waits(server: Server, workload: Workload) -> list[Wait]:
    """Only the last instruction is carried out, as that may move what another names."""
    taken: list[Wait] = []
    with closing(Client(server, workload.token, taken)) as operator:
        for instruction in workload.instructions:
            for name, path in READS.items():
                with operator.timing(f"Read {name}"):
                    operator.get(path)
            _search(operator)  # first, as a robot that has moved makes a plan stale
            answer = _audit(operator, instruction)
            _annotate(operator, workload, answer["plan_id"])
        with workload.real_robot() as token, closing(Client(server, token, taken)) as robot:
            _execute(operator, robot, answer)
    return taken


def _audit(operator: Client, instruction: str) -> Any:
    with operator.timing("A message, to its plan"):
        conversation = operator.post(f"{HERE}/conversations")["id"]
        answer = operator.post(f"conversations/{conversation}/messages", {"say": instruction})
    plan = f"plans/{answer['plan_id']}"
    with operator.timing("Read the plan"):
        operator.get(plan)
    with operator.timing("A rehearsal, to its verdict"):
        operator.post(f"{plan}/rehearsal")
        ended = operator.poll(f"{plan}/rehearsal", lambda rehearsal: rehearsal["stage"] != "running")
    if ended["stage"] != "done":
        raise RuntimeError(ended["text"])
    return answer


def _annotate(operator: Client, workload: Workload, plan: str) -> None:
    lesson = {"lesson": "name", "phrase": f"number {new_id()}", "entities": [next(iter(workload.scene.things))]}
    with operator.timing("Annotate"):
        operator.post("annotations", {"source": {"occasion": "plan", "id": plan}, "right": [lesson]})


def _search(operator: Client) -> None:
    with operator.timing("A search, to its first belief map"):
        search = operator.post(f"{HERE}/searches", {"request": {"target": TARGET}})["id"]
        operator.poll(f"searches/{search}", lambda now: now["beliefs"])
        operator.get(f"searches/{search}/beliefs/1")
    operator.post(f"runs/{search}/cancel")
    operator.poll(f"searches/{search}", lambda now: now["search"]["status"] == "stopped")


def _execute(operator: Client, robot: Client, answer: Any) -> None:
    with operator.timing("Approve"):
        operator.post(f"plans/{answer['plan_id']}/approve", {"digest": answer["digest"], "robot": ROBOT})
    for _ in answer["plan"]:
        with robot.timing("A robot takes a step and reports it"):
            order = robot.post("robot/next", {"request": new_id()})
            robot.post(f"robot/runs/{order['run']}/steps/{order['number']}", {"result": "done"})
