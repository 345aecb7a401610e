"""What the audit view is given, and the edits that it offers."""

from backend.messages.goal import Goal
from backend.messages.reply import Avoid, Drop, Reorder, UseInstead
from backend.service import amendments, conversations, goals
from backend.service.audit import audit_of, comparison
from tests.cottage import FETCH, cook, put, stay_out


def test_lines_cover_every_step_once_and_match_the_chapters(cottage, service):
    record = cottage.offer(cook())
    audit = audit_of(service, record)
    assert [step for line in audit.lines for step in line.steps] == list(range(len(record.plan.steps)))
    assert len(audit.lines) < len(record.plan.steps)
    spans = [audit.span(number) for number in range(len(audit.lines))]
    assert [(chapter.start, chapter.label) for chapter in audit.timeline.chapters] == [
        (start, line.text) for (start, _), line in zip(spans, audit.lines, strict=True)
    ]
    assert all(start < end for start, end in spans)
    assert spans[-1][1] == audit.timeline.duration


def test_a_constraint_points_at_the_lines_in_which_the_robot_moves(cottage, service):
    audit = audit_of(service, cottage.offer(Goal(FETCH.subgoals, (stay_out("lounge"),))))
    (check,) = audit.checks
    assert check.holds
    assert check.lines == tuple(number for number, line in enumerate(audit.lines) if line.text.startswith("Go "))


def test_a_plan_is_shown_in_the_building_as_it_was(cottage, service):
    record = cottage.offer()
    cottage.edit("white_mug", parent="desk")
    (mug,) = [row for row in audit_of(service, record).differences if row.entity == "white_mug"]
    assert "counter" in mug.before
    assert "table" in mug.after


def test_a_goal_that_already_holds_has_nothing_to_play(cottage, service):
    audit = audit_of(service, cottage.offer(Goal((put("white_mug", "counter"),))))
    assert (audit.lines, audit.differences, audit.timeline.duration) == ([], (), 0)
    assert audit.aims[0].note


def test_the_comparison_names_what_went_and_what_came(cottage, service):
    first, opened = cottage.offer(), cottage.opened
    reply = goals.reply_of(opened.scene, goals.planned(service, opened, Goal((put("red_mug", "table"),))), "")
    second = conversations.plan(service, conversations.propose(service, first, reply, opened.revision).plan_id)
    change, lines = comparison(service, second), audit_of(service, second).lines
    assert comparison(service, first) is None
    assert change.gone
    assert all("white mug" in text for text in change.gone)
    assert change.new == {number for number, line in enumerate(lines) if "red mug" in line.text}


def test_edits_on_offer(cottage, service):
    record = cottage.offer(Goal((put("white_mug", "desk"), put("chicken", "counter"))))
    aims = audit_of(service, record).aims
    first, second = (aim.subgoal for aim in aims)
    assert [offer.amendment for offer in amendments.for_aim(aims, 0)] == [Reorder((second, first)), Drop(first)]
    assert amendments.for_aim(aims[:1], 0) == []
    swaps = amendments.other_instances(cottage.scene, record)
    assert [offer.amendment for offer in swaps] == [UseInstead("white_mug", "red_mug")]
    places = {offer.amendment for offer in amendments.avoidable(cottage.scene, record.plan)}
    assert {Avoid("kitchen"), Avoid("stairs")} <= places
    assert Avoid("hall") not in places
