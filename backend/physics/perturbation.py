"""Worlds that differ a little from the twin, as the real one does."""

import random

from msgspec import Struct
from msgspec.structs import replace

from backend.physics.frames import Frame
from backend.physics.items import Item, Site


class Spread(Struct, frozen=True):
    """Bounds of uniform errors."""

    position: float  # m, along x and along y
    yaw: float  # rad
    friction: float  # as a fraction
    mass: float
    sight: float  # the standard deviation of where the robot sees things, in m


CONFIRMING = Spread(position=0.006, yaw=0.06, friction=0.3, mass=0.2, sight=0.001)


def perturbed(site: Site, spread: Spread, seed: int | str) -> Site:
    """What rests on a thing moves with it. The floor, the arm's mount and what carries that stay put."""
    chance, scene = random.Random(seed), site.scene
    mounts = [item.id for item in site.items.values() if item.arm]
    steady = {*scene.spaces, *mounts, *(holder.id for mount in mounts for holder in scene.holders(mount))}
    shifts: dict[str, Frame] = {}
    items = {}
    for item in site.items.values():
        parent = scene.things[item.id].parent if item.id in scene.things else ""
        shift = shifts.get(parent, Frame())
        # What is perched on a loose thing, or lies in one, has no room to be elsewhere.
        if item.id not in steady and not (parent in site.items and site.items[parent].is_loose):
            shift = shift @ _nudge(item, spread, chance)
        shifts[item.id] = shift
        items[item.id] = replace(
            item,
            frame=shift @ item.frame,
            friction=item.friction * (1 + chance.uniform(-1, 1) * spread.friction),
            rolling=item.rolling * (1 + spread.friction) ** chance.uniform(-2, 2),
            mass=item.mass * (1 + chance.uniform(-1, 1) * spread.mass),
        )
    return replace(site, items=items)


def _nudge(item: Item, spread: Spread, chance: random.Random) -> Frame:
    """A large thing is turned less, so that no corner of it moves further than its centre might."""
    yaw = min(spread.yaw, 2 * spread.position / max(item.form.size[:2])) * chance.uniform(-1, 1)
    offset = (chance.uniform(-1, 1), chance.uniform(-1, 1), 0.0)
    return item.frame.turned(yaw).shifted(offset, spread.position) @ item.frame.inverse()
