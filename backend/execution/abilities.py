"""What a profile leaves to a person, and the constraints under which a plan would need none."""

from collections.abc import Iterator

from backend.messages.goal import And, Atom, Constraint, Not
from backend.messages.plan import Step
from backend.messages.robot import Profile, Skill
from backend.messages.scene import PortalKind, Scene
from backend.world.processes import heats
from backend.world.taxonomy import taxonomy

_SKILL_FOR = {
    "open-door": Skill.DOORS,
    "close-door": Skill.DOORS,
    "open": Skill.CONTAINERS,
    "close": Skill.CONTAINERS,
    "power-on": Skill.SWITCHES,
    "power-off": Skill.SWITCHES,
}
CANNOT = {
    Skill.STAIRS: "does not take stairs",
    Skill.DOORS: "does not work doors",
    Skill.CONTAINERS: "does not open or close things",
    Skill.SWITCHES: "does not work switches",
    Skill.HEATING: "does not work heating appliances",
}


def obstacle(profile: Profile, scene: Scene, step: Step) -> str | None:
    """Why a person must do this step, worded to follow the robot's name; None if the robot does it."""
    for skill in _skills(scene, step):
        if skill not in profile.skills:
            return CANNOT[skill]
    hands = [hand.id for hand in scene.robot.hands]
    if not set(hands) & set(step.args):
        return None
    if set(hands[profile.hands :]) & set(step.args):
        return "has only one hand" if profile.hands else "has no hands"
    if profile.payload is None:
        return None
    lifted = next((entity for entity in step.args if entity in scene.things), None)
    if lifted and (mass := _mass(scene, lifted)) > profile.payload:
        return f"lifts {profile.payload:g} kg, and this weighs about {mass:.3g} kg"
    return None


def limits(profile: Profile, scene: Scene, name: str) -> Iterator[tuple[str, Constraint]]:
    """For each obstacle that another plan might go round, the constraint that rules it out."""
    portals = scene.portals.values()
    barred = {
        Skill.STAIRS: ("Keep off the stairs", [portal for portal in portals if portal.kind is PortalKind.STAIRS]),
        Skill.DOORS: ("Keep to open doors", [portal for portal in portals if not portal.is_open]),
    }
    if profile.hands == 1 and len(scene.robot.hands) > 1:
        idle = And(tuple(Atom("isEmpty", (hand.id,)) for hand in scene.robot.hands[1:]))
        yield "has only one hand", Constraint(idle, f"Carry one thing at a time: {name} has only one hand", True)
    for skill, (order, places) in barred.items():
        if skill not in profile.skills and places:
            outside = And(tuple(Not(Atom("robotIsInSpace", (scene.robot.id, place.id))) for place in places))
            yield CANNOT[skill], Constraint(outside, f"{order}: {name} {CANNOT[skill]}", standing=True)


def _skills(scene: Scene, step: Step) -> Iterator[Skill]:
    if step.action == "move":
        if any(place in scene.portals and scene.portals[place].kind is PortalKind.STAIRS for place in step.args):
            yield Skill.STAIRS
    elif skill := _SKILL_FOR.get(step.action):
        if skill is Skill.SWITCHES and heats(scene.things[step.args[-1]].category):
            yield Skill.HEATING
        yield skill


def _mass(scene: Scene, lifted: str) -> float:
    """With whatever is in or on it. A thing of unknown kind and mass counts for nothing."""
    total = 0.0
    for id in (lifted, *scene.contents(lifted)):
        thing = scene.things[id]
        concept = taxonomy().classify(thing.category)
        total += (thing.body.mass if thing.body else None) or (concept.mass if concept else None) or 0.0
    return total
