"""Seeded small scenes, dense with hard cases, and goals in them that may or may not have a plan."""

from backend.messages.goal import Goal, Or, Wait
from backend.messages.scene import Affordance, Portal, PortalKind
from tests.planning.building import atom, holding, process, rule, scene_of, thing, want

KINDS = [
    ("table", "S"),
    ("cabinet", "COS"),
    ("oven", "COW"),
    ("lamp", "W"),
    ("chair", "2S"),
    ("box", "2CO"),
    ("tray", "1S"),
    ("tin", "1CO"),
    ("cup", "1C"),
    ("radio", "1W"),
    ("apple", "1"),
    ("book", "1"),
]


def random_scene(rng):
    rooms = [f"room_{n}" for n in range(rng.randint(2, 6))]
    pairs = [(rng.choice(rooms[:n]), rooms[n]) for n in range(1, len(rooms))]
    pairs += [tuple(rng.sample(rooms, 2)) for _ in range(rng.randint(0, 2))]
    portals = []
    for number, pair in enumerate(pairs):
        kind = rng.choice([PortalKind.DOOR, *PortalKind])
        closed = kind is PortalKind.DOOR and rng.random() < 0.6
        portals.append(Portal(f"way_{number}", kind, pair, is_open=not closed, is_locked=closed and rng.random() < 0.1))
    things = []
    for category, affords in KINDS:
        spots = [f"at {rng.choice(rooms)}"]
        if "1" in affords or "2" in affords:
            spots += [f"in {t.id}" for t in things if Affordance.CONTAINMENT in t.affordances]
            spots += [f"on {t.id}" for t in things if Affordance.SUPPORT in t.affordances]
        is_open = "O" in affords and rng.random() < 0.25
        is_on = "W" in affords and not is_open and rng.random() < 0.25
        where = spots[0] if rng.random() < 0.3 else rng.choice(spots)
        things.append(thing(category, affords, where, is_open=is_open, is_on=is_on))
    hands = ("left_hand", "right_hand") if rng.random() < 0.85 else ("left_hand",)
    scene = scene_of(portals, things, rng.choice(rooms), hands)
    return holding(scene, left_hand="book") if rng.random() < 0.15 else scene


def random_goal(rng, scene):
    subgoals = []
    for index in range(rng.randint(1, 4)):
        after = (rng.randrange(index),) if index and rng.random() < 0.35 else ()
        if rng.random() < 0.12:
            subgoals.append(process(rng.choice(["apple", "cup"]), wait=Wait("cook", 60), after=after))
            continue
        literals = [atom(_literal(rng, scene)) for _ in range(rng.choice([1, 1, 1, 2]))]
        parts = [Or(tuple(literals))] if rng.random() < 0.4 else literals
        subgoals.append(want(*parts, lasting=rng.random() < 0.75, after=after))
    return Goal(tuple(subgoals), tuple(_constraint(rng, scene) for _ in range(rng.choice([0, 0, 1, 2]))))


def _pick(rng, scene, *affordances):
    return rng.choice([t.id for t in scene.things.values() if t.affordances.intersection(affordances)])


def _literal(rng, scene):
    load, room = _pick(rng, scene, "Unimanual", "Bimanual"), rng.choice(list(scene.spaces))
    maybe = rng.choice(["", "not "])
    doors = [portal.id for portal in scene.portals.values() if portal.kind is PortalKind.DOOR]
    hand = rng.choice(scene.robot.hands).id
    rare = [f"{maybe}holds {hand} {load}", f"{maybe}isNear robot {load}", f"{maybe}isOnFloorOf {load} {room}"]
    rare += [f"isEmpty {hand}", f"not carries robot {load}", f"not robotIsInSpace robot {scene.robot.place}"]
    rare += [f"not {held.placement} {load} {held.parent}" for held in [scene.things[load]] if held.parent != "robot"]
    return rng.choice(
        [
            f"isInSpace {load} {room}",
            f"isInSpace {load} {room}",
            f"isOntopOf {load} {_pick(rng, scene, 'Support')}",
            f"isOntopOf {load} table",
            f"isInsideOf {load} {_pick(rng, scene, 'Containment')}",
            f"isInsideOf {load} cabinet",
            f"not isInSpace {load} {scene.place_of(load)}",
            f"{maybe}isOpen {_pick(rng, scene, 'Openable')}",
            f"{maybe}isSwitchedOn {_pick(rng, scene, 'Switchable')}",
            f"robotIsInSpace robot {room}",
            f"carries robot {load}",
            rng.choice(rare),
            *(f"{maybe}doorIsOpen {door}" for door in doors[:1]),
        ]
    )


def _constraint(rng, scene):
    place, room = rng.choice([*scene.spaces, *scene.portals]), rng.choice(list(scene.spaces))
    load = _pick(rng, scene, "Unimanual")
    options = [
        f"not robotIsInSpace robot {place}",
        f"not robotIsInSpace robot {place}",
        f"isEmpty {scene.robot.hands[-1].id}",
        f"not carries robot {load}",
        "not isOpen tin",
        rng.choice([f"not isInSpace {load} {room}", "not isNear robot lamp", "not robotIsInSpace robot gone"]),
        Or((atom(f"not carries robot {load}"), atom(f"not robotIsInSpace robot {room}"))),
    ]
    return rule(rng.choice(options))
