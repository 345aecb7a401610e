"""Runs, for operators."""

from typing import Annotated

from fastapi import Path, Query
from msgspec import Meta, Struct

from app.api.auth import OperatorCall
from app.api.routing import Router
from app.replies import Answer, answer_of
from backend.messages.history import Entry
from backend.messages.run import Dispatch, Run
from backend.service import history, recovery, runs

router = Router("runs")
StepNumber = Annotated[int, Path(ge=1, le=1_000_000)]


class RunNow(Struct, frozen=True):
    run: Run
    steps: list[Dispatch]
    left: list[str]  # what a stopped run has left on, open or held


class PersonsAnswer(Struct, frozen=True, forbid_unknown_fields=True):
    done: bool
    detail: Annotated[str, Meta(max_length=1000)] = ""


class StateOfRobot(Struct, frozen=True, forbid_unknown_fields=True):
    place: str
    holding: tuple[str, ...]
    happened: bool  # whether the unknown step was done


@router.get("/scenes/{scene}/runs")
def list_runs(service: OperatorCall, scene: str) -> list[Run]:
    """The latest 20."""
    return runs.recent(service, scene)


@router.get("/runs/{run}")
def read_run(service: OperatorCall, run: str) -> RunNow:
    found = runs.get(service, run)
    return RunNow(found, runs.dispatches(service, run), [left.text for left in recovery.left_by(service, found)])


@router.post("/runs/{run}/pause")
def pause(service: OperatorCall, run: str) -> Run:
    return runs.pause(service, run)


@router.post("/runs/{run}/resume")
def resume(service: OperatorCall, run: str) -> Run:
    return runs.resume(service, run)


@router.post("/runs/{run}/cancel")
def cancel(service: OperatorCall, run: str) -> Run:
    """No emergency stop: the status stays `sent` until the robot confirms."""
    return runs.cancel(service, run)


@router.post("/runs/{run}/give-up")
def give_up(service: OperatorCall, run: str) -> Run:
    """Stop waiting for a robot that does not confirm. Its step becomes unknown."""
    return runs.give_up(service, run)


@router.post("/runs/{run}/steps/{number}/answer")
def answer_for_person(service: OperatorCall, run: str, number: StepNumber, body: PersonsAnswer) -> Run:
    """Answer a step that was put to a person."""
    return runs.person_did(service, run, number, done=body.done, detail=body.detail)


@router.post("/runs/{run}/steps/{number}/end-wait")
def end_wait(service: OperatorCall, run: str, number: StepNumber) -> Run:
    """Say that the process which this step began is done."""
    return runs.process_done(service, run, number)


@router.post("/runs/{run}/confirm")
def confirm_state(service: OperatorCall, run: str, body: StateOfRobot) -> Run:
    """After an unknown step, nothing runs until this is sent."""
    return runs.confirm_state(service, run, body.place, body.holding, happened=body.happened)


@router.post("/runs/{run}/plan-rest")
def plan_rest(service: OperatorCall, run: str) -> Answer:
    return answer_of(recovery.plan_rest(service, runs.get(service, run)))


@router.post("/runs/{run}/make-safe")
def make_safe(service: OperatorCall, run: str) -> Answer:
    """Plan to undo what a stopped run has left on, open or held. The plan needs approval."""
    return answer_of(recovery.make_safe(service, runs.get(service, run)))


@router.post("/runs/{run}/dismiss")
def dismiss(service: OperatorCall, run: str) -> Run:
    """Leave things as a stopped run left them."""
    return runs.dismiss(service, run)


@router.get("/scenes/{scene}/history")
def search_history(
    service: OperatorCall, scene: str, words: str = "", before: Annotated[int | None, Query(ge=0, lt=2**31)] = None
) -> list[Entry]:
    """The newest 100 entries that hold every word. For older ones, give the last id as `before`."""
    return history.search(service, scene, words, before)
