"""The real server, killed without warning, with the example client as a process of its own."""

import os
import subprocess
import sys
from contextlib import contextmanager

import pytest

from backend.execution.robot import ABLE
from backend.messages.goal import Atom, Goal, Subgoal
from backend.messages.run import RunStatus, StepStatus
from backend.planning.replay import states
from backend.service import robots, runs, tokens
from backend.settings import ROOT
from backend.world.facts import facts_of
from benchmarks.browser import Server
from tests.waiting import until

PICK_UP = Goal((Subgoal(Atom("carries", ("robot", "white_mug")), "Pick up the white mug"),))
EXAMPLE = ROOT / "examples" / "robot_client.py"
# The same client, whose steps last until the test sends it a line.
HELD = "import robot_client as c; do = c.perform; c.perform = lambda *order: (do(*order), input())[0]; c.main()"


@contextmanager
def client(cottage, server, seconds=0, program=(EXAMPLE,)):
    robots.add(cottage.service, cottage.name, "Tiago", ABLE)
    environment = {**os.environ, "FORETHOUGHT_TOKEN": tokens.for_robot(cottage.service, cottage.name, "Tiago")}
    command = [sys.executable, *program, server.url(), "--seconds", str(seconds)]
    with subprocess.Popen(
        command, env=environment, cwd=EXAMPLE.parent, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def kill(server):
    server.process.kill()
    server.process.wait()


@pytest.mark.database("sqlite")  # a dozen starts; on PostgreSQL, benchmarks.load kills a server
def test_killing_the_server_in_and_after_every_step_loses_none_and_sends_none_twice(service, cottage, home):
    with (
        Server(home, FORETHOUGHT_HEARTBEAT_SECONDS="60") as server,
        client(cottage, server, program=("-c", HELD)) as robot,
    ):
        plan, start = cottage.offer(PICK_UP), cottage.scene
        run, count = cottage.approve(plan), len(plan.plan.steps)
        for number, expected in enumerate(states(start, plan.plan.steps), 1):
            assert robot.stdout.readline().startswith(f"{number}/{count} ")
            kill(server)
            assert runs.pause(service, run.id).done == number - 1  # the pause holds it at the coming boundary
            print(file=robot.stdin, flush=True)
            server.start()
            until(lambda: runs.get(service, run.id).done == number)  # noqa: B023
            kill(server)
            assert facts_of(cottage.scene) == facts_of(expected)
            if number < count:
                runs.resume(service, run.id)
                server.start()
        robot.kill()
        assert robot.stdout.read() == ""
    assert runs.get(service, run.id).status is RunStatus.FINISHED
    assert [dispatch.status for dispatch in runs.dispatches(service, run.id)] == [StepStatus.DONE] * count
    assert cottage.opened.revision == count


def test_the_example_client_completes_a_plan(service, cottage, own_server):
    with client(cottage, own_server):
        run = cottage.approve()
        until(lambda: runs.get(service, run.id).status.has_ended)
    assert cottage.scene.things["white_mug"].parent == "table"


def test_the_example_client_stops_for_a_cancel(service, cottage, own_server):
    with client(cottage, own_server, seconds=600) as robot:
        run = cottage.approve()
        robot.stdout.readline()
        runs.cancel(service, run.id)
        until(lambda: runs.get(service, run.id).status is RunStatus.CANCELLED)
    assert [dispatch.status for dispatch in runs.dispatches(service, run.id)] == [StepStatus.STOPPED]


def test_a_simulated_step_that_died_with_the_server_is_unknown(service, cottage, home):
    with Server(home, FORETHOUGHT_STEP_SECONDS="600", FORETHOUGHT_HEARTBEAT_SECONDS="1") as server:
        run = cottage.approve()
        until(lambda: runs.dispatches(service, run.id))
        kill(server)
        server.start()
        until(lambda: runs.get(service, run.id).status.has_ended)
    assert [dispatch.status for dispatch in runs.dispatches(service, run.id)] == [StepStatus.UNKNOWN]
    assert cottage.opened.revision == 0
