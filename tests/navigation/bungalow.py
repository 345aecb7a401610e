"""A measured building for searches, and small parts to search it with.

bathroom (shut) | nursery
hall            | kitchen | bedroom
"""

import math

from backend.formats.defaults import completed
from backend.messages.geometry import Box, Outline, Pose
from backend.messages.observation import Climb, Detection, Observation, Scan, Waypoint
from backend.messages.scene import Hand, Placement, Portal, PortalKind, Robot, Scene, Space, Storey, Thing
from backend.messages.search import SearchRequest, Simulation
from backend.navigation.mission import Mission
from backend.navigation.scope import checked
from backend.navigation.sense import EmbeddedSense

ROOMS = {
    "hall": ("hallway", 0, 0, 3, 4),
    "kitchen": ("kitchen", 3, 0, 7, 4),
    "bedroom": ("bedroom", 7, 0, 11, 4),
    "bathroom": ("bathroom", 0, 4, 3, 7),
    "nursery": ("nursery", 3, 4, 7, 7),
}
DOORS = {
    ("hall", "kitchen"): (3, 2),
    ("kitchen", "bedroom"): (7, 2),
    ("hall", "bathroom"): (1.5, 4),
    ("kitchen", "nursery"): (5, 4),
}
FURNITURE = {
    "console": ("console table", "hall", 0.4, 1, (0.4, 1, 0.8)),
    "counter": ("counter", "kitchen", 5, 0.45, (2, 0.6, 0.9)),
    "fridge": ("fridge", "kitchen", 3.6, 3.5, (0.7, 0.7, 1.8)),
    "bed": ("bed", "bedroom", 9.9, 2.8, (1.6, 2, 0.5)),
    "dresser": ("dresser", "bedroom", 9, 0.4, (1.2, 0.5, 0.9)),
    "toilet": ("toilet", "bathroom", 0.5, 6.4, (0.4, 0.7, 0.8)),
    "cot": ("changing table", "nursery", 6.3, 6.4, (0.9, 0.6, 0.9)),
}
ALL_ROUND = Scan(0, math.tau / 360, 3.0, (3.0,) * 360)


def bungalow():
    spaces = {
        id: Space(id, category, "ground", outline=Outline(((a, b), (c, b), (c, d), (a, d))))
        for id, (category, a, b, c, d) in ROOMS.items()
    }
    portals = [
        Portal(
            f"{a}-{b}",
            PortalKind.DOOR,
            (a, b),
            b != "bathroom",
            box=Box((x, y, 1), (0.9, 0.1, 2), (y != 4) * math.pi / 2),
        )
        for (a, b), (x, y) in DOORS.items()
    ]
    things = [
        completed(Thing(id, category, Placement.FLOOR, room, box=Box((x, y, size[2] / 2), size)))
        for id, (category, room, x, y, size) in FURNITURE.items()
    ]
    things.append(completed(Thing("mug", "mug", Placement.ON_TOP, "counter", box=Box((5, 0.5, 0.95), (0.1, 0.1, 0.1)))))
    robot = Robot("robot", "hall", (Hand("left"), Hand("right")))
    storeys = {"ground": Storey("ground", elevation=0.0)}
    return Scene("bungalow", storeys, spaces, {p.id: p for p in portals}, {t.id: t for t in things}, robot)


def request(target="keys", hide_in="dresser", seed=0, absent=False, **fields):
    return SearchRequest(target, simulation=Simulation(hide_in, absent, 0.0, 1e6, seed), **fields)


def searched(scene, wanted, no_go=frozenset(), steer=lambda navigator: None):
    """The mission, navigator and simulator after a whole search, and the observations."""
    mission = Mission(scene, checked(scene, wanted, no_go, simulated=True), no_go, simulated=True)
    navigator, simulator = mission.navigator(EmbeddedSense(), ()), mission.simulator()
    seen = [simulator.look()]
    navigator.observe(seen[0])
    steer(navigator)
    while isinstance(navigator.order, Waypoint | Climb):
        seen.append(simulator.follow(navigator.order))
        navigator.observe(seen[-1])
    return mission, navigator, simulator, seen


def room_of(pose):
    """None within the thickness of a wall."""
    return next(
        (id for id, (_, a, b, c, d) in ROOMS.items() if a + 0.1 < pose.x < c - 0.1 and b + 0.1 < pose.y < d - 0.1), None
    )


def look_at(position, angle, *labels, score=0.6, time=0.0, distance=1.5, embedding=()):
    """An observation in open space, from `angle` degrees round the position."""
    bearing = math.radians(angle)
    pose = Pose(
        position[0] + distance * math.cos(bearing), position[1] + distance * math.sin(bearing), bearing + math.pi
    )
    return Observation(
        time, pose, ALL_ROUND, None, tuple(Detection(each, score, position, embedding) for each in labels)
    )
