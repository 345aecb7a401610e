"""Conversations, for operators. Nothing here moves a robot."""

from msgspec import Struct

from app.api.auth import OperatorCall
from app.api.routing import Router
from app.replies import Answer, answer_of
from backend.messages.records import Conversation, Turn
from backend.messages.run import QueuedRequest
from backend.service import chat, conversations, queue

router = Router("chat")


class Message(Struct, frozen=True, forbid_unknown_fields=True):
    say: str


@router.post("/scenes/{scene}/conversations")
def start_conversation(service: OperatorCall, scene: str) -> Conversation:
    return conversations.start(service, scene)


@router.get("/scenes/{scene}/conversations")
def list_conversations(service: OperatorCall, scene: str) -> list[Conversation]:
    """The latest 30."""
    return conversations.recent(service, scene)


@router.post("/conversations/{conversation}/messages")
def say(service: OperatorCall, conversation: str, body: Message) -> Answer:
    return answer_of(chat.say(service, conversation, body.say))


@router.get("/conversations/{conversation}/messages")
def list_turns(service: OperatorCall, conversation: str) -> list[Turn]:
    return conversations.turns(service, conversation)


@router.post("/scenes/{scene}/queue")
def enqueue(service: OperatorCall, scene: str, body: Message) -> QueuedRequest:
    """The request is planned when the robot is free, and still needs approval."""
    return queue.add(service, scene, body.say)


@router.get("/scenes/{scene}/queue")
def list_queue(service: OperatorCall, scene: str) -> list[QueuedRequest]:
    return queue.waiting(service, scene)


@router.delete("/scenes/{scene}/queue/{request}")
def dequeue(service: OperatorCall, scene: str, request: str) -> None:
    queue.remove(service, scene, request)
