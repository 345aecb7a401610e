"""A real Dask scheduler and two workers, each a process on loopback."""

import distributed
import psutil
import pytest

from backend.jobs.cluster import ClusterExecutor
from backend.jobs.interface import JobCancelled, JobFailed
from backend.messages.search import SearchStatus
from backend.service import chat, conversations, rehearsals, scenes, searches, searching
from backend.service.core import Service
from tests.jobs import works
from tests.navigation.bungalow import bungalow, request
from tests.waiting import until

LOOPBACK = "127.0.0.1"


def cluster_of(workers):
    unwatched = {"dashboard_address": None, "scheduler_kwargs": {"dashboard_address": f"{LOOPBACK}:0"}}
    return distributed.LocalCluster(n_workers=workers, threads_per_worker=1, host=LOOPBACK, **unwatched)


@pytest.fixture(scope="module")
def cluster():
    with cluster_of(2) as running:
        yield running


@pytest.fixture
def clustered(cluster, monkeypatch, database):
    monkeypatch.setenv("FORETHOUGHT_DASK_SCHEDULER", cluster.scheduler_address)
    with Service.open() as service:
        yield service


def test_jobs_spread_over_both_workers_and_stop_at_a_cancel_or_a_close(cluster, clustered):
    first, second = (clustered.executor.submit(works.hang, seconds=200) for _ in range(2))
    processes = [psutil.Process(until(lambda job=job: job.progress)) for job in (first, second)]
    assert {process.ppid() for process in processes} == {nanny.pid for nanny in cluster.workers.values()}
    first.cancel()
    with pytest.raises(JobCancelled):
        first.result()
    until(lambda: not processes[0].is_running())
    assert processes[1].is_running()
    clustered.executor.close()
    until(lambda: not processes[1].is_running())


def test_a_failure_is_explained_and_lasting_work_holds_nothing_up(clustered):
    for work, seconds, message in (
        (works.hang, 0.3, "time limit"),
        (works.crash, 99, "crashed"),
        (works.refuse, 99, "^The arm"),
    ):
        with pytest.raises(JobFailed, match=message):
            clustered.executor.submit(work, seconds=seconds).result()
    lasting = [clustered.executor.submit(works.sleep, seconds=200, lasting=True) for _ in range(2)]
    until(lambda: all(job.progress for job in lasting))
    job = clustered.executor.submit(works.add, 5, 2, seconds=100)
    assert (job.result()[0], job.progress) == (7, {"half": 5})


@pytest.mark.database("postgresql")
def test_a_search_and_a_rehearsal_run_there(clustered):
    before = set(psutil.Process().children())
    scenes.store(clustered, "bungalow", bungalow())
    search = searching.approve(clustered, "bungalow", request())
    turn = chat.say(
        clustered, conversations.start(clustered, "workcell-2-pen").id, "Put the pen in the black pen holder"
    )
    plan = conversations.plan(clustered, turn.plan_id)
    rehearsals.start(clustered, plan)
    until(lambda: rehearsals.status(clustered, plan).stage is not rehearsals.Stage.RUNNING)
    assert rehearsals.status(clustered, plan).stage is rehearsals.Stage.DONE
    until(lambda: searches.get(clustered, search.id).status is not SearchStatus.SEARCHING)
    assert searches.get(clustered, search.id).status is SearchStatus.ASKING
    assert set(psutil.Process().children()) <= before


def test_a_scheduler_that_is_gone_is_named(monkeypatch):
    with cluster_of(0) as gone:
        address = gone.scheduler_address
    monkeypatch.setattr("backend.jobs.cluster.CONNECT_SECONDS", 0.3)
    executor = ClusterExecutor(address)
    with pytest.raises(JobFailed, match=f"{address} cannot be reached"):
        executor.submit(works.add, 1, 2, seconds=9).result()
    executor.close()
