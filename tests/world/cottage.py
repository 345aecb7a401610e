"""A small scene for the world model's tests, and random edits to any scene."""

from msgspec.structs import replace

from backend.messages.body import Body
from backend.messages.geometry import Box, Outline, Pose, Provenance
from backend.messages.scene import Affordance, Hand, Placement, Portal, PortalKind, Robot, Scene, Space, Storey, Thing

FLOOR, INSIDE, ON_TOP, HELD = Placement
ONE, TWO, CONTAINS, SUPPORTS, OPENS, SWITCHES = Affordance
DOOR, OPENING, STAIRS = PortalKind
AWKWARD = ['a "b" <c>', "Zoë's 杯", "x/y#z%20", "?s } DROP ALL #", "Door", "two\nlines\\", "-", "1.", "a b", "a_b"]


def thing(id, category, placement, parent, *affordances, **fields):
    return Thing(id, category, placement, parent, frozenset(affordances), **fields)


def by_id(*entities):
    return {entity.id: entity for entity in entities}


def cottage():
    """Downstairs, a ring: hall - (closed door) - kitchen - lounge - hall. Upstairs, three rooms off a landing."""
    return Scene(
        "cottage",
        by_id(Storey("ground", elevation=0), Storey("Floor_B", elevation=2.7)),
        by_id(
            Space("hall", "hall", "ground", outline=Outline(((0, 0), (2, 0), (2, 3)))),
            Space("kitchen", "kitchen", "ground"),
            Space("lounge", "living room", "ground"),
            Space("landing", "hall", "Floor_B"),
            Space("bedroom_7", "bedroom", "Floor_B"),
            Space("bedroom_8", "bedroom", "Floor_B"),
            Space("bedroom_9", "bedroom", "Floor_B", owner="Sam"),
        ),
        by_id(
            Portal("door_1", DOOR, ("kitchen", "hall"), is_open=False),
            Portal("arch_1", OPENING, ("hall", "lounge")),
            Portal("arch_2", OPENING, ("kitchen", "lounge")),
            Portal("stairs", STAIRS, ("hall", "landing"), label="Main stairs"),
            Portal("door_7", DOOR, ("bedroom_7", "landing")),
            Portal("door_8", DOOR, ("bedroom_8", "landing"), is_open=False),
            Portal("door_9", DOOR, ("bedroom_9", "landing"), is_open=False, is_locked=True),
        ),
        by_id(
            thing("table", "dining table", FLOOR, "kitchen", SUPPORTS, box=Box((1, 2, 0.4), (1.2, 0.8, 0.8), 0.5)),
            thing("fridge", "fridge", FLOOR, "kitchen", CONTAINS, OPENS, SWITCHES, is_on=True, stand=Pose(1, 1)),
            thing(
                "tray", "tray", ON_TOP, "table", ONE, SUPPORTS, body=Body(mass=1), assumed=frozenset({"size", "body"})
            ),
            thing("mug_1", "mug", ON_TOP, "tray", ONE, CONTAINS, colour="white", material="ceramic"),
            thing("spoon", "spoon", INSIDE, "mug_1", ONE, size=(0.15, 0.03, 0.01)),
            thing("juice", "orange juice", INSIDE, "fridge", ONE),
            thing("sofa", "sofa", FLOOR, "lounge", SUPPORTS, colour="gray"),
            thing("mug_2", "mug", FLOOR, "bedroom_7", ONE, CONTAINS, colour="light blue", owner="Sam"),
            thing("bowl_5", "bowl", FLOOR, "lounge", ONE, CONTAINS),
            thing("bowl_6", "bowl", FLOOR, "lounge", ONE, CONTAINS),
            thing("book", "book", HELD, "robot", ONE, description='Says "hello".\nTwice.'),
        ),
        Robot("robot", "hall", (Hand("right", "book"), Hand("left")), pose=Pose(1, 1, 0, Provenance.ASSUMED)),
        suggestions=("Bring the mug", "And the spoon"),
        extra=frozenset({("isClean", "mug_1"), ("isDark",)}),
    )


def edited(scene, random):
    """The scene after one random edit that keeps it consistent."""
    return random.choice([_move, _move, _move, _walk, _pick, _toggle, _add, _remove, _rebuild])(scene, random)


def _without_hold(robot, id):
    return replace(robot, hands=tuple(Hand(hand.id) if hand.holds == id else hand for hand in robot.hands))


def _move(scene, random):
    moved = random.choice(list(scene.things.values()))
    holders = sorted(set(scene.things) - {moved.id, *scene.contents(moved.id)})
    placement = random.choice([FLOOR, INSIDE, ON_TOP]) if holders else FLOOR
    parent = random.choice(list(scene.spaces) if placement is FLOOR else holders)
    return scene.updated(
        [replace(moved, placement=placement, parent=parent)], robot=_without_hold(scene.robot, moved.id)
    )


def _walk(scene, random):
    near = frozenset(random.sample(list(scene.things), random.randint(0, 2)))
    return scene.updated(robot=replace(scene.robot, place=random.choice([*scene.spaces, *scene.portals]), near=near))


def _pick(scene, random):
    free = [hand.id for hand in scene.robot.hands if hand.holds is None]
    picked = random.choice(list(scene.things.values()))
    if not free or picked.placement is HELD:
        return scene
    using = free[: random.randint(1, 2)]
    hands = tuple(Hand(hand.id, picked.id) if hand.id in using else hand for hand in scene.robot.hands)
    return scene.updated(
        [replace(picked, placement=HELD, parent=scene.robot.id)], robot=replace(scene.robot, hands=hands)
    )


def _toggle(scene, random):
    old, door = random.choice(list(scene.things.values())), random.choice(list(scene.portals.values()))
    new = replace(old, is_open=not old.is_open, affordances=old.affordances ^ {random.choice(list(Affordance))})
    return scene.updated([new], [replace(door, is_open=not door.is_open)])


def _add(scene, random):
    id = random.choice(AWKWARD)
    new = thing(id, "box", ON_TOP, random.choice(list(scene.things)), ONE, label=random.choice(AWKWARD))
    return scene if id in scene.things else scene.updated([new])


def _remove(scene, random):
    id = random.choice(list(scene.things))
    if scene.children(id) or len(scene.things) < 5:
        return scene
    robot = replace(_without_hold(scene.robot, id), near=scene.robot.near - {id})
    return replace(scene, things={key: value for key, value in scene.things.items() if key != id}, robot=robot)


def _rebuild(scene, random):
    space, portal = random.choice(list(scene.spaces.values())), random.choice(list(scene.portals.values()))
    space = replace(space, storey=random.choice(list(scene.storeys)))
    portal = replace(portal, kind=random.choice(list(PortalKind)), spaces=tuple(random.sample(list(scene.spaces), 2)))
    return replace(scene, spaces=scene.spaces | by_id(space), portals=scene.portals | by_id(portal))


def history(scene, random, length):
    """Each scene of a random history, with the one before it."""
    for _ in range(length):
        before, scene = scene, edited(scene, random)
        yield before, scene
