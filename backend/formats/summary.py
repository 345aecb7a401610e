"""A scene in figures, and an edit in a sentence."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from backend.messages.geometry import Provenance
from backend.messages.scene import Portal, PortalKind, Scene, Space, Storey, Thing
from backend.world.naming import Names
from backend.world.prose import capitalised, count

Part = Storey | Space | Portal | Thing
LISTED = 3


class Counts(Struct, frozen=True):
    storeys: int
    rooms: int
    doors: int
    openings: int
    stairs: int
    objects: int
    categories: int
    rooms_with_outlines: int
    objects_with_positions: int

    def __str__(self) -> str:
        numbers = (self.storeys, self.rooms, self.doors, self.openings, self.stairs, self.objects)
        nouns = ("floor", "room", "door", "opening", "staircase", "object")
        return " · ".join(count(n, noun) for n, noun in zip(numbers, nouns, strict=True) if n)


def counts(scene: Scene) -> Counts:
    kinds = [portal.kind for portal in scene.portals.values()]
    outlines = [space.outline for space in scene.spaces.values() if space.outline]
    boxes = [thing.box for thing in scene.things.values() if thing.box]
    return Counts(
        storeys=len(scene.storeys),
        rooms=len(scene.spaces),
        doors=kinds.count(PortalKind.DOOR),
        openings=kinds.count(PortalKind.OPENING),
        stairs=kinds.count(PortalKind.STAIRS),
        objects=len(scene.things),
        categories=len(scene.by_category),
        rooms_with_outlines=sum(outline.provenance is not Provenance.SCHEMATIC for outline in outlines),
        objects_with_positions=sum(box.provenance is not Provenance.SCHEMATIC for box in boxes),
    )


def summarise(before: Scene, after: Scene) -> str:
    """What an edit did, most important first: "Moved the keys: now on the hall table in the hall"."""
    old, new = _parts(before), _parts(after)
    was, now = Names(before), Names(after)
    if gone := [id for id in old if id not in new]:
        return f"Removed {was.full(gone[0])}{_and_more(len(gone) - 1)}"
    if added := [id for id in new if id not in old]:
        return f"Added {now.full(added[0])}{_and_more(len(added) - 1)}"
    changes = [text for id, part in new.items() if part != old[id] for text in _changes(old[id], part, was, now)]
    if (before.robot.place, before.robot.pose) != (after.robot.place, after.robot.pose):
        changes.append(f"placed the robot in {now.of(after.robot.place)}")
    text = "; ".join(changes[:LISTED]) + _and_more(len(changes) - LISTED) or "corrected the scene"
    return capitalised(text)


def _parts(scene: Scene) -> Mapping[str, Part]:
    return {**scene.storeys, **scene.spaces, **scene.portals, **scene.things}


def _and_more(number: int) -> str:
    return f", and {number:,} more" if number > 0 else ""


def _changes(old: Part, new: Part, was: Names, now: Names) -> Iterator[str]:
    fields = {field for field in new.__struct_fields__ if getattr(old, field) != getattr(new, field)}
    name = was.of(new.id)
    if isinstance(new, Thing) and fields & {"parent", "placement"}:
        yield f"moved {name}: now {now.where(new.id)}"
    elif isinstance(new, Space) and "storey" in fields:
        yield f"moved {name} to {now.of(new.storey)}"
    elif fields & {"label", "category", "kind", "spaces"} and name != now.of(new.id):
        yield f"{name} is now {now.of(new.id)}"
    elif isinstance(new, Thing) and new.box and "box" in fields:
        yield f"set the position of {name}"
    elif isinstance(new, Thing) and fields == {"stand"}:
        yield f"{'set' if new.stand else 'cleared'} where the robot stands for {name}"
    elif fields & {"owner", "colour"} or fields == {"affordances"} | (fields & {"assumed"}):
        yield f"corrected the details of {name}"
    if isinstance(new, Portal) and new.is_locked and "is_locked" in fields:
        yield f"marked {name} as locked"
    elif isinstance(new, Thing | Portal) and fields & {"is_open", "is_locked"}:
        yield f"marked {name} as {'open' if new.is_open else 'closed'}"
    if isinstance(new, Thing) and "is_on" in fields:
        yield f"marked {name} as {'on' if new.is_on else 'off'}"
