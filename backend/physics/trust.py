"""Which geometry can be trusted to decide a verdict. This needs no physics engine."""

from msgspec.structs import replace

from backend.messages.geometry import Provenance
from backend.messages.plan import Plan
from backend.messages.scene import Placement, Scene, Thing
from backend.physics.moves import moves_of


def is_measured(scene: Scene, entity: str) -> bool:
    """Whether a room, or a thing and all that it rests on, is really where and how large the scene says."""
    if entity in scene.spaces:
        outline = scene.spaces[entity].outline
        return outline is not None and outline.provenance is Provenance.MEASURED
    return all(map(_is_measured, (scene.things[entity], *scene.holders(entity))))


def _is_measured(thing: Thing) -> bool:
    if "size" in thing.assumed:
        return False
    if thing.box:
        return thing.box.provenance is Provenance.MEASURED
    return thing.placement is Placement.HELD and thing.size is not None


def mounts_of(scene: Scene) -> list[Thing]:
    return [thing for thing in scene.things.values() if thing.body and thing.body.arm]


def arm_rooms(scene: Scene) -> set[str]:
    """The places for which the scene says what arm works there. Elsewhere one is assumed."""
    if scene.robot.arm:
        return {*scene.spaces, *scene.portals}
    return {scene.place_of(mount.id) for mount in mounts_of(scene)}


def can_decide(scene: Scene, plan: Plan) -> bool:
    """Whether a rehearsal of the plan could do more than advise."""
    if not (rooms := arm_rooms(scene)):
        return False
    moves = (move for move in moves_of(plan.steps).values() if move.skill and len(move.hands) < 2)
    return any(
        scene.place_of(move.things[-1]) in rooms and all(is_measured(scene, thing) for thing in move.things)
        for move in moves
    )


def with_arm(scene: Scene, arm: str) -> Scene:
    """The scene with another arm on its mounts, or on its robot if it has none."""
    if mounts := mounts_of(scene):
        return scene.updated(things=[replace(m, body=replace(m.body, arm=arm)) for m in mounts if m.body])
    return scene.updated(robot=replace(scene.robot, arm=arm))
