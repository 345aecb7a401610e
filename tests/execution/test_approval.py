from concurrent.futures import ThreadPoolExecutor

import pytest

from backend.messages.access import Role
from backend.messages.errors import Conflict, Forbidden, InputError, NotFound
from backend.messages.goal import Goal
from backend.messages.history import Happening
from backend.messages.records import PlanStatus
from backend.messages.robot import Idle
from backend.service import approval, conversations, history, rules, runs, scenes
from backend.service.core import Service
from tests.cottage import SIMULATED, put


def test_nothing_is_given_to_the_robot_before_approval(cottage):
    cottage.offer()
    assert isinstance(cottage.take(), Idle)
    assert cottage.opened.revision == 0


def test_of_many_approvals_at_once_from_separate_services_one_counts(service, cottage):
    plan = cottage.offer()

    def approve(name):
        with Service.open() as own:
            try:
                return approval.approve(own.acting_as(name), plan.id, plan.plan.digest, SIMULATED).approved_by
            except Conflict as refusal:
                return str(refusal)

    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(approve, "ABCDEF"))
    (run,) = runs.of_plan(service, plan.id)
    assert sorted(answers) == [run.approved_by] + ["This plan was approved already."] * 5


def test_an_approval_is_not_used_again_after_its_run(cottage):
    plan = cottage.offer()
    cottage.approve(plan)
    cottage.work()
    with pytest.raises(Conflict, match="approved already"):
        cottage.approve(plan)


def test_the_digest_and_the_robot_must_be_the_right_ones(service, cottage):
    plan, other = cottage.offer(), cottage.offer(Goal((put("red_mug", "table"),)))
    with pytest.raises(Conflict, match="digest"):
        approval.approve(service, plan.id, other.plan.digest, SIMULATED)
    with pytest.raises(NotFound, match="no robot named “Tiago”"):
        cottage.approve(plan, "Tiago")
    assert conversations.plan(service, plan.id).status is PlanStatus.PENDING


def test_a_stale_plan_is_refused_with_what_changed_even_if_that_was_undone(service, cottage):
    plan = cottage.offer()
    scenes.undo(service, cottage.edit("oven", is_on=True))
    with pytest.raises(Conflict, match=r"Changed the oven.*Undid: Changed the oven"):
        cottage.approve(plan)


def test_a_later_rule_stops_only_the_plans_that_break_it(service, cottage):
    plan = cottage.offer()
    rules.never_enter(service, cottage.name, "bedroom")
    assert approval.changes_since(service, plan) == ()
    rules.never_enter(service, cottage.name, "kitchen")
    with pytest.raises(Conflict, match="Never enter the kitchen"):
        cottage.approve(plan)


def test_a_robot_runs_one_plan_at_a_time(cottage):
    first, second = cottage.offer(), cottage.offer()
    cottage.approve(first)
    with pytest.raises(Conflict, match="busy"):
        cottage.approve(second)


def test_rejection_takes_a_reason_and_is_final(service, cottage):
    plan = cottage.offer()
    with pytest.raises(InputError, match="needs a reason"):
        approval.reject(service, plan.id, "  ")
    approval.reject(service.acting_as("Ann"), plan.id, "Wrong mug")
    last = history.of_plan(service, plan.id)[-1]
    assert (last.who, last.what, last.text) == ("Ann", Happening.REJECTED, "Wrong mug")
    with pytest.raises(Conflict, match="rejected already"):
        cottage.approve(plan)


def test_an_objection_takes_a_recorded_override(service, cottage, monkeypatch):
    monkeypatch.setattr("backend.service.rehearsals.objection", lambda *_: "The rehearsal failed.")
    plan = cottage.offer()
    with pytest.raises(InputError, match=r"The rehearsal failed\. To approve it all the same"):
        cottage.approve(plan)
    approval.approve(service.acting_as("Ann"), plan.id, plan.plan.digest, SIMULATED, "I moved the ball")
    (entry,) = (entry for entry in history.of_plan(service, plan.id) if entry.what is Happening.OVERRODE)
    assert entry.who == "Ann"
    assert entry.text == "The rehearsal failed. Approved all the same, because: I moved the ball"


def test_a_viewer_decides_nothing_and_cannot_become_more(service, cottage):
    plan, viewer = cottage.offer(), service.acting_as("Vic", Role.VIEWER).acting_as("Vic", Role.ADMIN)
    with pytest.raises(Forbidden):
        approval.approve(viewer, plan.id, plan.plan.digest, SIMULATED)
    with pytest.raises(Forbidden):
        approval.reject(viewer, plan.id, "No")
    with pytest.raises(Forbidden):
        runs.cancel(viewer, cottage.approve(plan).id)
