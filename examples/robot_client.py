"""A robot for Forethought's HTTP API, in the standard library alone. Put your own skills in `perform`.

FORETHOUGHT_TOKEN=ft_... python robot_client.py http://127.0.0.1:8501
"""

import argparse
import json
import os
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor, wait
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def perform(order: dict[str, Any], stop: threading.Event, seconds: float) -> dict[str, Any]:
    """Do order["step"], keeping out of order["no_go"]. This robot only takes its time."""
    print(f"{order['number']}/{order['of']} {order['text']}", flush=True)
    return {"result": "stopped" if stop.wait(seconds) else "done"}


def post(url: str, body: object) -> Any:
    """Every route can be repeated safely, so keep trying while the server is away."""
    headers = {"Authorization": f"Bearer {os.environ['FORETHOUGHT_TOKEN']}", "Content-Type": "application/json"}
    while True:
        try:
            with urlopen(Request(url, json.dumps(body).encode(), headers), timeout=10) as answer:
                return json.load(answer)
        except HTTPError as refusal:
            if refusal.code < 500:
                raise SystemExit(f"Refused: {refusal.read().decode()}") from None
        except (OSError, HTTPException):
            pass
        time.sleep(0.2)


def do_step(api: str, order: dict[str, Any], seconds: float) -> None:
    run, stop = f"{api}/runs/{order['run']}", threading.Event()
    with ThreadPoolExecutor() as pool:
        step = pool.submit(perform, order, stop, seconds)
        while not wait([step], timeout=min(1, order["heartbeat_seconds"] / 3)).done:
            if post(f"{run}/heartbeat", {})["wish"] == "cancel":
                stop.set()
    post(f"{run}/steps/{order['number']}", step.result())


def main() -> None:
    parser = argparse.ArgumentParser(description="An example robot. Its token is in FORETHOUGHT_TOKEN.")
    parser.add_argument("server", nargs="?", default="http://127.0.0.1:8501")
    parser.add_argument("--seconds", type=float, default=1.0, help="how long each step takes")
    arguments = parser.parse_args()
    if "FORETHOUGHT_TOKEN" not in os.environ:
        parser.error("set FORETHOUGHT_TOKEN to the token that `forethought robot add` printed")
    api = f"{arguments.server.rstrip('/')}/api/robot"
    while True:
        order = post(f"{api}/next", {"request": uuid.uuid4().hex})
        if order["order"] == "step":
            do_step(api, order, arguments.seconds)
        else:
            time.sleep(0.3)


if __name__ == "__main__":
    main()
