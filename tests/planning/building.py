"""Small scenes and goals, written briefly."""

from msgspec.structs import replace

from backend.messages.goal import And, Atom, Constraint, Goal, Not, Subgoal, Wait
from backend.messages.plan import NoPlan, Plan
from backend.messages.scene import Affordance, Hand, Placement, Portal, PortalKind, Robot, Scene, Space, Storey, Thing
from backend.planning.planner import solve
from backend.planning.replay import states

AFFORDANCES = dict(zip("12CSOW", Affordance, strict=True))  # one hand, two, contains, supports, opens, switches
PLACEMENTS = {"at": Placement.FLOOR, "in": Placement.INSIDE, "on": Placement.ON_TOP, "held": Placement.HELD}


def thing(id, affords, where, **fields):
    """As in thing("mug_2", "1C", "on table")."""
    placement, parent = where.split()
    category = id.rstrip("_0123456789").replace("_", " ")
    return Thing(id, category, PLACEMENTS[placement], parent, frozenset(map(AFFORDANCES.get, affords)), **fields)


def door(one, other, **fields):
    return Portal(f"{one}_{other}", PortalKind.DOOR, (one, other), **fields)


def scene_of(portals, things, at, hands=("left_hand", "right_hand")):
    spaces = dict.fromkeys(space for portal in portals for space in portal.spaces)
    return Scene(
        "house",
        {"ground": Storey("ground")},
        {id: Space(id, id.rstrip("_0123456789"), "ground") for id in spaces},
        {portal.id: portal for portal in portals},
        {thing.id: thing for thing in things},
        Robot("robot", at, tuple(map(Hand, hands))),
    )


def house(*things, at="hall", closed=(), locked=(), **robot):
    """The hall, kitchen, pantry and study form a ring; the bedroom and the nursery lie off the hall."""
    ways = ["hall kitchen", "kitchen pantry", "pantry study", "hall study", "hall bedroom", "hall nursery"]
    doors = [door(*way.split()) for way in ways]
    doors = [replace(d, is_open=d.id not in (*closed, *locked), is_locked=d.id in locked) for d in doors]
    furniture = [
        thing("counter", "S", "at kitchen"),
        thing("fridge", "COW", "at kitchen", is_on=True),
        thing("oven", "COW", "at kitchen"),
        thing("sink", "C", "at kitchen"),
        thing("desk", "S", "at study"),
        thing("lamp", "W", "on desk"),
        thing("bed", "S", "at bedroom"),
    ]
    return scene_of(doors, [*furniture, *things], at, **robot)


def holding(scene, **loads):
    hands = tuple(Hand(hand.id, loads.get(hand.id)) for hand in scene.robot.hands)
    held = [replace(scene.things[id], placement=Placement.HELD, parent="robot") for id in loads.values()]
    return scene.updated(held, robot=replace(scene.robot, hands=hands))


def atom(text):
    """As in "isOpen oven" or "not isOpen oven"."""
    words = text.split()
    return Not(Atom(words[1], tuple(words[2:]))) if words[0] == "not" else Atom(words[0], tuple(words[1:]))


def want(*texts, **fields):
    conditions = [atom(text) if isinstance(text, str) else text for text in texts]
    return Subgoal(conditions[0] if len(texts) == 1 else And(tuple(conditions)), **fields)


def process(load, appliance="oven", wait=Wait("cook", 600), **fields):  # noqa: B008 (frozen)
    parts = (f"isInsideOf {load} {appliance}", f"not isOpen {appliance}", f"isSwitchedOn {appliance}")
    return want(*parts, lasting=False, wait=wait, **fields)


def rule(text, **fields):
    return Constraint(atom(text) if isinstance(text, str) else text, **fields)


def goal_of(*parts):
    parts = [want(part) if isinstance(part, str) else part for part in parts]
    return Goal(*(tuple(part for part in parts if isinstance(part, kind)) for kind in (Subgoal, Constraint)))


def planned(scene, *parts, **options):
    plan = solve(scene, goal_of(*parts), seconds=120, **options)
    assert isinstance(plan, Plan), plan
    return plan


def refused(scene, *parts):
    refusal = solve(scene, goal_of(*parts), seconds=120)
    assert isinstance(refusal, NoPlan), refusal
    return refusal


def end_of(scene, plan):
    return [scene, *states(scene, plan.steps)][-1]


def work(plan):
    """The steps other than getting about, as "place-in mug sink"."""
    return [
        " ".join(
            [
                step.action.removesuffix("-one-hand").removesuffix("-two-hands"),
                *(arg for arg in step.args[1:] if not arg.endswith("_hand")),
            ]
        )
        for step in plan.steps
        if step.action not in ("move", "access")
    ]


def visited(plan):
    return [step.args[2] for step in plan.steps if step.action == "move"]
