"""A scene as an inventory, and the template for writing one. Geometry and the robot are not part of it."""

import io
from collections import Counter
from collections.abc import Iterator

from backend.formats.defaults import loosely
from backend.formats.sheets import csv_text
from backend.messages.scene import Affordance, Placement, Portal, PortalKind, Scene, Thing

COLUMNS = ("object", "room", "floor", "in or on", "colour", "owner")
MORE = ("name", "material", "state", "description", "id", "connects to")
TEMPLATE = (
    (*COLUMNS, "count", "connects to"),
    ("table", "hall", "Ground floor", "", "", "", "", "kitchen"),
    ("keys", "hall", "Ground floor", "on table", "", "Sam", "", ""),
    ("fridge", "kitchen", "Ground floor", "", "white", "", "", ""),
    ("egg", "kitchen", "Ground floor", "in fridge", "", "", "6", ""),
    ("counter", "kitchen", "Ground floor", "", "", "", "", ""),
    ("mug", "kitchen", "Ground floor", "on counter", "blue", "Zoë", "", ""),
    ("desk", "study", "First floor", "", "", "", "", "hall (stairs)"),
)


def write_csv(scene: Scene) -> str:
    """A row for each room, with its connections, and then one for each object in it."""
    names = _room_names(scene)
    things: dict[str, list[Thing]] = {room: [] for room in scene.spaces}
    for thing in scene.things.values():
        place = scene.place_of(thing.id)
        things[scene.portals[place].spaces[0] if place in scene.portals else place].append(thing)
    rows: list[tuple[str, ...]] = [(*COLUMNS, *MORE)]
    for room, space in scene.spaces.items():
        where = (names[room], scene.storeys[space.storey].label or space.storey)
        ways = "; ".join(way for portal in scene.portals_of(room) for way in _ways(portal, room, names))
        rows.append(("", *where, *[""] * 8, ways))
        rows += [(thing.category, *where, *_particulars(thing), "") for thing in things[room]]
    return csv_text(rows)


def template_csv() -> str:
    return csv_text(TEMPLATE)


def template_xlsx() -> bytes:
    from openpyxl import Workbook  # slow to import
    from openpyxl.styles import Font

    workbook = Workbook()
    sheet = workbook.active
    sheet.title, sheet.freeze_panes = "Inventory", "A2"
    for row in TEMPLATE:
        sheet.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
    for heading in sheet[1]:
        heading.font, sheet.column_dimensions[heading.column_letter].width = Font(bold=True), 16
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def _room_names(scene: Scene) -> dict[str, str]:
    """What people call each room, or its id where that would not single it out."""
    names = {id: space.label or space.category for id, space in scene.spaces.items()}
    uses = Counter(map(loosely, names.values()))
    return {id: name if uses[loosely(name)] == 1 and ";" not in name else id for id, name in names.items()}


def _ways(portal: Portal, room: str, names: dict[str, str]) -> Iterator[str]:
    shut = portal.kind is PortalKind.DOOR and not portal.is_open
    how = ("locked door" if portal.is_locked else "closed door") if shut else portal.kind.lower()
    if portal.spaces[0] == room:
        yield from (f"{names[other]} ({how})" for other in portal.spaces[1:])


def _particulars(thing: Thing) -> tuple[str, ...]:
    holder = {Placement.INSIDE: f"in {thing.parent}", Placement.ON_TOP: f"on {thing.parent}"}.get(thing.placement, "")
    states = (
        ("open" if thing.is_open else "closed") if Affordance.OPENABLE in thing.affordances else "",
        ("on" if thing.is_on else "off") if Affordance.SWITCHABLE in thing.affordances else "",
    )
    state = ", ".join(filter(None, states))
    return holder, thing.colour, thing.owner, thing.label, thing.material, state, thing.description, thing.id
