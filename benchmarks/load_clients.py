"""The operators and the robot of the load benchmark. They use the HTTP API alone, and note what was acknowledged."""

import random
import threading
import time
from dataclasses import dataclass, field
from typing import Any

import httpx

from backend.messages.scene import Scene
from backend.storage.schema import new_id
from backend.world.naming import Names

EVERY_SECONDS = 5.0
STEP_SECONDS = 0.2
APPROVES, ANNOTATES, STARTS_AFRESH = 0.5, 0.2, 0.25  # chances


@dataclass
class Ledger:
    urls: list[str]
    killed: threading.Event = field(default_factory=threading.Event)  # the first server
    errors: list[str] = field(default_factory=list)
    repeated: list[str] = field(default_factory=list)  # calls that met the killed server, and went to the other
    seconds: list[float] = field(default_factory=list)
    kinds: list[str] = field(default_factory=list)
    messages: list[tuple[str, str, str]] = field(default_factory=list)  # conversation, said, answered
    approvals: list[tuple[str, str]] = field(default_factory=list)  # plan, run
    notes: list[str] = field(default_factory=list)
    steps: list[tuple[str, int]] = field(default_factory=list)  # run, number: each time that one was received
    reports: list[tuple[str, int]] = field(default_factory=list)


class Caller:
    """It keeps to one server until that is gone, as behind a load balancer with sticky routing."""

    def __init__(self, ledger: Ledger, token: str, server: int) -> None:
        self.ledger, self._server = ledger, server
        self.http = httpx.Client(headers={"Authorization": f"Bearer {token}"}, timeout=60, trust_env=False)

    def post(self, path: str, body: object = None, *, may_conflict: bool = False) -> Any:
        """The answer, or None after a refusal."""
        try:
            answer = self.http.post(f"{self.ledger.urls[self._server]}api/{path}", json=body)
        except httpx.TransportError as error:
            if self._server == 0 and self.ledger.killed.is_set():
                self._server = 1
                self.ledger.repeated.append(path)
                return self.post(path, body, may_conflict=may_conflict)
            self.ledger.errors.append(f"{path}: {error!r}")
            return None
        if answer.is_success:
            return answer.json()
        if not (may_conflict and answer.status_code == httpx.codes.CONFLICT):
            self.ledger.errors.append(f"{path}: {answer.status_code} {answer.text}")
        return None


def instructions(scene: Scene, chance: random.Random, count: int) -> list[str]:
    names, rooms = Names(scene), sorted(scene.spaces)
    things = sorted(thing.id for thing in scene.things.values() if thing.is_movable)

    def one() -> str:
        thing, room = chance.choice(things), names.full(chance.choice(rooms))
        category = scene.things[thing].category.replace("_", " ")
        forms = (
            f"Take {names.full(thing)} to {room}",
            f"Bring any {category} to {room}",
            f"Where is {names.of(thing)}?",
        )
        return chance.choices(forms, weights=(5, 4, 1))[0]

    return [one() for _ in range(count)]


def operate(caller: Caller, scene: str, robot: str, script: list[str], start: float, chance: random.Random) -> None:
    """A wait counts from when the instruction was due, so a slow server cannot ease its own load."""
    ledger, conversation = caller.ledger, None
    for number, said in enumerate(script):
        due = start + number * EVERY_SECONDS
        time.sleep(max(0.0, due - time.monotonic()))
        conversation = conversation or caller.post(f"scenes/{scene}/conversations")
        reply = conversation and caller.post(f"conversations/{conversation['id']}/messages", {"say": said})
        ledger.seconds.append(time.monotonic() - due)
        if not reply:
            continue
        ledger.kinds.append(reply["kind"])
        ledger.messages.append((conversation["id"], said, reply["text"]))
        if reply["kind"] == "error":
            ledger.errors.append(f"{said}: {reply['text']}")
        if reply.get("plan"):
            _judge(caller, reply["plan_id"], reply["digest"], robot, chance)
        if reply["kind"] == "question" or chance.random() < STARTS_AFRESH:
            conversation = None


def _judge(caller: Caller, plan: str, digest: str, robot: str, chance: random.Random) -> None:
    """One robot serves them all, so most approvals are rightly refused: it is busy, or the plan is stale."""
    approval = {"digest": digest, "robot": robot}
    if chance.random() < APPROVES and (run := caller.post(f"plans/{plan}/approve", approval, may_conflict=True)):
        caller.ledger.approvals.append((plan, run["id"]))
    annotation = {"source": {"occasion": "plan", "id": plan}, "note": f"Note {new_id()}"}
    if chance.random() < ANNOTATES and caller.post("annotations", annotation) is not None:
        caller.ledger.notes.append(str(annotation["note"]))


def drive(caller: Caller, over: threading.Event) -> None:
    while not over.is_set():
        order = caller.post("robot/next", {"request": new_id()})
        time.sleep(STEP_SECONDS)
        if order and order["order"] == "step":
            step = order["run"], order["number"]
            caller.ledger.steps.append(step)
            if caller.post(f"robot/runs/{step[0]}/steps/{step[1]}", {"result": "done"}):
                caller.ledger.reports.append(step)
