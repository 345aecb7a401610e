"""Scenes, for operators."""

from typing import Annotated, Literal

from fastapi import Response
from msgspec import Meta, Struct

from app.api.auth import OperatorCall
from app.api.bodies import Form
from app.api.routing import Router
from app.imported import Imported, imported
from backend.formats.corrections import Corrections
from backend.formats.files import Options
from backend.formats.writing import FORMATS
from backend.messages.records import Rule
from backend.messages.robot import RobotRecord
from backend.messages.scene import Scene
from backend.service import importing, robots, rules, scenes

router = Router("scenes")


class SceneName(Struct, frozen=True):
    name: str
    bundled: bool


class SceneNow(Struct, frozen=True):
    name: str
    revision: int
    scene: Scene


class Importing(Struct, frozen=True, forbid_unknown_fields=True):
    merge: bool = False  # inventories, into the scene of that name
    dry_run: bool = False
    encoding: Annotated[str, Meta(max_length=40)] = Options().encoding
    index: int | None = None
    widest_door: Annotated[float, Meta(gt=0, le=100)] = Options().widest_door
    corrections: Corrections = Corrections()


class NoGo(Struct, frozen=True, forbid_unknown_fields=True):
    never_enter: str  # the id of a room, door or staircase


@router.get("/scenes")
def list_scenes(service: OperatorCall) -> list[SceneName]:
    bundled = scenes.bundled()
    return [SceneName(name, name in bundled) for name in scenes.names(service)]


@router.get("/scenes/{scene}")
def read_scene(service: OperatorCall, scene: str) -> SceneNow:
    opened = scenes.open_scene(service, scene)
    return SceneNow(opened.name, opened.revision, opened.scene)


@router.delete("/scenes/{scene}")
def delete_scene(service: OperatorCall, scene: str) -> None:
    """For an admin. Its history stays, and a bundled scene starts afresh."""
    scenes.delete(service, scene)


@router.post("/scenes/{scene}/import")
def import_scene(service: OperatorCall, scene: str, body: Form[Importing]) -> Imported:
    """Store a building under this name, or merge inventories into it. 409 if a new scene's name is taken."""
    asked = body.options
    options = Options(index=asked.index, widest_door=asked.widest_door, encoding=asked.encoding)
    source = importing.read_uploads(service, body.files, options, scene if asked.merge else None)
    report = importing.preview(source, asked.corrections)
    name = scene if asked.dry_run else importing.accept(service, source, report, scene).name
    return imported(name, report, stored=not asked.dry_run)


@router.get("/scenes/{scene}/export")
def export_scene(
    service: OperatorCall, scene: str, format: Literal["yaml", "turtle", "jsonld", "csv"] = "yaml"
) -> Response:
    """The scene as a file. CSV leaves out geometry and the robot."""
    chosen = FORMATS[format]
    return Response(chosen.write(scenes.open_scene(service, scene).scene), media_type=chosen.media_type)


@router.post("/scenes/{scene}/undo")
def undo(service: OperatorCall, scene: str) -> None:
    """Take back the last edit or merge."""
    scenes.undo(service, scenes.open_scene(service, scene))


@router.get("/scenes/{scene}/rules")
def list_rules(service: OperatorCall, scene: str) -> list[Rule]:
    return rules.rules_of(service, scenes.open_scene(service, scene).name)


@router.post("/scenes/{scene}/rules")
def add_rule(service: OperatorCall, scene: str, body: NoGo) -> list[Rule]:
    """Answers with all of the standing rules. Rules of other kinds are said in a conversation."""
    rules.never_enter(service, scene, body.never_enter)
    return rules.rules_of(service, scene)


@router.delete("/scenes/{scene}/rules/{rule}")
def remove_rule(service: OperatorCall, scene: str, rule: str) -> None:
    rules.remove(service, scene, rule)


@router.get("/scenes/{scene}/robots")
def list_robots(service: OperatorCall, scene: str) -> list[RobotRecord]:
    """The first is the one that plans are made for."""
    return robots.robots_of(service, scene)
