"""Requests that wait for the robot. Each is planned when its turn comes, in the building as it is then."""

from backend.messages.access import Role
from backend.messages.errors import NotFound
from backend.messages.history import Happening
from backend.messages.records import PlanStatus
from backend.messages.run import QueuedRequest
from backend.service import chat, conversations, runs, scenes
from backend.service.core import Service
from backend.storage import history
from backend.storage import runs as stored
from backend.storage.schema import new_id, now


def add(service: Service, scene: str, text: str) -> QueuedRequest:
    service.require(Role.OPERATOR)
    name = scenes.open_scene(service, scene).name
    request = QueuedRequest(new_id(), name, chat.checked_message(text), service.actor.name, now())
    with service.database.write() as connection:
        stored.enqueue(connection, request)
        history.append(connection, scene, request.operator, Happening.QUEUED, request.text)
    return request


def waiting(service: Service, scene: str | None = None) -> list[QueuedRequest]:
    """In their order. The first has a conversation once its turn has come."""
    with service.database.read() as connection:
        return stored.queued(connection, scene)


def remove(service: Service, scene: str, request_id: str) -> None:
    service.require(Role.OPERATOR)
    with service.database.write() as connection:
        request = next((each for each in stored.queued(connection, scene) if each.id == request_id), None)
        if request is None:
            raise NotFound("That request is no longer in the queue.")
        stored.dequeue(connection, request_id)
        history.append(connection, scene, service.actor.name, Happening.QUEUED, f"Took off the queue: {request.text}")


def call_up(service: Service) -> None:
    """Move each building's queue on, as far as that needs no person."""
    heads = {request.scene: request for request in reversed(waiting(service))}
    for head in heads.values():
        if head.conversation is None:
            if all(run.on_copy for run in runs.unsettled(service, head.scene)):
                _plan(service.acting_as(head.operator, Role.OPERATOR), head)
        elif _is_dealt_with(service, head.conversation):
            with service.database.write() as connection:
                stored.dequeue(connection, head.id)


def _plan(service: Service, request: QueuedRequest) -> None:
    conversation = conversations.start(service, request.scene, session=f"queued {request.id}").id
    with service.database.write() as connection:
        ours = stored.call_up(connection, request.id, conversation)
    if ours:
        chat.say(service, conversation, request.text)


def _is_dealt_with(service: Service, conversation: str) -> bool:
    plan = conversations.latest_plan(service, conversation)
    return plan is not None and (plan.status is not PlanStatus.PENDING or not plan.plan.steps)
