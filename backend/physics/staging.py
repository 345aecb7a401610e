"""Setting a twin up, and carrying on past a move that was not simulated or only advises."""

from msgspec.structs import replace

from backend.messages.body import Grasp
from backend.messages.scene import Placement
from backend.messages.timeline import ORIGIN
from backend.physics.arm_models import DEFAULT_ARM, arm_model
from backend.physics.frames import Frame, Z, along
from backend.physics.grasps import DOWN, Hold, hand_at, holds, preferred
from backend.physics.items import Site
from backend.physics.moves import Move, Skill
from backend.physics.opening import goal_of
from backend.physics.spots import free_spots
from backend.physics.stances import arrive, mount_for, place_with_riders, riders_of, send_offstage, stow
from backend.physics.twin import OFFSTAGE, Load, Twin


def stage(site: Site, *, noise: float = 0.0, seed: int = 0) -> Twin:
    """A twin of the site, at rest. Its arm is the one on the site's mount, or the robot's, or the default."""
    mounted = next((item for item in site.items.values() if item.arm), None)
    model = arm_model((mounted.arm if mounted else site.scene.robot.arm) or DEFAULT_ARM)
    twin = Twin(site, model, noise=noise, seed=seed)
    _seat_drawn(twin)
    for hand in site.scene.robot.hands:
        if hand.holds and hand.holds not in twin.offstage():
            _assume_held(twin, hand.holds, hand.id)
    if mounted and (base := mount_for(twin, mounted.id)):
        arrive(twin, base, None)
    twin.settle()
    twin.steps = 0
    return twin


def _seat_drawn(twin: Twin) -> None:
    """A drawn layout knows nothing of shelves and walls, so what it placed gets a free spot in its holder."""
    things = twin.site.scene.things
    unseated = [
        things[item.id]
        for item in twin.items.values()
        if item.id in twin.site.drawn and things[item.id].placement in (Placement.INSIDE, Placement.ON_TOP)
    ]
    drawn = {thing.id: twin.frame(thing.id) for thing in unseated}
    for index, thing in enumerate(unseated):
        twin.put(thing.id, OFFSTAGE.shifted((0.0, 3.0, 0.0), index + 1))
    depths = {thing.id: len(list(twin.site.scene.holders(thing.id))) for thing in unseated}
    for thing in sorted(unseated, key=lambda thing: (depths[thing.id], thing.id not in twin.site.handled)):
        twin.put(thing.id, _seat(twin, thing.id, thing.parent, thing.placement is Placement.INSIDE) or drawn[thing.id])


def _seat(twin: Twin, thing: str, target: str, inside: bool) -> Frame | None:
    spots = free_spots(twin, thing, target, inside)
    if not spots:
        return None
    return Frame(along(spots[0].point, Z, twin.form(thing).size[2] / 2 + 0.001), twin.frame(target).rotation)


def _assume_held(twin: Twin, thing: str, hand: str) -> None:
    """The scene does not say how a thing is held, so it is given its surest grasp."""
    form, gripper = twin.form(thing), twin.arm.gripper
    grasps = preferred(form) if min(form.size[:2]) < gripper.span else (Grasp.TOP, Grasp.SIDE)
    options = (hold for grasp in grasps for hold in holds(form, Frame(), grasp, gripper, 0.0))
    hold = next(options, Hold(Grasp.TOP, hand_at(ORIGIN, 0.0, DOWN), gripper.span, gripper.span))
    stowed = any(load.thing == thing for load in twin.stowed.values())
    riders = _unstow(twin, thing).riders if stowed else riders_of(twin, thing)
    send_offstage(twin, Load(thing, hand, hold.hand.inverse(), hold.hand, hold.across, riders))


def assume_done(twin: Twin, move: Move) -> None:
    """Give the twin the move's effect without simulating it, so that later moves can still be previewed."""
    if move.skill in (Skill.OPEN, Skill.CLOSE):
        twin.slide(move.thing, goal_of(twin, move), twin.in_drawer(move.thing))
    elif move.skill is Skill.PICK_UP:
        _assume_held(twin, move.thing, move.hands[0])
    elif move.target:
        stow(twin)
        load = _unstow(twin, move.thing)
        if move.target in twin.items and (frame := _seat(twin, move.thing, move.target, move.skill is Skill.PUT_INTO)):
            place_with_riders(twin, load, frame)
        else:
            send_offstage(twin, replace(load, hand=f"no hand, and no spot for {move.thing}"))


def _unstow(twin: Twin, thing: str) -> Load:
    return twin.stowed.pop(next(hand for hand, load in twin.stowed.items() if load.thing == thing))
