import pytest

from backend.messages.annotation import Fault, Occasion, Outcome, Source
from backend.messages.body import Grasp
from backend.messages.memory import Misfit, Obstructs, Slips, Sticks
from backend.messages.records import PlanStatus
from backend.messages.rehearsal import Verdict
from backend.messages.robot import Result
from backend.physics.rehearsal import rehearse
from backend.physics.search import Options
from backend.service import annotations, conversations, incidents, precautions, regression, rehearsals, rules, scenes
from backend.world.facts import difference
from benchmarks.rehearsal.layouts import put
from tests.memory.conftest import Operator, aims
from tests.physics.cells import workcell

FETCH = "Put the white mug on the table"


def places(reply):
    return {step.args[-1] for step in reply.plan.steps if step.action == "move"}


def test_a_sticking_door_steers_the_route_and_still_needs_approval(ann):
    assert "kitchen_door" in places(ann.ask(FETCH))
    entry = ann.teach(Sticks("kitchen_door"))
    reply = ann.ask(FETCH)
    assert "kitchen_door" not in places(reply)
    assert f"From memory {entry.id}: The robot gets stuck at" in reply.text
    assert conversations.plan(ann.service, ann.turn.plan_id).status is PlanStatus.PENDING
    assert not ann.ask("Go to the bedroom").recalled


def test_a_rule_or_an_instruction_sends_the_robot_through_it_with_a_warning(ann):
    ann.teach(Sticks("kitchen_door"))
    replies = [ann.ask(f"{FETCH} without entering the pantry")]
    rules.never_enter(ann.service, ann.scene, "lounge")
    for reply in (*replies, ann.ask(FETCH)):
        assert "kitchen_door" in places(reply)
        assert "watch that step" in reply.text


def test_a_failed_run_fills_the_form_and_is_then_fixed(ann, cottage):
    run = cottage.approve(conversations.plan(ann.service, ann.ask(FETCH) and ann.turn.plan_id))
    cottage.report(cottage.work(until="open-door"), Result.FAILED, detail="It would not budge")
    (failure,) = annotations.inbox(ann.service, ann.scene)
    assert failure.source == Source(Occasion.EXECUTION, run.id)
    incident = incidents.of(ann.service, failure.source)
    assert (incident.fault, incident.suggested, incident.said) == (Fault.STUCK, (Sticks("kitchen_door"),), FETCH)
    annotations.annotate(ann.service, failure.source, incident.suggested)
    assert not annotations.inbox(ann.service, ann.scene)
    assert [each.outcome for each in regression.replay(ann.service, ann.scene)] == [Outcome.FIXED]


def test_the_plan_after_a_failed_run_is_steered_too(ann, cottage):
    cottage.approve(plan := cottage.offer())
    order = cottage.work(until="pick")
    ann.teach(Sticks("kitchen_door"))
    cottage.report(order, Result.FAILED)
    reply = conversations.turns(ann.service, plan.conversation)[-1].reply
    assert "kitchen_door" not in places(reply)
    assert reply.recalled


def test_a_slipping_grasp_is_replaced_in_the_plan(ann):
    ann.teach(Slips("white_mug", Grasp.TOP))
    assert [step.manner.grasp for step in ann.ask(FETCH).plan.steps if step.manner] == [Grasp.SIDE]
    assert not any(step.manner for step in ann.ask("Put the red mug on the table").plan.steps)


def test_a_misfit_changes_only_what_the_words_leave_open(service):
    ann = Operator(service, "Ann", scenes.store(service, "cell", workcell(2)).name)
    assert ann.aims("Put the pen in a holder") == {("pen", "low_holder")}
    ann.teach(Misfit("pen", "low_holder"))
    assert ann.aims("Put the pen in a holder") == {("pen", "tall_holder")}
    reply = ann.ask("Put the pen in the white holder")
    assert aims(reply) == {("pen", "low_holder")}
    assert "watch that step" in reply.text


def rehearsed(operator, message):
    operator.ask(message)
    plan = conversations.plan(operator.service, operator.turn.plan_id)
    scene = scenes.open_scene(operator.service, operator.scene).scene
    known = precautions.experience(operator.service, plan, scene)
    return plan, rehearse(scene, plan.plan, plan.assumptions, Options(confirm=False), entries=known)


@pytest.mark.parametrize("number", [1, 5, 6])
def test_an_annotated_rehearsal_does_not_fail_again(service, number):
    scene = workcell(number)
    ann = Operator(service, "Ann", scenes.store(service, "cell", scene).name)
    plan, first = rehearsed(ann, scene.suggestions[0])
    rehearsals.keep(service, plan, first)
    (failure,) = annotations.inbox(service, "cell")
    entries = annotations.annotate(service, failure.source, incidents.of(service, failure.source).suggested)
    plan, second = rehearsed(ann, scene.suggestions[0])
    rehearsals.keep(service, plan, second)
    assert second.verdict is Verdict.REPAIRED
    assert not any(node.failure for node in second.nodes)
    assert sum(node.reached for node in second.nodes) == len(second.steps) < sum(node.reached for node in first.nodes)
    assert {each.entry for each in (*ann.turn.reply.recalled, *second.recalled)} == {entry.id for entry in entries}
    assert not annotations.inbox(service, "cell")


def test_an_obstacle_that_has_moved_is_left_alone(service):
    ann = Operator(service, "Ann", scenes.store(service, "cell", workcell(1)).name)
    ann.teach(Obstructs("ball", "microwave"))
    opened = scenes.open_scene(service, "cell")
    scenes.commit(
        service, opened, difference(opened.scene, put("ball", "workbench", 0.24, 0.14)(opened.scene)), "Moved"
    )
    _, rehearsal = rehearsed(ann, "Open the microwave")
    assert (rehearsal.verdict, rehearsal.recalled) == (Verdict.PASSED, ())


def test_a_remembered_repair_is_simulated_and_not_trusted(service):
    ann = Operator(service, "Ann", scenes.store(service, "cell", workcell(3)).name)
    ann.teach(Slips("holder", Grasp.TOP))  # untrue: it is the side grasp that slips
    _, rehearsal = rehearsed(ann, "Pick up the holder")
    assert rehearsal.blocks
    assert rehearsal.recalled
