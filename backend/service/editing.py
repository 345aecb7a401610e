"""Editing a stored scene. Each edit is one revision: it can be undone, and makes pending plans stale."""

from collections.abc import Callable
from enum import Enum, auto

from backend.formats.summary import summarise
from backend.messages.errors import Conflict, InputError
from backend.messages.records import Turn
from backend.messages.reply import SceneEdit
from backend.messages.scene import Scene
from backend.service import conversations, scenes
from backend.service.core import Service
from backend.service.worlds import OpenScene
from backend.world.facts import difference

Edit = Callable[[Scene], Scene]  # those of backend.formats.edits, alone or one after another


class Standing(Enum):
    """What has become of an edit that the chat proposed."""

    OPEN = auto()
    APPLIED = auto()
    UNDONE = auto()
    OVERTAKEN = auto()  # the scene changed first


def edit(service: Service, name: str, change: Edit) -> OpenScene:
    """Apply an edit to the scene as it is now."""
    base = scenes.open_scene(service, name)
    edited = change(base.scene)
    return scenes.commit(service, base, difference(base.scene, edited), summarise(base.scene, edited))


def standing(service: Service, turn: Turn) -> Standing:
    proposed = _proposed(turn)
    later = scenes.revisions(service, conversations.get(service, turn.conversation).scene, turn.revision)
    if not later:
        return Standing.OPEN
    if later[0].summary != proposed.summary:
        return Standing.OVERTAKEN
    return Standing.UNDONE if any(revision.undoes == later[0].number for revision in later) else Standing.APPLIED


def confirm(service: Service, turn: Turn) -> OpenScene:
    """Make the edit that a reply proposed, provided that the scene is still the one it spoke of."""
    proposed = _proposed(turn)
    base = scenes.open_scene(service, conversations.get(service, turn.conversation).scene)
    if base.revision != turn.revision:
        raise Conflict("The scene has changed since this was proposed. Say it again if it still holds.")
    return scenes.commit(service, base, proposed.change, proposed.summary)


def _proposed(turn: Turn) -> SceneEdit:
    if turn.reply is None or turn.reply.edit is None:
        raise InputError("That reply proposes no change to the scene.")
    return turn.reply.edit
