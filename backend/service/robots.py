"""A building's robots: the simulated ones that it always has, and at most one real one."""

from msgspec.structs import replace
from sqlalchemy import Connection

from backend.execution.robot import ABLE, SIMULATIONS
from backend.messages.access import Role
from backend.messages.errors import Conflict, InputError, NotFound
from backend.messages.history import Happening
from backend.messages.robot import REAL, Faults, Profile, RobotRecord
from backend.service.core import Service, checked_name
from backend.service.scenes import open_scene
from backend.storage import history, runs, scenes
from backend.storage import robots as stored


def robots_of(service: Service, scene: str) -> list[RobotRecord]:
    """The first is the default, for which plans are made: the real one, if there is one."""
    building = open_scene(service, scene).scene
    with service.database.read() as connection:
        kept = {robot.kind: robot for robot in stored.robots_of(connection, scene)}
    simulated = [
        kept.get(kind) or RobotRecord(scene, simulation.name, kind, ABLE)
        for kind, simulation in SIMULATIONS.items()
        if simulation.suits(building)
    ]
    return [kept[REAL], *simulated] if REAL in kept else simulated


def get(service: Service, scene: str, name: str) -> RobotRecord:
    known = robots_of(service, scene)
    for robot in known:
        if robot.name == name:
            return robot
    raise NotFound(f"“{scene}” has no robot named “{name}”. It has: {', '.join(robot.name for robot in known)}.")


def add(service: Service, scene: str, name: str, profile: Profile | None = None) -> RobotRecord:
    """Register the building's real robot. From then on, simulated runs work on a copy."""
    service.require(Role.ADMIN)
    robot = RobotRecord(open_scene(service, scene).name, checked_name(name, "A robot"), REAL, profile or Profile())
    if any(robot.name == simulation.name for simulation in SIMULATIONS.values()):
        raise InputError(f"“{robot.name}” is a simulated robot's name. Choose another.")
    with service.database.write() as connection:
        _lock_idle(connection, scene)
        if real := next((other for other in stored.robots_of(connection, scene) if other.is_real), None):
            raise Conflict(f"“{scene}” has a real robot already, {real.name}. A building's map follows one robot.")
        stored.save(connection, robot)
        text = f"Added the robot {robot.name} ({described(robot.profile)})"
        history.append(connection, scene, service.actor.name, Happening.EDITED, text)
    return robot


def configure(
    service: Service, scene: str, name: str, profile: Profile | None = None, faults: Faults | None = None
) -> RobotRecord:
    service.require(Role.ADMIN if get(service, scene, name).is_real else Role.OPERATOR)
    with service.database.write() as connection:
        scenes.lock(connection, scene)
        robot = get(service, scene, name)
        if profile and profile != robot.profile:
            _lock_idle(connection, scene)  # an approval covers who does which step
            robot = replace(robot, profile=profile)
            text = f"Changed the profile of {name} ({described(profile)})"
            history.append(connection, scene, service.actor.name, Happening.EDITED, text)
        robot = replace(robot, faults=faults or robot.faults)
        stored.save(connection, robot)
    return robot


def remove(service: Service, scene: str, name: str) -> None:
    """Forget a real robot and revoke its tokens."""
    service.require(Role.ADMIN)
    if not get(service, scene, name).is_real:
        raise InputError(f"{name} is part of Forethought and cannot be removed.")
    with service.database.write() as connection:
        _lock_idle(connection, scene)
        stored.delete(connection, scene, name)
        history.append(connection, scene, service.actor.name, Happening.EDITED, f"Removed the robot {name}")


def described(profile: Profile) -> str:
    payload = "not limited" if profile.payload is None else f"{profile.payload:g} kg"
    return f"hands: {profile.hands}; payload: {payload}; skills: {', '.join(sorted(profile.skills)) or 'none'}"


def _lock_idle(connection: Connection, scene: str) -> None:
    scenes.lock(connection, scene)
    for run in runs.holding(connection, scene):
        raise Conflict(f"{run.robot} is busy with “{run.title}”. Wait for that to end, or cancel it.")
