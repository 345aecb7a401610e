"""Standing rules: constraints on every plan for a building."""

from msgspec.structs import replace
from sqlalchemy import Connection

from backend.messages.access import Role
from backend.messages.errors import InputError, NotFound
from backend.messages.goal import And, Atom, Condition, Constraint, Not, atoms
from backend.messages.history import Happening
from backend.messages.records import Rule
from backend.messages.scene import Scene
from backend.service.core import Service
from backend.service.scenes import open_scene
from backend.service.worlds import OpenScene
from backend.storage import history
from backend.storage import scenes as stored
from backend.storage.schema import new_id, now
from backend.world.naming import Names


def rules_of(service: Service, scene: str) -> list[Rule]:
    with service.database.read() as connection:
        return stored.rules_of(connection, scene)


def in_force(service: Service, opened: OpenScene) -> tuple[Constraint, ...]:
    return tuple(left for rule in rules_of(service, opened.name) if (left := what_is_left(rule, opened.scene)))


def what_is_left(rule: Rule, scene: Scene) -> Constraint | None:
    """The rule without its parts about rooms and things that have left the building. The other parts still bind."""
    whole = rule.constraint
    parts = whole.condition.parts if isinstance(whole.condition, And) else (whole.condition,)
    left = tuple(part for part in parts if _applies(part, scene))
    if left == parts:
        return whole
    return replace(whole, condition=And(left)) if left else None


def add(service: Service, scene: str, constraint: Constraint) -> None:
    service.require(Role.OPERATOR)
    open_scene(service, scene)
    with service.database.write() as connection:
        keep(connection, scene, constraint, service.actor.name)


def never_enter(service: Service, scene: str, place: str) -> None:
    building = open_scene(service, scene).scene
    if place not in building.spaces and place not in building.portals:
        raise InputError(f"“{place}” is no room, door or staircase of “{scene}”.")
    outside = Not(Atom("robotIsInSpace", (building.robot.id, place)))
    add(service, scene, Constraint(outside, f"Never enter {Names(building).of(place)}"))


def remove(service: Service, scene: str, rule_id: str) -> None:
    service.require(Role.OPERATOR)
    with service.database.write() as connection:
        stored.lock(connection, scene)
        rule = next((rule for rule in stored.rules_of(connection, scene) if rule.id == rule_id), None)
        if rule is None:
            raise NotFound(f"“{scene}” has no rule “{rule_id}”. It may have been removed already.")
        stored.delete_rule(connection, rule_id)
        text = f"Removed the standing rule: {rule.constraint.label}"
        history.append(connection, scene, service.actor.name, Happening.EDITED, text)


def keep(connection: Connection, scene: str, constraint: Constraint, author: str) -> None:
    """Add a rule within the caller's transaction, unless the building has it already."""
    stored.lock(connection, scene)
    if all(rule.constraint.condition != constraint.condition for rule in stored.rules_of(connection, scene)):
        standing = Constraint(constraint.condition, constraint.label, standing=True)
        stored.add_rule(connection, scene, Rule(new_id(), standing, author, now()))
        history.append(connection, scene, author, Happening.EDITED, f"Added the standing rule: {constraint.label}")


def _applies(condition: Condition, scene: Scene) -> bool:
    own = {scene.robot.id, *(hand.id for hand in scene.robot.hands)}
    known = (own, scene.things, scene.spaces, scene.portals)
    named = (entity for atom in atoms(condition) for entity in atom.args)
    return all(any(entity in kind for kind in known) for entity in named)
