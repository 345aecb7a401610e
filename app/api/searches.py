"""Searches: operators approve and steer them, and a real robot trades observations for orders."""

from typing import Annotated

from fastapi import Path, Response
from msgspec import Meta, Struct, json

from app.api.auth import OperatorCall, RobotCall
from app.api.routing import Router
from backend.messages.belief import Belief
from backend.messages.observation import Observation, Order
from backend.messages.search import Hold, Search, SearchRequest
from backend.navigation.scope import Scope
from backend.service import scenes, searches, searching, steering

router = Router("searches")
Words = Annotated[str, Meta(max_length=steering.MAX_LABEL)]


class SearchApproval(Struct, frozen=True, forbid_unknown_fields=True):
    """After a confirmed find, the request of `conversation` is planned."""

    request: SearchRequest
    conversation: str | None = None


class SearchNow(Struct, frozen=True):
    search: Search
    beliefs: int


class Hint(Struct, frozen=True, forbid_unknown_fields=True):
    text: Words


class Correction(Struct, frozen=True, forbid_unknown_fields=True):
    object: int
    label: Words


class FindAnswer(Struct, frozen=True, forbid_unknown_fields=True):
    """`parent` is the room or furniture, where the candidate has none or the wrong one."""

    object: int
    is_it: bool
    parent: str | None = None


@router.get("/scenes/{scene}/search-scope")
def read_scope(service: OperatorCall, scene: str, robot: str | None = None) -> Scope:
    """The rooms that a search could cover now."""
    return searches.offer(service, scene, robot).scope


@router.post("/scenes/{scene}/searches")
def approve(service: OperatorCall, scene: str, body: SearchApproval) -> Search:
    """Approve a search. Its id is that of its run, whose routes pause, resume and cancel it."""
    return searching.approve(service, scene, body.request, body.conversation)


@router.get("/scenes/{scene}/searches")
def list_searches(service: OperatorCall, scene: str) -> list[Search]:
    return searches.recent(service, scenes.open_scene(service, scene).name)


@router.get("/searches/{search}")
def read_search(service: OperatorCall, search: str) -> SearchNow:
    return SearchNow(searches.get(service, search), searches.belief_count(service, search))


@router.get("/searches/{search}/beliefs/{number}")
def read_belief(service: OperatorCall, search: str, number: Annotated[int, Path(ge=1, le=1 << 30)]) -> Belief:
    return searches.belief(service, search, number)


@router.get("/searches/{search}/log")
def read_log(service: OperatorCall, search: str) -> Response:
    """The observations as JSON Lines, for `forethought search --log`."""
    lines = json.Encoder().encode_lines(searches.observations(service, search))
    return Response(lines, media_type="application/jsonl")


@router.post("/searches/{search}/hint")
def hint(service: OperatorCall, search: str, body: Hint) -> tuple[str, ...]:
    """Send the robot to a room next. Answers with the rooms that the words name."""
    return steering.hint(service, search, body.text)


@router.post("/searches/{search}/label")
def correct(service: OperatorCall, search: str, body: Correction) -> None:
    """Say what an object of the latest belief map really is."""
    steering.correct(service, search, body.object, body.label)


@router.post("/searches/{search}/answer")
def answer(service: OperatorCall, search: str, body: FindAnswer) -> Search:
    """Answer "is this it?". Only a yes changes the scene."""
    if body.is_it:
        return steering.confirm(service, search, body.object, body.parent)
    return steering.refuse(service, search, body.object)


@router.post("/robot/searches/{search}/observations")
def observe(caller: RobotCall, search: str, body: Observation) -> Order | Hold:
    """Report one look and get the next order. It counts as a heartbeat, and can be repeated safely."""
    return searching.observe(caller.service, caller.robot, search, body)
