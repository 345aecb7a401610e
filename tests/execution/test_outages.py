"""The database goes away for a moment while a robot is at work."""

import time

import pytest

from backend.execution.simulated import SimulatedRobot
from backend.messages.errors import StorageError
from backend.messages.run import RunStatus, StepStatus
from backend.service import driver, link, robots, runs
from backend.service.core import Service
from backend.service.supervisor import Supervisor
from backend.service.worlds import Worlds
from tests.waiting import until

SILENCE = 0.5


@pytest.fixture
def service(home, database, monkeypatch):
    monkeypatch.setenv("FORETHOUGHT_STEP_SECONDS", "0")
    monkeypatch.setenv("FORETHOUGHT_HEARTBEAT_SECONDS", str(SILENCE))
    with Service.open() as opened:
        yield opened


def away(*_arguments):
    raise StorageError("The database is restarting.")


def assert_each_step_was_done_once(service, run):
    assert runs.get(service, run.id).status is RunStatus.FINISHED
    assert [dispatch.status for dispatch in runs.dispatches(service, run.id)] == [StepStatus.DONE] * run.steps


@pytest.mark.parametrize(
    ("owner", "name", "takes_effect"),
    [
        (runs, "get", False),
        (Worlds, "open", False),
        (link, "take_from", False),
        (link, "take_from", True),
        (link, "report", False),
        (link, "report", True),
    ],
)
def test_the_driver_repeats_a_call_that_failed_or_whose_answer_was_lost(
    service, cottage, monkeypatch, owner, name, takes_effect
):
    run, call, perform, calls, performed = cottage.approve(), getattr(owner, name), SimulatedRobot.perform, [], []

    def failing_at_times(*arguments):
        calls.append(arguments)
        if len(calls) not in (1, 3, 4, 7):
            return call(*arguments)
        return away(takes_effect and call(*arguments))

    def noting(robot, order, *rest):
        performed.append(order.number)
        return perform(robot, order, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(owner, name, failing_at_times)
        patch.setattr(SimulatedRobot, "perform", noting)
        driver.drive(service, run.id)
    assert performed == list(range(1, run.steps + 1))
    assert_each_step_was_done_once(service, run)


def test_the_driver_gives_up_on_an_outage_that_lasts(service, cottage, monkeypatch):
    run = cottage.approve()
    monkeypatch.setattr(driver, "OUTAGE_SECONDS", 0)
    monkeypatch.setattr(link, "report", away)
    with pytest.raises(StorageError):
        driver.drive(service, run.id)
    assert len(runs.dispatches(service, run.id)) == 1


def test_an_outage_does_not_count_as_a_robots_silence(service, cottage, monkeypatch):
    robots.add(service, cottage.name, "Tiago")
    run, supervisor = cottage.approve(), Supervisor(service)
    cottage.take()
    time.sleep(SILENCE)
    with monkeypatch.context() as patch, pytest.raises(StorageError):
        patch.setattr(runs, "unsettled", away)
        supervisor.watch_runs()
    supervisor.watch_runs()
    assert runs.get(service, run.id).status is RunStatus.SENT
    until(lambda: supervisor.watch_runs() or runs.get(service, run.id).status is RunStatus.UNKNOWN)


@pytest.mark.database("postgresql")
def test_a_run_outlasts_a_restart_of_postgresql(cottage, postgresql, monkeypatch):
    monkeypatch.setenv("FORETHOUGHT_STEP_SECONDS", "0.3")
    run = cottage.approve()
    with Service.open() as service, Supervisor(service):
        until(lambda: runs.get(service, run.id).done)
        postgresql.stop()
        time.sleep(2 * SILENCE)
        postgresql.start()
        until(lambda: runs.get(service, run.id).status.has_ended)
        assert_each_step_was_done_once(service, run)
