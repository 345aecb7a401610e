"""Scenes, for operators."""

from msgspec import Struct

from app.api.auth import OperatorCall
from app.api.routing import Router
from backend.messages.robot import RobotRecord
from backend.messages.scene import Scene
from backend.service import robots, scenes

router = Router("scenes")


class SceneName(Struct, frozen=True):
    name: str
    bundled: bool


class SceneNow(Struct, frozen=True):
    name: str
    revision: int
    scene: Scene


@router.get("/scenes")
def list_scenes(service: OperatorCall) -> list[SceneName]:
    bundled = scenes.bundled()
    return [SceneName(name, name in bundled) for name in scenes.names(service)]


@router.get("/scenes/{scene}")
def read_scene(service: OperatorCall, scene: str) -> SceneNow:
    opened = scenes.open_scene(service, scene)
    return SceneNow(opened.name, opened.revision, opened.scene)


@router.get("/scenes/{scene}/robots")
def list_robots(service: OperatorCall, scene: str) -> list[RobotRecord]:
    """The first is the one that plans are made for."""
    return robots.robots_of(service, scene)
